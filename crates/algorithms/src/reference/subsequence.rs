//! The longest common subsequence, by the textbook's two methods.

use std::collections::HashMap;

/// The length for any two sequences, by the table of all their prefixes. O(pq).
///
/// ```
/// use algorithms::reference::subsequence::common_by_table;
///
/// assert_eq!(common_by_table(&[1, 2, 1, 3], &[2, 3, 1, 3]), 3);
/// ```
pub fn common_by_table(first: &[u32], second: &[u32]) -> usize {
    let mut row = vec![0; second.len() + 1];
    for left in first {
        let mut diagonal = 0;
        for (column, right) in second.iter().enumerate() {
            let above = row[column + 1];
            row[column + 1] = if left == right {
                diagonal + 1
            } else {
                above.max(row[column])
            };
            diagonal = above;
        }
    }
    row[second.len()]
}

/// The length when `first` repeats nothing: the longest increasing subsequence of the places that
/// `second`'s squares have in it, by binary search. O(n log n).
///
/// ```
/// use algorithms::reference::subsequence::common_by_binary_search;
///
/// assert_eq!(common_by_binary_search(&[1, 7, 5, 4], &[1, 4, 5]), 2);
/// ```
pub fn common_by_binary_search(first: &[u32], second: &[u32]) -> usize {
    let places: HashMap<_, _> = first.iter().zip(0_u32..).collect();
    let mut tails = Vec::new();
    for &place in second.iter().filter_map(|square| places.get(square)) {
        match tails.binary_search(&place) {
            Err(index) if index == tails.len() => tails.push(place),
            Ok(index) | Err(index) => tails[index] = place,
        }
    }
    tails.len()
}
