//! The files that the user names with `-o` and `--junit`.

use crate::fixture::{Fixture, Outcome, assert_has};

/// Each takes a file as its last argument, and writes these words in it.
const WRITERS: [(&str, &str); 2] = [
    ("bundle sum --no-samples -o", "fn main"),
    ("test sum --junit", "<testcase"),
];

#[test]
fn only_an_earlier_output_or_an_empty_file_is_replaced() {
    let fixture = Fixture::with_club("");
    fixture.write("crates/sum/empty-module.rs", "");
    fixture.write("shared/module.rs", "mine");
    for (command, words) in WRITERS {
        let write = |path| fixture.judge(&format!("{command} {path}"));
        for path in [
            "Cargo.toml",
            "crates/sum/src/main.rs",
            "crates/sum/empty-module.rs",
            "samples/sum/1.in",
            "shared/../shared/module.rs",
        ] {
            let before = fixture.read(path);
            assert_has(&write(path).exits_with(2).stderr, &[path]);
            assert_eq!(fixture.read(path), before);
        }
        fixture.write("empty", "");
        for path in ["empty", "new/folder/file", "crates/sum/submission.rs"] {
            write(path).passes();
            assert_has(&fixture.read(path), &[words]);
        }
    }
}

#[test]
fn no_new_file_changes_the_workspace() {
    let fixture = Fixture::with_club("");
    for path in [
        ".cargo/config.toml",
        "crates/new/sum.rs",
        "crates/sum/build.rs",
        "crates/sum/examples/sum.rs",
        "crates/sum/src/lib.rs",
        "samples/sum/2.in",
    ] {
        fixture.judge(WRITERS[0].0).arg(path).exits_with(2);
        assert!(!fixture.path(path).exists(), "{path}");
    }
    assert!(
        !fixture
            .judge("verify -o crates")
            .output()
            .unwrap()
            .status
            .success()
    );
    assert_eq!(fixture.names("crates"), ["sum"]);
    assert_eq!(fixture.names("crates/sum"), ["Cargo.toml", "src"]);
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_streams_are_written_to() {
    let fixture = Fixture::with_club("");
    let link = |target: &str, path| {
        std::os::unix::fs::symlink(fixture.path(target), fixture.path(path)).unwrap();
    };
    fixture.write("elsewhere/empty.in", "");
    link("elsewhere/empty.in", "samples/sum/2.in");
    link("samples/sum/3.in", "dangling");
    link("crates/sum/src", "sources");
    let bundle = || fixture.judge(WRITERS[0].0);
    for path in ["elsewhere/empty.in", "dangling", "sources/new.rs"] {
        bundle().arg(path).refuses(2, &["sources or samples"]);
    }

    assert_has(&bundle().arg("/dev/stdout").passes().stdout, &["fn main"]);
    fixture.write("log", "before\n");
    let log = std::fs::File::options()
        .append(true)
        .open(fixture.path("log"));
    bundle().arg("/dev/stdout").stdout(log.unwrap()).passes();
    assert_has(&fixture.read("log"), &["before\n", "fn main"]);
}
