//! `judge test`.

use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, anyhow, ensure};
use itertools::Itertools;

use crate::judging::watch::Watcher;
use crate::judging::{self, Case, CaseResult, Judge, Show, Task, Verdict, habits, report};
use crate::process::build::{self, CompileError, Solution};
use crate::project::output;
use crate::project::settings::{Megabytes, Seconds, Tolerance};
use crate::project::sites::Sites;
use crate::project::workspace::{Problem, Selection, Workspace};
use crate::ui::terminal::{self, BOLD};

#[derive(clap::Args, Default)]
pub struct Args {
    /// The problems to judge [default: the current folder's, or else all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Run only this case, and show it in full
    #[arg(long = "case", short, value_name = "NAME")]
    cases: Vec<String>,
    /// Show the input, output, answer and stderr of every case
    #[arg(long, short)]
    verbose: bool,
    /// Run again whenever a source or a sample is saved
    #[arg(long, short)]
    watch: bool,
    /// Take one problem's cases from this folder instead of samples/PROBLEM
    #[arg(long, value_name = "DIR")]
    samples: Option<PathBuf>,
    /// Use this time limit instead of the problem's
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<Seconds>,
    /// Use this memory limit instead of the problem's
    #[arg(long, value_name = "MB")]
    memory_limit: Option<Megabytes>,
    /// Accept numbers within this absolute or relative error, such as 1e-6
    #[arg(long, value_name = "ERROR")]
    tolerance: Option<Tolerance>,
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
    let (mut workspace, mut selection) = select(&args)?;
    if !args.watch {
        return test(&workspace, &selection, &args).map(terminal::status);
    }
    let mut watcher = Watcher::new()?;
    loop {
        // Before the run, for what is saved during it; after, for the sources that it found.
        watcher.follow(&workspace, &selection);
        if let Err(error) = test(&workspace, &selection, &args) {
            terminal::report_error(&error);
        }
        watcher.follow(&workspace, &selection);
        (workspace, selection) = loop {
            terminal::note("Waiting for a change. Ctrl-C stops.");
            let changed = watcher.wait()?;
            let changed = terminal::printable(&workspace.relative(&changed).to_string_lossy());
            terminal::note(format!("\n{BOLD}== {changed} changed{BOLD:#}"));
            match select(&args) {
                Ok(selected) => break selected,
                Err(error) => terminal::report_error(&error),
            }
        };
    }
}

/// The problems, with the options in place of their own settings.
fn select(args: &Args) -> Result<(Workspace, Selection)> {
    let workspace = Workspace::load()?;
    let mut selection = workspace.select(&args.problems)?;
    let is_one = selection.problems.len() + selection.broken.len() == 1;
    ensure!(
        is_one || args.samples.is_none() && args.cases.is_empty(),
        "--samples and --case are about one problem's cases: name that problem"
    );
    for problem in &mut selection.problems {
        let settings = &mut problem.settings;
        ensure!(
            args.tolerance.is_none() || !is_one || !settings.has_referee(),
            "--tolerance does nothing here: {} has a checker or an interactor",
            problem.name
        );
        settings.time_limit = args.time_limit.unwrap_or(settings.time_limit);
        settings.memory_limit = args.memory_limit.or(settings.memory_limit);
        settings.tolerance = args.tolerance.or(settings.tolerance);
        if let Some(samples) = &args.samples {
            problem.samples = std::path::absolute(samples)?;
        }
    }
    if let Some(path) = &args.junit {
        output::check(&workspace, path)?;
    }
    Ok((workspace, selection))
}

/// Builds the problems, judges their samples and prints the verdicts. True if all passed.
pub fn samples(workspace: &Workspace, problems: &[Problem]) -> Result<bool> {
    let selection = Selection {
        problems: problems.to_vec(),
        broken: Vec::new(),
    };
    test(workspace, &selection, &Args::default())
}

