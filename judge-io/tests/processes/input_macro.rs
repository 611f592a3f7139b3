//! proconio's `input!` over the reader.

use crate::readers::{in_time, start};
use crate::{named, program, Named, Status};
use judge_io::{input, input_interactive, is_stdin_empty, read_value};
use proconio::marker::{Bytes, Chars, Isize1, Usize1};
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::thread;

pub const PROGRAMS: Named = named![
    markers,
    pairs,
    pairs_in_a_thread,
    pairs_from_a_lasting_reader,
    panic_after_input,
    shared_pairs,
    shared_pairs_in_a_thread,
    anywhere,
    threads_at_once,
    beside_a_reader,
    nested,
    own_parser,
    ask,
    proconio_first,
    proconio_second,
    proconio_asks_for_the_end,
    proconio_after_a_thread,
];

pub const TESTS: Named = named![
    every_marker_reads_and_mixes_with_the_reader_s_methods,
    each_kind_of_bad_input_gives_one_line,
    bad_input_is_reported_by_a_reader_that_is_never_dropped,
    other_panics_keep_their_text,
    the_macro_takes_turns_with_readers_and_threads,
    a_turn_that_cannot_come_is_an_error,
    a_panic_of_a_solution_s_own_parser_names_the_token,
    the_interactive_macro_sends_the_question_first,
    proconio_s_own_buffer_is_refused_beside_ours,
];

fn markers() {
    let mut source = judge_io::stdin();
    input! { from &mut source, n: usize, grid: [[i8; n]; 2], edge: (Usize1, Isize1), sized: [u128] }
    let line = source.line().to_owned();
    input! { from &mut source, chars: Chars, bytes: Bytes, word: String, letter: char, float: f64 }
    println!(
        "{:?}",
        (grid, edge, sized, line, chars, bytes, word, letter, float)
    );
    assert!(proconio::source::Source::is_empty(&mut source));
}

fn copy_pairs(mut source: &mut judge_io::Reader) {
    let mut output = judge_io::stdout();
    for _ in 0..2 {
        proconio::input! { from &mut source, index: Usize1, value: Isize1 }
        output.line((index, value));
    }
}

fn pairs() {
    copy_pairs(&mut judge_io::stdin());
}

fn pairs_in_a_thread() {
    thread::spawn(pairs).join().unwrap();
}

fn pairs_from_a_lasting_reader() {
    copy_pairs(Box::leak(Box::new(judge_io::stdin())));
}

fn panic_after_input() {
    let mut source = judge_io::stdin();
    input! { from &mut source, value: u8 }
    panic!("the solution's own fault with {}", value);
}

fn shared_pairs() {
    for _ in 0..2 {
        input! { index: judge_io::Usize1, value: Isize1 }
        judge_io::stdout().line((index, value));
    }
}

fn shared_pairs_in_a_thread() {
    thread::spawn(shared_pairs).join().unwrap();
}

/// Sums all numbers, and reads them in every way in turn.
fn anywhere() {
    let mut sum = 0;
    while !is_stdin_empty() {
        input! { from: u64, mut row: [u64; 2] }
        row.push(judge_io::stdin().read());
        input! { from judge_io::stdin(), one: u64 }
        row.push(one);
        row.push(thread::spawn(|| read_value!(u64)).join().unwrap());
        let mut reader = judge_io::stdin();
        row.extend(read_value!(from &mut reader, [u64; 94]));
        sum += from + row.iter().sum::<u64>();
    }
    println!("{}", sum);
}

/// Each `input!` must get the two halves of one pair.
fn threads_at_once() {
    let sum = || {
        let pairs = (0..5000).map(|_| read_value!((i64, i64)));
        pairs.map(|(a, b)| a * (a + b == 0) as i64).sum::<i64>()
    };
    let threads = [(); 4].map(|_| thread::spawn(sum));
    println!(
        "{}",
        threads
            .map(|thread| thread.join().unwrap())
            .iter()
            .sum::<i64>()
    );
}

fn beside_a_reader() {
    let _reader = judge_io::stdin();
    input! { _value: u8 }
}

fn nested() {
    input! { _values: [u8; read_value!(usize)] }
}

fn own_parser() {
    struct Even;
    impl std::str::FromStr for Even {
        type Err = ();
        fn from_str(text: &str) -> Result<Self, ()> {
            assert!(text.ends_with(['0', '2', '4', '6', '8']), "an odd number");
            Ok(Even)
        }
    }
    input! { _values: [Even; 2] }
}

/// The reply is read ahead already, so only the macro itself can send the question.
fn ask() {
    let mut output = judge_io::stdout();
    input! { first: u8 }
    output.line(first);
    input_interactive! { second: u8 }
    std::io::stdin().read_line(&mut String::new()).unwrap();
    output.line(second);
}

