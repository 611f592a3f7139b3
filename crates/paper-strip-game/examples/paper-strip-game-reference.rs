//! Every Sprague–Grundy value, with no use of a period.

use algorithms::reference::paper_strip::winning_by_mex;

fn main() {
    let mut input = judge_io::stdin();
    while !input.at_end() {
        println!("{}", winning_by_mex(input.read()));
    }
}
