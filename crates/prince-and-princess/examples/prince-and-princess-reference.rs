//! The O(pq) table.

use algorithms::reference::subsequence::common_by_table;

fn main() {
    let mut input = judge_io::stdin();
    for case in 1..=input.read::<u32>() {
        let (_side, p, q): (usize, usize, usize) = input.read();
        let (prince, princess) = (input.vec(p + 1), input.vec(q + 1));
        println!("Case {}: {}", case, common_by_table(&prince, &princess));
    }
}
