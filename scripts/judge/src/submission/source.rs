//! Calls the bundler with the judge's data, and makes its file fit the judge's limit.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, bail, ensure};
use cargo_metadata::{Edition, Message, Metadata, MetadataCommand};
use itertools::Itertools;
use judge_bundler::{Bundle, File, Layout, Solution, Target, Toolchain, Version};

use super::cache;
use super::compiler::{command, installed_rustc};
use super::request::Request;
use crate::process::build;

/// The workspace with its dependencies resolved, and what to bundle it for.
pub struct Source<'a> {
    request: &'a Request<'a>,
    pub metadata: Metadata,
    target: Target,
}

impl<'a> Source<'a> {
    pub fn load(request: &'a Request, rustc: Version, editions: &[Edition]) -> Result<Self> {
        let Request { judge, options, .. } = request;
        let metadata = MetadataCommand::new().exec()?;
        for feature in options.with.iter().chain(&options.without) {
            let mut packages = metadata.packages.iter();
            let exists = packages.any(|package| {
                let mut features = package.features.keys();
                features.any(|name| is_same(feature, &format!("{}/{name}", package.name)))
            });
            ensure!(exists, "no crate has a feature named {feature:?}");
        }
        if let Some(feature) = options.without.iter().find(|it| request.keeps(it)) {
            bail!("`--with` and `--without` both name {feature:?}");
        }
        let mut source = Self {
            request,
            metadata,
            target: Target {
                rustc,
                editions: editions.to_vec(),
                provided: judge
                    .linked_crates()
                    .map(|(name, entry)| (name.clone(), entry.version.clone()))
                    .collect(),
                cfgs: judge.cfgs(),
                without: options.without.iter().cloned().collect(),
            },
        };
        for feature in &judge.without {
            source.leave_off(feature);
        }
        Ok(source)
    }

    /// Leaves a feature off, unless the user asked for it. True if that changed anything.
    pub fn leave_off(&mut self, feature: &str) -> bool {
        !self.request.keeps(feature) && self.target.without.insert(feature.into())
    }

    pub fn bundle(&self) -> Result<Bundle> {
        let Request { problem, judge, .. } = self.request;
        let solution = Solution {
            metadata: &self.metadata,
            package: &self.metadata[&problem.package.id],
            binary: problem.binary()?,
        };
        let bundle = judge_bundler::bundle(&solution, &self.target, self.request)?;
        for wanted in &self.request.options.with {
            let named = bundle.features.iter().filter(|it| is_same(&it.0, wanted));
            if let Some((feature, false)) = named.max_by_key(|(_, is_on)| is_on) {
                bail!(
                    "`--with` only keeps a feature that is on, and `{feature}` is off. Either the \
                     Cargo.toml of {} does not turn it on, or it needs a newer rustc than {} has.",
                    problem.name,
                    judge.name
                );
            }
        }
        Ok(bundle)
    }

    /// The bundle and its file within the source limit, and what was given up for that.
    pub fn fit(&mut self) -> Result<(Bundle, File, Vec<String>)> {
        let request = self.request;
        let compact = request.options.compact;
        let layout = if compact {
            Layout::Compact
        } else {
            Layout::Indented
        };
        let mut given_up = Vec::new();
        let mut bundle = self.bundle()?;
        let mut file = bundle.file(layout);
        while !request.fits(&file.text)
            && let Some(feature) = bundle.optional.iter().find(|it| self.leave_off(it))
        {
            given_up.push(format!("the feature `{feature}`"));
            bundle = self.bundle()?;
            file = bundle.file(layout);
        }
        if !request.fits(&file.text) && !compact {
            given_up.push("the libraries' indentation".into());
            file = bundle.file(Layout::Flat);
        }
        if !request.fits(&file.text) {
            bail!(request.too_large(&file.text, &file.sizes, &request.ways_to_fit(&bundle)));
        }
        Ok((bundle, file, given_up))
    }

    /// The judge's own crates that the bundle names.
    pub fn provided(&self, bundle: &Bundle) -> BTreeSet<String> {
        let packages = bundle.provided.iter().map(|id| &self.metadata[id]);
        packages.map(|package| package.name.to_string()).collect()
    }
}

/// The source files that went into `file`.
pub fn files_in(file: &File) -> Vec<PathBuf> {
    let origins = (1..=file.text.lines().count()).filter_map(|line| file.origin(line));
    origins
        .map(|origin| &origin.file)
        .unique()
        .cloned()
        .collect()
}

impl Request<'_> {
    fn keeps(&self, feature: &str) -> bool {
        self.options.with.iter().any(|kept| is_same(kept, feature))
    }

    /// What the user can do about a file that is too large, a line each.
    fn ways_to_fit(&self, bundle: &Bundle) -> String {
        let mut ways = vec![match self.options.with.join(",").as_str() {
            "" => "`--without FEATURE` leaves off a feature of a library.".to_owned(),
            kept => format!("Remove `--with {kept}` for a smaller file."),
        }];
        if !self.options.compact {
            ways.push(match self.fits(&bundle.file(Layout::Compact).text) {
                true => "With `--compact` the file fits, but it is hard to read. Some contests \
                         forbid such code."
                    .into(),
                false => "Even with `--compact` the file does not fit.".into(),
            });
        }
        let crates = self.judge.crates.iter();
        let unsure = crates.filter(|(_, it)| it.inline).map(|it| it.0).join(", ");
        if !unsure.is_empty() {
            let name = &self.judge.name;
            ways.push(format!(
                "{name} has {unsure}, but their versions are not known, so the file holds what it \
                 uses of them. If you know a version, write `crates.NAME.version = \"…\"` under \
                 [workspace.metadata.judges.{name}]."
            ));
        }
        ways.join("\n")
    }
}

/// A feature is written `crate/name`, or only `name` for that of any crate.
fn is_same(first: &str, second: &str) -> bool {
    let mut parts = first.rsplit('/').zip(second.rsplit('/'));
    parts.all(|(first, second)| first == second)
}

impl Toolchain for Request<'_> {
    fn rustc(&self) -> Command {
        let mut rustc = command(installed_rustc());
        rustc.envs(&self.judge.env);
        rustc
    }

    fn build(&self) -> Result<Vec<Message>> {
        build::messages(self.workspace, self.problem)
    }

    fn cache(&self) -> Result<PathBuf> {
        cache::folder(self.workspace, &["lints"])
    }
}
