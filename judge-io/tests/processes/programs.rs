//! The programs that `endings` runs.

use crate::{named, Named};
use std::{panic, thread};

pub const ALL: Named = named![
    echo,
    echo_in_a_thread,
    echo_in_a_scoped_thread,
    echo_in_a_thread_whose_end_is_ignored,
    echo_and_catch,
    echo_to_a_borrowed_writer,
    echo_to_a_borrowed_writer_and_carry_on,
    bulk_i64,
    bulk_u8,
    bulk_in_range,
    collect,
    count_for_ever,
    converse,
    own_panic,
];

/// Copies a count of integers, a line each.
fn echo() {
    echo_to(&mut judge_io::stdout());
}

fn echo_to(output: &mut judge_io::Writer) {
    let mut input = judge_io::stdin();
    for _ in 0..input.read::<u64>() {
        output.line(input.read::<i32>());
    }
    input.finish();
}

fn echo_in_a_thread() {
    let builder = thread::Builder::new().stack_size(64 << 20);
    builder.spawn(echo).unwrap().join().unwrap();
}

fn echo_in_a_scoped_thread() {
    thread::scope(|scope| drop(scope.spawn(echo)));
}

fn echo_in_a_thread_whose_end_is_ignored() {
    let _ = thread::spawn(echo).join();
}

fn echo_and_catch() {
    let _ = panic::catch_unwind(echo);
}

fn echo_to_a_borrowed_writer() {
    let mut output = judge_io::stdout();
    thread::scope(|scope| drop(scope.spawn(|| echo_to(&mut output))));
}

fn echo_to_a_borrowed_writer_and_carry_on() {
    let mut output = judge_io::stdout();
    thread::scope(|scope| drop(scope.spawn(|| echo_to(&mut output)).join()));
}

/// Copies the values, so that the output shows how far the bulk read got.
fn copy(values: impl Iterator<Item = impl judge_io::Print>) {
    let mut output = judge_io::stdout();
    values.for_each(|value| {
        output.line(value);
    });
}

fn bulk_i64() {
    copy(judge_io::stdin().values::<i64>(usize::MAX));
}

fn bulk_u8() {
    copy(judge_io::stdin().values::<u8>(usize::MAX));
}

fn bulk_in_range() {
    copy(judge_io::stdin().values_in(usize::MAX, 1..=3));
}

fn collect() {
    let values: Vec<u64> = judge_io::stdin().values(usize::MAX / 10_000).collect();
    println!("{}", values.len());
}

fn count_for_ever() {
    judge_io::stdout().join(0..u64::MAX, "\n");
}

/// Answers a number, a word and a line in turn, each as soon as it has come.
fn converse() {
    let mut input = judge_io::stdin();
    let mut output = judge_io::stdout();
    while !input.at_end() {
        output.line(input.read::<i32>() + 1).flush();
        output.line(input.word().len()).flush();
        output.line(input.line()).flush();
    }
}

fn own_panic() {
    let mut output = judge_io::stdout();
    output.line(judge_io::stdin().read::<u8>());
    panic!("the solution's own fault");
}
