//! One swap at a time.

use algorithms::reference::cups::swap_one_by_one;

fn main() {
    let mut input = judge_io::stdin();
    let (moves, start): (usize, char) = input.read();
    let end = swap_one_by_one(start as usize - 'A' as usize, &input.vec(moves));
    println!("{}", char::from(b'A' + end as u8));
}
