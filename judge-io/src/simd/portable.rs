//! The instruction set of every CPU: eight bytes at a time in a `u64`.
//!
//! ```text
//! list:   for each 64 bytes, make a bit mask of the edges
//!             for each byte of the mask, append the positions of its bits from a table
//! align:  for each token, load groups of eight bytes back from its end
//!             clear all that comes before its digits, and join them
//! ```
//!
//! The token `-4071`, in a kernel for one group:
//!
//! ```text
//! load            '9' '9' ' ' '-' '4' '0' '7' '1'     sign = 1
//! ^ ZEROS           9   9  16  29   4   0   7   1
//! & kept            0   0   0   0   4   0   7   1
//! join_digits                                4071
//! (x - sign) ^ -sign                        -4071
//! ```

use super::isa::{Batch, Edge, Isa, Shape, BATCH, GROUP};
use crate::bytes::{blank_mask, is_blank, BLOCK};
use crate::window::UNDECODED;

/// A one in each of four 16-bit lanes.
const LANES: u64 = !0 / 0xFFFF;

/// For each byte, the positions of its first four set bits, the first in the lowest lane.
static SET_BITS: [u64; 256] = {
    let mut table = [0; 256];
    let mut byte = 1_usize;
    while byte < 256 {
        table[byte] = table[byte & (byte - 1)] << 16 | byte.trailing_zeros() as u64;
        byte += 1;
    }
    table
};

#[derive(Clone, Copy, Debug)]
pub(super) struct Portable;

impl Portable {
    /// The value of a token, or `None`.
    ///
    /// # Safety
    /// As for `Isa::align`.
    #[inline(always)]
    unsafe fn decode(text: *const u8, batch: Batch, token: usize, shape: Shape) -> Option<i64> {
        // An empty token starts at a blank, so a sign never makes the length negative.
        let sign = (shape.signed && *text.add(batch.starts[token] as usize) == b'-') as i64;
        let length = batch.lengths[token] as usize - sign as usize;
        let end = batch.ends[token] as usize;
        let mut magnitude = 0_i64;
        for group in (1..shape.groups + 1).rev() {
            let bytes = *(text.add(end).sub(GROUP * group) as *const [u8; GROUP]);
            let outside = (GROUP * group).saturating_sub(length);
            let kept = (!0_u64).checked_shl(8 * outside as u32).unwrap_or(0);
            let value = join_digits((u64::from_le_bytes(bytes) ^ ZEROS) & kept)? as i64;
            magnitude = magnitude.wrapping_mul(100_000_000).wrapping_add(value);
        }
        // Nineteen digits can overflow only into the sign bit. `-` and `-0` are for std to judge.
        let fits = (shape.groups < 3 || length <= 19) & (magnitude >= sign);
        Some(magnitude.wrapping_sub(sign) ^ -sign).filter(|_| fits)
    }
}

impl Isa for Portable {
    type Aligned = [i64; BATCH];

    /// No two neighbours are the same edge, so eight bytes have at most four.
    #[inline(always)]
    unsafe fn list(self, edge: Edge, text: &[u8], slots: *mut u16) -> (usize, bool) {
        let (mut found, mut offset, mut doubled) = (0, 0, 0);
        let mut carry = is_blank(text[0]) as u64;
        for block in text[1..].chunks_exact(BLOCK) {
            let blank = blank_mask(block);
            let before = blank << 1 | carry;
            carry = blank >> (BLOCK - 1);
            doubled |= before & blank;
            let edges = match edge {
                Edge::Start => before & !blank,
                Edge::End => blank & !before,
            };
            for &byte in &edges.to_le_bytes() {
                let positions = SET_BITS[byte as usize] + offset;
                for lane in 0..4 {
                    *slots.add(found + lane) = (positions >> (16 * lane)) as u16;
                }
                found += byte.count_ones() as usize;
                offset += 8 * LANES;
            }
        }
        (found, doubled != 0)
    }

    /// Four scalar chains already keep the CPU busy, so this does all the work.
    #[inline(always)]
    unsafe fn align(self, text: *const u8, batch: Batch, shape: Shape) -> [i64; BATCH] {
        let mut values = [0; BATCH];
        for (token, value) in values.iter_mut().enumerate() {
            *value = Self::decode(text, batch, token, shape).unwrap_or(UNDECODED);
        }
        values
    }

    #[inline(always)]
    fn fold(self, values: [i64; BATCH], _: Shape) -> ([i64; BATCH], i32) {
        let bit = |bits, &value| bits << 1 | (value != UNDECODED) as i32;
        (values, values.iter().rev().fold(0, bit))
    }
}

/// Eight times the character `0`.
const ZEROS: u64 = 0x3030_3030_3030_3030;

/// The number that eight digits spell, or `None` if a byte is above 9. The first digit is in the
/// lowest byte. Neighbours are joined in three steps: `1 2 3 4 5 6 7 8`, `12 34 56 78`,
/// `1234 5678`, `12345678`.
#[inline(always)]
fn join_digits(digits: u64) -> Option<u64> {
    let above_nine = (digits.wrapping_add(0x7676_7676_7676_7676) | digits) & 0x8080_8080_8080_8080;
    let twos = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00FF_00FF_00FF_00FF;
    let fours = twos.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_FFFF_0000_FFFF;
    Some(fours.wrapping_mul(10_000 << 32 | 1) >> 32).filter(|_| above_nine == 0)
}
