//! Makes a problem's submission file, and checks it: built as the judge builds it, it must pass
//! the samples.

mod cache;
mod compiler;
mod cpp;
mod errors;
pub mod provided;
mod request;
mod rust;
mod samples;
mod source;

use std::path::PathBuf;

use anyhow::{Result, bail};
use itertools::Itertools;
use judge_bundler::Refusal;

pub use self::cache::Slot;
pub use self::compiler::Rustc;
use self::request::Executable;
pub use self::request::{Options, Request};
use crate::project::sites::Language;

/// What a passed check does not mean.
pub const CAVEAT: &str =
    "This is a check, not a proof: the judge has more tests and another machine.";

/// A file that has passed its check.
pub struct Submission {
    text: String,
    /// What was checked, then what the user should know, a line each.
    pub summary: String,
    /// The file as the judge builds it, in each way that it might.
    pub executables: Vec<Executable>,
    /// The files that it was made from.
    pub sources: Vec<PathBuf>,
    /// Keeps another run from replacing the executables.
    _slot: Slot,
}

impl Submission {
    /// Lets go of the executables.
    pub fn into_text(self) -> String {
        self.text
    }
}

/// Whether the judge would turn the file down. Any other error means that the check could not run.
pub fn is_refusal(error: &anyhow::Error) -> bool {
    error.is::<Refusal>() || error.is::<errors::CompileErrors>()
}

pub fn make(request: &Request) -> Result<Submission> {
    let Request { problem, judge, .. } = request;
    let slot = if request.options.from_scratch {
        Slot::take(request.workspace, &["builds", &judge.name, &problem.name])?
    } else {
        // In one folder, rustc reuses its work on the libraries from one problem to the next.
        Slot::take(request.workspace, &["latest", &judge.name])?
    };
    let built = match judge.language {
        Language::Rust => rust::build(request, &slot)?,
        Language::Cpp => cpp::build(request, &slot)?,
        Language::None => bail!(
            "{} takes only an answer, no source: run the solution to get it, or bundle it for \
             another judge with `--judge NAME`",
            judge.name
        ),
    };
    let samples = if request.options.no_samples {
        "not run".into()
    } else {
        match samples::check(request, &built.executables)? {
            1 => "passed 1 sample".into(),
            count => format!("passed {count} samples"),
        }
    };
    let limit = judge.source_limit.map(|limit| format!(" of {limit}"));
    let checked = format!(
        "{} for {}: {} bytes{}, built with {}, {samples}",
        problem.name,
        judge.name,
        built.text.len(),
        limit.unwrap_or_default(),
        built.built_with,
    );
    Ok(Submission {
        text: built.text,
        summary: [checked].into_iter().chain(built.notes).join("\n"),
        executables: built.executables,
        sources: built.sources,
        _slot: slot,
    })
}
