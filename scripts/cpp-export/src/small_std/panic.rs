//! Panics without their message. The stack still unwinds, so that buffered output is written.

pub use std::panic::*;

use std::any::Any;
use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

type Payload = Box<dyn Any + Send>;
type Hook = Box<dyn Fn(&PanicHookInfo) + Send + Sync>;
type Stop = extern "C" fn(version: c_int, actions: c_int, class: u64, &mut Exception) -> c_int;

/// An `_Unwind_Exception` and what it carries.
#[repr(C, align(16))]
struct Exception([usize; 4], Option<Payload>);

unsafe extern "C-unwind" {
    fn __register_frame(frames: *const [u32; 2]);
    fn _Unwind_ForcedUnwind(exception: *mut Exception, stop: Stop, argument: usize);
    /// Defined nowhere, so a program that can reach it is refused by this name.
    safe fn export_catch_unwind() -> !;
}

/// The status with which Rust ends after a panic.
const PANICKED: i32 = 101;
const END_OF_STACK: c_int = 16;

static UNDER_WAY: AtomicBool = AtomicBool::new(false);

/// A record that describes no function. The export puts all other frames after it.
#[unsafe(no_mangle)]
static export_first_frame: [u32; 2] = [4, 0];

/// Where every panic goes.
#[unsafe(no_mangle)]
extern "C-unwind" fn export_panic() -> ! {
    crate::io::send(2, b"panicked\n");
    resume_unwind(Box::new(()))
}

pub(crate) fn is_under_way() -> bool {
    UNDER_WAY.load(Relaxed)
}

#[inline(never)]
pub fn resume_unwind(payload: Payload) -> ! {
    extern "C" fn stop(_: c_int, actions: c_int, _: u64, exception: &mut Exception) -> c_int {
        if actions & END_OF_STACK != 0 {
            // As in Rust, the panic is over when its payload is dropped, which may set another
            // status.
            UNDER_WAY.store(false, Relaxed);
            drop(exception.1.take());
            crate::process::exit(PANICKED)
        }
        0
    }
    static mut EXCEPTION: Exception = Exception([0; 4], None);

    if !UNDER_WAY.swap(true, Relaxed) {
        // SAFETY: only the first panic of the only thread gets here.
        unsafe {
            EXCEPTION.1 = Some(payload);
            __register_frame(&export_first_frame);
            _Unwind_ForcedUnwind(&raw mut EXCEPTION, stop, 0);
        }
    }
    crate::c::abort()
}

/// No hook ever runs. Dropping it would keep its code in the program.
#[inline(always)]
pub fn set_hook(hook: Hook) {
    std::mem::forget(hook);
}

#[inline]
pub fn take_hook() -> Hook {
    Box::new(|_| ())
}

pub fn catch_unwind<F: FnOnce() -> R + UnwindSafe, R>(_: F) -> std::thread::Result<R> {
    export_catch_unwind()
}
