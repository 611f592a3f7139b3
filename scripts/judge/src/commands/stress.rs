//! `judge stress`.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZero;
use std::process::ExitCode;

use anyhow::{Result, ensure};

use crate::judging;
use crate::project::settings::Seconds;
use crate::project::workspace::Workspace;
use crate::scaffold::{self, upgrade};
use crate::stress::{self, Length, Options, Role, Search};
use crate::ui::terminal;

#[derive(clap::Args)]
pub struct Args {
    /// The problem [default: the current folder's]
    problem: Option<String>,
    /// Write a generator and a reference to fill in, and run nothing
    #[arg(long, conflicts_with_all = ["seed", "time", "runs", "jobs", "shrink_time", "no_save"])]
    init: bool,
    /// Time the solution on the generator's largest inputs, without the reference
    #[arg(long, conflicts_with_all = ["init", "time", "jobs", "shrink_time", "no_save"])]
    max: bool,
    /// Repeat the inputs of an earlier run [default: a new seed, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How long to search
    #[arg(long, value_name = "SECONDS", default_value = "3")]
    time: Seconds,
    /// Try this many inputs, however long that takes [default with --max: 5]
    #[arg(long, value_name = "N", conflicts_with = "time")]
    runs: Option<NonZero<u64>>,
    /// How many inputs are tried at once [default: one a core, at most 8]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// The most time to spend on shrinking a failure
    #[arg(long, value_name = "SECONDS", default_value = "30")]
    shrink_time: Seconds,
    /// Show a failure, but do not add it to the samples
    #[arg(long)]
    no_save: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let workspace = Workspace::load()?;
    let problem = workspace.select_one(args.problem.as_deref())?;
    if args.init {
        for (role, source) in scaffold::stress::create(&problem)? {
            let choice = match (role, &problem.settings.checker) {
                (Role::Reference, Some(_)) => ", or delete it if the checker needs no answer",
                _ => "",
            };
            let source = workspace.relative(&source).display();
            terminal::say(format!("fill in {source}{choice}"));
        }
        return Ok(ExitCode::SUCCESS);
    }
    let seed = args
        .seed
        .unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
    let runs = args.runs.map(NonZero::get);
    if args.max {
        ensure!(
            problem.settings.generator.is_some() || !upgrade::library_is_first_version(),
            "--max needs a newer judge-io; run `judge upgrade`"
        );
        let passed = stress::largest::run(&workspace, &problem, seed, runs.unwrap_or(5));
        return passed.map(terminal::status);
    }
    let options = Options {
        submitted: None,
        search: Search {
            seed,
            length: runs.map_or(Length::Time(args.time.0), Length::Runs),
            jobs: args.jobs.map_or_else(judging::default_jobs, NonZero::get),
        },
        shrink_time: args.shrink_time.0,
        save: !args.no_save,
    };
    stress::run(&workspace, &problem, &options).map(terminal::status)
}
