//! Puts text on the system clipboard.
//!
//! Under X11 the clipboard lives in the process that set it, so a second `judge` process sets it
//! and stays until something else is copied.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use arboard::Clipboard;

const COPIED: &str = "copied";

pub fn copy(text: &str) -> Result<()> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args(["bundle", "--hold-clipboard"]);
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    // In a group of its own, a later Ctrl-C at this terminal does not empty the clipboard.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut holder = command.spawn()?;
    holder
        .stdin
        .take()
        .context("no pipe")?
        .write_all(text.as_bytes())?;

    let mut reply = String::new();
    BufReader::new(holder.stdout.context("no pipe")?).read_line(&mut reply)?;
    let reply = reply.trim_end();
    ensure!(
        reply == COPIED,
        "cannot reach the clipboard; use `-o FILE` instead: {reply}"
    );
    Ok(())
}

/// The second process: copies its standard input, and says how that went in one line.
pub fn hold() -> Result<()> {
    let text = io::read_to_string(io::stdin())?;
    let report = |error: &arboard::Error| println!("{error}");
    let mut clipboard = Clipboard::new().inspect_err(report)?;
    clipboard.set_text(&text).inspect_err(report)?;
    println!("{COPIED}");
    #[cfg(all(unix, not(target_os = "macos")))]
    arboard::SetExtLinux::wait(clipboard.set()).text(text)?;
    Ok(())
}
