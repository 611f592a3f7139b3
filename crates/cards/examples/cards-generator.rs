//! A few rows, each of an even number of 32-bit values.

use judge_io::generator::Choices;

fn main() {
    let mut choose = Choices::from_args();
    let mut output = judge_io::stdout();
    let card = |choose: &mut Choices| choose.int(i32::MIN..=i32::MAX);
    let rows = choose.list(1..=5, |choose| {
        choose.list(1..=500, |choose| [card(choose), card(choose)])
    });
    for row in rows.iter().map(|pairs| pairs.concat()) {
        output.line(row.len()).join(&row, " ");
    }
}
