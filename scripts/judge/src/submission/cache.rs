//! Where builds are kept: under `target/`, so that `cargo clean` removes them.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::project::workspace::Workspace;

pub fn folder(workspace: &Workspace, names: &[&str]) -> Result<PathBuf> {
    let mut folder = workspace.target_dir().join("judge");
    folder.extend(names);
    fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    Ok(folder)
}

/// A short name for everything that goes into a build.
pub fn fingerprint(inputs: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    (env!("CARGO_PKG_VERSION"), inputs).hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

/// A folder that one run of the tool has to itself, until this is dropped.
pub struct Slot {
    pub folder: PathBuf,
    _lock: File,
}

impl Slot {
    pub fn take(workspace: &Workspace, names: &[&str]) -> Result<Self> {
        let folder = folder(workspace, names)?;
        let lock = File::create(folder.join("lock"))?;
        lock.lock()?;
        Ok(Self {
            folder,
            _lock: lock,
        })
    }

    /// Runs `build`, unless the last build here had the same inputs and its `outputs` still exist.
    pub fn build_once(
        &self,
        inputs: impl Hash,
        outputs: impl IntoIterator<Item = impl AsRef<Path>>,
        build: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let (record, fingerprint) = (self.folder.join("built-from"), fingerprint(inputs));
        let is_same = fs::read_to_string(&record).is_ok_and(|last| last == fingerprint);
        if is_same && outputs.into_iter().all(|file| file.as_ref().exists()) {
            return Ok(());
        }
        fs::write(&record, "")?;
        build()?;
        Ok(fs::write(record, fingerprint)?)
    }
}
