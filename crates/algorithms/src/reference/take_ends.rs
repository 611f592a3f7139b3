//! The take-ends game, by trying every move.

use crate::take_ends::Scores;

/// Minimax over (left, right, whose turn). The row's length tells whose turn it is, and the memo
/// is filled from short rows to long, so no score has to stand for "unknown". O(n²).
///
/// ```
/// assert_eq!(algorithms::reference::take_ends::minimax(&[4, 5, 1, 3]).first, 8);
/// ```
pub fn minimax(row: &[i64]) -> Scores {
    // `best[left]` is what the first player gains from the `length` values that start at `left`.
    let mut best = vec![0; row.len() + 1];
    for length in 1..=row.len() {
        let first_to_move = (row.len() - length) % 2 == 0;
        for left in 0..=row.len() - length {
            let (without_left, without_right) = (best[left + 1], best[left]);
            best[left] = if first_to_move {
                (row[left] + without_left).max(row[left + length - 1] + without_right)
            } else {
                without_left.min(without_right)
            };
        }
    }
    Scores {
        first: best[0],
        second: row.iter().sum::<i64>() - best[0],
    }
}
