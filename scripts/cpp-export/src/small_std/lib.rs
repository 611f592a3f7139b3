//! The `std` that an exported program is compiled against: the real one, except that the standard
//! streams, panics and the ways to exit are written for one thread, and that libc converts floats.
//!
//! This is no module of the bundler. `compile.rs` builds it as a crate for each export.

mod floats;
pub mod io;
pub mod panic;
mod roots;

pub use std::*;

use std::ffi::{c_char, c_int, c_void};

mod c {
    use super::{c_char, c_int, c_void};

    pub type Destructor = extern "C" fn(*mut c_void);

    unsafe extern "C" {
        pub fn read(file: c_int, bytes: *mut u8, count: usize) -> isize;
        pub fn write(file: c_int, bytes: *const u8, count: usize) -> isize;
        pub fn strtod(text: *const u8, end: &mut *const u8) -> f64;
        pub fn strtof(text: *const u8, end: &mut *const u8) -> f32;
        pub fn snprintf(text: *mut u8, room: usize, format: *const c_char, ...) -> c_int;
        pub fn perror(prefix: *const c_char);
        pub fn __cxa_atexit(run: Destructor, data: *mut c_void, owner: *mut c_void) -> c_int;
        pub safe fn exit(status: c_int) -> !;
        pub safe fn abort() -> !;
    }
}

/// What the exported `main` does with the result of the program's own.
pub fn export_finish(result: impl process::Termination + 'static) -> ! {
    // The `Debug` of this common error takes a third of UVa's limit, and its `Display` far less.
    if let Some(Err(error)) = (&result as &dyn any::Any).downcast_ref::<io::Result<()>>() {
        crate::eprintln!("Error: {error}");
        process::exit(1)
    }
    let code = result.report();
    let status = (0..=u8::MAX).find(|&status| process::ExitCode::from(status) == code);
    process::exit(status.unwrap_or(1).into())
}

/// Seeds `HashMap`. The real one needs glibc 2.25, or else it opens /dev/urandom.
#[unsafe(no_mangle)]
unsafe extern "C" fn getrandom(bytes: *mut u8, count: usize, _flags: u32) -> isize {
    for index in 0..count {
        // SAFETY: every x86-64 CPU has the counter, and the caller lends `count` bytes.
        unsafe {
            let mixed = arch::x86_64::_rdtsc().wrapping_mul(0x9E37_79B9_7F4A_7C15);
            bytes.add(index).write((mixed >> 56) as u8);
        }
    }
    count as isize
}

/// As C's, but what the handler prints with std is sent too.
#[unsafe(no_mangle)]
unsafe extern "C" fn atexit(run: c::Destructor) -> c_int {
    // SAFETY: on x86-64 a function that takes nothing may be given an argument.
    unsafe { __cxa_thread_atexit_impl(run, ptr::null_mut(), ptr::null_mut()) }
}

/// Drops a `thread_local!` at exit. With this defined, std needs no pthread key to fall back on.
#[unsafe(no_mangle)]
unsafe extern "C" fn __cxa_thread_atexit_impl(
    run: c::Destructor,
    data: *mut c_void,
    _owner: *mut c_void,
) -> c_int {
    extern "C" fn send_what_it_printed(_: *mut c_void) {
        io::send_pending();
    }
    // SAFETY: the only thread ends when the process does.
    unsafe {
        // The last to be registered runs first.
        c::__cxa_atexit(send_what_it_printed, data, ptr::null_mut());
        c::__cxa_atexit(run, data, ptr::null_mut())
    }
}

pub mod process {
    pub use std::process::*;

    pub fn exit(status: i32) -> ! {
        crate::io::send_pending();
        crate::c::exit(status)
    }
}

pub mod thread {
    pub use std::thread::*;

    pub fn panicking() -> bool {
        crate::panic::is_under_way()
    }

    /// There is no other thread to run.
    pub fn yield_now() {}
}

#[macro_export]
macro_rules! print {
    ($($text:tt)*) => { $crate::io::Stdout::export_print($crate::format_args!($($text)*)) };
}

#[macro_export]
macro_rules! println {
    () => { $crate::print!("\n") };
    ($($text:tt)*) => { $crate::print!("{}\n", $crate::format_args!($($text)*)) };
}

#[macro_export]
macro_rules! eprint {
    ($($text:tt)*) => { $crate::io::Stderr::export_print($crate::format_args!($($text)*)) };
}

#[macro_export]
macro_rules! eprintln {
    () => { $crate::eprint!("\n") };
    ($($text:tt)*) => { $crate::eprint!("{}\n", $crate::format_args!($($text)*)) };
}

/// Each edition's prelude brings the printing macros with it.
pub mod prelude {
    macro_rules! preludes {
        ($($edition:ident)*) => {$(
            pub mod $edition {
                pub use crate::{eprint, eprintln, print, println};
                pub use std::prelude::$edition::*;
            }
        )*};
    }

    preludes!(v1 rust_2015 rust_2018 rust_2021 rust_2024);
}
