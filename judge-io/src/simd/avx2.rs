//! The AVX2 instruction set: 32 bytes, or four tokens, at a time.
//!
//! ```text
//! list:   for each 32 bytes:
//!             edges = blanks(bytes) and not blanks(the bytes before them), or the other way round
//!             pack the positions of the edges, with a shuffle from a table
//! align:  load from each token's start, and turn the characters into digits
//!         clear a minus sign, and remember it
//!         move the digits right, which pushes out all that follows the token
//! fold:   multiply and add neighbours, three times or more
//!         a byte above 9 leaves the token undecoded
//! ```
//!
//! The token `-4071`, in its 64-bit lane of a kernel for one group:
//!
//! ```text
//! load            '-' '4' '0' '7' '1' ' ' '9' '9'
//! from_ascii       29   4   0   7   1  16   9   9
//! take_signs        0   4   0   7   1  16   9   9     negative = -1
//! shift by 8 - 5    0   0   0   0   4   0   7   1
//! twos                  0       0      40      71
//! fours                         0            4071
//! join                                       4071
//! (x + negative) ^ negative                 -4071
//! ```
//!
//! With two groups, a token has half a vector, and a shuffle moves it. With three, its last sixteen
//! bytes are loaded from its end, and the lane above holds what comes before them.

use super::cpu::Avx2;
use super::isa::{Batch, Edge, Isa, Shape, BATCH, GROUP, LONG};
use crate::window::UNDECODED;
#[cfg(target_arch = "x86")]
use std::arch::x86::*;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;
use std::mem::transmute;

/// As a shuffle, this repeats the ninth of sixteen bytes.
const EIGHTS: i64 = 0x0808_0808_0808_0808;

/// The minus sign, after `from_ascii`.
const MINUS: i64 = (b'-' ^ b'0') as i64;

