//! Compares two numbers within a tolerance, exactly.

use bigdecimal::BigDecimal;

use crate::project::settings::Tolerance;

/// Past this many decimals, exact arithmetic would be slow.
const MAX_DECIMALS: u64 = 10_000;

/// Two plain integers must be equal: they are counts, and not measures.
pub fn are_close(wanted: &[u8], given: &[u8], tolerance: Tolerance) -> bool {
    let (Ok(wanted), Ok(given)) = (str::from_utf8(wanted), str::from_utf8(given)) else {
        return false;
    };
    let is_integer = |text: &str| !text.contains(['.', 'e', 'E']);
    let bounds = match is_integer(wanted) && is_integer(given) {
        true => [0.0, 0.0],
        false => [tolerance.absolute, tolerance.relative],
    };
    is_within(wanted, given, bounds).unwrap_or(false)
}

/// Floats decide, unless the error is so near the bound that their rounding could matter.
fn is_within(wanted: &str, given: &str, [absolute, relative]: [f64; 2]) -> Option<bool> {
    let float = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
    let (a, b) = (float(wanted)?, float(given)?);
    let (error, bound) = ((a - b).abs(), absolute.max(relative * a.abs()));
    let rounding = 8.0 * f64::EPSILON * a.abs().max(b.abs()).max(bound);
    if (error - bound).abs() > rounding {
        return Some(error < bound);
    }
    let (wanted, given) = (exact(wanted)?, exact(given)?);
    // A float prints as the decimal that the user wrote.
    let (absolute, relative) = (exact(&absolute.to_string())?, exact(&relative.to_string())?);
    Some((&wanted - given).abs() <= absolute.max(relative * wanted.abs()))
}

fn exact(text: &str) -> Option<BigDecimal> {
    let is_short = text.len() as u64 <= MAX_DECIMALS;
    let number: BigDecimal = is_short.then(|| text.parse().ok())??;
    (number.fractional_digit_count().unsigned_abs() <= MAX_DECIMALS).then_some(number)
}
