//! Many integers to decimal at once, in plain loops of shapes that the compiler vectorises.

use super::GROUP;
use std::convert::TryInto;

/// Integers converted together.
pub(super) const CAPACITY: usize = 256;

/// Groups of eight digits in the largest `u64`.
const GROUPS: usize = 3;

/// Bytes readable after the last digit.
pub(super) const SLACK: usize = 32;

pub(super) const E8: u64 = 100_000_000;

/// The same numbers in base 10^8, 10^4, 100 and 10.
pub(super) struct Digits {
    eights: [u32; GROUPS * CAPACITY],
    fours: [u8; 4 * GROUPS * CAPACITY],
    twos: [u8; 4 * GROUPS * CAPACITY],
    pub ascii: [u8; GROUP * GROUPS * CAPACITY + SLACK],
}

impl Digits {
    pub const BLANK: Digits = Digits {
        eights: [0; GROUPS * CAPACITY],
        fours: [0; 4 * GROUPS * CAPACITY],
        twos: [0; 4 * GROUPS * CAPACITY],
        ascii: [0; GROUP * GROUPS * CAPACITY + SLACK],
    };

    /// Fills `ascii` with `groups` groups for each magnitude, leading zeros included.
    #[inline(always)]
    pub fn spell(&mut self, magnitudes: &[u64], groups: usize) {
        for (eights, &magnitude) in self.eights.chunks_exact_mut(groups).zip(magnitudes) {
            let mut rest = magnitude;
            for eight in eights[1..].iter_mut().rev() {
                *eight = (rest % E8) as u32;
                rest /= E8;
            }
            eights[0] = rest as u32;
        }
        let count = groups * magnitudes.len();
        for (fours, &eight) in self.fours.chunks_exact_mut(4).zip(&self.eights[..count]) {
            let high = eight / 10_000;
            let both = (eight << 16).wrapping_sub(high.wrapping_mul((10_000 << 16) - 1));
            fours.copy_from_slice(&both.to_le_bytes());
        }
        for (twos, four) in self
            .twos
            .chunks_exact_mut(2)
            .zip(self.fours[..4 * count].chunks_exact(2))
        {
            let four = u16::from_le_bytes(four.try_into().unwrap());
            twos.copy_from_slice(&split(four, four / 100, 100).to_le_bytes());
        }
        for (ascii, &two) in self.ascii.chunks_exact_mut(2).zip(&self.twos[..4 * count]) {
            // Written as a division, this would be narrowed to bytes, which have no multiply.
            let tens = ((two as u32 * ((1 << 16) / 10 + 1)) >> 16) as u16;
            let digits = split(two as u16, tens, 10) | u16::from_le_bytes(*b"00");
            ascii.copy_from_slice(&digits.to_le_bytes());
        }
    }
}

/// The quotient in the low byte, and the remainder in the high one.
#[inline]
fn split(value: u16, quotient: u16, divisor: u16) -> u16 {
    (value << 8).wrapping_sub(quotient.wrapping_mul((divisor << 8) - 1))
}

#[inline(always)]
pub(super) fn count_digits(magnitude: u64) -> usize {
    /// By leading zero bits: the fewest digits, and the greatest number that has no more.
    static BOUNDS: ([u8; 65], [u64; 65]) = {
        let mut bounds = ([1; 65], [9; 65]);
        let mut zeros = 63;
        while zeros > 0 {
            zeros -= 1;
            let (digits, greatest) = (bounds.0[zeros + 1], bounds.1[zeros + 1]);
            let longer = 1 << (63 - zeros) > greatest;
            bounds.0[zeros] = digits + longer as u8;
            bounds.1[zeros] = if longer { greatest * 10 + 9 } else { greatest };
        }
        bounds
    };
    let zeros = magnitude.leading_zeros() as usize;
    BOUNDS.0[zeros] as usize + (magnitude > BOUNDS.1[zeros]) as usize
}
