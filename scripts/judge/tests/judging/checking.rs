//! Comparisons, checkers and interactors, as chosen in the manifest.

use crate::fixture::Fixture;

const CHECKER: &str = include_str!("programs/checker.rs");
const INTERACTOR: &str = include_str!("programs/interactor.rs");

#[test]
fn the_manifest_chooses_the_comparison() {
    let fixture = Fixture::empty();
    fixture.case("1", "say 1  2", "\u{feff}1 2\r\n");
    fixture.case("2", "say 0.501", "0.5");
    for (setting, wanted) in [
        ("", ["AC ", "whitespace only", "WA "]),
        ("compare = 'lines'", ["WA ", "whitespace only", "WA "]),
        ("ignore-case = true", ["AC ", "WA ", "`tolerance = 1e-3`"]),
        ("tolerance = 0.01", ["AC ", "AC ", "2 passed"]),
        (
            "tolerance = { relative = 0.001 }",
            ["AC ", "WA ", "1 passed"],
        ),
    ] {
        fixture.problem(
            "p",
            crate::fixture::PUPPET,
            &format!("time-limit = 20\noverflow = 'wrap'\n{setting}"),
        );
        fixture
            .judge("test")
            .expect(i32::from(wanted.contains(&"WA ")), &wanted);
    }
}

#[test]
fn letter_case_counts_unless_the_problem_or_its_judge_says_otherwise() {
    let fixture = Fixture::puppet("time-limit = 20");
    fixture.case("1", "say YES 0.3334", "Yes 0.3333");
    let near = "test --tolerance 1e-3";
    fixture.judge(near).expect(1, &["`ignore-case = true`"]);
    fixture.set_judge("kattis");
    fixture.judge("test").expect(1, &["`tolerance = 1e-4`"]);
    fixture.judge(near).expect(0, &["1 passed"]);
    let manifest = fixture.read("crates/p/Cargo.toml");
    fixture.write("crates/p/Cargo.toml", manifest + "ignore-case = false");
    fixture.judge(near).expect(1, &["WA "]);
    let slip = fixture.judge("test --tolerance 1e6");
    slip.expect(2, &["lets wrong answers pass"]);
}

#[test]
#[cfg(unix)]
fn a_partial_score_is_wrong_whatever_its_status() {
    let fixture = Fixture::puppet("time-limit = 20\nchecker = ['sh', 'c.sh']\nfull-score = 10");
    fixture.write("crates/p/c.sh", r#"cat "$2" >&2; exit "$(cat "$3")""#);
    fixture.case("WA-none", "say partially correct (0) no", "0");
    let long = "x".repeat(10_000);
    fixture.case("WA-long", format!("say partially correct (0) {long}"), "0");
    fixture.case("AC-long", format!("say points 10 {long}"), "7");
    fixture.case("WA-some", "say partially correct (3) some", "3");
    fixture.case("WA-points", "say points 9.5 nearly", "7");
    fixture.case("AC-points", "say points 10 all", "7");
    fixture.case("FAIL-python", "say SyntaxError: invalid syntax", "1");
    fixture.case("FAIL-gone", "say python3: can't open file 'c.py'", "2");
    fixture.case("WA-python", "say AssertionError: not sorted", "1");
    fixture.case("FAIL-kattis", "", "42");
    let cases = fixture.expect_named_verdicts();
    assert!(cases.text("WA-points", "message").contains("9.5 nearly"));
    assert!(cases.text("FAIL-kattis", "message").contains("protocol"));
}

#[test]
#[cfg(unix)]
fn kattis_validators_check_and_interact() {
    let validator = r#"test -z "$(ls "$3")" || exit 1
        test "$ROLE" = interactor && cat "$1"
        read -r reply
        echo "got $reply" > "$3judgemessage.txt"
        case $reply in "$(cat "$2")") exit 42;; zero) exit 0;; *) exit 43;; esac"#;
    let fixture = Fixture::empty();
    fixture.write("crates/p/v.sh", validator);
    fixture.case("AC-1", "say 1\n", "1");
    fixture.case("WA-1", "say 2\n", "1");
    fixture.case("FAIL-1", "say zero\n", "1");
    fixture.case("RE-after-the-answer", "say 1\nsleep 50\nexit 42\n", "1");
    for role in ["checker", "interactor"] {
        let program = format!("{role} = ['env', 'ROLE={role}', 'sh', 'v.sh']");
        let settings =
            format!("time-limit = 20\noverflow = 'wrap'\nprotocol = 'kattis'\n{program}");
        fixture.problem("p", crate::fixture::PUPPET, &settings);
        let cases = fixture.expect_named_verdicts();
        let wanted = format!("rejected by the {role}: got 2");
        assert_eq!(cases.text("WA-1", "message"), wanted);
    }
}

