//! The types that a writer can print.

use super::writer::Writer;
use crate::output;
use std::fmt;
use std::io::Write;

/// A type that [`Writer::put`] and [`Writer::line`] can write.
///
/// | Type | Written as |
/// |---|---|
/// | integers, `char`, `str`, `String`, `format_args!` | they are |
/// | `f64`, `f32` | plain decimals, never with an exponent |
/// | [`Fixed`](crate::Fixed) | a float with so many digits after the point |
/// | tuples, slices, `Vec`, arrays of up to 32 | their items, with spaces between |
/// | [`Show`] | any `Display` type |
///
/// The rule for items has no exceptions. So for text in a `Vec<u8>` use [`Writer::bytes`], for text
/// in a `Vec<char>` use `join(&letters, "")`, and for a matrix use `join(&rows, "\n")`.
///
/// ```
/// use judge_io::{Print, Writer};
///
/// struct Residue(u32);
///
/// impl Print for Residue {
///     fn print<W: std::io::Write>(&self, separator: Option<u8>, output: &mut Writer<W>) {
///         self.0.print(separator, output);
///     }
/// }
///
/// let mut text = Vec::new();
/// Writer::new(&mut text).line([Residue(1), Residue(2)]);
/// assert_eq!(text, b"1 2\n");
/// ```
pub trait Print {
    /// Writes `self` and then the separator. For a number, that is faster in one piece.
    fn print<W: Write>(&self, separator: Option<u8>, output: &mut Writer<W>);
}

/// Implements [`Print`] for each `[generics] type`, with the code after it.
macro_rules! impl_print {
    ($([$($generics:tt)*] $type:ty => |$value:pat, $end:ident, $writer:ident| $code:expr,)*) => {$(
        impl<$($generics)*> Print for $type {
            #[inline(always)]
            fn print<W: Write>(&self, $end: Option<u8>, $writer: &mut Writer<W>) {
                let $value = self;
                $code;
            }
        }
    )*};
}

impl_print! {
    [T: Print + ?Sized] &T => |value, end, out| T::print(value, end, out),
    [] str => |text, end, out| out.add(|own| output::bytes(own, text.as_bytes(), end)),
    [] String => |text, end, out| text[..].print(end, out),
    [] char => |letter, end, out| letter.encode_utf8(&mut [0; 4]).print(end, out),
    // Adding zero turns -0 into 0.
    [] f64 => |value, end, out| out.add(|own| output::float(own, value + 0.0, end)),
    [] f32 => |value, end, out| format_args!("{}", value + 0.0).print(end, out),
    [T: Print] Vec<T> => |items, end, out| items[..].print(end, out),
    [T: Print] [T] => |items, end, out| match items {
        [] => "".print(end, out),
        [others @ .., last] => {
            others.iter().for_each(|item| item.print(Some(b' '), out));
            last.print(end, out);
        }
    },
    [] fmt::Arguments<'_> => |&text, end, out| {
        // Only a `Display` that is itself wrong can fail here.
        let _ = fmt::Write::write_fmt(&mut Pieces(out), text);
        "".print(end, out)
    },
}

/// Takes formatted text piece by piece, within one call of the writer.
struct Pieces<'a, W: Write>(&'a mut Writer<W>);

impl<W: Write> fmt::Write for Pieces<'_, W> {
    #[inline]
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        piece.print(None, self.0);
        Ok(())
    }
}

macro_rules! integers {
    ($($integer:ident)*) => {impl_print! {$(
        [] $integer => |&value, end, out| {
            let minus = value < $integer::default();
            let size = if minus { (value as u128).wrapping_neg() } else { value as u128 };
            if $integer::MAX as u128 >> 64 != 0 && size >> 64 != 0 {
                return value.to_string().print(end, out);
            }
            out.add(|own| output::integer(own, minus, size as u64, end))
        },
    )*}};
}

integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

// rustc 1.48 has no const generics.
macro_rules! arrays {
    ($($length:literal)*) => {impl_print! {$(
        [T: Print] [T; $length] => |items, end, out| items[..].print(end, out),
    )*}};
}

arrays!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32);

macro_rules! tuples {
    () => {};
    ($last:ident $($field:ident)*) => {
        impl_print! {
            [$($field: Print,)* $last: Print] ($($field,)* $last,) => |fields, end, out| {
                #[allow(non_snake_case)]
                let ($($field,)* $last,) = fields;
                $($field.print(Some(b' '), out);)*
                $last.print(end, out)
            },
        }
        tuples!($($field)*);
    };
}

tuples!(A B C D E F G H);

/// Any `Display` type, such as a modint: `output.line(Show(answer))`, or
/// `output.join(answers.iter().map(Show), " ")`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Show<T>(pub T);

impl<T: fmt::Display> Print for Show<T> {
    fn print<W: Write>(&self, separator: Option<u8>, output: &mut Writer<W>) {
        format_args!("{}", self.0).print(separator, output);
    }
}
