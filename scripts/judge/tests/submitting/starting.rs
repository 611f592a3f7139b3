//! `judge init` and `judge new`.

use serde_json::{Value, json};

use crate::fixture::{Fixture, Outcome, assert_has, repository};

#[test]
fn every_template_builds_without_a_warning() {
    let fixture = Fixture::initialised();
    for arguments in [
        "new plain --judge beecrowd",
        "new many --judge codeforces",
        "new talk --judge codeforces --interactive",
        "new dp-l --url https://atcoder.jp/contests/dp/tasks/dp_l --memory-limit 1024",
        "new swapped --judge atcoder",
        "stress --init dp-l",
        "stress --init many",
    ] {
        fixture.judge(arguments).passes();
    }
    assert!(fixture.read("crates/dp-l/Cargo.toml").lines().count() <= 20);
    assert_eq!(
        fixture.names("crates/dp-l/examples"),
        ["dp-l-generator.rs", "dp-l-reference.rs"]
    );
    fixture.write(
        "crates/dp-l/examples/fast.rs",
        "#[proconio::fastout]\nfn main() { println!() }",
    );
    for (problem, has_count) in [("many", true), ("dp-l", false)] {
        let generator = fixture.read(&format!("crates/{problem}/examples/{problem}-generator.rs"));
        assert_eq!(generator.contains("number of tests"), has_count);
    }
    // The comment's advice is followed.
    let solution = fixture.read("crates/swapped/src/main.rs");
    let swapped = solution.replace("use proconio::input; // Faster: ", "");
    assert_ne!(swapped, solution);
    fixture.write("crates/swapped/src/main.rs", &swapped);

    let checked = fixture
        .command(env!("CARGO"), "check --quiet --workspace --all-targets")
        .passes();
    assert_eq!(checked.stderr, "");
}

#[test]
fn a_problem_starts_from_the_users_template() {
    let fixture = Fixture::initialised();
    let settings = "[workspace.metadata.judges]\ntemplate = 'my files/all'\n\
        editor = ['git', 'hash-object']\n\
        cses.template = 'gone'\nkattis.template = '.'\nluogu.template = 'broken'";
    fixture.write("Cargo.toml", &(fixture.read("Cargo.toml") + settings));
    for name in ["near", "far"] {
        fixture.add_package(name, "lib.rs", "pub const ONE: u8 = 1;", "");
    }
    fixture.write("my files/brute.py", "print(4)");
    let generator =
        "fn main() { println!(\"{}\", judge_io::generator::Choices::from_args().int(1..=9)) }";
    let solution = "mod two;\r\nfn main() { println!(\"{}\", near::ONE + other::ONE + two::TWO) }";
    for (path, text) in [
        ("src/main.rs", solution),
        ("src/two.rs", "pub const TWO: u8 = 2;"),
        ("examples/generator.rs", generator),
        ("target/litter", ""),
        (
            "Cargo.toml",
            "\u{feff}[package]\r\nname = 'template'\r\n\
             metadata.judge = { judge = 'uva', output-limit = 7, \
             generator = 'examples/generator.rs', reference = '../brute.py' }\r\n\
             [dependencies.near]\r\npath = '../../crates/near'\r\n\
             [target.'cfg(all())'.dependencies]\r\n\
             other = { package = 'far', path = '../../crates/far' }\r\n",
        ),
    ] {
        fixture.write(&format!("my files/all/{path}"), text);
    }
    let original = fixture.path("my files/all/src/main.rs");
    let mut permissions = original.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(original, permissions).unwrap();

    let printed = fixture.judge("new p --judge other").passes().stdout;
    let copy = fixture.path("crates/p/src/main.rs").metadata().unwrap();
    assert!(!copy.permissions().readonly());
    let mut editor = fixture.command("git", "hash-object crates/p/src/main.rs");
    assert!(printed.ends_with(&editor.passes().stdout), "{printed}");
    assert_eq!(fixture.read("crates/p/src/main.rs"), solution);
    assert_eq!(fixture.names("crates/p"), ["Cargo.toml", "examples", "src"]);
    assert_eq!(fixture.names("crates/p/examples"), ["p-generator.rs"]);
    assert_has(
        &fixture.read("crates/p/Cargo.toml"),
        &["\"../near\"", "judge = \"other\"", "output-limit = 7"],
    );
    fixture.judge("stress p --runs 2").passes();

    fixture.write("broken/Cargo.toml", "dependencies.lost.path = '../lost'");
    for (judge, message) in [
        ("cses", "there is no folder"),
        ("kattis", "a folder of its own"),
        ("luogu", "`lost` is not at"),
    ] {
        let mut new = fixture.judge("new q --judge");
        new.arg(judge).refuses(2, &["the template", message]);
    }
    fixture.write("broken/Cargo.toml", "package.metadata.judge.tolerence = 1");
    let mut new = fixture.judge("new q --judge luogu");
    new.refuses(2, &["tolerence"]);
    assert!(!fixture.path("crates/q").exists() && !fixture.path("samples/q").exists());
}

