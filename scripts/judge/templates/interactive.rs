#[allow(unused_imports)]
use judge_io::{print, println};

fn main() {
    let mut input = judge_io::stdin();
    let mut output = judge_io::stdout();

    // The judge sees a question only once it is flushed.
    output.put("? ").line(1);
    output.flush();
    let reply: i64 = input.read();
    output.put("! ").line(reply);
}
