//! Many values in a vector.

use super::error::{or_fail, Error};
use super::from_input::FromInput;
use super::reader::Reader;
use std::io::Read;
use std::str::FromStr;

impl<R: Read> Reader<R> {
    /// Reads `count` values. The vector grows as they arrive, so a wrong count wastes no memory.
    #[inline]
    pub fn vec<T: FromInput>(&mut self, count: usize) -> Vec<T> {
        or_fail(self.try_vec(count))
    }

    /// [`vec`](Self::vec), returning the error.
    #[inline]
    pub fn try_vec<T: FromInput>(&mut self, count: usize) -> Result<Vec<T>, Error> {
        let mut values = Vec::new();
        while values.len() < count {
            let value = T::from_input(self)?;
            if values.len() == values.capacity() {
                // Doubling that stops at `count` leaves no spare capacity in the rows of a grid.
                values.reserve_exact(values.len().max(1024).min(count - values.len()));
            }
            values.push(value);
            if let Some(cast) = T::CAST {
                let room = count.min(values.capacity()) - values.len();
                let run = self.tokens.run(room, |decoded| cast(decoded).1);
                values.extend(run.iter().map(|&decoded| cast(decoded).0));
            }
        }
        Ok(values)
    }

    /// Reads a count, and then that many values.
    ///
    /// ```
    /// let mut input = judge_io::Reader::new(&b"3 5 6 7\n0\n"[..]);
    /// assert_eq!(input.counted_vec::<u8>(), [5, 6, 7]);
    /// assert_eq!(input.counted_vec::<u8>(), []);
    /// ```
    #[inline]
    pub fn counted_vec<T: FromInput>(&mut self) -> Vec<T> {
        let count = self.read();
        self.vec(count)
    }

    /// Reads `height` rows of `width` values each.
    ///
    /// ```
    /// let mut input = judge_io::Reader::new(&b"1 2 3\n4 5 6\n"[..]);
    /// assert_eq!(input.matrix::<u8>(2, 3), [[1, 2, 3], [4, 5, 6]]);
    /// ```
    #[inline]
    pub fn matrix<T: FromInput>(&mut self, height: usize, width: usize) -> Vec<Vec<T>> {
        repeat(height, || self.vec(width))
    }

    /// Reads `count` tokens as any `FromStr` type, such as an integer modulo a prime.
    ///
    /// ```
    /// let mut input = judge_io::Reader::new(&b"true false"[..]);
    /// assert_eq!(input.parse_vec::<bool>(2), [true, false]);
    /// ```
    #[inline]
    pub fn parse_vec<T: FromStr>(&mut self, count: usize) -> Vec<T> {
        repeat(count, || self.parse())
    }
}

/// Unlike `collect`, this reserves nothing for a count that may be wrong.
#[inline]
fn repeat<T>(count: usize, mut read: impl FnMut() -> T) -> Vec<T> {
    let mut values = Vec::new();
    while values.len() < count {
        values.push(read());
    }
    values
}
