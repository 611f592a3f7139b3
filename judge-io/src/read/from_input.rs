//! The types that a reader can read.

use super::ahead::short_decimal;
use super::buffer::Buffer;
use super::error::Error;
use super::reader::Reader;
use std::convert::TryFrom;
use std::io::Read;
use std::ops::Range;
use std::str::FromStr;

/// A type that [`Reader::read`] can read.
///
/// | Type | Input |
/// |---|---|
/// | an integer, a float, a `char`, a [`Usize1`] | one token |
/// | `String`, `Vec<u8>`, `Vec<char>` | one token, as text |
/// | a tuple of up to 8, an array of up to 32 `Default` values | its parts, in order |
///
/// A type of your own reads its parts.
///
/// ```
/// use judge_io::{Error, FromInput, Reader};
///
/// struct Point(i32, i32);
///
/// impl FromInput for Point {
///     fn from_input<R: std::io::Read>(input: &mut Reader<R>) -> Result<Self, Error> {
///         Ok(Point(input.try_read()?, input.try_read()?))
///     }
/// }
///
/// let points: Vec<Point> = Reader::new(&b"1 2 3 4"[..]).vec(2);
/// assert_eq!((points[1].0, points[1].1), (3, 4));
/// ```
pub trait FromInput: Sized {
    /// Reads one value.
    fn from_input<R: Read>(input: &mut Reader<R>) -> Result<Self, Error>;

    /// For an integer type, which can be read in runs: the cast of an `i64`, and whether it is
    /// exact.
    #[doc(hidden)]
    const CAST: Option<Cast<Self>> = None;
}

type Cast<T> = fn(i64) -> (T, bool);

macro_rules! integers {
    ($($integer:ident)*) => {$(
        impl FromInput for $integer {
            #[inline(always)]
            fn from_input<R: Read>(input: &mut Reader<R>) -> Result<Self, Error> {
                input.tokens.integer(|value| Self::try_from(value).ok())
            }

            const CAST: Option<Cast<Self>> =
                Some(|value| (value as Self, Self::try_from(value).is_ok()));
        }
    )*};
}

integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

/// An index that the input counts from 1. It holds the same index counted from 0.
///
/// ```
/// use judge_io::Usize1;
///
/// let (Usize1(a), Usize1(b)) = judge_io::Reader::new(&b"1 5"[..]).read();
/// assert_eq!((a, b), (0, 4));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Usize1(pub usize);

impl FromInput for Usize1 {
    #[inline(always)]
    fn from_input<R: Read>(input: &mut Reader<R>) -> Result<Self, Error> {
        match usize::from_input(input)? {
            0 => Err(input.unexpected("a number counted from 1")),
            number => Ok(Usize1(number - 1)),
        }
    }
}

/// Overflow, `inf` and `NaN` are errors. [`Reader::parse`] takes them.
impl FromInput for f64 {
    #[inline(always)]
    fn from_input<R: Read>(input: &mut Reader<R>) -> Result<Self, Error> {
        let span = input.tokens.token()?;
        match short_decimal(&input.tokens.bytes, span.clone()) {
            Some(value) => Ok(value),
            None => finite(&input.tokens, span, "a finite f64"),
        }
    }
}

/// As for `f64`.
impl FromInput for f32 {
    #[inline]
    fn from_input<R: Read>(input: &mut Reader<R>) -> Result<Self, Error> {
        let span = input.tokens.token()?;
        finite(&input.tokens, span, "a finite f32")
    }
}

fn finite<T>(buffer: &Buffer, span: Range<usize>, expected: &str) -> Result<T, Error>
where
    T: FromStr + Copy + Into<f64>,
{
    match buffer.parsed::<T>(span.clone())? {
        value if value.into().is_finite() => Ok(value),
        _ => Err(buffer.unexpected(span, expected)),
    }
}

/// A token of one character.
impl FromInput for char {
    #[inline]
    fn from_input<R: Read>(input: &mut Reader<R>) -> Result<Self, Error> {
        input.try_parse()
    }
}

/// A token.
impl FromInput for String {
    #[inline]
    fn from_input<R: Read>(input: &mut Reader<R>) -> Result<Self, Error> {
        input.try_parse()
    }
}

/// A token as bytes, such as a row of a grid.
impl FromInput for Vec<u8> {
    #[inline]
    fn from_input<R: Read>(input: &mut Reader<R>) -> Result<Self, Error> {
        input.try_bytes().map(Vec::from)
    }
}

/// A token as characters.
impl FromInput for Vec<char> {
    #[inline]
    fn from_input<R: Read>(input: &mut Reader<R>) -> Result<Self, Error> {
        let word = input.try_word()?;
        if word.is_ascii() {
            return Ok(word.bytes().map(char::from).collect());
        }
        Ok(word.chars().collect())
    }
}

macro_rules! arrays {
    ($($length:literal)*) => {$(
        impl<T: FromInput + Default> FromInput for [T; $length] {
            #[inline(always)]
            fn from_input<R: Read>(input: &mut Reader<R>) -> Result<Self, Error> {
                let mut array = Self::default();
                for slot in &mut array {
                    *slot = T::from_input(input)?;
                }
                Ok(array)
            }
        }
    )*};
}

// Rust 1.48 has no const generics.
arrays!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32);

macro_rules! tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: FromInput, $($rest: FromInput),*> FromInput for ($first, $($rest),*) {
            #[inline(always)]
            fn from_input<R: Read>(input: &mut Reader<R>) -> Result<Self, Error> {
                Ok(($first::from_input(input)?, $($rest::from_input(input)?),*))
            }
        }
        tuples!($($rest)*);
    };
}

tuples!(A B C D E F G H);
