//! Short decimals such as `-12.50`, sixteen bytes at a time in a `u128`.
//!
//! ```text
//! load, back from the end   …  '7' ' ' '-' '1' '2' '.' '5' '0'
//! ^ ZEROS, keep the number  …   0   0   0   1   2  30   5   0     only the point has bit 4
//! close the gap             …   0   0   0   0   1   2   5   0
//! join_digits               1250, with 2 places
//! 1250.0 / 100.0            12.5
//! ```
//!
//! With a point there are at most 15 digits, so both numbers are exact as an `f64`. The division
//! then rounds once, and gives the same bits as std's `parse`.

use crate::bytes::{join_digits, ZEROS};
use std::convert::TryInto;
use std::ops::Range;

/// A one in each byte.
const BYTES: u128 = !0 / 0xFF;

static POWERS_OF_TEN: [f64; 16] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
];

/// The value of a token, if it is a short decimal. `bytes` has `PADDING` around it.
#[inline(always)]
pub(crate) fn short_decimal(bytes: &[u8], span: Range<usize>) -> Option<f64> {
    let negative = bytes[span.start] == b'-';
    let length = (span.end - span.start).wrapping_sub(negative as usize);
    if length == 0 || length > 16 {
        return None;
    }
    let text = u128::from_le_bytes(bytes[span.end - 16..span.end].try_into().unwrap());
    let mut digits = (text ^ ((ZEROS as u128) << 64 | ZEROS as u128)) & !0 << (128 - 8 * length);
    let marks = digits >> 4 & BYTES;
    let mut places = 0;
    if marks != 0 {
        let point = marks.trailing_zeros() as usize / 8;
        if bytes[span.end - 16..span.end][point] != b'.' || length == 1 {
            return None;
        }
        places = 15 - point;
        // With a second mark, junk is left in `digits`, and `join_digits` finds it.
        let moved = (marks ^ (marks - 1)) << 7 | 0x7F;
        digits = digits << 8 & moved | digits & !moved;
    }
    let number = join_digits(digits as u64)? * 100_000_000 + join_digits((digits >> 64) as u64)?;
    let size = number as i64 as f64 / POWERS_OF_TEN[places];
    Some(f64::from_bits(size.to_bits() | (negative as u64) << 63))
}
