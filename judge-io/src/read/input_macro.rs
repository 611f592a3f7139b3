//! proconio's `input!` on this crate's readers.

// proconio itself needs Rust 1.70.
#![allow(clippy::incompatible_msrv)]

use super::ahead::Tokens;
use super::complaints::{after_macro, watch_panics};
use super::error::or_fail;
use super::from_input::Usize1;
use super::reader::Reader;
use super::shared::{open_stdin, NOBODY, READER, STDIN};
use crate::exit::fail;
use proconio::source::{Readable, Source};
use std::io::{BufRead, Empty, Read};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::time::Duration;
use std::{str, thread};

pub use proconio;

/// proconio's `input!` on the shared reader of standard input. It needs no `from`, and works in
/// any function and on any thread.
///
/// ```no_run
/// use judge_io::input;
/// use proconio::marker::{Chars, Usize1};
///
/// input! { n: usize, m: usize, edges: [(Usize1, Usize1); m], grid: [Chars; n] }
/// ```
///
/// It takes turns with [`stdin`](crate::stdin). While a reader from `stdin()` exists, write
/// `input! { from &mut reader, … }`.
#[macro_export]
macro_rules! input {
    (from $source:expr, $($rest:tt)*) => {
        // proconio would keep the source to the end of the block, and with it standard input.
        let mut source = $source;
        $crate::input_macro::proconio::input! { from &mut source, $($rest)* }
        ::std::mem::drop(source);
    };
    ($($rest:tt)*) => {
        $crate::input! { from $crate::input_macro::Turn::wait(), $($rest)* }
    };
}

/// [`input!`] for an interactive problem: it first sends all that was written to standard output.
#[macro_export]
macro_rules! input_interactive {
    ($($rest:tt)*) => {
        $crate::input_macro::send_output();
        $crate::input! { $($rest)* }
    };
}

/// proconio's `read_value!` on the shared reader: one value of [`input!`], as an expression.
#[macro_export]
macro_rules! read_value {
    (from $source:expr, $($rest:tt)*) => {
        $crate::input_macro::proconio::read_value!(from $source, $($rest)*)
    };
    ($($rest:tt)*) => {{
        $crate::input! { value: $($rest)* }
        value
    }};
}

/// Whether standard input has only blanks left. It goes with [`input!`].
pub fn is_stdin_empty() -> bool {
    Turn::wait().is_empty()
}

/// The first step of `input_interactive!`.
pub fn send_output() {
    crate::exit::flush_stdout();
}

/// The use of standard input for one `input!`.
pub struct Turn(*mut Tokens);

impl Turn {
    /// Waits for the `input!` of any other thread.
    #[inline]
    pub fn wait() -> Turn {
        thread_local!(static PLACE: u16 = const { 0 });

        // No other thread has this address, and it is neither `NOBODY` nor `READER`.
        let this_thread = PLACE.with(|place| place as *const u16 as usize);
        let holder = &STDIN.holder;
        while let Err(other) = holder.compare_exchange(NOBODY, this_thread, Acquire, Relaxed) {
            wait_for(other, this_thread);
        }
        // SAFETY: this thread is the holder until the turn is dropped.
        Turn(unsafe { (*STDIN.tokens.get()).get_or_insert_with(open_stdin) })
    }

    #[inline(always)]
    fn tokens(&mut self) -> &mut Tokens {
        // SAFETY: as in `wait`.
        unsafe { &mut *self.0 }
    }
}

#[cold]
fn wait_for(holder: usize, this_thread: usize) {
    if holder == READER {
        fail("stdin() is in use: drop that reader first, or write `input! { from &mut reader, ... }`");
    }
    if holder == this_thread {
        fail("input! cannot read inside another input!");
    }
    thread::sleep(Duration::from_micros(50));
}

impl Drop for Turn {
    #[inline]
    fn drop(&mut self) {
        if thread::panicking() {
            after_macro(self.tokens());
        }
        STDIN.holder.store(NOBODY, Release);
    }
}

impl Source<Empty> for Turn {
    #[inline(always)]
    fn next_token(&mut self) -> Option<&str> {
        next_token(self.tokens())
    }

    #[inline]
    fn is_empty(&mut self) -> bool {
        or_fail(self.tokens().at_end())
    }
}

impl<R: Read> Source<Empty> for Reader<R> {
    #[inline(always)]
    fn next_token(&mut self) -> Option<&str> {
        if !self.tokens.lent {
            self.tokens.buffer().lent = true;
            watch_panics();
        }
        next_token(&mut self.tokens)
    }

    #[inline]
    fn is_empty(&mut self) -> bool {
        self.at_end()
    }
}

/// The usual case is short, so that the compiler inlines it into proconio's generic code.
#[inline(always)]
fn next_token(tokens: &mut Tokens) -> Option<&str> {
    match tokens.ascii.then(|| tokens.take_ready()).flatten() {
        // SAFETY: a token lies in the buffer, and all of that is ASCII.
        Some(span) => Some(unsafe { str::from_utf8_unchecked(tokens.bytes.get_unchecked(span)) }),
        None => next_token_slowly(tokens),
    }
}

#[inline(never)]
fn next_token_slowly(tokens: &mut Tokens) -> Option<&str> {
    let span = or_fail(tokens.token());
    if span.is_empty() {
        return None;
    }
    let not_text = || tokens.unexpected(tokens.last(), "UTF-8 text");
    Some(or_fail(tokens.text(span).ok_or_else(not_text)))
}

/// So that one `use` serves `read` and `input!`.
impl Readable for Usize1 {
    type Output = usize;

    #[inline]
    fn read<R: BufRead, S: Source<R>>(source: &mut S) -> usize {
        proconio::marker::Usize1::read(source)
    }
}
