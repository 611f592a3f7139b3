//! A coin under three cups that are swapped in pairs.

/// The cup (0, 1 or 2) where a coin that starts under `start` ends. Move 1 swaps cups 0 and 1,
/// move 2 swaps 1 and 2, and move 3 swaps 0 and 2. O(n).
///
/// Modulo 3, move m is the reflection x → 2m − 1 − x, so the moves compose to an alternating sum.
///
/// ```
/// assert_eq!(algorithms::cups::follow_coin(2, vec![1, 2, 3, 3, 1, 1]), 1);
/// ```
#[inline]
pub fn follow_coin(start: usize, moves: impl IntoIterator<Item = u8>) -> usize {
    let end = moves
        .into_iter()
        .fold(start as i64, |cup, swap| 2 * swap as i64 - 1 - cup);
    end.rem_euclid(3) as usize
}
