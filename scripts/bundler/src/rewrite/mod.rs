//! Edits the code that stays, for a file in which each library is a module at the root.

mod attributes;
mod captures;
mod crates;
mod editions;
mod if_let;
pub mod lints;
mod macros;
mod mends;
mod modules;
mod rewriter;
mod tails;

use std::collections::BTreeMap;

use anyhow::{Result, bail};

use self::rewriter::Rewriter;
use crate::model::{CrateId, Program, Refusal, Session};
use crate::resolve::Resolver;
use crate::shake::{Usage, prune};

/// What the printer has to know.
pub struct Plan {
    /// The module that each library becomes.
    pub modules: BTreeMap<CrateId, String>,
    /// The lints that those modules allow.
    pub allowed: String,
    /// Whether they must come before the solution, to be out of the reach of its macros.
    pub libraries_first: bool,
}

pub fn rewrite(
    program: &mut Program,
    resolver: &Resolver,
    usage: &Usage,
    cfgs: &[String],
    session: &Session,
) -> Result<Plan> {
    let modules = modules::name_modules(program, resolver);
    prune(program, usage);
    refuse_faults(program)?;
    mends::apply(program, cfgs, session)?;
    attributes::remove_passed_docs(program);
    let mut rewriter = Rewriter {
        program,
        resolver,
        usage,
        modules,
    };
    rewriter.move_crates()?;
    rewriter.move_macros()?;
    rewriter.adapt_editions()?;
    let libraries_first = rewriter.macros_would_leak();
    let Rewriter {
        program, modules, ..
    } = rewriter;
    Ok(Plan {
        modules,
        allowed: attributes::adapt(program),
        libraries_first,
    })
}

fn refuse_faults(program: &Program) -> Result<()> {
    for id in program.kept_crates() {
        let (text, root) = (
            program.text_of(id),
            &program.items[program.modules[program.root(id)].item],
        );
        if let Some(fault) = &program.crates[id].fault
            && root.children.iter().any(|&it| program.items[it].live)
        {
            bail!(Refusal(format!("{fault}{}", program.route_to(id))));
        }
        let mut faults = program.faults.iter();
        if let Some((at, why)) =
            faults.find(|(at, _)| text.contains(at) && !program.tokens[*at].removed)
        {
            bail!(program.refuse(*at, why));
        }
    }
    Ok(())
}
