//! Which problems and cases are judged, and what happens to those that cannot be.

use crate::fixture::Fixture;

/// The problems `p` and `q`, each with one passing case.
fn two_problems() -> Fixture {
    let fixture = Fixture::empty();
    for name in ["p", "q"] {
        fixture.problem(name, "fn main() {}", "time-limit = 20\noverflow = 'wrap'");
        fixture.write(format!("samples/{name}/1.in"), "");
        fixture.write(format!("samples/{name}/1.out"), "");
    }
    fixture
}

#[test]
fn problems_are_named_or_found_from_the_folder() {
    let fixture = two_problems();
    fixture.judge("test").expect(0, &["p/1", "q/1", "2 passed"]);
    fixture.judge("test q q").expect(0, &["q/1", "1 passed"]);
    fixture
        .judge_in("crates/q/src", "test")
        .expect(0, &["q/1", "1 passed"]);
    fixture
        .judge_in("samples/q", "test")
        .expect(0, &["q/1", "1 passed"]);
    fixture
        .judge_in("crates/q", "test p")
        .expect(0, &["p/1", "1 passed"]);
    fixture
        .judge_in("crates", "test q/ ../samples/p")
        .expect(0, &["q/1", "p/1", "2 passed"]);
    fixture
        .judge("test r")
        .expect(2, &["unknown problem \"r\"", "p, q"]);

    fixture
        .judge_in("crates/p", "test --samples ../../samples/q")
        .expect(0, &["p/1"]);
    fixture
        .judge("test --samples samples/q")
        .expect(2, &["name that problem"]);
}

#[test]
fn a_letter_means_the_newest_contest_and_a_typo_gets_the_nearest_names() {
    let fixture = Fixture::empty();
    for name in [
        "old9-a", "old9-b", "old9-g", "new1-a", "new1-b", "new1-b2", "deque",
    ] {
        fixture.problem(name, "fn main() {}", "time-limit = 'never'");
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    // An edit does not make a contest new. The table's mistake names the problem with no build.
    fixture.write("crates/old9-b/src/main.rs", "");
    fixture.judge("test b").expect(2, &["new1-b", "time-limit"]);
    fixture
        .judge("run B2")
        .expect(2, &["new1-b2", "time-limit"]);
    let older = fixture.judge("test g");
    older.expect(2, &["unknown problem", "nearest are old9-g"]);
    let typo = fixture.judge("test dequ");
    typo.expect(2, &["nearest are deque"]);
    assert_eq!(typo.stderr.matches(", ").count(), 4);
    fixture.problem("cf2b", "fn main() {}", "time-limit = 'never'");
    fixture.judge("test b").expect(2, &["cf2b", "time-limit"]);
}

#[test]
fn a_compile_error_stops_no_other_problem_and_runs_no_old_binary() {
    let fixture = two_problems();
    fixture.judge("test").expect(0, &["2 passed"]);
    fixture.write("crates/p/src/main.rs", "fn main() { missing_name }");
    fixture
        .judge("test")
        .expect(1, &["q/1", "CE ", "missing_name", "1 passed, 1 failed"]);
}

#[test]
fn a_librarys_error_is_shown_for_the_problem_that_uses_it() {
    let fixture = two_problems();
    fixture.write(
        "crates/library/Cargo.toml",
        "[package]\nname = 'library'\nedition = '2024'",
    );
    fixture.write("crates/library/src/lib.rs", "pub fn f() { missing_name }");
    fixture.problem(
        "p",
        "fn main() {}",
        "time-limit = 20\n[dependencies]\nlibrary.path = '../library'",
    );
    fixture
        .judge("test")
        .expect(1, &["q/1", "CE ", "missing_name", "1 passed, 1 failed"]);
}

#[test]
fn missing_or_unreadable_samples_fail() {
    let fixture = two_problems();
    std::fs::remove_dir_all(fixture.path("samples/q")).unwrap();
    fixture.write("samples/p/2.in", "");
    fixture.write("samples/p/3.out", "");
    fixture.case("4", "", b"\xFF\xFE1\0");
    fixture.case("5", b"\xFF\xFE1\0", "");
    fixture.judge("test").expect(
        1,
        &[
            "2.in has no .out or .ans",
            "cannot read",
            "3.in",
            "4.out: it is UTF-16",
            "5.in: it is UTF-16",
            "no samples",
            "1 passed, 5 failed",
        ],
    );
}

#[test]
fn a_typo_in_one_table_is_named_and_spares_other_problems() {
    let fixture = two_problems();
    fixture.problem("p", "fn main() {}", "time-limit = 1\ntolerence = 1e-6");
    let mistake = ["Cargo.toml", "unknown field `tolerence`", "`tolerance`"];
    fixture.judge("test p").expect(2, &mistake);
    let all = fixture.judge("test");
    all.expect(
        1,
        &["AC ", "q/1", "FAIL ", mistake[1], "1 passed, 1 failed"],
    );
    fixture.judge("test q").expect(0, &["1 passed"]);

    let moved = "time-limit = 20\n[[bin]]\nname = 'p'\npath = 'src/gone.rs'";
    fixture.problem("p", "fn main() {}", moved);
    let all = fixture.judge("test");
    all.expect(1, &["AC ", "q/1", "FAIL ", "there is no file", "gone.rs"]);

    fixture.problem("p", "fn main() {}", "time-limit = 20\noverflow = 'wrap'");
    fixture.set_judge("csess");
    let warned = ["1 passed", "no judge is named \"csess\"", "cses"];
    fixture.judge("test p").expect(0, &warned);
    let manifest = fixture.read("crates/p/Cargo.toml");
    fixture.write(
        "crates/p/Cargo.toml",
        manifest.replace(".judge]", ".jugde]"),
    );
    let unlisted = fixture.judge("test p");
    unlisted.expect(2, &["Cargo.toml has no [package.metadata.judge]"]);
}

#[test]
fn problems_may_give_their_programs_the_same_names() {
    let fixture = two_problems();
    let settings = "time-limit = 20\nchecker = 'examples/check.rs'\n[[bin]]\nname = 'main'\npath = 'src/main.rs'";
    for name in ["p", "q"] {
        fixture.problem(
            name,
            &format!("fn main() {{ eprint!(\"{name} solves\") }}"),
            settings,
        );
        fixture.write(
            format!("crates/{name}/examples/check.rs"),
            format!("fn main() {{ eprint!(\"{name} checks\"); std::process::exit(1) }}"),
        );
    }
    let [p, q] = [
        ["p/1", "p checks", "p solves"],
        ["q/1", "q checks", "q solves"],
    ];
    fixture.judge("test p q").expect(1, &[p, q].concat());
    fixture.judge("test q p").expect(1, &[q, p].concat());
}
