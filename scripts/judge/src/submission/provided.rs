//! Builds the crates that a judge provides, in its versions and with its compiler, each once.
//!
//! One package depends on all of them, as on the judge. So a crate has the same features whichever
//! others a solution uses, and cargo can build it alone and keep it.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::Message;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use toml_edit::value;

use super::cache::{self, Slot};
use super::compiler::{Rustc, command, joined};
use crate::project::provided::write_package;
use crate::project::shell::output;
use crate::project::sites::Site;
use crate::project::workspace::{Workspace, cargo};

/// What has been built so far. It is saved only after a build that succeeded.
#[derive(Default, Deserialize, Serialize)]
struct Shelf {
    /// Each of the judge's crates, by the name of its package: its name in code, and its file.
    libraries: BTreeMap<String, (String, PathBuf)>,
    /// Where their own dependencies are.
    folders: BTreeSet<PathBuf>,
}

/// The arguments that let `rustc` find these crates of the judge, except those that are inlined.
/// Builds those that are new.
pub fn arguments(
    workspace: &Workspace,
    judge: &Site,
    rustc: &Rustc,
    crates: &BTreeSet<String>,
) -> Result<Vec<OsString>> {
    let linked = judge.linked_crates().map(|(name, _)| name);
    let crates = linked.filter(|&name| crates.contains(name)).collect_vec();
    if crates.is_empty() {
        return Ok(Vec::new());
    }
    let name = cache::fingerprint((&judge.crates, &judge.env, &rustc.identity));
    let slot = Slot::take(workspace, &["provided", &name])?;
    let record = slot.folder.join("shelf.json");
    let saved = fs::read(&record).unwrap_or_default();
    let mut shelf: Shelf = serde_json::from_slice(&saved).unwrap_or_default();
    let is_built = |name: &str| shelf.libraries.get(name).is_some_and(|it| it.1.exists());
    let mut new = crates.clone();
    new.retain(|name| !is_built(name));
    if !new.is_empty() {
        let names = match new.len() {
            count @ 6.. => format!("{count} crates"),
            _ => new.iter().join(", "),
        };
        let what = format!("{}'s {names} with rustc {}", judge.name, rustc.version);
        eprintln!("building {what}, once");
        let mut build = || {
            if shelf.libraries.is_empty() {
                resolve(judge, rustc, &slot.folder)?;
            }
            shelf.build(judge, rustc, &slot.folder, &new)
        };
        build().with_context(|| format!("cannot build {what}"))?;
        fs::write(record, serde_json::to_vec(&shelf)?)?;
    }

    let folders = shelf.folders.iter().map(|it| joined("-Ldependency=", it));
    let libraries = crates.iter().map(|&name| {
        let (library, file) = &shelf.libraries[name];
        joined(&format!("--extern={library}="), file)
    });
    Ok(folders.chain(libraries).collect())
}

/// Writes the package. Today's cargo locks it, as it can pick versions old enough for the compiler.
fn resolve(judge: &Site, rustc: &Rustc, folder: &Path) -> Result<()> {
    // The cargo of such a compiler would have to clone the registry's whole index.
    let needs_copies = rustc.version.minor < 70;
    write_package(folder, judge, judge.crates.keys(), |manifest| {
        manifest["package"]["rust-version"] = value(format!("1.{}", rustc.version.minor));
        if !needs_copies {
            manifest["workspace"]["resolver"] = value("2");
        }
    })?;
    fs::create_dir_all(folder.join(".cargo"))?;
    let config = folder.join(".cargo/config.toml");
    fs::write(&config, "")?;
    let run = |arguments: &[&str]| {
        let mut cargo = cargo();
        cargo.env("CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS", "fallback");
        output(cargo.args(arguments).current_dir(folder))
    };
    run(&["generate-lockfile"])?;
    if needs_copies {
        fs::write(config, run(&["vendor", "--respect-source-config"])?)?;
    }
    Ok(())
}

impl Shelf {
    fn build(&mut self, judge: &Site, rustc: &Rustc, folder: &Path, new: &[&String]) -> Result<()> {
        let mut build = command(rustc.cargo()?);
        build.args(["build", "--release", "--target-dir", "target"]);
        build.arg("--message-format=json-render-diagnostics");
        for &name in new {
            build.args(["-p", &format!("{name}:{}", judge.crates[name].version)]);
        }
        // The user's own target and flags are not the judge's, and may be too new for its compiler.
        build
            .args(["--target", rustc.host()?])
            .env("RUSTC", &rustc.path)
            .env("RUSTFLAGS", "")
            .env_remove("CARGO_ENCODED_RUSTFLAGS")
            .env("CARGO_BUILD_BUILD_DIR", "target")
            .envs(&judge.env);
        let done = build.current_dir(folder).stderr(Stdio::inherit()).output();
        let done = done.context("cannot run its cargo")?;
        ensure!(done.status.success(), "cargo failed");

        for message in Message::parse_stream(&done.stdout[..]) {
            let Message::CompilerArtifact(artifact) = message? else {
                continue;
            };
            let files = &artifact.filenames;
            if !artifact.target.is_custom_build() {
                let folders = files.iter().filter_map(|file| file.parent());
                self.folders.extend(folders.map_into());
            }
            // Only a crate that was asked for has a file without a hash in its name.
            let library = artifact.target.name.replace('-', "_");
            let is_own = |stem: &str| stem == library || stem.strip_prefix("lib") == Some(&library);
            let file = files.iter().find(|it| it.file_stem().is_some_and(is_own));
            // Cargo has written ids as `SOURCE#NAME@VERSION` and as `NAME VERSION (SOURCE)`.
            let mut words = artifact.package_id.repr.split(['#', '@', ' ']);
            let name = words.find(|&word| new.iter().any(|&name| name == word));
            if let Some((name, file)) = name.zip(file) {
                self.libraries.insert(name.into(), (library, file.into()));
            }
        }
        match new.iter().find(|&&name| !self.libraries.contains_key(name)) {
            Some(name) => bail!("{name} is not a library"),
            None => Ok(()),
        }
    }
}
