//! The reader, in this process.

// Only the library has to build on rustc 1.48.
#![allow(clippy::incompatible_msrv)]

// Under Miri these two would take hours. The kernels' own tests and `scripts` stand in for them.
#[cfg(not(miri))]
mod boundaries;
mod examples;
mod floats;
#[path = "../model/mod.rs"]
mod model;
#[cfg(not(miri))]
mod numbers;
mod scripts;

/// Reads as large as the reader asks for.
const WHOLE: &[usize] = &[usize::MAX];

/// An error counts the lines of all that is buffered, so short reads keep some tests quick.
const SHORT_READS: &[usize] = &[500];

/// Ways for an input to arrive; a zero is `Interrupted`.
const ARRIVALS: [&[usize]; 5] = [
    WHOLE,
    &[1],
    &[0, 1, 0, 0, 2],
    &[7, 64, 1, 0, 129],
    &[4096, 1, 4097],
];

fn digits(rng: &mut fastrand::Rng, length: usize) -> String {
    (0..length).map(|_| rng.digit(10)).collect()
}

/// `count` cases, or the few of them that Miri has time for.
fn cases(count: usize) -> impl Iterator<Item = usize> {
    (0..count).step_by(if cfg!(miri) { 449 } else { 1 })
}

/// Runs a test for each seed. Its output, shown on failure, ends with the seed.
fn for_seeds(count: usize, test: impl Fn(&mut fastrand::Rng)) {
    for seed in cases(count) {
        println!("seed {}", seed);
        test(&mut fastrand::Rng::with_seed(seed as u64));
    }
}
