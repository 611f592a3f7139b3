//! Integers wait in a batch, beside the text between them, to be turned into decimal together.
//!
//! Adding one is two stores, at a place that does not depend on its value. So the user's loop
//! never waits for a division.

use std::cell::UnsafeCell;
use std::slice;

/// The integers and the bytes of text that a batch holds. Both counts fit 16 bits.
pub(super) const NUMBERS: usize = 1024;
const TEXT: usize = 1 << 14;

/// A place in a batch: the integers before it in the low half, and the bytes in the high half.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Mark(pub u32);

impl Mark {
    #[inline(always)]
    fn numbers(self) -> usize {
        self.0 as u16 as usize
    }

    #[inline(always)]
    fn bytes(self) -> usize {
        self.0 as usize >> 16
    }
}

/// What is around an integer's digits. From the lowest byte: the separator, two flags, and in the
/// high half where the text before the integer ends.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Frame(pub u32);

impl Frame {
    pub const HAS_SEPARATOR: u32 = 1 << 8;
    pub const HAS_MINUS: u32 = 1 << 9;
    pub const TEXT_END: u32 = !0 << 16;

    #[inline(always)]
    pub fn has(self, flag: u32) -> bool {
        self.0 & flag != 0
    }

    #[inline(always)]
    pub fn separator(self) -> u8 {
        self.0 as u8
    }

    #[inline(always)]
    pub fn text_end(self) -> usize {
        self.0 as usize >> 16
    }
}

/// One thread, the batch's *writer*, adds to the end while others may read what it has finished.
#[repr(C)]
pub(super) struct Batch {
    /// First, as some CPUs pass a stored value to the next load faster at a small offset.
    end: UnsafeCell<Mark>,
    values: UnsafeCell<[u64; NUMBERS]>,
    frames: UnsafeCell<[Frame; NUMBERS]>,
    text: UnsafeCell<[u8; TEXT]>,
}

// SAFETY: all access is through unsafe methods, whose contracts rule out a data race.
unsafe impl Sync for Batch {}

// A panic cannot leave a batch half changed.
impl std::panic::RefUnwindSafe for Batch {}

/// The output between two marks.
#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    pub values: &'a [u64],
    pub frames: &'a [Frame],
    /// The batch's text up to the second mark. This part's own begins at `text_start`.
    pub text: &'a [u8],
    pub text_start: usize,
}

impl Batch {
    pub const fn new() -> Self {
        Batch {
            end: UnsafeCell::new(Mark(0)),
            values: UnsafeCell::new([0; NUMBERS]),
            frames: UnsafeCell::new([Frame(0); NUMBERS]),
            text: UnsafeCell::new([0; TEXT]),
        }
    }

    /// # Safety
    /// The caller is the writer.
    #[inline(always)]
    pub unsafe fn end(&self) -> Mark {
        *self.end.get()
    }

    /// Adds an integer, or returns false if there is no room.
    ///
    /// # Safety
    /// The caller is the writer.
    #[inline(always)]
    pub unsafe fn push_integer(&self, minus: bool, value: u64, separator: Option<u8>) -> bool {
        let end = self.end();
        if end.numbers() >= NUMBERS {
            return false;
        }
        let after = separator.map_or(0, |byte| byte as u32 | Frame::HAS_SEPARATOR);
        let frame = (end.0 & Frame::TEXT_END) | after | (minus as u32 * Frame::HAS_MINUS);
        *(self.values.get() as *mut u64).add(end.numbers()) = value;
        *(self.frames.get() as *mut Frame).add(end.numbers()) = Frame(frame);
        *self.end.get() = Mark(end.0 + 1);
        true
    }

    /// Adds text, or returns false if there is no room.
    ///
    /// # Safety
    /// The caller is the writer.
    #[inline(always)]
    pub unsafe fn push_bytes(&self, bytes: &[u8], separator: Option<u8>) -> bool {
        let end = self.end();
        let length = bytes.len() + separator.is_some() as usize;
        if end.bytes() + length > TEXT {
            return false;
        }
        let start = (self.text.get() as *mut u8).add(end.bytes());
        copy(bytes, start);
        if let Some(byte) = separator {
            *start.add(bytes.len()) = byte;
        }
        *self.end.get() = Mark(end.0 + ((length as u32) << 16));
        true
    }

    /// # Safety
    /// Both marks are ends that the batch has had since it was cleared, `from` not after `to`. The
    /// writer's stores up to `to` happen before this call, and it does not clear the batch while
    /// the part is in use.
    pub unsafe fn part(&self, from: Mark, to: Mark) -> Part<'_> {
        let values = slice::from_raw_parts(self.values.get() as *const u64, to.numbers());
        let frames = slice::from_raw_parts(self.frames.get() as *const Frame, to.numbers());
        Part {
            values: &values[from.numbers()..],
            frames: &frames[from.numbers()..],
            text: slice::from_raw_parts(self.text.get() as *const u8, to.bytes()),
            text_start: from.bytes(),
        }
    }

    /// # Safety
    /// The caller is the writer, and no part is in use.
    pub unsafe fn clear(&self) {
        *self.end.get() = Mark(0);
    }
}

/// Most text is a few bytes. Two moves that overlap copy those faster than a call of `memcpy`.
///
/// # Safety
/// `bytes.len()` bytes can be written at `target`.
#[inline(always)]
unsafe fn copy(bytes: &[u8], target: *mut u8) {
    let (source, length) = (bytes.as_ptr(), bytes.len());
    let both_ends = |size: usize| {
        target.copy_from_nonoverlapping(source, size);
        let last = length - size;
        target
            .add(last)
            .copy_from_nonoverlapping(source.add(last), size);
    };
    match length {
        0 => (),
        1..=3 => {
            *target.add(length / 2) = bytes[length / 2];
            both_ends(1);
        }
        4..=7 => both_ends(4),
        8..=16 => both_ends(8),
        _ => target.copy_from_nonoverlapping(source, length),
    }
}
