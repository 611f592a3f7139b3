//! Up to sixteen digits in one vector. Every x86-64 CPU has SSE2, so this code needs no choice at
//! run time and is inlined into the caller.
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
