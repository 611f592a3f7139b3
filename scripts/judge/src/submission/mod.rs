//! Makes a problem's submission file, and checks it: built as the judge builds it, it must pass
//! the samples.

mod cache;
mod compiler;
mod cpp;
mod errors;
pub mod provided;
mod rust;
mod samples;
mod source;

use std::path::PathBuf;

use anyhow::{Result, bail};
use itertools::Itertools;
use judge_bundler::{Refusal, pasted_size};

pub use self::cache::Slot;
pub use self::compiler::Rustc;
use crate::project::output::SUBMISSION_MARK;
use crate::project::settings::MEGABYTE;
use crate::project::sites::{Language, Site};
use crate::project::workspace::{Problem, Workspace};

/// What a passed check does not mean.
pub const CAVEAT: &str =
    "This is a check, not a proof: the judge has more tests and another machine.";

#[derive(clap::Args, Default)]
pub struct Options {
    /// Keep a feature of the libraries that would be left off for this judge, such as `simd`
    #[arg(long, value_name = "FEATURE", value_delimiter = ',')]
    pub with: Vec<String>,
    /// Leave off a feature of the libraries, for a smaller file
    #[arg(long, value_name = "FEATURE", value_delimiter = ',')]
    pub without: Vec<String>,
    /// Remove the libraries' whitespace. The file is smaller, and hard to read
    #[arg(long)]
    pub compact: bool,
    /// For a judge that takes only C++: make the fastest file instead of the smallest
    #[arg(long)]
    pub fast: bool,
    /// Fail if the judge's own compiler is not installed
    #[arg(long)]
    pub strict: bool,
    /// Only compile the file, for a problem whose samples cannot be judged here
    #[arg(long)]
    pub no_samples: bool,
    /// Whether rustc reuses nothing, as on the judge. That is slower, and may optimise better.
    #[arg(skip)]
    pub from_scratch: bool,
}

pub struct Request<'a> {
    pub workspace: &'a Workspace,
    pub problem: &'a Problem,
    pub judge: &'a Site,
    pub options: &'a Options,
}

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

pub struct Executable {
    pub path: PathBuf,
    pub built_with: String,
}

/// A file that fits the judge's limit and compiles.
struct Built {
    text: String,
    executables: Vec<Executable>,
    sources: Vec<PathBuf>,
    built_with: String,
    notes: Vec<String>,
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

impl Request<'_> {
    /// The size of the stack on the judge, in bytes.
    pub fn stack(&self) -> u64 {
        match self.judge.stack_limit {
            Some(limit) => u64::from(limit.get()) * MEGABYTE,
            None => self.problem.settings.memory(),
        }
    }

    /// Whether the solution's input has CRLF line ends. An interactor writes its own.
    pub fn crlf(&self) -> bool {
        self.judge.crlf && self.problem.settings.interactor.is_none()
    }

    /// Whether the text, once it is [`marked`], is within the judge's source limit.
    fn fits(&self, text: &str) -> bool {
        let limit = self.judge.source_limit;
        limit.is_none_or(|limit| pasted_size(&marked(text)) <= limit)
    }

    /// The refusal of a text that does not fit, with the bytes that each of its parts takes.
    fn too_large(&self, text: &str, sizes: &[(String, usize)], advice: &str) -> Refusal {
        let mut parts = sizes
            .iter()
            .map(|(name, size)| format!("{size:>10}  {name}"));
        Refusal(format!(
            "the file is too large: it has {} bytes with CRLF line ends, and {} takes {}. Its parts:\n{}\n{advice}",
            pasted_size(&marked(text)),
            self.judge.name,
            self.judge.source_limit.unwrap_or_default(),
            parts.join("\n"),
        ))
    }
}

/// The text with the last line that every submission has.
fn marked(text: &str) -> String {
    let end = if text.ends_with('\n') { "" } else { "\n" };
    format!("{text}{end}{SUBMISSION_MARK}\n")
}
