//! How programs end, seen from outside. With `--be NAME` this executable is one of `programs`.

// Only the library has to build on rustc 1.48.
#![allow(clippy::incompatible_msrv)]

mod endings;
#[cfg(feature = "proconio")]
mod input_macro;
mod program;
mod programs;
mod readers;
mod sharing;

use libtest_mimic::{Arguments, Trial};
use program::{program, Ending, Status};
use std::env;

/// Pairs each function with its name.
macro_rules! named {
    ($($(#[$condition:meta])* $function:ident),* $(,)?) => {
        &[$($(#[$condition])* (stringify!($function), $function)),*]
    };
}
use named;

type Named = &'static [(&'static str, fn())];

fn main() {
    let (programs, tests): (&[Named], &[Named]) = (
        &[
            programs::ALL,
            sharing::PROGRAMS,
            readers::PROGRAMS,
            #[cfg(feature = "proconio")]
            input_macro::PROGRAMS,
        ],
        &[
            endings::TESTS,
            sharing::TESTS,
            readers::TESTS,
            #[cfg(feature = "proconio")]
            input_macro::TESTS,
        ],
    );
    if env::args().nth(1).as_deref() == Some("--be") {
        let name = env::args().nth(2).unwrap();
        let program = programs
            .concat()
            .into_iter()
            .find(|program| program.0 == name);
        return program.unwrap().1();
    }
    let trials = tests.concat().into_iter().map(|(name, test)| {
        Trial::test(name, move || {
            test();
            Ok(())
        })
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit();
}