#[test]
fn a_solution_gets_its_input_without_a_byte_order_mark() {
    let fixture = Fixture::empty();
    let source =
        r#"fn main() { print!("{:?}", std::io::read_to_string(std::io::stdin()).unwrap()) }"#;
    fixture.problem("p", source, "time-limit = 20");
    fixture.case("AC-marked", "\u{feff}12\r\n3", r#""12\r\n3""#);
    fixture.case("AC-only-a-mark", "\u{feff}", r#""""#);
    fixture.case("AC-short", "1", r#""1""#);
    fixture.expect_named_verdicts();
}

#[test]
fn a_checker_decides() {
    let fixture = Fixture::puppet("time-limit = 20\nchecker = 'examples/check.rs'");
    fixture.write("crates/p/examples/check.rs", CHECKER);
    fixture.case("AC-another-answer", "say 3", "\u{feff}1\r\n");
    fixture.case("WA-wrong", "say 2", "1");
    fixture.case("WA-malformed", "say x", "1");
    fixture.case("RE-not-checked", "say 1\nexit 1", "1");
    fixture.case("FAIL-checker", "say 1", "?");
    let cases = fixture.expect_named_verdicts();
    assert_eq!(
        cases.text("WA-wrong", "message"),
        "rejected by the checker: wrong parity"
    );
    assert_eq!(
        cases.text("FAIL-checker", "message"),
        "the checker exited with status 3: bad answer"
    );
}

#[test]
fn a_checker_that_cannot_be_used_fails_the_problem() {
    for (checker, wanted) in [
        ("'gone.rs'", "there is no file"),
        ("'src/main.rs'", "not a cargo example"),
        ("'examples/broken.rs'", "does not compile"),
        ("[]", "the command is empty"),
        ("['./gone']", "cannot run"),
    ] {
        let fixture = Fixture::empty();
        fixture.problem(
            "p",
            "fn main() {}",
            &format!("time-limit = 20\nchecker = {checker}"),
        );
        fixture.write("crates/p/examples/broken.rs", "fn main() { 1 }");
        fixture.case("1", "", "");
        fixture
            .judge("test")
            .expect(1, &["FAIL", wanted, "0 passed, 1 failed"]);
    }
}

#[test]
#[cfg(unix)]
fn a_checker_can_be_a_command_in_the_problems_folder() {
    let fixture = Fixture::puppet("time-limit = 20\nchecker = ['sh', 'check.sh']");
    fixture.write(
        "crates/p/check.sh",
        r#"echo on stdout; grep -q "say $(cat "$2")$(cat "$3")" "$1""#,
    );
    fixture.case("AC-1", "say 1", "");
    fixture.case("WA-1", "say 1", "2");
    assert!(
        fixture
            .expect_named_verdicts()
            .text("WA-1", "message")
            .ends_with("on stdout")
    );
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_checker_can_be_cpp() {
    let fixture = Fixture::puppet("time-limit = 20\nchecker = 'check.cpp'");
    fixture.case("1", "", "");
    for (result, status, wanted) in [
        ("argc - 4", 0, "AC "),
        ("1", 1, "WA "),
        ("?", 1, "does not compile"),
    ] {
        fixture.write(
            "crates/p/check.cpp",
            format!("int main(int argc, char**) {{ return {result}; }}"),
        );
        fixture.judge("test").expect(status, &[wanted]);
    }
    fixture.write(
        "crates/p/check.cpp",
        "#include \"../../rule.h\"\nint main() { return RULE; }",
    );
    for status in [0, 1] {
        fixture.write("rule.h", format!("#define RULE {status}\n"));
        fixture.judge("test").expect(status, &["p/1"]);
    }
}

#[test]
fn in_a_dialogue_the_first_to_fail_gets_the_blame() {
    let fixture = Fixture::puppet("time-limit = 20\ninteractor = 'examples/talk.rs'");
    fixture.write("crates/p/examples/talk.rs", INTERACTOR);
    for (name, orders) in [
        ("AC-talks", "say 1\n".repeat(20)),
        ("WA-bad-reply", "say x".into()),
        (
            "WA-leaves-early",
            format!("exit 0\n{}say 1", "log unread\n".repeat(20_000)),
        ),
        ("RE-crashes", "say 1\npanic\nsay 2".into()),
        ("RE-crashes-at-the-end", "say 1\nsleep 50\nexit 3".into()),
        ("FAIL-interactor", "break the interactor".into()),
    ] {
        fixture.write(format!("samples/p/{name}.in"), orders);
    }
    let cases = fixture.expect_named_verdicts();
    assert!(
        cases
            .text("WA-bad-reply", "message")
            .contains("interactor: bad reply")
    );
    let dialogue = ["dialogue:", "judge: say x\n", "solution: x\n"];
    let shown = fixture.judge("test --case WA-bad-reply");
    shown.expect(1, &dialogue);
    fixture.write("both-wait/1.in", "log say nothing");
    fixture
        .judge("test --samples both-wait --time-limit 0.1")
        .expect(1, &["TLE "]);
}

#[test]
fn a_solution_that_crashes_on_being_rejected_is_wa() {
    let fixture = Fixture::empty();
    let source =
        r#"fn main() { println!("x"); std::io::stdin().lines().nth(1).unwrap().unwrap(); }"#;
    fixture.problem(
        "p",
        source,
        "time-limit = 20\ninteractor = 'examples/talk.rs'",
    );
    fixture.write("crates/p/examples/talk.rs", INTERACTOR);
    (0..30).for_each(|case| fixture.write(format!("samples/p/WA-{case}.in"), "say 1"));
    fixture.expect_named_verdicts();
}

#[test]
fn a_checker_reads_the_interactors_report() {
    let fixture = Fixture::puppet(
        "time-limit = 20\ninteractor = 'examples/talk.rs'\nchecker = 'examples/check.rs'",
    );
    fixture.write("crates/p/examples/talk.rs", INTERACTOR);
    fixture.write("crates/p/examples/check.rs", CHECKER);
    fixture.case("AC-odd", "say 2\nsay 3", "1");
    fixture.case("WA-even", "say 3\nsay 2", "1");
    fixture.expect_named_verdicts();
}
