//! An export does what the Rust program does.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use cargo_metadata::Edition;
use judge_cpp_export::Goal;

use crate::tools::{Program, export, export_as, numbers};

/// Returns the size of the file.
fn assert_same(source: &str, goal: Goal, inputs: &[&str]) -> usize {
    let export = export_as(source, Edition::E2021, goal).unwrap();
    let text = export.text(source, |_| true);
    let rust = Program::rust(source);
    for cpp in Program::cpp(&text) {
        for input in inputs {
            assert_eq!(cpp.run(input), rust.run(input), "on {input:.40}");
        }
    }
    text.len()
}

#[test]
#[ignore = "needs g++ on x86-64 Linux"]
fn collections_statics_and_thread_locals_work() {
    let word = |n: u64| match n % 4 {
        0 => format!("wörd{}\n", n % 50),
        1 => format!("{}\r\n", n as i32),
        _ => format!("{} ", n % 100),
    };
    let input: String = numbers().take(9000).map(word).collect();
    let source = include_str!("programs/collections.rs");
    assert_same(source, Goal::Speed, &[&input, ""]);
    assert_same(source, Goal::Size, &[&input, ""]);
}

#[test]
#[ignore = "needs g++ on x86-64 Linux"]
fn floats_are_read_and_printed_and_still_fit() {
    let float = |n: u64| format!("{}e{} ", n as i32, (n >> 32) as i8 / 4);
    let input: String = numbers().take(2000).map(float).collect();
    let source = include_str!("programs/floats.rs");
    let size = assert_same(source, Goal::Size, &[&input, "0.0005 -0 inf NaN 2.5"]);
    assert!(size <= 32_000, "{size}");
}

#[test]
#[ignore = "needs g++ on x86-64 Linux"]
fn libc_reads_the_same_floats_as_rust() {
    let source = r#"fn main() {
        for line in std::io::stdin().lines().map(Result::unwrap) {
            println!("{:?}", (line.parse().map(f64::to_bits), line.parse().map(f32::to_bits)));
        }
    }"#;
    let parts = "0,1,9007199254740993,24703282292062327,16777217,.,e,E,-,+,308,324,45,inf,INITY,\
        nan,(,),0x,p, ,\t,_,\0,é,\n,\n,\n,\n,\n,\n,\n";
    let parts: Vec<_> = parts.split(',').collect();
    let junk = numbers().map(|n| parts[(n >> 8) as usize % parts.len()]);
    let float = |n: u64| format!("{n}.{}e{}\n", n as u32, (n >> 40) as i16 % 360);
    let floats: String = numbers().take(20_000).map(float).collect();
    let junk: String = junk.take(300_000).collect();
    let size = assert_same(source, Goal::Size, &[&junk, &floats]);
    assert!(size <= 25_000, "std's tables are back: {size}");
}

#[test]
#[ignore = "needs g++ on x86-64 Linux"]
fn libc_writes_the_same_floats_as_rust() {
    // Below a power of two the floats lie twice as close. Short fractions make ties.
    let powers = (0..4096).flat_map(|power: u64| [power << 52, (power << 52).wrapping_sub(1)]);
    let tens = (-324..=308).map(|power| format!("1e{power}").parse::<f64>().unwrap());
    let ties = |n: u64| (n >> (11 + n % 50)) as f64 / f64::from(1 << (n % 7));
    let floats = tens.chain(numbers().take(3000).map(ties));
    let bits = powers
        .chain(floats.map(f64::to_bits))
        .chain(numbers().take(3000));
    let input: String = bits.map(|bits| format!("{bits}\n")).collect();
    let size = assert_same(
        include_str!("programs/float_formats.rs"),
        Goal::Size,
        &[&input],
    );
    assert!(size <= 25_000, "std's code is back: {size}");
}

#[test]
#[ignore = "needs g++ on x86-64 Linux"]
fn cube_roots_are_those_of_rust() {
    let source = r#"fn main() {
        for line in std::io::stdin().lines() {
            let x: f64 = line.unwrap().parse().unwrap();
            println!("{} {}", x.cbrt(), (x as f32).cbrt());
        }
    }"#;
    let cubes = (-2000..2000).map(|n| f64::from(n).powi(3));
    let ends = [-0.0, 5e-324, f64::MAX, f64::NEG_INFINITY, f64::NAN];
    let floats = cubes.chain(numbers().take(5000).map(f64::from_bits));
    let input: String = floats.chain(ends).map(|x| format!("{x:e}\n")).collect();
    assert_same(source, Goal::Size, &[&input]);
}

