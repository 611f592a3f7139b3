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
    let waits = of_each_thread(pid, "schedstat");
    let waits = waits.filter_map(|fields| fields.split(' ').nth(1)?.parse().ok());
    waits.max().map(Duration::from_nanos)
}

/// The process's CPU time so far, if a thread of it runs, or waits for a core or the disk.
pub fn cpu_if_awake(pid: pid_t) -> Option<Duration> {
    // The state follows the thread's name, which may hold any text.
    let is_awake = |stat: String| {
        stat.rsplit(") ")
            .next()
            .is_some_and(|it| it.starts_with(['R', 'D']))
    };
    of_each_thread(pid, "stat").any(is_awake).then_some(())?;
    // SAFETY: `timespec` is plain numbers, and both pointers are to live locals.
    unsafe {
        let (mut clock, mut time) = (0, std::mem::zeroed());
        let is_read = libc::clock_getcpuclockid(pid, &mut clock) == 0
            && libc::clock_gettime(clock, &mut time) == 0;
        is_read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
    }
}

fn of_each_thread(pid: pid_t, file: &str) -> impl Iterator<Item = String> {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter();
    threads.flatten().flatten().filter_map(move |thread| {
        let bytes = fs::read(thread.path().join(file)).ok()?;
        Some(String::from_utf8_lossy(&bytes).into_owned())
    })
}

fn status(pid: pid_t, key: &str) -> Option<u64> {
    let bytes = fs::read(format!("/proc/{pid}/status")).ok()?;
    let text = String::from_utf8_lossy(&bytes);
    let value = text.lines().find_map(|line| line.strip_prefix(key))?;
    value.split_whitespace().next()?.parse().ok()
}
