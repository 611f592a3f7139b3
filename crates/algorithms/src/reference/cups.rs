//! Three cups, moved by hand.

/// The cup (0, 1 or 2) where the coin ends after `moves`, each 1, 2 or 3. O(n).
///
/// ```
/// assert_eq!(algorithms::reference::cups::swap_one_by_one(0, &[1, 2]), 2);
/// ```
pub fn swap_one_by_one(start: usize, moves: &[u8]) -> usize {
    let mut has_coin = [false; 3];
    has_coin[start] = true;
    for &swap in moves {
        let (left, right) = [(0, 1), (1, 2), (0, 2)][swap as usize - 1];
        has_coin.swap(left, right);
    }
    has_coin.iter().take_while(|&&coin| !coin).count()
}
