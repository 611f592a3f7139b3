//! Checkers and interactors, which follow testlib's conventions.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::Verdict;
use crate::process::build;
use crate::process::launch::{Ending, Job, Limits, Run};
use crate::project::settings::Program;
use crate::project::workspace::{Problem, Workspace};
use crate::ui::terminal;

pub struct Referee {
    program: PathBuf,
    args: Vec<String>,
    dir: PathBuf,
}

impl Referee {
    pub fn build(workspace: &Workspace, problem: &Problem, written: &Program) -> Result<Self> {
        let (program, args) = match written {
            Program::File(file) => (executable(workspace, problem, file)?, Vec::new()),
            Program::Command(words) => {
                let (first, args) = words.split_first().context("the command is empty")?;
                let is_path = Path::new(first).components().count() > 1;
                (
                    if is_path {
                        problem.dir.join(first)
                    } else {
                        first.into()
                    },
                    args.to_vec(),
                )
            }
        };
        Ok(Self {
            program,
            args,
            dir: problem.dir.clone(),
        })
    }

    /// The executable, and those of its arguments that name a file, such as a script.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        let words = std::iter::once(self.program.as_path()).chain(self.args.iter().map(Path::new));
        words
            .map(|word| self.dir.join(word))
            .filter(|path| path.is_file())
    }

    pub fn job(&self, limits: Limits, input: &Path, output: &Path, answer: Option<&Path>) -> Job {
        let job = Job::new(&self.program, limits).dir(&self.dir);
        job.args(&self.args).args([input, output]).args(answer)
    }
}

fn executable(workspace: &Workspace, problem: &Problem, file: &str) -> Result<PathBuf> {
    let path = problem.dir.join(file);
    ensure!(path.is_file(), "there is no file {}", path.display());
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("rs") => {
            let source = path.canonicalize()?;
            let example = problem
                .examples()
                .find(|example| example.src_path.canonicalize().is_ok_and(|path| path == source))
                .with_context(|| format!("{file} is not a cargo example: move it to examples/, or give it an [[example]] table"))?;
            Ok(build::examples(workspace, problem, &[example])?.remove(0))
        }
        Some("cpp" | "cc" | "cxx") => build::cpp(workspace, &path),
        _ => Ok(path),
    }
}

/// Reads a checker's or an interactor's decision from its exit status.
pub fn decision(role: &str, run: &Run) -> Result<(Verdict, String)> {
    let comment = terminal::end_of_stderr(&run.stderr);
    let said = if comment.is_empty() {
        comment
    } else {
        format!(": {comment}")
    };
    match run.ending {
        Ending::Exited(0) => Ok((Verdict::Accepted, String::new())),
        // Wrong answer, wrong format, extra output, and an early end of output.
        Ending::Exited(1 | 2 | 4 | 8) => Ok((
            Verdict::WrongAnswer,
            format!("rejected by the {role}{said}"),
        )),
        ending => bail!("the {role} {ending}{said}"),
    }
}
