//! `judge stress`, from `--init` to a saved pair.

use crate::fixture::{Fixture, PUPPET};

fn row_game(solve: &str) -> String {
    include_str!("programs/row_game.rs").replace("SOLVE", solve)
}

fn solve_by(fixture: &Fixture, solve: &str) {
    fixture.write("crates/p/src/main.rs", row_game(solve));
}

fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace()
        .map(|word| word.parse().unwrap())
        .collect()
}

/// The row game, with the template's generator set to short rows of either sign.
fn row_game_problem(settings: &str) -> Fixture {
    let fixture = Fixture::empty();
    let judge_io = concat!(env!("CARGO_MANIFEST_DIR"), "/../../judge-io");
    let tables = format!("{settings}\n\n[dependencies]\njudge-io.path = {judge_io:?} # kept");
    fixture.problem("p", &row_game("best(row)"), &tables);
    fixture
        .judge("stress p")
        .expect(2, &["no generator", "stress --init p"]);
    fixture
        .judge_in("crates/p", "stress --init")
        .expect(0, &["generator.rs", "reference.rs"]);
    let generator = fixture.read("crates/p/examples/p-generator.rs");
    let generator = generator
        .replace("else { 100 }", "else { 12 }")
        .replace("int(1..", "int(-1_000_000_000..");
    fixture.write("crates/p/examples/p-generator.rs", generator);
    fixture.write("crates/p/examples/p-reference.rs", row_game("best(row)"));
    fixture
}

#[test]
fn a_greedy_solution_comes_back_with_four_small_values() {
    let fixture = row_game_problem("time-limit = 20");
    fixture
        .judge("stress p --seed 3 --runs 30")
        .expect(0, &["passed 30 random inputs", "--seed 3"]);
    fixture.judge("stress p --time 0.1").expect(0, &["passed"]);

    solve_by(&fixture, "greedy(row)");
    let shown = fixture.judge("stress p --seed 1 --runs 999 --shrink-time 999 --no-save");
    shown.expect(
        1,
        &[
            "shrunk from",
            "input:\n    4\n",
            "answer:",
            "WA ",
            "expected",
        ],
    );
    assert!(!fixture.path("samples").exists());
    for jobs in [1, 5] {
        let args = format!("stress p --seed 1 --runs 999 --shrink-time 999 --no-save -j {jobs}");
        let verdictless = |text: &str| text.split("WA ").next().unwrap().to_owned();
        assert_eq!(
            verdictless(&fixture.judge(&args).stdout),
            verdictless(&shown.stdout)
        );
    }

    // These names are taken, and the same pair is not saved twice.
    fixture.write("samples/p/stress-1.in", "mine");
    fixture.write("samples/p/stress-2.ans", "mine");
    for _ in 0..2 {
        fixture
            .judge("stress p --seed 1 --runs 999 --shrink-time 999")
            .expect(1, &["saved as", "stress-3.in"]);
    }
    assert_eq!(fixture.read("samples/p/stress-1.in"), "mine");
    let input = numbers(&fixture.read("samples/p/stress-3.in"));
    assert!(
        input.len() == 5 && input.iter().all(|value| value.abs() <= 10),
        "{input:?}"
    );
    fixture.judge("test").expect(1, &["WA ", "p/stress-3"]);
    solve_by(&fixture, "best(row)");
    fixture.judge("test").expect(1, &["AC ", "p/stress-3"]);
}

#[test]
fn a_crash_shrinks_too() {
    let fixture = row_game_problem("time-limit = 20");
    solve_by(
        &fixture,
        "{ assert!(row.iter().all(|&value| value > -500)); best(row) }",
    );
    fixture
        .judge("stress p --seed 2 --runs 999 --shrink-time 999")
        .expect(1, &["RE ", "assertion failed"]);
    assert_eq!(fixture.read("samples/p/stress-1.in"), "1\n-500\n");
    assert_eq!(fixture.read("samples/p/stress-1.out"), "-500\n");
}

