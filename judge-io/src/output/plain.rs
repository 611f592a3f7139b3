//! A buffer is a vector of text.
//!
//! For standard output, each thread writes into a draft of its own. At the end of a call it takes
//! a lock and moves the draft to the queue. So calls come out whole and in order, and no lock is
//! held while the user's code runs.

use super::digits::push_digits;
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

/// Has `write` add to the buffer, and adds the separator.
#[inline(always)]
pub(super) fn add(own: Option<&mut Buffer>, end: Option<u8>, write: impl Fn(&mut Buffer)) -> bool {
    let add_to = |text: &mut Buffer| {
        write(text);
        if let Some(byte) = end {
            text.push(byte);
        }
        text.len() >= CHUNK
    };
    match own {
        Some(text) => add_to(text),
        None => DRAFT.with(|draft| add_to(&mut draft.borrow_mut())) || end == Some(b'\n'),
    }
}

#[inline(always)]
pub(crate) fn bytes(own: Option<&mut Buffer>, bytes: &[u8], end: Option<u8>) -> bool {
    add(own, end, |text| text.extend_from_slice(bytes))
}

#[inline]
pub(crate) fn integer(own: Option<&mut Buffer>, minus: bool, value: u64, end: Option<u8>) -> bool {
    add(own, end, |text| {
        // A branch on the sign would often be guessed wrong.
        text.push(b'-');
        text.truncate(text.len() - !minus as usize);
        push_digits(text, value);
    })
}

pub(crate) fn float(own: Option<&mut Buffer>, value: f64, end: Option<u8>) -> bool {
    add(own, end, |text| drop(write!(text, "{}", value)))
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
        DRAFT.with(|draft| {
            queue.append(&mut draft.borrow_mut());
            if flush {
                draft.borrow_mut().shrink_to_fit();
            }
        });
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
