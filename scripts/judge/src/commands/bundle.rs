//! `judge bundle`.

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};

use crate::judging::habits;
use crate::project::output;
use crate::project::sites::Sites;
use crate::project::workspace::{Problem, Workspace};
use crate::submission::{self, CAVEAT, Options, Request};
use crate::ui::clipboard;
use crate::ui::terminal::{report_error, status, warn};

#[derive(clap::Args)]
pub struct Args {
    /// The problem [default: the current folder's]
    problem: Option<String>,
    /// The judge to submit to [default: the problem's own]
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,
    /// Write the file here instead of printing it
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Put the file on the clipboard instead of printing it
    #[arg(long)]
    copy: bool,
    /// Then open the problem's page in the browser
    #[arg(long)]
    open: bool,
    #[command(flatten)]
    options: Options,
    #[arg(long, hide = true, exclusive = true)]
    hold_clipboard: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    if args.hold_clipboard {
        return clipboard::hold().map(|()| ExitCode::SUCCESS);
    }
    let workspace = Workspace::load()?;
    let problem = workspace.select_one(args.problem.as_deref())?;
    let judges = Sites::load(&workspace.metadata)?;
    let page = args.open.then(|| page(&problem)).transpose()?;
    if let Some(file) = &args.output {
        output::check(&workspace, file)?;
    }
    let submission = match submission::make(&Request {
        workspace: &workspace,
        problem: &problem,
        judge: judges.get(args.judge.as_ref().unwrap_or(&problem.settings.judge))?,
        options: &args.options,
    }) {
        Err(error) if submission::is_refusal(&error) => {
            report_error(&error);
            return Ok(status(false));
        }
        outcome => outcome?,
    };
    eprintln!("{}\n{CAVEAT}", submission.summary);
    let debug_prints = habits::debug_macros(&workspace, &problem, &submission.sources);
    debug_prints.into_iter().for_each(warn);

    let text = submission.into_text();
    if let Some(file) = &args.output {
        output::write(&workspace, file, &text)?;
    }
    if args.copy {
        clipboard::copy(&text)?;
        eprintln!("copied to the clipboard");
    } else if args.output.is_none() {
        match io::stdout().write_all(text.as_bytes()) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {}
            written => written.context("cannot print the file")?,
        }
    }
    if let Some(page) = page {
        open::that_detached(page).with_context(|| format!("cannot open {page:?}"))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Only a web address: the system would also open a file, or start a program.
fn page(problem: &Problem) -> Result<&str> {
    let url = problem.settings.url.as_deref();
    url.filter(|url| url.starts_with("https://") || url.starts_with("http://"))
        .with_context(|| {
            format!(
                "`--open` needs `url = \"https://…\"` in the [package.metadata.judge] of {}",
                problem.name
            )
        })
}
