//! The workspace around the current folder, and its problems, as `cargo metadata` gives them.

use std::path::{Path, PathBuf};
use std::process::Command;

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
    pub fn problems(&self) -> Result<Vec<Problem>> {
        self.packages().map(|package| self.read(package)).collect()
    }

    /// The named problems. With no names, the current folder's problem, or else all of them.
    pub fn select(&self, names: &[String]) -> Result<Vec<Problem>> {
        if !names.is_empty() {
            let named: Vec<_> = names.iter().map(|name| self.named(name)).try_collect()?;
            return Ok(named
                .into_iter()
                .unique_by(|problem| problem.name.clone())
                .collect());
        }
        let problems = match self.current()? {
            Some(problem) => vec![problem],
            None => self.problems()?,
        };
        ensure!(
            !problems.is_empty(),
            "this workspace has no problems: start one with `judge new`"
        );
        Ok(problems)
    }

    /// The named problem, or else the current folder's.
    pub fn select_one(&self, name: Option<&str>) -> Result<Problem> {
        match name {
            Some(name) => self.named(name),
            None => self.current()?.with_context(|| {
                format!(
                    "name a problem, or run this in its folder ({})",
                    self.choices()
                )
            }),
        }
    }

    fn packages(&self) -> impl Iterator<Item = &Package> {
        let members = self.metadata.packages.iter();
        members
            .filter(|package| package.metadata.get("judge").is_some())
            .sorted_by_key(|package| package.name.as_str())
    }

    fn choices(&self) -> String {
        match self.packages().map(|package| &package.name).join(", ") {
            names if names.is_empty() => "no package has a [package.metadata.judge] table".into(),
            names => format!("the problems are {names}"),
        }
    }

    /// A problem's folder names it too, as that is what a shell completes.
    fn named(&self, name: &str) -> Result<Problem> {
        let package = self
            .packages()
            .find(|package| package.name.as_str() == name)
            .or_else(|| self.owner(Path::new(name)));
        self.read(
            package.with_context(|| format!("unknown problem {name:?} ({})", self.choices()))?,
        )
    }

    /// The problem whose crate or samples hold the current folder.
    fn current(&self) -> Result<Option<Problem>> {
        let here = std::env::current_dir()?;
        let owner = here.ancestors().find_map(|folder| self.owner(folder));
        owner.map(|package| self.read(package)).transpose()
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

    fn read(&self, package: &Package) -> Result<Problem> {
        let settings = Settings::parse(&package.metadata["judge"])
            .with_context(|| format!("{}: [package.metadata.judge]", package.manifest_path))?;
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
    /// The solution: the package's only binary, or the one named like the package.
    pub fn binary(&self) -> Result<&Target> {
        let mut binaries = self.package.targets.iter().filter(|target| target.is_bin());
        let only = binaries.clone().exactly_one().ok();
        only.or_else(|| binaries.find(|target| target.name == self.name))
            .ok_or_else(|| anyhow!("{0} needs one binary, or one named {0}", self.name))
    }

    pub fn examples(&self) -> impl Iterator<Item = &Target> {
        self.package
            .targets
            .iter()
            .filter(|target| target.is_example())
    }
}

fn package_dir(package: &Package) -> &Path {
    let dir = package.manifest_path.parent();
    dir.expect("a manifest lies in a folder").as_std_path()
}

/// The cargo that started this program, or else the one on the path.
pub fn cargo() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}
