//! Holds the reader to a model that has the whole input at once and leaves every number to std.
//! The tests and the fuzz target share it.

mod oracle;
mod source;

use judge_io::{Error, FromInput, Reader};
use oracle::Oracle;
use source::Source;
use std::fmt::Debug;
use std::str::FromStr;

/// One call of the reader.
#[derive(Clone, Copy, Debug)]
pub enum Step {
    /// The index of an integer type, and how to read it.
    Integers(u8, Manner),
    Float,
    Char,
    Word,
    Bytes,
    Line,
    LineBytes,
    AtEnd,
}

/// Each `u16` is a count.
#[derive(Clone, Copy, Debug)]
pub enum Manner {
    One,
    OneInRange,
    Vec(u16),
    Next(u16),
    Fold(u16),
    FoldInRange(u16),
}

pub const INTEGER_TYPES: u8 = 12;

impl Step {
    /// Makes a step of any three bytes.
    pub fn decode([kind, integer, count]: [u8; 3]) -> Step {
        let integers = |manner| Step::Integers(integer % INTEGER_TYPES, manner);
        // Mostly small, and up to several windows.
        let count = 1 + ((count as u16 % 16) << (count / 16 % 10));
        match kind % 16 {
            0..=3 => integers(Manner::One),
            4 => integers(Manner::OneInRange),
            5 => integers(Manner::Vec(count)),
            6 => integers(Manner::Next(count)),
            7 => integers(Manner::Fold(count)),
            8 => integers(Manner::FoldInRange(count)),
            9 => Step::Float,
            10 => Step::Char,
            11 => Step::Word,
            12 => Step::Bytes,
            13 => Step::Line,
            14 => Step::LineBytes,
            _ => Step::AtEnd,
        }
    }
}

/// Repeats `script` over `text` until a round of it reads nothing, and panics if the reader's
/// values or errors are not the model's, or if it waits for input that it does not need.
///
/// The text arrives in pieces whose sizes repeat `pieces`; a zero stands for `Interrupted`.
pub fn check(text: &[u8], pieces: &[usize], script: &[Step]) {
    if matches!(text, [0xFE..=0xFF, 0xFE..=0xFF, ..] | [0, ..] | [_, 0, ..]) {
        let mut reader = Reader::new(text);
        assert!(reader.try_bytes().is_err(), "UTF-16 was read");
        assert!(reader.try_line_bytes().is_err(), "UTF-16 was read");
        return;
    }
    let mut oracle = Oracle::new(text);
    let mut reader = Reader::new(Source::new(text, pieces, oracle.needed.clone()));
    loop {
        let before = oracle.position();
        for &step in script {
            take_step(step, &mut oracle, &mut reader);
        }
        if oracle.position() == before {
            return;
        }
    }
}

fn take_step(step: Step, oracle: &mut Oracle, reader: &mut Reader<Source>) {
    match step {
        Step::Integers(integer, manner) => {
            let check = [
                integers::<i64>,
                integers::<u64>,
                integers::<i32>,
                integers::<u32>,
                integers::<i16>,
                integers::<u16>,
                integers::<i8>,
                integers::<u8>,
                integers::<i128>,
                integers::<u128>,
                integers::<isize>,
                integers::<usize>,
            ];
            check[integer as usize](manner, oracle, reader)
        }
        Step::Float => {
            let finite = oracle.admitted("a finite f64", |value: &f64| value.is_finite());
            agree(
                finite.map(f64::to_bits),
                reader.try_read().map(f64::to_bits),
            )
        }
        Step::Char => agree(oracle.parsed::<char>(), reader.try_read()),
        Step::Word => agree(oracle.word(), reader.try_word()),
        Step::Bytes => agree(oracle.token("a word"), reader.try_bytes()),
        Step::LineBytes => agree(oracle.line(), reader.try_line_bytes()),
        Step::AtEnd => {
            agree(Ok(oracle.at_end()), reader.try_at_end());
            if let Some(rejection) = oracle.rejection("more") {
                assert_eq!(reader.unexpected("more").to_string(), rejection);
            }
        }
        Step::Line => match oracle.line().map(std::str::from_utf8) {
            Ok(Err(_)) => agree(
                Err(oracle.rejection("UTF-8 text").unwrap()),
                reader.try_line(),
            ),
            line => agree(line.map(Result::unwrap), reader.try_line()),
        },
    }
}

fn integers<T>(manner: Manner, oracle: &mut Oracle, reader: &mut Reader<Source>)
where
    T: FromInput + FromStr + PartialOrd + Copy + Debug,
{
    let bound = |text: &str| text.parse::<T>().ok().unwrap();
    let range = || bound("1")..=bound("100");
    let in_range = |value: &T| range().contains(value);
    let push = |mut values: Vec<T>, value| {
        values.push(value);
        values
    };
    match manner {
        Manner::One => agree(oracle.parsed::<T>(), reader.try_read()),
        Manner::OneInRange => {
            let expected = oracle.admitted("a value in 1..=100", in_range);
            agree(expected, reader.try_read_in(range()))
        }
        Manner::Vec(count) => {
            let expected = (0..count).map(|_| oracle.parsed::<T>()).collect();
            agree(expected, reader.try_vec(count as usize))
        }
        // A bad token would end the program, so these stop short of it.
        Manner::Next(count) => {
            let expected = oracle.good_run(count, |_: &T| true);
            let mut values = reader.values::<T>(expected.len());
            // An odd count leaves half of the values for the stream to use up.
            for &value in &expected[..expected.len() >> (count % 2)] {
                assert_eq!(values.next(), Some(value));
            }
            assert!(count % 2 == 1 || values.next().is_none());
        }
        Manner::Fold(count) => {
            let expected = oracle.good_run(count, |_: &T| true);
            assert_eq!(reader.values(expected.len()).fold(vec![], push), expected);
        }
        Manner::FoldInRange(count) => {
            let expected = oracle.good_run(count, in_range);
            let values = reader.values_in(expected.len(), range());
            assert_eq!(values.fold(vec![], push), expected);
        }
    }
}

#[track_caller]
fn agree<T: PartialEq + Debug>(expected: Result<T, String>, read: Result<T, Error>) {
    assert_eq!(read.map_err(|error| error.to_string()), expected);
}
