//! proconio's `input!` over the reader.

use crate::{named, program, Named, Status};
use proconio::input;
use proconio::marker::{Bytes, Chars, Isize1, Usize1};
use std::process::Stdio;
use std::thread;

pub const PROGRAMS: Named = named![
    markers,
    pairs,
    pairs_in_a_thread,
    pairs_from_a_lasting_reader,
    panic_after_input
];

pub const TESTS: Named = named![
    every_marker_reads_and_mixes_with_the_reader_s_methods,
    each_kind_of_bad_input_gives_one_line,
    bad_input_is_reported_by_a_reader_that_is_never_dropped,
    other_panics_keep_their_text,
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
        input! { from &mut source, index: Usize1, value: Isize1 }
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
    for name in ["pairs", "pairs_in_a_thread"] {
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
