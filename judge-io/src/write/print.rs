//! The types that a writer can print.

use super::writer::Writer;
use std::fmt::{self, Display};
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

impl<T: Print + ?Sized> Print for &T {
    #[inline(always)]
    fn print<W: Write>(&self, separator: Option<u8>, output: &mut Writer<W>) {
        T::print(self, separator, output);
    }
}

impl Print for str {
    #[inline(always)]
    fn print<W: Write>(&self, separator: Option<u8>, output: &mut Writer<W>) {
        output.append(self.as_bytes(), separator);
    }
}

impl Print for char {
    #[inline(always)]
    fn print<W: Write>(&self, separator: Option<u8>, output: &mut Writer<W>) {
        self.encode_utf8(&mut [0; 4]).print(separator, output);
    }
}

impl Print for fmt::Arguments<'_> {
    #[inline]
    fn print<W: Write>(&self, separator: Option<u8>, output: &mut Writer<W>) {
        struct Pieces<'a, W: Write>(&'a mut Writer<W>);

        impl<W: Write> fmt::Write for Pieces<'_, W> {
            fn write_str(&mut self, piece: &str) -> fmt::Result {
                self.0.append(piece.as_bytes(), None);
                Ok(())
            }
        }

        // Only a `Display` that is itself wrong can fail here.
        let _ = fmt::write(&mut Pieces(output), *self);
        output.append(&[], separator);
    }
}

/// Any `Display` type, such as a modint: `output.line(Show(answer))`, or
/// `output.join(answers.iter().map(Show), " ")`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Show<T>(pub T);

impl<T: Display> Print for Show<T> {
    fn print<W: Write>(&self, separator: Option<u8>, output: &mut Writer<W>) {
        format_args!("{}", self.0).print(separator, output);
    }
}

impl<T: Print> Print for [T] {
    #[inline]
    fn print<W: Write>(&self, separator: Option<u8>, output: &mut Writer<W>) {
        match self {
            [] => output.append(&[], separator),
            [others @ .., last] => {
                others
                    .iter()
                    .for_each(|item| item.print(Some(b' '), output));
                last.print(separator, output);
            }
        }
    }
}

/// For the types that are written as `self[..]` is.
macro_rules! as_slice {
    ($owner:ty $(, $item:ident)?) => {
        impl<$($item: Print)?> Print for $owner {
            #[inline]
            fn print<W: Write>(&self, separator: Option<u8>, output: &mut Writer<W>) {
                self[..].print(separator, output);
            }
        }
    };
}

// rustc 1.48 has no const generics.
macro_rules! arrays {
    ($($length:literal)*) => {$(as_slice!([T; $length], T);)*};
}

as_slice!(String);
as_slice!(Vec<T>, T);
arrays!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32);

macro_rules! tuples {
    () => {};
    ($last:ident $($field:ident)*) => {
        #[allow(non_snake_case)]
        impl<$($field: Print,)* $last: Print> Print for ($($field,)* $last,) {
            #[inline(always)]
            fn print<W: Write>(&self, separator: Option<u8>, output: &mut Writer<W>) {
                let ($($field,)* $last,) = self;
                $($field.print(Some(b' '), output);)*
                $last.print(separator, output);
            }
        }
        tuples!($($field)*);
    };
}

tuples!(A B C D E F G H);
