//! The buffers below the writer, and the one buffer of standard output that all threads share.
//!
//! `plain` is complete. With `simd`, `batched` offers the same names, and puts a faster buffer in
//! front of it. Where a function takes `own`, that is the buffer of a `Writer::new`, or `None` for
//! standard output.
//!
//! A function that adds text also adds the separator `end`. It returns whether the caller must now
//! pass the buffer on: because it is full, or to let other threads see a line that has ended.

mod digits;
#[cfg_attr(feature = "simd", allow(dead_code))]
mod plain;

#[cfg(feature = "simd")]
mod batched;
#[cfg(feature = "simd")]
pub(crate) use self::batched::{bytes, float, hand_over, integer, publish, send, Buffer};
#[cfg(not(feature = "simd"))]
pub(crate) use self::plain::{bytes, float, hand_over, integer, publish, send, Buffer};

pub(crate) use self::plain::LOCKED;
