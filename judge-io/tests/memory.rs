//! Memory does not grow with the input, the output, or a count that is too large.

// Only the library has to build on rustc 1.48.
#![allow(clippy::incompatible_msrv)]

use judge_io::{Reader, Writer, MAX_TOKEN_BYTES};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::io::{self, Read};

thread_local! {
    static HELD: Cell<isize> = const { Cell::new(0) };
    static PEAK: Cell<isize> = const { Cell::new(0) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call is passed on to the system's allocator as it is.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HELD.set(HELD.get() + layout.size() as isize);
        PEAK.set(PEAK.get().max(HELD.get()));
        System.alloc(layout)
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.set(HELD.get() - layout.size() as isize);
        System.dealloc(pointer, layout)
    }
}

const MB: usize = 1 << 20;

#[track_caller]
fn assert_within(limit: usize, work: impl FnOnce()) {
    HELD.set(0);
    PEAK.set(0);
    work();
    let peak = PEAK.get() as usize;
    assert!(0 < peak && peak < limit, "{} bytes at the peak", peak);
}

#[test]
fn reading_takes_the_same_memory_for_any_length() {
    let line = "-123456789012345678\r\n";
    let count = 4 * MB / line.len();
    let text = line.repeat(count);
    let input = || Reader::new(text.as_bytes());
    assert_within(MB, || {
        assert_eq!(input().values::<i64>(count).count(), count)
    });
    assert_within(MB, || drop(input().values::<i64>(count)));
    type Attempt = fn(&mut Reader<&[u8]>) -> bool;
    let reads: [Attempt; 7] = [
        |input| input.read::<i64>() < 0,
        |input| input.read::<f64>() < 0.0,
        |input| input.read::<Vec<char>>().len() == 19,
        |input| input.parse_vec::<i128>(1).len() == 1,
        |input| input.matrix::<i64>(1, 1)[0][0] < 0,
        |input| input.word().len() == 19,
        |input| input.line().len() == 19,
    ];
    for read in reads {
        assert_within(MB, || {
            let mut input = input();
            while !input.at_end() {
                assert!(read(&mut input));
            }
        });
    }
}

#[test]
fn blanks_are_not_kept() {
    let input = || {
        Reader::new(
            b"1".chain(io::repeat(b' ').take(10 * MB as u64))
                .chain(&b"2"[..]),
        )
    };
    assert_within(5 * MB, || assert_eq!(input().read::<(u8, u8)>(), (1, 2)));
    assert_within(5 * MB, || {
        let mut input = input();
        assert_eq!((input.read(), input.at_end()), (1, false));
    });
}

#[test]
fn a_long_token_takes_memory_in_proportion() {
    let mut input = Reader::new(io::repeat(b'a').take(2 * MB as u64));
    assert_within(8 * MB, || assert_eq!(input.word().len(), 2 * MB));
}

#[test]
fn a_false_count_reserves_nothing() {
    let input = || Reader::new(&b"1 2 3"[..]);
    for count in [1_000_000_000, usize::MAX / 10_000, usize::MAX] {
        assert_within(MB, || assert!(input().try_vec::<u64>(count).is_err()));
        // Dropped, the stream would look for its values.
        let mut input = input();
        assert_eq!(
            std::mem::ManuallyDrop::new(input.values::<u64>(count))
                .size_hint()
                .0,
            0
        );
    }
}

#[test]
fn writing_takes_the_same_memory_for_any_length() {
    // Each of the three writes 4 MB or more.
    assert_within(2 * MB, || {
        let mut output = Writer::new(io::sink());
        output.join(u64::MAX - 200_000..u64::MAX, " ");
        for _ in 0..200_000 {
            output.put(u64::MAX);
        }
        for _ in 0..200_000 {
            output.line("twenty bytes of text");
        }
    });
}

#[test]
#[ignore = "scans 512 MiB, which is slow in a debug build"]
fn an_endless_token_or_line_is_refused() {
    let input = || Reader::new(io::repeat(b'7'));
    assert_within(4 * MAX_TOKEN_BYTES, || {
        let token = input().try_read::<u8>().unwrap_err();
        let line = input().try_line().unwrap_err();
        for error in [token, line] {
            assert_eq!(error.to_string(), "line 1: a token or line is over 256 MiB");
        }
    });
}
