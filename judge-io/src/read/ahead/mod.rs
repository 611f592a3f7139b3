//! Two ways to find tokens ahead of the caller. Only here does the reader depend on `simd`.

#[cfg(feature = "simd")]
mod batched;
#[cfg(feature = "simd")]
pub(super) use {self::batched::Tokens, crate::simd::short_decimal};

#[cfg(not(feature = "simd"))]
mod plain;
#[cfg(not(feature = "simd"))]
pub(super) use self::plain::{short_decimal, Tokens};
