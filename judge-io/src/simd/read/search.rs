//! Searches and counts, written as plain loops in shapes that the compiler vectorises.

use super::{dispatch, Isa, Job, TALLIED};

/// Counts the line breaks after the first byte.
pub(crate) fn count_breaks(text: &[u8]) -> u64 {
    survey(text, &mut true)
}

/// `count_breaks`, which also clears `ascii` if a byte is not.
pub(crate) fn survey(text: &[u8], ascii: &mut bool) -> u64 {
    let (breaks, all_ascii) = dispatch(Survey(text));
    *ascii &= all_ascii;
    breaks
}

pub(super) struct Survey<'a>(pub &'a [u8]);

impl Job for Survey<'_> {
    type Output = (u64, bool);

    #[inline(always)]
    fn run(self, isa: impl Isa) -> (u64, bool) {
        let Survey(text) = self;
        let (mut breaks, mut ascii) = (0, true);
        for start in (0..text.len() - 1).step_by(TALLIED) {
            let part = isa.tally(&text[start..text.len().min(start + TALLIED + 1)]);
            breaks += part.0;
            ascii &= part.1;
        }
        let is_cr = |index: usize| (text[index] == b'\r') as u64;
        (breaks + is_cr(text.len() - 1) - is_cr(0), ascii)
    }
}

/// The index of the first byte that is `wanted`, or the length.
#[inline(always)]
pub(crate) fn position(text: &[u8], wanted: impl Fn(u8) -> bool) -> usize {
    const LANES: usize = 16;

    let mut passed = 0;
    for chunk in text.chunks_exact(LANES) {
        let mut flags = [0; LANES];
        for (flag, &byte) in flags.iter_mut().zip(chunk) {
            *flag = if wanted(byte) { !0 } else { 0 };
        }
        match u128::from_le_bytes(flags) {
            0 => passed += LANES,
            found => return passed + found.trailing_zeros() as usize / 8,
        }
    }
    passed
        + text[passed..]
            .iter()
            .take_while(|&&byte| !wanted(byte))
            .count()
}

/// Values that the bulk read checks and takes between branches.
pub(crate) const STRETCH: usize = 16;

/// How many of the first `values`, in whole stretches, lie from `low` to `high`.
pub(crate) fn count_within(values: &[i64], low: i64, high: i64) -> usize {
    dispatch(CountWithin(values, low, high))
}

struct CountWithin<'a>(&'a [i64], i64, i64);

impl Job for CountWithin<'_> {
    type Output = usize;

    #[inline(always)]
    fn run(self, _: impl Isa) -> usize {
        let CountWithin(values, low, high) = self;
        // Moved so that `low` is the least `i64`, a value needs just one signed comparison.
        let (shift, last) = (low ^ i64::MIN, high.wrapping_sub(low) ^ i64::MIN);
        let stray = |strays, value: &i64| strays | -((value.wrapping_sub(shift) > last) as i64);
        let stretches = values.chunks_exact(STRETCH);
        STRETCH
            * stretches
                .take_while(|stretch| stretch.iter().fold(0, stray) == 0)
                .count()
    }
}
