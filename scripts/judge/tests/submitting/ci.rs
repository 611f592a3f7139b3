//! `judge verify`, `judge list` and the workflow that joins them.

use serde_json::{Value, json};

use crate::fixture::{Fixture, Outcome, SUM, assert_has, repository, submitted};

const WORKFLOW: &str = ".github/workflows/problems.yml";

#[test]
fn verify_checks_each_judge_and_goes_on_after_a_failure() {
    let fixture = Fixture::with_club("[workspace.metadata.judges.future]\nversion = '1.999'");
    fixture.add_problem("early", "also = ['future']");
    fixture.add_problem("failing", "");
    fixture.add_sample("failing", "1", "2");
    fixture.add_problem("sum", "also = ['other', 'project-euler']");
    let printed = fixture.judge("verify -o out").exits_with(1);
    assert_has(
        &printed.stdout,
        &[
            "WA",
            "no stress test",
            "1 verified, 2 failed: early, failing",
        ],
    );
    assert_has(
        &printed.stderr,
        &["early for future", "rustup toolchain install 1.999"],
    );
    assert_eq!(fixture.names("out"), ["club", "other"]);
    assert_eq!(fixture.names("out/club"), ["early.rs", "sum.rs"]);
    assert_eq!(fixture.read("out/other/sum.rs"), submitted(SUM));
    assert_has(
        &fixture.judge("verify sum").passes().stdout,
        &["1 verified, 0 failed"],
    );
}

#[test]
fn list_names_the_toolchains_of_every_judge() {
    let fixture = Fixture::with_club("version = '1.48.0'");
    fixture.add_problem("sum", "also = ['beecrowd', 'cses', 'uva']");
    let listed: Value = fixture
        .judge("list --json")
        .passes()
        .stdout
        .parse()
        .unwrap();
    assert_eq!(listed[0]["toolchains"], json!(["1.48", "1.75"]));
    assert_eq!(
        fixture.judge("list").passes().stdout,
        "sum  club, beecrowd, cses, uva  20 s\n"
    );
}

#[test]
fn a_bad_table_is_listed_beside_the_good_ones() {
    let fixture = committed_workspace();
    fixture.add_problem("typo", "memory_limit = 1");
    fixture.add_problem("unknown", "also = ['nowhere']");
    for (arguments, names) in [
        ("list --json", &["sum", "user", "typo", "unknown"][..]),
        ("list --json --changed-since HEAD", &["typo", "unknown"]),
    ] {
        let printed = fixture.judge(arguments).passes();
        assert_has(&printed.stderr, &["memory_limit", "nowhere"]);
        let listed: Vec<Value> = serde_json::from_str(&printed.stdout).unwrap();
        assert!(listed.iter().map(|entry| &entry["name"]).eq(names));
        assert!(listed.iter().all(|entry| entry["toolchains"].is_array()));
    }
    assert_has(&fixture.judge("list").passes().stdout, &["sum"]);
}

/// `sum` stands alone, and `user` needs `near`, which needs `far`.
fn committed_workspace() -> Fixture {
    let fixture = Fixture::with_club("");
    fixture.add_package("far", "lib.rs", "", "");
    fixture.add_package("near", "lib.rs", "", "[dependencies]\nfar.path = '../far'");
    fixture.add_problem("user", "[dependencies]\nnear.path = '../near'");
    fixture.command(env!("CARGO"), "generate-lockfile").passes();
    fixture.commit();
    fixture
}

fn affected(fixture: &Fixture, revision: &str) -> String {
    let table = fixture
        .judge("list --changed-since")
        .arg(revision)
        .passes()
        .stdout;
    let names = table.lines().filter_map(|line| line.split(' ').next());
    names.collect::<Vec<_>>().join(" ")
}

#[test]
fn a_change_selects_the_problems_that_it_can_reach() {
    let fixture = committed_workspace();
    assert_eq!(
        fixture
            .judge("list --json --changed-since HEAD")
            .passes()
            .stdout,
        "[]\n"
    );
    for (file, problems) in [
        ("crates/sum/src/main.rs", "sum"),
        ("samples/sum/é \"2\".in", "sum"),
        ("samples/summit/1.in", ""),
        ("crates/far/src/lib.rs", "user"),
        ("README.md", ""),
        ("docs/chart.svg", ""),
        (".cargo/config.toml", "sum user"),
    ] {
        fixture.write(file, "\n");
        assert_eq!(affected(&fixture, "HEAD"), problems, "{file}");
        fixture.commit();
        assert_eq!(affected(&fixture, "HEAD~1"), problems, "{file}, committed");
    }
    fixture
        .command("git", "mv samples/sum/1.in samples/user/2.in")
        .passes();
    assert_eq!(affected(&fixture, "HEAD"), "sum user");
    fixture
        .judge("list --changed-since nowhere")
        .refuses(2, &["cannot find the revision"]);
}

#[test]
fn the_lockfile_counts_entry_by_entry() {
    let fixture = committed_workspace();
    fixture.add_problem("fresh", "");
    fixture.command(env!("CARGO"), "generate-lockfile").passes();
    assert_eq!(affected(&fixture, "HEAD"), "fresh");
    fixture.commit();

    let lock = fixture.read("Cargo.lock");
    fixture.write(
        "Cargo.lock",
        &lock.replace(
            "\"far\"\nversion = \"0.0.0\"",
            "\"far\"\nversion = \"0.0.1\"",
        ),
    );
    assert_eq!(affected(&fixture, "HEAD"), "user");
}

#[test]
fn this_repository_runs_the_workflow_that_init_writes() {
    let ours = std::fs::read_to_string(repository().join(WORKFLOW)).unwrap();
    let (before, after) = include_str!("../../templates/problems.yml")
        .split_once("@INSTALL@\n")
        .unwrap();
    for workflow in [ours, Fixture::initialised().read(WORKFLOW)] {
        assert!(
            workflow.starts_with(before) && workflow.ends_with(after),
            "{workflow}"
        );
    }
}

#[test]
#[ignore = "needs actionlint"]
fn the_workflows_pass_actionlint() {
    let fixture = Fixture::initialised();
    let ours = std::fs::read_dir(repository().join(".github/workflows")).unwrap();
    let mut actionlint = fixture.command("actionlint", WORKFLOW);
    actionlint
        .args(ours.map(|entry| entry.unwrap().path()))
        .passes();
}
