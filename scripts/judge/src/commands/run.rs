//! `judge run`.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::judging::{self, Case, Judge};
use crate::process::build::{self, CompileError};
use crate::process::launch::{Launcher, Limits};
use crate::project::files::Change;
use crate::project::sites::Sites;
use crate::project::workspace::{Problem, Workspace};
use crate::ui::terminal::{self, BAD};

const END_OF_INPUT: &str = if cfg!(windows) {
    "Ctrl-Z and Enter"
} else {
    "Ctrl-D"
};

#[derive(clap::Args)]
pub struct Args {
    /// The problem [default: the current folder's]
    problem: Option<String>,
    /// The input: a file, or the name of a case [default: what you type or pipe]
    file: Option<PathBuf>,
    /// Keep the input and the output as a new case of this name
    #[arg(long, value_name = "NAME")]
    save: Option<String>,
}

pub fn run(mut args: Args) -> Result<ExitCode> {
    let workspace = Workspace::load()?;
    let is_input = |word: &mut String| {
        let is_case = |here| input_path(&here, word.as_ref()).is_file();
        workspace.select_one(Some(word)).is_err()
            && (Path::new(word).is_file() || workspace.select_one(None).is_ok_and(is_case))
    };
    if args.file.is_none() {
        args.file = args.problem.take_if(is_input).map(PathBuf::from);
    }
    let mut problem = workspace.select_one(args.problem.as_deref())?;
    let new_case = args
        .save
        .map(|name| new_case(&problem, &name))
        .transpose()?;
    // Here the user plays the part of both.
    (problem.settings.checker, problem.settings.interactor) = (None, None);
    let sites = Sites::load(&workspace.metadata)?;
    let site = sites.get_or_other(&problem.settings.judge)?;
    let judge = Judge::new(&workspace, &problem, site)?;
    let is_typed = args.file.is_none() && io::stdin().is_terminal();
    let source: Box<dyn Read + Send> = match &args.file {
        Some(file) => {
            let path = input_path(&problem, file);
            ensure!(
                path.exists() && !path.is_dir(),
                "{file:?} is neither a file nor a case of {}",
                problem.name
            );
            let opened = File::open(path);
            Box::new(opened.with_context(|| format!("cannot read {}", file.display()))?)
        }
        None => Box::new(io::stdin()),
    };

    let solution = match build::solution(&workspace, &problem) {
        Err(error) if error.is::<CompileError>() => {
            terminal::report_error(&error);
            return Ok(terminal::status(false));
        }
        built => built?,
    };
    super::warn_about(&workspace, &sites, &problem, &solution);
    if is_typed {
        terminal::note(format!("Type the input. {END_OF_INPUT} ends it."));
    }

    let mut launcher = Launcher::start()?;
    let (input, output) = (launcher.file("typed"), launcher.file("shown"));
    let (input_copy, output_copy) = (File::create(&input)?, File::create(&output)?);
    // A solution may stop reading early, but a saved case needs all of a file or a pipe.
    let takes_all = new_case.is_some() && !is_typed;
    let (sender, fed) = mpsc::channel();
    let mut shown = Ok(());
    let limits = Limits {
        cpu: Duration::from_secs(86_400),
        output: 1 << 50,
        committed: false,
        ..judge.limits
    };
    let (ending, cpu) = launcher.run_attached(
        judge.job(&solution.executable, limits),
        move |mut stdin| drop(sender.send(feed(source, &mut stdin, input_copy, takes_all))),
        |stdout| {
            shown = match new_case {
                Some(_) => tee(BufReader::new(stdout), io::stdout(), output_copy, true),
                None => tee(BufReader::new(stdout), io::stdout(), io::sink(), false),
            }
        },
    )?;
    let fed = if takes_all {
        fed.recv().ok()
    } else {
        fed.try_recv().ok()
    };
    fed.transpose().context("cannot pass on the input")?;
    shown.context("cannot keep the output")?;

    if !ending.is_success() {
        terminal::note(format!("{BAD}{} {ending}{BAD:#}", problem.name));
    } else if io::stderr().is_terminal() {
        terminal::note(format!("{:.1} ms of CPU time", cpu.as_secs_f64() * 1e3));
    }
    if let Some(paths) = &new_case {
        Change::default()
            .create(&paths[0], fs::read(&input)?)
            .create(&paths[1], fs::read(&output)?)
            .apply()?;
        let [input, answer] = paths.each_ref().map(|it| workspace.relative(it).display());
        terminal::note(format!(
            "saved {input}; if this output is wrong, correct it in {answer}"
        ));
    }
    if let Some(checked) = &solution.checked {
        let case = Case {
            name: String::new(),
            input,
            answer: None,
        };
        let builds = [solution.executable.as_path(), checked];
        let found = judge.check_watched(&mut launcher, builds, &case)?;
        found.into_iter().for_each(terminal::note);
    }
    Ok(terminal::status(ending.is_success()))
}

/// The paths of a new case's input and answer.
fn new_case(problem: &Problem, name: &str) -> Result<[PathBuf; 2]> {
    ensure!(
        problem.settings.interactor.is_none(),
        "--save does not work for an interactive problem: its cases are for the interactor"
    );
    let name = name.strip_suffix(".in").unwrap_or(name);
    let is_allowed = |c: char| c.is_alphanumeric() || "-_. ".contains(c);
    ensure!(
        name.starts_with(char::is_alphanumeric) && name.chars().all(is_allowed),
        "{name:?} cannot name a case: use letters, digits, `-` and `_`"
    );
    let taken = judging::cases(&problem.samples).unwrap_or_default();
    ensure!(
        taken.iter().all(|case| case.name != name),
        "{} already has a case {name:?}: choose another name",
        problem.name
    );
    Ok(["in", "out"].map(|end| problem.samples.join(format!("{name}.{end}"))))
}

/// The file itself if there is one, or else the input of the case with that name.
fn input_path(problem: &Problem, file: &Path) -> PathBuf {
    let cases = judging::cases(&problem.samples).unwrap_or_default();
    match Case::called(&cases, &file.to_string_lossy())[..] {
        [case] if !file.exists() || file.is_dir() => case.input.clone(),
        _ => file.into(),
    }
}

/// Passes the input on, without a byte-order mark.
fn feed(source: impl Read, solution: impl Write, copy: File, takes_all: bool) -> Result<()> {
    let mut source = BufReader::with_capacity(1 << 16, source);
    let start = source.fill_buf()?;
    let mark = start.len() - judging::without_mark(start)?.len();
    source.consume(mark);
    tee(source, solution, copy, takes_all)
}

/// Writes each piece to both as it comes. When `reader` leaves, only `takes_all` makes it go on.
fn tee(
    mut source: impl BufRead,
    mut reader: impl Write,
    mut copy: impl Write,
    takes_all: bool,
) -> Result<()> {
    loop {
        let piece = source.fill_buf()?;
        copy.write_all(piece)?;
        let is_gone = reader
            .write_all(piece)
            .and_then(|()| reader.flush())
            .is_err();
        match piece.len() {
            0 => return Ok(()),
            _ if is_gone && !takes_all => return Ok(()),
            length => source.consume(length),
        }
    }
}
