//! Input, in three layers.
//!
//! 1. A `Buffer` holds the bytes, and finds one token or line at a time.
//! 2. `Tokens` in `ahead` is a faster way to the same tokens. It is `batched` with the feature
//!    `simd`, and `plain` without it.
//! 3. [`Reader`] turns the tokens into values.

mod ahead;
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

pub use self::buffer::MAX_TOKEN_BYTES;
pub use self::error::{Error, ErrorKind};
pub use self::from_input::{FromInput, Usize1};
pub use self::reader::{stdin, Reader};
