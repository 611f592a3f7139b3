//! Builds the crates that a judge provides, in its versions and with its compiler, once.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use cargo_metadata::Package;
use itertools::Itertools;
use toml_edit::{Array, DocumentMut, value};

use super::Request;
use super::cache::{self, Fingerprint};
use super::compiler::{Rustc, command};
use crate::project::shell::output;
use crate::project::workspace::cargo;

/// The arguments that let `rustc` find the judge's versions of `used`.
pub fn arguments(request: &Request, rustc: &Rustc, used: &[Package]) -> Result<Vec<OsString>> {
    if used.is_empty() {
        return Ok(Vec::new());
    }
    let manifest = manifest(request, rustc, used)?;
    let mut fingerprint = Fingerprint::default();
    fingerprint.add((&manifest, &rustc.identity));
    let shelf = cache::folder(request.workspace, "provided")?;
    let built = shelf.join(fingerprint.name());
    if !built.exists() {
        let names = used.iter().map(|package| &package.name).join(" and ");
        let what = format!(
            "{}'s {names} with rustc {}",
            request.judge.name, rustc.version
        );
        eprintln!("building {what}, once");
        let scratch = tempfile::tempdir_in(&shelf)?;
        build(request, rustc, used, &manifest, scratch.path())
            .with_context(|| format!("cannot build {what}"))?;
        // Another run may have finished the same build meanwhile.
        let moved = fs::rename(scratch.path().join("target/release"), &built);
        if !built.exists() {
            moved?;
        }
    }

    let mut arguments = Vec::new();
    for (kind, folder) in [
        ("-Lcrate=", built.clone()),
        ("-Ldependency=", built.join("deps")),
    ] {
        arguments.push([kind.as_ref(), folder.as_os_str()].into_iter().collect());
    }
    let targets = used.iter().flat_map(|package| &package.targets);
    for library in targets.filter(|target| target.is_lib() || target.is_proc_macro()) {
        arguments.extend(["--extern".into(), library.name.replace('-', "_").into()]);
    }
    Ok(arguments)
}

fn manifest(request: &Request, rustc: &Rustc, used: &[Package]) -> Result<String> {
    let mut manifest: DocumentMut = "[workspace]\n[lib]\npath = 'lib.rs'\n[dependencies]\n\
        [package]\nname = 'provided'\nversion = '0.0.0'\n"
        .parse()?;
    let release = format!("{}.{}", rustc.version.major, rustc.version.minor);
    manifest["package"]["rust-version"] = value(release);
    for name in used.iter().map(|package| package.name.as_str()) {
        let provided = &request.judge.crates[name];
        let entry = &mut manifest["dependencies"][name];
        entry["version"] = value(format!("={}", provided.version));
        entry["features"] = value(Array::from_iter(&provided.features));
    }
    Ok(manifest.to_string())
}

/// Today's cargo picks dependencies old enough for the compiler and fetches them. The compiler's
/// own cargo, which can do neither well, then builds them offline.
fn build(
    request: &Request,
    rustc: &Rustc,
    used: &[Package],
    manifest: &str,
    folder: &Path,
) -> Result<()> {
    fs::write(folder.join("Cargo.toml"), manifest)?;
    fs::write(folder.join("lib.rs"), "")?;
    let mut vendor = cargo();
    vendor
        .args(["vendor", "--respect-source-config"])
        .current_dir(folder);
    let config = output(vendor.env("CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS", "fallback"))?;
    fs::create_dir(folder.join(".cargo"))?;
    fs::write(folder.join(".cargo/config.toml"), config)?;

    let mut build = command(rustc.cargo()?);
    build.args(["build", "--release", "--offline", "--target-dir", "target"]);
    for name in used.iter().map(|package| package.name.as_str()) {
        build.args([
            "-p",
            &format!("{name}:{}", request.judge.crates[name].version),
        ]);
    }
    // The user's own flags may be too new for this compiler, and the judge has none of them.
    build
        .env("RUSTC", &rustc.path)
        .env("RUSTFLAGS", "")
        .env("CARGO_BUILD_BUILD_DIR", "target");
    output(build.current_dir(folder)).map(drop)
}
