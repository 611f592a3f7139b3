//! Tokens without a window: a bit mask tells where those of the next 64 bytes lie.
//!
//! ```text
//! text                       _12_345__6     (_ is a blank)
//! mask                       0110111000     the 6 may go on, so it is left out
//! (mask | mask - 1) + 1      0001111000     the carry stops at the end of the first token
//! AND of the two             0000111000     the mask for the next call
//! ```
//!
//! No token waits for the one before it to be parsed, so the CPU works on several at once.

use crate::bytes::{blank_mask, BLOCK};
use crate::read::buffer::Buffer;
use crate::read::error::Error;
use std::ops::{Deref, Range};
use std::str::FromStr;

pub(crate) struct Tokens {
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
        if let Some(span) = self.take_ready() {
            return Ok(span);
        }
        self.buffer.token()
    }

    /// The next token as an integer. If it is not plain digits that `convert` takes, std decides.
    #[inline(always)]
    pub fn integer<T: FromStr>(&mut self, convert: impl Fn(i64) -> Option<T>) -> Result<T, Error> {
        let span = self.token()?;
        let text = &self.bytes[span.end - 32..span.end];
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

/// The last `length` of 32 bytes as a number, if they are up to 19 digits. Only a `signed` number
/// may have a minus sign before them.
#[cfg(target_feature = "sse2")]
#[inline(always)]
fn decode(text: &[u8], length: usize, signed: bool) -> Option<i64> {
    use crate::sse2::{join_lanes, last_digits};

    if length == 1 && text[31].is_ascii_digit() {
        return Some((text[31] - b'0') as i64);
    }
    let sign = (signed && *text.get(32_usize.wrapping_sub(length))? == b'-') as usize;
    let last = |text, count| join_lanes(last_digits(text, count));
    let size = match length.wrapping_sub(sign) {
        count @ 1..=16 => last(text, count)?,
        count @ 17..=19 => last(&text[..16], count - 16)? * 10_u64.pow(16) + last(text, 16)?,
        _ => return None,
    } as i64;
    // This leaves out `-0`, and all that is too large for an `i64`.
    let sign = sign as i64;
    Some((size ^ -sign).wrapping_add(sign)).filter(|_| size >= sign)
}

/// On other CPUs every integer is left to std.
#[cfg(not(target_feature = "sse2"))]
fn decode(_: &[u8], _: usize, _: bool) -> Option<i64> {
    None
}

/// Every float is left to std.
#[inline]
pub(crate) fn short_decimal(_: &[u8], _: Range<usize>) -> Option<f64> {
    None
}

impl Deref for Tokens {
    type Target = Buffer;

    #[inline]
    fn deref(&self) -> &Buffer {
        &self.buffer
    }
}
