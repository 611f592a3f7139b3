//! Tokens, one at a time from the buffer.

use super::buffer::Buffer;
use super::error::{quote, Error, ErrorKind};
use crate::bytes::{ends_line, is_blank};
use std::ops::Range;
use std::str::{self, FromStr};

/// `at_end` keeps this many blanks for a later `line`; beyond that, memory comes first.
const BLANKS_KEPT: usize = 1 << 20;

impl Buffer {
    /// The next token, which is empty at the end of the input.
    pub fn token(&mut self) -> Result<Range<usize>, Error> {
        self.skip_blanks()?;
        self.taken = self.find(!0, is_blank)?;
        self.start += self.taken;
        Ok(self.last())
    }

    pub fn skip_blanks(&mut self) -> Result<(), Error> {
        self.taken = 0;
        self.start += self.blanks()?;
        self.blanks_dropped = false;
        Ok(())
    }

    #[inline]
    pub fn at_end(&mut self) -> Result<bool, Error> {
        // Most often a token follows at once, or after the LF of a CRLF.
        if self.unread().iter().take(2).any(|&byte| !is_blank(byte)) {
            return Ok(false);
        }
        if self.past_blanks < self.start {
            self.past_blanks = self.blanks()? + self.start;
        }
        Ok(self.past_blanks == self.end)
    }

    /// The number of unread bytes before the next token or the end of the input.
    fn blanks(&mut self) -> Result<usize, Error> {
        loop {
            let blanks = self.find(BLANKS_KEPT, |byte| !is_blank(byte))?;
            if blanks < BLANKS_KEPT {
                return Ok(blanks);
            }
            self.start += blanks;
            self.taken = 0;
            self.blanks_dropped = true;
        }
    }

    /// The token or line read last.
    #[inline]
    pub fn last(&self) -> Range<usize> {
        self.start - self.taken..self.start
    }

    #[inline(always)]
    pub fn text(&self, span: Range<usize>) -> Option<&str> {
        if self.ascii {
            // SAFETY: every byte of the input is ASCII.
            return Some(unsafe { str::from_utf8_unchecked(&self.bytes[span]) });
        }
        str::from_utf8(&self.bytes[span]).ok()
    }

    pub fn parsed<T: FromStr>(&self, span: Range<usize>) -> Result<T, Error> {
        match self.text(span.clone()).map(str::parse) {
            Some(Ok(value)) if !span.is_empty() => Ok(value),
            _ => Err(self.unexpected(span, std::any::type_name::<T>())),
        }
    }

    #[cold]
    pub fn unexpected(&self, span: Range<usize>, expected: &str) -> Error {
        let (at, expected) = (span.start, expected.into());
        let found = match &self.bytes[span] {
            _ if at == self.end => return self.error(at, ErrorKind::End(expected)),
            [line @ .., last] if ends_line(*last) => quote(line),
            token => quote(token),
        };
        self.error(at, ErrorKind::Unexpected { expected, found })
    }
}
