//! Exports a Rust program as one C++ file, for a judge that takes no Rust. `docs/uva.md` tells how.

mod coding;
mod compile;
mod imports;
mod layout;
mod load;
mod panics;
mod program;
mod render;

use anyhow::Result;

pub use self::compile::{Build, Goal, TARGET, check_target};
pub use self::imports::ALLOWED_IMPORTS;

/// A program as C++ source.
#[derive(Clone, Debug)]
pub struct Export {
    body: String,
    /// The bytes of machine code and data that each module takes, largest first.
    pub sizes: Vec<(String, usize)>,
}

/// Compiles `source`, a whole program in one file, and keeps the machine code that it needs.
///
/// # Errors
/// A message for the user if the program does not compile, or does what an export cannot.
pub fn export(source: &str, build: &Build) -> Result<Export> {
    let mut program = load::load(&compile::object(source, build)?)?;
    panics::cut(&mut program);
    let order = program.reachable();
    imports::check(&program, &order)?;
    let image = layout::lay_out(&program, &order)?;
    Ok(Export {
        body: render::body(&image),
        sizes: program.sizes(&order),
    })
}

impl Export {
    /// The file. It shows `solution` in a comment if it still `fits` the judge then.
    pub fn text(&self, solution: &str, fits: impl Fn(&str) -> bool) -> String {
        let full = render::header(Some(solution)) + &self.body;
        if fits(&full) {
            return full;
        }
        render::header(None) + &self.body
    }
}
