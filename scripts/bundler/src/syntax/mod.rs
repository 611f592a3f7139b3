//! Rust as tokens. Macros and code of every edition are read alike, so nothing here builds a tree.

pub mod extents;
mod fragments;
mod lex;
pub mod macro_rules;
pub mod paths;
mod tokens;

pub use self::lex::{LexError, lex};
pub use self::tokens::{Attribute, Context, Kind, Name, Token, Tokens};
