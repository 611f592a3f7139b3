//! Integers in decimal, eight digits at a time, in the bytes of one `u64`.
//!
//! ```text
//! split the number into two lanes of four digits
//! split each lane into two lanes of two digits, and those into two of one
//! ```
//!
//! A multiplication and a shift divide all the lanes at once. For 90417, lowest byte first:
//!
//! ```text
//! fours    |       9       |      417      |
//! twos     |   0   |   9   |   4   |  17   |
//! digits   | 0 | 0 | 0 | 9 | 0 | 4 | 1 | 7 |
//! ```

pub(super) const E8: u64 = 100_000_000;

/// Adds the digits of `number` to `text`.
#[inline]
pub(super) fn push_digits(text: &mut Vec<u8>, number: u64) {
    let digits = eight_digits(number % E8);
    let zeros = if number < E8 {
        (digits | 1 << 56).trailing_zeros() as usize / 8
    } else {
        push_digits(text, number / E8);
        0
    };
    let ascii = digits | u64::from_le_bytes(*b"00000000");
    text.extend_from_slice(&(ascii >> (8 * zeros)).to_le_bytes());
    text.truncate(text.len() - zeros);
}

#[inline]
fn eight_digits(number: u64) -> u64 {
    let fours = (number / 10_000) | ((number % 10_000) << 32);
    let hundreds = ((fours * 10_486) >> 20) & 0x7F_0000_007F;
    let twos = hundreds | ((fours - 100 * hundreds) << 16);
    let tens = ((twos * 103) >> 10) & 0xF_000F_000F_000F;
    tens | ((twos - 10 * tens) << 8)
}