#[test]
fn a_time_out_shrinks_too_unless_it_was_a_passing_stall() {
    let fixture = row_game_problem("time-limit = 1");
    let stress = || fixture.judge("stress p --seed 2 --runs 999 --shrink-time 999");
    solve_by(
        &fixture,
        "{ while row.len() > 2 { std::thread::park() } best(row) }",
    );
    stress().expect(1, &["TLE ", "limit of 1s"]);
    assert_eq!(fixture.read("samples/p/stress-1.in"), "3\n0 0 0\n");

    // Late for the hasty limit of shrinking, but not for the real one, until a value is negative.
    let nap = "if row[0] < 0 { 999_999 } else if row == [0] { 200 } else { 0 }";
    solve_by(
        &fixture,
        &format!("{{ std::thread::sleep(std::time::Duration::from_millis({nap})); best(row) }}"),
    );
    stress().expect(1, &["TLE "]);
    assert_eq!(fixture.read("samples/p/stress-2.in"), "1\n-1\n");

    let first_run = format!(
        "std::fs::File::create_new({:?}).is_ok()",
        fixture.path("ran")
    );
    solve_by(
        &fixture,
        &format!("{{ if {first_run} {{ loop {{ std::thread::park() }} }} best(row) }}"),
    );
    fixture.judge("stress p --runs 1").expect(0, &["passed"]);
}

#[test]
fn the_problems_comparison_is_used() {
    let fixture = row_game_problem("time-limit = 20\ntolerance = { absolute = 0.5 }");
    solve_by(&fixture, "best(row) as f64 + 0.25");
    fixture
        .judge("stress p --seed 3 --runs 20")
        .expect(0, &["passed"]);

    let manifest = fixture.read("crates/p/Cargo.toml");
    let manifest = manifest.replace(
        "tolerance = { absolute = 0.5 }",
        "checker = 'examples/parity.rs'",
    );
    fixture.write("crates/p/Cargo.toml", manifest);
    fixture.write(
        "crates/p/examples/parity.rs",
        include_str!("programs/checker.rs"),
    );
    solve_by(&fixture, "best(row) + 4");
    fixture
        .judge("stress p --seed 3 --runs 20")
        .expect(0, &["passed"]);
    solve_by(&fixture, "best(row) + 1");
    fixture
        .judge("stress p --seed 3 --runs 1 --shrink-time 999")
        .expect(1, &["input:\n    1\n    0\n", "wrong parity"]);
}

#[test]
fn a_fault_in_the_stress_files_is_not_the_solutions() {
    let fixture = row_game_problem("time-limit = 20");
    fixture.write("crates/p/examples/p-reference.rs", "fn main() { todo!() }");
    fixture.judge("stress p").expect(
        2,
        &["the reference failed on this input:", "not yet implemented"],
    );
    fixture.write(
        "crates/p/examples/p-generator.rs",
        r#"fn main() {
            eprint!("it broke\nstack backtrace:\n{}", "frame\n".repeat(30));
            std::process::exit(5)
        }"#,
    );
    fixture
        .judge("stress p")
        .expect(2, &["the generator failed", "status 5", "it broke"]);
    fixture.write(
        "crates/p/examples/p-generator.rs",
        "fn main() { missing_name }",
    );
    fixture
        .judge("stress p")
        .expect(2, &["generator.rs does not compile", "missing_name"]);
    assert!(!fixture.path("samples").exists());

    // Nor does `test` build them, or `--init` touch them.
    fixture.case("1", "1 7", "7");
    fixture.judge("test").expect(0, &["1 passed"]);
    fixture.judge("stress p --init").expect(2, &["already has"]);
    assert!(
        fixture
            .read("crates/p/examples/p-generator.rs")
            .contains("missing_name")
    );
    assert!(fixture.read("crates/p/Cargo.toml").contains("# kept"));
}

#[test]
fn an_interactive_problem_needs_no_reference_and_a_plain_generator_will_do() {
    let fixture = Fixture::empty();
    fixture.problem(
        "p",
        PUPPET,
        "time-limit = 20\ninteractor = 'examples/talk.rs'",
    );
    fixture.write(
        "crates/p/examples/talk.rs",
        include_str!("programs/interactor.rs"),
    );
    fixture.write(
        "crates/p/examples/generator.rs",
        r#"fn main() { println!("say x") }"#,
    );
    fixture.judge("stress p --init").expect(2, &["already has"]);
    fixture
        .judge("stress p")
        .expect(1, &["bad reply", "stress-1.in"]);
    assert!(!fixture.path("samples/p/stress-1.out").exists());
    fixture.judge("test").expect(1, &["WA "]);
}

