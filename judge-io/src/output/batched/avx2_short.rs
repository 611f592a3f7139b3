//! Integers below 1000, each with a separator after it and nothing else. Eight fit one vector.
//!
//! ```text
//! for eight integers:
//!     spell each in a lane of four bytes: three digits and the separator
//!     for each half of the vector:
//!         note which of its four are above 9, and which above 99
//!         look up the shuffle that drops their leading zeros
//!
//! lanes       | 0 0 7 _ | 4 1 7 _ | 0 0 0 _ | 0 2 5 _ |
//! above 9          0         1         0         1
//! above 99         0         1         0         0
//! shuffled    | 7 _ 4 1 7 _ 0 _ 2 5 _                 |
//! ```

use super::batch::Frame;
#[cfg(target_arch = "x86")]
use std::arch::x86::*;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

/// The bytes to keep. The low four bits of the index are "above 9", the high four "above 99".
static SHUFFLES: [[u8; 16]; 256] = {
    let mut table = [[0; 16]; 256];
    let mut index = 0;
    while index < table.len() {
        let (mut byte, mut kept) = (0, 0);
        while byte < 16 {
            let (lane, place) = (byte / 4, byte % 4);
            if place >= 2 || (index >> (lane + 4 - 4 * place)) & 1 == 1 {
                table[index][kept] = byte as u8;
                kept += 1;
            }
            byte += 1;
        }
        index += 1;
    }
    table
};

/// Writes eight integers and their separators at `end`, and returns the new end.
///
/// # Safety
/// The CPU has AVX2. Eight `values` and eight `frames` can be read, and 32 bytes written at `end`.
/// The values are below 1000.
#[inline(always)]
pub(super) unsafe fn write_eight(
    values: *const u64,
    frames: *const Frame,
    end: *mut u8,
) -> *mut u8 {
    let values = values as *const __m256i;
    let values = _mm256_packus_epi32(
        _mm256_loadu_si256(values),
        _mm256_loadu_si256(values.add(1)),
    );
    // Packing works within each half.
    let values = _mm256_permute4x64_epi64(values, 0b11_01_10_00);

    let tenths = _mm256_mulhi_epu16(values, _mm256_set1_epi32((1 << 16) / 10 + 1));
    let hundreds = _mm256_mulhi_epu16(values, _mm256_set1_epi32((1 << 16) / 100 + 1));
    let tens = _mm256_sub_epi32(tenths, _mm256_mullo_epi16(hundreds, _mm256_set1_epi32(10)));
    let ones = _mm256_sub_epi32(values, _mm256_mullo_epi16(tenths, _mm256_set1_epi32(10)));
    let separators = _mm256_slli_epi32(_mm256_loadu_si256(frames as *const __m256i), 24);
    let text = _mm256_or_si256(hundreds, _mm256_slli_epi32(tens, 8));
    let text = _mm256_or_si256(text, _mm256_slli_epi32(ones, 16));
    let text = _mm256_or_si256(text, _mm256_set1_epi32(0x30_30_30));
    let text = _mm256_or_si256(text, separators);

    let above = _mm256_packs_epi32(tenths, hundreds);
    let above = _mm256_cmpgt_epi8(_mm256_packs_epi16(above, above), _mm256_setzero_si256());
    let above = _mm256_movemask_epi8(above);
    let end = write_four(_mm256_castsi256_si128(text), above as u8, end);
    write_four(_mm256_extracti128_si256(text, 1), (above >> 16) as u8, end)
}

/// # Safety
/// The CPU has AVX2, and 16 bytes can be written at `end`.
#[inline(always)]
unsafe fn write_four(text: __m128i, above: u8, end: *mut u8) -> *mut u8 {
    let shuffle = _mm_loadu_si128(SHUFFLES[above as usize].as_ptr() as *const __m128i);
    _mm_storeu_si128(end as *mut __m128i, _mm_shuffle_epi8(text, shuffle));
    end.add(8 + above.count_ones() as usize)
}
