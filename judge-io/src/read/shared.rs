//! Standard input is read ahead, so all its readers take turns with one buffer.

use super::ahead::Tokens;
use super::buffer::Buffer;
use crate::exit::{fail, flush_stdout};
use std::cell::UnsafeCell;
use std::io::{self, Read};
use std::mem::ManuallyDrop;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

/// The `holder` when standard input is not in use.
pub(super) const NOBODY: usize = 0;

/// The `holder` while a reader from `stdin()` exists.
pub(super) const READER: usize = 1;

pub(super) struct Shared {
    pub holder: AtomicUsize,
    /// `None` before the first use, and while a reader has them.
    pub tokens: UnsafeCell<Option<Tokens>>,
}

// SAFETY: only the one who changed `holder` from `NOBODY` uses `tokens`, until it is changed back.
unsafe impl Sync for Shared {}

pub(super) static STDIN: Shared = Shared {
    holder: AtomicUsize::new(NOBODY),
    tokens: UnsafeCell::new(None),
};

#[cold]
pub(super) fn open_stdin() -> Tokens {
    #[cfg(feature = "proconio")]
    super::complaints::watch_stdin();
    let mut may_wait = true;
    let source = move |room: &mut [u8]| {
        // An interactive judge answers only after it has seen the question.
        if may_wait {
            flush_stdout();
        }
        let count = io::stdin().read(room)?;
        may_wait = count < room.len();
        Ok(count)
    };
    // SAFETY: this source can be used at any time, and on any thread.
    Tokens::new(unsafe { Buffer::new(source) })
}

/// A reader's tokens. Those of standard input go back to `STDIN` when it is dropped.
pub(super) struct Lease {
    tokens: ManuallyDrop<Tokens>,
    shared: bool,
}

impl Lease {
    #[inline]
    pub fn new(tokens: Tokens, shared: bool) -> Self {
        let tokens = ManuallyDrop::new(tokens);
        Lease { tokens, shared }
    }

    #[inline]
    pub fn stdin() -> Self {
        let holder = &STDIN.holder;
        if holder.compare_exchange(NOBODY, READER, Acquire, Relaxed) != Ok(NOBODY) {
            fail("stdin() is in use: drop that reader first, or pass it here");
        }
        // SAFETY: this is the holder now.
        let kept = unsafe { (*STDIN.tokens.get()).take() };
        Lease::new(kept.unwrap_or_else(open_stdin), true)
    }
}

impl Drop for Lease {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: the field is not used again.
        let tokens = unsafe { ManuallyDrop::take(&mut self.tokens) };
        #[cfg(feature = "proconio")]
        let tokens = super::complaints::after_reader(tokens);
        if self.shared {
            // SAFETY: this is still the holder.
            unsafe { STDIN.tokens.get().write(Some(tokens)) };
            STDIN.holder.store(NOBODY, Release);
        }
    }
}

impl Deref for Lease {
    type Target = Tokens;

    #[inline]
    fn deref(&self) -> &Tokens {
        &self.tokens
    }
}

impl DerefMut for Lease {
    #[inline]
    fn deref_mut(&mut self) -> &mut Tokens {
        &mut self.tokens
    }
}
