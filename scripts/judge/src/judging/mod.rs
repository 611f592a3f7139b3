//! Gives a solution its verdict on a case.

mod cases;
mod checks;
mod committed;
mod compare;
mod details;
mod diff;
pub mod habits;
mod numbers;
mod parallel;
mod referee;
pub mod report;
mod text;
mod verdict;
pub mod watch;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

pub use self::cases::{Case, find as cases};
use self::compare::{Comparison, Outcome};
pub use self::details::Show;
pub use self::parallel::{Task, default_jobs, run_in_order};
use self::referee::Referee;
use self::text::read_clean;
pub use self::text::without_mark;
pub use self::verdict::{CaseResult, Verdict, megabytes};
use crate::process::launch::{self, Ending, Job, Launcher, Limits, Resource, Run};
use crate::project::settings::{MEGABYTE, Program};
use crate::project::sites::Site;
use crate::project::workspace::{Problem, Workspace};

// Files in the launcher's scratch folder.
/// The solution's output, or the interactor's report for the checker.
const OUTPUT: &str = "solution-stdout";
const STDERR: &str = "solution-stderr";
const TRANSCRIPT: &str = "transcript";

/// A transcript of this size may have slowed its dialogue down.
const LONG_TRANSCRIPT: u64 = 100_000;

/// One problem's limits and way of checking.
pub struct Judge {
    problem: String,
    root: PathBuf,
    pub limits: Limits,
    /// For checkers, interactors, generators and references, which may be slow.
    pub helper_limits: Limits,
    pub show: Show,
    /// Whether an overflow inside std is traced back to the solution's line, which is slow.
    pub finds_callers: bool,
    env: BTreeMap<String, String>,
    comparison: Comparison,
    checker: Option<Referee>,
    interactor: Option<Referee>,
}

/// A run of the solution, and of the interactor if there is one.
struct Attempt {
    run: Run,
    interaction: Option<Run>,
}

impl Judge {
    /// Builds the problem's checker and interactor. `site` is where the solution is to go.
    pub fn new(workspace: &Workspace, problem: &Problem, site: &Site) -> Result<Self> {
        let settings = &problem.settings;
        let build = |role, program: &Option<Program>| {
            let build = |program| Referee::build(workspace, problem, role, program);
            program.as_ref().map(build).transpose()
        };
        let time = settings.time_limit.0;
        let stack = site.stack_limit.map(|it| u64::from(it.get()) * MEGABYTE);
        let limits = Limits {
            cpu: time,
            // In a dialogue, the clock also runs while the interactor thinks.
            wall: match settings.interactor {
                Some(_) => 2 * time + Duration::from_secs(1),
                None => time,
            },
            memory: settings.memory(),
            output: settings.output(),
            stack: stack.unwrap_or(settings.memory()),
            committed: site.committed_memory,
        };
        let patience = 10 * time.max(Duration::from_secs(1));
        let room = limits.memory.max(2048 * MEGABYTE);
        Ok(Self {
            problem: problem.name.clone(),
            root: workspace.root().into(),
            limits,
            helper_limits: Limits {
                cpu: patience,
                wall: patience,
                memory: room,
                output: room,
                stack: settings.memory(),
                committed: false,
            },
            show: Show::Reasons,
            finds_callers: true,
            env: site.env.clone(),
            comparison: Comparison::of(settings, site),
            checker: build("checker", &settings.checker)?,
            interactor: build("interactor", &settings.interactor)?,
        })
    }

    /// Judges any executable on the cases, in parallel, and prints nothing.
    pub fn run_all(&self, executable: &Path, cases: &[Case]) -> Result<Vec<CaseResult>> {
        let executable = &std::path::absolute(executable)?;
        let task = |case| Task {
            judge: self,
            executable,
            checked: None,
            case,
        };
        let (tasks, mut results) = (Vec::from_iter(cases.iter().map(task)), Vec::new());
        run_in_order(&tasks, default_jobs(), |result| results.push(result))?;
        Ok(results)
    }

