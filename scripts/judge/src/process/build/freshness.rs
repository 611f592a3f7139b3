//! Makes cargo see every change of a source.
//!
//! Cargo rebuilds when a source is newer than the last build, so it misses an older file that is
//! moved or copied into place. We keep a hash of each file that the compiler has read, and give
//! the present time to any that changed without getting a newer one.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use itertools::Itertools;
use walkdir::WalkDir;

use crate::project::workspace::{Workspace, package_dir};

/// Paths are as the compiler wrote them: absolute, or from the workspace's root.
type Hashes = BTreeMap<PathBuf, Option<u64>>;

/// How far behind the clock a file system may date a file.
const CLOCK_STEP: Duration = Duration::from_secs(2);

pub struct Sources<'a> {
    workspace: &'a Workspace,
    hashes: Hashes,
    /// When the record was last saved.
    saved: SystemTime,
    /// Only one `judge` builds at a time, so that none loses what another recorded.
    _lock: File,
}

impl<'a> Sources<'a> {
    pub fn before_build(workspace: &'a Workspace) -> Result<Self> {
        let folder = build_folder(workspace);
        let lock = fs::create_dir_all(&folder)
            .and_then(|()| File::create(folder.join("lock")))
            .with_context(|| format!("cannot write in {}", folder.display()))?;
        // Like cargo, we do without on a file system that has no locks.
        let _ = lock.lock();
        let mut sources = Self {
            workspace,
            hashes: load(workspace),
            saved: modified(&record(workspace)).unwrap_or(SystemTime::UNIX_EPOCH),
            _lock: lock,
        };
        // A build that was stopped has read these, and nobody knows what they held then.
        let unknown = sources.unrecorded().into_iter().map(|path| (path, None));
        sources.hashes.extend(unknown);
        for (path, recorded) in &mut sources.hashes {
            let path = workspace.root().join(path);
            let before = std::mem::replace(recorded, hash(&path));
            let is_newer = || modified(&path).is_none_or(|time| time > sources.saved);
            if before != *recorded && (before.is_none() || !is_newer()) {
                touch(&path)?;
            }
        }
        // This build may be stopped too.
        sources.save()?;
        Ok(sources)
    }

    pub fn after_build(mut self) -> Result<()> {
        let root = self.workspace.root();
        for path in self.unrecorded() {
            let hash = hash(&root.join(&path));
            self.hashes.insert(path, hash);
        }
        for (path, recorded) in &mut self.hashes {
            // Saved during the build, which may have read either text.
            if modified(&root.join(path)).is_some_and(|time| time > self.saved) {
                *recorded = None;
            }
        }
        self.save()
    }

    fn save(&mut self) -> Result<()> {
        let record = record(self.workspace);
        let save = || {
            let mut file = tempfile::NamedTempFile::new_in(build_folder(self.workspace))?;
            file.write_all(&serde_json::to_vec(&self.hashes)?)?;
            anyhow::Ok(file.persist(&record)?)
        };
        save().with_context(|| format!("cannot write {}", record.display()))?;
        self.saved = SystemTime::now();
        Ok(())
    }

    /// The files that the compiler has read since the record was saved, and that it lacks.
    fn unrecorded(&self) -> HashSet<PathBuf> {
        let folder = build_folder(self.workspace);
        let lists = WalkDir::new(&folder)
            .into_iter()
            .filter_entry(|entry| {
                !matches!(
                    entry.file_name().to_str(),
                    Some("incremental" | ".fingerprint")
                )
            })
            .flatten()
            .filter(|entry| entry.file_name().as_encoded_bytes().ends_with(b".d"))
            .filter(|list| {
                modified(list.path()).is_some_and(|time| time + CLOCK_STEP >= self.saved)
            });
        let mut read: HashSet<_> = lists.flat_map(|list| listed_in(list.path())).collect();
        // A build script that does not name the files it reads depends on its whole package.
        for package in &self.workspace.metadata.packages {
            let scripts = package.targets.iter().filter(|it| it.is_custom_build());
            let mut scripts = scripts.map(|it| self.workspace.relative(it.src_path.as_ref()));
            if scripts.any(|script| read.contains(script) || self.hashes.contains_key(script)) {
                read.extend(self.files_in(package_dir(package)));
            }
        }
        read.retain(|path| {
            !self.hashes.contains_key(path) && !path.starts_with(&folder) && !is_downloaded(path)
        });
        read
    }

    fn files_in(&self, folder: &Path) -> impl Iterator<Item = PathBuf> {
        let walk = WalkDir::new(folder).min_depth(1).into_iter();
        let entries = walk.filter_entry(|entry| {
            let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
            !is_hidden && entry.path() != self.workspace.target_dir()
        });
        let files = entries.flatten().filter(|it| !it.file_type().is_dir());
        files.map(|it| it.into_path())
    }
}

/// Every file of the user's that a build has read, whether or not it succeeded.
pub fn known_sources(workspace: &Workspace) -> Vec<PathBuf> {
    let paths = load(workspace).into_keys();
    paths.map(|path| workspace.root().join(path)).collect()
}

/// The sources in a dependency file, whose first rule is `TARGET: SOURCE SOURCE…`.
pub fn listed_in(list: &Path) -> Vec<PathBuf> {
    let text = fs::read_to_string(list).unwrap_or_default();
    let text = text.replace("\\\r\n", " ").replace("\\\n", " ");
    let rule = text.lines().next().and_then(|line| line.split_once(": "));
    let sources = rule.unwrap_or_default().1.replace("\\ ", "\0");
    let paths = sources.split(' ').filter(|path| !path.is_empty());
    paths.map(|path| path.replace('\0', " ").into()).collect()
}

/// Nothing for a file that cannot be read.
pub fn hash(path: &Path) -> Option<u64> {
    let mut hasher = DefaultHasher::new();
    hasher.write(&fs::read(path).ok()?);
    Some(hasher.finish())
}

/// Cargo's copies of published crates never change.
fn is_downloaded(path: &Path) -> bool {
    let folders = path.iter().filter_map(|folder| folder.to_str());
    let mut pairs = folders.tuple_windows();
    path.is_absolute() && pairs.any(|p| matches!(p, ("registry", "src") | ("git", "checkouts")))
}

fn record(workspace: &Workspace) -> PathBuf {
    build_folder(workspace).join("sources.json")
}

fn load(workspace: &Workspace) -> Hashes {
    let text = fs::read(record(workspace)).unwrap_or_default();
    serde_json::from_slice(&text).unwrap_or_default()
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).ok()?.modified().ok()
}

fn touch(path: &Path) -> Result<()> {
    if !path.is_file() {
        return Ok(());
    }
    // Windows changes the time only of a file that is open for writing.
    let file = File::options().read(true).write(cfg!(windows)).open(path);
    let touched = file.and_then(|file| file.set_modified(SystemTime::now()));
    touched.with_context(|| format!("cannot mark {} as changed: save it again", path.display()))
}

pub fn build_folder(workspace: &Workspace) -> PathBuf {
    workspace.target_dir().join("judge").join("build")
}
