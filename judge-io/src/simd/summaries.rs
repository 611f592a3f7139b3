//! Facts about a whole slice.

use super::cpu::{dispatch, Job};
use crate::bytes;

/// A faster `bytes::survey`.
pub(crate) fn survey(text: &[u8]) -> (u64, bool) {
    dispatch(Survey(text))
}

pub(super) struct Survey<'a>(pub &'a [u8]);

impl Job for Survey<'_> {
    type Output = (u64, bool);

    #[inline(always)]
    fn run(self) -> (u64, bool) {
        bytes::survey(self.0)
    }

    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    #[inline(always)]
    fn run_avx2(self, isa: super::cpu::Avx2) -> (u64, bool) {
        super::avx2_survey::survey(isa, self.0)
    }
}

/// The least and the greatest of the values.
pub(crate) fn extremes(values: &[i64]) -> (i64, i64) {
    dispatch(Extremes(values))
}

struct Extremes<'a>(&'a [i64]);

impl Job for Extremes<'_> {
    type Output = (i64, i64);

    #[inline(always)]
    fn run(self) -> (i64, i64) {
        let (mut least, mut greatest) = (i64::MAX, i64::MIN);
        for &value in self.0 {
            least = least.min(value);
            greatest = greatest.max(value);
        }
        (least, greatest)
    }
}
