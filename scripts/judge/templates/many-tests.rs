#[allow(unused_imports)]
use judge_io::{print, println};

fn main() {
    let mut input = judge_io::stdin();
    let mut output = judge_io::stdout();

    let tests: usize = input.read();
    for _ in 0..tests {
        let n: usize = input.read();
        let values: Vec<i64> = input.vec(n);
        output.join(&values, " ");
    }
}
