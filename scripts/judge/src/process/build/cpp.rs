//! Builds a checker, an interactor, a generator or a reference that is written in C++.

use std::env::{self, consts::EXE_EXTENSION};
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::cargo::ERROR_LINES;
use super::flags::Checks;
use super::freshness::{hash, listed_in};
use crate::project::workspace::Workspace;
use crate::ui::terminal;

/// A trap gives no message, but it needs no library that the compiler may lack.
const OVERFLOW_TRAPS: [&str; 2] = [
    "-fsanitize=signed-integer-overflow",
    "-fsanitize-undefined-trap-on-error",
];

/// Builds with `$CXX`, unless the source and all that it includes are unchanged.
pub fn cpp(workspace: &Workspace, source: &Path, checks: Checks) -> Result<PathBuf> {
    let compiler = env::var_os("CXX").unwrap_or_else(|| "c++".into());
    let folder = workspace.target_dir().join("judge").join("cpp");
    let includes = folder
        .join(name((source, &compiler, checks)))
        .with_extension("d");
    let executable = || {
        let files = listed_in(&includes).into_iter().chain([source.into()]);
        let contents = files.map(|file| hash(&file)).collect_vec();
        let path = folder.join(name((&includes, contents)));
        path.with_extension(EXE_EXTENSION)
    };
    if !executable().exists() {
        fs::create_dir_all(&folder)?;
        let unfinished = tempfile::tempdir_in(&folder)?;
        let built = unfinished.path().join("main").with_extension(EXE_EXTENSION);
        let output = Command::new(&compiler)
            .args(if checks == Checks::On {
                &OVERFLOW_TRAPS[..]
            } else {
                &[]
            })
            .args(["-O2", "-MMD", "-MF"])
            .arg(&includes)
            .arg("-o")
            .args([&built, source])
            .output();
        let output = output.with_context(|| format!("cannot run {}", compiler.display()))?;
        let errors = terminal::head(&String::from_utf8_lossy(&output.stderr), ERROR_LINES);
        ensure!(
            output.status.success(),
            "{} does not compile:\n{errors}",
            source.display()
        );
        fs::rename(built, executable())?;
    }
    Ok(executable())
}

fn name(key: impl Hash) -> String {
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(key);
    format!("{hash:016x}")
}
