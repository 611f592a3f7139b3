//! The one way in which the tool writes the user's files: all of a change, or none of it.
//!
//! Build results and scratch files are not the user's, and do not come through here.

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::{NamedTempFile, TempPath};

/// Files to write together. Nothing is touched before [`apply`](Self::apply).
#[derive(Default)]
pub struct Change {
    folders: Vec<PathBuf>,
    steps: Vec<Step>,
}

struct Step {
    path: PathBuf,
    /// `None` removes the file.
    contents: Option<Vec<u8>>,
    permissions: Option<Permissions>,
    may_exist: bool,
}

impl Change {
    /// A new file, with its folders. If the file exists, the whole change fails.
    pub fn create(&mut self, path: impl Into<PathBuf>, contents: impl Into<Vec<u8>>) -> &mut Self {
        self.push(path.into(), Some(contents.into()), None, false)
    }

    /// Like [`create`](Self::create), with the contents of another file. A script stays executable,
    /// and the copy of a read-only file can be edited.
    pub fn copy(&mut self, from: &Path, path: impl Into<PathBuf>) -> Result<&mut Self> {
        let contents = fs::read(from).with_context(|| format!("cannot read {}", from.display()))?;
        #[cfg(unix)]
        let permissions = {
            use std::os::unix::fs::PermissionsExt;
            let mode = from.metadata()?.permissions().mode();
            Some(Permissions::from_mode(mode | 0o200))
        };
        #[cfg(not(unix))]
        let permissions = None;
        Ok(self.push(path.into(), Some(contents), permissions, false))
    }

    /// A file that may exist. It keeps its permissions, and a link to it stays a link.
    pub fn replace(&mut self, path: impl Into<PathBuf>, contents: impl Into<Vec<u8>>) -> &mut Self {
        self.push(path.into(), Some(contents.into()), None, true)
    }

    pub fn remove(&mut self, path: impl Into<PathBuf>) -> &mut Self {
        self.push(path.into(), None, None, true)
    }

    /// A folder that must be there even if it stays empty.
    pub fn folder(&mut self, path: impl Into<PathBuf>) -> &mut Self {
        self.folders.push(path.into());
        self
    }

    fn push(
        &mut self,
        path: PathBuf,
        contents: Option<Vec<u8>>,
        permissions: Option<Permissions>,
        may_exist: bool,
    ) -> &mut Self {
        self.steps.push(Step {
            path,
            contents,
            permissions,
            may_exist,
        });
        self
    }

    pub fn apply(&self) -> Result<()> {
        self.apply_if(|| Ok(()))
    }

    /// Makes the change, and takes it back if `check` then fails.
    pub fn apply_if(&self, check: impl FnOnce() -> Result<()>) -> Result<()> {
        let cannot_write = |path: &Path| format!("cannot write {}", path.display());
        // All that needs room on the disk comes first. The rest only renames.
        let mut staged = Vec::new();
        for step in &self.steps {
            staged.push(step.stage().with_context(|| cannot_write(&step.path))?);
        }
        let mut undo = Undo::default();
        for (step, staged) in self.steps.iter().zip(staged) {
            let placed = undo.place(staged);
            placed.with_context(|| cannot_write(&step.path))?;
        }
        for folder in &self.folders {
            let made = resolve(folder).and_then(|folder| undo.make_folder(&folder));
            made.with_context(|| cannot_write(folder))?;
        }
        check()?;
        undo.forget();
        Ok(())
    }
}

/// A step whose contents wait in a temporary file on the same disk.
struct Staged {
    path: PathBuf,
    new: Option<TempPath>,
    /// The step that takes this one back.
    opposite: Step,
}

impl Step {
    fn stage(&self) -> Result<Staged> {
        let is_taken = self.path.symlink_metadata().is_ok();
        ensure!(self.may_exist || !is_taken, "it exists already");
        let path = resolve(&self.path)?;
        let mut opposite = Step {
            path: path.clone(),
            contents: None,
            permissions: None,
            may_exist: true,
        };
        if let Ok(metadata) = path.metadata() {
            ensure!(metadata.is_file(), "it is not a file");
            let is_protected = self.contents.is_some() && metadata.permissions().readonly();
            ensure!(!is_protected, "it is read-only");
            opposite.contents = Some(fs::read(&path)?);
            opposite.permissions = Some(metadata.permissions());
        }
        let mut new = None;
        if let Some(contents) = &self.contents {
            let (mut file, name) = temporary_file(&path)?.into_parts();
            file.write_all(contents)?;
            if let Some(permissions) = opposite.permissions.as_ref().or(self.permissions.as_ref()) {
                file.set_permissions(permissions.clone())?;
                // Or else a power cut could lose both the old and the new contents.
                file.sync_all()?;
            }
            new = Some(name);
        }
        Ok(Staged {
            path,
            new,
            opposite,
        })
    }
}

