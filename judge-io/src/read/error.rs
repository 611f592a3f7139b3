//! Input that could not be read.

use crate::exit::fail;
use std::fmt;

/// Input that could not be read: its line, and what was wrong.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    pub(super) line: u64,
    pub(super) kind: ErrorKind,
}

/// What was wrong with the input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input ended too early. Holds what was expected.
    End(String),
    /// The input holds something else.
    Unexpected {
        /// What the program asked for.
        expected: String,
        /// The token or line: in quotes, escaped, and cut short.
        found: String,
    },
    /// The input is UTF-16 or binary data.
    Encoding,
    /// A token or line is longer than [`MAX_TOKEN_BYTES`](crate::MAX_TOKEN_BYTES).
    TooLong,
    /// A line was asked for after `at_end` had to drop the blank lines before it.
    TooManyBlanks,
    /// A panic stopped a stream of values, so the place of the next value is not known.
    BrokenStream,
    /// The source failed. Holds its message.
    Io(String),
}

impl Error {
    /// The line of the input, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// What was wrong.
    pub fn kind(&self) -> &ErrorKind {
        &self.kind
    }

    /// Whether the input had ended.
    pub fn is_end(&self) -> bool {
        matches!(self.kind, ErrorKind::End(_))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.kind)
    }
}

impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        use self::ErrorKind::*;

        match self {
            End(expected) => write!(f, "expected {}, found the end of the input", expected),
            Unexpected { expected, found } => write!(f, "expected {}, found {}", expected, found),
            Encoding => f.write_str("expected UTF-8, found UTF-16 or binary data"),
            TooLong => f.write_str("a token or line is over 256 MiB"),
            TooManyBlanks => f.write_str("a line follows more than 1 MiB of blanks"),
            BrokenStream => f.write_str("cannot read on after a panic inside values()"),
            Io(cause) => write!(f, "cannot read: {}", cause),
        }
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
pub(super) fn quote(text: &[u8]) -> String {
    const SHOWN: usize = 40;
    let mut quoted = String::from("\"");
    for &byte in text.iter().take(SHOWN) {
        quoted.extend(std::ascii::escape_default(byte).map(char::from));
    }
    quoted + if text.len() > SHOWN { "\"..." } else { "\"" }
}

#[inline(always)]
pub(super) fn or_fail<T>(result: Result<T, Error>) -> T {
    result.unwrap_or_else(|error| fail(error))
}
