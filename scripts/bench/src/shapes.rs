//! Reading into vectors: a list, edges, a matrix and a grid.

use crate::suite::{lines, signed_billion, Contender, Row, Suite};
use crate::text::all_of_stdin;
use fastrand::Rng;
use judge_io::Usize1;
use proconio::marker;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::hint::black_box;
use std::str::SplitAsciiWhitespace;

const SIDE: usize = 2000;

/// The four ways to read one shape. The input starts with a count, which is called `$n`.
macro_rules! shape {
    ($row:expr, $n:ident, $kind:tt, $by_reader:expr, $by_std:expr) => {
        Suite {
            table: "shapes",
            contenders: vec![
                Contender::new("judge-io", || {
                    let mut input = judge_io::stdin();
                    let $n: usize = input.read();
                    print_digest(&call($by_reader, &mut input));
                }),
                Contender::new("judge-io, input!", || {
                    judge_io::input! { $n: usize, all: $kind }
                    print_digest(&all);
                }),
                Contender::new("std", || {
                    let text = all_of_stdin();
                    let mut tokens = text.split_ascii_whitespace();
                    let $n: usize = next(&mut tokens);
                    let all: Vec<_> = (0..$n).map(|_| call($by_std, &mut tokens)).collect();
                    print_digest(&all);
                }),
                Contender::new("proconio", || {
                    proconio::input! { $n: usize, all: $kind }
                    print_digest(&all);
                }),
            ],
            baseline: 3,
            rows: vec![$row],
        }
    };
}

pub fn suites() -> Vec<Suite> {
    let edge = |rng: &mut Rng| format!("{} {}", rng.u32(1..=200_000), rng.u32(1..=200_000));
    let numbers = |rng: &mut Rng| {
        let row = lines((0..SIDE).map(|_| rng.u32(..1_000_000)), SIDE);
        row.trim_end().to_owned()
    };
    let cells =
        |rng: &mut Rng| -> String { (0..SIDE).map(|_| ['.', '#'][rng.usize(..2)]).collect() };
    vec![
        shape!(
            Row::counted("vector, signed 1e9", 1_000_000, 1_000_000, signed_billion),
            n,
            [i64; n],
            |input| input.vec::<i64>(n),
            next::<i64>
        ),
        shape!(
            Row::counted("edges, counted from 1", 1_000_000, 1, edge),
            n,
            [(marker::Usize1, marker::Usize1); n],
            |input| input
                .vec::<(Usize1, Usize1)>(n)
                .into_iter()
                .map(|(a, b)| (a.0, b.0))
                .collect::<Vec<_>>(),
            |tokens| (next::<usize>(tokens) - 1, next::<usize>(tokens) - 1)
        ),
        shape!(
            Row::counted("matrix, 2,000 a side", SIDE, 1, numbers),
            n,
            [[u32; n]; n],
            |input| input.matrix::<u32>(n, n),
            |tokens| (0..n).map(|_| next(tokens)).collect::<Vec<u32>>()
        ),
        shape!(
            Row::counted("grid, 2,000 a side", SIDE, 1, cells),
            n,
            [marker::Bytes; n],
            |input| input.vec::<Vec<u8>>(n),
            |tokens| tokens.next().unwrap().as_bytes().to_vec()
        ),
    ]
}

/// Gives a closure the type of its argument.
fn call<A, T>(read: impl FnOnce(&mut A) -> T, source: &mut A) -> T {
    read(source)
}

fn next<T: std::str::FromStr>(tokens: &mut SplitAsciiWhitespace) -> T {
    tokens.next().and_then(|token| token.parse().ok()).unwrap()
}

/// Shows that the contenders agree, at little cost beside the reading.
fn print_digest(all: &[impl Hash]) {
    let mut digest = DefaultHasher::new();
    let spread = black_box(all).iter().step_by(all.len() / 16);
    spread.for_each(|item| item.hash(&mut digest));
    println!("{} {}", all.len(), digest.finish());
}
