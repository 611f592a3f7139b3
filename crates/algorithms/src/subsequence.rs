//! The longest common subsequence of two routes, of which the first repeats no square.
//!
//! Replace each square of the second route by its place in the first. A common subsequence is then
//! an increasing one:
//!
//! ```text
//! first    1 7 5 4 8 3 9
//! second   1 4 3 5 6 2 8 9
//! places   1 4 6 3 - - 5 7     the longest increasing subsequence is 1 3 5 7
//! ```

use crate::increasing::longest_increasing;
use std::fmt;

/// The greatest square: the last on a board of 4000 a side.
pub const MAX_SQUARE: u32 = 16_000_000;

/// The error for a square that is on the first route more than once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RepeatedSquare(pub u32);

impl fmt::Display for RepeatedSquare {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "square {} is on the first route twice", self.0)
    }
}

impl std::error::Error for RepeatedSquare {}

/// Compares pairs of routes, and keeps its memory from one to the next.
#[derive(Debug, Default)]
pub struct Routes {
    /// When each square was last visited. The clock runs on from route to route, so that a short
    /// route on a large board has nothing to clear.
    visits: Vec<u32>,
    /// The clock before and after the first route.
    start: u32,
    clock: u32,
    places: Vec<u32>,
    tails: Vec<u64>,
}

impl Routes {
    /// Takes the first route, of squares up to [`MAX_SQUARE`]. O(n).
    ///
    /// # Errors
    /// No square may repeat.
    ///
    /// ```
    /// use algorithms::subsequence::{RepeatedSquare, Routes};
    ///
    /// let mut routes = Routes::default();
    /// assert_eq!(routes.set_first(vec![1, 7, 5]), Ok(()));
    /// assert_eq!(routes.set_first(vec![1, 7, 1]), Err(RepeatedSquare(1)));
    /// ```
    #[inline]
    pub fn set_first(
        &mut self,
        route: impl IntoIterator<Item = u32>,
    ) -> Result<(), RepeatedSquare> {
        if self.visits.is_empty() || self.clock > u32::MAX / 2 {
            self.visits = vec![0; MAX_SQUARE as usize + 1];
            self.clock = 0;
        }
        let (visits, start) = (&mut self.visits[..], self.clock);
        let mut outcome = Ok(());
        self.start = start;
        self.clock = route.into_iter().fold(start, |clock, square| {
            if std::mem::replace(&mut visits[square as usize], clock + 1) > start {
                outcome = outcome.and(Err(RepeatedSquare(square)));
            }
            clock + 1
        });
        outcome
    }

    /// The length of the longest subsequence that `route` shares with the route of
    /// [`set_first`](Self::set_first). Its squares go up to [`MAX_SQUARE`], and may repeat. O(n).
    ///
    /// ```
    /// let mut routes = algorithms::subsequence::Routes::default();
    /// routes.set_first(vec![1, 7, 5, 4, 8, 3, 9]).unwrap();
    /// assert_eq!(routes.longest_common(vec![1, 4, 3, 5, 6, 2, 8, 9]), 4);
    /// ```
    #[inline]
    pub fn longest_common(&mut self, route: impl IntoIterator<Item = u32>) -> usize {
        let (visits, first, places) = (&self.visits[..], self.start + 1, &mut self.places);
        places.clear();
        route.into_iter().for_each(|square| {
            if let Some(place) = visits[square as usize].checked_sub(first) {
                places.push(place);
            }
        });
        longest_increasing(places, (self.clock - self.start) as usize, &mut self.tails)
    }
}
