//! The reader's vector code. Each kernel is compiled twice: for AVX2, and for every other CPU.
//!
//! [`scan`] fills a window from its text, in two stages:
//!
//! ```text
//! spans.rs     for each block of the text:
//!                  mark the blanks
//!                  list where a blank follows a token, and where a token follows a blank
//! stages.rs    pick the narrowest kernel that holds the widest token: 1, 2 or 3 groups of 8 digits
//!              for each batch of four tokens:
//!                  align:  load them, take off the signs, put zeros before the digits
//!                  fold:   join neighbouring digits until one number is left, and check them
//! ```
//!
//! No step needs the result for the token before, so the CPU overlaps them freely. The stages are
//! written once, over an [`Isa`]. `avx2.rs` and `portable.rs` each follow one token through theirs.

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod avx2;
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod avx2_survey;
pub(crate) mod cpu;
#[cfg(target_feature = "sse2")]
mod decimal;
mod isa;
mod portable;
mod spans;
mod stages;
mod summaries;
#[cfg(test)]
mod tests;

#[cfg(target_feature = "sse2")]
pub(crate) use self::decimal::short_decimal;
pub(crate) use self::stages::scan;
pub(crate) use self::summaries::{extremes, survey};

/// On other CPUs every float is left to std.
#[cfg(not(target_feature = "sse2"))]
#[inline]
pub(crate) fn short_decimal(_: &[u8], _: std::ops::Range<usize>) -> Option<f64> {
    None
}