fn test(workspace: &Workspace, selection: &Selection, args: &Args) -> Result<bool> {
    let Selection { problems, broken } = selection;
    let sites = Sites::load(&workspace.metadata)?;
    let built = problems.iter().zip(build::solutions(workspace, problems)?);
    let (mut suites, mut unready): (Vec<_>, Vec<_>) = built
        .map(|(problem, solution)| {
            let suite = solution.and_then(|it| Suite::new(workspace, &sites, problem, it, args));
            suite.map_err(|error| Box::new(unjudged(&problem.name, &error)))
        })
        .partition_result();
    unready.extend(broken.iter().map(|(name, why)| unjudged(name, why).into()));
    for suite in &mut suites {
        suite.keep_cases(&args.cases)?;
        super::warn_about(workspace, &sites, suite.problem, &suite.solution);
    }
    let tasks: Vec<_> = suites.iter().flat_map(Suite::tasks).collect();

    let bar = terminal::progress("Judging", (tasks.len() + unready.len()) as u64);
    let mut results: Vec<CaseResult> = Vec::new();
    let mut record = |mut result: CaseResult| {
        let is_wrong = |it: &CaseResult| it.verdict == Verdict::WrongAnswer;
        let earlier = results.iter().rev();
        let mut earlier = earlier.take_while(|it| it.problem == result.problem);
        if is_wrong(&result)
            && !earlier.any(is_wrong)
            && let Some(suite) = suites.iter().find(|it| it.problem.name == result.problem)
            && let Some(remark) =
                habits::mixed_output(workspace, suite.problem, &suite.solution.sources)
        {
            result.add_remark(&remark);
        }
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
        output::write(workspace, path, &report::junit(&results)?)?;
    }
    Ok(results.iter().all(CaseResult::passed))
}

/// A problem that cannot be judged counts as one failure.
fn unjudged(problem: &str, error: &anyhow::Error) -> CaseResult {
    // A checker's compile error lies under its context, and is not the solution's.
    let verdict = match error
        .chain()
        .next()
        .is_some_and(|it| it.is::<CompileError>())
    {
        true => Verdict::CompileError,
        false => Verdict::Unjudged,
    };
    CaseResult::new(problem, "", (verdict, format!("{error:#}")), None)
}

/// A problem that is ready to be judged.
struct Suite<'a> {
    problem: &'a Problem,
    solution: Solution,
    judge: Judge,
    cases: Vec<Case>,
}

impl<'a> Suite<'a> {
    fn new(
        workspace: &Workspace,
        sites: &Sites,
        problem: &'a Problem,
        solution: Solution,
        args: &Args,
    ) -> Result<Self> {
        let site = sites.get_or_other(&problem.settings.judge)?;
        let mut judge = Judge::new(workspace, problem, site)?;
        judge.show = match args {
            Args { json: true, .. } => Show::Reasons,
            _ if args.verbose || !args.cases.is_empty() => Show::Everything,
            _ => Show::ShortFailures,
        };
        let cases = judging::cases(&problem.samples).map_err(|error| {
            let root = workspace.root().join("").display().to_string();
            let reason = format!("{error:#}").replace(&root, "");
            match problem.settings.interactor {
                Some(_) => anyhow!(
                    "{reason}\nSave the interactor's input as 1.in, or play the judge yourself \
                     with `judge run {}`.",
                    problem.name
                ),
                None => anyhow!(reason),
            }
        })?;
        Ok(Self {
            cases,
            problem,
            solution,
            judge,
        })
    }

    /// With no names, all cases stay.
    fn keep_cases(&mut self, names: &[String]) -> Result<()> {
        let mut kept = Vec::new();
        for name in names {
            let found = Case::called(&self.cases, name);
            kept.extend(found.iter().map(|case| case.name.clone()));
            ensure!(
                !found.is_empty(),
                "{} has no case {name:?}. Its cases are:\n{}",
                self.problem.name,
                terminal::head(&self.cases.iter().map(|case| &case.name).join("\n"), 10)
            );
        }
        let is_kept = |case: &Case| names.is_empty() || kept.contains(&case.name);
        self.cases.retain(is_kept);
        Ok(())
    }

    fn tasks(&self) -> impl Iterator<Item = Task<'_>> {
        self.cases.iter().map(|case| Task {
            judge: &self.judge,
            executable: &self.solution.executable,
            checked: self.solution.checked.as_deref(),
            case,
        })
    }
}
