//! The crates that one problem depends on, with the features that it alone turns on.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use cargo_metadata::semver::VersionReq;
use cargo_metadata::{Dependency, DependencyKind, Metadata, Package, TargetKind};

use crate::model::{Crate, CrateId, SOLUTION, Solution, Target};

/// The features that are on, and that the crate's manifest says change no result.
pub fn optional_features(library: &Crate) -> Vec<String> {
    let listed = library.package.metadata["bundle"]["optional"].as_array();
    let names = listed.into_iter().flatten().filter_map(|it| it.as_str());
    let on = names.filter(|name| library.features.contains(*name));
    on.map(|name| format!("{}/{name}", library.package.name))
        .collect()
}

/// All of a crate's features, as `package/feature`, and whether each is on.
pub fn features(library: &Crate) -> Vec<(String, bool)> {
    let (package, on) = (library.package, &library.features);
    let state = |name| (format!("{}/{name}", package.name), on.contains(name));
    package.features.keys().map(state).collect()
}

/// Whether a feature is not wanted, or needs a newer compiler than the judge's.
fn is_left_off(package: &Package, feature: &str, target: &Target) -> bool {
    let needs = package.metadata["bundle"]["rust-version"][feature].as_str();
    let needs = needs.and_then(|version| VersionReq::parse(version).ok());
    target.without.contains(feature)
        || target
            .without
            .contains(&format!("{}/{feature}", package.name))
        || needs.is_some_and(|it| !it.matches(&target.rustc))
}

/// Lists the solution and then all that it can name.
///
/// Cargo's own feature lists are no use here: they unite the whole workspace, tests included.
pub fn resolve<'a>(solution: &Solution<'a>, target: &Target) -> Result<Vec<Crate<'a>>> {
    let Solution {
        metadata,
        package,
        binary,
    } = *solution;
    let mut graph = Graph {
        metadata,
        target,
        crates: Vec::new(),
        enabled: BTreeSet::new(),
        weak: Vec::new(),
    };
    graph.push(package, binary, SOLUTION, false);
    graph.enable_required(SOLUTION)?;
    graph.enable_feature(SOLUTION, "default")?;
    if library(package).is_some() {
        let own = graph.add(package, SOLUTION, false)?;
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
    fn push(
        &mut self,
        package: &'a Package,
        built: &cargo_metadata::Target,
        wanted_by: CrateId,
        provided: bool,
    ) {
        self.crates.push(Crate {
            package,
            name: built.name.replace('-', "_"),
            root_file: built.src_path.clone().into(),
            edition: built.edition,
            features: BTreeSet::new(),
            dependencies: BTreeMap::new(),
            wanted_by,
            provided,
            root: None,
            externs: BTreeMap::new(),
            macro_use: Vec::new(),
            fault: None,
        });
    }

    fn add(&mut self, package: &'a Package, wanted_by: CrateId, provided: bool) -> Result<CrateId> {
        let same = |id: &CrateId| {
            self.crates[*id].package.id == package.id && self.crates[*id].provided == provided
        };
        if let Some(known) = (SOLUTION + 1..self.crates.len()).find(same) {
            return Ok(known);
        }
        let built = library(package).with_context(|| format!("{} has no library", package.name))?;
        let id = self.crates.len();
        self.push(package, built, wanted_by, provided);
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
            // A crate of the user's own is not the judge's, whatever its name.
            let offered = offered.filter(|_| {
                package
                    .source
                    .as_ref()
                    .is_some_and(|it| !it.repr.starts_with("git+"))
            });
            let child = self.add(
                package,
                id,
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
        if is_left_off(package, feature, self.target)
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
