//! What became of a case.

use std::fmt;

use crate::process::launch::{Ending, Limits, Resource, Run, Usage};
use crate::project::settings::MEGABYTE;
use crate::ui::terminal::{self, BAD, GOOD, WARNING};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    /// The case could not be judged, through no fault of the solution.
    Unjudged,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
            Self::CompileError => "CE",
            Self::Unjudged => "FAIL",
        }
    }

    /// The verdict and its reason, if the way a solution ended already decides them.
    pub fn of_ending(run: &Run, limits: &Limits) -> Option<(Self, String)> {
        let size = |bytes| format!("over the limit of {} MB", megabytes(bytes));
        Some(match run.ending {
            Ending::Exited(0) | Ending::Cancelled => return None,
            Ending::Exceeded(Resource::Cpu) => (
                Self::TimeLimit,
                format!("over the limit of {:?}", limits.cpu),
            ),
            Ending::Exceeded(Resource::Wall) => {
                let (wall, limit) = (run.usage.wall, limits.wall);
                let mut reason = format!("{wall:.2?} of real time, over the limit of {limit:?}");
                if run.usage.cpu < wall / 2 {
                    reason += "\nThe solution was asleep or waiting. In an interactive problem, \
                               flush after each question, and read line by line.";
                }
                (Self::TimeLimit, reason)
            }
            Ending::Exceeded(Resource::Memory) if run.usage.memory <= limits.memory => (
                Self::MemoryLimit,
                size(limits.memory)
                    + ": this judge also counts memory that is allocated but not used",
            ),
            Ending::Exceeded(Resource::Memory) => (Self::MemoryLimit, size(limits.memory)),
            Ending::Exceeded(Resource::Output) => (Self::OutputLimit, size(limits.output)),
            _ if refused_allocation(&run.stderr) > Some(limits.memory) => {
                (Self::MemoryLimit, size(limits.memory))
            }
            ending => (Self::RuntimeError, ending.to_string()),
        })
    }
}

/// The size of the allocation over which a Rust program aborted. It never shows as memory used.
fn refused_allocation(stderr: &str) -> Option<u64> {
    let (_, rest) = stderr.rsplit_once("memory allocation of ")?;
    rest.split_once(" bytes failed")?.0.parse().ok()
}

pub fn megabytes(bytes: u64) -> f64 {
    bytes as f64 / MEGABYTE as f64
}

pub struct CaseResult {
    pub problem: String,
    /// Empty when the verdict is the whole problem's.
    pub name: String,
    pub verdict: Verdict,
    /// None when nothing ran.
    pub usage: Option<Usage>,
    /// The reason or a remark, in printable lines.
    pub message: String,
    /// The end of the solution's stderr, in printable lines.
    pub stderr: String,
    /// The overflow or the debug assertion that stopped the checked build, with its place.
    pub failed_check: Option<String>,
    /// The case's input, output and so on, each under its title. They replace `stderr`.
    pub(super) details: Vec<String>,
    /// What only the checked build printed, under its title.
    pub(super) debug_prints: Option<String>,
}

impl CaseResult {
    pub fn new(
        problem: &str,
        name: &str,
        (verdict, message): (Verdict, String),
        run: Option<&Run>,
    ) -> Self {
        Self {
            problem: problem.into(),
            name: terminal::printable(name).replace('\n', "\\n"),
            verdict,
            usage: run.map(|run| run.usage),
            message: terminal::printable(&message),
            stderr: run.map_or_else(String::new, |run| terminal::end_of_stderr(&run.stderr)),
            failed_check: None,
            details: Vec::new(),
            debug_prints: None,
        }
    }

    pub fn add_remark(&mut self, remark: &str) {
        if !self.message.is_empty() {
            self.message.push('\n');
        }
        self.message += &terminal::printable(remark);
    }

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }
}

/// Shows the verdict line, and under it the reason and the details.
impl fmt::Display for CaseResult {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let style = if self.passed() { GOOD } else { BAD };
        let usage = self.usage.map_or_else(String::new, |usage| {
            format!(
                "{:.1} ms {:6.1} MB",
                usage.cpu.as_secs_f64() * 1e3,
                megabytes(usage.memory)
            )
        });
        write!(
            f,
            "{style}{:4}{style:#} {usage:>19}  {}",
            self.verdict.code(),
            self.problem
        )?;
        if !self.name.is_empty() {
            write!(f, "/{}", self.name)?;
        }
        if !self.message.is_empty() {
            write!(f, "\n{}", terminal::indent(&self.message))?;
        }
        if let Some(check) = &self.failed_check {
            write!(f, "\n{WARNING}{}{WARNING:#}", terminal::indent(check))?;
        }
        for detail in self.details.iter().chain(&self.debug_prints) {
            write!(f, "\n{}", terminal::indent(detail))?;
        }
        if self.details.is_empty() && !self.passed() && !self.stderr.is_empty() {
            let stderr = format!("stderr ends:\n{}", terminal::indent(&self.stderr));
            write!(f, "\n{}", terminal::indent(&stderr))?;
        }
        Ok(())
    }
}
