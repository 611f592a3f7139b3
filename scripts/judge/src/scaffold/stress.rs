//! A problem's generator and reference, and their lines in its manifest.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, Value, value};

use super::Creation;
use crate::project::workspace::Problem;
use crate::stress::{GENERATOR, REFERENCE, example};

/// Adds whichever of the two is needed and missing, and gives their sources. An existing file is kept.
pub fn create(problem: &Problem) -> Result<Vec<PathBuf>> {
    let path = problem.package.manifest_path.canonicalize()?;
    let text = fs::read_to_string(&path)?;
    let mut manifest: DocumentMut = text.parse()?;
    let (mut creation, mut sources) = (Creation::default(), Vec::new());
    for (role, template) in [
        (GENERATOR, include_str!("../../templates/generator.rs")),
        (REFERENCE, include_str!("../../templates/reference.rs")),
    ] {
        let is_needed = role == GENERATOR || problem.settings.needs_answers();
        if !is_needed || example(problem, role).is_some() {
            continue;
        }
        let source = format!("stress/{role}.rs");
        sources.push(problem.dir.join(&source));
        if !problem.dir.join(&source).exists() {
            creation.file(&problem.dir.join(&source), template)?;
        }
        let examples = manifest["example"].or_insert(ArrayOfTables::new().into());
        let examples = examples
            .as_array_of_tables_mut()
            .context("`example` is not written as [[example]] tables")?;
        examples.push(Table::from_iter([
            ("name", format!("{}-{role}", problem.name)),
            ("path", source),
        ]));
    }
    ensure!(
        !sources.is_empty(),
        "{} already has all that a stress test needs",
        problem.name
    );
    enable_generator(&mut manifest)?;

    let mut edited = manifest.to_string();
    if text.contains("\r\n") {
        edited = edited.replace("\r\n", "\n").replace('\n', "\r\n");
    }
    let mut replacement =
        tempfile::NamedTempFile::new_in(path.parent().expect("a file lies in a folder"))?;
    replacement.write_all(edited.as_bytes())?;
    replacement
        .as_file()
        .set_permissions(path.metadata()?.permissions())?;
    replacement.persist(path)?;
    creation.keep();
    Ok(sources)
}

/// As a dev-dependency's feature, it costs the solution's build and bundle nothing.
fn enable_generator(manifest: &mut DocumentMut) -> Result<()> {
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
        .any(|feature| feature.as_str() == Some(GENERATOR))
    {
        features.push(GENERATOR);
    }
    dependency.remove("optional");
    dependency.set_dotted(false);
    dependency.decor_mut().clear();
    dependency.fmt();
    manifest["dev-dependencies"].or_insert(Item::Table(Table::new()))["judge-io"] =
        value(dependency);
    Ok(())
}
