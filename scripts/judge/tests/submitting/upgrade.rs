//! `judge upgrade`, on a workspace that version 0.1.0 made.

use std::fs;

use crate::fixture::{Fixture, Outcome, assert_has, repository};

const WORKFLOW: &str = ".github/workflows/problems.yml";
const REMINDER: &str = "run `judge upgrade`";

/// From that version's `init`, `new` and `stress --init`, with `echo`'s solution as its reference.
fn old_workspace() -> Fixture {
    let fixture = Fixture::empty();
    let archive = repository().join("scripts/judge/tests/submitting/workspace-0.1.0.tar.gz");
    fixture.command("tar", "-xzf").arg(archive).passes();
    fixture
}

fn append(fixture: &Fixture, path: &str, text: &str) {
    fixture.write(path, &(fixture.read(path) + text));
}

fn changed_files(fixture: &Fixture) -> String {
    fixture.command("git", "status --short").passes().stdout
}

#[test]
fn an_old_workspace_works_before_and_after_and_ends_like_a_new_one() {
    let fixture = old_workspace();
    for new in ["new early --judge codeforces", "stress --init early"] {
        assert_has(&fixture.judge(new).passes().stderr, &[REMINDER]);
    }
    let mut check = fixture.command(env!("CARGO"), "check --quiet --bins --examples");
    assert_eq!(check.passes().stderr, "");
    // As `cargo add --path judge-io` writes it, and as git checks it out on Windows.
    let pinned = "[package]\r\nname = 'mylib'\r\nversion = '0.1.0'\r\nedition = '2021'\r\n[dependencies]\r\n\
        judge-io = { version = \"0.1.0\", path = \"../../judge-io\" } # mine\r\n";
    fixture.write("crates/mylib/Cargo.toml", pinned);
    fixture.write("crates/mylib/src/lib.rs", "");
    let library = fixture.read("judge-io/src/lib.rs");
    fixture.write("judge-io/src/lib.rs", &library.replace('\n', "\r\n"));

    let printed = fixture.judge("upgrade").passes();
    assert_has(&printed.stdout, &["judge-io", WORKFLOW, ".gitignore"]);
    assert_eq!(
        fixture.read("crates/mylib/Cargo.toml"),
        pinned.replace("\"0.1.0\"", concat!('"', env!("CARGO_PKG_VERSION"), '"'))
    );
    let fresh = Fixture::initialised();
    for path in ["judge-io", WORKFLOW, ".gitignore", ".judge-checksums.json"] {
        let mut diff = fixture.command("git", "diff --no-index --exit-code");
        diff.arg(path).arg(fresh.path(path)).passes();
    }
    let mut check = fixture.command(env!("CARGO"), "check --quiet --workspace --all-targets");
    assert_eq!(check.passes().stderr, "");
    assert_eq!(fixture.judge("stress echo --runs 3").passes().stderr, "");
    assert_has(&fixture.judge("upgrade").passes().stdout, &["up to date"]);
}

#[test]
fn the_users_changes_are_never_replaced() {
    let fixture = old_workspace();
    append(&fixture, WORKFLOW, "# mine\n");
    append(&fixture, "judge-io/src/lib.rs", "// mine\n");
    fixture.write("judge-io/src/notes.txt", "mine");
    fs::remove_file(fixture.path(".gitattributes")).unwrap();
    fixture.commit();

    let printed = fixture.judge("upgrade").exits_with(2);
    assert_has(&printed.stderr, &[WORKFLOW, "changed judge-io/src/lib.rs"]);
    assert_eq!(
        changed_files(&fixture),
        " M .gitignore\n?? .judge-checksums.json\n"
    );
    // The copy is still the old one, and new problems must suit it.
    let printed = fixture.judge("new late --judge cses").passes();
    assert_has(&printed.stderr, &[REMINDER]);
    assert!(!fixture.read("crates/late/src/main.rs").contains("println"));

    // The message's advice is followed.
    fs::rename(fixture.path("judge-io/src/lib.rs"), fixture.path("mine.rs")).unwrap();
    fixture.judge("upgrade --no-check").passes();
    assert_eq!(fixture.judge("list").passes().stderr, "");
    assert!(fixture.read(WORKFLOW).ends_with("# mine\n"));
    assert_eq!(fixture.read("judge-io/src/notes.txt"), "mine");
    assert!(!fixture.path(".gitattributes").exists());
}

#[test]
fn an_upgrade_that_would_break_a_program_is_taken_back() {
    let fixture = old_workspace();
    fs::remove_dir_all(fixture.path("crates/dp-a")).unwrap();
    let clash = "trait Mine { fn is_max(&self, _: u8) {} }\n\
        impl Mine for judge_io::generator::Choices {}\n\
        fn main() { judge_io::generator::Choices::from_args().is_max(1) }";
    fixture.write("crates/echo/stress/generator.rs", clash);
    fixture.write("crates/talk/src/main.rs", "unfinished");
    fixture.command(env!("CARGO"), "generate-lockfile").passes();
    fixture.commit();

    let printed = fixture.judge("upgrade").exits_with(2).stderr;
    assert_has(&printed, &["generator.rs", "is_max", "--no-check"]);
    assert!(!printed.contains("talk"), "{printed}");
    assert_eq!(changed_files(&fixture), "");
}

#[test]
fn an_older_tool_leaves_a_newer_workspace_alone() {
    let fixture = Fixture::initialised();
    let record = fixture.read(".judge-checksums.json");
    let newer = record.replace(env!("CARGO_PKG_VERSION"), "99.0.0");
    fixture.write(".judge-checksums.json", &newer);
    fixture.judge("upgrade").refuses(2, &["99.0.0", "newer"]);
    assert_eq!(fixture.judge("list").passes().stderr, "");
}
