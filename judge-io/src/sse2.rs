//! Digits, blanks and line breaks, sixteen in one vector. Every x86-64 CPU has SSE2, so this code
//! needs no choice at run time and is inlined into the caller.
//!
//! ```text
//! text          …  '9' ' ' '-' '4' '0' '7' '1'
//! last_digits   …   0   0   0   4   0   7   1
//! twos          …       0      40      71
//! fours         …       0            4071
//! ```

#[cfg(target_arch = "x86")]
pub(crate) use std::arch::x86::*;
#[cfg(target_arch = "x86_64")]
pub(crate) use std::arch::x86_64::*;

/// A mask of the last `count` of sixteen lanes.
#[inline(always)]
pub(crate) fn last_lanes(count: usize) -> __m128i {
    const MASKS: &[[u8; 16]; 2] = &[[0; 16], [0xFF; 16]];
    assert!(count <= 16);
    // SAFETY: the sixteen bytes lie within `MASKS`.
    unsafe { _mm_loadu_si128(MASKS.as_ptr().cast::<u8>().add(count).cast()) }
}

/// The last `count` bytes of `text`, which has sixteen or more, with zeros before them. A digit
/// becomes its value, and any other byte becomes more than 9.
#[inline(always)]
pub(crate) fn last_digits(text: &[u8], count: usize) -> __m128i {
    let sixteen = &text[text.len() - 16..];
    // SAFETY: the load has sixteen bytes.
    unsafe {
        let bytes = _mm_loadu_si128(sixteen.as_ptr().cast());
        let digits = _mm_xor_si128(bytes, _mm_set1_epi8(b'0' as i8));
        _mm_and_si128(digits, last_lanes(count))
    }
}

/// The number that the digits spell, or `None` if one is above 9.
#[inline(always)]
pub(crate) fn join_lanes(digits: __m128i) -> Option<u64> {
    // SAFETY: this module is compiled only for CPUs with SSE2.
    let [high, low, ..]: [u32; 4] = unsafe {
        if _mm_movemask_epi8(_mm_adds_epu8(digits, _mm_set1_epi8(0x7F - 9))) != 0 {
            return None;
        }
        let twos = _mm_srli_epi16(_mm_mullo_epi16(digits, _mm_set1_epi16(10 << 8 | 1)), 8);
        let fours = _mm_madd_epi16(twos, _mm_set1_epi32(1 << 16 | 100));
        let packed = _mm_packs_epi32(fours, fours);
        std::mem::transmute(_mm_madd_epi16(packed, _mm_set1_epi32(1 << 16 | 10_000)))
    };
    Some(high as u64 * 100_000_000 + low as u64)
}

/// One bit for each of the first 64 bytes of `text`. It is set for a blank.
#[inline(always)]
pub(crate) fn blank_mask(text: &[u8]) -> u64 {
    text[..64].chunks_exact(16).rfold(0, |mask, sixteen| {
        // SAFETY: the CPU has SSE2, and the load is of sixteen bytes.
        let blanks = unsafe {
            let bytes = _mm_loadu_si128(sixteen.as_ptr().cast());
            let is = |byte: u8| _mm_cmpeq_epi8(bytes, _mm_set1_epi8(byte as i8));
            let breaks = _mm_or_si128(_mm_or_si128(is(b'\n'), is(b'\r')), is(b'\x0C'));
            _mm_movemask_epi8(_mm_or_si128(_mm_or_si128(is(b' '), is(b'\t')), breaks))
        };
        mask << 16 | blanks as u64
    })
}

/// Counts the line breaks after the first byte, sixteen bytes at a time. Also returns the bytes
/// that are left over, with the one before them.
#[inline]
pub(crate) fn count_breaks(mut text: &[u8]) -> (u64, &[u8]) {
    // SAFETY: the CPU has SSE2, and both loads lie within `text`.
    unsafe {
        let (zero, mut sums) = (_mm_setzero_si128(), _mm_setzero_si128());
        while text.len() > 16 {
            let is = |offset, byte: u8| {
                let bytes = _mm_loadu_si128(text.as_ptr().add(offset).cast());
                _mm_cmpeq_epi8(bytes, _mm_set1_epi8(byte as i8))
            };
            let breaks = _mm_or_si128(is(1, b'\r'), _mm_andnot_si128(is(0, b'\r'), is(1, b'\n')));
            sums = _mm_add_epi64(sums, _mm_sad_epu8(breaks, zero));
            text = &text[16..];
        }
        let [low, high]: [u64; 2] = std::mem::transmute(sums);
        ((low + high) / 0xFF, text)
    }
}
