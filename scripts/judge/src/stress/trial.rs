//! One input's way from the generator, through the reference, to the solution's verdict.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

use super::role::Role;
use super::shrink::Source;
use crate::judging::{Case, CaseResult, Judge, Verdict};
use crate::process::build::{self, Checks};
use crate::process::launch::{self, Ending, Job, Launcher, Run, Usage};
use crate::process::program::Runnable;
use crate::project::settings::Program;
use crate::project::sites::{Site, Sites};
use crate::project::workspace::{Problem, Workspace};
use crate::ui::terminal;

/// A submission that is built already, to test in place of the problem's crate.
#[derive(Clone, Copy)]
pub struct Submitted<'a> {
    pub executable: &'a Path,
    pub site: &'a Site,
    /// Whether the lines of its input end in CRLF.
    pub crlf: bool,
}

pub struct Trials {
    pub judge: Judge,
    solution: PathBuf,
    checked: Option<PathBuf>,
    crlf: bool,
    generator: Runnable,
    /// Only a Rust generator can use `Choices`. Another may refuse one more argument.
    records_choices: bool,
    answers: Answers,
    finds_overflow: bool,
}

enum Answers {
    From(Runnable),
    /// For a checker, which needs a file even if it does not read it.
    Empty,
    None,
}

#[derive(Clone)]
pub struct Generated {
    pub input: Vec<u8>,
    /// Empty if the generator has a source of randomness of its own.
    pub choices: Vec<u64>,
    /// The size that the generator was given, if it was given one.
    pub size: u64,
}

pub struct Failure {
    pub generated: Generated,
    pub answer: Option<Vec<u8>>,
    pub kind: Kind,
    /// What went wrong, ready to print.
    pub report: String,
}

/// Shrinking keeps to one kind, so that it does not drift to another bug.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Verdict(Verdict),
    /// An overflow or a debug assertion in the solution, whatever its verdict.
    FailedCheck,
    ReferenceOverflow,
}

impl Trials {
    /// Without `with_answers`, only the solution's limits and crashes can be judged.
    pub fn build(
        workspace: &Workspace,
        problem: &Problem,
        submitted: Option<Submitted>,
        with_answers: bool,
    ) -> Result<Self> {
        let Problem { name, settings, .. } = problem;
        let missing = |role: Role| {
            let role = role.name();
            format!("{name} has no {role}: `judge stress --init {name}` starts one")
        };
        let generator = Role::Generator.program(problem);
        let generator = generator.with_context(|| missing(Role::Generator))?;
        let answers = match Role::Reference.program(problem) {
            _ if !with_answers => Answers::None,
            Some(reference) => {
                let built = Runnable::build(workspace, problem, &reference, Checks::of(problem));
                Answers::From(built.context("the reference")?)
            }
            None if settings.checker.is_some() => Answers::Empty,
            None if settings.interactor.is_some() => Answers::None,
            None => bail!(missing(Role::Reference)),
        };
        let sites = Sites::load(&workspace.metadata)?;
        let (site, solution, checked) = match submitted {
            Some(submitted) => (submitted.site, submitted.executable.into(), None),
            None => {
                let built = build::solution(workspace, problem)?;
                let site = sites.get_or_other(&settings.judge)?;
                (site, built.executable, built.checked)
            }
        };
        Ok(Self {
            judge: Judge::new(workspace, problem, site)?,
            solution,
            checked,
            crlf: submitted.is_some_and(|submitted| submitted.crlf),
            // Its own random numbers may wrap on purpose.
            generator: Runnable::build(workspace, problem, &generator, Checks::Off)
                .context("the generator")?,
            records_choices: matches!(&generator, Program::File(file) if file.ends_with(".rs")),
            answers,
            finds_overflow: Checks::of(problem) == Checks::On,
        })
    }

    pub fn has_reference(&self) -> bool {
        matches!(self.answers, Answers::From(_))
    }

    pub fn generate(&self, launcher: &mut Launcher, source: Source) -> Result<Generated> {
        let (record, output) = (launcher.file("choices"), launcher.file("generated"));
        let (args, given, size) = match source {
            Source::Random { seed, size } => {
                (vec![seed.to_string(), size.to_string()], &[][..], size)
            }
            Source::Replay(choices) => (vec!["--replay".into()], choices, 0),
        };
        write(&record, given.iter().join("\n").as_bytes())?;
        let job = self.generator.job(self.judge.helper_limits).args(&args);
        let job = job.args(self.records_choices.then_some(&record));
        let input = run_helper(launcher, job, None, &output).with_context(|| {
            format!("the generator failed on the arguments `{}`", args.join(" "))
        })?;
        let choices = fs::read_to_string(record)?;
        Ok(Generated {
            input,
            choices: choices.lines().map(str::parse).try_collect()?,
            size,
        })
    }

