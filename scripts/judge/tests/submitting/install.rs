//! The tool and the problems, installed away from this checkout.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

use crate::fixture::{Fixture, Outcome, repository};

const INSTALL: &str = "install --locked --debug --root .";
const LIBRARIES: [&str; 3] = ["judge-bundler", "judge-cpp-export", "judge-io"];

/// A git repository with this checkout's files, as they are on disk.
fn copy_of_repository() -> Fixture {
    let copy = Fixture::empty();
    let mut git = copy.command("git", "ls-files -z --cached --others --exclude-standard");
    for file in git
        .current_dir(repository())
        .passes()
        .stdout
        .split_terminator('\0')
    {
        fs::create_dir_all(copy.path(file).parent().unwrap()).unwrap();
        fs::copy(repository().join(file), copy.path(file)).unwrap();
    }
    copy.commit();
    copy
}

/// With one profile and one `target`, each dependency is compiled once.
fn cargo(place: &Fixture, target: &Fixture, arguments: &str) -> Command {
    let mut cargo = place.command(env!("CARGO"), arguments);
    cargo
        .env("CARGO_TARGET_DIR", target.path(""))
        .env("CARGO_PROFILE_DEV_DEBUG", "false")
        .env("CARGO_PROFILE_DEV_DEBUG_ASSERTIONS", "false")
        .env("CARGO_INCREMENTAL", "0");
    cargo
}

fn walk_to_a_submission(tool: PathBuf) {
    let user = Fixture::empty();
    user.command(&tool, "init .").passes();
    user.command(&tool, "new echo --judge other").passes();
    user.add_sample("echo", "2\n7 8\n", "7 8\n");
    user.command(&tool, "verify -o out").passes();
    assert!(user.read("out/other/echo.rs").contains("mod judge_io"));
}

#[test]
#[ignore = "builds every package again"]
fn the_tool_installs_from_a_git_url_and_from_its_package() {
    // A fresh one: cargo would take an earlier run's packages for these, as their versions match.
    let target = Fixture::empty();
    install_with_a_problem_from_git(&target);
    install_from_the_package(&target);
}

fn install_with_a_problem_from_git(target: &Fixture) {
    let (source, home) = (copy_of_repository(), Fixture::empty());
    let listed: Value = source.judge("list --json").passes().stdout.parse().unwrap();
    let problem = listed[0]["name"].as_str().unwrap();
    let url = format!("file://{}", source.path("").display());
    cargo(&home, target, INSTALL)
        .args(["--git", &url, "judge-cli", problem])
        .passes();

    let samples = format!("samples/{problem}");
    let sample = source
        .names(&samples)
        .into_iter()
        .find(|name| name.ends_with(".in"));
    let input = format!("{samples}/{}", sample.unwrap());
    let mut solution = home.command(home.path("bin").join(problem), "");
    let printed = solution
        .stdin(fs::File::open(source.path(&input)).unwrap())
        .passes();
    assert_eq!(printed.stdout, source.read(&input.replace(".in", ".out")));

    drop(source);
    walk_to_a_submission(home.path("bin/judge"));
}

fn install_from_the_package(target: &Fixture) {
    let (source, home) = (copy_of_repository(), Fixture::empty());
    cargo(&source, target, "package --workspace --locked").passes();
    let folder = |name| format!("{name}-{}", env!("CARGO_PKG_VERSION"));
    for name in LIBRARIES.into_iter().chain(["judge-cli"]) {
        let archive = target.path(&format!("package/{}.crate", folder(name)));
        home.command("tar", "-xf").arg(archive).passes();
    }
    drop(source);

    // No registry has the libraries, so their packages stand in for it.
    let patches = LIBRARIES.map(|name| {
        format!(
            "--config=patch.crates-io.{name}.path={:?}",
            home.path(&folder(name))
        )
    });
    // That changes their entries in the lockfile, and must change no other.
    cargo(&home, target, "update --workspace")
        .current_dir(home.path(&folder("judge-cli")))
        .args(&patches)
        .passes();
    cargo(&home, target, INSTALL)
        .args(["--path", &folder("judge-cli")])
        .args(patches)
        .passes();
    fs::remove_dir_all(home.path(&folder("judge-io"))).unwrap();
    walk_to_a_submission(home.path("bin/judge"));
}
