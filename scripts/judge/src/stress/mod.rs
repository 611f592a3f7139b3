//! Compares a solution with its reference on random inputs.

mod minimise;
mod role;
mod search;
mod shrink;
mod trial;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use cargo_metadata::Target;

use self::trial::{Failure, Trials};
use crate::judging;
use crate::process::launch::Launcher;
use crate::project::files::Change;
use crate::project::workspace::{Problem, Workspace};
use crate::ui::terminal::{self, BAD, GOOD, say};

pub const GENERATOR: &str = "generator";
pub const REFERENCE: &str = "reference";

pub use self::role::Role;

pub struct Options {
    pub submitted: Option<Submitted>,
    pub seed: u64,
    pub length: Length,
    pub jobs: usize,
    pub shrink_time: Duration,
    pub save: bool,
}

#[derive(Clone, Copy)]
pub enum Length {
    Time(Duration),
    Runs(u64),
}

/// The example named `ROLE` or `ANYTHING-ROLE`.
pub fn example<'a>(problem: &'a Problem, role: &str) -> Option<&'a Target> {
    problem
        .examples()
        .find(|example| example.name.rsplit(['-', '_']).next() == Some(role))
}

pub fn is_set_up(problem: &Problem) -> bool {
    example(problem, GENERATOR).is_some()
}

/// A submission that is built already, and how its judge runs it.
#[derive(Clone)]
pub struct Submitted {
    pub executable: PathBuf,
    /// In bytes.
    pub stack: u64,
    /// Whether the lines of its input end in CRLF.
    pub crlf: bool,
}

/// The same few inputs every time, with nothing saved. True if they passed.
pub fn short(workspace: &Workspace, problem: &Problem) -> Result<bool> {
    short_on(workspace, problem, None)
}

/// Like [`short`], but a submission, if one is given, takes the place of the problem's crate.
pub fn short_on(
    workspace: &Workspace,
    problem: &Problem,
    submitted: Option<Submitted>,
) -> Result<bool> {
    let options = Options {
        submitted,
        seed: 0,
        length: Length::Runs(200),
        jobs: judging::default_jobs(),
        shrink_time: Duration::from_secs(10),
        save: false,
    };
    run(workspace, problem, &options)
}

/// Prints the outcome. True if every input passed.
pub fn run(workspace: &Workspace, problem: &Problem, options: &Options) -> Result<bool> {
    let mut trials = Trials::build(workspace, problem, options.submitted.as_ref())?;
    let (name, seed) = (&problem.name, options.seed);
    let (runs, failure) =
        search::search(&trials, options).with_context(|| format!("{name}, --seed {seed}"))?;
    let Some(mut failure) = failure else {
        say(format!(
            "{GOOD}{name} passed {runs} random inputs{GOOD:#} (--seed {seed})"
        ));
        return Ok(true);
    };
    say(format!(
        "{BAD}{name} failed on random input {runs}{BAD:#} (--seed {seed})"
    ));
    if failure.generated.choices.is_empty() {
        say("not shrunk: the generator made no choice through judge_io::generator");
    } else {
        let before = failure.generated.input.len();
        let ending;
        let launcher = Launcher::start()?;
        (failure, ending) = minimise::minimise(&mut trials, launcher, failure, options.shrink_time);
        let after = failure.generated.input.len();
        if after < before {
            say(format!("shrunk from {before} to {after} bytes"));
        }
        if ending.is_err() {
            say("a longer --shrink-time may shrink it further");
        }
    }
    say(show("input", &failure.generated.input));
    if let Some(answer) = &failure.answer {
        say(show("the reference's answer", answer));
    }
    say(&failure.result);
    if options.save {
        let saved = save(&problem.samples, &failure);
        let path =
            saved.with_context(|| format!("cannot save it in {}", problem.samples.display()))?;
        say(format!("saved as {}", workspace.relative(&path).display()));
    }
    Ok(false)
}

fn show(title: &str, text: &[u8]) -> String {
    format!(
        "{title}:\n{}",
        terminal::indent(&terminal::head(&String::from_utf8_lossy(text), 20))
    )
}

/// Writes the pair under the first free name, unless an earlier run has saved the same one.
fn save(folder: &Path, failure: &Failure) -> Result<PathBuf> {
    let mut files = vec![("in", &failure.generated.input)];
    files.extend(failure.answer.as_ref().map(|answer| ("out", answer)));
    let mut stems = (1_u64..).map(|number| folder.join(format!("stress-{number}")));
    let is_free = |stem: &PathBuf| {
        ["in", "out", "ans"]
            .iter()
            .all(|end| stem.with_extension(end).symlink_metadata().is_err())
    };
    let is_saved = |stem: &PathBuf| {
        files
            .iter()
            .all(|(end, text)| fs::read(stem.with_extension(end)).is_ok_and(|old| old == **text))
    };
    let stem = stems
        .find(|stem| is_free(stem) || is_saved(stem))
        .expect("the numbers do not end");
    if !is_saved(&stem) {
        let mut change = Change::default();
        for (end, text) in files {
            change.create(stem.with_extension(end), text.as_slice());
        }
        change.apply()?;
    }
    Ok(stem.with_extension("in"))
}
