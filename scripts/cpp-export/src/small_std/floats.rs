//! Reads and writes floats with libc, since std's own code for either takes half of UVa's limit.

use std::fmt::{self, Alignment, Display, Formatter, Write};
use std::num::ParseFloatError;
use std::ops::Neg;
use std::str::FromStr;

use crate::c::{snprintf, strtod, strtof};

type Parse<T> = fn(&str) -> Result<T, ParseFloatError>;
type Show<T> = fn(&T, &mut Formatter) -> fmt::Result;
type Convert<T> = unsafe extern "C" fn(*const u8, &mut *const u8) -> T;

/// Pairs of functions. The export sends each call of the first to the second.
#[repr(C)]
struct Substitutes(
    [Parse<f64>; 2],
    [Parse<f32>; 2],
    [Show<f64>; 2],
    [Show<f32>; 2],
);

#[unsafe(no_mangle)]
static export_substitutes: Substitutes = Substitutes(
    [f64::from_str, |text| parse(text, strtod)],
    [f32::from_str, |text| parse(text, strtof)],
    [f64::fmt, |&value, out| show(value, out, strtod)],
    [f32::fmt, |&value, out| show(value, out, strtof)],
);

fn parse<T: Neg<Output = T>>(text: &str, convert: Convert<T>) -> Result<T, ParseFloatError> {
    // Beyond what Rust takes, C takes leading blanks, hexadecimal and `nan(...)`.
    let is_only_c = |byte: u8| byte <= b' ' || matches!(byte, b'x' | b'X' | b'(');
    if !text.is_empty() && !text.bytes().any(is_only_c) {
        let mut terminated = vec![0; text.len() + 1];
        terminated[..text.len()].copy_from_slice(text.as_bytes());
        // An old glibc drops the sign of a NaN.
        let is_negative = terminated[0] == b'-';
        if is_negative {
            terminated[0] = b'+';
        }
        let mut end = std::ptr::null();
        // SAFETY: the text ends in a zero.
        let value = unsafe { convert(terminated.as_ptr(), &mut end) };
        if end == &terminated[text.len()] {
            return Ok(if is_negative { -value } else { value });
        }
    }
    // SAFETY: the error, which only std can construct, is one byte: 0 for empty, 1 for invalid.
    Err(unsafe { std::mem::transmute::<bool, ParseFloatError>(!text.is_empty()) })
}

/// What `snprintf` makes of a format and its arguments, in at most `$room` bytes.
macro_rules! printed {
    ($room:expr, $format:literal $(, $argument:expr)*) => {{
        let mut text = vec![0; $room];
        // SAFETY: each use passes the types that its format names, and leaves room for the text
        // and a zero, which stays after the end of the vector.
        unsafe {
            let length = snprintf(text.as_mut_ptr(), text.len(), $format.as_ptr() $(, $argument)*);
            text.set_len(length as usize);
        }
        text
    }};
}

/// `Display` for a float.
fn show<T: Into<f64>>(value: T, out: &mut Formatter, convert: Convert<T>) -> fmt::Result {
    let value: f64 = value.into();
    let digits = match out.precision() {
        _ if value.is_nan() => b"NaN".into(),
        Some(places) => printed!(places + 320, c"%.*f", places as i32, value.abs()),
        None if value == 0.0 || value.is_infinite() => printed!(4, c"%.0f", value.abs()),
        None => shortest(value.abs(), convert),
    };
    let sign = match value.is_sign_negative() {
        _ if value.is_nan() => "",
        true => "-",
        false if out.sign_plus() => "+",
        false => "",
    };
    let gap = out.width().unwrap_or(0);
    let gap = gap.saturating_sub(sign.len() + digits.len());
    let (before, zeros) = match out.align() {
        _ if out.sign_aware_zero_pad() => (0, gap),
        Some(Alignment::Left) => (0, 0),
        Some(Alignment::Center) => (gap / 2, 0),
        _ => (gap, 0),
    };
    (0..before).try_for_each(|_| out.write_char(out.fill()))?;
    out.write_str(sign)?;
    (0..zeros).try_for_each(|_| out.write_char('0'))?;
    // SAFETY: the digits are ASCII.
    out.write_str(unsafe { std::str::from_utf8_unchecked(&digits) })?;
    (before + zeros..gap).try_for_each(|_| out.write_char(out.fill()))
}

/// The fewest digits that read back as the positive `value`, and of those the nearest.
fn shortest<T: Into<f64>>(value: f64, convert: Convert<T>) -> Vec<u8> {
    // SAFETY: each text comes from `printed!`, so a zero follows it.
    let read = |text: &[u8]| unsafe { convert(text.as_ptr(), &mut std::ptr::null()) }.into();
    // So many places that their rounding never reaches the first 18 digits.
    let exact = printed!(70, c"%.60e", value);
    let mut power = read(&exact[63..]) as i32 - 17;
    let first = exact[..19].iter().filter(|byte| byte.is_ascii_digit());
    let mut lower = first.fold(0, |number, digit| number * 10 + u64::from(digit - b'0'));
    // 17 digits always do. Drop one after another for as long as the rest still does.
    let mut best = (0, 0);
    while lower > 9 {
        let up = u64::from(lower % 10 >= 5);
        (lower, power) = (lower / 10, power + 1);
        let reads_back = |&digits: &u64| read(&printed!(32, c"%lue%d", digits, power)) == value;
        match [lower + up, lower + 1 - up].into_iter().find(reads_back) {
            Some(digits) => best = (digits, power),
            None => break,
        }
    }
    let (mut digits, mut power) = best;
    if digits == 10 {
        (digits, power) = (1, power + 1);
    }
    if power >= 0 {
        return printed!(330, c"%lu%.*d", digits, power, 0);
    }
    let mut text = printed!(330, c"%.*lu", 1 - power, digits);
    text.insert(text.len() - power.unsigned_abs() as usize, b'.');
    text
}
