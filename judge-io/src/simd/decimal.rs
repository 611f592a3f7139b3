//! Short decimals such as `-12.50`, in one vector of SSE2. Every x86-64 CPU has that set, so this
//! code needs no dispatch and is inlined into the caller.
//!
//! ```text
//! load, back from the end   …  '7' ' ' '-' '1' '2' '.' '5' '0'
//! keep the number           …   0   0   0   1   2  30   5   0     the point is 30
//! close the gap             …   0   0   0   0   1   2   5   0
//! twos, fours, eights       1250, with 2 places
//! 1250.0 / 100.0            12.5
//! ```
//!
//! With a point there are at most 15 digits, so both numbers are exact as an `f64`. The division
//! then rounds once, and gives the same bits as std's `parse`.

use std::arch::x86_64::*;
use std::ops::Range;

static POWERS_OF_TEN: [f64; 16] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
];

/// The sixteen bytes from index `n` are a mask of the last `n` lanes.
static LAST: [[u8; 16]; 2] = [[0; 16], [0xFF; 16]];

/// The value of a token, if it is a short decimal. `bytes` has `PADDING` around it.
#[inline(always)]
pub(crate) fn short_decimal(bytes: &[u8], span: Range<usize>) -> Option<f64> {
    let negative = bytes[span.start] == b'-';
    let length = (span.end - span.start).wrapping_sub(negative as usize);
    if length == 0 || length > 16 {
        return None;
    }
    let text = &bytes[span.end - 16..span.end];
    // SAFETY: `text` has sixteen bytes, and no count that `last` gets is above sixteen.
    let (eights, places) = unsafe {
        let last = |count: usize| _mm_loadu_si128(LAST.as_ptr().cast::<u8>().add(count).cast());
        let all = _mm_xor_si128(
            _mm_loadu_si128(text.as_ptr().cast()),
            _mm_set1_epi8(b'0' as i8),
        );
        let mut digits = _mm_and_si128(all, last(length));
        let points = _mm_movemask_epi8(_mm_cmpeq_epi8(digits, _mm_set1_epi8((b'.' ^ b'0') as i8)));
        let mut places = 0;
        // A lone point, or a second one, stays among the digits and fails their check.
        if points != 0 && length > 1 {
            places = 15 - points.trailing_zeros() as usize;
            let whole = _mm_andnot_si128(last(places), _mm_slli_si128(digits, 1));
            digits = _mm_or_si128(whole, _mm_and_si128(digits, last(places)));
        }
        if _mm_movemask_epi8(_mm_adds_epu8(digits, _mm_set1_epi8(0x7F - 9))) != 0 {
            return None;
        }
        let twos = _mm_srli_epi16(_mm_mullo_epi16(digits, _mm_set1_epi16(10 << 8 | 1)), 8);
        let fours = _mm_madd_epi16(twos, _mm_set1_epi32(1 << 16 | 100));
        let eights = _mm_madd_epi16(
            _mm_packs_epi32(fours, fours),
            _mm_set1_epi32(1 << 16 | 10_000),
        );
        (_mm_cvtsi128_si64(eights), places)
    };
    let number = (eights & 0xFFFF_FFFF) * 100_000_000 + (eights >> 32);
    let size = number as f64 / POWERS_OF_TEN[places];
    Some(f64::from_bits(size.to_bits() | (negative as u64) << 63))
}
