//! Writes new problems and new workspaces. Nothing that exists is ever overwritten.

pub mod companion;
pub mod name;
pub mod problem;
pub mod stress;
pub mod workspace;

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// Files and folders that are removed again unless the whole job is kept.
#[derive(Default)]
struct Creation {
    made: Vec<PathBuf>,
}

impl Creation {
    fn folder(&mut self, path: &Path) -> Result<()> {
        let missing: Vec<_> = path.ancestors().take_while(|path| !path.is_dir()).collect();
        for folder in missing.into_iter().rev() {
            fs::create_dir(folder).with_context(|| cannot_create(folder))?;
            self.made.push(folder.into());
        }
        Ok(())
    }

    /// `path` is absolute.
    fn file(&mut self, path: &Path, text: &str) -> Result<()> {
        self.folder(path.parent().expect("a file lies in a folder"))?;
        let mut file = File::create_new(path).with_context(|| cannot_create(path))?;
        self.made.push(path.into());
        file.write_all(text.as_bytes())
            .with_context(|| cannot_create(path))
    }

    fn keep(mut self) {
        self.made.clear();
    }
}

impl Drop for Creation {
    fn drop(&mut self) {
        for path in self.made.iter().rev() {
            fs::remove_file(path).or_else(|_| fs::remove_dir(path)).ok();
        }
    }
}

fn cannot_create(path: &Path) -> String {
    format!("cannot create {}", path.display())
}
