//! What is judged is today's source of one problem alone, built as its judge builds it.

use std::env::consts::EXE_SUFFIX;
use std::fs::File;
use std::process::Command;
use std::time::{Duration, SystemTime};

use crate::fixture::Fixture;

const QUICK: &str = "time-limit = 20\noverflow = 'wrap'";
const LIBRARY: &str = "[package]\nname = 'library'\nedition = '2024'\n[features]\nlarge = []";
const USES_LIBRARY: &str = "[dependencies.library]\npath = '../library'";

/// Writes a file as `mv` or `cp -p` would bring it: with a time long past.
fn move_in(fixture: &Fixture, path: &str, text: &str) {
    fixture.write(path, text);
    let file = File::options().write(true).open(fixture.path(path));
    let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000);
    file.unwrap().set_modified(long_ago).unwrap();
}

#[test]
fn any_source_is_rebuilt_even_if_it_comes_with_an_old_time() {
    let fixture = Fixture::empty();
    let settings = format!("{QUICK}\nchecker = 'examples/check.rs'\n{USES_LIBRARY}");
    fixture.problem("p", "", &settings);
    fixture.write("crates/library/Cargo.toml", LIBRARY);
    fixture.case("1", "", "");
    let main = r#"#[path = "../../../a module.rs"] mod module;
        fn main() { print!("main=1 module={} library={} {} {}", module::N, library::N, include_str!("data"), env!("T")) }"#;
    let script = r#"fn main() { println!("cargo::rustc-env=T={}", std::fs::read_to_string("table").unwrap()) }"#;
    fixture.write("crates/p/build.rs", script);
    let checker = r#"fn main() { eprint!("checker=1"); std::process::exit(1) }"#;
    let files = [
        ("main", "crates/p/src/main.rs", main),
        ("module", "a module.rs", "pub const N: u8 =1;"),
        (
            "library",
            "crates/library/src/lib.rs",
            "pub const N: u8 =1;",
        ),
        ("data", "crates/p/src/data", "data=1"),
        ("table", "crates/p/table", "table=1"),
        ("checker", "crates/p/examples/check.rs", checker),
    ];
    for (_, path, text) in files {
        move_in(&fixture, path, text);
    }
    fixture.judge("test").expect(1, &["checker=1", "main=1"]);
    for (name, path, text) in files {
        move_in(&fixture, path, &text.replace("=1", "=2"));
        fixture.judge("test").expect(1, &[&format!("{name}=2")]);
    }
}

#[test]
fn a_librarys_feature_stays_with_the_problem_that_asks_for_it() {
    let fixture = Fixture::empty();
    fixture.write("crates/library/Cargo.toml", LIBRARY);
    let library = r#"pub const LARGE: bool = cfg!(feature = "large");"#;
    fixture.write("crates/library/src/lib.rs", library);
    for (name, features, answer) in [
        ("p", "", "false"),
        ("q", "features = ['large']", "true"),
        ("r", "[features]\ndefault = ['library/large']", "true"),
        ("s", "", "false"),
    ] {
        let source = r#"fn main() { print!("{}", library::LARGE) }"#;
        fixture.problem(
            name,
            source,
            &format!("{QUICK}\n{USES_LIBRARY}\n{features}"),
        );
        fixture.write(format!("samples/{name}/1.in"), "");
        fixture.write(format!("samples/{name}/1.out"), answer);
    }
    fixture.judge("test").expect(0, &["4 passed"]);

    let bad = format!("{QUICK}\n{USES_LIBRARY}\nfeatures = ['none']");
    fixture.problem("q", "fn main() {}", &bad);
    let blamed = ["FAIL ", "the crate `q` has a bad dependency", "CE ", "q\n"];
    fixture.judge("test p q").expect(1, &blamed);
}

#[test]
fn the_judges_flags_replace_the_users() {
    let fixture = Fixture::empty();
    let source = r#"fn main() {
        print!("{} {} {}", cfg!(ONLINE_JUDGE), cfg!(debug_assertions) || cfg!(mine), std::env::var("ATCODER").is_ok());
    }"#;
    fixture.problem("p", "fn main() { panic!() }", QUICK);
    let manifest = fixture.read("crates/p/Cargo.toml");
    let manifest = manifest.replace("[package]", "[package]\ndefault-run = 'chosen'");
    fixture.write("crates/p/Cargo.toml", manifest);
    fixture.write("crates/p/src/bin/chosen.rs", source);
    let root = fixture.read("Cargo.toml") + "[profile.release.package.p]\ndebug-assertions = true";
    fixture.write("Cargo.toml", root);
    fixture.write(".cargo/config.toml", "build.rustflags = ['--cfg=mine']");
    for (judge, answer) in [
        ("codeforces", "true false false"),
        ("atcoder", "false false true"),
    ] {
        fixture.set_judge(judge);
        fixture.case("1", "", answer);
        let judged = fixture.judge("test");
        judged.expect(0, &["1 passed"]);
        assert_eq!(judged.stderr, "");
    }
}

#[test]
fn the_judged_binary_is_left_where_cargo_leaves_its_own() {
    let fixture = Fixture::empty();
    let binary = fixture.path(format!("target/release/p{EXE_SUFFIX}"));
    let printed = || Command::new(&binary).output().unwrap().stdout;
    for number in ["1", "2"] {
        let source = format!(r#"fn main() {{ print!("{number} {{}}", cfg!(ONLINE_JUDGE)) }}"#);
        fixture.problem("p", &source, QUICK);
        fixture.set_judge("codeforces");
        fixture.case("1", "", format!("{number} true"));
        fixture.judge("test").expect(0, &["1 passed"]);
        assert_eq!(printed(), format!("{number} true").as_bytes());
    }
    // Neither build takes the other's file for its own, even with nothing to compile.
    for _ in 0..2 {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--release", "--target-dir=target"]);
        let built = cargo.current_dir(fixture.path("")).output().unwrap();
        assert!(built.status.success());
        assert_eq!(printed(), b"2 false");
        fixture.judge("test").expect(0, &["1 passed"]);
        assert_eq!(printed(), b"2 true");
    }
}
