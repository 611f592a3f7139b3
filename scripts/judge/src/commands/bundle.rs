//! `judge bundle`.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use crate::project::sites::Sites;
use crate::project::workspace::Workspace;
use crate::submission::{self, Rejected, Request};
use crate::ui::clipboard;
use crate::ui::terminal::{report_error, status};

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
    /// Fail if the judge's own compiler is not installed
    #[arg(long)]
    strict: bool,
    /// Leave out a feature of the libraries, such as `simd`, for a smaller file
    #[arg(long, value_name = "FEATURE", value_delimiter = ',')]
    without: Vec<String>,
    /// For a judge that takes only C++: make the fastest file instead of the smallest
    #[arg(long)]
    fast: bool,
    /// Only compile the file, for a problem whose samples cannot be judged here
    #[arg(long, conflicts_with = "strict")]
    no_samples: bool,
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
    if let Some(file) = &args.output {
        refuse_source_file(&workspace, file)?;
    }
    let submission = match submission::make(&Request {
        workspace: &workspace,
        problem: &problem,
        judge: judges.get(args.judge.as_ref().unwrap_or(&problem.settings.judge))?,
        without: &args.without,
        fast: args.fast,
        strict: args.strict,
        run_samples: !args.no_samples,
    }) {
        Err(error) if error.is::<Rejected>() => {
            report_error(&error);
            return Ok(status(false));
        }
        outcome => outcome?,
    };
    eprintln!("{}", submission.summary);

    if let Some(file) = &args.output {
        std::fs::write(file, &submission.text)
            .with_context(|| format!("cannot write {}", file.display()))?;
    }
    if args.copy {
        clipboard::copy(&submission.text)?;
        eprintln!("copied to the clipboard");
    } else if args.output.is_none() {
        match io::stdout().write_all(submission.text.as_bytes()) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {}
            written => written.context("cannot print the file")?,
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// `-o src/main.rs` would replace a solution with its own bundle.
fn refuse_source_file(workspace: &Workspace, file: &Path) -> Result<()> {
    let Ok(existing) = file.canonicalize() else {
        return Ok(());
    };
    let root = &workspace.metadata.workspace_root;
    let mut sources =
        Vec::from(["Cargo.toml", "Cargo.lock", "samples"].map(|name| root.join(name)));
    for package in &workspace.metadata.packages {
        let manifest = &package.manifest_path;
        sources.extend([manifest.clone(), manifest.with_file_name("src")]);
        sources.extend(package.targets.iter().map(|target| target.src_path.clone()));
    }
    let mut sources = sources
        .iter()
        .filter_map(|source| source.canonicalize().ok());
    ensure!(
        !sources.any(|source| existing.starts_with(source)),
        "{} is one of the workspace's sources or samples; choose another file",
        file.display()
    );
    Ok(())
}
