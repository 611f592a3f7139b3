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

/// Adds the sign, the digits and the separator to `text`.
#[inline(always)]
pub(super) fn push_integer(text: &mut Vec<u8>, minus: bool, size: u64, separator: Option<u8>) {
    text.reserve(22);
    let start = text.as_mut_ptr();
    // SAFETY: there is room for a sign, 20 digits and a separator.
    unsafe {
        // A branch on the sign would often be guessed wrong.
        *start.add(text.len()) = b'-';
        let end = write_digits(start.add(text.len() + minus as usize), size);
        *end = separator.unwrap_or(0);
        text.set_len(end as usize - start as usize + separator.is_some() as usize);
    }
}

/// Writes `number` at `end`, and returns the new end.
///
/// # Safety
/// There is room for its digits, and for at least eight bytes.
#[inline]
unsafe fn write_digits(mut end: *mut u8, number: u64) -> *mut u8 {
    let digits = eight_digits(number % E8);
    let zeros = if number < E8 {
        (digits | 1 << 56).trailing_zeros() as usize / 8
    } else {
        end = write_digits(end, number / E8);
        0
    };
    let ascii = digits | u64::from_le_bytes(*b"00000000");
    *(end as *mut [u8; 8]) = (ascii >> (8 * zeros)).to_le_bytes();
    end.add(8 - zeros)
}

#[inline]
fn eight_digits(number: u64) -> u64 {
    let fours = (number / 10_000) | ((number % 10_000) << 32);
    let hundreds = ((fours * 10_486) >> 20) & 0x7F_0000_007F;
    let twos = hundreds | ((fours - 100 * hundreds) << 16);
    let tens = ((twos * 103) >> 10) & 0xF_000F_000F_000F;
    tens | ((twos - 10 * tens) << 8)
}
