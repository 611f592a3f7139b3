//! Short decimals such as `-12.50`, in one vector of SSE2.
//!
//! ```text
//! load, back from the end   …  '7' ' ' '-' '1' '2' '.' '5' '0'
//! last_digits               …   0   0   0   1   2  30   5   0     the point is 30
//! close the gap             …   0   0   0   0   1   2   5   0
//! join_lanes                1250, with 2 places
//! 1250.0 / 100.0            12.5
//! ```
//!
//! With a point there are at most 15 digits, so both numbers are exact as an `f64`. The division
//! then rounds once, and gives the same bits as std's `parse`.

use crate::sse2::*;
use std::ops::Range;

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
    let mut digits = last_digits(&bytes[span.end - 16..span.end], length);
    let mut places = 0;
    // SAFETY: this module is compiled only for CPUs with SSE2.
    unsafe {
        let points = _mm_movemask_epi8(_mm_cmpeq_epi8(digits, _mm_set1_epi8((b'.' ^ b'0') as i8)));
        // A lone point, or a second one, stays among the digits and fails their check.
        if points != 0 && length > 1 {
            places = 15 - (points as u16).trailing_zeros() as usize;
            let whole = _mm_andnot_si128(last_lanes(places), _mm_slli_si128(digits, 1));
            digits = _mm_or_si128(whole, _mm_and_si128(digits, last_lanes(places)));
        }
    }
    let size = join_lanes(digits)? as i64 as f64 / POWERS_OF_TEN[places];
    Some(f64::from_bits(size.to_bits() | (negative as u64) << 63))
}
