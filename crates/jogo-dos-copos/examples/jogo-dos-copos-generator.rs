//! A starting cup and a list of moves.

fn main() {
    let mut choose = judge_io::generator::Choices::from_args();
    let mut output = judge_io::stdout();
    let start = choose.pick(&["A", "B", "C"]);
    let moves = choose.list(1..=1000, |choose| choose.int(1..=3));
    output.line(moves.len()).line(start).join(&moves, "\n");
}
