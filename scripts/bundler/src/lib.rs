//! Turns a crate and its libraries into one source file. `docs/bundler.md` tells how.
//!
//! Each module uses only those after it: `emit`, `rewrite`, `shake`, `resolve`, `load`, `model`,
//! `syntax`.

mod emit;
mod load;
mod model;
mod resolve;
mod rewrite;
mod shake;
mod syntax;

use anyhow::Result;
pub use cargo_metadata::Edition;
use cargo_metadata::PackageId;
pub use cargo_metadata::semver::Version;

use crate::emit::Document;
pub use crate::emit::{File, Layout};
use crate::model::Session;
pub use crate::model::{Origin, Refusal, Solution, Target, Toolchain};
use crate::rewrite::lints::Check;

/// A solution with the parts of its libraries that it needs.
#[derive(Clone, Debug)]
pub struct Bundle {
    /// The judge's own crates that the file names. Each needs `--extern NAME=RLIB`, where `NAME`
    /// is the library's name.
    pub provided: Vec<PackageId>,
    /// The features that are on and that change no result, as `package/feature`.
    pub optional: Vec<String>,
    /// Each feature of the inlined libraries, as `package/feature`, and whether it is on.
    pub features: Vec<(String, bool)>,
    document: Document,
    check: Check,
}

impl Bundle {
    pub fn file(&self, layout: Layout) -> File {
        self.document.file(layout)
    }

    /// Asks rustc whether some code would act differently in the judge's edition. This has to pass
    /// before a file is used. It is apart from [`bundle`] so that it can run beside a build.
    ///
    /// # Errors
    /// A [`Refusal`] with the place and the way to mend it, or a failure to run rustc.
    pub fn check_editions(&self, toolchain: &dyn Toolchain) -> Result<()> {
        if self.check.is_empty() {
            return Ok(());
        }
        let file = self.file(Layout::Flat);
        self.check.run(
            &file.text,
            |line| file.source(line),
            &Session::new(toolchain),
        )
    }
}

/// Bundles a binary. Asks rustc about each crate of an earlier edition than the judge's, once for
/// each text of that crate.
///
/// # Errors
/// A [`Refusal`] if the code that stays cannot be bundled, or else a failure to run the toolchain.
pub fn bundle(solution: &Solution, target: &Target, toolchain: &dyn Toolchain) -> Result<Bundle> {
    let session = Session::new(toolchain);
    match attempt(solution, target, &[], &session) {
        // The cause may be in code that the judge never builds, such as `cfg(not(ONLINE_JUDGE))`.
        Err(error) if error.is::<Refusal>() && !target.cfgs.is_empty() => {
            attempt(solution, target, &target.cfgs, &session)
        }
        result => result,
    }
}

fn attempt(
    solution: &Solution,
    target: &Target,
    decided: &[String],
    session: &Session,
) -> Result<Bundle> {
    let mut program = load::load(solution, target, decided, session)?;
    let (mut resolver, hidden) = resolve::resolve(&mut program);
    let usage = shake::shake(&mut program, &mut resolver, &hidden);
    let plan = rewrite::rewrite(&mut program, &resolver, &usage, &target.cfgs, session)?;
    let provided = usage
        .provided
        .iter()
        .map(|&id| program.crates[id].package.id.clone());
    let kept = program
        .kept_crates()
        .into_iter()
        .map(|id| &program.crates[id]);
    Ok(Bundle {
        provided: provided.collect(),
        optional: kept.clone().flat_map(load::optional_features).collect(),
        features: kept.flat_map(load::features).collect(),
        document: Document::new(&program, solution.metadata, &plan)?,
        check: Check::new(&program, &usage, &target.cfgs),
    })
}

/// The bytes that a judge receives: a browser sends each line break of a pasted file as CRLF.
pub fn pasted_size(text: &str) -> usize {
    text.len() + text.matches('\n').count()
}
