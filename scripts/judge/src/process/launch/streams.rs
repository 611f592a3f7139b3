//! The pipes and files that a program writes to.

use std::path::Path;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout};
use std::time::Duration;

/// How long to wait for the rest of what an ended program wrote, which a verdict may rest on.
pub(super) const LAST_WORDS: Duration = Duration::from_secs(10);

/// Those streams of a new process that were piped.
pub(super) struct Pipes {
    pub(super) stdin: Option<ChildStdin>,
    pub(super) stdout: Option<ChildStdout>,
    pub(super) stderr: Option<ChildStderr>,
}

impl Pipes {
    pub(super) fn take(child: &mut Child) -> Self {
        Self {
            stdin: child.stdin.take(),
            stdout: child.stdout.take(),
            stderr: child.stderr.take(),
        }
    }
}

/// Replaces a scratch file. Truncating it instead makes ext4 write it to the disk on close.
pub fn create_anew(path: &Path) -> std::io::Result<std::fs::File> {
    let _ = std::fs::remove_file(path);
    std::fs::File::create(path)
}
