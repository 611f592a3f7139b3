//! The integers of a batch in decimal, with AVX2.
//!
//! ```text
//! if all are below 1024: take each one's text from a table
//! else:
//!     split:  cut each into groups of 8 digits, as many groups as the widest needs
//!     spell:  for four groups at a time, halve the lanes three times, down to one digit a byte
//!             note which digits are not zero
//! join:   for each integer:
//!             copy the text before it, and its sign
//!             copy its digits, from the first that is not zero
//!             copy its separator
//! ```
//!
//! The integer 90417, in its 64-bit lane of `spell`, lowest byte first:
//!
//! ```text
//! group       |             90417             |
//! fours       |       9       |      417      |
//! twos        |   0   |   9   |   4   |  17   |
//! digits      | 0 | 0 | 0 | 9 | 0 | 4 | 1 | 7 |
//! not zero      0   0   0   1   0   1   1   1      so `join` skips three
//! ```
//!
//! Nothing branches on the length of one integer. Each copy has a fixed size, and the next piece
//! overwrites what was too much.

use super::batch::{Frame, Part, NUMBERS};
use crate::output::digits::E8;
#[cfg(target_arch = "x86")]
use std::arch::x86::*;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;
use std::mem::MaybeUninit;

/// Groups in a vector.
const LANES: usize = 4;

/// Room for three groups of each integer, and for one load past their end.
const GROUPS: usize = 3 * NUMBERS + LANES;

/// The most that one copy writes.
const COPY: usize = 32;

/// The text of the small integers, from the lowest byte, with its length in the highest.
static SMALL: [u64; 1024] = {
    let mut table = [0; 1024];
    let mut value = 0;
    while value < table.len() {
        let start = if value < 10 { 0 } else { table[value / 10] };
        let last = b'0' as u64 + value as u64 % 10;
        table[value] = start + (last << (8 * (start >> 56))) + (1 << 56);
        value += 1;
    }
    table
};

/// Adds `part` to `output`.
///
/// # Safety
/// The CPU has AVX2, and `part` comes from a batch.
#[inline(always)]
pub(super) unsafe fn merge(part: Part, output: &mut Vec<u8>) {
    // No value is larger than this.
    let union = part.values.iter().fold(0, |union, value| union | value);
    // Each arm becomes its own copy of the loops.
    if union < SMALL.len() as u64 {
        join(part, output, |_, value, target| {
            let text = *SMALL.get_unchecked(value as usize);
            *(target as *mut [u8; 8]) = text.to_le_bytes();
            (text >> 56) as usize
        })
    } else if union < E8 {
        merge_in_groups(part, output, 1)
    } else if union < E8 * E8 {
        merge_in_groups(part, output, 2)
    } else {
        merge_in_groups(part, output, 3)
    }
}

/// # Safety
/// As for [`merge`]. Each value has at most `width` groups, and `width` is 1 to 3.
#[inline(always)]
unsafe fn merge_in_groups(part: Part, output: &mut Vec<u8>, width: usize) {
    let mut groups = MaybeUninit::<[u64; GROUPS]>::uninit();
    let groups = groups.as_mut_ptr() as *mut u64;
    for (index, &value) in part.values.iter().enumerate() {
        let mut rest = value;
        for place in (1..width).rev() {
            groups.add(index * width + place).write(rest % E8);
            rest /= E8;
        }
        groups.add(index * width).write(rest);
    }
    let count = width * part.values.len();
    groups.add(count).write_bytes(0, LANES);

    // A byte for each group, with a bit for each digit.
    let mut not_zero = [0_u8; GROUPS];
    let not_zero = not_zero.as_mut_ptr();
    for first in (0..count).step_by(LANES) {
        let vector = groups.add(first) as *mut __m256i;
        let digits = spell(_mm256_loadu_si256(vector));
        let bits = _mm256_movemask_epi8(_mm256_cmpgt_epi8(digits, _mm256_setzero_si256()));
        (not_zero.add(first) as *mut i32).write_unaligned(bits);
        _mm256_storeu_si256(
            vector,
            _mm256_or_si256(digits, _mm256_set1_epi8(b'0' as i8)),
        );
    }

    join(part, output, |index, _, target| {
        let bits = (not_zero.add(index * width) as *const u32).read_unaligned();
        // The last digit is written even if it is zero.
        let zeros = (bits | 1 << (8 * width - 1)).trailing_zeros() as usize;
        let digits = (groups.add(index * width) as *const u8).add(zeros);
        target.copy_from_nonoverlapping(digits, (8 * width).next_power_of_two());
        8 * width - zeros
    })
}

