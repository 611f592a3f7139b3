//! Runs a program for the user to watch: its stderr is ours, and Ctrl-C reaches it.

use std::process::{ChildStdin, ChildStdout, Stdio};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

use super::job::Job;
use super::launcher::Launcher;
use super::measures::{Ending, Resource};
use super::os;
use super::supervise::TICK;

impl Launcher {
    /// Gives the ending and the CPU time. `feed` gets a thread that nobody waits for, because the user
    /// may never end the input.
    pub fn run_attached(
        &self,
        job: Job,
        feed: impl FnOnce(ChildStdin) + Send + 'static,
        show: impl FnOnce(ChildStdout) + Send,
    ) -> Result<(Ending, Duration)> {
        let (mut command, _home) = job.command(self.scratch.path())?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let (mut process, pipes) =
            os::Process::start(command, &job.limits).with_context(|| job.cannot_run())?;
        let (stdin, stdout) = pipes.stdin.zip(pipes.stdout).expect("both are piped");
        thread::spawn(|| feed(stdin));
        thread::scope(move |scope| {
            scope.spawn(|| show(stdout));
            let mut stopped = None;
            while stopped.is_none() && !process.has_ended()? {
                thread::sleep(TICK);
                let is_too_large = process.memory() > job.limits.memory;
                stopped = is_too_large.then_some(Ending::Exceeded(Resource::Memory));
            }
            let (ending, cpu, _) = process.finish()?;
            Ok((stopped.unwrap_or(ending), cpu))
        })
    }
}
