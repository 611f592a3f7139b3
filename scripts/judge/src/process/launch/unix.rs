//! Processes on Linux and macOS.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::{Duration, Instant};

#[cfg(target_os = "linux")]
use super::linux as system;
#[cfg(not(target_os = "linux"))]
use super::macos as system;
use super::measures::{Ending, Limits};
use super::streams::Pipes;
pub use system::{adopt_orphans, kill_orphans};

/// Gives the process a group of its own, which also lets us kill all that it starts.
pub fn shield_from_ctrl_c(command: &mut Command) {
    command.process_group(0);
}

/// Dropping it kills the process, and its group if it leads one.
pub struct Process {
    pub started: Instant,
    pid: libc::pid_t,
    reaped: bool,
}

impl Process {
    pub(super) fn start(mut command: Command, limits: &Limits) -> io::Result<(Self, Pipes)> {
        let limits = *limits;
        let restrict = move || {
            // One byte or second more than allowed, so that the excess shows in the usage.
            set_limit(libc::RLIMIT_FSIZE, limits.output + 1)?;
            set_limit(libc::RLIMIT_CPU, limits.cpu.as_secs() + 2)?;
            set_limit(libc::RLIMIT_CORE, 0)?;
            #[cfg(target_os = "linux")]
            {
                set_limit(libc::RLIMIT_STACK, limits.stack)?;
                if limits.committed {
                    set_limit(libc::RLIMIT_DATA, limits.memory)?;
                }
                system::die_with_parent();
            }
            Ok(())
        };
        // SAFETY: `restrict` makes only system calls: it neither allocates nor takes a lock.
        unsafe { command.pre_exec(restrict) };
        // The program may be well under way before a busy machine lets `spawn` return.
        let started = Instant::now();
        let mut child = command.spawn()?;
        let process = Self {
            started,
            pid: child.id() as libc::pid_t,
            reaped: false,
        };
        Ok((process, Pipes::take(&mut child)))
    }

    /// A function for another thread, which returns when the process has ended.
    pub fn waiter(&self) -> io::Result<impl FnOnce() + Send + use<>> {
        let pid = self.pid;
        Ok(move || drop(await_end(pid, 0)))
    }

    pub fn has_ended(&self) -> io::Result<bool> {
        await_end(self.pid, libc::WNOHANG)
    }

    /// Resident bytes.
    pub fn memory(&self) -> u64 {
        system::memory(self.pid).unwrap_or_default()
    }

    pub fn time_queued(&self) -> Duration {
        system::time_queued(self.pid).unwrap_or_default()
    }

    /// Nothing if it sleeps, or if the system does not tell.
    pub fn cpu_if_awake(&self) -> Option<Duration> {
        system::cpu_if_awake(self.pid)
    }

    /// Kills what is left of the group. Gives the leader's ending, CPU time and peak memory.
    pub fn finish(&mut self) -> io::Result<(Ending, Duration, u64)> {
        self.reaped = true;
        let mut status = 0;
        // SAFETY: the leader is not yet reaped, so its id cannot name anyone else's process or
        // group. `rusage` is plain numbers, and both pointers are to live locals.
        let usage = unsafe {
            libc::kill(-self.pid, libc::SIGKILL);
            // It may have moved to another group.
            libc::kill(self.pid, libc::SIGKILL);
            let mut usage: libc::rusage = std::mem::zeroed();
            check(libc::wait4(self.pid, &mut status, 0, &mut usage))?;
            usage
        };
        let ending = if libc::WIFSIGNALED(status) {
            Ending::Signalled(libc::WTERMSIG(status))
        } else {
            Ending::Exited(libc::WEXITSTATUS(status))
        };
        let cpu = duration(usage.ru_utime) + duration(usage.ru_stime);
        Ok((ending, cpu, usage.ru_maxrss as u64 * system::MAXRSS_UNIT))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.reaped {
            let _ = self.finish();
        }
    }
}

/// Leaves the process unreaped, so that its id stays ours.
fn await_end(pid: libc::pid_t, options: libc::c_int) -> io::Result<bool> {
    let options = options | libc::WEXITED | libc::WNOWAIT;
    // SAFETY: `siginfo_t` is plain data, and the pointer is to a live local.
    let info = unsafe {
        let mut info: libc::siginfo_t = std::mem::zeroed();
        check(libc::waitid(
            libc::P_PID,
            pid as libc::id_t,
            &mut info,
            options,
        ))?;
        info
    };
    Ok(info.si_signo != 0)
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
type LimitName = libc::__rlimit_resource_t;
#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
type LimitName = libc::c_int;

/// Sets the soft limit, as far as the hard one allows.
fn set_limit(name: LimitName, value: u64) -> io::Result<()> {
    let mut limit = libc::rlimit {
        rlim_cur: 0,
        rlim_max: 0,
    };
    // SAFETY: both pointers are to a live local.
    unsafe {
        check(libc::getrlimit(name, &mut limit))?;
        limit.rlim_cur = limit.rlim_max.min(value as libc::rlim_t);
        check(libc::setrlimit(name, &limit))
    }
}

fn check(result: libc::c_int) -> io::Result<()> {
    if result < 0 {
        Err(io::Error::last_os_error())
    } else {
        Ok(())
    }
}

fn duration(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}
