//! Minimax over every stretch of the row.

use algorithms::reference::take_ends::minimax;

fn main() {
    let mut input = judge_io::stdin();
    while !input.at_end() {
        let n = input.read();
        println!("{}", minimax(&input.vec(n)).first);
    }
}
