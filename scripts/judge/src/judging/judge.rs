//! How one problem is run and checked.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use super::cases::Case;
use super::compare::Comparison;
use super::referee::Referee;
use super::scratch::{OUTPUT, STDERR, TRANSCRIPT};
use super::text;
use crate::process::launch::{self, Job, Launcher, Limits, Run};
use crate::project::settings::{MEGABYTE, Program};
use crate::project::sites::Site;
use crate::project::workspace::{Problem, Workspace};

#[derive(Clone, Copy, PartialEq)]
pub enum Show {
    /// Only the reason, and the end of stderr.
    Reasons,
    /// Also those texts of a failure that are short.
    ShortFailures,
    /// All texts of every case, in full.
    Everything,
}

/// One problem's limits and way of checking.
pub struct Judge {
    pub(super) problem: String,
    pub(super) root: PathBuf,
    pub limits: Limits,
    /// For checkers, interactors, generators and references, which may be slow.
    pub helper_limits: Limits,
    pub show: Show,
    /// Whether an overflow inside std is traced back to the solution's line, which is slow.
    pub finds_callers: bool,
    env: BTreeMap<String, String>,
    pub(super) comparison: Comparison,
    pub(super) checker: Option<Referee>,
    pub(super) interactor: Option<Referee>,
}

/// A run of the solution, and of the interactor if there is one.
pub(super) struct Attempt {
    pub(super) run: Run,
    pub(super) interaction: Option<Run>,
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
        let limits = Limits {
            cpu: time,
            // In a dialogue, the clock also runs while the interactor thinks.
            wall: match settings.interactor {
                Some(_) => 2 * time + Duration::from_secs(1),
                None => time,
            },
            memory: settings.memory(),
            output: settings.output(),
            stack: site.stack(settings),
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

    /// The solution as its judge starts it.
    pub fn job(&self, executable: &Path, limits: Limits) -> Job {
        let env = self.env.iter();
        env.fold(Job::new(executable, limits), |job, (name, value)| {
            job.env(name, value)
        })
    }

    /// The same, with its stderr kept if that may be shown.
    pub(super) fn solution_job(
        &self,
        launcher: &Launcher,
        executable: &Path,
        limits: Limits,
    ) -> Job {
        let job = self.job(executable, limits);
        match self.show {
            Show::Reasons => job,
            _ => job.copy_stderr(&launcher.file(STDERR)),
        }
    }

    /// Runs the solution, and beside it the interactor if there is one.
    pub(super) fn execute(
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
}
