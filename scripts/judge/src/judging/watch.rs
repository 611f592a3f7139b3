//! Waits until a file that a verdict depends on is saved.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::{Context, Result};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::cases::is_case_file;
use crate::process::build;
use crate::project::settings::Program;
use crate::project::workspace::{Problem, Selection, Workspace};

/// An editor saves a file in several steps, and this long a pause means that it is done.
const PAUSE: Duration = Duration::from_millis(40);
/// Other files in a problem's folder may be a checker's logs or an editor's backups.
const SOURCE_EXTENSIONS: [&str; 9] = ["rs", "toml", "py", "sh", "cpp", "cc", "cxx", "h", "hpp"];

pub struct Watcher {
    system: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    sources: HashSet<PathBuf>,
    samples: Vec<PathBuf>,
    target: PathBuf,
}

impl Watcher {
    pub fn new() -> Result<Self> {
        let (sender, events) = mpsc::channel();
        Ok(Self {
            system: notify::recommended_watcher(sender).context("cannot watch files")?,
            events,
            sources: HashSet::new(),
            samples: Vec::new(),
            target: PathBuf::new(),
        })
    }

    /// Watches folders, not files, because an editor may save by replacing the file.
    pub fn follow(&mut self, workspace: &Workspace, selection: &Selection) {
        let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.into());
        let problems = &selection.problems;
        let mut others = workspace.problems().problems;
        others.retain(|other| problems.iter().all(|it| it.name != other.name));
        let manifests = workspace.metadata.packages.iter();
        let manifests = manifests.map(|package| package.manifest_path.clone().into());
        self.sources = manifests
            .chain([workspace.root().join("Cargo.toml")])
            .chain(build::known_sources(workspace))
            .filter(|path| !others.iter().any(|other| path.starts_with(&other.dir)))
            .chain(problems.iter().flat_map(referee_files))
            .map(|path| real(&path))
            .collect();
        self.samples = problems.iter().map(|it| real(&it.samples)).collect();
        self.target = real(workspace.target_dir());

        let whole = problems.iter().map(|problem| real(&problem.dir));
        let whole: Vec<_> = whole.chain(self.samples.iter().cloned()).collect();
        let files = self.sources.iter().chain(&self.samples);
        let parents: HashSet<_> = files.filter_map(|path| path.parent()).collect();
        // A folder that is missing now is watched in a later round.
        for folder in parents {
            if !whole.iter().any(|it| folder.starts_with(it)) {
                let _ = self.system.watch(folder, RecursiveMode::NonRecursive);
            }
        }
        for folder in whole {
            let _ = self.system.watch(&folder, RecursiveMode::Recursive);
        }
    }

    /// Gives a file that has changed since the last call.
    pub fn wait(&self) -> Result<PathBuf> {
        loop {
            let event = self.events.recv()?.context("cannot watch files")?;
            let is_change = !event.kind.is_access();
            let mut paths = event.paths.into_iter();
            if let Some(path) = paths.find(|path| is_change && self.matters(path)) {
                while self.events.recv_timeout(PAUSE).is_ok() {}
                return Ok(path);
            }
        }
    }

    fn matters(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_editors = name.starts_with(['.', '#']) || name.ends_with('~');
        let is_source = |end: &std::ffi::OsStr| SOURCE_EXTENSIONS.iter().any(|it| end == *it);
        let mut samples = self.samples.iter();
        let is_sample = samples.any(|it| path == it || path.starts_with(it) && is_case_file(path));
        self.sources.contains(path)
            || (is_sample || path.extension().is_some_and(is_source))
                && !is_editors
                && !path.starts_with(&self.target)
    }
}

/// The files that the table names for its checker and its interactor, wherever they lie.
fn referee_files(problem: &Problem) -> impl Iterator<Item = PathBuf> {
    let settings = &problem.settings;
    let programs = settings.checker.iter().chain(&settings.interactor);
    let words = programs.flat_map(|program| match program {
        Program::File(file) => std::slice::from_ref(file),
        Program::Command(words) => words,
    });
    let paths = words.map(|word| problem.dir.join(word));
    paths.filter(|path| path.is_file())
}
