//! A [`Batch`] in front of each plain buffer. What does not fit the batch goes the plain way.
//!
//! Standard output has one batch, which one thread at a time may borrow. That thread takes no
//! lock: it ends a call only by storing the batch's end in `FINISHED`. Any other thread first
//! copies the finished part to the queue, so the output keeps the order of the program:
//!
//! ```text
//! | in the queue already | finished | the call in progress | free |
//! 0                    TAKEN     FINISHED                 end
//! ```
//!
//! There is no data race. Other threads read only below `FINISHED`, and only under the lock. The
//! borrower writes only above it, and clears the batch only under the lock.

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod avx2;
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod avx2_short;
mod batch;
mod merge;

use self::batch::{Batch, Mark};
use super::digits::push_integer;
use super::plain;
use std::cell::Cell;
use std::io::{self, Write};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU32};

/// A sign, `0.`, 323 zeros and 17 digits are more than any float needs.
const LONGEST_FLOAT: usize = 343;

/// The buffer of a `Writer::new`. Its `text` comes before its `batch`.
pub(crate) struct Buffer {
    text: plain::Buffer,
    batch: Batch,
}

impl Default for Buffer {
    fn default() -> Self {
        let (text, batch) = (Vec::new(), Batch::new());
        Buffer { text, batch }
    }
}

/// What a thread may do with `BATCH`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// It may only copy the finished part.
    Other,
    Borrower,
    /// It is the borrower, but the call in progress began in its plain draft.
    Overflowed,
}

thread_local!(static ROLE: Cell<Role> = Cell::new(Role::Other));

static BATCH: Batch = Batch::new();
static FINISHED: AtomicU32 = AtomicU32::new(0);
// These two are used only under the lock.
static TAKEN: AtomicU32 = AtomicU32::new(0);
static IS_BORROWED: AtomicBool = AtomicBool::new(false);

#[inline(always)]
pub(crate) fn bytes(own: Option<&mut Buffer>, bytes: &[u8], end: Option<u8>) -> bool {
    // SAFETY: `try_batch` gives only a batch that this thread alone writes to.
    if try_batch(&own, end, |batch| unsafe { batch.push_bytes(bytes, end) }) {
        return false;
    }
    the_plain_way(own, end, move |text| plain::push_bytes(text, bytes, end))
}

#[inline(always)]
pub(crate) fn integer(own: Option<&mut Buffer>, minus: bool, value: u64, end: Option<u8>) -> bool {
    // SAFETY: as in `bytes`.
    if try_batch(&own, end, |batch| unsafe {
        batch.push_integer(minus, value, end)
    }) {
        return false;
    }
    the_plain_way(own, end, move |text| push_integer(text, minus, value, end))
}

/// No two decimals of up to 15 digits read as the same float. So if one of them reads as `value`,
/// it is what std would write, once its last zeros are gone.
#[inline]
pub(crate) fn float(mut own: Option<&mut Buffer>, value: f64, end: Option<u8>) -> bool {
    let size = value.abs();
    let mut scale: i64 = match size as u32 {
        0..=999_999 => 1_000_000_000,
        1_000_000..=999_999_999 => 1_000_000,
        _ => 100,
    };
    let scaled = (size * scale as f64 + 0.5) as i64;
    if size >= 1e13 || scaled as f64 / scale as f64 != size {
        let mut text = [0; LONGEST_FLOAT];
        let mut rest = &mut text[..];
        let _ = write!(rest, "{}", value);
        let length = LONGEST_FLOAT - rest.len();
        return bytes(own, &text[..length], end);
    }
    let mut fraction = scaled - size as i64 * scale;
    if fraction == 0 {
        return integer(own, value < 0.0, size as u64, end);
    }
    while fraction % 10 == 0 {
        fraction /= 10;
        scale /= 10;
    }
    let mut is_full = integer(own.as_deref_mut(), value < 0.0, size as u64, Some(b'.'));
    while fraction * 10 < scale {
        is_full |= bytes(own.as_deref_mut(), b"0", None);
        scale /= 10;
    }
    is_full | integer(own, false, fraction as u64, end)
}

/// Runs `push` on the batch, if this thread may write to it. Returns whether the text went in.
#[inline(always)]
fn try_batch(own: &Option<&mut Buffer>, end: Option<u8>, push: impl Fn(&Batch) -> bool) -> bool {
    if let Some(own) = own {
        return push(&own.batch);
    }
    let role = ROLE.with(Cell::get);
    if end != Some(b'\n') {
        return role != Role::Other && push(&BATCH);
    }
    // The end of a line is published at once, which saves a second look at the role.
    let is_pushed = role == Role::Borrower && push(&BATCH);
    if is_pushed {
        // SAFETY: the borrower is the batch's writer.
        FINISHED.store(unsafe { BATCH.end() }.0, Release);
    }
    is_pushed
}

/// Empties the batch into the plain buffer, so that `write` can add to that.
#[cold]
#[inline(never)]
fn the_plain_way(
    own: Option<&mut Buffer>,
    end: Option<u8>,
    write: impl Fn(&mut plain::Buffer),
) -> bool {
    if let Some(own) = own {
        return plain::add(Some(own.settle()), end, write);
    }
    if ROLE.with(Cell::get) != Role::Other {
        change_role(Role::Overflowed);
    }
    plain::add(None, None, write) || end == Some(b'\n')
}

impl Buffer {
    /// All the text so far.
    fn settle(&mut self) -> &mut plain::Buffer {
        // SAFETY: `&mut self` keeps all others away.
        unsafe {
            merge::merge(self.batch.part(Mark(0), self.batch.end()), &mut self.text);
            self.batch.clear();
        }
        &mut self.text
    }
}

pub(crate) fn send(own: &mut Buffer, sink: &mut impl Write) -> io::Result<()> {
    plain::send(own.settle(), sink)
}

#[inline(always)]
pub(crate) fn publish() -> bool {
    let is_borrower = ROLE.with(Cell::get) == Role::Borrower;
    if is_borrower {
        // SAFETY: the borrower is the batch's writer.
        FINISHED.store(unsafe { BATCH.end() }.0, Release);
    }
    is_borrower
}

/// A flush also gives the batch back, so that the next thread can borrow it.
#[cold]
pub(crate) fn hand_over(flush: bool) -> io::Result<()> {
    change_role(if flush { Role::Other } else { Role::Borrower });
    plain::hand_over(flush)
}

/// Copies the finished part of the batch to the queue. The borrower also moves the rest to its
/// draft. Then this thread gets the `wanted` role, unless another has the batch.
fn change_role(wanted: Role) {
    plain::with_queue(|queue| {
        let finished = Mark(FINISHED.load(Acquire));
        let taken = Mark(TAKEN.load(Relaxed));
        if taken != finished {
            // SAFETY: the borrower changes nothing below `FINISHED` while the lock is held here.
            merge::merge(unsafe { BATCH.part(taken, finished) }, queue);
            TAKEN.store(finished.0, Relaxed);
        }
        if ROLE.with(Cell::get) != Role::Other {
            // SAFETY: this thread is the borrower, and the lock keeps all others away.
            unsafe {
                let rest = BATCH.part(finished, BATCH.end());
                plain::with_draft(|draft| merge::merge(rest, draft));
                BATCH.clear();
            }
            TAKEN.store(0, Relaxed);
            FINISHED.store(0, Relaxed);
        } else if IS_BORROWED.load(Relaxed) {
            return;
        }
        IS_BORROWED.store(wanted != Role::Other, Relaxed);
        ROLE.with(|role| role.set(wanted));
    });
}
