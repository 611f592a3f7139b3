//! Checkers and interactors, which follow the conventions of testlib or of Kattis.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::cases::Case;
use super::scratch::OUTPUT;
use super::text::read_clean;
use super::verdict::Verdict;
use crate::process::build::Checks;
use crate::process::launch::{self, Ending, Job, Launcher, Limits, Run};
use crate::process::program::Runnable;
use crate::project::settings::{Program, Protocol};
use crate::project::workspace::{Problem, Workspace};
use crate::ui::terminal;

const KATTIS_ACCEPTED: i32 = 42;
const KATTIS_WRONG: i32 = 43;
/// The scratch folder where a Kattis validator leaves its reason.
const FEEDBACK: &str = "feedback";
/// All of it, because testlib's verdict comes before a comment of any length.
const STDERR: &str = "referee-stderr";

pub struct Referee {
    role: &'static str,
    program: Runnable,
    protocol: Protocol,
    full_score: Option<f64>,
}

impl Referee {
    pub fn build(
        workspace: &Workspace,
        problem: &Problem,
        role: &'static str,
        written: &Program,
    ) -> Result<Self> {
        Ok(Self {
            role,
            program: Runnable::build(workspace, problem, written, Checks::Off).context(role)?,
            protocol: problem.settings.protocol,
            full_score: problem.settings.full_score,
        })
    }

    /// A referee gets clean copies of the sample files, as it would on the real judge.
    pub fn job(&self, launcher: &Launcher, case: &Case, limits: Limits) -> Result<Job> {
        let copy = |text: &[u8], name| -> Result<PathBuf> {
            let copy = launcher.file(name);
            launch::create_anew(&copy)?.write_all(text)?;
            Ok(copy)
        };
        let input = copy(&read_clean(&case.input)?, "clean-input")?;
        let answer = case.answer.as_deref().map(read_clean).transpose()?;
        let answer_file = copy(answer.as_deref().unwrap_or_default(), "clean-answer")?;
        let job = self.program.job(limits).copy_stderr(&launcher.file(STDERR));
        Ok(match self.protocol {
            Protocol::Testlib => job
                .args([input, launcher.file(OUTPUT)])
                .args(answer.map(|_| answer_file)),
            Protocol::Kattis => {
                // The format promises that the folder's path ends with a separator.
                let feedback = launcher.file(FEEDBACK).join("");
                let _ = fs::remove_dir_all(&feedback);
                fs::create_dir(&feedback)?;
                job.args([input, answer_file, feedback])
                    .success(KATTIS_ACCEPTED)
            }
        })
    }

    /// Runs a checker on the output in the scratch folder.
    pub fn check(
        &self,
        launcher: &mut Launcher,
        case: &Case,
        limits: Limits,
    ) -> Result<(Verdict, String)> {
        let (job, remarks) = (self.job(launcher, case, limits)?, launcher.file("remarks"));
        let stdin = (self.protocol == Protocol::Kattis).then(|| launcher.file(OUTPUT));
        let mut run = launcher.run(job, stdin.as_deref(), &remarks)?;
        if run.stderr.is_empty() {
            run.stderr = String::from_utf8_lossy(&fs::read(remarks)?).into_owned();
        }
        self.decision(launcher, &run)
    }

    /// Reads the decision from the way that the referee ended.
    pub fn decision(&self, launcher: &Launcher, run: &Run) -> Result<(Verdict, String)> {
        let role = self.role;
        let message = fs::read(launcher.file(FEEDBACK).join("judgemessage.txt"));
        let message = String::from_utf8_lossy(message.as_deref().unwrap_or_default());
        let said = match terminal::end_of_stderr(&format!("{}\n{message}", run.stderr.trim_end())) {
            comment if comment.is_empty() => comment,
            comment => format!(": {comment}"),
        };
        let accepted = Ok((Verdict::Accepted, String::new()));
        let wrong = |reason| Ok((Verdict::WrongAnswer, reason));
        let rejected = wrong(format!("rejected by the {role}{said}"));
        let Ending::Exited(status) = run.ending else {
            bail!("the {role} {}{said}", run.ending);
        };
        let stderr = fs::read(launcher.file(STDERR))?;
        let stderr = String::from_utf8_lossy(&stderr);
        let after = |start| {
            let mut lines = stderr.lines().chain(run.stderr.lines());
            lines.find_map(|line| line.strip_prefix(start))
        };
        match (self.protocol, status) {
            (Protocol::Kattis, KATTIS_ACCEPTED) => accepted,
            (Protocol::Kattis, KATTIS_WRONG) => rejected,
            // `_pc(n)` exits with n, whatever that status means otherwise.
            (Protocol::Testlib, _) if after("partially correct").is_some() => rejected,
            (Protocol::Testlib, 0) => accepted,
            (_, 1 | 2) if is_broken_python(&run.stderr) => bail!("the {role} has a mistake{said}"),
            // Wrong answer, wrong format, extra output, and an early end of output.
            (Protocol::Testlib, 1 | 2 | 4 | 8) => rejected,
            (Protocol::Testlib, 7) => {
                let points = after("points ").and_then(|rest| rest.split_whitespace().next());
                let points = points.and_then(|points| points.parse::<f64>().ok());
                match (points, self.full_score) {
                    (Some(points), Some(full)) if points >= full => accepted,
                    (_, Some(full)) => wrong(format!("the {role} gave less than {full}{said}")),
                    (_, None) => wrong(format!(
                        "the {role} gave a score{said}\nTo accept a score, set `full-score` in \
                         the problem's Cargo.toml."
                    )),
                }
            }
            (Protocol::Testlib, KATTIS_ACCEPTED | KATTIS_WRONG) => bail!(
                "the {role} {}{said}\nIf it is made for Kattis, set `protocol = \"kattis\"`.",
                run.ending
            ),
            _ => bail!("the {role} {}{said}", run.ending),
        }
    }
}

/// Python ends with testlib's statuses for a wrong answer. A failed `assert` or `int(…)` does mean
/// that, but these errors are the script's own.
fn is_broken_python(stderr: &str) -> bool {
    let errors = "SyntaxError IndentationError TabError NameError ImportError ModuleNotFoundError";
    let last = stderr.lines().last().unwrap_or_default();
    let (name, reason) = last.split_once(": ").unwrap_or_default();
    errors.split(' ').any(|error| error == name) || reason.starts_with("can't open file '")
}
