//! Where finished work is kept, under a name made from everything that went into it.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::project::workspace::Workspace;

/// A folder under `target/`, so that `cargo clean` empties it.
pub fn folder(workspace: &Workspace, name: &str) -> Result<PathBuf> {
    let folder = workspace.target_dir().join("judge").join(name);
    fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    Ok(folder)
}

pub struct Fingerprint(DefaultHasher);

impl Default for Fingerprint {
    fn default() -> Self {
        let mut fingerprint = Self(DefaultHasher::new());
        fingerprint.add(env!("CARGO_PKG_VERSION"));
        fingerprint
    }
}

impl Fingerprint {
    pub fn add(&mut self, value: impl Hash) {
        value.hash(&mut self.0);
    }

    pub fn add_file(&mut self, path: &Path) -> Result<()> {
        let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        self.add((path, file.metadata()?.len()));
        let mut reader = BufReader::new(file);
        while let chunk @ [_, ..] = reader.fill_buf()? {
            self.0.write(chunk);
            let length = chunk.len();
            reader.consume(length);
        }
        Ok(())
    }

    pub fn name(&self) -> String {
        format!("{:016x}", self.0.finish())
    }
}
