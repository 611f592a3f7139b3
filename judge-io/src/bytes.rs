//! Searches in bytes, in plain Rust. The reader and its kernels share them.
//!
//! The loops here have no branch inside, so that the compiler turns them into vector code. A
//! build for size does not, so the two that see every byte of the input have SSE2 forms.

#[cfg(target_feature = "sse2")]
pub(crate) use crate::sse2::blank_mask;

/// Spare bytes on each side of the buffered input. A wide load may touch them.
pub(crate) const PADDING: usize = 64;

/// Bytes that are searched together: one for each bit of a `u64`.
pub(crate) const BLOCK: usize = 64;

/// The same as `u8::is_ascii_whitespace`.
#[inline]
pub(crate) fn is_blank(byte: u8) -> bool {
    (byte == b' ') | (byte.wrapping_sub(9) < 5) & (byte != 11)
}

#[inline]
pub(crate) fn ends_line(byte: u8) -> bool {
    (byte == b'\r') | (byte == b'\n')
}

/// One bit for each byte of the first block of `text`. It is set for a blank.
#[cfg(not(target_feature = "sse2"))]
#[inline(always)]
pub(crate) fn blank_mask(text: &[u8]) -> u64 {
    use std::convert::TryInto;

    let mut flags = [0; BLOCK];
    for (flag, &byte) in flags.iter_mut().zip(&text[..BLOCK]) {
        *flag = is_blank(byte) as u8;
    }
    // The product has the low bits of eight bytes in its top byte.
    let gather = |eight: &[u8]| {
        u64::from_le_bytes(eight.try_into().unwrap()).wrapping_mul(0x0102_0408_1020_4080) >> 56
    };
    flags
        .chunks(8)
        .rfold(0, |mask, eight| mask << 8 | gather(eight))
}

/// The index of the first byte that is `wanted`, or the length.
#[inline(always)]
pub(crate) fn position(text: &[u8], wanted: impl Fn(u8) -> bool) -> usize {
    let mut passed = 0;
    for chunk in text.chunks_exact(16) {
        let mut flags = [0; 16];
        for (flag, &byte) in flags.iter_mut().zip(chunk) {
            *flag = if wanted(byte) { !0 } else { 0 };
        }
        match u128::from_le_bytes(flags) {
            0 => passed += 16,
            found => return passed + found.trailing_zeros() as usize / 8,
        }
    }
    let rest = text[passed..].iter();
    passed + rest.take_while(|&&byte| !wanted(byte)).count()
}

/// Of the bytes after the first: the number of line breaks (LF, CRLF or CR), and whether all
/// are ASCII.
pub(crate) fn survey(text: &[u8]) -> (u64, bool) {
    let is_break = |(&before, &byte)| (byte == b'\r') | (byte == b'\n') & (before != b'\r');
    #[cfg(target_feature = "sse2")]
    let (mut breaks, rest) = crate::sse2::count_breaks(text);
    #[cfg(not(target_feature = "sse2"))]
    let (mut breaks, rest) = (0, text);
    for (before, after) in rest.chunks(224).zip(rest[1..].chunks(224)) {
        let pairs = before.iter().zip(after);
        breaks += pairs.map(|pair| is_break(pair) as u8).sum::<u8>() as u64;
    }
    (breaks, text[1..].is_ascii())
}
