//! `judge verify`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};

use crate::project::sites::{Language, Site, Sites};
use crate::project::workspace::{Problem, Workspace};
use crate::stress;
use crate::submission::{self, Request};
use crate::ui::terminal::{BAD, BOLD, GOOD, report_error, say, status};

#[derive(clap::Args)]
pub struct Args {
    /// The problems [default: the current folder's, or else all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Save each proven file as DIR/JUDGE/PROBLEM.rs (or .cpp)
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let workspace = Workspace::load()?;
    let problems = workspace.select(&args.problems)?;
    let judges = Sites::load(&workspace.metadata)?;
    let mut failed = Vec::new();
    for problem in &problems {
        say(format!("{BOLD}== {}{BOLD:#}", problem.name));
        if !passes(verify(&workspace, problem, &judges, args.output.as_deref())) {
            failed.push(problem.name.as_str());
        }
        say("");
    }
    let verified = problems.len() - failed.len();
    say(match failed.len() {
        0 => format!("{GOOD}{verified} verified, 0 failed{GOOD:#}"),
        count => format!(
            "{BAD}{verified} verified, {count} failed{BAD:#}: {}",
            failed.join(", ")
        ),
    });
    Ok(status(failed.is_empty()))
}

/// Reports an error and goes on, so that one problem or judge does not hide the others.
fn passes(outcome: Result<bool>) -> bool {
    outcome.inspect_err(report_error).unwrap_or(false)
}

fn verify(
    workspace: &Workspace,
    problem: &Problem,
    judges: &Sites,
    output: Option<&Path>,
) -> Result<bool> {
    let judges = judges.of(problem)?;
    if !super::test::samples(workspace, std::slice::from_ref(problem))? {
        return Ok(false);
    }
    if !stress::is_set_up(problem) {
        say("no stress test; `judge stress --init` starts one");
    } else if !stress::short(workspace, problem)? {
        return Ok(false);
    }
    let mut proven = true;
    for judge in judges {
        proven &= passes(prove(workspace, problem, judge, output).map(|()| true));
    }
    Ok(proven)
}

fn prove(
    workspace: &Workspace,
    problem: &Problem,
    judge: &Site,
    output: Option<&Path>,
) -> Result<()> {
    if judge.language == Language::None {
        say(format!(
            "{} takes no source, so there is no file to prove",
            judge.name
        ));
        return Ok(());
    }
    let request = Request {
        workspace,
        problem,
        judge,
        without: &[],
        fast: false,
        strict: true,
        run_samples: true,
    };
    let submission = submission::make(&request)
        .with_context(|| format!("{} for {}", problem.name, judge.name))?;
    say(&submission.summary);
    if let Some(output) = output {
        let folder = output.join(&judge.name);
        let file = folder
            .join(&problem.name)
            .with_extension(submission.extension);
        let written = fs::create_dir_all(folder).and_then(|()| fs::write(&file, submission.text));
        written.with_context(|| format!("cannot write {}", file.display()))?;
    }
    Ok(())
}
