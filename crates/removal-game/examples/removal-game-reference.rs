//! Minimax over every stretch of the row.

use algorithms::reference::take_ends::minimax;

fn main() {
    let mut input = judge_io::stdin();
    let n = input.read();
    println!("{}", minimax(&input.vec(n)).first);
}
