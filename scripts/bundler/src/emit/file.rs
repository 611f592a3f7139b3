//! What is printed, and what comes of it.

use cargo_metadata::Edition;

use crate::model::Origin;
use crate::syntax::Tokens;

/// How the libraries are laid out. The solution always stays as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// With their lines and comments, indented with tabs.
    Indented,
    /// With their lines, but no indentation, comments or empty lines.
    Flat,
    /// With as little space as Rust allows.
    Compact,
}

/// One source file, and what went into it.
#[derive(Clone, Debug, Default)]
pub struct File {
    /// Lines end in `\n`.
    pub text: String,
    /// The bytes of `text` that each package takes, the solution included, largest first.
    pub sizes: Vec<(String, usize)>,
    /// Where in `text` the libraries after the solution start, or else its length.
    pub libraries_at: usize,
    pub(super) origins: Vec<Option<(Origin, Edition)>>,
}

impl File {
    /// The source of a line of [`File::text`], counted from 1, unless the bundler wrote it.
    pub fn origin(&self, line: usize) -> Option<&Origin> {
        self.source(line).map(|(origin, _)| origin)
    }

    pub(crate) fn source(&self, line: usize) -> Option<&(Origin, Edition)> {
        self.origins.get(line.checked_sub(1)?)?.as_ref()
    }
}

/// One crate, ready to print.
#[derive(Clone, Debug)]
pub struct Section {
    pub package: String,
    pub edition: Edition,
    /// For a library, its notice and the start of its module.
    pub header: String,
    pub tokens: Tokens,
}