#[cfg(unix)]
#[test]
fn a_template_may_be_open_in_an_editor_that_a_script_starts() {
    use std::os::unix::fs::symlink;

    let fixture = Fixture::initialised();
    let settings =
        "[workspace.metadata.judges]\ntemplate = 'mine'\neditor = ['./sh', '-c', 'echo opened']";
    fixture.write("Cargo.toml", &(fixture.read("Cargo.toml") + settings));
    symlink("/bin/sh", fixture.path("sh")).unwrap();
    fixture.write("mine/src/.main.rs.swp", "");
    symlink("nothing", fixture.path("mine/src/.#main.rs")).unwrap();

    let mut new = fixture.judge("new p --judge cses");
    let printed = new.current_dir(fixture.path("crates")).passes();
    assert_has(&printed.stdout, &["opened"]);
    assert_eq!(fixture.names("crates/p/src"), ["main.rs"]);
}

#[test]
fn a_new_workspace_gets_to_a_submission() {
    let fixture = Fixture::initialised();
    fixture
        .judge("new echo --judge other --time-limit 9.5 --memory-limit 64 --tolerance 0.1")
        .passes();
    fixture.add_sample("echo", "2\n7 8\n", "7.01 8\n");
    let bundle = fixture.judge("bundle echo").passes().stdout;
    let solution = fixture.read("crates/echo/src/main.rs");
    let main = &solution[solution.find("fn main").unwrap()..];
    assert!(bundle.starts_with("// echo\n"), "{bundle}");
    assert_has(bundle.split_once("mod judge_io").unwrap().0, &[main]);
    assert!(!bundle.contains("CARGO_MANIFEST_DIR"));

    let listed: Value = fixture
        .judge("list --json")
        .passes()
        .stdout
        .parse()
        .unwrap();
    assert_eq!(
        [&listed[0]["time_limit"], &listed[0]["memory_limit"]],
        [&json!(9.5), &json!(64.0)]
    );
}

#[test]
fn a_url_may_lack_its_scheme_or_stand_between_blanks() {
    let fixture = Fixture::initialised();
    for (name, typed, saved) in [
        ("a", "cses.fi/1", "https://cses.fi/1"),
        ("b", " http://cses.fi/2\n", "http://cses.fi/2"),
        (
            "c",
            "www.cses.fi/?from=http://x",
            "https://www.cses.fi/?from=http://x",
        ),
    ] {
        fixture
            .judge(&format!("new {name} --url"))
            .arg(typed)
            .passes();
        let manifest = fixture.read(&format!("crates/{name}/Cargo.toml"));
        assert_has(
            &manifest,
            &["judge = \"cses\"", &format!("url = {saved:?}")],
        );
    }
}

#[test]
fn init_carries_judge_io_as_it_is() {
    let fixture = Fixture::initialised();
    let mut diff = fixture.command("git", "diff --no-index --exit-code judge-io/src");
    diff.arg(repository().join("judge-io/src")).passes();
}

#[test]
fn init_overwrites_nothing_and_leaves_nothing_when_it_refuses() {
    let fixture = Fixture::empty();
    fixture.write("judge-io/src/lib.rs", "mine");
    fixture
        .judge("init .")
        .refuses(2, &["lib.rs", "exists already"]);
    assert_eq!(fixture.names("."), ["judge-io"]);
    assert_eq!(fixture.names("judge-io/src"), ["lib.rs"]);
    assert_eq!(fixture.read("judge-io/src/lib.rs"), "mine");

    fixture.write("repo/.gitignore", "mine");
    assert_has(&fixture.judge("init repo").passes().stderr, &[".gitignore"]);
    assert_eq!(fixture.read("repo/.gitignore"), "mine");
    fixture
        .judge("init repo")
        .refuses(2, &["already has a Cargo.toml"]);
}

#[test]
fn new_overwrites_nothing() {
    let fixture = Fixture::initialised();
    fixture.add_sample("a-b", "downloaded", "before");
    fixture.judge("new a-b --judge cses").passes();
    fixture.write("crates/a-b/src/main.rs", "mine");
    for name in ["a-b", "A_B", "judge-io"] {
        fixture
            .judge("new --judge cses")
            .arg(name)
            .refuses(2, &["already exists"]);
    }
    assert_eq!(fixture.read("crates/a-b/src/main.rs"), "mine");
    assert_eq!(fixture.read("samples/a-b/1.in"), "downloaded");
}

#[test]
fn new_refuses_bad_arguments_and_leaves_nothing() {
    let fixture = Fixture::with_club("");
    for (arguments, message) in [
        ("new ../up --judge cses", "cannot name a problem"),
        ("new 1850A --judge cses", "such as `p-1850a`"),
        ("new Target --judge cses", "is reserved"),
        ("new a --judge nowhere", "no judge is named"),
        ("new a --url https://example.com/a", "--judge other"),
        ("new a --judge cses --time-limit 0", "expected seconds"),
        ("new a --judge cses --tolerance NaN", "expected a number"),
        ("new a --judge cses --tolerance 1e6", "such as 1e-6"),
        // This workspace has no judge-io.
        ("new a --judge cses", "does not fit this workspace"),
    ] {
        fixture.judge(arguments).refuses(2, &[message]);
    }
    assert_eq!(
        [fixture.names("crates"), fixture.names("samples")],
        [["sum"]; 2]
    );
}
