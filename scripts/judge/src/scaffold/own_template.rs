//! A folder of the user's that every new problem starts from.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use toml_edit::{DocumentMut, Item, TableLike, value};
use walkdir::{DirEntry, WalkDir};

use super::manifest::enable_generator;
use super::template::example_path;
use crate::project::files::resolve;

const DEPENDENCIES: [&str; 3] = ["dependencies", "dev-dependencies", "build-dependencies"];
const PROGRAMS: [&str; 4] = ["generator", "reference", "interactor", "checker"];
const NOT_COPIED: [&str; 4] = ["Cargo.toml", "Cargo.lock", "target", ".git"];

pub struct OwnTemplate {
    folder: PathBuf,
}

impl OwnTemplate {
    /// `written` is a path from the workspace's root, or from `~`.
    pub fn find(root: &Path, written: &Path) -> Result<Self> {
        let in_home = written.strip_prefix("~").ok().zip(env::home_dir());
        let path = in_home.map_or_else(|| root.join(written), |(rest, home)| home.join(rest));
        ensure!(path.is_dir(), "there is no folder {}", path.display());
        let folder = path.canonicalize()?;
        ensure!(
            !resolve(&root.join("crates"))?.starts_with(&folder),
            "it holds the problems themselves; give the template a folder of its own"
        );
        ensure!(
            !folder.join("main.rs").exists() || folder.join("src/main.rs").exists(),
            "move its main.rs to src/main.rs"
        );
        Ok(Self { folder })
    }

    /// Each file to copy, with its path in the problem's folder.
    pub fn files(&self, problem: &str) -> Result<Vec<(PathBuf, PathBuf)>> {
        // A crate inside the template is a library, which the problems share.
        let is_copied = |entry: &DirEntry| {
            let is_listed = NOT_COPIED.iter().any(|name| entry.file_name() == *name);
            !(entry.depth() == 1 && is_listed || entry.path().join("Cargo.toml").exists())
        };
        let entries = WalkDir::new(&self.folder).follow_links(true).min_depth(1);
        let mut files = Vec::new();
        for entry in entries.into_iter().filter_entry(is_copied) {
            // Emacs' lock is a link to nothing, which comes as an error.
            let found = entry
                .as_ref()
                .map_or_else(|error| error.path(), |entry| Some(entry.path()));
            if found.is_some_and(is_editors_lock) {
                continue;
            }
            let source = entry?.into_path();
            let path = source.strip_prefix(&self.folder)?;
            let path = renamed(path, problem).map_or(path.into(), PathBuf::from);
            if source.is_file() {
                files.push((source, path));
            }
        }
        Ok(files)
    }

    /// Adds what the template's files need to the manifest of a problem in `home`.
    pub fn extend_manifest(
        &self,
        manifest: &mut DocumentMut,
        problem: &str,
        home: &Path,
    ) -> Result<()> {
        let path = self.folder.join("Cargo.toml");
        if path.exists() {
            self.merge(&path, manifest, problem, home)?;
        }
        if self.folder.join("examples/generator.rs").exists() {
            enable_generator(manifest)?;
        }
        Ok(())
    }

    /// Takes the dependencies, features, lints and judge settings of the manifest at `path`.
    fn merge(
        &self,
        path: &Path,
        manifest: &mut DocumentMut,
        problem: &str,
        home: &Path,
    ) -> Result<()> {
        let mut own: DocumentMut = fs::read_to_string(path)?
            .parse()
            .with_context(|| format!("cannot read {}", path.display()))?;
        self.move_paths(own.as_table_mut(), home)?;
        let targets = own.get_mut("target").and_then(Item::as_table_like_mut);
        for (_, target) in targets.into_iter().flat_map(TableLike::iter_mut) {
            if let Some(target) = target.as_table_like_mut() {
                self.move_paths(target, home)?;
            }
        }
        for key in DEPENDENCIES
            .into_iter()
            .chain(["target", "features", "lints"])
        {
            if let Some(table) = own.get(key).and_then(Item::as_table_like) {
                let merged = manifest[key].or_insert(toml_edit::table());
                for (name, item) in table.iter() {
                    merged[name] = item.clone();
                }
            }
        }
        let settings = ["package", "metadata", "judge"]
            .iter()
            .try_fold(own.as_item(), |item, key| item.get(key))
            .and_then(Item::as_table_like);
        for (key, item) in settings.into_iter().flat_map(TableLike::iter) {
            let moved = match item.as_str().filter(|_| PROGRAMS.contains(&key)) {
                Some(file) if Path::new(file).starts_with("..") => {
                    Some(self.seen_from(home, key, file)?)
                }
                file => file.and_then(|file| renamed(Path::new(file), problem)),
            };
            // What is known of the problem itself comes first.
            manifest["package"]["metadata"]["judge"][key]
                .or_insert(moved.map_or(item.clone(), value));
        }
        Ok(())
    }

    /// Rewrites each relative `path`, so that it leads from `home` to the same library.
    fn move_paths(&self, tables: &mut dyn TableLike, home: &Path) -> Result<()> {
        let tables = tables
            .iter_mut()
            .filter(|(key, _)| DEPENDENCIES.contains(&key.get()));
        let dependencies = tables
            .filter_map(|(_, table)| table.as_table_like_mut())
            .flat_map(TableLike::iter_mut);
        for (name, dependency) in dependencies {
            let written = dependency.get("path").and_then(Item::as_str);
            let Some(written) = written.filter(|path| Path::new(path).is_relative()) else {
                continue;
            };
            dependency["path"] = value(self.seen_from(home, name.get(), written)?);
        }
        Ok(())
    }

    /// The path from `home` to the place that `written` names from the template.
    fn seen_from(&self, home: &Path, name: &str, written: &str) -> Result<String> {
        let place = self.folder.join(written).canonicalize();
        let place = place.with_context(|| format!("`{name}` is not at {written:?}"))?;
        let path = pathdiff::diff_paths(&place, resolve(home)?).unwrap_or(place);
        Ok(path
            .to_string_lossy()
            .replace(std::path::MAIN_SEPARATOR, "/"))
    }
}

/// What Emacs and Vim put beside a file while it is open.
fn is_editors_lock(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(".#") || name.ends_with(".swp")
}

/// The path in a problem of a template's file, if that is an example which gets the problem's name.
fn renamed(path: &Path, problem: &str) -> Option<String> {
    let is_path = |role: &&str| path == Path::new(&format!("examples/{role}.rs"));
    let role = PROGRAMS.into_iter().find(is_path)?;
    Some(example_path(problem, role))
}
