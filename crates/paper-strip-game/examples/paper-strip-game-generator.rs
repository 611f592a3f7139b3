//! A few limits, small enough for the quadratic reference.

fn main() {
    let mut choose = judge_io::generator::Choices::from_args();
    let mut output = judge_io::stdout();
    output.join(choose.list(1..=4, |choose| choose.int(0..=1000)), "\n");
}
