//! Reading integers: a count, and then values whose wrapping sum is the answer.

use crate::suite::{any_length, digit, lines, signed_18_digits, signed_billion};
use crate::suite::{Contender, Row, Suite};
use crate::unchecked::Unchecked;
use std::io::{self, Read};

const LARGE: usize = 4_000_000;

pub fn suite() -> Suite {
    Suite {
        table: "integers",
        contenders: vec![
            Contender::new("judge-io, bulk", bulk),
            Contender::new("judge-io, one at a time", one_at_a_time),
            Contender::new("judge-io, input!", || {
                print_sum(|| judge_io::read_value!(i64))
            }),
            Contender::new("std", by_std),
            Contender::new("proconio", || print_sum(|| proconio::read_value!(i64))),
            Contender::new("unchecked", unchecked),
            Contender {
                answers: false,
                ..Contender::new("bare read", bare_read)
            },
        ],
        baseline: 3,
        rows: rows(),
    }
}

/// The bulk read on each of judge-io's paths.
pub fn instruction_sets() -> Suite {
    let built_with = |name, flags| Contender {
        flags,
        ..Contender::new(name, bulk)
    };
    Suite {
        table: "instruction-sets",
        contenders: vec![
            built_with("without simd", &["--no-default-features"]),
            built_with("portable", &["--features=force-portable"]),
            built_with(best_instruction_set(), &[]),
            Contender::new("std", by_std),
        ],
        baseline: 3,
        rows: rows(),
    }
}

fn best_instruction_set() -> &'static str {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        return "AVX2";
    }
    "default"
}

fn rows() -> Vec<Row> {
    vec![
        Row::counted("one digit", LARGE, LARGE, digit),
        Row::counted("1 to 62500", LARGE, LARGE, |rng| rng.u32(1..=62_500)),
        Row::counted("signed 1e9", LARGE, LARGE, signed_billion),
        Row::counted("1 to 18 digits", LARGE, LARGE, any_length),
        Row::counted("edge list", LARGE, 2, |rng| rng.u32(1..=200_000)),
        Row::counted("grid of 0 to 99", LARGE, 2000, |rng| rng.u32(0..=99)),
        Row::counted("signed one digit", LARGE, LARGE, |rng| rng.i32(-9..=9)),
        Row::counted("signed 18 digits", LARGE, LARGE, signed_18_digits),
        Row::new("1 to 1e6, CRLF", |rng| {
            let values = (0..LARGE).map(|_| rng.u32(1..=1_000_000));
            format!("{LARGE}\n{}", lines(values, 1)).replace('\n', "\r\n")
        }),
        Row::counted(
            "signed 1e9, 200,000 values",
            200_000,
            200_000,
            signed_billion,
        ),
        Row::counted("signed 1e9, 1,000 values", 1000, 1000, signed_billion),
    ]
}

#[inline(always)]
fn print_sum(mut next: impl FnMut() -> i64) {
    let sum = (0..next()).fold(0_i64, |sum, _| sum.wrapping_add(next()));
    println!("{sum}");
}

fn bulk() {
    let mut input = judge_io::stdin();
    let count = input.read();
    println!("{}", input.values(count).fold(0, i64::wrapping_add));
}

fn one_at_a_time() {
    let mut input = judge_io::stdin();
    let mut sum = 0_i64;
    for _ in 0..input.read::<usize>() {
        sum = sum.wrapping_add(input.read());
    }
    println!("{sum}");
}

fn by_std() {
    let text = crate::text::all_of_stdin();
    let mut tokens = text.split_ascii_whitespace();
    print_sum(|| tokens.next().unwrap().parse().unwrap());
}

fn unchecked() {
    let mut input = Unchecked::new();
    let mut sum = 0_i64;
    for _ in 0..input.integer() {
        sum = sum.wrapping_add(input.integer());
    }
    println!("{sum}");
}

/// The floor for any reader that calls `read`.
fn bare_read() {
    let mut chunk = vec![0; 1 << 16];
    while io::stdin().read(&mut chunk).unwrap() > 0 {}
}