/// The eight digits of each 64-bit lane, which is below 10^8.
///
/// Each step divides by a multiplication and a shift, and puts the remainder above the quotient.
///
/// # Safety
/// The CPU has AVX2.
#[inline(always)]
unsafe fn spell(groups: __m256i) -> __m256i {
    let high = _mm256_mul_epu32(groups, _mm256_set1_epi64x((1 << 40) / 10_000 + 1));
    let high = _mm256_srli_epi64(high, 40);
    let low = _mm256_sub_epi64(groups, _mm256_mul_epu32(high, _mm256_set1_epi64x(10_000)));
    let fours = _mm256_or_si256(high, _mm256_slli_epi64(low, 32));

    let high = _mm256_mulhi_epu16(fours, _mm256_set1_epi16(((1 << 19) / 100 + 1) as i16));
    let high = _mm256_srli_epi16(high, 3);
    let low = _mm256_sub_epi16(fours, _mm256_mullo_epi16(high, _mm256_set1_epi16(100)));
    let twos = _mm256_or_si256(high, _mm256_slli_epi32(low, 16));

    let high = _mm256_mulhi_epu16(twos, _mm256_set1_epi16(((1 << 16) / 10 + 1) as i16));
    let low = _mm256_sub_epi16(twos, _mm256_mullo_epi16(high, _mm256_set1_epi16(10)));
    _mm256_or_si256(high, _mm256_slli_epi16(low, 8))
}

/// Adds `part` to `output`. `digits(index, value, target)` writes an integer and gives its length.
///
/// # Safety
/// `part` comes from a batch and has an integer. `digits` writes at most `COPY` bytes, and gives
/// at most 20.
#[inline(always)]
unsafe fn join(part: Part, output: &mut Vec<u8>, digits: impl Fn(usize, u64, *mut u8) -> usize) {
    /// Text up to this length is copied with a fixed size too.
    const SHORT: usize = 16;

    let mut copied = part.frames[0].text_end();
    output.extend_from_slice(&part.text[part.text_start..copied]);
    output.reserve(part.text.len() - copied + 22 * part.values.len() + COPY);
    let start = output.as_mut_ptr();
    let mut end = start.add(output.len());

    // Most batches have no text, no signs, and a separator after each integer.
    let usual = (part.frames[0].0 & Frame::TEXT_END) | Frame::HAS_SEPARATOR;
    let unusual = part
        .frames
        .iter()
        .fold(0, |bits, frame| bits | (frame.0 ^ usual))
        >> 8;
    let integers = part.values.iter().zip(part.frames).enumerate();
    if unusual == 0 {
        for (index, (&value, &frame)) in integers {
            end = end.add(digits(index, value, end));
            *end = frame.separator();
            end = end.add(1);
        }
    } else {
        for (index, (&value, &frame)) in integers {
            if frame.text_end() != copied {
                let (text, length) = (part.text.as_ptr().add(copied), frame.text_end() - copied);
                if length <= SHORT && copied + SHORT <= part.text.len() {
                    end.copy_from_nonoverlapping(text, SHORT);
                } else {
                    end.copy_from_nonoverlapping(text, length);
                }
                end = end.add(length);
                copied += length;
            }
            *end = b'-';
            end = end.add(frame.has(Frame::HAS_MINUS) as usize);
            end = end.add(digits(index, value, end));
            *end = frame.separator();
            end = end.add(frame.has(Frame::HAS_SEPARATOR) as usize);
        }
    }
    output.set_len(end as usize - start as usize);
    output.extend_from_slice(&part.text[copied..]);
}
