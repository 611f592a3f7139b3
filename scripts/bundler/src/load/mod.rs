//! Reads the solution, and every library that it might name.

mod cfg;
mod crates;
mod edition_2015;
mod embed;
mod files;
pub mod items;

use std::collections::{BTreeSet, HashMap};

use anyhow::Result;
use cargo_metadata::{BuildScript, Message};

pub use self::crates::{features, optional_features};
pub use self::embed::read_source;
use self::files::Reader;
use crate::model::{CrateId, Program, Refusal, SOLUTION, Session, Solution, Target};
use crate::syntax::{Kind, Tokens, lex};

/// `decided` lists conditions to take as true, beyond those that Cargo sets.
pub fn load<'a>(
    solution: &Solution<'a>,
    target: &Target,
    decided: &[String],
    session: &Session,
) -> Result<Program<'a>> {
    let mut editions = target.editions.clone();
    editions.extend(editions.is_empty().then_some(solution.binary.edition));
    let mut program = Program {
        rustc: target.rustc.clone(),
        editions,
        crates: crates::resolve(solution, target)?,
        files: Vec::new(),
        tokens: Tokens::default(),
        modules: Vec::new(),
        items: Vec::new(),
        macros: HashMap::new(),
        faults: Vec::new(),
    };
    let dependencies = program.crates.iter().flat_map(|it| it.dependencies.keys());
    let mut unnamed: BTreeSet<String> = dependencies.cloned().collect();
    let mut next = Some(SOLUTION);
    while let Some(id) = next {
        load_crate(&mut program, id, decided, session)?;
        // A macro of one crate can name a dependency of another, so any crate's mention counts.
        for token in program.tokens[program.text_of(id)]
            .iter()
            .filter(|it| it.kind == Kind::Name)
        {
            unnamed.remove(&*token.name());
        }
        let loaded = program.crates.iter().filter(|it| it.root.is_some());
        let named = loaded
            .flat_map(|it| &it.dependencies)
            .filter(|(name, _)| !unnamed.contains(*name));
        next = named
            .map(|(_, &id)| id)
            .find(|&id| program.crates[id].root.is_none() && !program.crates[id].provided);
    }
    Ok(program)
}

fn load_crate(
    program: &mut Program,
    id: CrateId,
    decided: &[String],
    session: &Session,
) -> Result<()> {
    let script = build_script(program, id, session)?;
    let mut conditions = decided.to_vec();
    conditions.extend(script.iter().flat_map(|it| it.cfgs.clone()));
    let features = program.crates[id].features.iter();
    conditions.extend(features.map(|feature| format!("feature={feature:?}")));

    let reader = Reader::new(
        &program.crates[id],
        id,
        script,
        &conditions,
        &mut program.files,
    );
    let (tokens, faults) = match reader.read_crate() {
        Ok(read) => read,
        Err(error) if id == SOLUTION => return Err(Refusal(format!("{error:#}")).into()),
        Err(error) => {
            // Every name in it then leads to the fault.
            program.crates[id].fault = Some(format!("{error:#}"));
            let empty = lex("unreadable! {}", 0, program.crates[id].edition);
            (empty.expect("valid tokens"), Vec::new())
        }
    };
    let text = program.tokens.append(tokens);
    program
        .faults
        .extend(faults.into_iter().map(|(at, why)| (text.start + at, why)));
    items::add_crate(program, id, text);

    let library = &program.crates[id];
    let title = format!("{} {}", library.package.name, library.package.version);
    let (has, needs) = (&program.rustc, library.package.rust_version.as_ref());
    let fault = if library.is_proc_macro() && id != SOLUTION {
        format!(
            "{title} is a procedural macro, which cannot be inlined, and the judge does not provide it; write the solution without its macros"
        )
    } else if let Some(linked) = script.and_then(|it| it.linked_libs.first()) {
        format!(
            "{title} has a build script that links the library `{linked}`, which the judge will not have"
        )
    } else if let Some(needs) = needs.filter(|&needs| id != SOLUTION && needs > has) {
        format!(
            "{title} needs rustc {}.{} or newer, but the judge has {}.{}",
            needs.major, needs.minor, has.major, has.minor
        )
    } else {
        return Ok(());
    };
    program.crates[id].fault = Some(fault);
    Ok(())
}

/// What the crate's build script told Cargo.
fn build_script<'s>(
    program: &Program,
    id: CrateId,
    session: &'s Session,
) -> Result<Option<&'s BuildScript>> {
    let package = program.crates[id].package;
    if !package.targets.iter().any(|it| it.is_custom_build()) {
        return Ok(None);
    }
    Ok(session
        .messages()?
        .iter()
        .rev()
        .find_map(|message| match message {
            Message::BuildScriptExecuted(script) if script.package_id == package.id => Some(script),
            _ => None,
        }))
}
