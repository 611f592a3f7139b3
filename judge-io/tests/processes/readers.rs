//! Readers of standard input that take turns, and streams that end early.

use crate::{named, program, Named, Status};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

pub const PROGRAMS: Named = named![
    a_reader_for_each_value,
    two_readers,
    has_zero,
    shape_with_a_false_count,
    panic_in_a_stream,
    ask_without_flush,
];

pub const TESTS: Named = named![
    a_later_reader_goes_on_from_the_same_place,
    two_readers_at_once_are_refused,
    the_rest_of_a_stream_is_checked,
    no_shape_reserves_memory_for_a_false_count,
    a_failure_in_a_stream_waits_for_no_more_input,
    output_is_sent_before_the_reader_waits,
];

fn a_reader_for_each_value() {
    let title = judge_io::stdin().line().to_owned();
    let mut sum = thread::spawn(|| judge_io::stdin().read()).join().unwrap();
    while !judge_io::stdin().at_end() {
        sum = judge_io::stdin().read::<u64>().wrapping_add(sum);
    }
    judge_io::stdout().line((title, sum));
}

fn two_readers() {
    let _first = judge_io::stdin();
    judge_io::stdin().read::<u8>();
}

fn has_zero() {
    let mut input = judge_io::stdin();
    while !input.at_end() {
        let count = input.read();
        let found = input.values_in(count, 0..=9).any(|value| value == 0);
        judge_io::stdout().line(found as u8);
    }
}

fn shape_with_a_false_count() {
    let (mut input, count) = (judge_io::stdin(), usize::MAX / 10_000);
    match input.read::<char>() {
        'c' => drop(input.counted_vec::<u64>()),
        'h' => drop(input.matrix::<u64>(count, 1)),
        'w' => drop(input.matrix::<u64>(1, count)),
        _ => drop(input.parse_vec::<u64>(count)),
    }
}

fn panic_in_a_stream() {
    for value in judge_io::stdin().values::<u8>(100) {
        assert_ne!(value, 0);
    }
}

fn ask_without_flush() {
    judge_io::stdout().line("?");
    judge_io::stdin().read::<u8>();
}

fn a_later_reader_goes_on_from_the_same_place() {
    let numbers: String = (1..=20_000).map(|number| format!("{}\n", number)).collect();
    let sum = program("a_reader_for_each_value");
    sum.answers(format!("a sum\n{}", numbers), "a sum 200010000\n");
    let error = r#"line 20002: expected u64, found "x""#;
    sum.refuses(format!("a sum\n{}x", numbers), error);
}

fn two_readers_at_once_are_refused() {
    let error = "stdin() is in use: drop that reader first, or pass it here";
    program("two_readers").refuses("1 2", error);
}

fn the_rest_of_a_stream_is_checked() {
    let has_zero = program("has_zero");
    has_zero.answers("3 0 1 5\n1 0\n2 1 1\n", "1\n1\n0\n");
    has_zero.refuses("3 0 1 x", r#"line 1: expected i32, found "x""#);
    has_zero.refuses(
        "3 0 10 x",
        r#"line 1: expected a value in 0..=9, found "10""#,
    );
    has_zero.refuses("3 0", "line 1: expected i32, found the end of the input");
}

fn no_shape_reserves_memory_for_a_false_count() {
    for shape in ['c', 'h', 'w', 'p'] {
        let input = format!("{} 1000000000000000 1 2", shape);
        let error = "line 1: expected u64, found the end of the input";
        program("shape_with_a_false_count").refuses(input, error);
    }
}

pub fn start(name: &'static str) -> Child {
    let mut command = program(name).command();
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    command.stderr(Stdio::null()).spawn().unwrap()
}

/// The result of `work`, which must not hang.
pub fn in_time<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    let (send, result) = mpsc::channel();
    thread::spawn(move || send.send(work()));
    result.recv_timeout(Duration::from_secs(60)).unwrap()
}

fn a_failure_in_a_stream_waits_for_no_more_input() {
    for (text, status) in [("1 0\n", 101), ("1 x\n", 1)] {
        let mut child = start("panic_in_a_stream");
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(text.as_bytes()).unwrap();
        assert_eq!(in_time(move || child.wait().unwrap().code()), Some(status));
    }
    let ending = program("panic_in_a_stream").run("0 x", Stdio::piped());
    assert_eq!(ending.status, Status::Other(101));
}

fn output_is_sent_before_the_reader_waits() {
    let mut child = start("ask_without_flush");
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(in_time(move || lines.next().unwrap().unwrap()), "?");
    child.stdin.take().unwrap().write_all(b"1\n").unwrap();
    assert!(child.wait().unwrap().success());
}