/// For each choice among eight 16-bit lanes, the shuffle that packs the chosen ones.
static PACK: [[u16; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 1_usize;
    while byte < 256 {
        let (mut bits, mut slot) = (byte, 0);
        while bits != 0 {
            table[byte][slot] = bits.trailing_zeros() as u16 * 0x0202 + 0x0100;
            bits &= bits - 1;
            slot += 1;
        }
        byte += 1;
    }
    table
};

/// Digit values, with zeros in front.
#[derive(Clone, Copy, Debug)]
pub(super) struct Aligned {
    /// The last sixteen digits, of the even tokens and of the odd ones. Unused for one group.
    tails: [__m256i; 2],
    /// The eight before those, or the only eight. From here on, a token has a 64-bit lane.
    head: __m256i,
    negative: __m256i,
    lengths: __m256i,
}

impl Isa for Avx2 {
    type Aligned = Aligned;

    /// No two neighbours are the same edge, so each 16-bit lane has at most one position to give.
    #[inline(always)]
    unsafe fn list(self, edge: Edge, text: &[u8], slots: *mut u16) -> (usize, bool) {
        let mut evens =
            _mm256_setr_epi16(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
        let (mut next, mut doubled) = (slots, lanes(0));
        for chunk in 0..(text.len() - 1) / 32 {
            let at = text.as_ptr().add(32 * chunk);
            let (before, blank) = (blanks(at), blanks(at.add(1)));
            doubled = _mm256_or_si256(doubled, _mm256_and_si256(before, blank));
            let edges = match edge {
                Edge::Start => _mm256_andnot_si256(blank, before),
                Edge::End => _mm256_andnot_si256(before, blank),
            };
            let positions = _mm256_add_epi16(evens, _mm256_srli_epi16(edges, 15));
            let found = _mm256_abs_epi16(edges);
            let chosen = _mm256_movemask_epi8(_mm256_packus_epi16(found, found)) as u32;
            next = pack(_mm256_castsi256_si128(positions), chosen & 0xFF, next);
            next = pack(_mm256_extracti128_si256(positions, 1), chosen >> 24, next);
            evens = _mm256_add_epi16(evens, _mm256_set1_epi16(32));
        }
        (
            (next as usize - slots as usize) / 2,
            _mm256_movemask_epi8(doubled) != 0,
        )
    }

    #[inline(always)]
    unsafe fn align(self, text: *const u8, batch: Batch, shape: Shape) -> Aligned {
        let zero = lanes(0);
        let start = |token: usize| text.add(batch.starts[token] as usize);
        let lengths = _mm256_cvtepu16_epi64(_mm_loadl_epi64(batch.lengths.as_ptr().cast()));
        let (mut tails, mut head) = ([zero; 2], zero);
        let signs = if shape.groups == 2 {
            let [even, odd] = sixteens(start);
            let minus = _mm256_setr_epi64x(MINUS, 0, MINUS, 0);
            let (even, even_signs) = take_signs(from_ascii(even), minus, shape);
            let (odd, odd_signs) = take_signs(from_ascii(odd), minus, shape);
            let moves = places(lengths);
            tails = [
                _mm256_shuffle_epi8(even, moves[0]),
                _mm256_shuffle_epi8(odd, moves[1]),
            ];
            _mm256_unpacklo_epi64(even_signs, odd_signs)
        } else {
            let word = |token| (start(token) as *const i64).read_unaligned();
            let words = _mm256_setr_epi64x(word(0), word(1), word(2), word(3));
            let (digits, signs) = take_signs(from_ascii(words), lanes(MINUS), shape);
            let missing = _mm256_sub_epi64(lanes((GROUP * shape.groups) as i64), lengths);
            head = _mm256_sllv_epi64(digits, _mm256_slli_epi64(missing, 3));
            signs
        };
        if shape.groups == 3 {
            let bytes = sixteens(|token| text.add(batch.ends[token] as usize).sub(2 * GROUP));
            // A sign's mask is -1, which takes it off the length.
            let places = places(_mm256_add_epi8(lengths, signs));
            for half in 0..2 {
                let outside = _mm256_cmpgt_epi8(zero, places[half]);
                tails[half] = _mm256_andnot_si256(outside, from_ascii(bytes[half]));
            }
        }
        let negative = _mm256_shuffle_epi8(signs, _mm256_setr_epi64x(0, EIGHTS, 0, EIGHTS));
        Aligned {
            tails,
            head,
            negative,
            lengths,
        }
    }

    #[inline(always)]
    fn fold(self, aligned: Aligned, shape: Shape) -> ([i64; BATCH], i32) {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe {
            let ([even, odd], head) = (aligned.tails, aligned.head);
            let zero = lanes(0);
            let (mut magnitude, mut junk) = if shape.groups == 1 {
                (join(fours(head), 10_000), above_nine(head))
            } else {
                let packed = _mm256_packus_epi32(fours(even), fours(odd));
                let eights = _mm256_madd_epi16(packed, _mm256_set1_epi32(1 << 16 | 10_000));
                (
                    join(eights, 100_000_000),
                    _mm256_packs_epi16(above_nine(even), above_nine(odd)),
                )
            };
            // Negative for a token that is left undecoded.
            let mut doubt = zero;
            if shape.groups == 3 {
                // 10^16 is too wide for a multiplier, so it is applied as 5^8 * 5^8 * 2^16.
                let (top, fives) = (_mm256_srli_epi64(fours(head), 32), lanes(390_625));
                let scaled = _mm256_mul_epu32(_mm256_mul_epu32(top, fives), fives);
                magnitude = _mm256_add_epi64(magnitude, _mm256_slli_epi64(scaled, 16));
                // The head may hold three digits, and nineteen can overflow only into the sign bit.
                junk = _mm256_or_si256(junk, _mm256_subs_epu8(head, lanes(0x09_0909 << 40)));
                junk = _mm256_or_si256(
                    junk,
                    _mm256_subs_epu16(aligned.lengths, lanes(LONG as i64 - 1)),
                );
                doubt = magnitude;
            }
            let mut value = magnitude;
            if shape.signed {
                // This goes below zero for `-` and `-0`, which are for std to judge.
                let less_sign = _mm256_add_epi64(magnitude, aligned.negative);
                doubt = _mm256_or_si256(doubt, less_sign);
                value = _mm256_xor_si256(less_sign, aligned.negative);
            }
            let decoded = _mm256_andnot_si256(doubt, _mm256_cmpeq_epi64(junk, zero));
            let cast = _mm256_castsi256_pd;
            let values = _mm256_blendv_pd(cast(lanes(UNDECODED)), cast(value), cast(decoded));
            (
                transmute::<__m256d, [i64; BATCH]>(values),
                _mm256_movemask_pd(cast(decoded)),
            )
        }
    }
}

/// The value in each 64-bit lane.
///
/// # Safety
/// The CPU has AVX2.
#[inline(always)]
unsafe fn lanes(value: i64) -> __m256i {
    _mm256_set1_epi64x(value)
}

/// The blanks differ in their low four bits, so a byte is one if it finds itself in this table.
///
/// # Safety
/// The CPU has AVX2, and 32 bytes can be read at `at`.
#[inline(always)]
unsafe fn blanks(at: *const u8) -> __m256i {
    let table = _mm_loadu_si128(b" \0\0\0\0\0\0\0\0\t\n\0\x0C\r\0\0".as_ptr() as *const __m128i);
    let bytes = _mm256_loadu_si256(at.cast());
    let found = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table), bytes);
    _mm256_cmpeq_epi8(found, bytes)
}

