//! What the stages share: the request, and the program as crates, modules and items.

mod program;
mod request;

pub use self::program::*;
pub use self::request::{Origin, Refusal, Session, Solution, Target, Toolchain};
