//! Small workspaces in temporary folders.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

/// Prints the sum of the numbers on its input, and builds on every compiler.
pub const SUM: &str = r#"// Adds the numbers up.
use std::io::Read;

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let numbers = text.split_whitespace().map(|n| n.parse::<i64>().unwrap());
    println!("{}", numbers.sum::<i64>());
}
"#;

/// The submission that a solution without libraries gives.
pub fn submitted(solution: &str) -> String {
    format!("{solution}// Bundled by judge\n")
}

pub struct Fixture(TempDir);

impl Fixture {
    pub fn empty() -> Self {
        Self(
            tempfile::Builder::new()
                .prefix("judge test ")
                .tempdir()
                .unwrap(),
        )
    }

    /// A workspace as `judge init` makes it.
    pub fn initialised() -> Self {
        let fixture = Self::empty();
        fixture.judge("init .").passes();
        fixture
    }

    /// A workspace without libraries. It has the problem `sum`, on a judge `club` with these keys.
    pub fn with_club(keys: &str) -> Self {
        let fixture = Self::empty();
        fixture.set_club(keys);
        fixture.add_problem("sum", "");
        fixture
    }

    pub fn set_club(&self, keys: &str) {
        let workspace = "[workspace]\nresolver = '3'\nmembers = ['crates/*']";
        self.write(
            "Cargo.toml",
            &format!("{workspace}\n[workspace.metadata.judges.club]\n{keys}"),
        );
    }

    /// Adds a copy of [`SUM`], with `more` at the end of its judge table.
    pub fn add_problem(&self, name: &str, more: &str) {
        let table = "[package.metadata.judge]\njudge = 'club'\ntime-limit = 20";
        self.add_package(name, "main.rs", SUM, &format!("{table}\n{more}"));
        self.add_sample(name, "1 2\n3\n", "6\n");
    }

    pub fn add_package(&self, name: &str, file: &str, source: &str, more: &str) {
        let manifest = format!("[package]\nname = '{name}'\nedition = '2021'\n{more}");
        self.write(&format!("crates/{name}/Cargo.toml"), &manifest);
        self.write(&format!("crates/{name}/src/{file}"), source);
    }

    pub fn add_sample(&self, problem: &str, input: &str, answer: &str) {
        self.write(&format!("samples/{problem}/1.in"), input);
        self.write(&format!("samples/{problem}/1.out"), answer);
    }

    /// Makes `sum` run these statements first, from line 5 on.
    pub fn start_sum_with(&self, statements: &str) {
        let source = SUM.replace("fn main() {\n", &format!("fn main() {{\n{statements}\n"));
        self.write("crates/sum/src/main.rs", &source);
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, text: &str) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Writes a shell script that can be run.
    #[cfg(unix)]
    pub fn script(&self, path: &str, body: &str) {
        // Copied by another process, as a file that a thread has open for writing cannot be run.
        self.write("script", &format!("#!/bin/sh\n{body}\n"));
        self.write(path, "");
        self.command("install", &format!("script {path}")).passes();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// The names in a folder, sorted.
    pub fn names(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> = entries
            .map(|e| e.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// A command in the workspace, with arguments that are split at spaces.
    pub fn command(&self, program: impl AsRef<Path>, arguments: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.0);
        command.env_remove("CARGO_TARGET_DIR");
        command
    }

    pub fn judge(&self, arguments: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_judge"), arguments)
    }

    pub fn commit(&self) {
        let author = "-c user.name=Test -c user.email=test@example.com -c commit.gpgsign=false";
        for arguments in ["init", "add .", &format!("{author} commit -m Work")] {
            self.command("git", arguments).passes();
        }
    }
}

pub struct Printed {
    pub stdout: String,
    pub stderr: String,
}

pub trait Outcome {
    fn exits_with(&mut self, status: i32) -> Printed;

    #[track_caller]
    fn passes(&mut self) -> Printed {
        self.exits_with(0)
    }

    /// Expects nothing on stdout, and these words on stderr.
    #[track_caller]
    fn refuses(&mut self, status: i32, words: &[&str]) {
        let printed = self.exits_with(status);
        assert_eq!(printed.stdout, "");
        assert_has(&printed.stderr, words);
    }
}

impl Outcome for Command {
    #[track_caller]
    fn exits_with(&mut self, status: i32) -> Printed {
        let output = self.output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|s| String::from_utf8(s).unwrap());
        assert_eq!(
            output.status.code(),
            Some(status),
            "{self:?}\n{stdout}\n{stderr}"
        );
        Printed { stdout, stderr }
    }
}

#[track_caller]
pub fn assert_has(text: &str, words: &[&str]) {
    for word in words {
        assert!(text.contains(word), "{word:?} is not in:\n{text}");
    }
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .nth(2)
        .unwrap()
}
