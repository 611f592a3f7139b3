//! What the user is shown of a run: `judge run`, `--case`, `--watch`, overflow and warnings.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::fixture::Fixture;

#[test]
fn a_failure_shows_its_short_texts_and_a_chosen_case_shows_all() {
    let fixture = Fixture::puppet("time-limit = 20");
    fixture.case("good", "log trace\nsay 1", "1");
    fixture.case("short", "log hint\nsay 2", "3");
    let long = format!("log first\n{}say 4", "log more\n".repeat(1000));
    fixture.case("long", long, "5");
    fixture.write("samples/p/lone.in", "say 654321");

    let all = fixture.judge("test");
    let lone = ["FAIL ", "output:\n        654321"];
    let long = ["--case long", "output:", "4", "stderr ends:"];
    let short = ["input:", "say 2", "output:", "2", "answer:", "3", "hint"];
    all.expect(1, &[&lone[..], &long, &short].concat());
    assert!(!all.stdout.contains("trace") && !all.stdout.contains("first"));

    let chosen = fixture.judge("test --case good");
    chosen.expect(0, &["log trace", "answer:", "stderr:", "trace", "1 passed"]);
    let verbose = fixture.judge("test --verbose");
    verbose.expect(1, &["trace", "log first", "stderr:\n        first"]);
    let by_path = fixture.judge("test --case samples/p/good.in --case short");
    by_path.expect(1, &["1 passed, 1 failed"]);
    let unknown = fixture.judge("test --case goo");
    unknown.expect(2, &["no case \"goo\"", "good"]);
}

#[test]
fn run_takes_a_pipe_a_file_or_a_case_and_saves_a_new_one() {
    let fixture = Fixture::puppet("time-limit = 20\nmemory-limit = 128");
    fixture.case("old", "say 7", "");
    fixture.write("input.txt", "\u{feff}recurse 48\nsay 8\nexit 3");
    let from_file = fixture.judge("run p input.txt");
    from_file.expect(1, &["8\n", "exited with status 3"]);
    assert_eq!(fixture.judge_in("crates/p", "run old").stdout, "7\n");

    for wrong in ["run p none", "run p samples"] {
        let refused = fixture.judge(wrong);
        refused.expect(2, &["neither a file nor a case of p"]);
    }

    let input = format!("log note\nsay 9\nexit 0\n{}", "unread\n".repeat(50_000));
    let piped = fixture.judge_with_input("", "run p --save new", &input);
    piped.expect(0, &["note", "saved"]);
    assert_eq!(piped.stdout, "9\n");
    assert!(fixture.read("samples/p/new.in") == input);
    assert_eq!(fixture.read("samples/p/new.out"), "9\n");
    fixture.judge("run p --save old").expect(2, &["already"]);
    fixture
        .judge("run p --save ../x")
        .expect(2, &["cannot name"]);

    // Each reply comes while the input is still open.
    let mut command = fixture.command("", "run p");
    let command = command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut typed = command.spawn().unwrap();
    let mut keys = typed.stdin.take().unwrap();
    let mut replies = BufReader::new(typed.stdout.take().unwrap()).lines();
    writeln!(keys, "say now").unwrap();
    assert_eq!(replies.next().unwrap().unwrap(), "now");
    writeln!(keys, "exit 0").unwrap();
    assert!(typed.wait().unwrap().success());
}

