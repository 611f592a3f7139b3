//! Tokens without vector kernels: a bit mask tells where those of the next 64 bytes lie.
//!
//! ```text
//! text                       _12_345__6     (_ is a blank)
//! mask                       0110111000     the 6 may go on, so it is left out
//! (mask | mask - 1) + 1      0001111000     the carry stops at the end of the first token
//! AND of the two             0000111000     the mask for the next call
//! ```
//!
//! No token waits for the one before it to be parsed, so the CPU works on several at once.

use super::buffer::Buffer;
use super::error::Error;
use crate::bytes::{blank_mask, join_digits, load, BLOCK, ZEROS};
use std::ops::{Deref, Range};
use std::str::FromStr;

pub(super) struct Tokens {
    buffer: Box<Buffer>,
    /// Where the mask starts in the buffer.
    base: usize,
    /// A bit for each byte of the whole tokens that are not yet taken.
    mask: u64,
}

impl Tokens {
    pub fn new(buffer: Buffer) -> Self {
        Tokens {
            buffer: Box::new(buffer),
            base: 0,
            mask: 0,
        }
    }

    /// Takes the next token if the mask can show it.
    #[inline(always)]
    pub fn take_ready(&mut self) -> Option<Range<usize>> {
        if self.mask == 0 {
            self.base = self.buffer.start;
            self.mask = scan(&mut self.buffer);
            if self.mask == 0 {
                return None;
            }
        }
        let carried = (self.mask | (self.mask - 1)) + 1;
        let start = self.base + self.mask.trailing_zeros() as usize;
        let end = self.base + carried.trailing_zeros() as usize;
        self.mask &= carried;
        self.buffer.start = end;
        self.buffer.taken = end - start;
        Some(start..end)
    }

    /// The next token, which is empty at the end of the input.
    #[inline(always)]
    pub fn token(&mut self) -> Result<Range<usize>, Error> {
        self.take_ready().map_or_else(|| self.buffer.token(), Ok)
    }

    /// The next token as an integer. If it is not plain digits that `convert` takes, std decides.
    #[inline(always)]
    pub fn integer<T: FromStr>(&mut self, convert: impl Fn(i64) -> Option<T>) -> Result<T, Error> {
        let span = self.token()?;
        let text = &self.bytes[span.start..span.start + 32];
        match decode(text, span.end - span.start, convert(-1).is_some()).and_then(convert) {
            Some(value) => Ok(value),
            None => self.parsed(self.last()),
        }
    }

    /// No integer is decoded before it is asked for.
    #[inline]
    pub fn run(&mut self, _most: usize, _allowed: impl Fn(i64) -> bool) -> &[i64] {
        &[]
    }

    #[inline]
    pub fn at_end(&mut self) -> Result<bool, Error> {
        Ok(self.mask == 0 && self.buffer.at_end()?)
    }

    #[inline]
    pub fn line(&mut self) -> Result<Range<usize>, Error> {
        self.buffer().line()
    }

    /// The buffer, for the caller to change. The mask is given up.
    #[inline]
    pub fn buffer(&mut self) -> &mut Buffer {
        self.mask = 0;
        &mut self.buffer
    }
}

/// The mask of the whole tokens in the next block.
fn scan(buffer: &mut Buffer) -> u64 {
    buffer.blanks_dropped = false;
    let mut blanks = blank_mask(&buffer.bytes[buffer.start..]);
    let unread = buffer.end - buffer.start;
    if unread < BLOCK {
        blanks &= (1 << unread) - 1;
    }
    let before_last_blank = u64::MAX >> (blanks | 1).leading_zeros() >> 1;
    !blanks & before_last_blank
}

/// The first `length` bytes as a number, if they are up to 19 digits after a minus sign, which
/// only a `signed` number may have.
#[inline(always)]
fn decode(text: &[u8], length: usize, signed: bool) -> Option<i64> {
    const E8: u64 = 100_000_000;

    if length == 1 && text[0].is_ascii_digit() {
        return Some((text[0] - b'0') as i64);
    }
    let sign = (signed && text[0] == b'-') as usize;
    // The shift puts zeros before the first digits, and drops what follows them.
    let head = |digits: usize| join_digits((load(&text[sign..]) ^ ZEROS) << (64 - 8 * digits));
    let eight = |from: usize| join_digits(load(&text[sign + from..]) ^ ZEROS);
    let size = match length.wrapping_sub(sign) {
        digits @ 1..=8 => head(digits)?,
        digits @ 9..=16 => head(digits - 8)? * E8 + eight(digits - 8)?,
        digits @ 17..=19 => {
            (head(digits - 16)? * E8 + eight(digits - 16)?) * E8 + eight(digits - 8)?
        }
        _ => return None,
    } as i64;
    // This leaves out `-0`, and all that is too large for an `i64`.
    let sign = sign as i64;
    Some((size ^ -sign).wrapping_add(sign)).filter(|_| size >= sign)
}

/// Every float is left to std.
#[inline]
pub(super) fn short_decimal(_: &[u8], _: Range<usize>) -> Option<f64> {
    None
}

impl Deref for Tokens {
    type Target = Buffer;

    #[inline]
    fn deref(&self) -> &Buffer {
        &self.buffer
    }
}