    /// An error means that the input could not be judged.
    pub fn judge(&self, launcher: &mut Launcher, generated: &Generated) -> Result<Option<Failure>> {
        let failure = |answer, kind, report| Failure {
            generated: generated.clone(),
            answer,
            kind,
            report,
        };
        let on_input = |what| format!("{what} on this {}\n", show("input", &generated.input));
        let is_overflow = |crash: &Crash| crash.is_overflow;
        let answer = match self.answer(launcher, &generated.input) {
            Ok(answer) => answer,
            Err(error) if self.finds_overflow && error.downcast_ref().is_some_and(is_overflow) => {
                let report = format!("overflow in the reference: {error}");
                return Ok(Some(failure(None, Kind::ReferenceOverflow, report)));
            }
            Err(error) => bail!("{}{error:#}", on_input("the reference failed")),
        };
        let result = self.run_solution(launcher, &generated.input, answer.as_deref())?;
        let hint = match self.answers {
            Answers::Empty => "\nThere is no reference, so the checker's answer file was empty.",
            _ => "",
        };
        let kind = match result.verdict {
            Verdict::Unjudged => bail!("{}{}{hint}", on_input("no verdict"), result.message),
            _ if result.failed_check.is_some() => Kind::FailedCheck,
            Verdict::Accepted => return Ok(None),
            verdict => Kind::Verdict(verdict),
        };
        Ok(Some(failure(answer, kind, format!("{result}{hint}"))))
    }

    fn answer(&self, launcher: &mut Launcher, input: &[u8]) -> Result<Option<Vec<u8>>> {
        match &self.answers {
            Answers::From(reference) => {
                let files = [launcher.file("input"), launcher.file("answer")];
                write(&files[0], input)?;
                // Only the end of stderr is kept, and a backtrace would push the message out.
                let job = reference
                    .job(self.judge.helper_limits)
                    .env("RUST_BACKTRACE", "0");
                run_helper(launcher, job, Some(&files[0]), &files[1]).map(Some)
            }
            Answers::Empty => Ok(Some(Vec::new())),
            Answers::None => Ok(None),
        }
    }

    pub fn run_solution(
        &self,
        launcher: &mut Launcher,
        input: &[u8],
        answer: Option<&[u8]>,
    ) -> Result<CaseResult> {
        let case = Case {
            name: String::new(),
            input: launcher.file("input"),
            answer: answer.map(|_| launcher.file("answer")),
        };
        if self.crlf {
            let text = String::from_utf8_lossy(input);
            let text: String = text.lines().flat_map(|line| [line, "\r\n"]).collect();
            write(&case.input, text.as_bytes())?;
        } else {
            write(&case.input, input)?;
        }
        if let Some((path, answer)) = case.answer.as_ref().zip(answer) {
            write(path, answer)?;
        }
        let checked = self.checked.as_deref();
        let mut run = || self.judge.run(launcher, &self.solution, checked, &case);
        let result = run();
        // Among thousands of runs, one may meet a stall of the machine. That does not recur.
        let had_cpu_to_spare = |usage: Usage| usage.cpu <= self.judge.limits.cpu;
        if result.verdict == Verdict::TimeLimit && result.usage.is_some_and(had_cpu_to_spare) {
            return Ok(run());
        }
        Ok(result)
    }
}

/// The start of a text, under a title.
pub fn show(title: &str, text: &[u8]) -> String {
    let start = terminal::head(&String::from_utf8_lossy(text), 20);
    format!("{title}:\n{}", terminal::indent(&start))
}

/// A run of the generator or the reference that ended badly.
#[derive(Debug)]
struct Crash {
    report: String,
    is_overflow: bool,
}

impl Crash {
    fn of(run: &Run) -> Self {
        const ILLEGAL_INSTRUCTION: i32 = 0xC000_001D_u32.cast_signed();
        // How C++ stops at an overflow: SIGILL or SIGTRAP, or Windows' status for the first.
        let is_trap = matches!(
            run.ending,
            Ending::Signalled(4 | 5) | Ending::Exited(ILLEGAL_INSTRUCTION)
        );
        let stderr = terminal::indent(&terminal::end_of_stderr(&run.stderr));
        Self {
            report: format!("it {}\n{stderr}", run.ending),
            // How Rust's message for every overflow ends.
            is_overflow: is_trap || run.stderr.contains(" with overflow"),
        }
    }
}

impl fmt::Display for Crash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.report.trim_end())
    }
}

fn run_helper(
    launcher: &mut Launcher,
    job: Job,
    input: Option<&Path>,
    output: &Path,
) -> Result<Vec<u8>> {
    let run = launcher.run(job, input, output)?;
    let text = fs::read(output)?;
    // A C++ program does not notice that its output was cut short.
    launcher.check_room(&run)?;
    ensure!(run.ending.is_success(), Crash::of(&run));
    Ok(text)
}

fn write(path: &Path, contents: &[u8]) -> Result<()> {
    let written = launch::create_anew(path).and_then(|mut file| file.write_all(contents));
    written.with_context(|| format!("cannot write {}", path.display()))
}
