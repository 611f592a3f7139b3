//! The streaming bulk read.

use super::from_input::FromInput;
use super::reader::Reader;
use crate::error::or_fail;
#[cfg(feature = "simd")]
use crate::simd::read::{count_within, STRETCH};
use std::fmt::Debug;
use std::io::Read;
use std::marker::PhantomData;
use std::ops::RangeBounds;

/// The iterator of `Reader::values` and `Reader::values_in`. `admits` stands in for
/// `range.contains`, so that a type with no order can be read from a full range.
pub(super) struct Values<'a, T, R, B, F> {
    input: &'a mut Reader<R>,
    left: usize,
    range: B,
    admits: F,
    item: PhantomData<T>,
}

impl<'a, T, R, B, F> Values<'a, T, R, B, F> {
    #[inline]
    pub fn new(input: &'a mut Reader<R>, left: usize, range: B, admits: F) -> Self {
        Values {
            input,
            left,
            range,
            admits,
            item: PhantomData,
        }
    }
}

impl<T, R, B, F> Iterator for Values<'_, T, R, B, F>
where
    T: FromInput,
    R: Read,
    B: RangeBounds<T> + Clone + Debug,
    F: Fn(&B, &T) -> bool,
{
    type Item = T;

    #[inline(always)]
    fn next(&mut self) -> Option<T> {
        self.left = self.left.checked_sub(1)?;
        Some(or_fail(self.input.admitted(&self.range, &self.admits)))
    }

    /// Checks all the decoded values of a window at once, which leaves a loop without branches.
    #[cfg(feature = "simd")]
    #[inline]
    fn fold<A, S: FnMut(A, T) -> A>(mut self, mut folded: A, mut step: S) -> A {
        while let Some(value) = self.next() {
            folded = step(folded, value);
            let decoded = self.input.tokens.decoded();
            let run = &decoded[..self.left.min(decoded.len())];
            if let Some(integer) = T::INTEGER.filter(|_| run.len() >= STRETCH) {
                let good = integer.count_admitted(run, self.input.tokens.bounds(), &self.range);
                for stretch in run[..good].chunks_exact(STRETCH) {
                    for &value in stretch {
                        folded = step(folded, (integer.from_decoded)(value));
                    }
                }
                self.input.tokens.skip(good);
                self.left -= good;
            }
        }
        folded
    }
}

#[cfg(feature = "simd")]
impl<T> super::from_input::Integer<T> {
    /// How many of the first values of `run`, in whole stretches, are decoded and are values of `T`
    /// in `range`. All of them lie within `known`.
    #[inline(always)]
    fn count_admitted(&self, run: &[i64], known: (i64, i64), range: &impl RangeBounds<T>) -> usize {
        use std::ops::Bound;

        let limit = |bound, extreme, inward| match bound {
            Bound::Included(value) => (self.widen)(value),
            Bound::Excluded(value) => (self.widen)(value).saturating_add(inward),
            Bound::Unbounded => (self.widen)(extreme),
        };
        let low =
            limit(range.start_bound(), &self.least, 1).max(super::window::UNDECODED as i128 + 1);
        let high = limit(range.end_bound(), &self.greatest, -1).min(i64::MAX as i128);
        if low <= known.0 as i128 && known.1 as i128 <= high {
            return run.len() - run.len() % STRETCH;
        }
        if low > high {
            return 0;
        }
        count_within(run, low as i64, high as i64)
    }
}
