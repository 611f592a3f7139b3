//! Two players in turn take a number from either end of a row, and each maximises their own sum.
//!
//! Read `valley.rs` first: it is the whole method. `block.rs` only makes long rows faster.

mod block;
mod valley;

use self::valley::Valley;
use std::fmt;

/// The longest row that the problems take. A sorted row has to be kept whole, at 8 bytes a value.
pub const MAX_ROW: usize = 200_000_000;

/// How many values are merged together.
const BLOCK: usize = 1 << 14;

/// A shorter block goes straight to the stack.
const FEW: usize = 32;

/// What each player ends with when both play their best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scores {
    /// The sum of the player who moves first.
    pub first: i64,
    /// The sum of the other.
    pub second: i64,
}

/// The error for a row whose sums may not fit an `i64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overflow;

impl fmt::Display for Overflow {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the absolute values in a row add up to 2^63 or more")
    }
}

impl std::error::Error for Overflow {}

/// Plays rows, and keeps its memory from one to the next.
#[derive(Debug, Default)]
pub struct Game {
    valley: Valley,
    block: Vec<i64>,
    side: Vec<i64>,
    total: i64,
    /// The sum of the absolute values. No other sum here is larger.
    weight: u128,
}

impl Game {
    /// The scores of a row. O(n), as the values stream in.
    ///
    /// # Errors
    /// The absolute values must add up to less than 2^63.
    ///
    /// ```
    /// use algorithms::take_ends::{Game, Overflow, Scores};
    ///
    /// let mut game = Game::default();
    /// assert_eq!(game.play(vec![4, 5, 1, 3]), Ok(Scores { first: 8, second: 5 }));
    /// assert_eq!(game.play(vec![i64::MAX, 1]), Err(Overflow));
    /// ```
    #[inline]
    pub fn play(&mut self, row: impl IntoIterator<Item = i64>) -> Result<Scores, Overflow> {
        self.valley.clear();
        self.total = 0;
        self.weight = 0;
        let mut block = std::mem::take(&mut self.block);
        if block.is_empty() {
            block = vec![0; BLOCK];
        }
        let room = &mut block[..BLOCK];
        let filled = row.into_iter().fold(0, |filled, value| {
            room[filled] = value;
            if filled + 1 < BLOCK {
                return filled + 1;
            }
            self.add(room);
            0
        });
        self.add(&block[..filled]);
        self.block = block;
        if self.weight > i64::MAX as u128 {
            return Err(Overflow);
        }
        let first = ((self.total as i128 + self.valley.lead() as i128) / 2) as i64;
        let second = self.total - first;
        Ok(Scores { first, second })
    }

    fn add(&mut self, block: &[i64]) {
        for &value in block {
            self.total = self.total.wrapping_add(value);
            self.weight += value.wrapping_abs() as u64 as u128;
        }
        if self.weight > i64::MAX as u128 {
            return;
        }
        if block.len() < FEW {
            block.iter().for_each(|&value| self.valley.push(value));
        } else {
            block::push_merged(block, &mut self.valley, &mut self.side);
        }
    }
}
