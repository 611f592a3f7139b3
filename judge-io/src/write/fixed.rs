//! Floats with a fixed number of places, rounded exactly and the same on every compiler.

use super::print::Print;
use super::writer::Writer;
use crate::output;
use std::io::Write;

/// A float with so many digits after the point: `Fixed(0.5, 3)` is written as `0.500`.
///
/// It rounds as C's `printf` does: to the nearest, and an exact half to the even digit. So
/// `Fixed(-1e-9, 2)` is `-0.00`. An exact zero has no sign.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fixed(pub f64, pub usize);

impl Print for Fixed {
    #[inline]
    fn print<W: Write>(&self, separator: Option<u8>, output: &mut Writer<W>) {
        let Fixed(value, places) = *self;
        let (minus, size) = (value < 0.0, value.abs());
        if size >= 1e18 || size.is_nan() || places > 18 {
            "-"[..minus as usize].print(None, output);
            return Fixed::long_text(size, places).print(separator, output);
        }
        let mut scale = 10_u64.pow(places as u32);
        let (whole, fraction) = Fixed::round(size, scale);
        if places == 0 {
            output.add(|own| output::integer(own, minus, whole, separator));
            return;
        }
        output.add(|own| output::integer(own, minus, whole, Some(b'.')));
        while fraction.max(1) * 10 < scale {
            "0".print(None, output);
            scale /= 10;
        }
        fraction.print(separator, output);
    }
}

impl Fixed {
    /// The whole part of `size` and its fraction in units of `1 / scale`, rounded exactly.
    #[inline]
    fn round(size: f64, scale: u64) -> (u64, u64) {
        let whole = size as i64;
        let (mantissa, shift) = Fixed::as_ratio(size - whole as f64);
        // The product is below 2^113, so every longer shift gives zero too.
        let (product, shift) = (mantissa as u128 * scale as u128, shift.min(127));
        // The last digit is the whole part's if there are no places.
        let last = if scale == 1 {
            whole as u128
        } else {
            product >> shift
        };
        let fraction = ((product + (1 << (shift - 1)) - 1 + last % 2) >> shift) as u64;
        if fraction == scale {
            (whole as u64 + 1, 0)
        } else {
            (whole as u64, fraction)
        }
    }

    /// Leaves the digits to std, but for an exact half, which old compilers round up.
    fn long_text(size: f64, places: usize) -> String {
        let (mantissa, shift) = Fixed::as_ratio(size);
        // A float with n binary places has n decimal places, and the last are 25 or 75.
        if mantissa == 0 || (shift - mantissa.trailing_zeros() as i64) != places as i64 + 1 {
            return format!("{:.*}", places, size);
        }
        let exact = format!("{:.*}", places + 1, size);
        let (start, end) = exact.split_at(exact.len() - 2);
        start.to_owned() + if end == "25" { "2" } else { "8" }
    }

    /// A float that is not negative, as `mantissa / 2^shift`.
    #[inline]
    fn as_ratio(size: f64) -> (u64, i64) {
        let bits = size.to_bits();
        let exponent = (bits >> 52).max(1);
        (bits - ((exponent - 1) << 52), 1075 - exponent as i64)
    }
}