#[test]
#[ignore = "needs g++ on x86-64 Linux"]
fn the_streams_have_the_traits_of_the_real_ones() {
    let source = r#"use std::io::{IsTerminal, StdinLock, stdin, stdout};
        use std::os::fd::AsRawFd;
        #[derive(Debug)]
        struct Scanner(StdinLock<'static>);
        fn main() {
            let (input, output) = (Scanner(stdin().lock()).0, stdout().lock());
            println!("{} {}", input.is_terminal(), stdout().is_terminal());
            println!("{} {}", input.as_raw_fd(), output.as_raw_fd());
        }"#;
    assert_same(source, Goal::Size, &[""]);
}

#[test]
#[ignore = "needs g++ on x86-64 Linux"]
fn every_ending_keeps_its_status_and_output() {
    let source = include_str!("programs/endings.rs");
    assert_same(source, Goal::Speed, &["", "code", "error", "exit"]);
    let rust = Program::rust(source);
    let [cpp, _] = Program::cpp(&export(source).unwrap().text("", |_| true));
    for panic in [
        "index", "unwrap", "slice", "divide", "assert", "capacity", "callback", "witness",
    ] {
        let (expected, found) = (rust.run(panic), cpp.run(panic));
        assert_eq!(found.status, expected.status, "{panic}");
        assert_eq!(found.stdout, expected.stdout, "{panic}");
        let stderr = String::from_utf8(found.stderr).unwrap();
        assert_eq!(stderr, format!("ending by {panic}\npanicked\n"));
    }
}

#[test]
#[ignore = "needs g++ on x86-64 Linux"]
fn a_program_that_only_panics_does_so() {
    let text = export("fn main() { todo!() }").unwrap().text("", |_| true);
    let [cpp, _] = Program::cpp(&text);
    assert_eq!(cpp.run("").status.code(), Some(101));
}

#[test]
#[ignore = "needs g++ on x86-64 Linux"]
fn any_bytes_survive_encoding() {
    let bytes = Vec::from_iter(numbers().take(5000).map(|n| n as u8));
    let source = format!(
        "fn main() {{ std::io::Write::write_all(&mut std::io::stdout(), &{bytes:?}).unwrap() }}"
    );
    let [cpp, _] = Program::cpp(&export(&source).unwrap().text("", |_| true));
    assert_eq!(cpp.run("").stdout, bytes);
}

#[test]
#[ignore = "needs g++ on x86-64 Linux"]
fn a_line_is_answered_before_the_next_arrives() {
    let source = r#"fn main() {
        std::io::stdin().lines().take(2).for_each(|line| println!("{}!", line.unwrap()));
    }"#;
    let [cpp, _] = Program::cpp(&export(source).unwrap().text("", |_| true));
    // Without the limit, a program that holds its answer back would hang this test.
    let mut command = Command::new("timeout");
    command.arg("20").arg(cpp.path());
    let command = command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for question in ["a", "b"] {
        writeln!(child.stdin.as_ref().unwrap(), "{question}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), format!("{question}!"));
    }
    assert!(child.wait().unwrap().success());
}

#[test]
#[ignore = "needs g++ on x86-64 Linux"]
fn an_io_error_from_main_is_one_line() {
    let source = r#"#![forbid(unsafe_code)]
        fn main() -> std::io::Result<()> { Err(std::io::Error::other("no luck")) }"#;
    let [cpp, _] = Program::cpp(&export(source).unwrap().text("", |_| true));
    let done = cpp.run("");
    assert_eq!(done.status.code(), Some(1));
    assert_eq!(done.stderr, b"Error: no luck\n");
}

#[test]
#[ignore = "needs g++ on x86-64 Linux"]
fn judge_io_loses_no_output_however_the_program_ends() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../judge-io/src");
    let root = std::fs::read_to_string(folder.join("lib.rs")).unwrap();
    // The export is compiled in another folder.
    let locate = |line: &str| match line
        .strip_prefix("mod ")
        .and_then(|it| it.strip_suffix(';'))
    {
        Some(name) if folder.join(name).is_dir() => {
            format!("#[path = {:?}] {line}\n", folder.join(name).join("mod.rs"))
        }
        Some(name) => format!("#[path = {:?}] {line}\n", folder.join(format!("{name}.rs"))),
        None => format!("{line}\n"),
    };
    let source = root.lines().map(locate).collect::<String>();
    let source = source + include_str!("programs/with_judge_io.rs");
    let rust = Program::rust(&source);
    let [cpp, _] = Program::cpp(&export(&source).unwrap().text("", |_| true));
    for input in ["0", "1", "2", "bad", ""] {
        assert_eq!(cpp.run(input), rust.run(input), "on {input}");
    }
    let (found, expected) = (cpp.run("9"), rust.run("9"));
    assert_eq!(
        (found.status, found.stdout),
        (expected.status, expected.stdout)
    );
}
