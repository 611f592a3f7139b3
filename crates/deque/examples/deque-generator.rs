//! A row of positive values.

fn main() {
    let mut choose = judge_io::generator::Choices::from_args();
    let mut output = judge_io::stdout();
    let row = choose.list(1..=3000, |choose| choose.int(1..=1_000_000_000));
    output.line(row.len()).join(&row, " ");
}
