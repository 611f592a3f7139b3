//! Short runs of other tools: git, rustup, cargo, a compiler.

use std::process::Command;

use anyhow::{Context, Result, ensure};

/// What the command prints, less trailing whitespace. A failure is an error that quotes stderr.
pub fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().to_string_lossy().into_owned();
    let done = command
        .output()
        .with_context(|| format!("cannot run {program}"))?;
    let complaint = String::from_utf8_lossy(&done.stderr);
    ensure!(
        done.status.success(),
        "{program} failed: {}",
        complaint.trim()
    );
    Ok(String::from_utf8_lossy(&done.stdout).trim_end().into())
}
