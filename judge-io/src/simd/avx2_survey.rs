//! `bytes::survey` with AVX2.
//!
//! ```text
//! for each 32 bytes:
//!     add 1 to the lanes that hold an LF or follow a CR
//!     OR the bytes into `union`
//! the sum of the lanes is the count; the text is ASCII if `union` has no top bit
//! ```
//!
//! Each break has exactly one such lane: in `a CR LF b CR c` they are the `LF` and the `c`.

use super::cpu::Avx2;
use crate::bytes::{self, BLOCK};
#[cfg(target_arch = "x86")]
use std::arch::x86::*;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

/// Bytes counted at once: each of 32 lanes counts in a byte, which this many cannot overflow.
const TALLIED: usize = 32 * 254;

#[inline(always)]
pub(super) fn survey(_: Avx2, text: &[u8]) -> (u64, bool) {
    let whole = (text.len() - 1) / BLOCK * BLOCK;
    let (mut breaks, mut ascii) = bytes::survey(&text[whole..]);
    for first in (0..whole).step_by(TALLIED) {
        // SAFETY: the CPU has AVX2, and no load passes `text[whole]`.
        unsafe {
            let (cr, lf) = (_mm256_set1_epi8(b'\r' as i8), _mm256_set1_epi8(b'\n' as i8));
            let zero = _mm256_setzero_si256();
            let (mut counts, mut union) = (zero, zero);
            for chunk in 0..(whole - first).min(TALLIED) / 32 {
                let at = text.as_ptr().add(first + 32 * chunk);
                let before = _mm256_loadu_si256(at.cast());
                let bytes = _mm256_loadu_si256(at.add(1).cast());
                let found =
                    _mm256_or_si256(_mm256_cmpeq_epi8(before, cr), _mm256_cmpeq_epi8(bytes, lf));
                counts = _mm256_sub_epi8(counts, found);
                union = _mm256_or_si256(union, bytes);
            }
            let sums = std::mem::transmute::<__m256i, [u64; 4]>(_mm256_sad_epu8(counts, zero));
            breaks += sums.iter().sum::<u64>();
            ascii &= _mm256_movemask_epi8(union) == 0;
        }
    }
    // The lanes count a CR one byte late, so the two ends need a correction.
    let is_cr = |index: usize| (text[index] == b'\r') as u64;
    (breaks + is_cr(whole) - is_cr(0), ascii)
}
