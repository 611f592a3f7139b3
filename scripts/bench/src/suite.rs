//! What is timed: programs, and the seeded inputs that they all get.

use fastrand::Rng;
use std::fmt::{Display, Write};
use std::time::{Duration, Instant};

/// Programs that solve one task. Neighbouring suites with the same `table` share its columns.
pub struct Suite {
    pub table: &'static str,
    pub contenders: Vec<Contender>,
    /// The contender that the others' speed is given against.
    pub baseline: usize,
    pub rows: Vec<Row>,
}

pub struct Contender {
    pub name: &'static str,
    /// Whether its output is the task's answer.
    pub answers: bool,
    /// Cargo flags for another build of this benchmark, which then runs the contender.
    pub flags: &'static [&'static str],
    /// Works from stdin to stdout, and gives the time taken.
    pub run: Box<dyn Fn() -> Duration>,
}

impl Contender {
    pub fn new(name: &'static str, program: fn()) -> Self {
        Self::prepared(name, || (), move |()| program())
    }

    /// A program that starts from what an untimed `prepare` gives.
    pub fn prepared<T: 'static>(
        name: &'static str,
        prepare: fn() -> T,
        program: impl Fn(&T) + 'static,
    ) -> Self {
        let run = Box::new(move || {
            let prepared = prepare();
            let start = Instant::now();
            program(&prepared);
            judge_io::stdout().flush();
            start.elapsed()
        });
        Contender {
            name,
            answers: true,
            flags: &[],
            run,
        }
    }
}

pub struct Row {
    pub name: &'static str,
    pub input: Box<dyn Fn(&mut Rng) -> String>,
}

impl Row {
    pub fn new(name: &'static str, input: impl Fn(&mut Rng) -> String + 'static) -> Self {
        let input = Box::new(input);
        Row { name, input }
    }

    /// `count` on a line, and then that many items, `width` to a line.
    pub fn counted<T: Display + 'static>(
        name: &'static str,
        count: usize,
        width: usize,
        item: fn(&mut Rng) -> T,
    ) -> Self {
        Row::new(name, move |rng| {
            format!("{count}\n{}", lines((0..count).map(|_| item(rng)), width))
        })
    }
}

pub fn lines(items: impl Iterator<Item = impl Display>, width: usize) -> String {
    let mut text = String::new();
    for (index, item) in (1..).zip(items) {
        let separator = if index % width == 0 { '\n' } else { ' ' };
        write!(text, "{item}{separator}").unwrap();
    }
    text
}

pub fn digit(rng: &mut Rng) -> i64 {
    rng.i64(0..=9)
}

pub fn signed_billion(rng: &mut Rng) -> i64 {
    rng.i64(-1_000_000_000..=1_000_000_000)
}

/// Every length from 1 to 18 digits is as likely, so no branch can predict it.
pub fn any_length(rng: &mut Rng) -> i64 {
    let least = 10_i64.pow(rng.u32(0..18));
    rng.i64(least..10 * least)
}

pub fn signed_18_digits(rng: &mut Rng) -> i64 {
    const BOUND: i64 = 10_i64.pow(18);
    rng.i64(1 - BOUND..BOUND)
}
