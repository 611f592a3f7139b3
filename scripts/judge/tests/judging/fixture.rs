//! A temporary workspace, and the `judge` command run in it.

use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// A solution that does what its input says.
pub const PUPPET: &str = include_str!("programs/puppet.rs");

pub struct Fixture(TempDir);

impl Fixture {
    pub fn empty() -> Self {
        let fixture = Self(TempDir::with_prefix("judge fixture ").unwrap());
        fixture.write(
            "Cargo.toml",
            "[workspace]\nresolver = '3'\nmembers = ['crates/*']\n",
        );
        fixture
    }

    /// A workspace whose one problem, `p`, is the puppet. It is built once, without checks.
    pub fn puppet(settings: &str) -> Self {
        let fixture = Self::empty();
        fixture.problem("p", PUPPET, &format!("overflow = 'wrap'\n{settings}"));
        fixture
    }

    /// The settings end the manifest, so other tables may follow them.
    pub fn problem(&self, name: &str, source: &str, settings: &str) {
        let manifest = format!(
            "[package]\nname = '{name}'\nedition = '2024'\n\n[package.metadata.judge]\njudge = 'cses'\n{settings}\n"
        );
        self.write(format!("crates/{name}/Cargo.toml"), manifest);
        self.write(format!("crates/{name}/src/main.rs"), source);
    }

    /// Changes the judge of the problem `p`.
    pub fn set_judge(&self, judge: &str) {
        let manifest = self.read("crates/p/Cargo.toml");
        let old = manifest.lines().find(|line| line.starts_with("judge ="));
        let changed = manifest.replace(old.unwrap(), &format!("judge = '{judge}'"));
        self.write("crates/p/Cargo.toml", changed);
    }

    /// Adds a sample to the problem `p`.
    pub fn case(&self, name: &str, input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) {
        self.write(format!("samples/p/{name}.in"), input);
        self.write(format!("samples/p/{name}.out"), answer);
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn command(&self, folder: &str, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_judge"));
        command
            .args(args.split(' '))
            .current_dir(self.path(folder))
            .env("CARGO_TARGET_DIR", self.path("target"))
            .env_remove("CLICOLOR_FORCE")
            .env_remove("RUST_BACKTRACE");
        command
    }

    pub fn judge(&self, args: &str) -> Finished {
        self.judge_in("", args)
    }

    pub fn judge_in(&self, folder: &str, args: &str) -> Finished {
        self.judge_with_input(folder, args, "")
    }

    pub fn judge_with_input(&self, folder: &str, args: &str, input: &str) -> Finished {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_bytes()).unwrap();
        file.rewind().unwrap();
        let output = self.command(folder, args).stdin(file).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Finished {
            status: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// Judges everything, holds each case to the verdict that starts its name, as in `WA-late`,
    /// and gives the cases of the JSON report.
    pub fn expect_named_verdicts(&self) -> Cases {
        let finished = self.judge("test --json");
        let report: Value = serde_json::from_str(&finished.stdout).expect(&finished.stderr);
        let cases = report["cases"].as_array().unwrap();
        assert!(!cases.is_empty());
        for case in cases {
            let wanted = case["case"]
                .as_str()
                .and_then(|name| name.split('-').next());
            assert_eq!(case["verdict"].as_str(), wanted, "{case:#}");
        }
        assert_eq!(finished.status, i32::from(report["failed"] != 0));
        Cases(cases.clone())
    }
}

pub struct Cases(Vec<Value>);

impl Cases {
    fn field(&self, name: &str, key: &str) -> &Value {
        &self.0.iter().find(|case| case["case"] == name).unwrap()[key]
    }

    pub fn text(&self, name: &str, key: &str) -> &str {
        self.field(name, key).as_str().unwrap()
    }

    pub fn number(&self, name: &str, key: &str) -> f64 {
        self.field(name, key).as_f64().unwrap()
    }
}

pub struct Finished {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Finished {
    /// Checks the status, and that the fragments were printed in this order.
    #[track_caller]
    pub fn expect(&self, status: i32, fragments: &[&str]) {
        let printed = format!("{}{}", self.stdout, self.stderr);
        assert_eq!(self.status, status, "{printed}");
        let mut rest = printed.as_str();
        for fragment in fragments {
            let Some((_, after)) = rest.split_once(fragment) else {
                panic!("{fragment:?} is missing or out of order in:\n{printed}");
            };
            rest = after;
        }
    }
}
