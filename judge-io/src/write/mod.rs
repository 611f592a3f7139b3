//! Output: the buffered [`Writer`], the types that it can [`Print`], and `println!`.

mod fixed;
mod macros;
mod print;
mod writer;

pub use self::fixed::Fixed;
pub use self::macros::{print_line, print_literal, print_text};
pub use self::print::{Print, Show};
pub use self::writer::{stdout, Writer};