    /// Judges one case. Whatever prevents that becomes the verdict FAIL. The `checked` build, if
    /// there is one, runs afterwards, and has no say in the verdict.
    pub fn run(
        &self,
        launcher: &mut Launcher,
        executable: &Path,
        checked: Option<&Path>,
        case: &Case,
    ) -> CaseResult {
        let unjudged = |error| (Verdict::Unjudged, format!("{error:#}"));
        let attempt = match self.attempt(launcher, executable, case) {
            Ok(attempt) => attempt,
            Err(error) => return CaseResult::new(&self.problem, &case.name, unjudged(error), None),
        };
        let decision = self.decide(launcher, case, &attempt).and_then(|decision| {
            if matches!(decision.0, Verdict::WrongAnswer | Verdict::RuntimeError) {
                launcher.check_room(&attempt.run)?;
            }
            Ok(decision)
        });
        let decision = decision.unwrap_or_else(unjudged);
        let mut result = CaseResult::new(&self.problem, &case.name, decision, Some(&attempt.run));
        self.add_details(launcher, case, &mut result);
        if let Some(checked) = checked
            && let Err(error) = self.check(launcher, checked, case, &attempt.run, &mut result)
        {
            result.add_remark(&format!("overflow is not checked: {error:#}"));
        }
        result
    }

    /// The solution as its judge starts it.
    pub fn job(&self, executable: &Path, limits: Limits) -> Job {
        let env = self.env.iter();
        env.fold(Job::new(executable, limits), |job, (name, value)| {
            job.env(name, value)
        })
    }

    /// The same, with its stderr kept if that may be shown.
    fn solution_job(&self, launcher: &Launcher, executable: &Path, limits: Limits) -> Job {
        let job = self.job(executable, limits);
        match self.show {
            Show::Reasons => job,
            _ => job.copy_stderr(&launcher.file(STDERR)),
        }
    }

    /// The run that the verdict rests on.
    fn attempt(&self, launcher: &mut Launcher, executable: &Path, case: &Case) -> Result<Attempt> {
        let job = self.solution_job(launcher, executable, self.limits);
        let mut attempt = self.execute(launcher, job, case, self.shows_dialogue())?;
        if attempt.run.ending == Ending::Exceeded(Resource::Wall)
            && fs::metadata(launcher.file(TRANSCRIPT)).is_ok_and(|it| it.len() > LONG_TRANSCRIPT)
            && self.interactor.is_some()
        {
            let job = self.solution_job(launcher, executable, self.limits);
            attempt = self.execute(launcher, job, case, false)?;
        }
        if self.limits.committed && cfg!(target_os = "linux") {
            return self.explain_crash(launcher, executable, case, attempt);
        }
        Ok(attempt)
    }

    /// Runs the solution, and beside it the interactor if there is one.
    fn execute(
        &self,
        launcher: &mut Launcher,
        solution: Job,
        case: &Case,
        with_transcript: bool,
    ) -> Result<Attempt> {
        let output = launcher.file(OUTPUT);
        let (run, interaction) = match &self.interactor {
            None => {
                let input = text::as_input(&case.input, launcher.file("unmarked-input"))?;
                (launcher.run(solution, Some(&input), &output)?, None)
            }
            Some(interactor) => {
                launch::create_anew(&output)?;
                let jobs = [
                    solution,
                    interactor.job(launcher, case, self.helper_limits)?,
                ];
                let transcript = with_transcript.then(|| launcher.file(TRANSCRIPT));
                let [run, interaction] = launcher.converse(jobs, transcript.as_deref())?;
                (run, Some(interaction))
            }
        };
        Ok(Attempt { run, interaction })
    }

    /// Limits and crashes come first, so a late wrong answer is TLE.
    fn decide(
        &self,
        launcher: &mut Launcher,
        case: &Case,
        attempt: &Attempt,
    ) -> Result<(Verdict, String)> {
        if let Some(decision) = Verdict::of_ending(&attempt.run, &self.limits) {
            return Ok(decision);
        }
        if let Some((interactor, run)) = self.interactor.as_ref().zip(attempt.interaction.as_ref())
        {
            let decision = interactor.decision(launcher, run)?;
            if decision.0 != Verdict::Accepted || self.checker.is_none() {
                return Ok(decision);
            }
        }
        let answer = case.answer.as_deref().with_context(|| {
            let input = case.input.strip_prefix(&self.root).unwrap_or(&case.input);
            format!("{} has no .out or .ans beside it", input.display())
        })?;
        if let Some(checker) = &self.checker {
            return checker.check(launcher, case, self.helper_limits);
        }
        let (answer, output) = (read_clean(answer)?, fs::read(launcher.file(OUTPUT))?);
        Ok(match self.comparison.compare(&answer, &output) {
            Outcome::Same => (Verdict::Accepted, String::new()),
            Outcome::Close(remark) => (Verdict::Accepted, remark),
            Outcome::Different(diff) => (Verdict::WrongAnswer, diff),
        })
    }
}
