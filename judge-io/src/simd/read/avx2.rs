//! The AVX2 instruction set: 32 bytes, or four tokens, at a time.

use self::{
    _mm256_andnot_si256 as not_and, _mm256_cmpeq_epi8 as equal, _mm256_movemask_epi8 as top_bits,
    _mm256_mul_epu32 as times, _mm256_or_si256 as or, _mm256_set1_epi8 as splat,
    _mm256_shuffle_epi8 as shuffle,
};
use super::portable::Portable;
use super::{Batch, Edge, Isa, Shape, BATCH, BLOCK, GROUP, LONG};
use crate::read::window::UNDECODED;
use crate::simd::cpu::Avx2;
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
#[derive(Clone, Copy)]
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
            doubled = or(doubled, _mm256_and_si256(before, blank));
            let edges = match edge {
                Edge::Start => not_and(blank, before),
                Edge::End => not_and(before, blank),
            };
            let positions = _mm256_add_epi16(evens, _mm256_srli_epi16(edges, 15));
            let found = _mm256_abs_epi16(edges);
            let chosen = top_bits(_mm256_packus_epi16(found, found)) as u32;
            next = pack(_mm256_castsi256_si128(positions), chosen & 0xFF, next);
            next = pack(_mm256_extracti128_si256(positions, 1), chosen >> 24, next);
            evens = _mm256_add_epi16(evens, _mm256_set1_epi16(32));
        }
        ((next as usize - slots as usize) / 2, top_bits(doubled) != 0)
    }

    #[inline(always)]
    fn tally(self, text: &[u8]) -> (u64, bool) {
        let whole = (text.len() - 1) / BLOCK * BLOCK;
        let (breaks, ascii) = Portable.tally(&text[whole..]);
        // SAFETY: `self` proves AVX2, and no load passes `text[whole]`.
        unsafe {
            let (mut counts, mut union) = (lanes(0), lanes(0));
            for block in 0..whole / BLOCK {
                let at = text.as_ptr().add(BLOCK * block);
                let (first, second) = (load(at.add(1)), load(at.add(33)));
                let found = _mm256_add_epi8(
                    ends_break(load(at), first),
                    ends_break(load(at.add(32)), second),
                );
                counts = _mm256_sub_epi8(counts, found);
                union = or(union, or(first, second));
            }
            let sums = transmute::<__m256i, [u64; 4]>(_mm256_sad_epu8(counts, lanes(0)));
            (
                breaks + sums.iter().sum::<u64>(),
                ascii && top_bits(union) == 0,
            )
        }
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
            tails = [shuffle(even, moves[0]), shuffle(odd, moves[1])];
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
                tails[half] = not_and(outside, from_ascii(bytes[half]));
            }
        }
        let negative = shuffle(signs, _mm256_setr_epi64x(0, EIGHTS, 0, EIGHTS));
        Aligned {
            tails,
            head,
            negative,
            lengths,
        }
    }

    #[inline(always)]
    unsafe fn fold(self, aligned: Aligned, shape: Shape) -> ([i64; BATCH], i32) {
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
            let scaled = times(times(top, fives), fives);
            magnitude = _mm256_add_epi64(magnitude, _mm256_slli_epi64(scaled, 16));
            // The head may hold three digits, and nineteen can overflow only into the sign bit.
            junk = or(junk, _mm256_subs_epu8(head, lanes(0x09_0909 << 40)));
            junk = or(
                junk,
                _mm256_subs_epu16(aligned.lengths, lanes(LONG as i64 - 1)),
            );
            doubt = magnitude;
        }
        let mut value = magnitude;
        if shape.signed {
            // This goes below zero for `-` and `-0`, which are for std to judge.
            let less_sign = _mm256_add_epi64(magnitude, aligned.negative);
            doubt = or(doubt, less_sign);
            value = _mm256_xor_si256(less_sign, aligned.negative);
        }
        let decoded = not_and(doubt, _mm256_cmpeq_epi64(junk, zero));
        let cast = _mm256_castsi256_pd;
        let values = _mm256_blendv_pd(cast(lanes(UNDECODED)), cast(value), cast(decoded));
        (
            transmute::<__m256d, [i64; BATCH]>(values),
            _mm256_movemask_pd(cast(decoded)),
        )
    }
}

