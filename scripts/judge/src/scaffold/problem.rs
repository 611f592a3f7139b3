//! A new problem: its crate, and its samples folder.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use toml_edit::{Array, DocumentMut, Item, value};

use super::own_template::OwnTemplate;
use super::{name, template};
use crate::project::files::Change;
use crate::project::settings::{Megabytes, Seconds};
use crate::project::sites::Site;
use crate::project::workspace::Workspace;
use crate::ui::terminal::printable;

pub const DEFAULT_TIME_LIMIT: &str = "2";
pub const SOLUTION: &str = "src/main.rs";
const MAX_HEADING_LENGTH: usize = 200;

pub struct NewProblem<'a> {
    pub name: &'a str,
    pub title: &'a str,
    pub judge: &'a Site,
    pub url: Option<&'a str>,
    pub time_limit: Seconds,
    pub memory_limit: Option<Megabytes>,
    pub tolerance: Option<f64>,
    pub interactive: bool,
    /// The name and the text of each file of the samples folder.
    pub samples: Vec<(String, String)>,
}

/// Whether a package or a crate's folder has this name, or one easily confused with it.
pub fn is_taken(workspace: &Workspace, name: &str) -> bool {
    let mut packages = workspace.metadata.packages.iter();
    packages.any(|package| name::canonical(&package.name) == name::canonical(name))
        || workspace.root().join("crates").join(name).exists()
}

impl NewProblem<'_> {
    /// Writes all of the problem or nothing, and gives the path of its solution.
    pub fn create(&self, workspace: &Workspace) -> Result<PathBuf> {
        let name = self.name;
        name::check(name)?;
        ensure!(
            !is_taken(workspace, name),
            "`{name}` already exists in this workspace"
        );
        let folder = workspace.root().join("crates").join(name);
        let samples = workspace.root().join("samples").join(name);

        let mut change = Change::default();
        let mut manifest = self.manifest()?;
        let mut sources = vec![(PathBuf::from(SOLUTION), self.solution())];
        if self.interactive {
            sources.push((self.interactor().into(), template::INTERACTOR.into()));
        }
        if let Some(written) = &self.judge.template {
            let mut copy = || -> Result<()> {
                let own = OwnTemplate::find(workspace.root(), written)?;
                for (source, path) in own.files(name)? {
                    change.copy(&source, folder.join(&path))?;
                    sources.retain(|(built_in, _)| *built_in != path);
                }
                own.extend_manifest(&mut manifest, name, &folder)
            };
            copy().with_context(|| format!("cannot use the template {written:?}"))?;
        }
        for (path, text) in sources {
            change.create(folder.join(path), text);
        }
        change.create(folder.join("Cargo.toml"), manifest.to_string());
        change.folder(&samples);
        for (file, text) in &self.samples {
            change.create(samples.join(file), text.as_str());
        }

        change.apply_if(|| {
            let grown = Workspace::load().context("the new crate does not fit this workspace")?;
            let mut packages = grown.metadata.packages.iter();
            ensure!(
                packages.any(|package| package.name.as_str() == name),
                "add \"crates/*\" to `members` in the workspace's Cargo.toml first"
            );
            let table = grown.select_one(Some(name));
            table.context("the template's [package.metadata.judge] has a mistake")?;
            Ok(())
        })?;
        Ok(folder.join(SOLUTION))
    }

    /// What the user must write before an interactive problem can be tested.
    pub fn interactive_advice(&self) -> String {
        let (name, interactor) = (self.name, self.interactor());
        format!(
            "{name} is interactive. To test it, write crates/{name}/{interactor}, \
             and its input in samples/{name}/1.in"
        )
    }

    /// The interactor's source, from the crate's folder.
    fn interactor(&self) -> String {
        template::example_path(self.name, "interactor")
    }

    fn uses_proconio(&self) -> bool {
        let provides = |name| self.judge.linked_crates().any(|(known, _)| known == name);
        provides("proconio") && provides("itertools")
    }

    fn manifest(&self) -> Result<DocumentMut> {
        let dependencies = if self.uses_proconio() {
            // With the judge's features, such as `derive` for `#[fastout]`.
            let features = Array::from_iter(&self.judge.crates["proconio"].features);
            format!(
                "itertools.workspace = true\n\
                 judge-io = {{ workspace = true, features = [\"proconio\"] }}\n\
                 proconio = {{ workspace = true, features = {features} }}\n"
            )
        } else {
            "judge-io.workspace = true\n".into()
        };
        let tables =
            format!("[package]\n\n[package.metadata.judge]\n\n[dependencies]\n{dependencies}");
        let mut manifest: DocumentMut = tables.parse()?;

        let package = &mut manifest["package"];
        let edition = self.judge.edition_for_new();
        package["name"] = value(self.name);
        package["version"] = value("0.1.0");
        package["edition"] = value(edition.as_str());
        package["publish"] = value(false);

        let table = &mut package["metadata"]["judge"];
        table["judge"] = value(&self.judge.name);
        if let Some(url) = self.url {
            table["url"] = value(url);
        }
        table["time-limit"] = number(self.time_limit.0.as_secs_f64());
        if let Some(limit) = self.memory_limit {
            table["memory-limit"] = number(limit.0);
        }
        if let Some(tolerance) = self.tolerance {
            table["tolerance"] = value(tolerance);
        }
        if self.interactive {
            table["interactor"] = value(self.interactor());
        }
        Ok(manifest)
    }

    fn solution(&self) -> String {
        let heading = [Some(self.title), self.url]
            .into_iter()
            .flatten()
            .map(|text| {
                let line: String = text.chars().take(MAX_HEADING_LENGTH).collect();
                format!("// {}\n", printable(&line).replace('\n', " ").trim())
            });
        let body = template::fitted(if self.interactive {
            template::INTERACTIVE
        } else if self.uses_proconio() {
            template::PROCONIO
        } else if template::has_many_tests(&self.judge.name) {
            template::MANY_TESTS
        } else {
            template::PLAIN
        });
        format!("{}\n{body}", heading.collect::<String>())
    }
}

fn number(number: f64) -> Item {
    if number.fract() == 0.0 {
        value(number as i64)
    } else {
        value(number)
    }
}
