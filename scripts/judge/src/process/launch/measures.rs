//! The limits of a run, what it used, and how it ended.

use std::time::Duration;

use serde::{Deserialize, Serialize};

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
    pub(super) fn exceeds(&self, limits: &Limits) -> Option<Resource> {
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
            Self::Signalled(signal) => write!(f, "was killed by {}", describe(signal)),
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

/// Such as "signal 11 (SIGSEGV)".
#[cfg(unix)]
fn describe(signal: i32) -> String {
    use std::os::unix::process::ExitStatusExt;
    std::process::ExitStatus::from_raw(signal)
        .to_string()
        .replace(':', "")
}

#[cfg(not(unix))]
fn describe(signal: i32) -> String {
    format!("signal {signal}")
}
