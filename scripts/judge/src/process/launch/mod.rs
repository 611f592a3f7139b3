//! Runs programs under limits and measures them.
//!
//! The programs are started by a *launcher*, a second copy of this executable that does nothing
//! else. It stays small, which matters because a child's peak memory starts from its parent's,
//! and it outlives the judge just long enough to clean up, however the judge ends.

mod attached;
mod dialogue;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(all(unix, not(target_os = "linux")))]
mod macos;
mod supervise;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::ffi::{OsStr, OsString};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

pub use self::supervise::serve;
#[cfg(unix)]
use self::unix as os;
#[cfg(windows)]
use self::windows as os;
use super::says_disk_is_full;

/// Sizes are in bytes.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: u64,
    pub output: u64,
    /// Applied on Linux. Elsewhere the linker fixes a program's stack.
    pub stack: u64,
    /// Whether memory counts once it is allocated. Linux then refuses to allocate past the limit,
    /// and Windows measures it.
    pub committed: bool,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Usage {
    pub cpu: Duration,
    /// On Linux, without the time spent waiting for a free core.
    pub wall: Duration,
    pub memory: u64,
    pub output: u64,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Resource {
    Cpu,
    Wall,
    Memory,
    Output,
}

impl Usage {
    fn exceeds(&self, limits: &Limits) -> Option<Resource> {
        let checks = [
            (self.memory > limits.memory, Resource::Memory),
            (self.output > limits.output, Resource::Output),
            (self.cpu > limits.cpu, Resource::Cpu),
            (self.wall > limits.wall, Resource::Wall),
        ];
        checks
            .into_iter()
            .find_map(|(over, resource)| over.then_some(resource))
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    /// Whether it was stopped or ended by itself.
    Exceeded(Resource),
    /// Stopped because the other side of its dialogue had already failed.
    Cancelled,
}

impl Ending {
    pub fn is_success(self) -> bool {
        self == Self::Exited(0)
    }
}

impl std::fmt::Display for Ending {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match *self {
            // Windows reports a crash as a status that is only known by its hexadecimal form.
            Self::Exited(code) if code < 0 => write!(f, "exited with status {code:#X}"),
            Self::Exited(code) => write!(f, "exited with status {code}"),
            Self::Signalled(signal) => write!(f, "was killed by {}", os::describe(signal)),
            Self::Exceeded(Resource::Cpu | Resource::Wall) => f.write_str("ran out of time"),
            Self::Exceeded(Resource::Memory) => f.write_str("used too much memory"),
            Self::Exceeded(Resource::Output) => f.write_str("wrote too much"),
            Self::Cancelled => f.write_str("was stopped"),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Run {
    pub ending: Ending,
    pub usage: Usage,
    /// Only the end of it.
    pub stderr: String,
}

/// Those streams of a new process that were piped.
struct Pipes {
    stdin: Option<ChildStdin>,
    stdout: Option<ChildStdout>,
    stderr: Option<ChildStderr>,
}

impl Pipes {
    fn take(child: &mut Child) -> Self {
        Self {
            stdin: child.stdin.take(),
            stdout: child.stdout.take(),
            stderr: child.stderr.take(),
        }
    }
}

/// A path or an argument. JSON has no string for those that are not Unicode.
#[derive(Serialize, Deserialize)]
enum Word {
    Text(String),
    Raw(OsString),
}

impl Word {
    fn new(word: impl AsRef<OsStr>) -> Self {
        let word = word.as_ref();
        word.to_str()
            .map_or_else(|| Self::Raw(word.into()), |text| Self::Text(text.into()))
    }

    fn as_path(&self) -> &Path {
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
    limits: Limits,
    /// The exit status that does not end a dialogue as a failure.
    success: i32,
    stderr_copy: Option<Word>,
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
    fn command(&self, scratch: &Path) -> Result<(Command, Option<TempDir>)> {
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

    fn cannot_run(&self) -> String {
        format!("cannot run {}", self.program.as_path().display())
    }
}

/// How long to wait for the rest of what an ended program wrote, which a verdict may rest on.
const LAST_WORDS: Duration = Duration::from_secs(10);
const LAUNCHER_GONE: &str = "the process that runs the programs has stopped";
const NO_FOLDER: &str = "cannot make a temporary folder";

#[derive(Serialize, Deserialize)]
enum Request {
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

type Response = Result<Vec<Run>, String>;

/// The judge's end of a launcher, which does one run at a time.
pub struct Launcher {
    process: Child,
    responses: BufReader<ChildStdout>,
    scratch: TempDir,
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

fn send(pipe: &mut impl Write, message: &impl Serialize) -> Result<()> {
    let line = serde_json::to_string(message)? + "\n";
    Ok(pipe.write_all(line.as_bytes())?)
}

/// Replaces a scratch file. Truncating it instead makes ext4 write it to the disk on close.
pub fn create_anew(path: &Path) -> std::io::Result<std::fs::File> {
    let _ = std::fs::remove_file(path);
    std::fs::File::create(path)
}
