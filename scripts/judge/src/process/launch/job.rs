//! What the judge asks of its launcher, as lines of JSON.

use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use super::measures::{Limits, Run};

pub(super) const NO_FOLDER: &str = "cannot make a temporary folder";

/// A path or an argument. JSON has no string for those that are not Unicode.
#[derive(Serialize, Deserialize)]
pub(super) enum Word {
    Text(String),
    Raw(OsString),
}

impl Word {
    pub(super) fn new(word: impl AsRef<OsStr>) -> Self {
        let word = word.as_ref();
        word.to_str()
            .map_or_else(|| Self::Raw(word.into()), |text| Self::Text(text.into()))
    }

    pub(super) fn as_path(&self) -> &Path {
        match self {
            Self::Text(text) => text.as_ref(),
            Self::Raw(raw) => raw.as_ref(),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Job {
    program: Word,
    args: Vec<Word>,
    env: Vec<(String, String)>,
    /// Without one, the run gets an empty folder of its own.
    dir: Option<Word>,
    pub(super) limits: Limits,
    /// The exit status that does not end a dialogue as a failure.
    pub(super) success: i32,
    pub(super) stderr_copy: Option<Word>,
}

impl Job {
    pub fn new(program: impl AsRef<OsStr>, limits: Limits) -> Self {
        Self {
            program: Word::new(program),
            args: Vec::new(),
            env: Vec::new(),
            dir: None,
            limits,
            success: 0,
            stderr_copy: None,
        }
    }

    pub fn args(mut self, args: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        self.args.extend(args.into_iter().map(Word::new));
        self
    }

    pub fn env(mut self, name: &str, value: &str) -> Self {
        self.env.push((name.into(), value.into()));
        self
    }

    pub fn dir(mut self, dir: &Path) -> Self {
        self.dir = Some(Word::new(dir));
        self
    }

    pub fn success(mut self, status: i32) -> Self {
        self.success = status;
        self
    }

    /// Also writes stderr to a file, up to the output limit.
    pub fn copy_stderr(mut self, file: &Path) -> Self {
        self.stderr_copy = Some(Word::new(file));
        self
    }

    /// The command, and the folder that was made for it in `scratch`, if it needs one.
    pub(super) fn command(&self, scratch: &Path) -> Result<(Command, Option<TempDir>)> {
        let mut command = Command::new(self.program.as_path());
        command.args(self.args.iter().map(Word::as_path));
        command.envs(self.env.iter().cloned());
        if let Some(dir) = &self.dir {
            command.current_dir(dir.as_path());
            return Ok((command, None));
        }
        let home = TempDir::with_prefix_in("judge-", scratch).context(NO_FOLDER)?;
        // One level down, so that `..` is the run's own too.
        let dir = home.path().join("case");
        std::fs::create_dir(&dir).context(NO_FOLDER)?;
        command.current_dir(dir);
        command.envs(["TMPDIR", "TMP"].map(|name| (name, home.path())));
        Ok((command, Some(home)))
    }

    pub(super) fn cannot_run(&self) -> String {
        format!("cannot run {}", self.program.as_path().display())
    }
}

#[derive(Serialize, Deserialize)]
pub(super) enum Request {
    Batch {
        job: Job,
        input: Option<Word>,
        output: Word,
    },
    Dialogue {
        jobs: [Job; 2],
        transcript: Option<Word>,
    },
}

pub(super) type Response = Result<Vec<Run>, String>;

pub(super) fn send(pipe: &mut impl Write, message: &impl Serialize) -> Result<()> {
    let line = serde_json::to_string(message)? + "\n";
    Ok(pipe.write_all(line.as_bytes())?)
}
