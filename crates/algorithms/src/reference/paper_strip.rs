//! The paper strip game, with no use of a period.

use crate::paper_strip::{count_wins, extend_grundy};

/// How many of the lengths from 1 to `limit` the first player wins. O(n²).
///
/// ```
/// assert_eq!(algorithms::reference::paper_strip::winning_by_mex(50), 40);
/// ```
pub fn winning_by_mex(limit: usize) -> u64 {
    let mut values = Vec::new();
    extend_grundy(&mut values, limit + 1);
    count_wins(&values)
}
