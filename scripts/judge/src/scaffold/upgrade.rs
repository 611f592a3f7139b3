//! Brings the files that `init` wrote up to date, but never one that the user has changed.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cargo_metadata::Message;
use cargo_metadata::diagnostic::DiagnosticLevel;
use itertools::Itertools;

use super::manifest;
use super::workspace::{LIBRARY, Record, checksum, tool_files};
use crate::project::files::Change;
use crate::project::workspace::cargo;
use crate::ui::terminal;

/// That version kept no record in the workspace, and always wrote the same files.
const FIRST_RECORD: &str = include_str!("../../templates/checksums-0.1.0.json");

/// How a workspace differs from what `init` writes today.
pub struct Upgrade {
    root: PathBuf,
    /// The new text of each outdated file, or `None` if the file is no longer needed.
    pub updates: BTreeMap<String, Option<String>>,
    /// The outdated files that the user has changed.
    pub conflicts: Vec<String>,
    library_is_behind: bool,
    is_from_first_version: bool,
    record: Record,
}

/// What `cargo check` says. A target is named by its main source.
struct Checked {
    built: BTreeSet<String>,
    errors: BTreeMap<String, String>,
    /// Such as a new dependency that cannot be downloaded.
    cargo_errors: String,
}

/// Warns if the workspace around the current folder has an old copy of judge-io.
pub fn remind() {
    if Upgrade::plan().is_ok_and(|upgrade| upgrade.library_is_behind) {
        terminal::warn("this workspace has an old copy of judge-io; run `judge upgrade`");
    }
}

/// Whether that copy is version 0.1, which lacks some things that the templates use.
pub fn library_is_first_version() -> bool {
    Upgrade::plan().is_ok_and(|upgrade| upgrade.library_is_behind && upgrade.is_from_first_version)
}

pub fn is_in_library(path: &str) -> bool {
    Path::new(path).starts_with(LIBRARY)
}

impl Upgrade {
    /// For the workspace around the current folder.
    pub fn plan() -> Result<Self> {
        let (root, has_library) = find_workspace()?;
        let saved = read(&root.join(Record::FILE))?;
        let old: Record =
            serde_json::from_slice(saved.as_deref().unwrap_or(FIRST_RECORD.as_bytes()))
                .with_context(|| format!("cannot read {}", Record::FILE))?;
        let main_source = old.files.get(&format!("{LIBRARY}/src/lib.rs"));
        let is_from_first_version = main_source.is_some_and(|sum| FIRST_RECORD.contains(sum));
        let files = tool_files()?;
        let new = Record::of(&files);
        ensure!(
            old.version <= new.version,
            "this workspace is from judge {}, which is newer than this one",
            old.version
        );

        let (mut updates, mut conflicts) = (BTreeMap::new(), Vec::new());
        let mut library_is_behind = false;
        let paths = old.files.keys().merge(new.files.keys()).dedup();
        for path in paths.filter(|path| has_library || !is_in_library(path)) {
            let mut parts = Path::new(path).components();
            ensure!(
                parts.all(|part| matches!(part, Component::Normal(_))),
                "{} names {path:?}, which is outside the workspace",
                Record::FILE
            );
            let found = read(&root.join(path))?.map(|contents| checksum(&contents));
            let (found, old, new) = (found.as_ref(), old.files.get(path), new.files.get(path));
            if found == new {
                continue;
            }
            // A deleted workflow stays deleted, but the library needs all its files.
            if found == old || found.is_none() && is_in_library(path) {
                library_is_behind |= found.is_some() && is_in_library(path);
                updates.insert(path.clone(), files.get(path).cloned());
            } else if found.is_some() && old != new {
                conflicts.push(path.clone());
            }
        }

        // Half of one version and half of another would not be a library.
        let library_stays = conflicts.iter().any(|path| is_in_library(path));
        let stays =
            |path: &String| conflicts.contains(path) || library_stays && is_in_library(path);
        updates.retain(|path, _| !stays(path));
        let mut record = new;
        record.files.retain(|path, _| !stays(path));
        record
            .files
            .extend(old.files.into_iter().filter(|(path, _)| stays(path)));
        Ok(Self {
            root,
            updates,
            conflicts,
            library_is_behind,
            is_from_first_version,
            record,
        })
    }

