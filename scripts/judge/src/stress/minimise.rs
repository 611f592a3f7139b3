//! Shrinks a real failure, within a time budget.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::shrink::{self, Source, Subject};
use super::trial::{Failure, Generated, Trials};
use crate::judging::Verdict;
use crate::process::launch::{Launcher, Limits};
use crate::ui::terminal;

/// A time limit that tells an endless loop from a small input's run, at a fraction of the cost.
const HASTY_LIMIT: Duration = Duration::from_millis(100);

pub struct OutOfTime;

/// Gives the simplest failure found with the same verdict, and whether the search ran to its end.
pub fn minimise(
    trials: &mut Trials,
    launcher: Launcher,
    failure: Failure,
    budget: Duration,
) -> (Failure, Result<(), OutOfTime>) {
    let (started, limits) = (Instant::now(), trials.judge.limits);
    let mut search = Search {
        trials,
        launcher,
        original: failure,
        found: None,
        last: None,
        passed: HashSet::new(),
        hasher: RandomState::new(),
        deadline: started + budget,
        spinner: terminal::spinner("Shrinking"),
    };
    if search.original.result.verdict == Verdict::TimeLimit && limits.cpu > HASTY_LIMIT {
        search.trials.judge.limits = Limits {
            cpu: HASTY_LIMIT,
            wall: HASTY_LIMIT,
            ..limits
        };
        search.deadline = started + budget / 2;
        let ending = search.run();
        search.trials.judge.limits = limits;
        // Only the real limit can confirm it. A slow solution, unlike a stuck one, now passes.
        let hasty = search.found.take();
        if let Some(confirmed) = hasty.and_then(|hasty| search.failure_on(&hasty.generated)) {
            return (confirmed, ending);
        }
        search.deadline = started + budget;
    }
    let ending = search.run();
    (search.found.unwrap_or(search.original), ending)
}

struct Search<'a> {
    trials: &'a mut Trials,
    launcher: Launcher,
    original: Failure,
    found: Option<Failure>,
    last: Option<Generated>,
    /// Hashes of the inputs that did not fail. Many lists of choices give the same input.
    passed: HashSet<u64>,
    hasher: RandomState,
    deadline: Instant,
    spinner: ProgressBar,
}

impl Search<'_> {
    fn run(&mut self) -> Result<(), OutOfTime> {
        shrink::shrink(self, self.original.generated.choices.clone())
    }

    /// An input that the reference cannot answer is no use as a test, so it counts as passing.
    fn failure_on(&mut self, generated: &Generated) -> Option<Failure> {
        let failure = self.trials.judge(&mut self.launcher, generated).ok()??;
        (failure.result.verdict == self.original.result.verdict).then_some(failure)
    }
}

impl Subject for Search<'_> {
    type Halt = OutOfTime;

    fn generate(&mut self, source: Source) -> Result<Option<Vec<u64>>, OutOfTime> {
        if Instant::now() > self.deadline {
            return Err(OutOfTime);
        }
        self.spinner.tick();
        self.last = self.trials.generate(&mut self.launcher, source).ok();
        Ok(self
            .last
            .as_ref()
            .map(|generated| generated.choices.clone()))
    }

    fn fails(&mut self) -> Result<bool, OutOfTime> {
        let generated = self.last.take().expect("an input was generated");
        let hash = self.hasher.hash_one(&generated.input);
        if !self.passed.contains(&hash)
            && let Some(failure) = self.failure_on(&generated)
        {
            self.spinner
                .set_message(format!("{} bytes", generated.input.len()));
            self.found = Some(failure);
            return Ok(true);
        }
        self.passed.insert(hash);
        Ok(false)
    }
}
