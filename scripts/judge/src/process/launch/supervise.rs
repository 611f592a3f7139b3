//! The launcher's side: starts the programs of a request and watches them until they end.

use std::fs::{self, File};
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::path::Path;
use std::process::{ChildStderr, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::dialogue::Transcript;
use super::job::{Job, Request, Response, send};
use super::measures::{Ending, Limits, Run, Usage};
use super::os;
use super::streams::{LAST_WORDS, create_anew};

/// How often a running program is measured. Its end is noticed at once.
pub const TICK: Duration = Duration::from_millis(10);
const STDERR_KEPT: usize = 4096;

enum Event {
    Request(String),
    ProgramEnded,
    JudgeGone,
}

/// Answers the requests on stdin until it closes, then removes the scratch folder.
pub fn serve(scratch: &Path) -> Result<()> {
    os::adopt_orphans();
    let (sender, events) = mpsc::channel();
    let requests = sender.clone();
    thread::spawn(move || {
        for line in io::stdin().lines().map_while(Result::ok) {
            let _ = requests.send(Event::Request(line));
        }
        requests.send(Event::JudgeGone)
    });
    let mut supervisor = Supervisor {
        scratch,
        sender,
        events,
        judge_gone: false,
    };
    while !supervisor.judge_gone {
        match supervisor.events.recv()? {
            Event::Request(line) => {
                let runs = supervisor.answer(&line);
                let response: Response = runs.map_err(|error| format!("{error:#}"));
                supervisor.judge_gone |= send(&mut io::stdout(), &response).is_err();
            }
            Event::ProgramEnded => {}
            Event::JudgeGone => break,
        }
    }
    Ok(fs::remove_dir_all(scratch)?)
}

struct Supervisor<'a> {
    scratch: &'a Path,
    sender: Sender<Event>,
    events: Receiver<Event>,
    judge_gone: bool,
}

impl Supervisor<'_> {
    fn answer(&mut self, request: &str) -> Result<Vec<Run>> {
        let request = serde_json::from_str(request)?;
        let transcript = match &request {
            Request::Dialogue {
                jobs: [solution, _],
                transcript: Some(file),
            } => Some(Transcript::create(file.as_path(), solution.limits.output)?),
            _ => None,
        };
        let started = self.start_all(&request, transcript.as_ref());
        let watched = started.and_then(|mut programs| {
            self.watch(&mut programs)?;
            Ok(programs)
        });
        os::kill_orphans();
        let runs = watched?.into_iter().map(Program::into_run).collect();
        transcript.into_iter().for_each(Transcript::finish);
        Ok(runs)
    }

    fn start_all(
        &self,
        request: &Request,
        transcript: Option<&Transcript>,
    ) -> Result<Vec<Program>> {
        match request {
            Request::Batch { job, input, output } => {
                let stdin = match input.as_ref().map(|input| input.as_path()) {
                    Some(path) => File::open(path)
                        .with_context(|| format!("cannot read {}", path.display()))?
                        .into(),
                    None => Stdio::null(),
                };
                let output = create_anew(output.as_path())?;
                let stdout = output.try_clone()?.into();
                Ok(vec![self.start(
                    job,
                    stdin,
                    stdout,
                    Streams::Output(output),
                )?])
            }
            Request::Dialogue {
                jobs: [first, second],
                ..
            } => {
                let pipe = |speaker| match transcript {
                    Some(transcript) => transcript.pipe(speaker),
                    None => io::pipe(),
                };
                let (from_first, to_second) = pipe("solution")?;
                let (from_second, to_first) = pipe("judge")?;
                let start = |job, reader: PipeReader, writer: PipeWriter| {
                    let (stdin, stdout) = (reader.try_clone()?.into(), writer.try_clone()?.into());
                    self.start(job, stdin, stdout, Streams::Pipes(reader, writer))
                };
                Ok(vec![
                    start(first, from_second, to_second)?,
                    start(second, from_first, to_first)?,
                ])
            }
        }
    }

    fn start(&self, job: &Job, stdin: Stdio, stdout: Stdio, streams: Streams) -> Result<Program> {
        let (mut command, home) = job.command(self.scratch)?;
        command.stdin(stdin).stdout(stdout).stderr(Stdio::piped());
        os::shield_from_ctrl_c(&mut command);
        let copy = job.stderr_copy.as_ref();
        let copy = copy.map(|file| create_anew(file.as_path()));
        let (copy, room) = (copy.transpose()?, job.limits.output);
        let (process, pipes) =
            os::Process::start(command, &job.limits).with_context(|| job.cannot_run())?;
        let stderr = pipes.stderr.expect("stderr is piped");
        let (tail_sender, stderr_tail) = mpsc::channel();
        let (wait_for_end, events) = (process.waiter()?, self.sender.clone());
        thread::spawn(move || {
            let _ = tail_sender.send(read_tail(stderr, copy, room));
            wait_for_end();
            events.send(Event::ProgramEnded)
        });
        Ok(Program {
            process,
            _home: home,
            limits: job.limits,
            success: Ending::Exited(job.success),
            queued: Duration::ZERO,
            has_slept: false,
            streams: Some(streams),
            stderr_tail,
            usage: Usage::default(),
            ending: None,
        })
    }

    fn watch(&mut self, programs: &mut [Program]) -> Result<()> {
        let mut failed = false;
        while programs.iter().any(|program| program.ending.is_none()) {
            if !failed {
                self.judge_gone |= matches!(self.events.recv_timeout(TICK), Ok(Event::JudgeGone));
            }
            for program in programs
                .iter_mut()
                .filter(|program| program.ending.is_none())
            {
                program.poll(failed || self.judge_gone)?;
                failed |= program
                    .ending
                    .is_some_and(|ending| ending != program.success);
            }
        }
        Ok(())
    }
}

