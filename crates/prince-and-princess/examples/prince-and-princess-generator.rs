//! A few boards, each with two routes from the first square to the last.

use judge_io::generator::Choices;
use std::collections::HashSet;

fn main() {
    let mut choose = Choices::from_args();
    let mut output = judge_io::stdout();
    let cases = choose.list(1..=3, |choose| {
        let side = choose.size(2..=250);
        (side, route(choose, side * side), route(choose, side * side))
    });
    output.line(cases.len());
    for (side, prince, princess) in cases {
        output.line((side, prince.len() - 1, princess.len() - 1));
        output.join(&prince, " ").join(&princess, " ");
    }
}

fn route(choose: &mut Choices, last: usize) -> Vec<usize> {
    let mut visited = HashSet::new();
    let mut between = choose.list(0..=2000, |choose| choose.int(2..=last - 1));
    between.retain(|&square| visited.insert(square));
    [vec![1], between, vec![last]].concat()
}
