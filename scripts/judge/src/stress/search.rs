//! Tries seeded inputs, several at once, until one fails.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use itertools::Itertools;

use super::shrink::Source;
use super::trial::{Failure, Trials};
use crate::process::launch::Launcher;
use crate::ui::terminal;

const BAR_STEPS: u64 = 1000;

pub struct Search {
    pub seed: u64,
    pub length: Length,
    pub jobs: usize,
}

#[derive(Clone, Copy)]
pub enum Length {
    Time(Duration),
    Runs(u64),
}

impl Search {
    /// The number of inputs up to the first failure, or else of all that were tried, and that failure.
    ///
    /// Rounds are handed out in order and always finished, so a seed gives the same failure with
    /// any number of jobs.
    pub(super) fn run(&self, trials: &Trials) -> Result<(u64, Option<Failure>)> {
        let (bar, started) = (terminal::progress("Stressing", BAR_STEPS), Instant::now());
        let share_done = |rounds: u64| match self.length {
            Length::Time(_) if rounds == 0 => 0.0,
            Length::Time(time) => started.elapsed().div_duration_f64(time),
            Length::Runs(all) => rounds as f64 / all as f64,
        };
        let (taken, stopped) = (AtomicU64::new(0), AtomicBool::new(false));
        let next = |round| (!stopped.load(Relaxed) && share_done(round) < 1.0).then_some(round + 1);
        let work = |mut launcher: Launcher| {
            while let Ok(round) = taken.fetch_update(Relaxed, Relaxed, next) {
                let generated = trials.generate(&mut launcher, source_of_round(self.seed, round));
                let outcome =
                    generated.and_then(|generated| trials.judge(&mut launcher, &generated));
                if let Some(failure) = outcome.transpose() {
                    stopped.store(true, Relaxed);
                    return Some((round, failure));
                }
                bar.set_position((share_done(round) * BAR_STEPS as f64) as u64);
                bar.set_message(format!("{} inputs", taken.load(Relaxed)));
            }
            None
        };
        let launchers: Vec<_> = (0..self.jobs).map(|_| Launcher::start()).try_collect()?;
        let first = thread::scope(|scope| {
            let workers = launchers
                .into_iter()
                .map(|launcher| scope.spawn(|| work(launcher)));
            let failures = workers.collect_vec().into_iter();
            failures
                .filter_map(|worker| worker.join().expect("a trial does not panic"))
                .min_by_key(|&(round, _)| round)
        });
        match first {
            Some((round, failure)) => Ok((round + 1, Some(failure?))),
            None => Ok((taken.into_inner(), None)),
        }
    }
}

/// Below 2^31, so that a C++ generator can read it as an `int`.
pub fn seed_of_round(seed: u64, round: u64) -> u64 {
    let mut hasher = DefaultHasher::new();
    (seed, round).hash(&mut hasher);
    hasher.finish() >> 33
}

/// Sizes are powers of two below a ceiling that rises, so small inputs come first and stay common.
pub fn source_of_round(seed: u64, round: u64) -> Source<'static> {
    let seed = seed_of_round(seed, round);
    let exponents = (3 + round / 10).min(21);
    Source::Random {
        seed,
        size: 1 << (seed % exponents),
    }
}
