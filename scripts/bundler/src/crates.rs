//! The crates that one problem depends on, with the features that it alone turns on.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use cargo_metadata::{Dependency, DependencyKind, Edition, Metadata, Package, TargetKind};

use crate::Target;

/// An index into the list of crates.
pub type CrateId = usize;

pub const SOLUTION: CrateId = 0;

pub struct Crate<'a> {
    pub package: &'a Package,
    /// The name of the library or binary, as an identifier.
    pub name: String,
    pub root_file: PathBuf,
    pub edition: Edition,
    pub features: BTreeSet<String>,
    /// By the name that this crate's code uses.
    pub dependencies: BTreeMap<String, CrateId>,
    /// The judge has it, so it is not inlined.
    pub provided: bool,
}

impl Crate<'_> {
    pub fn is_proc_macro(&self) -> bool {
        self.package
            .targets
            .iter()
            .any(|target| target.is_proc_macro())
    }

    /// Refuses a crate that cannot be part of a file for this judge.
    pub fn check_inlinable(&self, id: CrateId, target: &Target) -> Result<()> {
        let Package { name, version, .. } = self.package;
        if self.is_proc_macro() {
            bail!(
                "{name} {version} is a procedural macro, which cannot be inlined, and the judge \
                 does not provide it; write the solution without its macros"
            );
        }
        if self
            .package
            .targets
            .iter()
            .any(|target| target.is_custom_build())
        {
            bail!("{name} {version} has a build script, which cannot be inlined");
        }
        match &self.package.rust_version {
            Some(needed) if id != SOLUTION && *needed > target.rustc => bail!(
                "{name} {version} needs rustc {}.{} or newer, but the judge has {}.{}",
                needed.major,
                needed.minor,
                target.rustc.major,
                target.rustc.minor
            ),
            _ => Ok(()),
        }
    }
}

/// Lists the solution and then all that it can name.
///
/// Cargo's own feature lists are no use here: they unite the whole workspace, tests included.
pub fn resolve<'a>(
    metadata: &'a Metadata,
    package: &'a Package,
    target: &Target,
) -> Result<Vec<Crate<'a>>> {
    let mut graph = Graph {
        metadata,
        target,
        crates: Vec::new(),
        enabled: BTreeSet::new(),
        weak: Vec::new(),
    };
    graph.push(package, binary(package)?, false);
    graph.enable_required(SOLUTION)?;
    graph.enable_feature(SOLUTION, "default")?;
    if library(package).is_some() {
        let own = graph.add(package, false)?;
        let name = graph.crates[own].name.clone();
        graph.crates[SOLUTION].dependencies.insert(name, own);
        graph.enable_feature(own, "default")?;
    }
    while let Some(ready) = graph
        .weak
        .iter()
        .position(|(id, key, _)| graph.enabled.contains(&(*id, key)))
    {
        let (id, key, feature) = graph.weak.swap_remove(ready);
        graph.enable_in_dependency(id, key, feature)?;
    }
    Ok(graph.crates)
}

fn binary(package: &Package) -> Result<&cargo_metadata::Target> {
    let binaries: Vec<_> = package
        .targets
        .iter()
        .filter(|target| target.is_bin())
        .collect();
    let preferred = package.default_run.as_deref().unwrap_or(&package.name);
    match binaries[..] {
        [] => bail!("{} has no binary to bundle", package.name),
        [only] => Ok(only),
        _ => binaries
            .into_iter()
            .find(|target| target.name == preferred)
            .with_context(|| {
                format!(
                    "{} has several binaries; choose one with `default-run`",
                    package.name
                )
            }),
    }
}

fn library(package: &Package) -> Option<&cargo_metadata::Target> {
    let linked = |kind: &TargetKind| {
        matches!(
            kind,
            TargetKind::Lib | TargetKind::RLib | TargetKind::DyLib | TargetKind::ProcMacro
        )
    };
    package
        .targets
        .iter()
        .find(|target| target.kind.iter().any(linked))
}

/// A dependency's name in its manifest.
fn key(dependency: &Dependency) -> &str {
    dependency.rename.as_deref().unwrap_or(&dependency.name)
}

struct Graph<'a, 't> {
    metadata: &'a Metadata,
    target: &'t Target,
    crates: Vec<Crate<'a>>,
    enabled: BTreeSet<(CrateId, &'a str)>,
    /// Features written `key?/feature`, which wait for their dependency.
    weak: Vec<(CrateId, &'a str, &'a str)>,
}

impl<'a> Graph<'a, '_> {
    fn push(&mut self, package: &'a Package, built: &cargo_metadata::Target, provided: bool) {
        self.crates.push(Crate {
            package,
            name: built.name.replace('-', "_"),
            root_file: built.src_path.clone().into(),
            edition: built.edition,
            features: BTreeSet::new(),
            dependencies: BTreeMap::new(),
            provided,
        });
    }

