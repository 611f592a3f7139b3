//! The typed reader.

use super::ahead::Tokens;
use super::buffer::Buffer;
use super::error::{or_fail, Error};
use super::from_input::FromInput;
use super::shared::Lease;
use crate::exit::{fail, report};
use std::fmt::Debug;
use std::io::{Read, Stdin};
use std::marker::PhantomData;
use std::ops::{Range, RangeBounds};
use std::str::FromStr;

/// The reader of standard input.
///
/// There is one at a time. When it is dropped, the next call goes on from the same place. A call
/// while it still exists [ends the program](crate::fail).
///
/// Before it waits for input, it sends what was written to [`stdout`](crate::stdout).
#[inline]
pub fn stdin() -> Reader {
    Reader {
        tokens: Lease::stdin(),
        source: PhantomData,
    }
}

/// Reads tokens and lines from a stream, in memory that grows only with the longest of them.
///
/// Tokens are separated by spaces, tabs, form feeds and line breaks (LF, CRLF or CR). A UTF-8
/// byte-order mark and a final Ctrl-Z are ignored. The reader never waits for more input than the
/// blank that ends the token, so it suits interactive problems as it is.
///
/// On bad input a method [ends the program](crate::fail), and its `try_` form returns the error.
/// The bad token is used up either way.
pub struct Reader<R = Stdin> {
    pub(super) tokens: Lease,
    /// The source is in the buffer, where its type is not known.
    source: PhantomData<R>,
}

/// `Reader::new` is safe because a reader cannot outlive its source, or leave its thread.
///
/// ```compile_fail,E0597
/// let input;
/// let stream = std::cell::RefCell::new(std::io::empty());
/// struct Lent<'a>(std::cell::RefMut<'a, std::io::Empty>);
/// impl std::io::Read for Lent<'_> {
///     fn read(&mut self, room: &mut [u8]) -> std::io::Result<usize> { self.0.read(room) }
/// }
/// input = judge_io::Reader::new(Lent(stream.borrow_mut()));
/// ```
///
/// ```compile_fail,E0277
/// let input = judge_io::Reader::new(std::io::stdin().lock());
/// std::thread::spawn(move || drop(input));
/// ```
#[cfg(doctest)]
struct SourceRules;

impl<R: Read> Reader<R> {
    /// A reader of `source`, which needs no buffer of its own.
    #[inline]
    pub fn new(mut source: R) -> Self {
        // SAFETY: the reader has the lifetime and the thread rules of `R`, and keeps the buffer.
        let buffer = unsafe { Buffer::new(move |room| source.read(room)) };
        Reader {
            tokens: Lease::new(Tokens::new(buffer), false),
            source: PhantomData,
        }
    }

    /// Reads one value. [`FromInput`] lists the types.
    #[inline(always)]
    pub fn read<T: FromInput>(&mut self) -> T {
        or_fail(T::from_input(self))
    }

    /// [`read`](Self::read), returning the error.
    #[inline(always)]
    pub fn try_read<T: FromInput>(&mut self) -> Result<T, Error> {
        T::from_input(self)
    }

    /// Reads one token, whose value must lie in `range`.
    ///
    /// A tuple is refused, as a range of tuples does not bound their later fields:
    ///
    /// ```compile_fail,E0277
    /// judge_io::Reader::new(&b"2 999"[..]).read_in((1, 1)..=(5, 5));
    /// ```
    #[inline(always)]
    pub fn read_in<T: FromInput + FromStr + PartialOrd>(
        &mut self,
        range: impl RangeBounds<T> + Clone + Debug,
    ) -> T {
        or_fail(self.try_read_in(range))
    }

    /// [`read_in`](Self::read_in), returning the error.
    #[inline(always)]
    pub fn try_read_in<T: FromInput + FromStr + PartialOrd>(
        &mut self,
        range: impl RangeBounds<T> + Clone + Debug,
    ) -> Result<T, Error> {
        self.admitted(&range, RangeBounds::contains)
    }

