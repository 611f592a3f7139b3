//! Integers in decimal, eight digits at a time.

use super::print::Print;
use super::writer::Writer;
use std::io::Write;

macro_rules! integers {
    ($($integer:ident)*) => {$(
        impl Print for $integer {
            #[inline(always)]
            fn print<W: Write>(&self, separator: Option<u8>, output: &mut Writer<W>) {
                let negative = *self < Self::default();
                let magnitude = if negative { (*self as u128).wrapping_neg() } else { *self as u128 };
                if Self::MAX as u128 >> 64 == 0 || magnitude >> 64 == 0 {
                    output.integer(negative, magnitude as u64, separator);
                } else {
                    self.to_string().print(separator, output);
                }
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

const E8: u64 = 100_000_000;

impl<W: Write> Writer<W> {
    #[inline(always)]
    pub(super) fn integer(&mut self, negative: bool, magnitude: u64, separator: Option<u8>) {
        // SAFETY: a sign, twenty digits and a separator fit, and so does each store.
        unsafe {
            let text = self.room(32);
            let start = text.as_mut_ptr();
            let mut end = start.add(text.len());
            *end = b'-';
            end = digits(end.add(negative as usize), magnitude);
            *end = separator.unwrap_or(0);
            text.set_len(end.offset_from(start) as usize + separator.is_some() as usize);
        }
    }
}

#[inline(always)]
pub(super) unsafe fn digits(at: *mut u8, number: u64) -> *mut u8 {
    let store = |at: *mut u8, digits: u64, skip: u32| {
        let text = (digits | 0x3030_3030_3030_3030) >> (8 * skip);
        *(at as *mut [u8; 8]) = text.to_le_bytes();
        at.add(8 - skip as usize)
    };
    let lead = |at, number| {
        let digits = eight_digits(number);
        store(at, digits, (digits | 1 << 56).trailing_zeros() / 8)
    };
    if number < E8 {
        return lead(at, number);
    }
    let high = number / E8;
    let at = if high < E8 {
        lead(at, high)
    } else {
        store(lead(at, high / E8), eight_digits(high % E8), 0)
    };
    store(at, eight_digits(number % E8), 0)
}

#[inline(always)]
fn eight_digits(number: u64) -> u64 {
    let fours = (number / 10_000) | ((number % 10_000) << 32);
    let hundreds = ((fours * 10_486) >> 20) & 0x7F_0000_007F;
    let twos = hundreds | ((fours - 100 * hundreds) << 16);
    let tens = ((twos * 103) >> 10) & 0x000F_000F_000F_000F;
    tens | ((twos - 10 * tens) << 8)
}
