//! Processes on Windows.

use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, HandleOrInvalid, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr::null;
use std::time::{Duration, Instant};

use windows_sys::Win32::Foundation::FILETIME;
use windows_sys::Win32::System::Diagnostics::ToolHelp::{
    CreateToolhelp32Snapshot, TH32CS_SNAPTHREAD, THREADENTRY32, Thread32First, Thread32Next,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectExtendedLimitInformation, SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, GetProcessTimes, INFINITE, OpenThread,
    ResumeThread, THREAD_SUSPEND_RESUME, WaitForSingleObject,
};

use super::measures::{Ending, Limits};
use super::streams::Pipes;

pub fn shield_from_ctrl_c(command: &mut Command) {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
}

/// A job object holds all descendants, so there are no orphans.
pub fn adopt_orphans() {}

pub fn kill_orphans() {}

/// A process in a job object of its own. Dropping it kills the job.
pub struct Process {
    pub started: Instant,
    child: Child,
    job: OwnedHandle,
    counts_committed: bool,
}

impl Process {
    pub(super) fn start(mut command: Command, limits: &Limits) -> io::Result<(Self, Pipes)> {
        let job = new_job()?;
        // A process that ran before it joined the job could start others outside it.
        let mut child = command.creation_flags(CREATE_SUSPENDED).spawn()?;
        // SAFETY: both handles are open.
        let joined =
            check(unsafe { AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle()) });
        let resumed = joined.and_then(|()| resume(&child));
        let started = resumed.inspect_err(|_| drop(child.kill()))?;
        let pipes = Pipes::take(&mut child);
        let process = Self {
            started,
            child,
            job,
            counts_committed: limits.committed,
        };
        Ok((process, pipes))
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

    /// The peak of resident bytes, or of committed ones if those count.
    pub fn memory(&self) -> u64 {
        let mut counters = PROCESS_MEMORY_COUNTERS::default();
        let size = size_of_val(&counters) as u32;
        // SAFETY: the handle is open, and the pointer is to a live record of that size.
        unsafe { K32GetProcessMemoryInfo(self.child.as_raw_handle(), &mut counters, size) };
        match self.counts_committed {
            true => counters.PeakPagefileUsage as u64,
            false => counters.PeakWorkingSetSize as u64,
        }
    }

    pub fn time_queued(&self) -> Duration {
        Duration::ZERO
    }

    pub fn cpu_if_awake(&self) -> Option<Duration> {
        None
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

/// Lets a suspended process run, and gives the time when it began. std does not give out the
/// handle of its one thread, so that is looked up.
fn resume(child: &Child) -> io::Result<Instant> {
    // SAFETY: the result is the invalid value or a handle that is ours.
    let threads =
        unsafe { HandleOrInvalid::from_raw_handle(CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0)) };
    let threads = OwnedHandle::try_from(threads).map_err(|_| io::Error::last_os_error())?;
    let mut entry = THREADENTRY32 {
        dwSize: size_of::<THREADENTRY32>() as u32,
        ..Default::default()
    };
    // SAFETY: the handle is open, and the pointer is to a live record of the size that it states.
    unsafe {
        check(Thread32First(threads.as_raw_handle(), &mut entry))?;
        while entry.th32OwnerProcessID != child.id() {
            check(Thread32Next(threads.as_raw_handle(), &mut entry))?;
        }
    }
    // SAFETY: the result is null or a handle that is ours.
    let thread = unsafe {
        HandleOrNull::from_raw_handle(OpenThread(THREAD_SUSPEND_RESUME, 0, entry.th32ThreadID))
    };
    let thread = OwnedHandle::try_from(thread).map_err(|_| io::Error::last_os_error())?;
    let started = Instant::now();
    // SAFETY: the handle is open.
    match unsafe { ResumeThread(thread.as_raw_handle()) } {
        u32::MAX => Err(io::Error::last_os_error()),
        _ => Ok(started),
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