#[inline(always)]
unsafe fn lanes(value: i64) -> __m256i {
    _mm256_set1_epi64x(value)
}

#[inline(always)]
unsafe fn load(at: *const u8) -> __m256i {
    _mm256_loadu_si256(at.cast())
}

#[inline(always)]
unsafe fn ends_break(before: __m256i, bytes: __m256i) -> __m256i {
    or(
        equal(before, splat(b'\r' as i8)),
        equal(bytes, splat(b'\n' as i8)),
    )
}

/// The blanks differ in their low four bits, so a byte is one if it finds itself in this table.
#[inline(always)]
unsafe fn blanks(at: *const u8) -> __m256i {
    let table = _mm_loadu_si128(b" \0\0\0\0\0\0\0\0\t\n\0\x0C\r\0\0".as_ptr() as *const __m128i);
    let bytes = load(at);
    let found = shuffle(_mm256_broadcastsi128_si256(table), bytes);
    equal(found, bytes)
}

/// Writes the `chosen` lanes at `next`, and returns where they end.
#[inline(always)]
unsafe fn pack(lanes: __m128i, chosen: u32, next: *mut u16) -> *mut u16 {
    let order = _mm_loadu_si128(PACK[chosen as usize].as_ptr().cast());
    _mm_storeu_si128(next.cast(), _mm_shuffle_epi8(lanes, order));
    next.add(chosen.count_ones() as usize)
}

/// The sixteen bytes `at` each token: the even tokens' in one vector, the odd ones' in the other.
#[inline(always)]
unsafe fn sixteens(at: impl Fn(usize) -> *const u8) -> [__m256i; 2] {
    [
        _mm256_loadu2_m128i(at(2).cast(), at(0).cast()),
        _mm256_loadu2_m128i(at(3).cast(), at(1).cast()),
    ]
}

/// `digits` with zeros where they match `minus`, and the mask of those bytes. `minus` has a sign
/// for each token's first byte; the other bytes match zeros, which clearing leaves as they are.
#[inline(always)]
unsafe fn take_signs(digits: __m256i, minus: __m256i, shape: Shape) -> (__m256i, __m256i) {
    if !shape.signed {
        return (digits, lanes(0));
    }
    let signs = equal(digits, minus);
    (not_and(signs, digits), signs)
}

#[inline(always)]
unsafe fn above_nine(digits: __m256i) -> __m256i {
    _mm256_subs_epu8(digits, splat(9))
}

#[inline(always)]
unsafe fn from_ascii(bytes: __m256i) -> __m256i {
    _mm256_xor_si256(bytes, splat(b'0' as i8))
}

/// Folds digits in fours, each into a 32-bit half of its lane.
#[inline(always)]
unsafe fn fours(digits: __m256i) -> __m256i {
    let twos = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10));
    _mm256_madd_epi16(twos, _mm256_set1_epi32(1 << 16 | 100))
}

/// Each lane's first half times `scale`, plus its second.
#[inline(always)]
unsafe fn join(halves: __m256i, scale: i64) -> __m256i {
    _mm256_add_epi64(times(halves, lanes(scale)), _mm256_srli_epi64(halves, 32))
}

/// For the even tokens and for the odd ones: with a token moved to the end of sixteen bytes, which
/// of its bytes is at each place. It is negative before the token.
#[inline(always)]
unsafe fn places(lengths: __m256i) -> [__m256i; 2] {
    let back = _mm_setr_epi8(16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1);
    let back = _mm256_broadcastsi128_si256(back);
    [
        _mm256_sub_epi8(shuffle(lengths, lanes(0)), back),
        _mm256_sub_epi8(shuffle(lengths, lanes(EIGHTS)), back),
    ]
}