#[test]
fn an_overflow_is_a_failure_even_if_the_answers_agree() {
    let fixture = row_game_problem("time-limit = 20");
    let wrapping = "{ std::hint::black_box(row[0] as i32 * 4); best(row) }";
    let stress = || fixture.judge("stress p --seed 1 --runs 200 --shrink-time 999");
    fixture.write("crates/p/examples/p-reference.rs", row_game(wrapping));
    let smallest = "input:\n    1\n    536870912\n";
    stress().expect(
        1,
        &[smallest, "overflow in the reference", "p-reference.rs:"],
    );
    let mut traced = fixture.command("", "stress p --seed 1 --runs 200 --shrink-time 0.1");
    let traced = traced.env("RUST_BACKTRACE", "full").output().unwrap();
    assert_eq!(traced.status.code(), Some(1));
    assert!(!fixture.path("samples").exists());

    fixture.write("crates/p/examples/p-reference.rs", row_game("best(row)"));
    solve_by(&fixture, wrapping);
    stress().expect(1, &[smallest, "overflow at", "main.rs:", "saved as"]);

    fixture.write("crates/p/examples/p-reference.rs", row_game(wrapping));
    let manifest = fixture.read("crates/p/Cargo.toml");
    let manifest = manifest.replace("time-limit", "overflow = 'wrap'\ntime-limit");
    fixture.write("crates/p/Cargo.toml", manifest);
    stress().expect(0, &["passed 200"]);
}

#[test]
fn the_largest_inputs_are_timed_without_the_reference() {
    let fixture = row_game_problem("time-limit = 20");
    fixture.write("crates/p/examples/p-reference.rs", "unfinished");
    solve_by(&fixture, "{ assert_eq!(row.len(), 200_000); 0 }");
    fixture
        .judge("stress p --max --runs 2")
        .expect(0, &[" ms ", " ms ", "stayed within its limits"]);

    solve_by(
        &fixture,
        "row.iter().fold(i32::MAX - 199_999, |n, _| n + 1)",
    );
    fixture.judge("stress p --max").expect(1, &["overflow at"]);
    solve_by(&fixture, "row[200_000]");
    fixture
        .judge("stress p --max")
        .expect(1, &["RE ", "judge run p target", "p-max.in"]);
    assert_eq!(numbers(&fixture.read("target/judge/p-max.in"))[0], 200_000);
    assert!(!fixture.path("samples").exists());
}

/// Prints the sum of its numbers, but is wrong for more than two.
const SHORT_SUM: &str = r#"fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers = text.split_whitespace().map(|word| word.parse::<i64>().unwrap());
    println!("{}", numbers.take(2).sum::<i64>());
}"#;

#[test]
fn the_generator_and_the_reference_may_be_python_and_cpp() {
    let fixture = Fixture::empty();
    let settings = "time-limit = 20\ngenerator = 'gen.py'\nreference = 'brute.cpp'";
    fixture.problem("p", SHORT_SUM, settings);
    fixture.write(
        "crates/p/gen.py",
        "import sys\nseed, size = map(int, sys.argv[1:])\nassert seed < 2**31\n\
         print(*[1 + seed % 2 * 999] * min(size, 50))",
    );
    fixture.write(
        "crates/p/brute.cpp",
        r#"#include <cstdio>
        int main() { int sum = 0, x; while (scanf("%d", &x) == 1) sum += x; printf("%d", sum); }"#,
    );
    fixture.judge("stress p --init").expect(2, &["already has"]);
    fixture
        .judge("stress p --seed 1 --runs 99 --shrink-time 999")
        .expect(1, &["WA "]);
    assert_eq!(fixture.read("samples/p/stress-1.in"), "1 1 1 1\n");
    assert_eq!(fixture.read("samples/p/stress-1.out"), "4");

    fixture.write("crates/p/gen.py", "print(2 * 10**9, 2 * 10**9)");
    fixture
        .judge("stress p --shrink-time 0.1")
        .expect(1, &["overflow in the reference"]);
    assert!(!fixture.path("samples/p/stress-2.in").exists());

    fixture.write("crates/p/gen.py", "print(1, 2)");
    fixture
        .judge("stress p --runs 2")
        .expect(0, &["passed", "the same input every time"]);
}

#[test]
fn a_checker_needs_no_reference() {
    let fixture = Fixture::empty();
    let settings = "time-limit = 20\ngenerator = 'gen.py'\nchecker = 'check.py'";
    fixture.problem("p", SHORT_SUM, settings);
    fixture.write(
        "crates/p/check.py",
        "import sys\ngiven, found, _ = (sum(map(int, open(path).read().split())) for path in sys.argv[1:])\n\
         sys.exit(given != found)",
    );
    fixture.write("crates/p/gen.py", "print(1, 2)");
    fixture.judge("stress p --runs 1").expect(0, &["passed"]);
    fixture.write("crates/p/gen.py", "print(1, 2, 3)");
    fixture
        .judge("stress p --shrink-time 0.1")
        .expect(1, &["WA ", "no reference", "stress-1.in"]);
    fixture.judge("test").expect(1, &["WA ", "p/stress-1"]);
}
