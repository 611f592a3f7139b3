//! Which problems a change can affect. In doubt, all of them.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use cargo_metadata::Package;
use serde::Deserialize;

use crate::project::shell::output;
use crate::project::workspace::Workspace;

/// Outside the packages, these change no verdict. Neither does any `.md` file.
const INERT: [&str; 4] = ["docs", "samples", "LICENSE", ".gitignore"];

#[derive(Deserialize)]
struct Lockfile {
    #[serde(default)]
    package: BTreeSet<Locked>,
}

#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
struct Locked {
    name: String,
    version: String,
    source: Option<String>,
    /// Each is a name, perhaps followed by a space and a version.
    #[serde(default)]
    dependencies: Vec<String>,
}

/// The packages that the difference between `revision` and the files on disk can affect.
pub fn affected(workspace: &Workspace, revision: &str) -> Result<BTreeSet<String>> {
    let root = workspace.root();
    let git = |args: &[&str]| output(Command::new("git").args(args).current_dir(root));
    let commit = format!("{revision}^{{commit}}");
    let commit = git(&["rev-parse", "--verify", "--end-of-options", &commit])
        .with_context(|| format!("cannot find the revision {revision:?}"))?;
    let edited = git(&[
        "diff",
        "--name-only",
        "--relative",
        "--no-renames",
        "-z",
        &commit,
        "--",
    ])?;
    let added = git(&["ls-files", "--others", "--exclude-standard", "-z"])?;
    let files = [&edited, &added].map(|names| names.split_terminator('\0'));
    let files: Vec<_> = files.into_iter().flatten().collect();

    // Every new problem changes the lockfile, so it counts entry by entry. It may be absent.
    let read = |text: Option<String>| toml::from_str::<Lockfile>(&text.unwrap_or_default());
    let old_lock = read(git(&["show", &format!("{commit}:./Cargo.lock")]).ok())?.package;
    let lock = read(std::fs::read_to_string(root.join("Cargo.lock")).ok())?.package;
    let mut changed = BTreeSet::new();

    let members = &workspace.metadata.packages;
    let all = || members.iter().map(|package| package.name.to_string());
    for &file in &files {
        let path = root.join(file);
        let is_inert = INERT.iter().any(|inert| Path::new(file).starts_with(inert));
        if file == "Cargo.lock" {
            changed.extend(
                lock.symmetric_difference(&old_lock)
                    .map(|entry| entry.name.as_str()),
            );
        } else if let Some(package) = owner(members, root, &path) {
            changed.insert(package.name.as_str());
        } else if !is_inert && !file.ends_with(".md") {
            return Ok(all().collect());
        }
    }
    add_dependents(&mut changed, members, &lock);

    // A workspace that holds this tool's source is verified by that source.
    let is_tool_changed = changed.contains(env!("CARGO_PKG_NAME"));
    let is_affected = |name: &String| {
        let samples = Path::new("samples").join(name);
        is_tool_changed
            || changed.contains(name.as_str())
            || files
                .iter()
                .any(|file| Path::new(file).starts_with(&samples))
    };
    Ok(all().filter(is_affected).collect())
}

/// The innermost package around a file. A package at the root does not count, since the
/// workspace's own files lie in its folder too.
fn owner<'a>(members: &'a [Package], root: &Path, file: &Path) -> Option<&'a Package> {
    let mut folders = file.ancestors().take_while(|&folder| folder != root);
    folders.find_map(|folder| {
        let manifest = folder.join("Cargo.toml");
        members
            .iter()
            .find(|package| package.manifest_path == manifest)
    })
}

fn add_dependents<'a>(
    changed: &mut BTreeSet<&'a str>,
    members: &'a [Package],
    lock: &'a BTreeSet<Locked>,
) {
    // The manifests are never stale, and the lockfile knows the crates from registries.
    let mut edges = Vec::new();
    for package in members {
        let names = package
            .dependencies
            .iter()
            .map(|dependency| dependency.name.as_str());
        edges.extend(names.map(|name| (package.name.as_str(), name)));
    }
    for package in lock {
        let names = package
            .dependencies
            .iter()
            .filter_map(|entry| entry.split(' ').next());
        edges.extend(names.map(|name| (package.name.as_str(), name)));
    }
    let mut pending = Vec::from_iter(changed.iter().copied());
    while let Some(name) = pending.pop() {
        let users = edges
            .iter()
            .filter(|edge| edge.1 == name)
            .map(|edge| edge.0);
        pending.extend(users.filter(|&user| changed.insert(user)));
    }
}
