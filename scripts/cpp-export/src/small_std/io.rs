//! The standard streams, without locks and without errors to return.

pub use std::io::*;

use std::cell::{RefCell, RefMut};
use std::marker::PhantomData;
use std::os::fd::{AsRawFd, RawFd};
use std::{fmt, ops};

struct Global<T>(RefCell<T>);

// SAFETY: a program that can start a thread is refused.
unsafe impl<T> Sync for Global<T> {}

impl<T> ops::Deref for Global<T> {
    type Target = RefCell<T>;

    fn deref(&self) -> &RefCell<T> {
        &self.0
    }
}

/// Ends the program on a failed call, which saves all the code that prints an `io::Error`.
fn checked(count: isize) -> usize {
    count.try_into().unwrap_or_else(|_| {
        // SAFETY: the prefix is a C string.
        unsafe { crate::c::perror(c"error".as_ptr()) };
        crate::c::exit(1)
    })
}

static INPUT: Global<Option<BufReader<Unbuffered>>> = Global(RefCell::new(None));

#[derive(Debug)]
struct Unbuffered;

impl Read for Unbuffered {
    #[inline]
    fn read(&mut self, bytes: &mut [u8]) -> Result<usize> {
        // SAFETY: the pointer and the length are those of a slice.
        let count = unsafe { crate::c::read(0, bytes.as_mut_ptr(), bytes.len()) };
        Ok(checked(count))
    }
}

#[derive(Debug)]
pub struct Stdin(());

#[derive(Debug)]
pub struct StdinLock<'a>(RefMut<'a, BufReader<Unbuffered>>);

pub fn stdin() -> Stdin {
    Stdin(())
}

impl Stdin {
    pub fn lock(&self) -> StdinLock<'static> {
        StdinLock(RefMut::map(INPUT.borrow_mut(), |input| {
            input.get_or_insert_with(|| BufReader::new(Unbuffered))
        }))
    }

    pub fn read_line(&self, line: &mut String) -> Result<usize> {
        self.lock().read_line(line)
    }

    pub fn lines(self) -> Lines<StdinLock<'static>> {
        self.lock().lines()
    }
}

impl Read for Stdin {
    #[inline]
    fn read(&mut self, bytes: &mut [u8]) -> Result<usize> {
        (&*self).read(bytes)
    }
}

impl Read for &Stdin {
    #[inline]
    fn read(&mut self, bytes: &mut [u8]) -> Result<usize> {
        // A program that only reads in bulk then needs no buffer, nor the code for one.
        if bytes.len() >= 4096 && INPUT.borrow().is_none() {
            return Unbuffered.read(bytes);
        }
        // This shows the optimizer that there is no error to print.
        Ok(self.lock().read(bytes).unwrap_or(0))
    }
}

impl Read for StdinLock<'_> {
    #[inline]
    fn read(&mut self, bytes: &mut [u8]) -> Result<usize> {
        self.0.read(bytes)
    }
}

impl BufRead for StdinLock<'_> {
    #[inline]
    fn fill_buf(&mut self) -> Result<&[u8]> {
        self.0.fill_buf()
    }

    #[inline]
    fn consume(&mut self, count: usize) {
        self.0.consume(count);
    }
}

/// The start of a line of standard output, and its length.
static PENDING: Global<([u8; 1024], usize)> = Global(RefCell::new(([0; 1024], 0)));

#[inline(never)]
pub(crate) fn send(file: RawFd, mut bytes: &[u8]) {
    while !bytes.is_empty() {
        // SAFETY: the pointer and the length are those of a slice.
        let count = unsafe { crate::c::write(file, bytes.as_ptr(), bytes.len()) };
        bytes = &bytes[checked(count)..];
    }
}

#[inline(never)]
pub(crate) fn send_pending() {
    let (line, length) = &mut *PENDING.borrow_mut();
    send(1, &line[..std::mem::take(length)]);
}

/// Like the real standard output, this holds back nothing but an unfinished line.
fn send_lines(bytes: &[u8]) {
    let mut pending = PENDING.borrow_mut();
    let (line, length) = &mut *pending;
    let Some(room) = line.get_mut(*length..*length + bytes.len()) else {
        drop(pending);
        send_pending();
        return send(1, bytes);
    };
    room.copy_from_slice(bytes);
    *length += bytes.len();
    drop(pending);
    if bytes.iter().any(|&byte| byte == b'\n') {
        send_pending();
    }
}

macro_rules! output {
    ($open:ident, $Handle:ident, $Lock:ident, $send:expr) => {
        #[derive(Debug)]
        pub struct $Handle(());

        #[derive(Debug)]
        pub struct $Lock<'a>(PhantomData<&'a ()>);

        pub fn $open() -> $Handle {
            $Handle(())
        }

        impl $Handle {
            pub fn lock(&self) -> $Lock<'static> {
                $Lock(PhantomData)
            }

            pub fn export_print(text: fmt::Arguments) {
                struct Text;
                impl fmt::Write for Text {
                    fn write_str(&mut self, text: &str) -> fmt::Result {
                        $send(text.as_bytes());
                        Ok(())
                    }
                }
                fmt::write(&mut Text, text).unwrap();
            }
        }

        output!($send => $Handle, &$Handle, $Lock<'_>);
    };
    ($send:expr => $($Writer:ty),*) => {$(
        impl Write for $Writer {
            #[inline]
            fn write(&mut self, bytes: &[u8]) -> Result<usize> {
                self.write_all(bytes).map(|()| bytes.len())
            }

            #[inline]
            fn write_all(&mut self, bytes: &[u8]) -> Result<()> {
                $send(bytes);
                Ok(())
            }

            #[inline]
            fn flush(&mut self) -> Result<()> {
                send_pending();
                Ok(())
            }
        }
    )*};
}

output!(stdout, Stdout, StdoutLock, send_lines);
output!(stderr, Stderr, StderrLock, |bytes| send(2, bytes));

macro_rules! files {
    ($($file:literal: $($Stream:ty),*;)*) => {$($(
        impl AsRawFd for $Stream {
            fn as_raw_fd(&self) -> RawFd {
                $file
            }
        }
    )*)*};
}

files!(0: Stdin, StdinLock<'_>; 1: Stdout, StdoutLock<'_>; 2: Stderr, StderrLock<'_>;);

/// std's own trait is sealed. A judge has no terminal, and may forbid the call that asks.
pub trait IsTerminal {
    fn is_terminal(&self) -> bool {
        false
    }
}

impl<T: AsRawFd> IsTerminal for T {}
