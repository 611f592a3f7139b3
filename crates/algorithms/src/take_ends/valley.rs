//! The plain method: merge peaks on a stack, and play what is left.
//!
//! A peak is three neighbours a, b, c with b ≥ a and b ≥ c. Whoever takes a uncovers b for the
//! other player, and then gets c. So the three play like the one value a − b + c.
//!
//! ```text
//! push   stack
//!    4   4
//!    5   4 5
//!    1   0        4 5 1 is a peak, and 4 − 5 + 1 = 0
//!    3   0 3
//! ```
//!
//! A row without peaks falls and then rises, like a valley. There the best move is always the
//! larger end: the first player takes 3, the second takes 0, and the first leads by 3.

/// A row with no peak. It has the same lead as all the values that were pushed.
#[derive(Debug, Default)]
pub(super) struct Valley {
    row: Vec<i64>,
}

impl Valley {
    /// Adds a value at the right end. A value is removed at most once, so n pushes take O(n).
    #[inline]
    pub fn push(&mut self, mut c: i64) {
        while let [.., a, b] = self.row[..] {
            if b < a || b < c {
                break;
            }
            c += a - b;
            self.row.truncate(self.row.len() - 2);
        }
        self.row.push(c);
    }

    /// The first player's sum minus the second player's.
    #[inline]
    pub fn lead(&self) -> i64 {
        let (mut left, mut right, mut sign, mut lead) = (0, self.row.len(), 1, 0);
        let mut take = |value: i64| {
            lead += sign * value;
            sign = -sign;
        };
        while left < right {
            right -= 1;
            while self.row[left] > self.row[right] {
                take(self.row[left]);
                left += 1;
            }
            take(self.row[right]);
        }
        lead
    }

    #[inline]
    pub fn clear(&mut self) {
        self.row.clear();
    }
}
