//! A stretch of the buffer, split into tokens and decoded as integers ahead of the caller.
//!
//! Reading an integer is then a load and one comparison, which inlines into the caller even
//! though the code that fills the window cannot.

use std::ops::Range;

/// Text, spans and values of this many bytes fit the first-level cache together.
pub(crate) const WINDOW_BYTES: usize = 4096;

/// The most tokens in a window, and room for the vector code to run past the last.
pub(crate) const SLOTS: usize = WINDOW_BYTES / 2 + 32;

/// The value of a token that is not a plain integer, and of the slot past the last token.
/// Such a token is left to std's `parse`.
pub(crate) const UNDECODED: i64 = i64::MIN;

/// Aligned, so that no vector of values straddles two cache lines.
#[repr(C, align(64))]
pub(crate) struct Window {
    pub values: [i64; SLOTS],
    /// Counted from `base`.
    pub starts: [u16; SLOTS],
    pub ends: [u16; SLOTS],
    /// Each is cut off at what is too long for an integer.
    pub lengths: [u16; SLOTS],
    /// `starts` and `ends` are those of one-byte tokens with single blanks between them.
    pub alternating: bool,
    /// Where the window starts in the buffer.
    pub base: usize,
    pub count: usize,
    /// No unread value lies outside these two.
    pub bounds: (i64, i64),
    /// The bounds are values of the window, so no search would make them closer.
    pub tight: bool,
    /// A negative number has been read. Until then the vector code skips the work for signs.
    pub signed: bool,
}

impl Window {
    /// All zeros, which is the quickest to make. It is ready once cleared.
    pub const EMPTY: Window = Window {
        values: [0; SLOTS],
        starts: [0; SLOTS],
        ends: [0; SLOTS],
        lengths: [0; SLOTS],
        alternating: false,
        base: 0,
        count: 0,
        bounds: (0, 0),
        tight: false,
        signed: false,
    };

    #[inline]
    pub fn clear(&mut self) {
        self.count = 0;
        self.values[0] = UNDECODED;
    }

    /// Where a token lies in the buffer.
    #[inline(always)]
    pub fn span(&self, index: usize) -> Range<usize> {
        self.base + self.starts[index] as usize..self.base + self.ends[index] as usize
    }
}
