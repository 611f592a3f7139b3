//! `judge test`.

use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use itertools::Itertools;

use crate::judging::report;
use crate::judging::{self, Case, CaseResult, Judge, Task, Verdict};
use crate::process::build;
use crate::project::settings::{Megabytes, Seconds};
use crate::project::workspace::{Problem, Workspace};
use crate::ui::terminal;

#[derive(clap::Args, Default)]
pub struct Args {
    /// The problems to judge [default: the current folder's, or else all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Take one problem's cases from this folder instead of samples/PROBLEM
    #[arg(long, value_name = "DIR")]
    samples: Option<PathBuf>,
    /// Use this time limit instead of the problem's
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<Seconds>,
    /// Use this memory limit instead of the problem's
    #[arg(long, value_name = "MB")]
    memory_limit: Option<Megabytes>,
    /// How many cases run at once [default: one a core, at most 8]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// Print the results as one JSON document
    #[arg(long)]
    json: bool,
    /// Also write the results to a JUnit XML file
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let workspace = Workspace::load()?;
    let mut problems = workspace.select(&args.problems)?;
    ensure!(
        args.samples.is_none() || problems.len() == 1,
        "--samples holds one problem's cases: name that problem"
    );
    for Problem {
        samples, settings, ..
    } in &mut problems
    {
        *samples = args.samples.as_ref().unwrap_or(samples).clone();
        settings.time_limit = args.time_limit.unwrap_or(settings.time_limit);
        settings.memory_limit = args.memory_limit.or(settings.memory_limit);
    }
    test(&workspace, &problems, &args).map(terminal::status)
}

/// Builds the problems, judges their samples and prints the verdicts. True if all passed.
pub fn samples(workspace: &Workspace, problems: &[Problem]) -> Result<bool> {
    test(workspace, problems, &Args::default())
}

fn test(workspace: &Workspace, problems: &[Problem], args: &Args) -> Result<bool> {
    let built = problems.iter().zip(build::solutions(workspace, problems)?);
    let (ready, unready): (Vec<_>, Vec<_>) = built
        .map(|(problem, executable)| Suite::prepare(workspace, problem, executable))
        .partition_result();
    let tasks: Vec<_> = ready.iter().flat_map(Suite::tasks).collect();

    let bar = terminal::progress("Judging", (tasks.len() + unready.len()) as u64);
    let mut results = Vec::new();
    let mut record = |result: CaseResult| {
        if !args.json {
            bar.suspend(|| terminal::say(&result));
        }
        bar.inc(1);
        results.push(result);
    };
    let jobs = args.jobs.map_or_else(judging::default_jobs, NonZero::get);
    judging::run_in_order(&tasks, jobs, &mut record)?;
    // Last, where a compile error is not scrolled away by other problems' cases.
    unready.into_iter().for_each(|result| record(*result));
    bar.finish_and_clear();

    terminal::say(if args.json {
        report::json(&results)
    } else {
        report::summary(&results)
    });
    if let Some(path) = &args.junit {
        report::write_junit(&results, path)?;
    }
    Ok(results.iter().all(CaseResult::passed))
}

/// A problem that is ready to be judged.
struct Suite {
    judge: Judge,
    executable: PathBuf,
    cases: Vec<Case>,
}

impl Suite {
    /// A problem that cannot be judged counts as one failure.
    fn prepare(
        workspace: &Workspace,
        problem: &Problem,
        executable: Result<PathBuf>,
    ) -> Result<Self, Box<CaseResult>> {
        let failure = |verdict| {
            move |error| {
                Box::new(CaseResult::new(
                    &problem.name,
                    "",
                    (verdict, format!("{error:#}")),
                    None,
                ))
            }
        };
        let executable = executable.map_err(failure(Verdict::CompileError))?;
        let judge = Judge::new(workspace, problem).map_err(failure(Verdict::Unjudged))?;
        let cases = judge
            .cases(&problem.samples)
            .map_err(failure(Verdict::Unjudged))?;
        Ok(Self {
            judge,
            executable,
            cases,
        })
    }

    fn tasks(&self) -> impl Iterator<Item = Task<'_>> {
        let Self {
            judge,
            executable,
            cases,
        } = self;
        cases.iter().map(move |case| Task {
            judge,
            executable,
            case,
        })
    }
}
