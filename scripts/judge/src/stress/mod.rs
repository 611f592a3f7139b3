//! Compares a solution with its reference on random inputs.

pub mod largest;
mod minimise;
mod role;
mod search;
mod shrink;
mod trial;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use itertools::Itertools;

pub use self::role::Role;
pub use self::search::{Length, Search};
pub use self::trial::Submitted;
use self::trial::{Failure, Kind, Trials, show};
use crate::judging;
use crate::process::launch::Launcher;
use crate::project::files::Change;
use crate::project::workspace::{Problem, Workspace};
use crate::ui::terminal::{BAD, GOOD, say, warn};

pub struct Options<'a> {
    pub submitted: Option<Submitted<'a>>,
    pub search: Search,
    pub shrink_time: Duration,
    pub save: bool,
}

pub fn is_set_up(problem: &Problem) -> bool {
    Role::Generator.program(problem).is_some()
}

/// The same few inputs every time, with nothing saved. True if they passed.
pub fn short(
    workspace: &Workspace,
    problem: &Problem,
    submitted: Option<Submitted>,
) -> Result<bool> {
    let options = Options {
        submitted,
        search: Search {
            seed: 0,
            length: Length::Runs(200),
            jobs: judging::default_jobs(),
        },
        shrink_time: Duration::from_secs(10),
        save: false,
    };
    run(workspace, problem, &options)
}

/// Prints the outcome. True if every input passed.
pub fn run(workspace: &Workspace, problem: &Problem, options: &Options) -> Result<bool> {
    let mut trials = Trials::build(workspace, problem, options.submitted, true)?;
    let (name, seed) = (&problem.name, options.search.seed);
    let found = options.search.run(&trials);
    let (runs, failure) = found.with_context(|| format!("{name}, --seed {seed}"))?;
    let Some(failure) = failure else {
        say(format!(
            "{GOOD}{name} passed {runs} random inputs{GOOD:#} (--seed {seed})"
        ));
        if repeats_one_input(&trials, seed)? {
            warn("the generator prints the same input every time; its first argument is a seed");
        }
        return Ok(true);
    };
    say(format!(
        "{BAD}{name} failed on random input {runs}{BAD:#} (--seed {seed})"
    ));

    let before = failure.generated.input.len();
    let launcher = Launcher::start()?;
    let (failure, ending) = minimise::minimise(&mut trials, launcher, failure, options.shrink_time);
    let after = failure.generated.input.len();
    if after < before {
        say(format!("shrunk from {before} to {after} bytes"));
    }
    if ending.is_err() {
        say("a longer --shrink-time may shrink it further");
    }
    say(show("input", &failure.generated.input));
    if let Some(answer) = failure.answer.as_ref().filter(|_| trials.has_reference()) {
        say(show("the reference's answer", answer));
    }
    say(&failure.report);
    if matches!(failure.kind, Kind::FailedCheck | Kind::ReferenceOverflow) {
        say("If numbers should wrap here, set `overflow = \"wrap\"` in the problem's table.");
    }
    if options.save && failure.kind != Kind::ReferenceOverflow {
        let path = save(&problem.samples, &failure)?;
        say(format!("saved as {}", workspace.relative(&path).display()));
    }
    Ok(false)
}

/// As a C++ generator does that calls `rand` and never `srand`.
fn repeats_one_input(trials: &Trials, seed: u64) -> Result<bool> {
    let mut launcher = Launcher::start()?;
    let sources = (0..30).map(|round| search::source_of_round(seed, round));
    let generated = sources.map(|source| trials.generate(&mut launcher, source));
    generated.process_results(|all| all.map(|generated| generated.input).all_equal())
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
