use itertools::Itertools;
use proconio::input; // Faster: use judge_io::{input, println};

fn main() {
    input! {
        n: usize,
        a: [i64; n],
    }
    println!("{}", a.iter().join(" "));
}
