//! Runs a built submission on the problem's samples, under the judge's conditions.

use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::{Executable, Rejected, Request};
use crate::judging::{self, Case};

pub struct Samples {
    runner: judging::Judge,
    cases: Vec<Case>,
    crlf: bool,
}

impl Samples {
    pub fn load(request: &Request) -> Result<Self> {
        let mut runner = judging::Judge::new(request.workspace, request.problem)?;
        runner.limits.stack = request.stack();
        let cases = runner.cases(&request.problem.samples);
        Ok(Self {
            cases: cases.context("the proof needs samples (`--no-samples` only compiles)")?,
            runner,
            // An interactor reads the input file itself, and the solution never sees it.
            crlf: request.judge.crlf && request.problem.settings.interactor.is_none(),
        })
    }

    pub fn len(&self) -> usize {
        self.cases.len()
    }

    /// Every file that a verdict depends on.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        let pairs = self
            .cases
            .iter()
            .flat_map(|case| [Some(&case.input), case.answer.as_ref()]);
        pairs.flatten().cloned().chain(self.runner.program_files())
    }

    pub fn check(&self, executables: &[Executable], scratch: &Path) -> Result<()> {
        let converted = self.crlf.then(|| self.with_crlf(scratch)).transpose()?;
        let cases = converted.as_ref().unwrap_or(&self.cases);
        for executable in executables {
            let results = self.runner.run_all(&executable.path, cases)?;
            let failed: Vec<_> = results.iter().filter(|result| !result.passed()).collect();
            if let Some(first) = failed.first() {
                bail!(Rejected(format!(
                    "{} of {} samples failed, built with {}{}. The first:\n{first}",
                    failed.len(),
                    cases.len(),
                    executable.built_with,
                    if self.crlf {
                        " and given the judge's CRLF line ends"
                    } else {
                        ""
                    },
                )));
            }
        }
        Ok(())
    }

    fn with_crlf(&self, scratch: &Path) -> Result<Vec<Case>> {
        let copies = self.cases.iter().enumerate().map(|(number, case)| {
            let input = scratch.join(format!("{number}.in"));
            let mut copy = BufWriter::new(File::create(&input)?);
            for line in BufReader::new(File::open(&case.input)?).split(b'\n') {
                let line = line?;
                copy.write_all(line.strip_suffix(b"\r").unwrap_or(&line))?;
                copy.write_all(b"\r\n")?;
            }
            copy.flush()?;
            Ok(Case {
                name: case.name.clone(),
                input,
                answer: case.answer.clone(),
            })
        });
        copies.collect()
    }
}
