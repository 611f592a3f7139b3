//! Processes on Windows.

use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, ChildStderr, Command};
use std::ptr::null;
use std::time::{Duration, Instant};

use windows_sys::Win32::Foundation::FILETIME;
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectExtendedLimitInformation, SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, GetProcessTimes, INFINITE, WaitForSingleObject,
};

use super::{Ending, Limits};

pub fn shield_from_ctrl_c(command: &mut Command) {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
}

/// A job object holds all descendants, so there are no orphans.
pub fn adopt_orphans() {}

pub fn kill_orphans() {}

pub fn describe(signal: i32) -> String {
    format!("signal {signal}")
}

/// A process in a job object of its own. Dropping it kills the job.
pub struct Process {
    pub started: Instant,
    child: Child,
    job: OwnedHandle,
}

impl Process {
    pub fn start(mut command: Command, _limits: &Limits) -> io::Result<(Self, ChildStderr)> {
        let job = new_job()?;
        let mut child = command.spawn()?;
        // Not earlier: `spawn` waits for a virus scanner to read a new executable.
        let started = Instant::now();
        // SAFETY: both handles are open.
        let joined =
            check(unsafe { AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle()) });
        // A process that has already ended cannot join, and need not.
        if let Err(error) = joined
            && child.try_wait()?.is_none()
        {
            child.kill()?;
            return Err(error);
        }
        let stderr = child.stderr.take().expect("stderr is piped");
        Ok((
            Self {
                started,
                child,
                job,
            },
            stderr,
        ))
    }

    /// A function for another thread, which returns when the process has ended.
    pub fn waiter(&self) -> io::Result<impl FnOnce() + Send + use<>> {
        let handle = self.child.as_handle().try_clone_to_owned()?;
        Ok(move || {
            // SAFETY: the closure owns the handle.
            unsafe { WaitForSingleObject(handle.as_raw_handle(), INFINITE) };
        })
    }

    pub fn has_ended(&mut self) -> io::Result<bool> {
        Ok(self.child.try_wait()?.is_some())
    }

    /// The peak of resident bytes.
    pub fn memory(&self) -> u64 {
        let mut counters = PROCESS_MEMORY_COUNTERS::default();
        let size = size_of_val(&counters) as u32;
        // SAFETY: the handle is open, and the pointer is to a live record of that size.
        unsafe { K32GetProcessMemoryInfo(self.child.as_raw_handle(), &mut counters, size) };
        counters.PeakWorkingSetSize as u64
    }

    pub fn time_queued(&self) -> Duration {
        Duration::ZERO
    }

    /// Kills what is left of the job. Gives the process's ending, CPU time and peak memory.
    pub fn finish(&mut self) -> io::Result<(Ending, Duration, u64)> {
        // SAFETY: the handle is open.
        check(unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) })?;
        let code = self.child.wait()?.code().expect("Windows has no signals");
        let [mut created, mut exited, mut kernel, mut user] = [FILETIME::default(); 4];
        let handle = self.child.as_raw_handle();
        // SAFETY: the handle is open, and the pointers are to live locals.
        check(unsafe {
            GetProcessTimes(handle, &mut created, &mut exited, &mut kernel, &mut user)
        })?;
        Ok((
            Ending::Exited(code),
            duration(kernel) + duration(user),
            self.memory(),
        ))
    }
}

fn new_job() -> io::Result<OwnedHandle> {
    // SAFETY: both arguments may be null, and the result is null or a handle that is ours.
    let job = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(null(), null())) };
    let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    // SAFETY: the handle is open, and the pointer is to a live record of that class and size.
    check(unsafe {
        SetInformationJobObject(
            job.as_raw_handle(),
            JobObjectExtendedLimitInformation,
            (&raw const limits).cast(),
            size_of_val(&limits) as u32,
        )
    })?;
    Ok(job)
}

fn check(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 {
        Err(io::Error::last_os_error())
    } else {
        Ok(())
    }
}

fn duration(time: FILETIME) -> Duration {
    let ticks = u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    Duration::from_nanos(ticks * 100)
}
