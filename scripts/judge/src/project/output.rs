//! A file that the user names on the command line: a submission or a report.
//!
//! No list of the user's files can be complete, since a source may include any file anywhere. So
//! the rule is about what may be replaced: an earlier output of this tool, or an empty file.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cargo_metadata::Package;
use walkdir::WalkDir;

use crate::project::files::{Change, resolve};
use crate::project::workspace::Workspace;

/// The start of a line in every submission, by which a later run knows the file as its own.
pub const SUBMISSION_MARK: &str = "// Bundled by judge";
/// The others are a JUnit report's, and that of a submission from version 0.1.
const MARKS: [&str; 3] = [
    SUBMISSION_MARK,
    "<testsuites name=\"judge\"",
    "// judge-io 0.1.0 (MIT)",
];

/// Writes the file whole, with its folders, unless [`check`] refuses it or cargo would notice it.
pub fn write(workspace: &Workspace, path: &Path, text: &str) -> Result<()> {
    check(workspace, path)?;
    if is_stream(path) {
        let stream = File::options().append(true).open(path);
        let written = stream.and_then(|mut stream| stream.write_all(text.as_bytes()));
        return written.with_context(|| format!("cannot write {}", path.display()));
    }
    // Cargo gives a meaning to many places: `crates/*`, `build.rs`, `examples/`, `.cargo/`.
    let packages = || Workspace::load().map(|workspace| workspace.metadata.packages);
    let before = packages()?;
    Change::default().replace(path, text).apply_if(|| {
        ensure!(
            packages().is_ok_and(|after| after == before),
            "cargo would take {} as a part of the workspace; choose another place",
            path.display()
        );
        Ok(())
    })
}

/// Refuses a place that belongs to the user. Call it early, to fail before long work.
pub fn check(workspace: &Workspace, path: &Path) -> Result<()> {
    if is_stream(path) {
        return Ok(());
    }
    let shown = path.display();
    let file = resolve(path).with_context(|| format!("cannot write {shown}"))?;
    ensure!(!file.is_dir(), "{shown} is a folder; name a file");
    let lies_in = |place: PathBuf| resolve(&place).is_ok_and(|place| file.starts_with(place));
    ensure!(
        !sources_and_samples(workspace).any(lies_in),
        "{shown} is among the workspace's sources or samples; choose another place"
    );
    if !file.exists() {
        return Ok(());
    }
    let old = fs::read(&file).with_context(|| format!("cannot read {shown}"))?;
    let is_marked = String::from_utf8_lossy(&old)
        .lines()
        .any(|line| MARKS.iter().any(|mark| line.starts_with(mark)));
    // `mktemp` makes an empty file. In a crate, an empty file may be a module.
    let is_unused = old.is_empty() && !workspace.metadata.packages.iter().map(folder).any(lies_in);
    ensure!(
        is_marked || is_unused,
        "{shown} exists, and is not an earlier output of this tool; delete it, or choose another name"
    );
    Ok(())
}

/// A terminal or a pipe, or `/dev/stdout`, which may stand for a file that the shell has opened.
fn is_stream(path: &Path) -> bool {
    let is_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"]
        .iter()
        .any(|start| path.starts_with(start));
    is_descriptor || path.exists() && !path.is_file() && !path.is_dir()
}

/// The files and folders where even a new file does harm, and the links that lead out of them.
fn sources_and_samples(workspace: &Workspace) -> impl Iterator<Item = PathBuf> {
    let mut places = Vec::from(["samples", "Cargo.lock"].map(|name| workspace.root().join(name)));
    for package in &workspace.metadata.packages {
        places.push(folder(package).join("src"));
        let targets = package.targets.iter();
        places.extend(targets.map(|target| target.src_path.clone().into()));
    }
    places.into_iter().flat_map(|place| {
        let entries = WalkDir::new(&place).follow_links(true).into_iter();
        let links = entries.flatten().filter(|entry| entry.path_is_symlink());
        links.map(|link| link.into_path()).chain([place])
    })
}

fn folder(package: &Package) -> PathBuf {
    package.manifest_path.with_file_name("").into()
}
