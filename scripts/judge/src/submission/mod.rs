//! Makes a problem's submission file, and proves it: built as the judge builds it, it must pass
//! the samples.

mod cache;
mod compiler;
mod cpp;
mod provided;
mod rust;
mod samples;

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use itertools::Itertools;

use self::cache::Fingerprint;
use self::samples::Samples;
use crate::project::settings::MEGABYTE;
use crate::project::sites::{Language, Site};
use crate::project::workspace::{Problem, Workspace};

/// What to make, and how hard to prove it.
pub struct Request<'a> {
    pub workspace: &'a Workspace,
    pub problem: &'a Problem,
    pub judge: &'a Site,
    /// Library features to leave off.
    pub without: &'a [String],
    /// Whether a C++ export is compiled for speed rather than for size.
    pub fast: bool,
    /// Whether only the judge's own compiler will do.
    pub strict: bool,
    pub run_samples: bool,
}

impl Request<'_> {
    /// The size of the stack on the judge, in bytes.
    fn stack(&self) -> u64 {
        let limit = self
            .judge
            .stack_limit
            .map(|limit| u64::from(limit.get()) * MEGABYTE);
        limit.unwrap_or_else(|| self.problem.settings.memory())
    }
}

/// A file that has passed its proof.
pub struct Submission {
    pub text: String,
    pub extension: &'static str,
    /// What was proven, in one line.
    pub summary: String,
}

/// The error for a file that the judge would turn down, as opposed to a proof that could not run.
#[derive(Debug)]
pub struct Rejected(String);

impl fmt::Display for Rejected {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Rejected {}

/// A file in the judge's language that awaits its proof.
struct Candidate<'a> {
    text: String,
    extension: &'static str,
    /// The bytes that each part takes, largest first.
    sizes: Vec<(String, usize)>,
    /// What to say after `sizes` if the file is too large.
    advice: &'static str,
    /// The compiler and its modes, for the user.
    built_with: String,
    /// All else that decides what `build` makes, beyond the text and the judge's data.
    toolchain: String,
    build: Build<'a>,
}

/// Compiles the file at the given path in each way that the judge might, into the same folder.
type Build<'a> = Box<dyn FnOnce(&Path) -> Result<Vec<Executable>> + 'a>;

struct Executable {
    path: PathBuf,
    built_with: String,
}

pub fn make(request: &Request) -> Result<Submission> {
    let Request { problem, judge, .. } = request;
    let candidate = match judge.language {
        Language::Rust => rust::candidate(request)?,
        Language::Cpp => cpp::candidate(request)?,
        Language::None => bail!(
            "{} takes only an answer, no source: run the solution to get it, or bundle it for \
             another judge with `--judge NAME`",
            judge.name
        ),
    };
    check_size(&candidate, judge)?;

    let samples = request
        .run_samples
        .then(|| Samples::load(request))
        .transpose()?;
    let mut fingerprint = Fingerprint::default();
    fingerprint.add((&candidate.text, &candidate.toolchain, judge));
    fingerprint.add(problem.package.metadata["judge"].to_string());
    for file in samples.iter().flat_map(Samples::files) {
        fingerprint.add_file(&file)?;
    }
    let proofs = cache::folder(request.workspace, "proofs")?;
    let record = proofs.join(fingerprint.name());
    let proven_before = record.exists();
    if !proven_before {
        let scratch = tempfile::tempdir_in(&proofs)?;
        let source = scratch
            .path()
            .join("main")
            .with_extension(candidate.extension);
        std::fs::write(&source, &candidate.text)?;
        let executables = (candidate.build)(&source)?;
        if let Some(samples) = &samples {
            samples.check(&executables, scratch.path())?;
        }
        std::fs::write(record, "")?;
    }

    let summary = format!(
        "{} for {}: {} bytes{}, built with {}, {}{}",
        problem.name,
        judge.name,
        candidate.text.len(),
        judge
            .source_limit
            .map(|limit| format!(" of {limit}"))
            .unwrap_or_default(),
        candidate.built_with,
        match samples.map(|samples| samples.len()) {
            None => "not run".into(),
            Some(1) => "passed 1 sample".into(),
            Some(count) => format!("passed {count} samples"),
        },
        if proven_before {
            " (proven before)"
        } else {
            ""
        },
    );
    Ok(Submission {
        text: candidate.text,
        extension: candidate.extension,
        summary,
    })
}

fn check_size(candidate: &Candidate, judge: &Site) -> Result<()> {
    let size = judge_bundler::pasted_size(&candidate.text);
    let Some(limit) = judge.source_limit.filter(|&limit| size > limit) else {
        return Ok(());
    };
    let parts = candidate.sizes.iter();
    bail!(Rejected(format!(
        "the file has {size} bytes with CRLF line ends, and {} takes {limit}. The room goes to:\n{}\n{}",
        judge.name,
        parts
            .map(|(name, size)| format!("{size:>10}  {name}"))
            .join("\n"),
        candidate.advice,
    )))
}
