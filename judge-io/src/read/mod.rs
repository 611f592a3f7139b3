//! Input, in three layers.
//!
//! 1. A `Buffer` holds the bytes, and finds one token or line at a time.
//! 2. `Tokens` is a faster way to the same tokens. It is `batched` with the feature `simd`, and
//!    `plain` without it.
//! 3. [`Reader`] turns the tokens into values.

mod buffer;
#[cfg(feature = "proconio")]
mod complaints;
mod error;
mod from_input;
#[cfg(feature = "proconio")]
pub mod input_macro;
mod lines;
mod reader;
mod shapes;
mod shared;
mod tokens;
mod values;

// The only place where the reader depends on `simd`.
#[cfg(feature = "simd")]
mod batched;
#[cfg(not(feature = "simd"))]
mod plain;
#[cfg(feature = "simd")]
use {
    self::batched::Tokens,
    crate::simd::{short_decimal, survey},
};
#[cfg(not(feature = "simd"))]
use {
    self::plain::{short_decimal, Tokens},
    crate::bytes::survey,
};

pub use self::buffer::MAX_TOKEN_BYTES;
pub use self::error::{Error, ErrorKind};
pub use self::from_input::{FromInput, Usize1};
pub use self::reader::{stdin, Reader};