fn proconio_first() {
    proconio::input! { n: usize }
    input! { _values: [u32; n] }
}

fn proconio_second() {
    proconio::input! { from &mut judge_io::stdin(), _n: usize }
    proconio::input! { _value: u32 }
}

fn proconio_asks_for_the_end() {
    input! { _n: usize }
    proconio::is_stdin_empty();
}

fn proconio_after_a_thread() {
    thread::spawn(|| read_value!(u32)).join().unwrap();
    proconio::is_stdin_empty();
}

fn count_to(last: u32) -> String {
    (1..=last).map(|number| format!("{}\n", number)).collect()
}

fn the_macro_takes_turns_with_readers_and_threads() {
    program("anywhere").answers(count_to(20_000), "200010000\n");
    let pairs: String = (1..=20_000).map(|a| format!("{0} -{0}\n", a)).collect();
    program("threads_at_once").answers(pairs, "200010000\n");
    program("shared_pairs").answers_however_saved("1 1\n3 -3\n", "0 0\n2 -4\n");
}

fn a_turn_that_cannot_come_is_an_error() {
    let advice = "drop that reader first, or write `input! { from &mut reader, ... }`";
    program("beside_a_reader").refuses("1", &format!("stdin() is in use: {}", advice));
    program("nested").refuses("1 1", "input! cannot read inside another input!");
}

fn a_panic_of_a_solution_s_own_parser_names_the_token() {
    let ending = program("own_parser").run("2\n3", Stdio::piped());
    assert_eq!(ending.status, Status::Failure);
    assert!(ending.stderr.contains("an odd number"));
    assert!(ending
        .stderr
        .ends_with("error: line 2: expected a value that input! can use, found \"3\"\n"));
}

fn the_interactive_macro_sends_the_question_first() {
    let mut child = start("ask");
    let mut stdin = child.stdin.take().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    in_time(move || {
        for (message, reply) in [("1 2\n", "1"), ("\n", "2")] {
            stdin.write_all(message.as_bytes()).unwrap();
            assert_eq!(lines.next().unwrap().unwrap(), reply);
        }
    });
    assert!(child.wait().unwrap().success());
}

fn proconio_s_own_buffer_is_refused_beside_ours() {
    let error = "proconio and judge-io both read standard input: \
                 import input and is_stdin_empty from judge_io, not from proconio";
    for name in [
        "proconio_first",
        "proconio_second",
        "proconio_asks_for_the_end",
        "proconio_after_a_thread",
    ] {
        for last in [2, 20_000] {
            program(name).refuses(count_to(last), error);
        }
    }
}

fn every_marker_reads_and_mixes_with_the_reader_s_methods() {
    let markers = program("markers");
    let input = "2\n1 -2\n3 4\n1 0\n2 7 8\nline\nhé AB word x 0.5\n";
    let output =
        r#"([[1, -2], [3, 4]], (0, -1), [7, 8], "line", ['h', 'é'], [65, 66], "word", 'x', 0.5)"#;
    markers.answers(input, &format!("{}\n", output));
    program("pairs").answers_however_saved("1 1\n3 -3\n", "0 0\n2 -4\n");
}

fn each_kind_of_bad_input_gives_one_line() {
    let least = format!("1 {}", isize::MIN);
    let too_small = format!("a number counted from 1, found \"{}\"", isize::MIN);
    for name in [
        "pairs",
        "pairs_in_a_thread",
        "shared_pairs",
        "shared_pairs_in_a_thread",
    ] {
        for (second_pair, expected) in [
            (&b"x 1"[..], r#"usize, found "x""#),
            (
                b"1 99999999999999999999",
                r#"isize, found "99999999999999999999""#,
            ),
            (b"`\x1B` 1", r#"usize, found "`\x1b`""#),
            (b"0 1", r#"a number counted from 1, found "0""#),
            (least.as_bytes(), &too_small),
            (b"\xFF 1", r#"UTF-8 text, found "\xff""#),
            (b"1", "a token, found the end of the input"),
        ] {
            let input = [b"1 1\n", second_pair].concat();
            program(name).fails_after(input, "0 0\n", &format!("line 2: expected {}", expected));
        }
    }
}

fn bad_input_is_reported_by_a_reader_that_is_never_dropped() {
    let ending = program("pairs_from_a_lasting_reader").run("1 junk", Stdio::piped());
    assert_eq!(ending.status, Status::Failure);
    assert!(ending.stderr.contains("junk"), "{:?}", ending);
}

fn other_panics_keep_their_text() {
    let ending = program("panic_after_input").run("5", Stdio::piped());
    assert_eq!(ending.status, Status::Other(101));
    assert!(ending.stderr.contains("the solution's own fault with 5"));
}
