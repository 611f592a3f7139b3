//! The integers of a batch in decimal, with AVX2.
//!
//! ```text
//! if all are below 1000, with only separators between: see `avx2_short`
//! else if all are below 1024: take each one's text from a table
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

use super::avx2_short::write_eight;
use super::batch::{Frame, Part, NUMBERS};
use crate::output::digits::E8;
#[cfg(target_arch = "x86")]
use std::arch::x86::*;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;
use std::mem::MaybeUninit;

/// Groups in a vector.
const LANES: usize = 4;

/// Groups spelled together. The CPU works on some vectors while the others wait for a product.
const STEP: usize = 4 * LANES;

/// Room for three groups of each integer, and for one step past their end.
const GROUPS: usize = 3 * NUMBERS + STEP;

type Digits = (*const u8, usize);

/// The digits of the small integers, and in the last byte how many there are.
static SMALL: [[u8; 8]; 1024] = {
    let mut table = [[0; 8]; 1024];
    let mut value = 0;
    while value < table.len() {
        let mut text = if value < 10 {
            [0; 8]
        } else {
            table[value / 10]
        };
        text[text[7] as usize] = b'0' + (value % 10) as u8;
        text[7] += 1;
        table[value] = text;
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
        // With 24 more, 1000 is the first value to reach the next bit.
        let is_short = part
            .values
            .iter()
            .fold(0, |bits, value| bits | (value + 24))
            < 1024;
        join(part, output, 4, is_short, |index| {
            let text = SMALL.get_unchecked(*part.values.get_unchecked(index) as usize);
            (text.as_ptr(), text[7] as usize)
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
        let first = groups.add(index * width);
        let high = value / E8;
        // 10^8 is 2^8 * 390625, and after the shift a cheaper 32-bit division will do.
        let top = ((high >> 8) as u32 / 390_625) as u64;
        match width {
            1 => first.write(value),
            2 => (first as *mut [u64; 2]).write([high, value % E8]),
            _ => (first as *mut [u64; 3]).write([top, high - top * E8, value % E8]),
        }
    }
    let count = width * part.values.len();
    groups.add(count).write_bytes(0, STEP);

    // A byte for each group, with a bit for each digit.
    let mut not_zero = [0_u8; GROUPS];
    let not_zero = not_zero.as_mut_ptr();
    for step in (0..count).step_by(STEP) {
        let mut vectors = (groups.add(step) as *const [__m256i; STEP / LANES]).read_unaligned();
        spell(&mut vectors);
        for (index, &digits) in vectors.iter().enumerate() {
            let first = step + LANES * index;
            let bits = _mm256_movemask_epi8(_mm256_cmpgt_epi8(digits, _mm256_setzero_si256()));
            (not_zero.add(first) as *mut i32).write_unaligned(bits);
            let text = _mm256_or_si256(digits, _mm256_set1_epi8(b'0' as i8));
            _mm256_storeu_si256(groups.add(first) as *mut __m256i, text);
        }
    }

    join(
        part,
        output,
        (8 * width).next_power_of_two(),
        false,
        |index| {
            let bits = (not_zero.add(index * width) as *const u32).read_unaligned();
            // The last digit is written even if it is zero.
            let zeros = (bits | 1 << (8 * width - 1)).trailing_zeros() as usize;
            let digits = (groups.add(index * width) as *const u8).add(zeros);
            (digits, 8 * width - zeros)
        },
    )
}

/// Turns each 64-bit lane, which is below 10^8, into its eight digits.
///
/// Each step divides by a multiplication and a shift, and puts the remainder above the quotient.
///
/// # Safety
/// The CPU has AVX2.
#[inline(always)]
unsafe fn spell(vectors: &mut [__m256i; STEP / LANES]) {
    for groups in vectors.iter_mut() {
        let high = _mm256_mul_epu32(*groups, _mm256_set1_epi64x((1 << 40) / 10_000 + 1));
        let high = _mm256_srli_epi64(high, 40);
        let low = _mm256_sub_epi64(*groups, _mm256_mul_epu32(high, _mm256_set1_epi64x(10_000)));
        *groups = _mm256_or_si256(high, _mm256_slli_epi64(low, 32));
    }
    for fours in vectors.iter_mut() {
        let high = _mm256_mulhi_epu16(*fours, _mm256_set1_epi16(((1 << 19) / 100 + 1) as i16));
        let high = _mm256_srli_epi16(high, 3);
        let low = _mm256_sub_epi16(*fours, _mm256_mullo_epi16(high, _mm256_set1_epi16(100)));
        *fours = _mm256_or_si256(high, _mm256_slli_epi32(low, 16));
    }
    for twos in vectors.iter_mut() {
        let high = _mm256_mulhi_epu16(*twos, _mm256_set1_epi16(((1 << 16) / 10 + 1) as i16));
        let low = _mm256_sub_epi16(*twos, _mm256_mullo_epi16(high, _mm256_set1_epi16(10)));
        *twos = _mm256_or_si256(high, _mm256_slli_epi16(low, 8));
    }
}

/// Adds `part` to `output`. `digits(index)` gives where an integer's digits are, and how many.
///
/// # Safety
/// `part` comes from a batch and has an integer. No integer has more than `size` digits, `size`
/// bytes can be read from the first of them, and `size` is at most 32. If `is_short`, all the
/// integers are below 1000. The CPU has AVX2.
#[inline(always)]
unsafe fn join(
    part: Part,
    output: &mut Vec<u8>,
    size: usize,
    is_short: bool,
    digits: impl Fn(usize) -> Digits,
) {
    /// Text up to this length is copied with a fixed size too.
    const SHORT: usize = 16;

    let mut copied = part.frames[0].text_end();
    output.extend_from_slice(&part.text[part.text_start..copied]);
    output.reserve(part.text.len() - copied + 22 * part.values.len() + 32);
    let start = output.as_mut_ptr();
    let mut end = start.add(output.len());

    // Most batches have no text, no signs, and a separator after each integer.
    let usual = (part.frames[0].0 & Frame::TEXT_END) | Frame::HAS_SEPARATOR;
    let unusual = part
        .frames
        .iter()
        .fold(0, |bits, frame| bits | (frame.0 ^ usual))
        >> 8;
    let write = |end: *mut u8, index: usize, frame: Frame| {
        let (text, length) = digits(index);
        end.copy_from_nonoverlapping(text, size);
        *end.add(length) = frame.separator();
        end.add(length)
    };
    if unusual == 0 {
        let done = if is_short {
            part.values.len() / 8 * 8
        } else {
            0
        };
        for first in (0..done).step_by(8) {
            end = write_eight(
                part.values.as_ptr().add(first),
                part.frames.as_ptr().add(first),
                end,
            );
        }
        for (index, &frame) in part.frames.iter().enumerate().skip(done) {
            end = write(end, index, frame).add(1);
        }
    } else {
        for (index, &frame) in part.frames.iter().enumerate() {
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
            end = write(end.add(frame.has(Frame::HAS_MINUS) as usize), index, frame);
            end = end.add(frame.has(Frame::HAS_SEPARATOR) as usize);
        }
    }
    output.set_len(end as usize - start as usize);
    output.extend_from_slice(&part.text[copied..]);
}
