//! Bytes as text that the assembler can decode, with shorter codes for the common bytes.
//!
//! A code is a tag of two bits and then an index. Tags 0 to 2 pick a part of the list of common
//! bytes, and tag 3 is followed by the byte itself. The bits are written six to a digit.

use std::cmp::Reverse;

/// The digits: characters that may stand in the name of a symbol.
const DIGITS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_.";

/// For each tag: the bits of its index, and where its part of the list starts.
const TAGS: [(u32, usize); 4] = [(0, 0), (3, 1), (5, 9), (8, 0)];
const COMMON_BYTES: usize = 41;

/// The macro `d`, which writes the bytes of a line of digits. `Zc` is the value of the digit c, and
/// the lowest `N` bits of `X` are yet to be read. The macro `e` reads one code if all its bits are
/// there: `K` is its tag, `W` its width and `I` its index. One digit ends at most three codes.
///
/// The assembler has no arrays, so the tables are numbers with an entry in each byte.
const DECODER: &str = r"N=0
.irpc c,DIGITS
Z\c=N
N=N+1
.endr
.macro e
K=((X*4)>>N)&3
W=(WIDTHS>>(K*8))&255
.if N>W+1
N=N-W-2
I=((X>>N)&((1<<W)-1))+((STARTS>>(K*8))&255)
.if K<3
I=(COMMON)>>((I&7)*8)
.endif
.byte I&255
.endif
.endm
.macro d s
N=0
X=0
.irpc c,\s
X=(X&511)*64+Z\c
N=N+6
e
.if N>1
e
e
.endif
.endr
.endm";

pub struct Code {
    /// The most common bytes, that one first.
    common: Vec<u8>,
}

impl Code {
    pub fn for_bytes<'a>(bytes: impl Iterator<Item = &'a u8>) -> Self {
        let mut counts = [0_usize; 256];
        bytes.for_each(|&byte| counts[usize::from(byte)] += 1);
        let mut common = Vec::from_iter(0..=u8::MAX);
        common.sort_by_key(|&byte| Reverse(counts[usize::from(byte)]));
        common.truncate(COMMON_BYTES);
        Code { common }
    }

    pub fn decoder(&self) -> String {
        // A comparison that holds has all its bits set.
        let words = self.common.chunks(8).enumerate();
        let words = words.map(|(index, bytes)| format!("((I/8=={index})&{})", number(bytes)));
        DECODER
            .replace("WIDTHS", &number(&TAGS.map(|(width, _)| width as u8)))
            .replace("STARTS", &number(&TAGS.map(|(_, start)| start as u8)))
            .replace("COMMON", &Vec::from_iter(words).join("|"))
            .replace("DIGITS", DIGITS)
    }

    /// At least one digit, as the assembler's loop runs once even for none.
    pub fn encode(&self, bytes: &[u8]) -> String {
        let mut bits = Vec::new();
        for &byte in bytes {
            let (tag, index) = match self.common.iter().position(|&common| common == byte) {
                Some(rank) => ((0..3).rfind(|&tag| TAGS[tag].1 <= rank).unwrap_or(0), rank),
                None => (3, usize::from(byte)),
            };
            let (width, start) = TAGS[tag];
            let code = tag << width | (index - start);
            bits.extend((0..width + 2).rev().map(|bit| code >> bit & 1));
        }
        // These ones begin a long code that never ends.
        bits.resize(bits.len().max(1).next_multiple_of(6), 1);
        let values = bits
            .chunks(6)
            .map(|six| six.iter().fold(0, |sum, bit| 2 * sum + bit));
        values.map(|value| &DIGITS[value..=value]).collect()
    }
}

/// Up to eight bytes as one number, the first of them lowest.
fn number(bytes: &[u8]) -> String {
    let value = bytes
        .iter()
        .rfold(0, |value, &byte| value << 8 | u64::from(byte));
    format!("{value:#x}")
}
