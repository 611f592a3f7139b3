//! The bytes that are read and not yet used, and the line they are on.

use super::error::{Error, ErrorKind};
use crate::bytes::{position, survey, PADDING};
use std::io;
use std::panic::{RefUnwindSafe, UnwindSafe};

/// The longest token or line that a reader takes: 256 MiB.
pub const MAX_TOKEN_BYTES: usize = 1 << 28;

/// Bytes asked for in one read: half of a Linux pipe, so that the other end refills it meanwhile.
/// Emptying the pipe at once makes both ends wait.
const CHUNK: usize = 1 << 15;

/// The end-of-file mark of old DOS editors.
const CTRL_Z: u8 = 26;

/// `Read::read` of any source. Without a type parameter, the reader is compiled once, and not
/// again with each change of a solution.
type Source<'a> = dyn FnMut(&mut [u8]) -> Result<usize, ErrorKind> + 'a;

pub(crate) struct Buffer {
    /// `None` once the input has ended.
    source: Option<Box<Source<'static>>>,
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
    /// Every byte so far is ASCII, so any part of the input is a `str`.
    pub ascii: bool,
    /// How often the source was asked for more.
    pub reads: u64,
    /// proconio has taken a token, and may panic over it.
    #[cfg(feature = "proconio")]
    pub lent: bool,
    /// [`survey`], or a faster form of it.
    pub survey: fn(&[u8]) -> (u64, bool),
    /// Line breaks before `end`.
    breaks: u64,
    /// The encoding is checked.
    begun: bool,
    /// Why nothing more can be read.
    refusal: Option<Error>,
}

// SAFETY: only the source could be tied to a thread, and the caller of `new` answers for it.
unsafe impl Send for Buffer {}
// SAFETY: the source is used only through `&mut self`.
unsafe impl Sync for Buffer {}
// For these too, a reader has the rules of its source.
impl UnwindSafe for Buffer {}
impl RefUnwindSafe for Buffer {}

impl Buffer {
    /// # Safety
    /// The buffer is used only where and while `source` could be used.
    pub unsafe fn new(mut source: impl FnMut(&mut [u8]) -> io::Result<usize>) -> Self {
        let source: Box<Source> = Box::new(move |room| loop {
            match source(room) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => (),
                count => return count.map_err(|error| ErrorKind::Io(error.to_string())),
            }
        });
        Buffer {
            source: Some(std::mem::transmute::<Box<Source>, Box<Source>>(source)),
            bytes: b"\n".repeat(CHUNK + 4 * PADDING),
            start: PADDING,
            end: PADDING,
            taken: 0,
            past_blanks: 0,
            blanks_dropped: false,
            ascii: true,
            reads: 0,
            #[cfg(feature = "proconio")]
            lent: false,
            survey,
            breaks: 0,
            begun: false,
            refusal: None,
        }
    }

    #[inline]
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
        while self.source.is_some() {
            self.read_chunk().map_err(|kind| self.refuse(kind))?;
            let ended = self.source.is_none();
            // Each `continue` holds bytes back until it is clear what they are.
            if self.unread().last() == Some(&CTRL_Z) {
                if !ended {
                    continue;
                }
                self.end -= 1;
            }
            if !self.begun {
                match self.unread() {
                    [b'!'..=255] | [0xEF, 0xBB] if !ended => continue,
                    // A byte-order mark.
                    [0xEF, 0xBB, 0xBF, ..] => {
                        self.start += 3;
                        self.bytes[self.start - 1] = b'\n';
                    }
                    [0xFE..=255, 0xFE..=255, ..] | [0, ..] | [_, 0, ..] => {
                        return Err(self.refuse(ErrorKind::Encoding))
                    }
                    _ => (),
                }
                self.begun = true;
            }
            return Ok(true);
        }
        self.refusal.clone().map_or(Ok(false), Err)
    }

    fn read_chunk(&mut self) -> Result<(), ErrorKind> {
        if self.end - self.start > MAX_TOKEN_BYTES {
            return Err(ErrorKind::TooLong);
        }
        let used = self.start - self.taken - PADDING;
        if used > 0 {
            let kept = PADDING + used - 1..self.end;
            self.bytes.copy_within(kept, PADDING - 1);
            self.start -= used;
            self.end -= used;
            self.past_blanks = 0;
        }
        let end = self.end;
        let length = self.bytes.len().max(end + CHUNK + PADDING);
        self.bytes.resize(length, 0);
        self.reads += 1;
        match self.source.as_mut().unwrap()(&mut self.bytes[end..end + CHUNK])? {
            0 => self.source = None,
            count => self.end += count.min(CHUNK),
        }
        let (breaks, ascii) = (self.survey)(&self.bytes[end - 1..self.end]);
        self.breaks += breaks;
        self.ascii &= ascii;
        Ok(())
    }

    /// Makes every later read fail too, so that none gives a piece of what was refused.
    pub fn refuse(&mut self, kind: ErrorKind) -> Error {
        let error = self.error(self.start, kind);
        self.start = self.end;
        self.taken = 0;
        self.past_blanks = 0;
        self.source = None;
        self.refusal.get_or_insert(error).clone()
    }

    /// An error on the line that holds `bytes[at]`.
    pub fn error(&self, at: usize, kind: ErrorKind) -> Error {
        let line = 1 + self.breaks - (self.survey)(&self.bytes[at - 1..self.end]).0;
        Error { line, kind }
    }
}
