//! A faster way to merge the peaks of a long block. The result plays the same as with the stack.
//!
//! On random values the CPU cannot guess whether the stack will grow or shrink, and each wrong
//! guess costs time. But almost all of that work is on the rising side of the valley, and to find
//! the falling side we need only one number from the rising side: its sum a − b + c − …
//!
//! - After an odd number of values, that sum is what they would merge into. If it is below the
//!   last value of the falling side, it becomes the next one.
//! - After an even number, if the sum is not negative, they all merge into that last value.
//!
//! ```text
//! value   sum                        falling side
//!     9   9                          9
//!     6   6, below 9                 9 6
//!     7   7, not below 6             9 6
//!     8   7 − 8 = −1, negative       9 6
//!     9   −1 + 9 = 8, not below 6    9 6
//!     4   8 − 4 = 4, so 6 − 4        9 2
//!     5   5, not below 2             9 2
//!     8   5 − 8 = −3, negative       9 2
//! ```
//!
//! Both events are rare on random values, so the CPU guesses well. The last values, 5 8, are left
//! over. The same pass from the other end turns them into the rising side: the valley is 9 2 5 8.

use super::valley::Valley;

/// Pushes a row that plays like `block`, and is usually much shorter. `side` is scratch memory.
pub(super) fn push_merged(block: &[i64], valley: &mut Valley, side: &mut Vec<i64>) {
    let used = falling_side(block.iter().copied(), side);
    side.iter().for_each(|&value| valley.push(value));
    // This pass leaves nothing over; `docs/solutions.md` shows why.
    falling_side(block[used..].iter().rev().copied(), side);
    side.iter().rev().for_each(|&value| valley.push(value));
}

/// Fills `side` with the falling side of `row`, and returns how many values went into it.
fn falling_side(mut row: impl ExactSizeIterator<Item = i64>, side: &mut Vec<i64>) -> usize {
    side.clear();
    let length = row.len();
    let mut last = match row.next() {
        Some(first) => first,
        None => return 0,
    };
    let (mut sum, mut left_over) = (0, row.len());
    while let Some(value) = row.next() {
        sum += value;
        if sum < last {
            side.push(last);
            last = sum;
        } else {
            match row.next() {
                Some(value) => sum -= value,
                None => break,
            }
            if sum < 0 {
                continue;
            }
            last -= sum;
        }
        sum = 0;
        left_over = row.len();
    }
    side.push(last);
    length - left_over
}

#[test]
fn the_worked_row() {
    let mut side = Vec::new();
    let used = falling_side([9, 6, 7, 8, 9, 4, 5, 8].iter().copied(), &mut side);
    assert_eq!((used, side), (6, vec![9, 2]));
}
