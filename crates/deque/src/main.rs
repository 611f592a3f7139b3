//! Deque: two players in turn take a number from either end of a row; by how much does the first
//! one lead when both play their best?
//!
//! A peak a, b, c plays like the one value a − b + c, and on a row without peaks the larger end is
//! the best move. O(N).

use algorithms::take_ends::{Game, MAX_ROW};
use judge_io::{fail, input, println};

fn main() {
    input! { n: usize }
    if n > MAX_ROW {
        fail(format!("the row is longer than {MAX_ROW}"));
    }
    input! { row: [i64; n] }
    let scores = Game::default()
        .play(row)
        .unwrap_or_else(|error| fail(error));
    println!("{}", scores.first - scores.second);
    judge_io::stdin().finish();
}
