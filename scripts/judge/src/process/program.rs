//! Turns a `PROGRAM` of a problem's table into a command.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::build::{self, Checks};
use super::launch::{Job, Limits};
use crate::project::settings::Program;
use crate::project::workspace::{Problem, Workspace};

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// A checker, an interactor, a generator or a reference, built and ready to run.
pub struct Runnable {
    program: PathBuf,
    args: Vec<String>,
    dir: PathBuf,
}

impl Runnable {
    /// `checks` applies to a Rust or C++ program.
    pub fn build(
        workspace: &Workspace,
        problem: &Problem,
        written: &Program,
        checks: Checks,
    ) -> Result<Self> {
        let (program, args) = match written {
            Program::File(file) => from_file(workspace, problem, file, checks)?,
            Program::Command(words) => {
                let (first, args) = words.split_first().context("the command is empty")?;
                match Path::new(first).components().count() {
                    1 => (first.into(), args.to_vec()),
                    _ => (problem.dir.join(first), args.to_vec()),
                }
            }
        };
        Ok(Self {
            program,
            args,
            dir: problem.dir.clone(),
        })
    }

    /// A run in the problem's folder. More arguments may be added.
    pub fn job(&self, limits: Limits) -> Job {
        let job = Job::new(&self.program, limits);
        job.dir(&self.dir).args(&self.args)
    }
}

fn from_file(
    workspace: &Workspace,
    problem: &Problem,
    file: &str,
    checks: Checks,
) -> Result<(PathBuf, Vec<String>)> {
    let path = problem.dir.join(file);
    ensure!(path.is_file(), "there is no file {}", path.display());
    let executable = match path.extension().and_then(|extension| extension.to_str()) {
        Some("rs") => {
            let source = path.canonicalize()?;
            let example = problem
                .examples()
                .find(|example| example.src_path.canonicalize().is_ok_and(|path| path == source))
                .with_context(|| format!("{file} is not a cargo example: move it to examples/, or give it an [[example]] table"))?;
            build::example(workspace, problem, example, checks)?
        }
        Some("cpp" | "cc" | "cxx") => build::cpp(workspace, &path, checks)?,
        Some("py") if !is_executable(&path) => return Ok((PYTHON.into(), vec![file.into()])),
        _ => path,
    };
    Ok((executable, Vec::new()))
}

#[cfg(unix)]
fn is_executable(script: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    let may_run = |found: std::fs::Metadata| found.permissions().mode() & 0o111 != 0;
    script.metadata().is_ok_and(may_run)
        && std::fs::read(script).is_ok_and(|text| text.starts_with(b"#!"))
}

#[cfg(not(unix))]
fn is_executable(_script: &Path) -> bool {
    false
}
