//! The one buffer of standard output, which all writers and threads share.
//!
//! A thread writes into a draft of its own. At the end of each call it takes a lock and hands the
//! draft over to the queue of text that is ready to be sent.
//!
//! A lock for each call is slow, so one thread at a time may *lend* its draft instead. That thread
//! ends a call only by storing the draft's length in `FINISHED`. Whoever takes the lock first
//! copies the finished text to the queue, so the output keeps the order of the program:
//!
//! ```text
//! the lent draft:  | in the queue already | finished | the call in progress | free |
//!                  0                    taken     FINISHED                 len
//! ```
//!
//! There is no data race. Other threads read only below `FINISHED`, and only under the lock. The
//! lender writes only above it, and takes the draft back, under the lock, before it can move.

use std::cell::UnsafeCell;
use std::io::{self, Write};
use std::mem::{self, ManuallyDrop};
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::{slice, thread};

/// Bytes gathered for one write. In smaller pieces, a file takes longer.
pub(crate) const CHUNK: usize = 1 << 18;

/// The size of a lent draft, which fits the CPU's fastest cache.
const LENT_BYTES: usize = 1 << 13;

/// It has no destructor, so it can still be used while its thread ends.
#[derive(Default)]
pub(crate) struct Draft {
    pub text: ManuallyDrop<Vec<u8>>,
    is_lent: bool,
}

struct Queue {
    text: Vec<u8>,
    /// The start of the lent draft.
    lent: Option<*const u8>,
    taken: usize,
}

struct Shared(UnsafeCell<Queue>);

// SAFETY: only the thread that has set `LOCKED` uses the queue.
unsafe impl Sync for Shared {}

static QUEUE: Shared = Shared(UnsafeCell::new(Queue {
    text: Vec::new(),
    lent: None,
    taken: 0,
}));

/// The lock. Before rustc 1.63, a `Mutex` cannot be a plain static.
pub(crate) static LOCKED: AtomicBool = AtomicBool::new(false);
static FINISHED: AtomicUsize = AtomicUsize::new(0);

thread_local!(static DRAFT: UnsafeCell<Draft> = UnsafeCell::default());

/// This thread's draft.
///
/// # Safety
/// The reference is given up before the next call into this module, and before any of the user's
/// code runs. The caller only adds to the text, within its capacity unless [`take_back`] came
/// just before.
#[inline(always)]
pub(crate) unsafe fn draft<'a>() -> &'a mut Draft {
    &mut *DRAFT.with(UnsafeCell::get)
}

/// Ends a call. If this returns false, the caller must [`hand_over`].
#[inline(always)]
pub(crate) fn publish() -> bool {
    // SAFETY: the draft is only read, and only here.
    let draft = unsafe { draft() };
    if draft.is_lent {
        FINISHED.store(draft.text.len(), Release);
    }
    draft.is_lent
}

/// Ends the loan of this thread's draft, so that it may grow.
pub(crate) fn take_back() {
    // SAFETY: the draft is only read, and only here.
    if unsafe { draft() }.is_lent {
        locked(|_, _| ());
    }
}

/// Moves this thread's draft to the queue, and sends the queue if it is full or on a `flush`.
///
/// After a flush the thread lends nothing, so that another thread can.
#[cold]
pub(crate) fn hand_over(flush: bool) -> io::Result<()> {
    locked(|queue, draft| {
        queue.text.append(&mut mem::take(&mut *draft.text));
        if !flush && queue.lent.is_none() {
            draft.text.reserve(LENT_BYTES);
            draft.is_lent = true;
            queue.lent = Some(draft.text.as_ptr());
            queue.taken = 0;
            FINISHED.store(0, Release);
        }
        if flush || queue.text.len() >= CHUNK {
            return send(&mut queue.text, &mut io::stdout());
        }
        Ok(())
    })
}

/// Runs `action` under the lock. By then the queue has all the finished text, and this thread's
/// draft is not lent.
fn locked<T>(action: impl FnOnce(&mut Queue, &mut Draft) -> T) -> T {
    while LOCKED.swap(true, Acquire) {
        thread::yield_now();
    }
    // SAFETY: the lock is held, and no action runs the user's code or moves a lent draft.
    let (queue, draft) = unsafe { (&mut *QUEUE.0.get(), draft()) };
    if let Some(start) = queue.lent {
        // SAFETY: the lender does not change or move its finished text.
        let finished = unsafe { slice::from_raw_parts(start, FINISHED.load(Acquire)) };
        queue.text.extend_from_slice(&finished[queue.taken..]);
        queue.taken = finished.len();
    }
    if mem::take(&mut draft.is_lent) {
        draft.text.drain(..queue.taken);
        queue.lent = None;
    }
    let result = action(queue, draft);
    LOCKED.store(false, Release);
    result
}

/// Empties `text` into `sink`. It is empty even after a failure, which is so reported only once.
pub(crate) fn send(text: &mut Vec<u8>, sink: &mut impl Write) -> io::Result<()> {
    if text.is_empty() {
        return Ok(());
    }
    let sent = sink.write_all(text).and_then(|_| sink.flush());
    text.clear();
    sent
}
