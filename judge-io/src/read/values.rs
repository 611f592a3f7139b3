//! Many values as a stream.

use super::error::{or_fail, ErrorKind};
use super::from_input::FromInput;
use super::reader::Reader;
use std::fmt::Debug;
use std::io::Read;
use std::marker::PhantomData;
use std::ops::{RangeBounds, RangeFull};
use std::str::FromStr;

impl<R: Read> Reader<R> {
    /// Reads `count` values as the iterator is used, and does not store them.
    ///
    /// If the iterator is dropped early, as by `any` or `break`, it reads and checks the rest. So
    /// the next read always starts after these `count` values.
    ///
    /// ```
    /// let mut input = judge_io::Reader::new(&b"1 0 5\n7"[..]);
    /// assert!(input.values::<u32>(3).any(|value| value == 0));
    /// assert_eq!(input.read::<u32>(), 7);
    /// ```
    ///
    /// For integers, `for_each`, `fold` and `sum` are faster than a `for` loop. `collect` reserves
    /// no memory ahead, because `count` may be wrong.
    #[inline]
    pub fn values<'a, T: FromInput + 'a>(
        &'a mut self,
        count: usize,
    ) -> impl Iterator<Item = T> + 'a {
        Values {
            input: self,
            left: count,
            range: ..,
            admits: |_: &RangeFull, _: &T| true,
            item: PhantomData,
        }
    }

    /// [`values`](Self::values) that must lie in `range`.
    #[inline]
    pub fn values_in<'a, T: FromInput + FromStr + PartialOrd + 'a>(
        &'a mut self,
        count: usize,
        range: impl RangeBounds<T> + Clone + Debug + 'a,
    ) -> impl Iterator<Item = T> + 'a {
        Values {
            input: self,
            left: count,
            range,
            admits: RangeBounds::contains,
            item: PhantomData,
        }
    }
}

/// `admits` stands in for `range.contains`, so that a type with no order can be read too.
struct Values<'a, T: FromInput, R: Read, B: Clone + Debug, F: Fn(&B, &T) -> bool> {
    input: &'a mut Reader<R>,
    left: usize,
    range: B,
    admits: F,
    item: PhantomData<T>,
}

impl<T: FromInput, R: Read, B: Clone + Debug, F: Fn(&B, &T) -> bool> Iterator
    for Values<'_, T, R, B, F>
{
    type Item = T;

    #[inline(always)]
    fn next(&mut self) -> Option<T> {
        self.left = self.left.checked_sub(1)?;
        Some(or_fail(self.input.admitted(&self.range, &self.admits)))
    }

    #[inline]
    fn fold<A, S: FnMut(A, T) -> A>(mut self, mut folded: A, mut step: S) -> A {
        while let Some(value) = self.next() {
            folded = step(folded, value);
            if let Some(cast) = T::CAST {
                let (range, admits) = (&self.range, &self.admits);
                let allowed = |decoded| cast(decoded).1 && admits(range, &cast(decoded).0);
                let run = self.input.tokens.run(self.left, allowed);
                self.left -= run.len();
                for &decoded in run {
                    folded = step(folded, cast(decoded).0);
                }
            }
        }
        folded
    }
}

impl<T: FromInput, R: Read, B: Clone + Debug, F: Fn(&B, &T) -> bool> Drop
    for Values<'_, T, R, B, F>
{
    #[inline(always)]
    fn drop(&mut self) {
        // Reading during a panic could wait for ever in an interactive problem.
        if self.left > 0 && std::thread::panicking() {
            self.input.tokens.buffer().refuse(ErrorKind::BrokenStream);
        } else {
            while self.next().is_some() {}
        }
    }
}
