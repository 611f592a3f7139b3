//! Floats in decimal, never with an exponent, and the same on every compiler.

use super::integer::digits;
use super::print::Print;
use super::writer::Writer;
use std::io::Write;

macro_rules! floats {
    ($($float:ident)*) => {$(
        /// The fewest digits that read back as the same float. Zero has no sign.
        impl Print for $float {
            fn print<W: Write>(&self, separator: Option<u8>, output: &mut Writer<W>) {
                // Adding zero turns -0 into 0.
                format_args!("{}", self + 0.0).print(separator, output);
            }
        }
    )*};
}

floats!(f32 f64);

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
        let (negative, magnitude) = (value < 0.0, value.abs());
        if magnitude < 1e18 && places <= 18 {
            let scale = 10_u64.pow(places as u32);
            let (whole, fraction) = Fixed::round(magnitude, scale);
            output.point_number(negative, whole, scale + fraction, separator);
        } else {
            output.append(&b"-"[..negative as usize], None);
            Fixed::long_text(magnitude, places).print(separator, output);
        }
    }
}

impl Fixed {
    /// The whole part of `magnitude` and its fraction in units of `1 / scale`, rounded exactly.
    #[inline]
    fn round(magnitude: f64, scale: u64) -> (u64, u64) {
        let whole = magnitude as i64;
        let (mantissa, shift) = Fixed::as_ratio(magnitude - whole as f64);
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
    fn long_text(magnitude: f64, places: usize) -> String {
        let (mantissa, shift) = Fixed::as_ratio(magnitude);
        // A float with n binary places has n decimal places, and the last are 25 or 75.
        if mantissa == 0 || (shift - mantissa.trailing_zeros() as i64) != places as i64 + 1 {
            return format!("{:.*}", places, magnitude);
        }
        let exact = format!("{:.*}", places + 1, magnitude);
        let (start, end) = exact.split_at(exact.len() - 2);
        start.to_owned() + if end == "25" { "2" } else { "8" }
    }

    /// A float that is not negative, as `mantissa / 2^shift`.
    #[inline]
    fn as_ratio(magnitude: f64) -> (u64, i64) {
        let bits = magnitude.to_bits();
        let exponent = (bits >> 52).max(1);
        (bits - ((exponent - 1) << 52), 1075 - exponent as i64)
    }
}

impl<W: Write> Writer<W> {
    /// Writes a number with a point. `places` is the digits after the point with a 1 before them,
    /// which keeps their leading zeros: 3 and 105 give `3.05`, and 3 and 1 give `3`.
    #[inline(always)]
    fn point_number(&mut self, negative: bool, whole: u64, places: u64, separator: Option<u8>) {
        if places == 1 {
            return self.integer(negative, whole, separator);
        }
        self.integer(negative, whole, None);
        // SAFETY: twenty digits and a separator fit, and so does each store.
        unsafe {
            let text = self.room(32);
            let start = text.as_mut_ptr();
            let point = start.add(text.len());
            let end = digits(point, places);
            *point = b'.';
            *end = separator.unwrap_or(0);
            text.set_len(end.offset_from(start) as usize + separator.is_some() as usize);
        }
    }
}
