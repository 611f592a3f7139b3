//! Rust as tokens. Macros and code of every edition are read alike, so nothing here builds a tree.

mod edits;
pub mod extents;
mod fragments;
mod lex;
pub mod macro_rules;
pub mod paths;
mod token;
mod tokens;

pub use self::fragments::Miss;
pub use self::lex::LexError;
pub use self::token::{Context, Kind, Name, Token};
pub use self::tokens::{Attribute, Tokens, lex};
