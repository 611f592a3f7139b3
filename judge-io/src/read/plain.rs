//! Tokens without vector kernels: two bit masks tell where those of the next 64 bytes lie.
//!
//! ```text
//! text     _12_345__6_     (_ is a blank)
//! starts   01001000010
//! ends     00010001001
//! ```
//!
//! Taking a token clears the first bit of each mask. So no token waits for the one before it to
//! be parsed, and the CPU works on several at once.

use super::buffer::Buffer;
use super::error::Error;
use crate::bytes::{blank_mask, unsigned, BLOCK};
use std::ops::{Deref, Range};
use std::str::FromStr;

pub(super) struct Tokens {
    buffer: Buffer,
    /// Where the masks start in the buffer.
    base: usize,
    starts: u64,
    ends: u64,
}

impl Tokens {
    pub fn new(buffer: Buffer) -> Self {
        Tokens {
            buffer,
            base: 0,
            starts: 0,
            ends: 0,
        }
    }

    /// Makes the masks, and returns whether they hold a whole token.
    fn scan(&mut self) -> bool {
        self.base = self.buffer.start;
        self.buffer.blanks_dropped = false;
        let blanks = blank_mask(&self.bytes[self.base..]);
        let after_blanks = blanks << 1 | 1;
        self.starts = after_blanks & !blanks;
        self.ends = blanks & !after_blanks;
        if self.end - self.base < BLOCK {
            self.ends &= (1 << (self.end - self.base)) - 1;
        }
        self.ends != 0
    }

    /// The next token, which is empty at the end of the input.
    #[inline(always)]
    pub fn token(&mut self) -> Result<Range<usize>, Error> {
        if self.ends == 0 && !self.scan() {
            return self.buffer.token();
        }
        let start = self.base + self.starts.trailing_zeros() as usize;
        let end = self.base + self.ends.trailing_zeros() as usize;
        self.starts &= self.starts - 1;
        self.ends &= self.ends - 1;
        self.buffer.start = end;
        self.buffer.taken = end - start;
        Ok(start..end)
    }

    /// The next token as an integer. If it is not plain digits that `convert` takes, std decides.
    #[inline(always)]
    pub fn integer<T: FromStr>(&mut self, convert: impl Fn(i64) -> Option<T>) -> Result<T, Error> {
        let span = self.token()?;
        let sign = (self.bytes[span.start] == b'-') as usize;
        let length = span.len().wrapping_sub(sign);
        let value = match unsigned(&self.bytes[span.start + sign..], length) {
            // This leaves out `-0`, and all that is too large for an `i64`.
            Some(size) if size as i64 >= sign as i64 => {
                convert(size as i64 * (1 - 2 * sign as i64))
            }
            _ => None,
        };
        value.map_or_else(|| self.parsed(span), Ok)
    }

    /// No integer is decoded before it is asked for.
    #[inline]
    pub fn run(&mut self, _most: usize, _allowed: impl Fn(i64) -> bool) -> &[i64] {
        &[]
    }

    #[inline]
    pub fn at_end(&mut self) -> Result<bool, Error> {
        Ok(self.ends == 0 && self.buffer.at_end()?)
    }

    #[inline]
    pub fn line(&mut self) -> Result<Range<usize>, Error> {
        self.buffer().line()
    }

    /// The buffer, for the caller to change. The masks are given up.
    #[inline]
    pub fn buffer(&mut self) -> &mut Buffer {
        self.ends = 0;
        &mut self.buffer
    }
}

impl Deref for Tokens {
    type Target = Buffer;

    #[inline]
    fn deref(&self) -> &Buffer {
        &self.buffer
    }
}
