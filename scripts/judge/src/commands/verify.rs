//! `judge verify`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};

use crate::project::output;
use crate::project::sites::{Language, Sites};
use crate::project::workspace::{Problem, Selection, Workspace};
use crate::stress::{self, Submitted};
use crate::submission::{self, CAVEAT, Options, Request};
use crate::ui::terminal::{BAD, BOLD, GOOD, report_error, say, status};

#[derive(clap::Args)]
pub struct Args {
    /// The problems [default: the current folder's, or else all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Save each checked file as DIR/JUDGE/PROBLEM.rs (or .cpp)
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let workspace = Workspace::load()?;
    let Selection { problems, broken } = workspace.select(&args.problems)?;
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
    for (name, error) in &broken {
        report_error(error);
        failed.push(name);
    }
    say(CAVEAT);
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
    folder: Option<&Path>,
) -> Result<bool> {
    if !super::test::samples(workspace, std::slice::from_ref(problem))? {
        return Ok(false);
    }
    if !stress::is_set_up(problem) {
        say("no stress test; `judge stress --init` starts one");
    } else if !stress::short(workspace, problem, None)? {
        return Ok(false);
    }
    let mut passed = true;
    let options = Options {
        strict: true,
        from_scratch: true,
        ..Options::default()
    };
    for name in Sites::names(problem) {
        let checked = judges.get(name).and_then(|judge| {
            let request = Request {
                workspace,
                problem,
                judge,
                options: &options,
            };
            check(&request, folder)
        });
        passed &= passes(checked.with_context(|| format!("{} for {name}", problem.name)));
    }
    Ok(passed)
}

/// Makes the file for one judge, and stress-tests it as that judge builds it.
fn check(request: &Request, folder: Option<&Path>) -> Result<bool> {
    let &Request {
        workspace,
        problem,
        judge,
        ..
    } = request;
    let extension = match judge.language {
        Language::Rust => "rs",
        Language::Cpp => "cpp",
        Language::None => {
            say(format!(
                "{} takes no source, so there is no file to check",
                judge.name
            ));
            return Ok(true);
        }
    };
    let submission = submission::make(request)?;
    say(&submission.summary);
    if stress::is_set_up(problem) {
        for executable in &submission.executables {
            say(format!("the file, built with {}:", executable.built_with));
            let submitted = Submitted {
                executable: &executable.path,
                site: judge,
                crlf: request.crlf(),
            };
            if !stress::short(workspace, problem, Some(submitted))? {
                return Ok(false);
            }
        }
    }
    if let Some(folder) = folder {
        let file = folder.join(&judge.name).join(&problem.name);
        output::write(
            workspace,
            &file.with_extension(extension),
            &submission.into_text(),
        )?;
    }
    Ok(true)
}
