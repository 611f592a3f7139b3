//! Prints one valid input. Take every random value from `choose`, so that failures can shrink.

#[allow(unused_imports)]
use judge_io::{print, println};

fn main() {
    let mut choose = judge_io::generator::Choices::from_args();
    let mut output = judge_io::stdout();

    // The reference must be quick on the usual inputs. `stress --max` runs only the solution.
    let longest = if choose.is_max() { 200_000 } else { 100 };
    // There are also `size`, `pick` and `shuffle`.
    let values = choose.list(1..=longest, |choose| choose.int(1..=1_000_000_000));
    output.line(1); // The number of tests.
    output.line(values.len());
    output.join(&values, " ");
}
