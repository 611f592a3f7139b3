//! What a sample cannot show about this project's problems: their refusals and warnings.

use std::io::{Seek, Write};
use std::process::{Command, Output, Stdio};

const OVERFLOW: &str = "error: the absolute values in a row add up to 2^63 or more";

/// The problem, its input, its output, and its one line on stderr.
#[rustfmt::skip]
const REFUSALS: &[[&str; 4]] = &[
    ["cards", "2 1 3\n200000001", "3\n", r#"error: line 2: expected a value in 0..=200000000, found "200000001""#],
    ["cards", "2 1 3\n2 -9223372036854775807 -1", "3\n", OVERFLOW],
    ["cards", "2 1 3\n100000000 1", "3\n", "error: line 2: expected i64, found the end of the input"],
    ["deque", "200000001 1", "", "error: the row is longer than 200000000"],
    ["deque", "2 9223372036854775807 -1", "", OVERFLOW],
    ["deque", "2\n1 x", "", r#"error: line 2: expected i64, found "x""#],
    ["deque", "2\n1 5\n9", "4\n", r#"warning: line 3: expected no more input, found "9""#],
    ["jogo-dos-copos", "1000000001 A 1", "", r#"error: line 1: expected a value in 0..=1000000000, found "1000000001""#],
    ["jogo-dos-copos", "1\nD\n1", "", r#"error: line 2: expected A, B or C, found "D""#],
    ["jogo-dos-copos", "1\nAB\n1", "", r#"error: line 2: expected A, B or C, found "AB""#],
    ["jogo-dos-copos", "2\nA\n1\n0", "", r#"error: line 4: expected a value in 1..=3, found "0""#],
    ["jogo-dos-copos", "2\nA\n4\n1", "", r#"error: line 3: expected a value in 1..=3, found "4""#],
    ["jogo-dos-copos", "1\nA\n1\n2", "B\n", r#"warning: line 4: expected no more input, found "2""#],
    ["paper-strip-game", "5\n1000000000000000001", "3\n", r#"error: line 2: expected a value in 0..=1000000000000000000, found "1000000000000000001""#],
    ["paper-strip-game", "5 1e6", "3\n", r#"error: line 1: expected u64, found "1e6""#],
    ["prince-and-princess", "1\n4001 1 1", "", r#"error: line 2: expected a value in 0..=4000, found "4001""#],
    ["prince-and-princess", "1\n9 16000001 1", "", PAST_THE_BOARD],
    ["prince-and-princess", "1\n9 1 16000001", "", PAST_THE_BOARD],
    ["prince-and-princess", "1\n9 0 0 16000001 1", "", PAST_THE_BOARD],
    ["prince-and-princess", "1\n9 0 0 1 16000001", "", PAST_THE_BOARD],
    ["prince-and-princess", "2\n2 1 3\n1 2\n1 1 2 2\n2 2 2\n1 2 1\n1 2 1", "Case 1: 2\n", "error: case 2: square 1 is on the first route twice"],
    ["prince-and-princess", "1000000000000000\n2 0 0 1 1", "Case 1: 1\n", "error: line 2: expected u32, found the end of the input"],
    ["prince-and-princess", "1\n2 0 0 1 2\n3", "Case 1: 0\n", r#"warning: line 3: expected no more input, found "3""#],
    ["removal-game", "200000001 1", "", r#"error: line 1: expected a value in 0..=200000000, found "200000001""#],
    ["removal-game", "3 9223372036854775807 0 1", "", OVERFLOW],
    ["removal-game", "1\n5 6", "5\n", r#"warning: line 2: expected no more input, found "6""#],
];

const PAST_THE_BOARD: &str = r#"error: line 2: expected a value in 0..=16000000, found "16000001""#;

fn run(problem: &str, input: impl Into<Stdio>) -> Output {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--quiet", "--package", problem]);
    cargo.stdin(input).output().unwrap()
}

#[test]
fn input_past_a_limit_gets_one_line_and_keeps_the_earlier_answers() {
    for &[problem, input, output, message] in REFUSALS {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_bytes()).unwrap();
        file.rewind().unwrap();
        let ended = run(problem, file);
        let printed = [ended.stdout, ended.stderr].map(|text| String::from_utf8(text).unwrap());
        assert_eq!(
            printed,
            [output, &format!("{message}\n")],
            "{problem}: {input:?}"
        );
        let status = i32::from(message.starts_with("error"));
        assert_eq!(ended.status.code(), Some(status), "{problem}: {input:?}");
    }
}

#[cfg(unix)]
#[test]
fn the_paper_strip_game_does_not_wait_for_a_terminal() {
    let terminal = nix::pty::openpty(None, None).unwrap();
    let mut keyboard = std::fs::File::from(terminal.master);
    // A program that did read would end on this Ctrl-D, with another answer.
    keyboard.write_all(b"5\n\x04").unwrap();
    assert_eq!(run("paper-strip-game", terminal.slave).stdout, b"852938\n");
}
