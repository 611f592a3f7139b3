//! What Linux adds to the Unix calls, mostly through `/proc`.

use std::fs;
use std::ptr::null_mut;
use std::time::Duration;

use libc::pid_t;

pub const MAXRSS_UNIT: u64 = 1024;

/// Makes a descendant that loses its parent a child of this process, even in another session.
pub fn adopt_orphans() {
    // SAFETY: this option takes one integer.
    unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong) };
}

pub fn die_with_parent() {
    // SAFETY: this option takes one integer.
    unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong) };
}

/// Kills and reaps every child of this process. Their own children become ours in turn.
pub fn kill_orphans() {
    // SAFETY: the status pointer may be null.
    while unsafe { libc::waitpid(-1, null_mut(), libc::WNOHANG) } >= 0 {
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        let children: Vec<pid_t> = entries
            .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
            .filter(|&pid| status(pid, "PPid:") == Some(std::process::id().into()))
            .collect();
        if children.is_empty() {
            return;
        }
        for pid in children {
            // SAFETY: an unreaped child's id cannot name another process.
            unsafe {
                libc::kill(pid, libc::SIGKILL);
                libc::waitpid(pid, null_mut(), 0);
            }
        }
    }
}

pub fn memory(pid: pid_t) -> Option<u64> {
    Some(status(pid, "VmRSS:")? * 1024)
}

/// The longest that any of the process's threads has waited for a core, in total.
pub fn time_queued(pid: pid_t) -> Option<Duration> {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).ok()?.flatten();
    let waits = threads.filter_map(|thread| {
        let fields = fs::read_to_string(thread.path().join("schedstat")).ok()?;
        fields.split(' ').nth(1)?.parse().ok()
    });
    waits.max().map(Duration::from_nanos)
}

fn status(pid: pid_t, key: &str) -> Option<u64> {
    let bytes = fs::read(format!("/proc/{pid}/status")).ok()?;
    let text = String::from_utf8_lossy(&bytes);
    let value = text.lines().find_map(|line| line.strip_prefix(key))?;
    value.split_whitespace().next()?.parse().ok()
}
