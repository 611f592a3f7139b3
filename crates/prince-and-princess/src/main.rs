//! Prince and Princess: how long is the longest common subsequence of two routes on a board?
//!
//! No square repeats, so with each square of the second route replaced by its place in the first,
//! it is the longest increasing subsequence, whose tails fit a bitset. O(p + q) a case.

use algorithms::subsequence::{Routes, MAX_SQUARE};

fn main() {
    let mut input = judge_io::stdin();
    let mut output = judge_io::stdout();
    let mut routes = Routes::default();
    for case in 1..=input.read::<u64>() {
        let _side: u32 = input.read_in(0..=4000);
        let p = input.read_in(0..=MAX_SQUARE) as usize;
        let q = input.read_in(0..=MAX_SQUARE) as usize;
        if let Err(error) = routes.set_first(input.values_in(p + 1, 0..=MAX_SQUARE)) {
            judge_io::fail(format!("case {}: {}", case, error));
        }
        let length = routes.longest_common(input.values_in(q + 1, 0..=MAX_SQUARE));
        output.put("Case ").put(case).put(": ").line(length);
    }
    output.flush();
    input.finish();
}
