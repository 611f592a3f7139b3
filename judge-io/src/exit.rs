//! The end of the program: a failure's message and status, and the output that still waits.

use crate::output;
use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::{panic, process, thread};

/// A failure was reported, so the exit status will be 1.
pub(crate) static FAILED: AtomicBool = AtomicBool::new(false);

/// The live writers from `Writer::new`. Only their own `drop` can flush them.
pub(crate) static OPEN_SINKS: AtomicUsize = AtomicUsize::new(0);

/// The system will call [`on_exit`].
static HOOKED: AtomicBool = AtomicBool::new(false);

extern "C" {
    fn _exit(status: i32) -> !;
}

/// Ends the program with `error: MESSAGE` on stderr and the status 1.
///
/// Standard output is flushed. Then the stack unwinds, without panic text, so that other buffers
/// are flushed too. A build with `panic = "abort"` aborts at that point.
#[cold]
pub fn fail(message: impl Display) -> ! {
    report("error", message);
    mark_failed();
    if thread::panicking() {
        process::exit(1);
    }
    // A thread's `join().unwrap()` would add panic text of its own.
    panic::set_hook(Box::new(|_| ()));
    panic::resume_unwind(Box::new(Failure))
}

/// Writes a line to stderr. Unlike `eprintln!`, it never panics, and a test does not hide it.
pub(crate) fn report(kind: &str, message: impl Display) {
    let _ = io::stderr().write_all(format!("{}: {}\n", kind, message).as_bytes());
}

/// Flushes standard output, and makes the status 1 however the program ends.
pub(crate) fn mark_failed() {
    FAILED.store(true, SeqCst);
    hook_exit();
    flush_stdout();
}

/// What [`fail`] unwinds with. It ends the program even if the panic is caught.
struct Failure;

impl Drop for Failure {
    fn drop(&mut self) {
        if !thread::panicking() && OPEN_SINKS.load(SeqCst) == 0 {
            process::exit(1);
        }
    }
}

/// Sends all that was written to standard output.
pub(crate) fn flush_stdout() {
    or_quit(output::hand_over(true));
}

/// Ends a call to standard output, so that other threads see all its text at once.
#[inline]
pub(crate) fn end_call() {
    let has_ended = THREAD_END.try_with(|_| ()).is_err();
    or_quit(output::hand_over(has_ended));
}

thread_local!(static THREAD_END: ThreadEnd = ThreadEnd);

/// A thread that wrote flushes as it ends, which frees what it holds.
struct ThreadEnd;

impl Drop for ThreadEnd {
    fn drop(&mut self) {
        flush_at_end();
    }
}

/// Ends the program if a write has failed.
#[inline(always)]
pub(crate) fn or_quit(sent: io::Result<()>) {
    sent.unwrap_or_else(|error| write_failed(error))
}

/// A closed pipe is no error. This may run while the process exits, where a panic or a second
/// `exit` would abort.
#[cold]
fn write_failed(error: io::Error) -> ! {
    let closed = error.kind() == ErrorKind::BrokenPipe;
    if !closed {
        report("error", format_args!("cannot write: {}", error));
    }
    // The failed sink may be another one than standard output.
    let _ = output::hand_over(true);
    quit(!closed || FAILED.load(SeqCst) || thread::panicking())
}

/// Ends the program at once. Nothing is flushed.
pub(crate) fn quit(failed: bool) -> ! {
    // SAFETY: C's `_exit` can be called at any time.
    unsafe { _exit(failed as i32) }
}

extern "C" fn on_exit() {
    // A later exit handler may write again.
    HOOKED.store(false, SeqCst);
    flush_at_end();
    if FAILED.load(SeqCst) {
        quit(true);
    }
}

fn flush_at_end() {
    // Windows may have stopped the other threads by now, so a lock that is taken stays taken.
    if !(cfg!(windows) && output::LOCKED.load(SeqCst)) {
        flush_stdout();
    }
}

/// Has `hook` called when the program ends. Miri cannot do that.
#[inline]
pub(crate) fn at_exit(hook: extern "C" fn()) {
    extern "C" {
        fn atexit(hook: extern "C" fn()) -> i32;
    }
    if !cfg!(miri) {
        // SAFETY: the hook is a plain function, which does not unwind.
        unsafe { atexit(hook) };
    }
}

/// Has the output flushed when this thread ends or any thread calls `process::exit`.
#[inline]
pub(crate) fn hook_exit() {
    let _ = THREAD_END.try_with(|_| ());
    if !HOOKED.load(SeqCst) {
        at_exit(on_exit);
        #[cfg(windows)]
        hook_exit_process();
        HOOKED.store(true, SeqCst);
    }
}

/// On Windows, `process::exit` is `ExitProcess`, which skips the handlers of `atexit`. It calls two
/// other kinds:
///
/// - those in the sections `.CRT$XL*`, by name. std drops thread-local values from `.CRT$XLB`, so
///   what they print is not lost. Wine does not call these.
/// - the callbacks of the exiting thread's fiber-local values.
#[cfg(windows)]
fn hook_exit_process() {
    extern "system" {
        fn FlsAlloc(callback: extern "system" fn(usize)) -> u32;
        fn FlsSetValue(key: u32, value: usize) -> i32;
    }
    extern "system" fn on_thread_end(_value: usize) {
        flush_at_end();
    }
    extern "system" fn on_event(_module: usize, event: u32, _reserved: usize) {
        const PROCESS_DETACH: u32 = 0;
        if event == PROCESS_DETACH {
            flush_at_end();
        }
    }
    #[link_section = ".CRT$XLY"]
    static ON_EVENT: extern "system" fn(usize, u32, usize) = on_event;

    // SAFETY: the callback is a plain function. The read only makes the linker keep the static.
    unsafe {
        FlsSetValue(FlsAlloc(on_thread_end), 1);
        std::ptr::read_volatile(&ON_EVENT);
    }
}
