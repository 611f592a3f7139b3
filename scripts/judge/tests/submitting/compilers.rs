//! Which compiler checks a bundle, and with which of the judge's crates.

use std::process::Command;

use crate::fixture::{Fixture, Outcome, assert_has, submitted};

/// The installed rustc's version as a judge's data gives it, such as `1.89`.
fn installed() -> String {
    let banner = Command::new("rustc").arg("-V").passes().stdout;
    let numbers = banner.split([' ', '.']).collect::<Vec<_>>();
    numbers[1..3].join(".")
}

#[test]
fn a_missing_compiler_is_one_warning_unless_strict() {
    let fixture = Fixture::with_club("version = '1.999'");
    let remedy = "rustup toolchain install 1.999 --profile minimal";
    for _also_from_the_cache in 0..2 {
        let stderr = fixture.judge("bundle sum").passes().stderr;
        assert_has(
            stderr.lines().next().unwrap(),
            &["warning", remedy, "JUDGE_RUSTC_1_999"],
        );
    }
    fixture.judge("bundle sum --strict").refuses(2, &[remedy]);
}

#[test]
fn the_installed_compiler_counts_if_it_is_the_judges() {
    let fixture = Fixture::with_club(&format!("version = '{}'", installed()));
    let stderr = fixture.judge("bundle sum --strict").passes().stderr;
    assert!(!stderr.contains("warning"), "{stderr}");
}

#[test]
fn a_setting_that_names_the_wrong_compiler_is_an_error() {
    let fixture = Fixture::with_club("version = '1.999'\ncompiler = 'tools/rustc'");
    fixture
        .judge("bundle sum")
        .refuses(2, &["`compiler` in", "names no rustc"]);
    let mut bundle = fixture.judge("bundle sum");
    let words = [
        "JUDGE_RUSTC_1_999 names rustc",
        &installed(),
        "club has 1.999",
    ];
    bundle.env("JUDGE_RUSTC_1_999", "rustc").refuses(2, &words);
}

#[test]
#[cfg(unix)]
fn a_setting_chooses_the_compiler_from_any_folder() {
    let fixture = Fixture::with_club("version = '1.999'\ncompiler = 'tools/rustc'");
    let script = "[ \"$1\" = -vV ] && exec echo release: 1.999.1\nexec rustc \"$@\"";
    fixture.script("tools/rustc", script);
    let mut bundle = fixture.judge("bundle --strict");
    bundle.current_dir(fixture.path("crates/sum"));
    assert_has(&bundle.passes().stderr, &["rustc 1.999.1"]);
}

const EITHER: &str = "assert!(either::Either::<u8, u8>::Left(1).is_left());";
const MAPLIT: &str = "assert_eq!(maplit::btreeset![1, 1].len(), 1);";
const PROVIDED: &str = "crates.either.version = '1.15.0'\ncrates.maplit.version = '1.0.2'";

#[test]
fn a_judges_crate_is_added_when_the_solution_names_it_and_is_built_once() {
    let fixture = Fixture::with_club(PROVIDED);
    // Cargo's own target is not the judge's.
    fixture.write(".cargo/config.toml", "build.target = 'no-such-target'");
    let manifest = || fixture.read("crates/sum/Cargo.toml");
    let bundle = |statements: &str| {
        fixture.start_sum_with(statements);
        let printed = fixture.judge("bundle sum").passes();
        assert_eq!(
            printed.stdout,
            submitted(&fixture.read("crates/sum/src/main.rs"))
        );
        printed.stderr
    };
    let original = format!("# Mine.\n{}", manifest()).replace('\n', "\r\n");
    fixture.write("crates/sum/Cargo.toml", &original);
    bundle("mod either { pub fn or() {} } either::or();");
    assert_eq!(manifest(), original);

    assert_has(
        &bundle(EITHER),
        &["added `either = \"=1.15.0\"`", "building club's either"],
    );
    assert_eq!(
        manifest(),
        format!("{original}\r\n[dependencies]\r\neither = \"=1.15.0\"\r\n")
    );
    let both = bundle(&format!("{EITHER}{MAPLIT}"));
    assert_has(&both, &["added `maplit", "building club's maplit with"]);
    assert!(!both.contains("either"), "{both}");
    assert!(!bundle(MAPLIT).contains("building"));
}

#[test]
fn a_judges_crate_of_unknown_version_is_added_and_inlined() {
    let keys = "crates.maplit = { version = '1.0.2', inline = true }";
    let fixture = Fixture::with_club(keys);
    fixture.start_sum_with(MAPLIT);
    let printed = fixture.judge("bundle sum").passes();
    assert_has(&printed.stderr, &["added `maplit"]);
    assert!(!printed.stderr.contains("building"), "{}", printed.stderr);
    assert_has(&printed.stdout, &["macro_rules! btreeset"]);

    fixture.set_club(&format!("{keys}\nsource-limit = 400"));
    let advice = ["club has maplit", "crates.NAME.version"];
    fixture.judge("bundle sum").refuses(1, &advice);
}

