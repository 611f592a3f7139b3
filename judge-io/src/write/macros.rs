//! `print!` and `println!` on the buffer of standard output.

use super::writer::stdout;
use std::fmt::Arguments;
use std::mem::ManuallyDrop;

/// As std's `print!`, but it writes to the buffer of [`stdout`](crate::stdout).
#[macro_export]
macro_rules! print {
    ($($text:tt)*) => {
        $crate::print_text(format_args!($($text)*))
    };
}

/// As std's `println!`, but it writes to the buffer of [`stdout`](crate::stdout). So it is much
/// faster, and its lines stay in order with those of a [`Writer`](crate::Writer).
///
/// ```
/// use judge_io::println;
///
/// println!("Case {}: {:>3}", 1, 25);
/// ```
#[macro_export]
macro_rules! println {
    () => {
        $crate::print_literal("", format_args!(""))
    };
    ($text:literal) => {
        $crate::print_literal($text, format_args!($text))
    };
    ($($text:tt)*) => {
        $crate::print_line(format_args!($($text)*))
    };
}

// Dropping the writer would flush it.
#[doc(hidden)]
#[inline(always)]
pub fn print_text(text: Arguments) {
    ManuallyDrop::new(stdout()).put(text);
}

#[doc(hidden)]
#[inline(always)]
pub fn print_line(text: Arguments) {
    ManuallyDrop::new(stdout()).line(text);
}

/// Text with no braces needs no formatting.
#[doc(hidden)]
#[inline(always)]
pub fn print_literal(literal: &str, text: Arguments) {
    // With no early exit, the compiler finds the count itself.
    if literal
        .bytes()
        .filter(|&byte| byte == b'{' || byte == b'}')
        .count()
        > 0
    {
        return print_line(text);
    }
    ManuallyDrop::new(stdout()).line(literal);
}
