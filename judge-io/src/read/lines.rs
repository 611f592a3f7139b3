//! Whole lines, between and after tokens.

use super::buffer::Buffer;
use super::error::{Error, ErrorKind};
use crate::bytes::{ends_line, is_blank};
use std::ops::Range;

impl Buffer {
    /// The next line, without its break.
    #[inline]
    pub fn line(&mut self) -> Result<Range<usize>, Error> {
        self.taken = 0;
        if self.blanks_dropped {
            return Err(self.error(self.start, ErrorKind::TooManyBlanks));
        }
        if !ends_line(self.bytes[self.start - 1]) {
            // After a token, pass the blanks on its line, and the break if nothing else is there.
            self.start += self.find(!0, |byte| ends_line(byte) | !is_blank(byte))?;
            let next = self.unread().first();
            self.start += next.map_or(0, |&byte| ends_line(byte) as usize);
        }
        // A CR ends its line at once, so that nothing waits to see whether an LF follows.
        if self.bytes[self.start - 1] == b'\r' {
            self.find(!0, |_| true)?;
            self.start += self.unread().starts_with(b"\n") as usize;
        }
        let length = self.find(!0, ends_line)?;
        let start = self.start;
        if start == self.end {
            return Err(self.unexpected(start..start, "a line"));
        }
        self.start = self.end.min(start + length + 1);
        self.taken = self.start - start;
        Ok(start..start + length)
    }
}
