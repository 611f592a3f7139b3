//! Bad input, failed output and interactive exchanges.

use crate::{named, program, Ending, Named, Status};
use std::io::{self, BufRead, BufReader, Write};
use std::process::Stdio;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

pub const TESTS: Named = named![
    stdin_is_read_however_it_was_saved,
    bad_input_gives_one_line_and_keeps_the_output,
    a_bulk_read_stops_at_the_first_bad_value,
    a_false_count_is_bad_input_and_no_allocation_failure,
    unread_input_is_only_a_warning,
    #[cfg(target_os = "linux")]
    a_failed_write_is_reported_once,
    a_closed_pipe_ends_the_program_quietly,
    a_closed_pipe_does_not_hide_a_failure,
    an_exchange_never_waits_for_the_next_message,
    a_solution_s_own_panic_keeps_its_text_and_the_output,
];

fn stdin_is_read_however_it_was_saved() {
    program("echo").answers_however_saved("3\n1 -2\n3\n", "1\n-2\n3\n");
}

fn bad_input_gives_one_line_and_keeps_the_output() {
    for name in [
        "echo",
        "echo_in_a_thread",
        "echo_in_a_scoped_thread",
        "echo_in_a_thread_whose_end_is_ignored",
        "echo_and_catch",
        "echo_to_a_borrowed_writer",
        "echo_to_a_borrowed_writer_and_carry_on",
    ] {
        let echo = program(name);
        echo.answers("1 5", "5\n");
        echo.fails_after("2\n5\nx", "5\n", r#"line 3: expected i32, found "x""#);
        echo.fails_after(
            "2 5 2147483648",
            "5\n",
            r#"line 1: expected i32, found "2147483648""#,
        );
        echo.fails_after(
            "2 5",
            "5\n",
            "line 1: expected i32, found the end of the input",
        );
    }
}

fn a_bulk_read_stops_at_the_first_bad_value() {
    for (name, good, bad, expected) in [
        ("bulk_i64", "7", "x", "i64"),
        ("bulk_i64", "-123456789", "1-2", "i64"),
        (
            "bulk_i64",
            "123456789012345678",
            "9223372036854775808",
            "i64",
        ),
        ("bulk_u8", "255", "256", "u8"),
        ("bulk_u8", "0", "-1", "u8"),
        ("bulk_u8", "1", "4294967297", "u8"),
        ("bulk_in_range", "3", "4", "a value in 1..=3"),
        ("bulk_in_range", "1", "0", "a value in 1..=3"),
    ] {
        for place in [
            0, 1, 2, 15, 16, 17, 31, 32, 33, 64, 65, 1000, 2047, 2048, 2049, 33_000,
        ] {
            let lines = |count| format!("{}\n", good).repeat(count);
            let input = format!("{}{}\n{}", lines(place), bad, lines(100));
            let error = format!("line {}: expected {}, found {:?}", place + 1, expected, bad);
            program(name).fails_after(input, &lines(place), &error);
        }
    }
}

fn a_false_count_is_bad_input_and_no_allocation_failure() {
    program("collect").refuses("1 2 3", "line 1: expected u64, found the end of the input");
}

fn unread_input_is_only_a_warning() {
    program("echo").warns(
        "1\n5\n\n6 7\n",
        "5\n",
        r#"line 4: expected no more input, found "6""#,
    );
}

#[cfg(target_os = "linux")]
fn a_failed_write_is_reported_once() {
    // One fails as the writer is dropped, and the other as its buffer fills.
    for name in ["echo", "count_for_ever"] {
        let full = std::fs::OpenOptions::new()
            .write(true)
            .open("/dev/full")
            .unwrap();
        let ending = program(name).run("1 5", full.into());
        assert_eq!(ending.status, Status::Failure);
        assert_eq!(
            ending.stderr,
            "error: cannot write: No space left on device (os error 28)\n"
        );
    }
}

fn a_closed_pipe_ends_the_program_quietly() {
    let (reading_end, pipe) = io::pipe().unwrap();
    drop(reading_end);
    let quiet = Ending {
        status: Status::Success,
        stdout: "".into(),
        stderr: "".into(),
    };
    assert_eq!(program("count_for_ever").run("", pipe.into()), quiet);
}

fn a_closed_pipe_does_not_hide_a_failure() {
    for name in [
        "echo",
        "echo_to_a_borrowed_writer",
        "echo_to_a_borrowed_writer_and_carry_on",
    ] {
        let (reading_end, pipe) = io::pipe().unwrap();
        drop(reading_end);
        assert_eq!(
            program(name).run("2 5 x\n", pipe.into()).status,
            Status::Failure
        );
    }
}

fn an_exchange_never_waits_for_the_next_message() {
    let mut command = program("converse").command();
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (send, replies) = mpsc::channel();
    thread::spawn(move || {
        BufReader::new(stdout)
            .lines()
            .try_for_each(|line| send.send(line.unwrap()))
    });
    for ending in ["\n", "\r\n", "\r"] {
        for (message, reply) in [("1", "2"), ("word", "4"), ("a b", "a b")] {
            stdin
                .write_all([message, ending].concat().as_bytes())
                .unwrap();
            assert_eq!(
                replies.recv_timeout(Duration::from_secs(60)).unwrap(),
                reply
            );
        }
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

fn a_solution_s_own_panic_keeps_its_text_and_the_output() {
    let ending = program("own_panic").run("5", Stdio::piped());
    assert_eq!(
        (ending.status, &ending.stdout[..]),
        (Status::Other(101), "5\n")
    );
    assert!(ending.stderr.contains("the solution's own fault"));
}
