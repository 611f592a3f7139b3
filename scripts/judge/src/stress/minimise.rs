//! Shrinks a real failure, within a time budget.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::shrink::{self, Source, Subject};
use super::trial::{Failure, Generated, Kind, Trials};
use crate::judging::Verdict;
use crate::process::launch::{Launcher, Limits};
use crate::ui::terminal;

/// A time limit that tells an endless loop from a small input's run, at a fraction of the cost.
const HASTY_LIMIT: Duration = Duration::from_millis(100);

/// How many seeds each size gets, where there are no choices to edit.
const SEEDS_OF_A_SIZE: u64 = 40;

pub struct OutOfTime;

/// Gives the simplest failure found of the same kind, and whether the search ran to its end.
pub fn minimise(
    trials: &mut Trials,
    launcher: Launcher,
    failure: Failure,
    budget: Duration,
) -> (Failure, Result<(), OutOfTime>) {
    let (started, limits) = (Instant::now(), trials.judge.limits);
    let mut attempts = Attempts {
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
    if attempts.original.kind == Kind::Verdict(Verdict::TimeLimit) && limits.cpu > HASTY_LIMIT {
        attempts.trials.judge.limits = Limits {
            cpu: HASTY_LIMIT,
            wall: HASTY_LIMIT,
            ..limits
        };
        attempts.deadline = started + budget / 2;
        let ending = attempts.run();
        attempts.trials.judge.limits = limits;
        // Only the real limit can confirm it. A slow solution, unlike a stuck one, now passes.
        let hasty = attempts.found.take();
        if let Some(confirmed) = hasty.and_then(|hasty| attempts.failure_on(&hasty.generated)) {
            return (confirmed, ending);
        }
        attempts.deadline = started + budget;
    }
    // Tracing an overflow to its line is slow, so it is only done for the last input.
    attempts.trials.judge.finds_callers = false;
    let ending = attempts.run();
    attempts.trials.judge.finds_callers = true;
    let mut found = attempts.found.take();
    if attempts.original.kind == Kind::FailedCheck {
        found = found.and_then(|found| attempts.failure_on(&found.generated));
    }
    (found.unwrap_or(attempts.original), ending)
}

struct Attempts<'a> {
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

impl Attempts<'_> {
    fn run(&mut self) -> Result<(), OutOfTime> {
        match self.original.generated.choices.clone() {
            choices if choices.is_empty() => self.try_smaller_sizes(),
            choices => shrink::shrink(self, choices),
        }
    }

    /// For a generator without `Choices`: the shortest failure at the least size that has one.
    fn try_smaller_sizes(&mut self) -> Result<(), OutOfTime> {
        let mut shortest = self.original.generated.input.len();
        for exponent in 0..=self.original.generated.size.ilog2() {
            for seed in 0..SEEDS_OF_A_SIZE {
                let size = 1 << exponent;
                self.generate(Source::Random { seed, size })?;
                let length = self.last.as_ref().map_or(shortest, |last| last.input.len());
                if length < shortest && self.fails()? {
                    shortest = length;
                }
            }
            if self.found.is_some() {
                break;
            }
        }
        Ok(())
    }

    /// An input that the reference cannot answer is no use as a test, so it counts as passing.
    fn failure_on(&mut self, generated: &Generated) -> Option<Failure> {
        let failure = self.trials.judge(&mut self.launcher, generated).ok()??;
        (failure.kind == self.original.kind).then_some(failure)
    }
}

impl Subject for Attempts<'_> {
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
