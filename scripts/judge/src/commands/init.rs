//! `judge init`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use crate::scaffold;
use crate::ui::terminal::{say, warn};

#[derive(clap::Args)]
pub struct Args {
    /// The folder, which is created if it does not exist
    dir: PathBuf,
}

pub fn run(args: Args) -> Result<ExitCode> {
    for kept in scaffold::workspace::create(&args.dir)? {
        warn(format!("{kept} exists, and was left as it is"));
    }
    say(format!(
        "created a workspace in {}\n\
         There, start a problem with `judge new` or `judge listen`.\n\
         For CI on GitHub, set the repository variable JUDGE_GIT to this tool's git URL.",
        args.dir.display()
    ));
    Ok(ExitCode::SUCCESS)
}
