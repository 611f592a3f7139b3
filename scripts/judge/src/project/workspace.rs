//! The workspace around the current folder, and its problems, as `cargo metadata` gives them.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow, bail, ensure};
use cargo_metadata::{Metadata, MetadataCommand, Package, Target};
use itertools::Itertools;

use crate::project::settings::Settings;

pub struct Workspace {
    /// The members only: dependencies are not resolved.
    pub metadata: Metadata,
}

/// A package with a `[package.metadata.judge]` table.
#[derive(Clone)]
pub struct Problem {
    pub name: String,
    pub dir: PathBuf,
    /// `samples/NAME`, which may not exist.
    pub samples: PathBuf,
    pub settings: Settings,
    pub package: Package,
}

/// Several problems. A mistake in one table does not stop the others.
pub struct Selection {
    pub problems: Vec<Problem>,
    /// The name of each problem whose table cannot be read, and why.
    pub broken: Vec<(String, anyhow::Error)>,
}

/// How many names a message offers.
const OFFERED: usize = 5;
const NO_PROBLEMS: &str = "this workspace has no problems: start one with `judge new`";

impl Workspace {
    pub fn load() -> Result<Self> {
        match MetadataCommand::new().no_deps().exec() {
            Ok(metadata) => Ok(Self { metadata }),
            Err(cargo_metadata::Error::CargoMetadata { stderr }) => {
                let reason = stderr.trim().trim_start_matches("error: ");
                let hint = if reason.starts_with("could not find `Cargo.toml`") {
                    "; `judge init DIR` starts one"
                } else {
                    ""
                };
                bail!("cannot read the workspace: {reason}{hint}")
            }
            Err(error) => Err(error.into()),
        }
    }

    pub fn root(&self) -> &Path {
        self.metadata.workspace_root.as_std_path()
    }

    /// A path as it is shown: from the root, if it lies under it.
    pub fn relative<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(self.root()).unwrap_or(path)
    }

    pub fn target_dir(&self) -> &Path {
        self.metadata.target_directory.as_std_path()
    }

    /// Every problem, by name.
    pub fn problems(&self) -> Selection {
        self.read_all(self.packages())
    }

    /// The named problems. With no names, the current folder's problem, or else all of them.
    /// If that is one problem, a mistake in its table is an error.
    pub fn select(&self, names: &[String]) -> Result<Selection> {
        let mut packages: Vec<_> = names.iter().map(|name| self.named(name)).try_collect()?;
        if packages.is_empty() {
            packages = match self.current()? {
                Some(package) => vec![package],
                None => self.packages().collect(),
            };
        }
        ensure!(!packages.is_empty(), NO_PROBLEMS);
        let mut selection = self.read_all(packages.into_iter().unique_by(|package| &package.id));
        if selection.problems.is_empty() && selection.broken.len() == 1 {
            return Err(selection.broken.remove(0).1);
        }
        Ok(selection)
    }

    /// The named problem, or else the current folder's.
    pub fn select_one(&self, name: Option<&str>) -> Result<Problem> {
        self.read(match name {
            Some(name) => self.named(name)?,
            None => self.current()?.with_context(|| {
                let newest = self.offer("newest", |package| Reverse(created(package)));
                format!("name a problem, or run this in its folder: {newest}")
            })?,
        })
    }

    fn packages(&self) -> impl Iterator<Item = &Package> {
        let members = self.metadata.packages.iter();
        members
            .filter(|package| package.metadata.get("judge").is_some())
            .sorted_by_key(|package| package.name.as_str())
    }

    /// The first few problems in some order, for a message.
    fn offer<K: Ord>(&self, order: &str, key: impl Fn(&Package) -> K) -> String {
        let sorted = self.packages().sorted_by_cached_key(|package| key(package));
        let order = if sorted.len() > OFFERED {
            order
        } else {
            "problems"
        };
        match sorted.take(OFFERED).map(|package| &package.name).join(", ") {
            names if names.is_empty() => NO_PROBLEMS.into(),
            names => format!("the {order} are {names}"),
        }
    }

    /// A problem's folder names it too, as that is what a shell completes.
    fn named(&self, name: &str) -> Result<&Package> {
        let package = self
            .packages()
            .find(|package| package.name.as_str() == name)
            .or_else(|| self.owner(Path::new(name)))
            .or_else(|| self.in_newest_contest(name));
        package.with_context(|| {
            let mut members = self.metadata.packages.iter();
            if let Some(member) = members.find(|member| member.name.as_str() == name) {
                let manifest = self.relative(member.manifest_path.as_ref()).display();
                return format!(
                    "{name} is not a problem: {manifest} has no [package.metadata.judge] table"
                );
            }
            let typed = name.to_lowercase();
            let nearest = self.offer("nearest", |package| {
                let name = package.name.to_lowercase();
                let distance = strsim::damerau_levenshtein(&name, &typed);
                (!name.contains(&typed), distance)
            });
            format!("unknown problem {name:?}: {nearest}")
        })
    }

    /// `b` is `abc300-b`, if `abc300` is the contest that got a problem last.
    fn in_newest_contest(&self, letter: &str) -> Option<&Package> {
        let in_contests = self
            .packages()
            .filter_map(|package| Some((package, contest_and_letter(&package.name)?)))
            .collect_vec();
        let (_, (newest, _)) = in_contests.iter().max_by_key(|(it, _)| created(it))?;
        let mut same_contest = in_contests.iter().filter(|(_, (it, _))| it == newest);
        let found = same_contest.find(|(_, (_, it))| it.eq_ignore_ascii_case(letter));
        found.map(|(package, _)| *package)
    }

    /// The problem whose crate or samples hold the current folder.
    fn current(&self) -> Result<Option<&Package>> {
        let here = std::env::current_dir()?;
        Ok(here.ancestors().find_map(|folder| self.owner(folder)))
    }

    /// The problem whose crate or samples are this folder.
    fn owner(&self, folder: &Path) -> Option<&Package> {
        let folder = folder.canonicalize().ok()?;
        let is_folder = |path: &Path| path.canonicalize().is_ok_and(|path| path == folder);
        self.packages()
            .find(|package| is_folder(package_dir(package)) || is_folder(&self.samples(package)))
    }

    fn samples(&self, package: &Package) -> PathBuf {
        self.root().join("samples").join(package.name.as_str())
    }

    fn read_all<'a>(&self, packages: impl Iterator<Item = &'a Package>) -> Selection {
        let read = |package| {
            self.read(package)
                .map_err(|error| (package.name.to_string(), error))
        };
        let (problems, broken) = packages.map(read).partition_result();
        Selection { problems, broken }
    }

    fn read(&self, package: &Package) -> Result<Problem> {
        let manifest = self.relative(package.manifest_path.as_ref()).display();
        let settings = Settings::parse(&package.metadata["judge"])
            .with_context(|| format!("{manifest}: [package.metadata.judge]"))?;
        Ok(Problem {
            name: package.name.to_string(),
            dir: package_dir(package).to_owned(),
            samples: self.samples(package),
            settings,
            package: package.clone(),
        })
    }
}

