//! A buffer is a vector of text.
//!
//! For standard output, each thread writes into a draft of its own. At the end of a call it takes
//! a lock and moves the draft to the queue. So calls come out whole and in order, and no lock is
//! held while the user's code runs. The last piece of a line goes straight to the queue.

use super::digits::push_integer;
use std::cell::{RefCell, UnsafeCell};
use std::io::{self, Write};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};

/// Bytes gathered for one write. In smaller pieces, a file takes longer.
const CHUNK: usize = 1 << 18;

pub(crate) type Buffer = Vec<u8>;

// It has no destructor, so it still works while its thread ends. A flush frees it.
thread_local!(static DRAFT: RefCell<ManuallyDrop<Buffer>> = RefCell::default());

/// The lock of the queue. Before rustc 1.63, a `Mutex` cannot be a plain static.
pub(crate) static LOCKED: AtomicBool = AtomicBool::new(false);
static QUEUE: Queue = Queue(UnsafeCell::new(Vec::new()));

struct Queue(UnsafeCell<Buffer>);

// SAFETY: only the thread that has set `LOCKED` uses the queue.
unsafe impl Sync for Queue {}

#[inline]
pub(super) fn with_queue<T>(action: impl FnOnce(&mut Buffer) -> T) -> T {
    while LOCKED.swap(true, Ordering::Acquire) {
        std::thread::yield_now();
    }
    // SAFETY: this thread holds the lock.
    let result = action(unsafe { &mut *QUEUE.0.get() });
    LOCKED.store(false, Ordering::Release);
    result
}

/// Has `write` add text that ends in the separator `end`.
#[inline(always)]
pub(super) fn add(own: Option<&mut Buffer>, end: Option<u8>, write: impl Fn(&mut Buffer)) -> bool {
    let add_to = |text: &mut Buffer| {
        write(text);
        text.len() >= CHUNK
    };
    match own {
        Some(text) => add_to(text),
        None if end != Some(b'\n') => with_draft(add_to),
        None => with_queue(|queue| {
            take_draft(queue);
            add_to(queue)
        }),
    }
}

#[inline(always)]
pub(super) fn with_draft<T>(action: impl FnOnce(&mut Buffer) -> T) -> T {
    // Unlike `with`, this is inlined.
    let result = DRAFT.try_with(|draft| action(&mut draft.borrow_mut()));
    result.expect("a draft is never dropped")
}

#[inline(always)]
fn take_draft(queue: &mut Buffer) {
    with_draft(|draft| {
        if !draft.is_empty() {
            queue.append(draft)
        }
    })
}

#[inline(always)]
pub(crate) fn bytes(own: Option<&mut Buffer>, bytes: &[u8], end: Option<u8>) -> bool {
    add(own, end, |text| push_bytes(text, bytes, end))
}

#[inline(always)]
pub(super) fn push_bytes(text: &mut Buffer, bytes: &[u8], end: Option<u8>) {
    text.extend_from_slice(bytes);
    if let Some(byte) = end {
        text.push(byte);
    }
}

#[inline]
pub(crate) fn integer(own: Option<&mut Buffer>, minus: bool, value: u64, end: Option<u8>) -> bool {
    add(own, end, |text| push_integer(text, minus, value, end))
}

pub(crate) fn float(own: Option<&mut Buffer>, value: f64, end: Option<u8>) -> bool {
    add(own, end, |text| {
        let _ = write!(text, "{}", value);
        text.extend(end);
    })
}

/// Ends a call to standard output without the lock, or returns false. Here that is never possible.
#[inline]
pub(crate) fn publish() -> bool {
    false
}

/// Moves this thread's draft to the queue. The queue is sent if it is full, or to `flush` it.
#[inline]
pub(crate) fn hand_over(flush: bool) -> io::Result<()> {
    with_queue(|queue| {
        if queue.is_empty() {
            // This spares a long call a copy.
            with_draft(|draft| std::mem::swap(draft, queue));
        }
        take_draft(queue);
        if flush {
            with_draft(Vec::shrink_to_fit);
        }
        if flush || queue.len() >= CHUNK {
            return send(queue, &mut io::stdout());
        }
        Ok(())
    })
}

/// Empties `text` into `sink`. It is empty even after a failure, which is so reported only once.
pub(crate) fn send(text: &mut Buffer, sink: &mut impl Write) -> io::Result<()> {
    if text.is_empty() {
        return Ok(());
    }
    let sent = sink.write_all(text).and_then(|_| sink.flush());
    text.clear();
    sent
}
