//! Adds a crate of the judge's to a problem's manifest, when the solution names it.
//!
//! Only rustc can tell the crate `num` from a module of that name, so its errors decide.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cargo_metadata::DependencyKind;
use cargo_metadata::diagnostic::Diagnostic;
use itertools::Itertools;
use toml_edit::{Array, DocumentMut, InlineTable, Item, table, value};

use crate::project::files::Change;
use crate::project::shell::output;
use crate::project::sites::{ProvidedCrate, Site, Sites};
use crate::project::workspace::{Problem, Workspace, cargo};

/// Adds the crates of the problem's judge that these errors miss. True if it added any.
pub fn add_missing(
    workspace: &Workspace,
    problem: &Problem,
    errors: &[Diagnostic],
) -> Result<bool> {
    let judges = Sites::load(&workspace.metadata)?;
    let judge = judges.get_or_other(&problem.settings.judge)?;
    add(problem, judge, &missing(judge, errors))
}

/// The judge's crates that rustc looked for and did not find.
pub fn missing<'a>(judge: &'a Site, errors: &[Diagnostic]) -> Vec<&'a str> {
    let wanted = errors.iter().flat_map(|error| {
        let code = error.code.as_ref().map_or("", |code| &code.code);
        unknown_names(code, &error.message)
    });
    let wanted = wanted.collect_vec();
    let names = judge.crates.keys().map(String::as_str);
    names
        .filter(|name| wanted.contains(&judge.library(name).as_str()))
        .collect()
}

/// The names that an error quotes, if it is about a path that may start with a crate.
fn unknown_names<'a>(code: &str, message: &'a str) -> Vec<&'a str> {
    let is_inside_a_module = message.contains("` in `") || message.contains("crate root");
    if !["E0432", "E0433", "E0463"].contains(&code) || is_inside_a_module {
        return Vec::new();
    }
    let quoted = message.split('`').skip(1).step_by(2);
    quoted.map(|path| path.trim_start_matches("::")).collect()
}

/// Adds those of the judge's crates that the problem does not depend on yet. True if it added any.
pub fn add(problem: &Problem, judge: &Site, names: &[&str]) -> Result<bool> {
    let path = problem.package.manifest_path.as_std_path();
    let mut added = false;
    for &name in names {
        let text = fs::read_to_string(path)?;
        let manifest: DocumentMut = text.parse()?;
        let listed = manifest.get("dependencies").and_then(|all| all.get(name));
        let mut known = problem.package.dependencies.iter();
        if listed.is_some() || known.any(|it| it.name == name && it.kind == DependencyKind::Normal)
        {
            continue;
        }
        let add_as = |operator: &str| -> Result<Item> {
            let entry = dependency(&judge.crates[name], operator);
            let mut manifest = manifest.clone();
            manifest["dependencies"].or_insert(table())[name] = entry.clone();
            let mut edited = manifest.to_string();
            if text.contains("\r\n") {
                edited = edited.lines().map(|line| format!("{line}\r\n")).collect();
            }
            let mut resolve = cargo();
            resolve.args(["update", "--workspace", "--manifest-path"]);
            Change::default()
                .replace(path, edited)
                .apply_if(|| output(resolve.arg(path)).map(drop))?;
            Ok(entry)
        };
        // A workspace holds one 1.x of a crate, and another member may need a newer one.
        let entry = add_as("=").or_else(|_| add_as(""));
        let entry = entry.with_context(|| format!("cannot add {name} to {}", path.display()))?;
        eprintln!(
            "added `{name} = {entry}` to the Cargo.toml of {}, as {} provides it",
            problem.name, judge.name
        );
        added = true;
    }
    Ok(added)
}

/// Writes a workspace of one empty library that pins these crates, and gives its manifest's path.
pub fn write_package<'a>(
    folder: &Path,
    judge: &Site,
    names: impl Iterator<Item = &'a String>,
    edit: impl FnOnce(&mut DocumentMut),
) -> Result<PathBuf> {
    let start = "[workspace]\n[package]\nname = 'provided'\nversion = '0.0.0'\nedition = '2018'\n\
        [lib]\npath = 'lib.rs'\n[dependencies]\n";
    let mut manifest: DocumentMut = start.parse()?;
    for name in names {
        manifest["dependencies"][name] = dependency(&judge.crates[name], "=");
    }
    edit(&mut manifest);
    let path = folder.join("Cargo.toml");
    fs::write(&path, manifest.to_string())?;
    fs::write(folder.join("lib.rs"), "")?;
    Ok(path)
}

/// The crate as a value of `[dependencies]`. The operator `=` pins its version.
fn dependency(provided: &ProvidedCrate, operator: &str) -> Item {
    let version = format!("{operator}{}", provided.version);
    if provided.features.is_empty() {
        return value(version);
    }
    let mut entry = InlineTable::new();
    entry.insert("version", version.into());
    entry.insert("features", Array::from_iter(&provided.features).into());
    value(entry)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_start_of_a_path_can_be_a_crate() {
        for (code, message, is_crate) in [
            ("E0432", "unresolved import `num`", true),
            ("E0432", "unresolved imports `az`, `num`", true),
            ("E0432", "unresolved import `std::num::Signed`", false),
            ("E0432", "unresolved import `crate::num`", false),
            ("E0433", "use of undeclared crate or module `num`", true),
            ("E0433", "could not find `num` in `maths`", false),
            ("E0433", "could not find `num` in the crate root", false),
            ("E0463", "can't find crate for `num`", true),
            ("E0425", "cannot find value `num` in this scope", false),
        ] {
            let found = unknown_names(code, message).contains(&"num");
            assert_eq!(found, is_crate, "{message}");
        }
    }
}
