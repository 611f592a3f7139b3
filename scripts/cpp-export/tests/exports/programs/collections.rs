use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashMap, VecDeque};
use std::io::{self, BufRead, BufWriter, Write};
use std::sync::OnceLock;
use std::time::Instant;

thread_local!(static SEEN: RefCell<Vec<i64>> = RefCell::new(vec![7]));
static mut COUNTS: [u32; 30_000_000] = [0; 30_000_000];
static STEPS: [fn(i64) -> i64; 3] = [|n| n + 1, |n| n / 2, i64::abs];
static FIRST: OnceLock<String> = OnceLock::new();

fn main() -> io::Result<()> {
    let start = Instant::now();
    let mut out = BufWriter::new(io::stdout().lock());
    let mut words = HashMap::<String, usize>::new();
    let mut heap = BinaryHeap::new();
    let mut window = VecDeque::new();
    for line in io::stdin().lock().lines() {
        for word in line?.split_whitespace() {
            FIRST.get_or_init(|| word.to_owned());
            *words.entry(word.to_owned()).or_default() += 1;
            let Ok(n) = word.parse::<i64>() else { continue };
            let count = unsafe {
                COUNTS[n.rem_euclid(30_000_000) as usize] += 1;
                COUNTS[n.rem_euclid(30_000_000) as usize]
            };
            SEEN.with_borrow_mut(|seen| seen.push(n));
            heap.push(Reverse(n));
            window.push_front(STEPS[window.len() % 3](n));
            let square = (n as i128).pow(2) % (n as i128 + 1_000_000_007);
            writeln!(out, "{n:>12}|{square:<#x}|{count:03}")?;
        }
    }
    let words: BTreeMap<_, _> = words.into_iter().collect();
    for (word, count) in &words {
        writeln!(out, "{word} {count}")?;
    }
    writeln!(out, "{:?} {window:?} {}", heap.peek(), SEEN.take().len())?;
    writeln!(
        out,
        "{:?} {}",
        FIRST.get().map(String::len),
        start.elapsed().as_secs() / 999
    )
}