impl Problem {
    /// The solution: the package's only binary, its `default-run`, or the one named like it.
    pub fn binary(&self) -> Result<&Target> {
        let wanted = self.package.default_run.as_ref().unwrap_or(&self.name);
        let mut binaries = self.package.targets.iter().filter(|target| target.is_bin());
        let only = binaries.clone().exactly_one().ok();
        only.or_else(|| binaries.find(|target| target.name == *wanted))
            .ok_or_else(|| {
                let name = &self.name;
                anyhow!("{name} needs one binary, or `default-run` in its Cargo.toml to choose one")
            })
    }

    pub fn examples(&self) -> impl Iterator<Item = &Target> {
        self.package
            .targets
            .iter()
            .filter(|target| target.is_example())
    }
}

/// Splits such names as `abc300-b`, `cf1850_b2`, `abc300-ex` and `cf1850b`.
fn contest_and_letter(name: &str) -> Option<(&str, &str)> {
    let before_last_word = name
        .trim_end_matches(|c: char| c.is_ascii_digit())
        .trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let (contest, letter) = name.split_at(before_last_word.len());
    let is_letter = matches!(
        letter.to_ascii_lowercase().as_bytes(),
        [b'a'..=b'z'] | [b'a'..=b'z', b'0'..=b'9'] | b"ex"
    );
    (is_letter && !contest.is_empty()).then_some((contest.trim_end_matches(['-', '_']), letter))
}

/// When a problem was started. A copy keeps only the second time, and an edit only the first.
fn created(package: &Package) -> Option<SystemTime> {
    let folder = package_dir(package).metadata().and_then(|it| it.created());
    let manifest = package.manifest_path.metadata();
    let edited = manifest.and_then(|it| it.modified());
    folder.into_iter().chain(edited).min()
}

pub fn package_dir(package: &Package) -> &Path {
    let dir = package.manifest_path.parent();
    dir.expect("a manifest lies in a folder").as_std_path()
}

/// The cargo that started this program, or else the one on the path.
pub fn cargo() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}
