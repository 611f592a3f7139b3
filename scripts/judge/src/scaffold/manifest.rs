//! Edits of the user's manifests, which keep their comments and line ends.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use toml_edit::visit_mut::{VisitMut, visit_table_like_kv_mut};
use toml_edit::{Array, DocumentMut, InlineTable, Item, KeyMut, Table, Value, value};
use walkdir::{DirEntry, WalkDir};

use super::workspace::LIBRARY;
use crate::project::files::resolve;

const FEATURE: &str = "generator";

/// The manifest's text after `change`, unless that changes nothing.
pub fn edited(
    path: &Path,
    change: impl FnOnce(&mut DocumentMut) -> Result<()>,
) -> Result<Option<String>> {
    let text = fs::read_to_string(path)?;
    let mut manifest: DocumentMut = text.parse()?;
    let before = manifest.to_string();
    change(&mut manifest)?;
    let after = Some(manifest.to_string()).filter(|after| *after != before);
    Ok(after.map(|after| match text.contains("\r\n") {
        true => after.replace("\r\n", "\n").replace('\n', "\r\n"),
        false => after,
    }))
}

/// The new text of each manifest that asks for another version of the workspace's own judge-io.
/// `cargo add --path` writes such a version, and cargo would refuse the new copy.
pub fn with_new_version(root: &Path) -> Result<Vec<(PathBuf, String)>> {
    let library = resolve(&root.join(LIBRARY))?;
    let is_searched = |entry: &DirEntry| {
        entry.depth() != 1
            || !["target", "samples", ".git"]
                .iter()
                .any(|name| entry.file_name() == *name)
    };
    let entries = WalkDir::new(root).into_iter().filter_entry(is_searched);
    let paths = entries.flatten().map(DirEntry::into_path);
    let manifests = paths.filter(|path| path.ends_with("Cargo.toml"));
    let updated = manifests.filter_map(|path| {
        let text = edited(&path, |document| {
            NewVersion {
                manifest: &path,
                library: &library,
            }
            .visit_document_mut(document);
            Ok(())
        });
        // A manifest that cannot be read is not in use.
        Some((path, text.ok()??))
    });
    Ok(updated.collect())
}

struct NewVersion<'a> {
    manifest: &'a Path,
    library: &'a Path,
}

impl VisitMut for NewVersion<'_> {
    fn visit_table_like_kv_mut(&mut self, key: KeyMut, item: &mut Item) {
        let path = item.get("path").and_then(Item::as_str);
        let place = path.and_then(|path| resolve(&self.manifest.with_file_name(path)).ok());
        if place.is_some_and(|place| place == self.library)
            && let Some(table) = item.as_table_like_mut()
            && let Some(version) = table.get_mut("version").and_then(Item::as_value_mut)
        {
            let decor = version.decor().clone();
            *version = env!("CARGO_PKG_VERSION").into();
            *version.decor_mut() = decor;
        }
        visit_table_like_kv_mut(self, key, item);
    }
}

/// As a dev-dependency's feature, it costs the solution's build and bundle nothing.
pub fn enable_generator(manifest: &mut DocumentMut) -> Result<()> {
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
