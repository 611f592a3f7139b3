// The test puts this in the root of judge-io, so the library's items need no path.
thread_local!(static LAST: std::cell::RefCell<Writer> = std::cell::RefCell::new(stdout()));

fn main() {
    let (mut input, mut output) = (stdin(), stdout());
    output.line((-1, "held", [u64::MAX, 0]));
    crate::println!("{:>4}", 2);
    LAST.with(|last| {
        last.borrow_mut().line((Fixed(0.125, 2), Fixed(-0.0, 20), 1e21));
    });
    match input.read::<u8>() {
        0 => std::process::exit(3),
        1 => std::mem::forget(output),
        2 => drop(output.join(0..100_000, " ")),
        _ => panic!(),
    }
    crate::print!("the end");
}