/// Writes the `chosen` lanes at `next`, and returns where they end.
///
/// # Safety
/// The CPU has AVX2, and `next` has room for eight values.
#[inline(always)]
unsafe fn pack(lanes: __m128i, chosen: u32, next: *mut u16) -> *mut u16 {
    let order = _mm_loadu_si128(PACK[chosen as usize].as_ptr().cast());
    _mm_storeu_si128(next.cast(), _mm_shuffle_epi8(lanes, order));
    next.add(chosen.count_ones() as usize)
}

/// The sixteen bytes `at` each token: the even tokens' in one vector, the odd ones' in the other.
///
/// # Safety
/// The CPU has AVX2, and sixteen bytes can be read at each of the four pointers.
#[inline(always)]
unsafe fn sixteens(at: impl Fn(usize) -> *const u8) -> [__m256i; 2] {
    [
        _mm256_loadu2_m128i(at(2).cast(), at(0).cast()),
        _mm256_loadu2_m128i(at(3).cast(), at(1).cast()),
    ]
}

/// `digits` with zeros where they match `minus`, and the mask of those bytes. `minus` has a sign
/// for each token's first byte; the other bytes match zeros, which clearing leaves as they are.
///
/// # Safety
/// The CPU has AVX2.
#[inline(always)]
unsafe fn take_signs(digits: __m256i, minus: __m256i, shape: Shape) -> (__m256i, __m256i) {
    if !shape.signed {
        return (digits, lanes(0));
    }
    let signs = _mm256_cmpeq_epi8(digits, minus);
    (_mm256_andnot_si256(signs, digits), signs)
}

/// Not zero where a byte is no digit.
///
/// # Safety
/// The CPU has AVX2.
#[inline(always)]
unsafe fn above_nine(digits: __m256i) -> __m256i {
    _mm256_subs_epu8(digits, _mm256_set1_epi8(9))
}

/// Turns `0` to `9` into their values, and any other byte into more than 9.
///
/// # Safety
/// The CPU has AVX2.
#[inline(always)]
unsafe fn from_ascii(bytes: __m256i) -> __m256i {
    _mm256_xor_si256(bytes, _mm256_set1_epi8(b'0' as i8))
}

/// Folds digits in fours, each into a 32-bit half of its lane.
///
/// # Safety
/// The CPU has AVX2.
#[inline(always)]
unsafe fn fours(digits: __m256i) -> __m256i {
    let twos = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10));
    _mm256_madd_epi16(twos, _mm256_set1_epi32(1 << 16 | 100))
}

/// Each lane's first half times `scale`, plus its second.
///
/// # Safety
/// The CPU has AVX2.
#[inline(always)]
unsafe fn join(halves: __m256i, scale: i64) -> __m256i {
    _mm256_add_epi64(
        _mm256_mul_epu32(halves, lanes(scale)),
        _mm256_srli_epi64(halves, 32),
    )
}

/// For the even tokens and for the odd ones: with a token moved to the end of sixteen bytes, which
/// of its bytes is at each place. It is negative before the token.
///
/// # Safety
/// The CPU has AVX2.
#[inline(always)]
unsafe fn places(lengths: __m256i) -> [__m256i; 2] {
    let back = _mm_setr_epi8(16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1);
    let back = _mm256_broadcastsi128_si256(back);
    [
        _mm256_sub_epi8(_mm256_shuffle_epi8(lengths, lanes(0)), back),
        _mm256_sub_epi8(_mm256_shuffle_epi8(lengths, lanes(EIGHTS)), back),
    ]
}