    fn add(&mut self, package: &'a Package, provided: bool) -> Result<CrateId> {
        let same = |id: &CrateId| {
            self.crates[*id].package.id == package.id && self.crates[*id].provided == provided
        };
        if let Some(known) = (SOLUTION + 1..self.crates.len()).find(same) {
            return Ok(known);
        }
        let built = library(package).with_context(|| format!("{} has no library", package.name))?;
        let id = self.crates.len();
        self.push(package, built, provided);
        self.enable_required(id)?;
        Ok(id)
    }

    fn declared(&self, id: CrateId) -> Vec<&'a Dependency> {
        let owner = &self.crates[id];
        let followed = !owner.provided && !owner.is_proc_macro();
        let all = owner.package.dependencies.iter();
        all.filter(|dependency| followed && dependency.kind == DependencyKind::Normal)
            .collect()
    }

    fn enable_required(&mut self, id: CrateId) -> Result<()> {
        for dependency in self
            .declared(id)
            .into_iter()
            .filter(|dependency| !dependency.optional)
        {
            self.enable_dependency(id, key(dependency))?;
        }
        Ok(())
    }

    /// Returns the crates behind the key: a manifest can repeat one for several platforms.
    fn enable_dependency(&mut self, id: CrateId, wanted: &'a str) -> Result<Vec<CrateId>> {
        self.enabled.insert((id, wanted));
        let mut added = Vec::new();
        for dependency in self.declared(id).into_iter().filter(|it| key(it) == wanted) {
            let Some((name, package)) = self.locate(id, dependency)? else {
                continue;
            };
            let offered = self.target.provided.get(&dependency.name);
            let child = self.add(
                package,
                offered.is_some_and(|it| dependency.req.matches(it)),
            )?;
            self.crates[id].dependencies.insert(name.to_owned(), child);
            if dependency.uses_default_features {
                self.enable_feature(child, "default")?;
            }
            for feature in &dependency.features {
                self.enable_feature(child, feature)?;
            }
            added.push(child);
        }
        Ok(added)
    }

    /// The package that Cargo chose, and its name in code. A dependency for another platform,
    /// or without a library, has none.
    fn locate(
        &self,
        id: CrateId,
        dependency: &Dependency,
    ) -> Result<Option<(&'a str, &'a Package)>> {
        let metadata = self.metadata;
        let owner = self.crates[id].package;
        let mut nodes = metadata.resolve.iter().flat_map(|resolve| &resolve.nodes);
        let node = nodes.find(|node| node.id == owner.id);
        let node =
            node.with_context(|| format!("the dependencies of {} are not resolved", owner.name))?;
        let mut edges = node
            .deps
            .iter()
            .map(|edge| (edge.name.as_str(), &metadata[&edge.pkg]));
        Ok(edges.find(|(name, package)| {
            let expected = dependency
                .rename
                .as_ref()
                .or(library(package).map(|it| &it.name));
            *package.name == dependency.name
                && expected.is_some_and(|it| it.replace('-', "_") == *name)
        }))
    }

    fn enable_feature(&mut self, id: CrateId, feature: &str) -> Result<()> {
        let package = self.crates[id].package;
        let Some(implied) = package.features.get(feature) else {
            return Ok(());
        };
        let qualified = format!("{}/{feature}", package.name);
        if self.target.without.contains(feature)
            || self.target.without.contains(&qualified)
            || !self.crates[id].features.insert(feature.into())
        {
            return Ok(());
        }
        for entry in implied {
            if let Some(key) = entry.strip_prefix("dep:") {
                self.enable_dependency(id, key)?;
            } else if let Some((key, feature)) = entry.split_once("?/") {
                self.weak.push((id, key, feature));
            } else if let Some((key, feature)) = entry.split_once('/') {
                if self
                    .declared(id)
                    .iter()
                    .any(|it| it.optional && self::key(it) == key)
                {
                    self.enable_feature(id, key)?;
                }
                self.enable_in_dependency(id, key, feature)?;
            } else {
                self.enable_feature(id, entry)?;
            }
        }
        Ok(())
    }

    fn enable_in_dependency(&mut self, id: CrateId, key: &'a str, feature: &str) -> Result<()> {
        let children = self.enable_dependency(id, key)?;
        children
            .into_iter()
            .try_for_each(|child| self.enable_feature(child, feature))
    }
}
