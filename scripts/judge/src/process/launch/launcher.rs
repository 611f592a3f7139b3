//! The judge's side: starts a launcher, and asks it for runs.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::job::{Job, NO_FOLDER, Request, Response, Word, send};
use super::measures::Run;
use super::os;
use crate::process::says_disk_is_full;

const LAUNCHER_GONE: &str = "the process that runs the programs has stopped";

/// The judge's end of a launcher, which does one run at a time.
pub struct Launcher {
    process: Child,
    responses: BufReader<ChildStdout>,
    pub(super) scratch: TempDir,
}

impl Launcher {
    pub fn start() -> Result<Self> {
        let scratch = TempDir::with_prefix("judge-").context(NO_FOLDER)?;
        let mut command = Command::new(std::env::current_exe()?);
        command.arg("launcher").arg(scratch.path());
        os::shield_from_ctrl_c(&mut command);
        let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = spawned.context("cannot start the launcher")?;
        let responses = BufReader::new(process.stdout.take().expect("stdout is piped"));
        Ok(Self {
            process,
            responses,
            scratch,
        })
    }

    /// A path in a folder that goes away with the launcher.
    pub fn file(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// Runs a program from one file into another. Files, unlike pipes, cannot deadlock.
    pub fn run(&mut self, job: Job, input: Option<&Path>, output: &Path) -> Result<Run> {
        let (input, output) = (input.map(Word::new), Word::new(output));
        let [run] = self.ask(&Request::Batch { job, input, output })?;
        Ok(run)
    }

    /// Runs a solution and an interactor, each reading what the other writes. The first to fail
    /// ends both. Keeping a transcript makes each message take a little longer.
    pub fn converse(&mut self, jobs: [Job; 2], transcript: Option<&Path>) -> Result<[Run; 2]> {
        let transcript = transcript.map(Word::new);
        self.ask(&Request::Dialogue { jobs, transcript })
    }

    /// Fails if the disk is full. A program that could not write is not to blame for what followed.
    pub fn check_room(&self, run: &Run) -> Result<()> {
        let folder = std::env::temp_dir();
        let failure = || format!("cannot keep the output in {}", folder.display());
        // Another case may have made room since.
        ensure!(
            !says_disk_is_full(&run.stderr),
            "{}: the disk is full",
            failure()
        );
        let probe = tempfile::tempfile_in(&self.scratch);
        let written = probe.and_then(|mut file| file.write_all(&[1; 1 << 16]));
        written.with_context(failure)
    }

    fn ask<const N: usize>(&mut self, request: &Request) -> Result<[Run; N]> {
        let requests = self.process.stdin.as_mut().expect("stdin is piped");
        let mut line = String::new();
        send(requests, request).context(LAUNCHER_GONE)?;
        self.responses.read_line(&mut line)?;
        let response: Response = serde_json::from_str(&line).context(LAUNCHER_GONE)?;
        let runs = response.map_err(anyhow::Error::msg)?;
        Ok(runs.try_into().ok().expect("one run a job"))
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        // This closes the launcher's stdin, which tells it to end.
        let _ = self.process.wait();
    }
}
