//! Runs a program on an input in a test, and checks how it ends.

use std::env;
use std::io::{Seek, Write};
use std::process::{Command, Stdio};

/// This executable, as the program of that name.
pub struct Program(&'static str);

pub fn program(name: &'static str) -> Program {
    Program(name)
}

/// All that a run leaves behind.
#[derive(Debug, PartialEq)]
pub struct Ending {
    pub status: Status,
    pub stdout: String,
    pub stderr: String,
}

#[derive(Debug, PartialEq)]
pub enum Status {
    Success,
    /// Status 1, which judge-io gives.
    Failure,
    Other(i32),
    Signal,
}

impl Program {
    /// Starts under the emulator that Cargo runs the tests with, if there is one.
    pub fn command(&self) -> Command {
        let target = format!("CARGO_TARGET_{}_", env::consts::ARCH.to_uppercase());
        let runner = env::vars_os().find_map(|(name, value)| {
            let name = name.to_str()?;
            (name.starts_with(&target) && name.ends_with("_RUNNER")).then_some(value)
        });
        let runner = runner.unwrap_or_default();
        let runner = runner.to_string_lossy();
        let path = env::current_exe().unwrap();
        let words: Vec<_> = runner.split_whitespace().chain(path.to_str()).collect();
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).args(["--be", self.0]);
        command
    }

    /// Runs with `input` in a file, so that a read gets as much as it asks for.
    pub fn run(&self, input: impl AsRef<[u8]>, stdout: Stdio) -> Ending {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_ref()).unwrap();
        file.rewind().unwrap();
        let output = self.command().stdin(file).stdout(stdout).output().unwrap();
        Ending {
            status: match output.status.code() {
                Some(0) => Status::Success,
                Some(1) => Status::Failure,
                Some(code) => Status::Other(code),
                None => Status::Signal,
            },
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    fn ends(&self, input: &[u8], status: Status, stdout: &str, stderr: &str) {
        let expected = Ending {
            status,
            stdout: stdout.into(),
            stderr: stderr.into(),
        };
        let start = input[..input.len().min(200)].escape_ascii();
        assert_eq!(self.run(input, Stdio::piped()), expected, "input: {start}");
    }

    /// Prints `output`, says nothing on stderr, and succeeds.
    #[track_caller]
    pub fn answers(&self, input: impl AsRef<[u8]>, output: &str) {
        self.ends(input.as_ref(), Status::Success, output, "");
    }

    /// Prints `output` and one warning, and succeeds.
    #[track_caller]
    pub fn warns(&self, input: impl AsRef<[u8]>, output: &str, warning: &str) {
        let stderr = format!("warning: {warning}\n");
        self.ends(input.as_ref(), Status::Success, output, &stderr);
    }

    /// Prints `output` and then fails, with one line on stderr.
    #[track_caller]
    pub fn fails_after(&self, input: impl AsRef<[u8]>, output: &str, error: &str) {
        let stderr = format!("error: {error}\n");
        self.ends(input.as_ref(), Status::Failure, output, &stderr);
    }

    /// Prints nothing and fails, with one line on stderr.
    #[track_caller]
    pub fn refuses(&self, input: impl AsRef<[u8]>, error: &str) {
        self.fails_after(input, "", error);
    }

    /// Gives `output` however an editor saved `input`, and refuses it as UTF-16.
    #[track_caller]
    pub fn answers_however_saved(&self, input: &str, output: &str) {
        for saved in [
            input.into(),
            input.trim_end().into(),
            input.replace('\n', "\r\n"),
            input.replace('\n', "\r"),
            input.replace('\n', " \n\n").replace(' ', "\t "),
            format!("\u{FEFF}{input}"),
            format!("{input}\x1A"),
            format!("{}\x1A", input.trim_end()),
        ] {
            self.answers(saved, output);
        }
        for text in [input.into(), format!("\u{FEFF}{input}")] {
            for encode in [u16::to_le_bytes, u16::to_be_bytes] {
                let saved: Vec<_> = text.encode_utf16().flat_map(encode).collect();
                self.refuses(saved, "line 1: expected UTF-8, found UTF-16 or binary data");
            }
        }
    }
}
