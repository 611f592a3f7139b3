//! `judge prepare`.

use std::process::ExitCode;

use anyhow::Result;

use crate::project::sites::Sites;
use crate::project::workspace::Workspace;
use crate::submission::{Rustc, provided};
use crate::ui::terminal::say;

#[derive(clap::Args)]
pub struct Args {
    /// The judge, such as `atcoder`
    judge: String,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let workspace = Workspace::load()?;
    let judges = Sites::load(&workspace.metadata)?;
    let judge = judges.get(&args.judge)?;
    // Even without crates, this tells of a missing compiler before the contest.
    let rustc = Rustc::find(&workspace, judge, false)?;
    let crates = judge.crates.keys().cloned().collect();
    provided::arguments(&workspace, judge, &rustc, &crates)?;
    say(match crates.len() {
        0 => format!(
            "{} provides no crates, so there is nothing to build",
            judge.name
        ),
        _ => format!("the crates of {} are built", judge.name),
    });
    Ok(ExitCode::SUCCESS)
}
