//! Fast, validating input and output for programming contests.
//!
//! # Reading
//!
//! [`stdin`] gives a [`Reader`], and the type you ask for decides how a token is read. The
//! examples read from a byte string instead, as any [`Read`](std::io::Read) will do.
//!
//! ```
//! let mut input = judge_io::Reader::new(&b"3 2\n10 -20 30\n1 2\n2 3\nyes 0.5\n"[..]);
//!
//! let (n, m): (usize, usize) = input.read();
//! let weights: Vec<i64> = input.vec(n);
//! let edges: Vec<(u32, u32)> = input.vec(m);
//! assert_eq!(weights, [10, -20, 30]);
//! assert_eq!(edges, [(1, 2), (2, 3)]);
//! assert_eq!(input.word(), "yes");
//! assert_eq!(input.read::<f64>(), 0.5);
//! ```
//!
//! [`values`](Reader::values) streams instead of storing, and is the fastest way to read many
//! integers. [`at_end`](Reader::at_end) serves "cases until the end of the input".
//!
//! ```
//! let mut input = judge_io::Reader::new(&b"2\n1 2\n3\n4 5 6\n"[..]);
//! let mut sums = Vec::new();
//! while !input.at_end() {
//!     let n = input.read_in(1..=100);
//!     sums.push(input.values::<i64>(n).sum::<i64>());
//! }
//! assert_eq!(sums, [3, 15]);
//! ```
//!
//! A grid is a vector of tokens, and [`Usize1`] is an index that the input counts from 1.
//!
//! ```
//! use judge_io::Usize1;
//!
//! let mut input = judge_io::Reader::new(&b"2\n#..\n.#.\n2 2\n1 2 3\n4 5 6\n"[..]);
//! let height: usize = input.read();
//! let grid: Vec<Vec<u8>> = input.vec(height);
//! let (Usize1(row), Usize1(column)) = input.read();
//! let costs: Vec<Vec<u32>> = input.matrix(height, 3);
//! assert_eq!((grid[row][column], costs[row][column]), (b'#', 5));
//! ```
//!
//! Lines mix with tokens. After a token, [`line`](Reader::line) gives the rest of that line if
//! anything is left on it, and otherwise the next line.
//!
//! ```
//! let mut input = judge_io::Reader::new(&b"2\r\n\r\n  two words\r\n7 Ada Lovelace"[..]);
//! assert_eq!(input.read::<u8>(), 2);
//! assert_eq!(input.line(), "");
//! assert_eq!(input.line(), "  two words");
//! assert_eq!(input.read::<u8>(), 7);
//! assert_eq!(input.line(), "Ada Lovelace");
//! ```
//!
//! # Bad input
//!
//! Junk, overflow and a missing token end the program with one line on stderr and the
//! status 1 (see [`fail`]). The `try_` methods return that line as an [`Error`] instead.
//!
//! ```
//! let mut input = judge_io::Reader::new(&b"1\n300"[..]);
//! let error = input.try_read::<(u8, u8)>().unwrap_err();
//! assert_eq!(error.to_string(), r#"line 2: expected u8, found "300""#);
//! ```
//!
//! # Writing
//!
//! [`stdout`] gives a [`Writer`], which takes every type that can [`Print`]. The example writes to
//! a vector instead.
//!
//! ```
//! use judge_io::{Fixed, Show, Writer};
//!
//! let mut text = Vec::new();
//! let mut output = Writer::new(&mut text);
//! output.put("Case ").put(1).put(": ").line(-5);
//! output.line(&vec![1, 2, 3]);
//! output.line(("area", Fixed(2.0 / 3.0, 4), 0.5, Show(true)));
//! output.join(&[[1, 2], [3, 4]], "\n");
//! output.bytes(b"#..#").line(format_args!("{:>4}", 'x'));
//! drop(output);
//! assert_eq!(text, b"Case 1: -5\n1 2 3\narea 0.6667 0.5 true\n1 2\n3 4\n#..#   x\n");
//! ```
//!
//! This crate's [`print!`] and [`println!`] share one buffer with all writers from [`stdout`], so
//! they can be mixed. std's macros do not. The buffer is sent when a writer is dropped or
//! [flushed](Writer::flush), and when the program ends in any way but an abort. In an interactive
//! problem, flush after each question.
//!
//! ```
//! use judge_io::println;
//!
//! let mut output = judge_io::stdout();
//! output.line("first");
//! println!("second");
//! std::process::exit(0);
//! ```
//!
//! # Features
//!
//! - `simd` (default): vector code, with AVX2 chosen at run time. Without it the crate behaves
//!   the same, and is much smaller when pasted into a submission.
//! - `proconio`: `use judge_io::input` gives proconio's `input!` on this crate's reader.
//! - `generator`: random choices that shrink, for the generators of `judge stress`.

#![warn(missing_docs)]

mod bytes;
mod exit;
#[cfg(feature = "generator")]
pub mod generator;
mod output;
mod read;
#[cfg(feature = "simd")]
mod simd;
#[cfg(target_feature = "sse2")]
mod sse2;
#[cfg(feature = "simd")]
mod window;
mod write;

pub use crate::exit::fail;
#[cfg(feature = "proconio")]
#[doc(hidden)]
pub use crate::read::input_macro;
#[cfg(feature = "proconio")]
pub use crate::read::input_macro::is_stdin_empty;
pub use crate::read::{stdin, Error, ErrorKind, FromInput, Reader, Usize1, MAX_TOKEN_BYTES};
pub use crate::write::*;

#[cfg(feature = "source-dir")]
#[doc(hidden)]
pub const SOURCE_DIR: &str = env!("CARGO_MANIFEST_DIR");