enum Streams {
    Output(File),
    /// Copies of a program's ends of a dialogue. While they are held, the other side cannot see
    /// the program end, so its reaction is never taken for the first failure.
    Pipes(PipeReader, PipeWriter),
}

struct Program {
    process: os::Process,
    /// Removed after the process is gone.
    _home: Option<TempDir>,
    limits: Limits,
    success: Ending,
    /// Time spent waiting for a free core, which is the machine's fault and not the program's.
    queued: Duration,
    /// If not, its real time past its CPU time is the machine's fault too. The system reports a
    /// wait only when it is over, and on a busy machine we may see the program's end late.
    has_slept: bool,
    streams: Option<Streams>,
    stderr_tail: Receiver<String>,
    usage: Usage,
    ending: Option<Ending>,
}

impl Program {
    /// Measures the program, and finishes with it if it has ended or has to be stopped.
    fn poll(&mut self, cancel: bool) -> Result<()> {
        let ended = self.process.has_ended()?;
        let elapsed = self.process.started.elapsed();
        let awake = self.process.cpu_if_awake();
        if !ended || elapsed > self.limits.wall {
            self.queued = self.queued.max(self.process.time_queued());
        }
        self.usage.wall = elapsed.saturating_sub(self.queued);
        if let Some(Streams::Output(file)) = &self.streams {
            self.usage.output = file.metadata()?.len();
        }
        if ended {
            return self.finish(None);
        }
        match awake {
            Some(cpu) => self.usage.wall = self.usage.wall.min(cpu),
            // A process that has just ended is not awake either.
            None if self.process.has_ended()? => return self.finish(None),
            None => self.has_slept = true,
        }
        self.usage.memory = self.usage.memory.max(self.process.memory());
        // A little more time shows how near a miss it was.
        let with_grace = Limits {
            wall: self.limits.wall.mul_f64(1.25),
            ..self.limits
        };
        match self.usage.exceeds(&with_grace) {
            Some(resource) => self.finish(Some(Ending::Exceeded(resource))),
            None if cancel => self.finish(Some(Ending::Cancelled)),
            None => Ok(()),
        }
    }

    fn finish(&mut self, stopped: Option<Ending>) -> Result<()> {
        let (own_ending, cpu, memory) = self.process.finish()?;
        self.usage.cpu = cpu;
        if !self.has_slept {
            self.usage.wall = self.usage.wall.min(cpu);
        }
        self.usage.memory = self.usage.memory.max(memory);
        let exceeded = self.usage.exceeds(&self.limits).map(Ending::Exceeded);
        self.ending = exceeded.or(stopped).or(Some(own_ending));
        if self.ending == Some(self.success)
            && let Some(Streams::Pipes(mut reader, writer)) = self.streams.take()
        {
            // The other side sees the end of its input, and may still write without harm.
            drop(writer);
            thread::spawn(move || io::copy(&mut reader, &mut io::sink()));
        }
        Ok(())
    }

    fn into_run(self) -> Run {
        // Only a descendant that escaped being killed can still hold stderr open.
        let stderr = self.stderr_tail.recv_timeout(LAST_WORDS);
        Run {
            ending: self.ending.expect("it was watched to its end"),
            usage: self.usage,
            stderr: stderr.unwrap_or_default(),
        }
    }
}

fn read_tail(mut stderr: ChildStderr, mut copy: Option<File>, mut room: u64) -> String {
    let (mut tail, mut chunk) = (Vec::new(), [0; 4 * STDERR_KEPT]);
    while let Ok(length @ 1..) = stderr.read(&mut chunk) {
        if let Some(file) = copy.as_mut().filter(|_| room > 0) {
            let _ = file.write_all(&chunk[..length]);
            room = room.saturating_sub(length as u64);
        }
        tail.extend_from_slice(&chunk[..length]);
        tail.drain(..tail.len().saturating_sub(STDERR_KEPT));
    }
    String::from_utf8_lossy(&tail).into_owned()
}