    /// With `check_builds`, changes nothing if a program that builds now would stop building.
    pub fn apply(&self, check_builds: bool) -> Result<()> {
        if self.updates.is_empty() {
            return Ok(());
        }
        let mut change = Change::default();
        for (path, text) in &self.updates {
            match text {
                Some(text) => change.replace(self.root.join(path), text.as_str()),
                None => change.remove(self.root.join(path)),
            };
        }
        change.replace(self.root.join(Record::FILE), self.record.text()?);
        if !self.updates.keys().any(|path| is_in_library(path)) {
            return change.apply();
        }
        for (path, text) in manifest::with_new_version(&self.root)? {
            change.replace(path, text);
        }
        if !check_builds {
            return change.apply();
        }

        // Not `target/`, where a running editor may hold cargo's lock.
        let scratch = tempfile::tempdir()?;
        let before = self.check(scratch.path())?.built;
        // Cargo will write the new version there, and that too may have to be taken back.
        let lock = self.root.join("Cargo.lock");
        if let Some(contents) = read(&lock)? {
            change.replace(lock, contents);
        }
        change.apply_if(|| {
            let after = self.check(scratch.path())?;
            let broken = before.difference(&after.built).collect_vec();
            let errors = match after.errors.is_empty() {
                true => after.cargo_errors,
                false => broken
                    .iter()
                    .filter_map(|name| after.errors.get(*name))
                    .join(""),
            };
            ensure!(
                broken.is_empty(),
                "nothing was changed, because these would not build with the new judge-io: {}\n\
                 {}\nTo upgrade anyway and fix them afterwards, run `judge upgrade --no-check`.",
                broken.iter().join(", "),
                terminal::head(&errors, 40)
            );
            Ok(())
        })
    }

    fn check(&self, target_dir: &Path) -> Result<Checked> {
        let spinner = terminal::spinner("Checking that the problems build");
        spinner.enable_steady_tick(std::time::Duration::from_millis(100));
        let output = cargo()
            .args(["check", "--workspace", "--lib", "--bins", "--examples"])
            .args([
                "--quiet",
                "--keep-going",
                "--message-format=json",
                "--target-dir",
            ])
            .arg(target_dir)
            .current_dir(&self.root)
            .output()
            .context("cannot run cargo")?;
        let (mut built, mut errors) = (BTreeSet::new(), BTreeMap::<_, String>::new());
        let name = |target: &cargo_metadata::Target| {
            let source = target.src_path.strip_prefix(&self.root);
            source.ok().map(ToString::to_string)
        };
        for message in Message::parse_stream(output.stdout.as_slice()) {
            match message? {
                Message::CompilerArtifact(done) => built.extend(name(&done.target)),
                Message::CompilerMessage(said) if said.message.level == DiagnosticLevel::Error => {
                    let name = name(&said.target).unwrap_or_default();
                    *errors.entry(name).or_default() += &said.message.to_string();
                }
                _ => {}
            }
        }
        Ok(Checked {
            built,
            errors,
            cargo_errors: String::from_utf8_lossy(&output.stderr).into(),
        })
    }
}

/// The root, and whether it has a copy of judge-io. Cargo cannot be asked, as it fails while a
/// file of that copy is missing.
fn find_workspace() -> Result<(PathBuf, bool)> {
    let here = std::env::current_dir()?;
    let found = here.ancestors().find_map(|folder| {
        let text = fs::read_to_string(folder.join("Cargo.toml")).ok()?;
        let manifest: serde_json::Value = toml::from_str(&text).ok()?;
        let path = manifest.get("workspace")?["dependencies"][LIBRARY]["path"].as_str();
        let has_library = path.is_some_and(|path| folder.join(path) == folder.join(LIBRARY));
        Some((folder.to_owned(), has_library))
    });
    found.context("no Cargo.toml here or above describes a workspace; `judge init DIR` starts one")
}

fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => {
            Ok(Some(read.with_context(|| {
                format!("cannot read {}", path.display())
            })?))
        }
    }
}