impl Staged {
    /// Gives the step that takes it back.
    fn place(self) -> io::Result<Step> {
        match self.new {
            Some(new) if self.opposite.contents.is_some() => new.persist(&self.path)?,
            Some(new) => new.persist_noclobber(&self.path)?,
            None => fs::remove_file(&self.path)?,
        }
        Ok(self.opposite)
    }
}

/// In the nearest folder that exists, as an empty folder under `crates/` would stop cargo.
fn temporary_file(beside: &Path) -> io::Result<NamedTempFile> {
    let folder = beside.ancestors().skip(1).find(|folder| folder.exists());
    // `create_new` gives the usual permissions, where tempfile's own are private.
    tempfile::Builder::new()
        .prefix(".judge-")
        .make_in(folder.unwrap_or(beside), |path| File::create_new(path))
}

/// What has been done so far. Dropping it takes that back.
#[derive(Default)]
struct Undo {
    folders: Vec<PathBuf>,
    steps: Vec<Step>,
}

impl Undo {
    fn make_folder(&mut self, path: &Path) -> io::Result<()> {
        let missing: Vec<_> = path.ancestors().take_while(|path| !path.is_dir()).collect();
        for folder in missing.into_iter().rev() {
            fs::create_dir(folder)?;
            self.folders.push(folder.into());
        }
        Ok(())
    }

    fn place(&mut self, staged: Staged) -> io::Result<()> {
        self.make_folder(staged.path.parent().unwrap_or(&staged.path))?;
        self.steps.push(staged.place()?);
        Ok(())
    }

    fn forget(mut self) {
        self.steps.clear();
        self.folders.clear();
    }
}

impl Drop for Undo {
    fn drop(&mut self) {
        for step in self.steps.iter().rev() {
            let _ = step.stage().map(Staged::place);
        }
        for folder in self.folders.iter().rev() {
            let _ = fs::remove_dir(folder);
        }
    }
}

/// Where a path leads through all its links, even if its last parts do not exist yet.
pub fn resolve(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    match (path.canonicalize(), path.parent().zip(path.file_name())) {
        (Err(error), Some((folder, name))) if error.kind() == ErrorKind::NotFound => {
            match path.read_link() {
                Ok(target) => resolve(&folder.join(target)),
                Err(_) => Ok(resolve(folder)?.join(name)),
            }
        }
        (found, _) => found,
    }
}

#[cfg(test)]
mod tests {
    use anyhow::bail;
    use walkdir::WalkDir;

    use super::*;

    fn listing(root: &Path) -> Vec<String> {
        let entries = WalkDir::new(root).min_depth(1).sort_by_file_name();
        let line = |entry: walkdir::Result<walkdir::DirEntry>| {
            let entry = entry.unwrap();
            let text = fs::read_to_string(entry.path()).unwrap_or_default();
            format!("{}={text}", entry.file_name().display())
        };
        entries.into_iter().map(line).collect()
    }

    #[test]
    fn a_change_is_made_whole_or_not_at_all() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name| folder.path().join(name);
        fs::write(at("edited"), "old").unwrap();
        fs::write(at("removed"), "old").unwrap();
        let change = || {
            let mut change = Change::default();
            change.create(at("a/b"), "new").replace(at("edited"), "new");
            change.remove(at("removed")).folder(at("empty"));
            change
        };
        let before = listing(folder.path());

        assert!(change().apply_if(|| bail!("no")).is_err());
        assert_eq!(listing(folder.path()), before);
        // The first fails before anything is in place, and the second after.
        for taken in ["edited", "a/b"] {
            assert!(change().create(at(taken), "").apply().is_err());
            assert_eq!(listing(folder.path()), before);
        }
        change().apply().unwrap();
        let after = ["a=", "b=new", "edited=new", "empty="];
        assert_eq!(listing(folder.path()), after);
    }

    #[cfg(unix)]
    #[test]
    fn links_and_permissions_are_kept() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let folder = tempfile::tempdir().unwrap();
        let at = |name| folder.path().join(name);
        let mode = |name| at(name).metadata().unwrap().permissions().mode() & 0o777;
        symlink("file", at("link")).unwrap();
        assert!(Change::default().create(at("link"), "").apply().is_err());
        Change::default().replace(at("link"), "1").apply().unwrap();
        fs::write(at("usual"), "").unwrap();
        assert_eq!(mode("file"), mode("usual"));

        fs::set_permissions(at("file"), Permissions::from_mode(0o750)).unwrap();
        Change::default().replace(at("link"), "2").apply().unwrap();
        assert!(at("link").is_symlink());
        assert_eq!(fs::read(at("file")).unwrap(), b"2");
        assert_eq!(mode("file"), 0o750);
    }
}