#[test]
fn an_overflow_is_placed_and_leaves_the_verdict_alone() {
    let source = r#"fn main() {
        let n: u8 = std::io::read_to_string(std::io::stdin()).unwrap().parse().unwrap();
        let unused = dbg!(n); // dbg!(0)
        if cfg!(all(debug_assertions, not(ONLINE_JUDGE))) { eprintln!("only in debug") }
        debug_assert!(n != 7, "seven"); if n == 1 { std::panic::set_hook(Box::new(|_| ())) }
        let total: u8 = std::hint::black_box([n, 1]).iter().sum();
        println!("{}", total - 2 / n - u8::from(n == 1));
    }"#;
    let fixture = Fixture::empty();
    fixture.problem("p", source, "time-limit = 20");
    fixture.set_judge("codeforces");
    fixture.case("AC-clean", "5", "6");
    fixture.case("AC-asserts", "7", "8");
    fixture.case("AC-wraps-in-std", "255", "0");
    fixture.case("AC-wraps-silently", "1", "255");
    fixture.case("RE-in-both", "0", "");
    let report = fixture.judge("test --json");
    report.expect(1, &["main.rs:3:13: unused variable", "main.rs:3: `dbg!`"]);
    assert_eq!(report.stderr.lines().count(), 2);
    assert_eq!(report.stdout.matches("\"failed_check\": null").count(), 2);
    fixture.expect_named_verdicts();
    let shown = [
        "main.rs:5:9: seven",
        "overflow at crates",
        "main.rs:6:",
        "gives no place",
    ];
    fixture.judge("test").expect(1, &shown);
    let one = fixture.judge("test --case AC-clean");
    one.expect(0, &["stderr with debug assertions", "only in debug"]);

    let run = fixture.judge("run p AC-wraps-in-std");
    run.expect(0, &["only in debug", "overflow at", "main.rs:6:"]);
    assert_eq!(run.stdout, "0\n");
    fixture.problem("p", source, "time-limit = 20\noverflow = 'wrap'");
    assert!(!fixture.judge("test").stdout.contains("overflow"));
}

#[test]
fn a_wrong_answer_points_out_two_ways_of_printing() {
    let fixture = Fixture::empty();
    let source =
        "mod judge_io { pub fn stdout() {} }\nfn main() { judge_io::stdout(); println!() }";
    fixture.problem("p", source, "time-limit = 20\noverflow = 'wrap'");
    fixture.case("1", "", "1");
    let remark = ["WA ", "main.rs:2 prints with std's `println!`"];
    fixture.judge("test").expect(1, &remark);
}

#[test]
fn watch_runs_again_after_each_save() {
    let fixture = Fixture::empty();
    let settings = "time-limit = 20\noverflow = 'wrap'";
    let source = "#[path = \"../../../elsewhere/m.rs\"] mod m; fn main() { m::f() }";
    fixture.problem("p", source, settings);
    fixture.write("elsewhere/m.rs", "pub fn f() { print!(\"1\") }");
    fixture.case("1", "", "1");
    let (reader, writer) = std::io::pipe().unwrap();
    let mut command = fixture.command("", "test --watch");
    command.stdout(writer.try_clone().unwrap()).stderr(writer);
    let mut watching = command.spawn().unwrap();
    let (sender, lines) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        let mut lines = BufReader::new(reader).lines().map_while(Result::ok);
        lines.try_for_each(|line| sender.send(line))
    });
    let sees = |wanted: &str| {
        let next = || lines.recv_timeout(std::time::Duration::from_secs(100)).ok();
        let mut lines = std::iter::from_fn(next);
        lines.any(|line| line.contains(wanted)) && lines.any(|line| line.starts_with("Waiting"))
    };
    let manifest = fixture.read("crates/p/Cargo.toml");
    #[cfg(unix)]
    let with_checker = format!("{manifest}checker = ['sh', '../../tools/check']");
    fixture.write("tools/check", "echo first; exit 1");
    let saves = [
        (
            "elsewhere/m.rs",
            "pub fn f() { print!(\"2\") }",
            "found `2`",
        ),
        ("samples/p/1.out", "3", "expected `3`"),
        ("crates/p/Cargo.toml", "?", "cannot read the workspace"),
        ("crates/p/Cargo.toml", &manifest, "expected `3`"),
        #[cfg(unix)]
        ("crates/p/Cargo.toml", &with_checker, "checker: first"),
        #[cfg(unix)]
        ("tools/check", "echo second; exit 1", "checker: second"),
    ];
    let has_started = sees("1 passed");
    let missed = saves.iter().find(|(path, text, wanted)| {
        fixture.write(path, text);
        !sees(wanted)
    });
    watching.kill().unwrap();
    watching.wait().unwrap();
    assert!(has_started && missed.is_none(), "{missed:?}");
}
