//! A new workspace, with its own copy of judge-io and a CI workflow.

use std::collections::BTreeMap;
use std::hash::Hasher;
use std::path::Path;

use anyhow::{Result, ensure};
use cargo_metadata::semver::Version;
use fnv::FnvHasher;
use serde::{Deserialize, Serialize};
use toml_edit::{DocumentMut, table, value};

use crate::project::files::Change;

/// judge-io's manifest and the files of its `src`, as `build.rs` found them.
const JUDGE_IO: (&str, &[(&str, &str)]) = include!(concat!(env!("OUT_DIR"), "/judge_io.rs"));

/// The folder of a workspace's copy of judge-io.
pub const LIBRARY: &str = "judge-io";

/// A fresh git repository often has its own.
const GIT_FILES: [(&str, &str); 2] = [
    (".gitignore", "/target/\n"),
    (".gitattributes", "samples/** -text\n"),
];

/// Creates the workspace, and returns the files that it left as they were.
pub fn create(root: &Path) -> Result<Vec<String>> {
    ensure!(
        !root.join("Cargo.toml").exists(),
        "{} already has a Cargo.toml; to bring a workspace up to date, run `judge upgrade` in it",
        root.display()
    );
    let files = tool_files()?;
    let mut change = Change::default();
    let manifest = include_str!("../../templates/workspace.toml");
    change.create(root.join("Cargo.toml"), manifest);
    change.create(root.join(Record::FILE), Record::of(&files).text()?);
    // Cargo refuses a pattern in `members` that matches nothing.
    let keeper = root.join("crates/.gitkeep");
    if !keeper.exists() {
        change.create(keeper, "");
    }
    let mut kept = Vec::new();
    for (path, text) in files {
        if GIT_FILES.iter().any(|(name, _)| *name == path) && root.join(&path).exists() {
            kept.push(path);
        } else {
            change.create(root.join(path), text);
        }
    }
    change.apply()?;
    Ok(kept)
}

/// The files that `init` writes and `upgrade` keeps up to date, by their paths from the root.
pub fn tool_files() -> Result<BTreeMap<String, String>> {
    let (manifest, sources) = JUDGE_IO;
    let install = include_str!("../../templates/install-step.yml");
    let workflow = include_str!("../../templates/problems.yml").replace("@INSTALL@\n", install);
    let mut files = BTreeMap::from([
        (".github/workflows/problems.yml".into(), workflow),
        (format!("{LIBRARY}/Cargo.toml"), library_manifest(manifest)?),
    ]);
    files.extend(GIT_FILES.map(|(path, text)| (path.into(), text.into())));
    for &(path, text) in sources {
        files.insert(format!("{LIBRARY}/{path}"), text.into());
    }
    Ok(files)
}

/// The manifest without the tests, examples and documents that stay behind.
fn library_manifest(original: &str) -> Result<String> {
    let mut manifest: DocumentMut = original.parse()?;
    manifest.retain(|key, _| ["package", "features", "dependencies"].contains(&key));
    if let Some(package) = manifest["package"].as_table_mut() {
        let wanted = ["name", "description", "edition", "rust-version", "metadata"];
        package.retain(|key, _| wanted.contains(&key));
        // A submission names these, so they must not be inherited from the user's workspace.
        package["version"] = value(env!("CARGO_PKG_VERSION"));
        package["license"] = value(env!("CARGO_PKG_LICENSE"));
    }
    // The unit tests need crates that the copy lacks, and `--all-targets` builds them as either.
    manifest["lib"] = table();
    for kind in ["test", "bench", "doctest"] {
        manifest["lib"][kind] = value(false);
    }
    Ok(manifest.to_string())
}

/// What the tool wrote in a workspace. A file with another checksum was changed by the user.
#[derive(Deserialize, Serialize)]
pub struct Record {
    pub version: Version,
    pub files: BTreeMap<String, String>,
}

impl Record {
    pub const FILE: &str = ".judge-checksums.json";

    pub fn of(files: &BTreeMap<String, String>) -> Self {
        let entry = |(path, text): (&String, &String)| (path.clone(), checksum(text.as_bytes()));
        Self {
            version: env!("CARGO_PKG_VERSION").parse().expect("cargo checked it"),
            files: files.iter().map(entry).collect(),
        }
    }

    pub fn text(&self) -> Result<String> {
        Ok(serde_json::to_string_pretty(self)? + "\n")
    }
}

/// The line ends and the byte order mark that git or an editor may add are not a change.
pub fn checksum(contents: &[u8]) -> String {
    let contents = contents.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(contents);
    let mut hasher = FnvHasher::default();
    for part in contents.split(|&byte| byte == b'\r') {
        hasher.write(part);
    }
    format!("{:016x}", hasher.finish())
}
