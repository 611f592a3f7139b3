//! What the user asks for, and what a build gives back.

use std::path::PathBuf;

use itertools::Itertools;
use judge_bundler::{Refusal, pasted_size};

use crate::project::output::SUBMISSION_MARK;
use crate::project::sites::Site;
use crate::project::workspace::{Problem, Workspace};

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

pub struct Executable {
    pub path: PathBuf,
    pub built_with: String,
}

/// A file that fits the judge's limit and compiles.
pub struct Built {
    pub text: String,
    pub executables: Vec<Executable>,
    pub sources: Vec<PathBuf>,
    pub built_with: String,
    pub notes: Vec<String>,
}

impl Request<'_> {
    /// The size of the stack on the judge, in bytes.
    pub fn stack(&self) -> u64 {
        self.judge.stack(&self.problem.settings)
    }

    /// Whether the solution's input has CRLF line ends. An interactor writes its own.
    pub fn crlf(&self) -> bool {
        self.judge.crlf && self.problem.settings.interactor.is_none()
    }

    /// Whether the text, once it is [`marked`], is within the judge's source limit.
    pub(super) fn fits(&self, text: &str) -> bool {
        let limit = self.judge.source_limit;
        limit.is_none_or(|limit| pasted_size(&marked(text)) <= limit)
    }

    /// The refusal of a text that does not fit, with the bytes that each of its parts takes.
    pub(super) fn too_large(&self, text: &str, sizes: &[(String, usize)], advice: &str) -> Refusal {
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
pub fn marked(text: &str) -> String {
    let end = if text.ends_with('\n') { "" } else { "\n" };
    format!("{text}{end}{SUBMISSION_MARK}\n")
}