#[test]
fn after_prepare_no_crate_is_built_again() {
    let fixture = Fixture::with_club(PROVIDED);
    fixture.judge("prepare club").passes();
    let libraries = || {
        let files = walkdir::WalkDir::new(fixture.path("target")).sort_by_file_name();
        let files = files.into_iter().map(Result::unwrap);
        let crates = files.filter(|file| file.path().extension().is_some_and(|it| it == "rlib"));
        let dated = crates.map(|it| (it.metadata().unwrap().modified().unwrap(), it.into_path()));
        dated.collect::<Vec<_>>()
    };
    let before = libraries();
    fixture.start_sum_with(&format!("{EITHER}{MAPLIT}"));
    assert_has(
        &fixture.judge("test sum").passes().stderr,
        &["added `either", "added `maplit"],
    );
    fixture.judge("bundle sum").passes();
    assert_eq!(libraries(), before);
}

#[test]
fn a_pin_that_the_workspace_cannot_hold_becomes_a_lower_bound() {
    let fixture = Fixture::with_club("crates.either.version = '1.13.0'");
    fixture.add_problem("other", "[dependencies]\neither = '1.15'");
    fixture.start_sum_with(EITHER);
    let stderr = fixture.judge("bundle sum").passes().stderr;
    assert_has(&stderr, &["added `either = \"1.13.0\"`", "either v1.13.0"]);
}

#[test]
fn a_failed_build_of_a_judges_crate_is_tried_again() {
    let fixture = Fixture::with_club(PROVIDED);
    fixture.add_problem("sum", "[dependencies]\neither = '1'");
    fixture.start_sum_with(EITHER);
    let mut broken = fixture.judge("bundle sum");
    broken.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "9");
    broken.refuses(2, &["cannot build club's either"]);
    fixture.judge("bundle sum").passes();
}

#[test]
fn a_provided_crate_is_linked_with_the_judges_features() {
    let provides =
        |features| format!("crates.either = {{ version = '1.15.0', features = {features} }}");
    let fixture = Fixture::with_club(&provides("[]"));
    fixture.add_problem("sum", "[dependencies]\neither = '1'");
    fixture.start_sum_with("assert!(either::Either::<u8, u8>::Left(1).is_left());");
    let printed = fixture.judge("bundle sum").passes();
    assert_eq!(
        printed.stdout,
        submitted(&fixture.read("crates/sum/src/main.rs"))
    );

    fixture.set_club(&provides("['absent']"));
    fixture
        .judge("bundle sum")
        .refuses(2, &["cannot build club's either", "absent"]);
}

#[test]
#[ignore = "needs rustc 1.48"]
fn beecrowd_refuses_what_its_compiler_and_editions_lack() {
    let fixture = Fixture::with_club("");
    let bundle = || fixture.judge("bundle sum --strict --judge beecrowd");
    assert_has(&bundle().passes().stderr, &["rustc 1.48", "2015 and 2018"]);
    fixture.set_club("version = '1.48'\ncrates.maplit.version = '1.0.2'");
    fixture.start_sum_with(MAPLIT);
    fixture.judge("bundle sum --strict").passes();
    fixture.start_sum_with("let _ = 1u8.abs_diff(2);");
    bundle().refuses(1, &["abs_diff", "main.rs:5"]);
    fixture.start_sum_with("let _ = async {};");
    bundle().refuses(1, &["edition 2015"]);
}

#[test]
#[ignore = "needs rustc 1.75"]
fn cses_provides_rand() {
    let fixture = Fixture::with_club("");
    fixture.start_sum_with("let _: u8 = rand::random();");
    let printed = fixture.judge("bundle sum --strict --judge cses").passes();
    assert_eq!(
        printed.stdout,
        submitted(&fixture.read("crates/sum/src/main.rs"))
    );
}

#[test]
#[ignore = "needs rustc 1.48, 1.75 and 1.89"]
fn a_new_problem_passes_on_its_judges_compiler() {
    let fixture = Fixture::initialised();
    for judge in ["atcoder", "beecrowd", "codeforces", "cses"] {
        fixture
            .judge(&format!("new {judge} --judge {judge}"))
            .passes();
        // The template for Codeforces first reads the number of tests.
        let tests = if judge == "codeforces" { "1\n" } else { "" };
        fixture.add_sample(judge, &format!("{tests}2\n7 8\n"), "7 8\n");
        fixture.judge(&format!("bundle {judge} --strict")).passes();
    }
}
