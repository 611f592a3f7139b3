//! Writing numbers, which are read before the clock starts.

use crate::suite::{any_length, digit, signed_18_digits, signed_billion};
use crate::suite::{Contender, Row, Suite};
use fastrand::Rng;
use judge_io::{Fixed, FromInput, Print};
use std::fmt::Display;
use std::io::{self, BufWriter, Write};

const COUNT: usize = 2_000_000;

pub fn suites() -> Vec<Suite> {
    let row = |name, value: fn(&mut Rng) -> i64| Row::counted(name, COUNT, COUNT, value);
    vec![
        suite::<u64, ' '>(vec![
            row("one digit, spaces", digit),
            row("1 to 200000, spaces", |rng| rng.i64(1..=200_000)),
        ]),
        suite::<u64, '\n'>(vec![
            row("0 to 1e9, newlines", |rng| rng.i64(0..=1_000_000_000)),
            row("1 to 18 digits, newlines", any_length),
        ]),
        suite::<i64, ' '>(vec![row("signed 1e9, spaces", signed_billion)]),
        suite::<i64, '\n'>(vec![
            row("signed two digits, newlines", |rng| rng.i64(-99..=99)),
            row("signed 18 digits, newlines", signed_18_digits),
        ]),
        floats(),
    ]
}

fn suite<T, const SEPARATOR: char>(rows: Vec<Row>) -> Suite
where
    T: FromInput + Print + itoa::Integer + Display + 'static,
{
    let values = read_values::<T>;
    let ours = Contender::prepared("judge-io", values, |values| {
        let mut output = judge_io::stdout();
        if SEPARATOR == ' ' {
            output.join(values, " ");
            return;
        }
        for value in values {
            output.line(value);
        }
    });
    let by_itoa = Contender::prepared("itoa with BufWriter", values, |values| {
        let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        let mut digits = itoa::Buffer::new();
        let mut write = |value: T, after: u8| {
            output.write_all(digits.format(value).as_bytes()).unwrap();
            output.write_all(&[after]).unwrap();
        };
        let (&last, rest) = values.split_last().unwrap();
        rest.iter().for_each(|&value| write(value, SEPARATOR as u8));
        write(last, b'\n');
        output.flush().unwrap();
    });
    let by_println = Contender::prepared("judge-io, println!", values, |values| {
        let (last, rest) = values.split_last().unwrap();
        for value in rest {
            match SEPARATOR {
                ' ' => judge_io::print!("{value} "),
                _ => judge_io::println!("{value}"),
            }
        }
        judge_io::println!("{last}");
    });
    let by_fastout = Contender::prepared("#[fastout]", values, |values| {
        by_fastout::<T, SEPARATOR>(values)
    });
    Suite {
        table: "writing",
        contenders: vec![ours, by_println, by_itoa, by_fastout],
        baseline: 2,
        rows,
    }
}

#[proconio::fastout]
fn by_fastout<T: Display, const SEPARATOR: char>(values: &[T]) {
    let (last, rest) = values.split_last().unwrap();
    for value in rest {
        match SEPARATOR {
            ' ' => print!("{} ", value),
            _ => println!("{}", value),
        }
    }
    println!("{}", last);
}

fn floats() -> Suite {
    let ours = Contender::prepared("judge-io", read_values, |values| {
        let mut output = judge_io::stdout();
        for &value in values {
            output.line(Fixed(value, 6));
        }
    });
    let by_std = Contender::prepared("std with BufWriter", read_values::<f64>, |values| {
        let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        for value in values {
            writeln!(output, "{value:.6}").unwrap();
        }
    });
    Suite {
        table: "writing-floats",
        contenders: vec![ours, by_std],
        baseline: 1,
        rows: vec![
            Row::counted("0 to 1, six places", COUNT / 2, 1, Rng::f64),
            Row::counted("signed 1e9, six places", COUNT / 2, 1, |rng| {
                rng.f64() * 2e9 - 1e9
            }),
        ],
    }
}

fn read_values<T: FromInput>() -> Vec<T> {
    judge_io::stdin().counted_vec()
}
