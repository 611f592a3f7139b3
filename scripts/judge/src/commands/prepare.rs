//! `judge prepare`.

use std::collections::BTreeSet;
use std::fs;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use toml_edit::DocumentMut;

use crate::process::build;
use crate::project::provided::write_package;
use crate::project::sites::{Site, Sites};
use crate::project::workspace::Workspace;
use crate::submission::{Rustc, Slot, provided};
use crate::ui::terminal::{report_error, say};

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
    let crates: BTreeSet<_> = judge.crates.keys().cloned().collect();
    if crates.is_empty() {
        say(format!(
            "{} provides no crates, so there is nothing to build",
            judge.name
        ));
        return Ok(ExitCode::SUCCESS);
    }
    provided::arguments(&workspace, judge, &rustc, &crates)?;
    let mut failed = Vec::new();
    for (number, name) in (1..).zip(&crates) {
        eprintln!("building {name} for `test` ({number} of {})", crates.len());
        let built = build_for_test(&workspace, judge, name);
        if let Err(error) = built.with_context(|| format!("cannot build {name}")) {
            report_error(&error);
            failed.push(name);
        }
    }
    ensure!(
        failed.is_empty(),
        "all but {} are built",
        failed.iter().join(", ")
    );
    say(format!("the crates of {} are built", judge.name));
    Ok(ExitCode::SUCCESS)
}

/// Cargo keeps a build for each set of versions and features. So this builds the crate as a new
/// problem would get it: with the workspace's settings, and beside the crates that it shares.
fn build_for_test(workspace: &Workspace, judge: &Site, name: &str) -> Result<()> {
    let root = workspace.root();
    let settings: DocumentMut = fs::read_to_string(root.join("Cargo.toml"))?.parse()?;
    let setting = |key: &str| settings.get("workspace")?.get(key);
    let is_shared = |name: &str| setting("dependencies").is_some_and(|all| all.get(name).is_some());
    let names = judge
        .crates
        .keys()
        .filter(|&it| it == name || is_shared(it));

    // Always the same folder, as cargo keeps a build for each.
    let slot = Slot::take(workspace, &["prepare"])?;
    let manifest = write_package(&slot.folder, judge, names, |manifest| {
        if let Some(resolver) = setting("resolver") {
            manifest["workspace"]["resolver"] = resolver.clone();
        }
        if let Some(profile) = settings.get("profile") {
            manifest["profile"] = profile.clone();
        }
    })?;
    let lock = fs::read(root.join("Cargo.lock")).unwrap_or_default();
    fs::write(slot.folder.join("Cargo.lock"), lock)?;
    build::warm(workspace, &manifest, judge)
}
