//! The instruction set of every CPU: eight bytes at a time in a `u64`.

use super::{Batch, Edge, Isa, Shape, BATCH, BLOCK, GROUP};
use crate::read::bytes::is_blank;
use crate::read::window::UNDECODED;
use std::convert::TryInto;

/// A one in each byte.
const BYTES: u64 = !0 / 0xFF;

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

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Portable {
    /// The value of a token, or `UNDECODED`.
    #[inline(always)]
    unsafe fn decode(text: *const u8, batch: Batch, token: usize, shape: Shape) -> i64 {
        // An empty token starts at a blank, so a sign never makes the length negative.
        let sign = (shape.signed && *text.add(batch.starts[token] as usize) == b'-') as i64;
        let length = batch.lengths[token] as usize - sign as usize;
        let end = batch.ends[token] as usize;
        let (mut magnitude, mut above_nine) = (0_i64, 0);
        for group in (1..shape.groups + 1).rev() {
            let bytes = *(text.add(end).sub(GROUP * group) as *const [u8; GROUP]);
            let outside = (GROUP * group).saturating_sub(length);
            let kept = (!0_u64).checked_shl(8 * outside as u32).unwrap_or(0);
            let digits = (u64::from_le_bytes(bytes) ^ (BYTES * b'0' as u64)) & kept;
            above_nine |= digits.wrapping_add(BYTES * (0x80 - 10)) | digits;
            magnitude = magnitude
                .wrapping_mul(100_000_000)
                .wrapping_add(eight(digits));
        }
        // Nineteen digits can overflow only into the sign bit. `-` and `-0` are for std to judge.
        let fits = (shape.groups < 3 || length <= 19) & (magnitude >= sign);
        if fits & (above_nine & (BYTES * 0x80) == 0) {
            (magnitude - sign) ^ -sign
        } else {
            UNDECODED
        }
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
            let blank = blanks(block.try_into().unwrap());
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

    #[inline(always)]
    fn tally(self, text: &[u8]) -> (u64, bool) {
        let (mut breaks, mut union) = (0_u16, 0);
        for (&before, &byte) in text.iter().zip(&text[1..]) {
            breaks += ((before == b'\r') | (byte == b'\n')) as u16;
            union |= byte;
        }
        (breaks as u64, union.is_ascii())
    }

    /// Four scalar chains already keep the CPU busy, so this does all the work.
    #[inline(always)]
    unsafe fn align(self, text: *const u8, batch: Batch, shape: Shape) -> [i64; BATCH] {
        let mut values = [0; BATCH];
        for (token, value) in values.iter_mut().enumerate() {
            *value = Self::decode(text, batch, token, shape);
        }
        values
    }

    #[inline(always)]
    unsafe fn fold(self, values: [i64; BATCH], _: Shape) -> ([i64; BATCH], i32) {
        let bit = |bits, &value| bits << 1 | (value != UNDECODED) as i32;
        (values, values.iter().rev().fold(0, bit))
    }
}

/// Folds eight digits in twos, fours and eights.
#[inline]
fn eight(digits: u64) -> i64 {
    let twos = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00FF_00FF_00FF_00FF;
    let fours = twos.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_FFFF_0000_FFFF;
    (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as i64
}

/// A bit for each byte of `block` that is a blank.
#[inline(always)]
fn blanks(block: &[u8; BLOCK]) -> u64 {
    /// Multiplying by this gathers the low bits of eight bytes in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;

    let mut flags = [0; BLOCK];
    for (flag, &byte) in flags.iter_mut().zip(block.iter()) {
        *flag = is_blank(byte) as u8;
    }
    flags.chunks_exact(8).rev().fold(0, |mask, eight| {
        mask << 8 | u64::from_le_bytes(eight.try_into().unwrap()).wrapping_mul(GATHER) >> 56
    })
}
