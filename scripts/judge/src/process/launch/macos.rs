//! What macOS adds to the Unix calls.

use std::time::Duration;

use libc::pid_t;

pub const MAXRSS_UNIT: u64 = 1;

/// macOS hands orphans to `launchd`, so only the process group can be killed.
pub fn adopt_orphans() {}

pub fn kill_orphans() {}

pub fn memory(pid: pid_t) -> Option<u64> {
    // SAFETY: the record is plain numbers, and is the one that `RUSAGE_INFO_V0` fills.
    unsafe {
        let mut info: libc::rusage_info_v0 = std::mem::zeroed();
        let result = libc::proc_pid_rusage(pid, libc::RUSAGE_INFO_V0, (&raw mut info).cast());
        (result == 0).then_some(info.ri_resident_size)
    }
}

pub fn time_queued(_pid: pid_t) -> Option<Duration> {
    None
}

pub fn cpu_if_awake(_pid: pid_t) -> Option<Duration> {
    None
}
