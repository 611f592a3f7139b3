//! `judge upgrade`.

use std::process::ExitCode;

use anyhow::{Result, ensure};
use itertools::Itertools;

use crate::scaffold::upgrade::{Upgrade, is_in_library};
use crate::ui::terminal::{say, warn};

#[derive(clap::Args)]
pub struct Args {
    /// Upgrade even if some of your programs then stop building
    #[arg(long)]
    no_check: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let upgrade = Upgrade::plan()?;
    upgrade.apply(!args.no_check)?;

    let updated = upgrade.updates.keys();
    let names = updated.map(|path| {
        if is_in_library(path) {
            "judge-io"
        } else {
            path
        }
    });
    for name in names.dedup() {
        say(format!("upgraded {name}"));
    }
    let conflicts = upgrade.conflicts.iter();
    let (in_library, others): (Vec<_>, Vec<_>) = conflicts.partition(|path| is_in_library(path));
    for path in others {
        warn(format!(
            "{path} was not upgraded, because you have changed it. \
             To see the new version, run `judge init` in another folder."
        ));
    }
    ensure!(
        in_library.is_empty(),
        "judge-io was not upgraded, because you have changed {}. \
         Move your version to another folder, and run `judge upgrade` again.",
        in_library.iter().join(", ")
    );
    if upgrade.updates.is_empty() && upgrade.conflicts.is_empty() {
        say("this workspace is up to date");
    }
    Ok(ExitCode::SUCCESS)
}
