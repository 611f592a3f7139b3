//! Runs a built submission on the problem's samples, under the judge's conditions.

use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use judge_bundler::Refusal;

use super::request::{Executable, Request};
use crate::judging::{self, Case, Judge, Verdict};

/// The number of samples, if every executable passes them all.
pub fn check(request: &Request, executables: &[Executable]) -> Result<usize> {
    let problem = request.problem;
    let runner = Judge::new(request.workspace, problem, request.judge)?;
    let cases = judging::cases(&problem.samples);
    let mut cases = cases.context("cannot run the file (`--no-samples` only compiles it)")?;
    let scratch = tempfile::tempdir()?;
    if request.crlf() {
        for (number, Case { input, .. }) in cases.iter_mut().enumerate() {
            *input = with_crlf(input, scratch.path().join(format!("{number}.in")))?;
        }
    }
    for executable in executables {
        let results = runner.run_all(&executable.path, &cases)?;
        let failed: Vec<_> = results.iter().filter(|result| !result.passed()).collect();
        if let Some(first) = failed.first() {
            let line_ends = if request.crlf() {
                " and given the judge's CRLF line ends"
            } else {
                ""
            };
            let several = match first.verdict {
                Verdict::WrongAnswer if problem.settings.checker.is_none() => {
                    "If several answers are right, give the problem a `checker`. "
                }
                _ => "",
            };
            let site = match &request.judge.name {
                name if *name == problem.settings.judge => String::new(),
                name => format!(" --judge {name}"),
            };
            bail!(Refusal(format!(
                "{} of {} samples failed, built with {}{line_ends}. The first:\n{first}\n\
                 {several}To get the file anyway, run `judge bundle {}{site} --no-samples`.",
                failed.len(),
                cases.len(),
                executable.built_with,
                problem.name,
            )));
        }
    }
    Ok(cases.len())
}

fn with_crlf(input: &Path, path: PathBuf) -> Result<PathBuf> {
    let mut copy = BufWriter::new(File::create(&path)?);
    for line in BufReader::new(File::open(input)?).split(b'\n') {
        let line = line?;
        copy.write_all(line.strip_suffix(b"\r").unwrap_or(&line))?;
        copy.write_all(b"\r\n")?;
    }
    copy.flush()?;
    Ok(path)
}
