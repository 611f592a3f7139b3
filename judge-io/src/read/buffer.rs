//! The bytes read so far and not yet used, and the line they are on.

#[cfg(not(feature = "simd"))]
use super::plain::{count_breaks, position};
use crate::error::Error;
#[cfg(feature = "simd")]
use crate::simd::read::{count_breaks, position, survey};
use std::io::{ErrorKind, Read};

/// The longest token or line that a reader takes: 256 MiB.
pub const MAX_TOKEN_BYTES: usize = 1 << 28;

/// Bytes asked for in one read: half of a Linux pipe, so that the other end refills it meanwhile.
/// Emptying the pipe at once makes both ends wait.
const CHUNK: usize = 1 << 15;

/// Bytes on each side of the input that a vector load may touch.
pub(crate) const PADDING: usize = 64;

/// The end-of-file mark of old DOS editors.
const CTRL_Z: u8 = 26;

pub(crate) struct Buffer<R> {
    source: R,
    /// The unread input is `bytes[start..end]`, with `PADDING` on both sides. The byte just
    /// before it is the last one read, which tells a CRLF's second half from a blank line.
    pub bytes: Vec<u8>,
    pub start: usize,
    pub end: usize,
    /// Length of the token or line read last, which ends at `start` and is kept for messages.
    pub taken: usize,
    /// Where `at_end` last saw the blanks stop, so that it scans a run of blank lines only once.
    pub past_blanks: usize,
    /// `at_end` had to drop blanks, and no token has been read since.
    pub blanks_dropped: bool,
    /// Line breaks before `end`.
    breaks: u64,
    /// Every byte so far is ASCII, so any part of the input is a `str`.
    #[cfg(feature = "simd")]
    pub ascii: bool,
    /// How often the source has been asked for more.
    #[cfg(feature = "simd")]
    pub reads: u64,
    begun: bool,
    ended: bool,
}

impl<R: Read> Buffer<R> {
    pub fn new(source: R) -> Self {
        // This much is enough for the allocator to map pages that cost only when used.
        let mut bytes = vec![0; 4 * CHUNK];
        bytes[PADDING - 1] = b'\n';
        Buffer {
            source,
            bytes,
            start: PADDING,
            end: PADDING,
            taken: 0,
            past_blanks: 0,
            blanks_dropped: false,
            breaks: 0,
            #[cfg(feature = "simd")]
            ascii: true,
            #[cfg(feature = "simd")]
            reads: 0,
            begun: false,
            ended: false,
        }
    }

    pub fn unread(&self) -> &[u8] {
        &self.bytes[self.start..self.end]
    }

    /// The offset of the first unread byte that is `wanted`, reading only until there is one.
    /// When the input ends or `most` bytes have gone by, it is the offset reached.
    #[inline]
    pub fn find(&mut self, most: usize, wanted: impl Fn(u8) -> bool) -> Result<usize, Error> {
        let mut offset = 0;
        loop {
            offset += position(&self.unread()[offset..], &wanted);
            if self.start + offset < self.end || offset >= most || !self.fill()? {
                return Ok(offset);
            }
        }
    }

    /// Reads more input, which may move the unread bytes. False at the end.
    #[cold]
    fn fill(&mut self) -> Result<bool, Error> {
        while !self.ended {
            self.read_chunk()?;
            // Each `continue` holds bytes back until it is clear what they are.
            if self.unread().last() == Some(&CTRL_Z) {
                if !self.ended {
                    continue;
                }
                self.end -= 1;
            }
            if !self.begun {
                match self.unread() {
                    [] | [b'!'..=255] | [0xEF, 0xBB] if !self.ended => continue,
                    [0xEF, 0xBB, 0xBF, ..] => {
                        self.start += 3;
                        self.bytes[self.start - 1] = b'\n';
                    }
                    [0xFE..=255, 0xFE..=255, ..] | [0, ..] | [_, 0, ..] => {
                        return Err(self.refuse("expected UTF-8, found UTF-16 or binary data"))
                    }
                    _ => (),
                }
                self.begun = true;
            }
            return Ok(true);
        }
        Ok(false)
    }

    fn read_chunk(&mut self) -> Result<(), Error> {
        if self.end - self.start > MAX_TOKEN_BYTES {
            return Err(self.refuse("a token or line is over 256 MiB"));
        }
        let used = self.last().start - PADDING;
        if used > 0 {
            self.bytes
                .copy_within(PADDING + used - 1..self.end, PADDING - 1);
            self.start -= used;
            self.end -= used;
            self.past_blanks = 0;
        }
        let end = self.end;
        self.bytes
            .resize(self.bytes.len().max(end + CHUNK + PADDING), 0);
        #[cfg(feature = "simd")]
        {
            self.reads += 1;
        }
        match self.source.read(&mut self.bytes[end..end + CHUNK]) {
            Ok(count) => {
                self.end += count;
                self.ended = count == 0;
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => (),
            Err(error) => return Err(self.refuse(&format!("cannot read: {}", error))),
        }
        let fresh = &self.bytes[end - 1..self.end];
        #[cfg(not(feature = "simd"))]
        let breaks = count_breaks(fresh);
        #[cfg(feature = "simd")]
        let breaks = survey(fresh, &mut self.ascii);
        self.breaks += breaks;
        Ok(())
    }

    /// Ends the input here, so that no later read gives a piece of what was refused.
    fn refuse(&mut self, message: &str) -> Error {
        let error = self.error(self.start, message.into());
        self.start = self.end;
        self.ended = true;
        error
    }
}

impl<R> Buffer<R> {
    /// An error on the line that holds `bytes[at]`.
    pub fn error(&self, at: usize, message: String) -> Error {
        let line = 1 + self.breaks - count_breaks(&self.bytes[at - 1..self.end]);
        Error { line, message }
    }
}
