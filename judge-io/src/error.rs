//! What is wrong with the input.

#[cfg(feature = "proconio")]
pub(crate) use crate::exit::FAILED;
pub(crate) use crate::exit::{fail, report};
use std::fmt;

/// What a message says was found when there is no token.
pub(crate) const END: &str = "the end of the input";

/// Input that could not be read: its line, what was expected and what was found.
pub struct Error {
    pub(crate) line: u64,
    pub(crate) message: String,
}

impl Error {
    /// The line of the input, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Whether the input had ended, as opposed to holding something else.
    pub fn is_end(&self) -> bool {
        self.message.ends_with(END)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

// `unwrap` and a `main` that returns `Result` print `Debug`, so it reads the same.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// Quotes input for a message: escaped, and cut short.
pub(crate) fn quote(text: &[u8]) -> String {
    const SHOWN: usize = 40;
    let mut quoted = String::from("\"");
    for &byte in text.iter().take(SHOWN) {
        quoted.extend(std::ascii::escape_default(byte).map(char::from));
    }
    quoted + if text.len() > SHOWN { "\"..." } else { "\"" }
}

#[inline(always)]
pub(crate) fn or_fail<T>(result: Result<T, Error>) -> T {
    result.unwrap_or_else(|error| fail(error))
}
