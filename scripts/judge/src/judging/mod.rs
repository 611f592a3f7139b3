//! Gives a solution its verdict on a case.

mod cases;
mod compare;
mod diff;
mod parallel;
mod referee;
pub mod report;
mod text;
mod verdict;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

pub use self::cases::Case;
use self::compare::{Comparison, Outcome};
pub use self::parallel::{Task, default_jobs, run_in_order};
use self::referee::Referee;
use self::text::read_clean;
pub use self::verdict::{CaseResult, Verdict, megabytes};
use crate::process::launch::{self, Job, Launcher, Limits, Run};
use crate::project::settings::{MEGABYTE, Program};
use crate::project::workspace::{Problem, Workspace};

/// One problem's limits and way of checking.
pub struct Judge {
    problem: String,
    pub limits: Limits,
    /// For checkers, interactors, generators and references, which may be slow.
    pub helper_limits: Limits,
    comparison: Comparison,
    checker: Option<Referee>,
    interactor: Option<Referee>,
}

impl Judge {
    /// Builds the problem's checker and interactor.
    pub fn new(workspace: &Workspace, problem: &Problem) -> Result<Self> {
        let settings = &problem.settings;
        let build = |role: &'static str, program: &Option<Program>| {
            let built = program
                .as_ref()
                .map(|program| Referee::build(workspace, problem, program));
            built.transpose().context(role)
        };
        let time = settings.time_limit.0;
        let limits = Limits {
            cpu: time,
            // In a dialogue, the clock also runs while the interactor thinks.
            wall: match settings.interactor {
                Some(_) => 2 * time + Duration::from_secs(1),
                None => time,
            },
            memory: settings.memory(),
            output: settings.output(),
            stack: settings.memory(),
        };
        let (patience, room) = (
            10 * time.max(Duration::from_secs(1)),
            limits.memory.max(2048 * MEGABYTE),
        );
        Ok(Self {
            problem: problem.name.clone(),
            limits,
            helper_limits: Limits {
                cpu: patience,
                wall: patience,
                memory: room,
                output: room,
                ..limits
            },
            comparison: Comparison::of(settings),
            checker: build("checker", &settings.checker)?,
            interactor: build("interactor", &settings.interactor)?,
        })
    }

    /// The cases of a folder in natural order. Finding none is an error.
    pub fn cases(&self, folder: &Path) -> Result<Vec<Case>> {
        cases::find(folder)
    }

    /// The checker's and the interactor's files.
    pub fn program_files(&self) -> Vec<PathBuf> {
        self.checker
            .iter()
            .chain(&self.interactor)
            .flat_map(Referee::files)
            .collect()
    }

    /// Judges any executable on the cases, in parallel, and prints nothing.
    pub fn run_all(&self, executable: &Path, cases: &[Case]) -> Result<Vec<CaseResult>> {
        let executable = &std::path::absolute(executable)?;
        let tasks: Vec<_> = cases
            .iter()
            .map(|case| Task {
                judge: self,
                executable,
                case,
            })
            .collect();
        let mut results = Vec::new();
        run_in_order(&tasks, default_jobs(), |result| results.push(result))?;
        Ok(results)
    }

    /// Judges one case. Whatever prevents that becomes the verdict FAIL.
    pub fn run(&self, launcher: &mut Launcher, executable: &Path, case: &Case) -> CaseResult {
        let (decision, run) = match self.execute(launcher, executable, case) {
            Ok((run, interaction)) => (self.decide(launcher, case, &run, interaction), Some(run)),
            Err(error) => (Err(error), None),
        };
        let decision = decision.unwrap_or_else(|error| (Verdict::Unjudged, format!("{error:#}")));
        CaseResult::new(&self.problem, &case.name, decision, run.as_ref())
    }

    /// Runs the solution, and beside it the interactor if there is one.
    fn execute(
        &self,
        launcher: &mut Launcher,
        executable: &Path,
        case: &Case,
    ) -> Result<(Run, Option<Run>)> {
        let (solution, output) = (Job::new(executable, self.limits), launcher.file(OUTPUT));
        let Some(interactor) = &self.interactor else {
            answer_of(case)?;
            let input = text::as_input(&case.input, launcher.file("unmarked-input"))?;
            return Ok((launcher.run(solution, Some(&input), &output)?, None));
        };
        launch::create_anew(&output)?;
        let interactor = self.referee_job(interactor, launcher, case)?;
        let [run, interaction] = launcher.converse([solution, interactor])?;
        Ok((run, Some(interaction)))
    }

    /// Limits and crashes come first, so a late wrong answer is TLE.
    fn decide(
        &self,
        launcher: &mut Launcher,
        case: &Case,
        run: &Run,
        interaction: Option<Run>,
    ) -> Result<(Verdict, String)> {
        if let Some(decision) = Verdict::of_ending(run, &self.limits) {
            return Ok(decision);
        }
        if let Some(interaction) = interaction {
            let decision = referee::decision("interactor", &interaction)?;
            if decision.0 != Verdict::Accepted || self.checker.is_none() {
                return Ok(decision);
            }
        }
        let answer = answer_of(case)?;
        if let Some(checker) = &self.checker {
            let job = self.referee_job(checker, launcher, case)?;
            let remarks = launcher.file("checker-stdout");
            let mut check = launcher.run(job, None, &remarks)?;
            if check.stderr.is_empty() {
                check.stderr = String::from_utf8_lossy(&fs::read(remarks)?).into_owned();
            }
            return referee::decision("checker", &check);
        }
        let output = fs::read(launcher.file(OUTPUT))?;
        Ok(
            match self.comparison.compare(&read_clean(answer)?, &output) {
                Outcome::Same => (Verdict::Accepted, String::new()),
                Outcome::Close(remark) => (Verdict::Accepted, remark),
                Outcome::Different(diff) => (Verdict::WrongAnswer, diff),
            },
        )
    }

    /// A referee gets clean copies of the sample files, as it would on the real judge.
    fn referee_job(&self, referee: &Referee, launcher: &Launcher, case: &Case) -> Result<Job> {
        let copy = |path: &Path, name| -> Result<PathBuf> {
            let copy = launcher.file(name);
            launch::create_anew(&copy)?.write_all(&read_clean(path)?)?;
            Ok(copy)
        };
        let input = copy(&case.input, "clean-input")?;
        let answer = case
            .answer
            .as_ref()
            .map(|path| copy(path, "clean-answer"))
            .transpose()?;
        Ok(referee.job(
            self.helper_limits,
            &input,
            &launcher.file(OUTPUT),
            answer.as_deref(),
        ))
    }
}

/// The scratch file that gets the solution's output, or the interactor's report for the checker.
const OUTPUT: &str = "solution-stdout";

fn answer_of(case: &Case) -> Result<&Path> {
    let missing = || format!("{} has no .out or .ans beside it", case.input.display());
    case.answer.as_deref().with_context(missing)
}
