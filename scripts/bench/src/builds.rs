//! Release builds of the project's programs.

use anyhow::{ensure, Result};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The binary `name` of `package`, built with these cargo flags. It never replaces this program.
pub fn release(package: &str, name: &str, flags: &[&str]) -> Result<PathBuf> {
    let folder = env::current_exe()?.with_file_name("bench-builds");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(root());
    cargo.args(["build", "--quiet", "--release", "--package", package]);
    succeed(cargo.args(flags).arg("--target-dir").arg(&folder))?;
    let file = |name: &str| format!("{name}{}", env::consts::EXE_SUFFIX);
    let copy = folder.join(file(&(name.to_owned() + &flags.concat())));
    fs::copy(folder.join("release").join(file(name)), &copy)?;
    Ok(copy)
}

pub fn succeed(command: &mut Command) -> Result<()> {
    let ended = command.output()?;
    let said = [ended.stdout, ended.stderr].concat();
    let said = String::from_utf8_lossy(&said);
    ensure!(ended.status.success(), "{command:?} failed:\n{said}");
    Ok(())
}
