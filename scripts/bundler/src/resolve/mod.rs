//! Finds everything that a path could mean. Where scoping is in doubt, the answer has them all.

mod expand;
mod query;
mod resolver;
mod search;

pub use self::expand::{HiddenImpl, resolve};
pub use self::query::{Def, Query, Space, as_module, crate_def};
pub use self::resolver::Resolver;
