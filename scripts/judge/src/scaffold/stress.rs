//! A problem's generator and reference, to fill in.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, Value, value};

use super::template;
use crate::project::files::Change;
use crate::project::workspace::{Problem, Workspace};
use crate::stress::Role;

const FEATURE: &str = "generator";

/// Adds whichever of the two is missing and can be of use, and gives their sources.
pub fn create(problem: &Problem) -> Result<Vec<(Role, PathBuf)>> {
    let (mut change, mut sources) = (Change::default(), Vec::new());
    for (role, text) in [
        (
            Role::Generator,
            template::generator(&problem.settings.judge).as_str(),
        ),
        (Role::Reference, template::REFERENCE),
    ] {
        let is_of_use = role == Role::Generator || problem.settings.needs_answers();
        if is_of_use && role.program(problem).is_none() {
            let source = problem
                .dir
                .join(template::example_path(&problem.name, role.name()));
            change.create(&source, template::fitted(text));
            sources.push((role, source));
        }
    }
    ensure!(
        !sources.is_empty(),
        "{} already has all that a stress test needs",
        problem.name
    );

    if Role::Generator.program(problem).is_none() {
        let path = &problem.package.manifest_path;
        let text = fs::read_to_string(path)?;
        let mut manifest: DocumentMut = text.parse()?;
        enable_generator(&mut manifest)?;
        let mut edited = manifest.to_string();
        if text.contains("\r\n") {
            edited = edited.replace("\r\n", "\n").replace('\n', "\r\n");
        }
        change.replace(path, edited);
    }
    change.apply_if(|| {
        let workspace = Workspace::load().context("the generator needs judge-io")?;
        let problem = workspace.select_one(Some(&problem.name))?;
        ensure!(
            sources
                .iter()
                .all(|(role, _)| role.program(&problem).is_some()),
            "cargo does not look in examples/; remove `autoexamples = false` from {}",
            problem.package.manifest_path
        );
        Ok(())
    })?;
    Ok(sources)
}

/// As a dev-dependency's feature, it costs the solution's build and bundle nothing.
pub(super) fn enable_generator(manifest: &mut DocumentMut) -> Result<()> {
    let written = ["dev-dependencies", "dependencies"]
        .iter()
        .find_map(|table| manifest.get(table)?.get("judge-io"));
    let mut dependency = match written.cloned().and_then(|item| item.into_value().ok()) {
        Some(Value::InlineTable(table)) => table,
        Some(version) => InlineTable::from_iter([("version", version)]),
        None => InlineTable::from_iter([("workspace", true)]),
    };
    let features = dependency.get_or_insert("features", Array::new());
    let features = features
        .as_array_mut()
        .context("judge-io's `features` is not a list")?;
    if !features
        .iter()
        .any(|feature| feature.as_str() == Some(FEATURE))
    {
        features.push(FEATURE);
    }
    dependency.remove("optional");
    dependency.set_dotted(false);
    dependency.decor_mut().clear();
    dependency.fmt();
    manifest["dev-dependencies"].or_insert(Item::Table(Table::new()))["judge-io"] =
        value(dependency);
    Ok(())
}
