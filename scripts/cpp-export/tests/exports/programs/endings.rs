use std::cell::RefCell;
use std::fmt::{self, Display, Formatter};
use std::hint::black_box;
use std::io::{BufWriter, Stdout, Write, stdout};
use std::process::{self, ExitCode};

thread_local!(static LAST: RefCell<BufWriter<Stdout>> = RefCell::new(BufWriter::new(stdout())));

struct Unprintable;

impl Display for Unprintable {
    fn fmt(&self, _: &mut Formatter) -> fmt::Result {
        panic!("from deep in std")
    }
}

/// Speaks while the stack unwinds.
struct Witness(&'static dyn Display);

impl Drop for Witness {
    #[inline(never)]
    fn drop(&mut self) {
        print!("{}", self.0);
    }
}

fn main() -> Result<ExitCode, u8> {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    print!("a whole line\n{}", "-".repeat(line.len() * 200));
    print!("an unfinished one");
    // Only a drop writes these.
    let mut out = BufWriter::new(stdout());
    write!(out, "a buffered one").unwrap();
    LAST.with_borrow_mut(|last| write!(last, "the last"))
        .unwrap();
    eprintln!("ending by {}", line.trim());
    let mut witness = Witness(&1);
    match line.trim() {
        "code" => return Ok(ExitCode::from(42)),
        "error" => return Err(9),
        "exit" => process::exit(3),
        "index" => println!("{}", [1, 2][line.len()]),
        "unwrap" => println!("{}", line.parse::<u8>().unwrap()),
        "slice" => println!("{}", &"é"[..black_box(1)]),
        "divide" => println!("{}", 1 / black_box(0)),
        "assert" => assert_eq!(line, "no", "with {line:?}"),
        "capacity" => drop(black_box(Vec::<u64>::with_capacity(black_box(usize::MAX)))),
        "callback" => write!(out, "{:?}", format_args!("1 {Unprintable}")).unwrap(),
        "witness" => {
            witness.0 = &"a constant that is stored just before the panic";
            panic!()
        }
        _ => {}
    }
    Ok(ExitCode::SUCCESS)
}