    #[inline(always)]
    pub(super) fn admitted<T: FromInput, B: Clone + Debug>(
        &mut self,
        range: &B,
        admits: impl Fn(&B, &T) -> bool,
    ) -> Result<T, Error> {
        let value = T::from_input(self)?;
        if admits(range, &value) {
            return Ok(value);
        }
        // Lending the range itself would keep it, and the loop around it, out of registers.
        Err(self.unexpected(&format!("a value in {:?}", range.clone())))
    }

    /// Reads a token as any `FromStr` type.
    #[inline]
    pub fn parse<T: FromStr>(&mut self) -> T {
        or_fail(self.try_parse())
    }

    /// [`parse`](Self::parse), returning the error.
    #[inline(always)]
    pub fn try_parse<T: FromStr>(&mut self) -> Result<T, Error> {
        let span = self.tokens.token()?;
        self.tokens.parsed(span)
    }

    /// Reads a token without copying it. `read::<String>()` gives one to keep.
    #[inline(always)]
    pub fn word(&mut self) -> &str {
        or_fail(self.try_word())
    }

    /// [`word`](Self::word), returning the error.
    #[inline(always)]
    pub fn try_word(&mut self) -> Result<&str, Error> {
        let span = self.word_span()?;
        self.text(span)
    }

    /// Reads a token as bytes, in any encoding, without copying it.
    #[inline(always)]
    pub fn bytes(&mut self) -> &[u8] {
        or_fail(self.try_bytes())
    }

    /// [`bytes`](Self::bytes), returning the error.
    #[inline(always)]
    pub fn try_bytes(&mut self) -> Result<&[u8], Error> {
        let span = self.word_span()?;
        Ok(&self.tokens.bytes[span])
    }

    /// Reads a line, which may be blank, without its line break.
    ///
    /// After a token this is the rest of that token's line, less the leading blanks, or the next
    /// line if only blanks are left on it.
    #[inline]
    pub fn line(&mut self) -> &str {
        or_fail(self.try_line())
    }

    /// [`line`](Self::line), returning the error.
    #[inline]
    pub fn try_line(&mut self) -> Result<&str, Error> {
        let span = self.tokens.line()?;
        self.text(span)
    }

    /// [`line`](Self::line) as bytes, in any encoding.
    #[inline]
    pub fn line_bytes(&mut self) -> &[u8] {
        or_fail(self.try_line_bytes())
    }

    /// [`line_bytes`](Self::line_bytes), returning the error.
    #[inline]
    pub fn try_line_bytes(&mut self) -> Result<&[u8], Error> {
        let span = self.tokens.line()?;
        Ok(&self.tokens.bytes[span])
    }

    /// Whether nothing but blanks is left. Blank lines before more text stay for
    /// [`line`](Self::line) to read, up to 1 MiB of them.
    #[inline(always)]
    pub fn at_end(&mut self) -> bool {
        or_fail(self.try_at_end())
    }

    /// [`at_end`](Self::at_end), returning the error.
    #[inline(always)]
    pub fn try_at_end(&mut self) -> Result<bool, Error> {
        self.tokens.at_end()
    }

    /// Ends the program because the token just read is not what was `expected`.
    #[inline]
    pub fn reject(&self, expected: &str) -> ! {
        fail(self.unexpected(expected))
    }

    /// The error that says the token just read is not what was `expected`.
    #[inline(always)]
    pub fn unexpected(&self, expected: &str) -> Error {
        self.tokens.unexpected(self.tokens.last(), expected)
    }

    /// Waits for the end of the input, and warns on stderr if a token comes instead.
    #[inline]
    pub fn finish(mut self) {
        let warning = match self.tokens.token() {
            Ok(span) if span.is_empty() => return,
            Ok(_) => self.unexpected("no more input"),
            Err(error) => error,
        };
        report("warning", warning);
    }

    #[inline(always)]
    fn word_span(&mut self) -> Result<Range<usize>, Error> {
        match self.tokens.token()? {
            span if span.is_empty() => Err(self.unexpected("a word")),
            span => Ok(span),
        }
    }

    #[inline(always)]
    pub(super) fn text(&self, span: Range<usize>) -> Result<&str, Error> {
        self.tokens
            .text(span)
            .ok_or_else(|| self.unexpected("UTF-8 text"))
    }
}
