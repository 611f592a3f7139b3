//! One input's way from the generator, through the reference, to the solution's verdict.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::shrink::Source;
use super::{GENERATOR, REFERENCE, Submitted, example, show};
use crate::judging::{Case, CaseResult, Judge, Verdict};
use crate::process::build;
use crate::process::launch::{self, Job, Launcher, Usage};
use crate::project::workspace::{Problem, Workspace};
use crate::ui::terminal;

pub struct Trials {
    pub judge: Judge,
    solution: PathBuf,
    crlf: bool,
    generator: PathBuf,
    reference: Option<PathBuf>,
}

#[derive(Clone)]
pub struct Generated {
    pub input: Vec<u8>,
    /// Empty if the generator has a source of randomness of its own.
    pub choices: Vec<u64>,
}

pub struct Failure {
    pub generated: Generated,
    pub answer: Option<Vec<u8>>,
    pub result: CaseResult,
}

impl Trials {
    pub fn build(
        workspace: &Workspace,
        problem: &Problem,
        submitted: Option<&Submitted>,
    ) -> Result<Self> {
        let missing = |role| {
            format!(
                "{0} has no {role}: `judge stress --init {0}` starts one",
                problem.name
            )
        };
        let generator = example(problem, GENERATOR).with_context(|| missing(GENERATOR))?;
        let reference = example(problem, REFERENCE);
        let sites = crate::project::sites::Sites::load(&workspace.metadata)?;
        let site = sites.get_or_other(&problem.settings.judge)?;
        let mut judge = Judge::new(workspace, problem, site)?;
        ensure!(
            reference.is_some() || !problem.settings.needs_answers(),
            missing(REFERENCE)
        );
        let targets = [Some(generator), reference]
            .into_iter()
            .flatten()
            .collect_vec();
        let build = |target| build::example(workspace, problem, target, build::Checks::Off);
        let examples: Vec<_> = targets.into_iter().map(build).try_collect()?;
        let mut examples = examples.into_iter();
        let solution = match submitted {
            Some(submitted) => {
                judge.limits.stack = submitted.stack;
                submitted.executable.clone()
            }
            None => build::solution(workspace, problem)?.executable,
        };
        Ok(Self {
            judge,
            solution,
            // An interactor reads the input itself, and the solution never sees it.
            crlf: submitted.is_some_and(|it| it.crlf) && problem.settings.interactor.is_none(),
            generator: examples.next().expect("it was built"),
            reference: examples.next(),
        })
    }

    pub fn generate(&self, launcher: &mut Launcher, source: Source) -> Result<Generated> {
        let (record, output) = (launcher.file("choices"), launcher.file("generated"));
        let (args, given) = match source {
            Source::Random { seed, size } => (vec![seed.to_string(), size.to_string()], &[][..]),
            Source::Replay(choices) => (vec!["--replay".into()], choices),
        };
        write(&record, given.iter().join("\n").as_bytes())?;
        let job = Job::new(&self.generator, self.judge.helper_limits)
            .args(&args)
            .args([&record]);
        let input = run_helper(launcher, job, None, &output);
        let input = input.with_context(|| {
            format!("the generator failed on the arguments `{}`", args.join(" "))
        })?;
        let choices = fs::read_to_string(record)?
            .lines()
            .map(str::parse)
            .try_collect()?;
        Ok(Generated { input, choices })
    }

    /// An error means that the input could not be judged.
    pub fn judge(&self, launcher: &mut Launcher, generated: &Generated) -> Result<Option<Failure>> {
        let case = Case {
            name: String::new(),
            input: launcher.file("input"),
            answer: self.reference.as_ref().map(|_| launcher.file("answer")),
        };
        write(&case.input, &generated.input)?;
        let on_input = |what| format!("{what} on this {}\n", show("input", &generated.input));
        let mut answer = None;
        if let Some((reference, path)) = self.reference.as_ref().zip(case.answer.as_ref()) {
            let job = Job::new(reference, self.judge.helper_limits);
            let answered = run_helper(launcher, job, Some(&case.input), path);
            answer =
                Some(answered.map_err(|error| {
                    anyhow::anyhow!("{}{error}", on_input("the reference failed"))
                })?);
        }
        if self.crlf {
            let text = String::from_utf8_lossy(&generated.input);
            let lines = text.lines().flat_map(|line| [line, "\r\n"]);
            write(&case.input, lines.collect::<String>().as_bytes())?;
        }
        let mut result = self.judge.run(launcher, &self.solution, None, &case);
        // Among thousands of runs, one may meet a stall of the machine. That does not recur.
        let had_cpu_to_spare = |usage: Usage| usage.cpu <= self.judge.limits.cpu;
        if result.verdict == Verdict::TimeLimit && result.usage.is_some_and(had_cpu_to_spare) {
            result = self.judge.run(launcher, &self.solution, None, &case);
        }
        ensure!(
            result.verdict != Verdict::Unjudged,
            "{}{}",
            on_input("no verdict"),
            result.message
        );
        Ok((!result.passed()).then(|| Failure {
            generated: generated.clone(),
            answer,
            result,
        }))
    }
}

fn run_helper(
    launcher: &mut Launcher,
    job: Job,
    input: Option<&Path>,
    output: &Path,
) -> Result<Vec<u8>> {
    let run = launcher.run(job, input, output)?;
    let stderr = terminal::indent(&terminal::end_of_stderr(&run.stderr));
    ensure!(
        run.ending.is_success(),
        format!("it {}\n{stderr}", run.ending).trim_end().to_owned()
    );
    Ok(fs::read(output)?)
}

fn write(path: &Path, contents: &[u8]) -> Result<()> {
    Ok(launch::create_anew(path)?.write_all(contents)?)
}
