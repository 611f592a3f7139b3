//! Tokens through a window that is decoded ahead, in front of the buffer.

use crate::bytes::PADDING;
use crate::read::buffer::Buffer;
use crate::read::error::Error;
use crate::simd::{extremes, scan, survey};
use crate::window::{Window, SLOTS, UNDECODED, WINDOW_BYTES};
use std::ops::{Deref, Range};
use std::str::FromStr;

/// A shorter run is not worth checking as a whole.
const SHORTEST_RUN: usize = 16;

/// The methods here inline, and pass `next` by value to those that do not. The caller's loop can
/// then keep it in a register.
pub(crate) struct Tokens {
    /// Index of the window's next token; never above the window's `count`.
    next: usize,
    ahead: Box<Ahead>,
}

struct Ahead {
    /// Its `start` lags behind while tokens are taken from the window.
    buffer: Buffer,
    window: Window,
}

impl Tokens {
    #[inline]
    pub fn new(buffer: Buffer) -> Self {
        Tokens {
            next: 0,
            ahead: Ahead::new(buffer),
        }
    }

    /// The next token as an integer. If it is not plain digits that `convert` takes, std decides.
    #[inline(always)]
    pub fn integer<T: FromStr>(&mut self, convert: impl Fn(i64) -> Option<T>) -> Result<T, Error> {
        // SAFETY: `next` is at most the window's `count`, and `values` is longer.
        let decoded = unsafe { *self.ahead.window.values.get_unchecked(self.next) };
        if let Some(value) = convert(decoded).filter(|_| decoded != UNDECODED) {
            self.next += 1;
            return Ok(value);
        }
        self.ahead.note_sign(self.next);
        let span = self.token()?;
        self.parsed(span)
    }

    /// Takes up to `most` integers that are decoded already. They all lie between two numbers
    /// that are `allowed`, so the caller's loop over them needs no check.
    #[inline(always)]
    pub fn run(&mut self, most: usize, allowed: impl Fn(i64) -> bool) -> &[i64] {
        let (first, window) = (self.next, &mut self.ahead.window);
        let length = most.min(window.count - first);
        let fits = |(least, greatest)| least != UNDECODED && allowed(least) && allowed(greatest);
        if length < SHORTEST_RUN {
            return &[];
        }
        if !fits(window.bounds) {
            // Once for each window, or a bad value would cost a search for each one before it.
            if !std::mem::replace(&mut window.tight, true) {
                window.bounds = extremes(&window.values[first..window.count]);
            }
            if !fits(window.bounds) {
                return &[];
            }
        }
        self.next += length;
        &window.values[first..first + length]
    }

    /// Takes the next token if its place is known already.
    #[inline(always)]
    pub fn take_ready(&mut self) -> Option<Range<usize>> {
        let window = &self.ahead.window;
        // The `min` changes nothing, but spares `span` its bounds checks.
        if self.next >= window.count.min(SLOTS) {
            return None;
        }
        self.next += 1;
        Some(window.span(self.next - 1))
    }

    /// The next token, which is empty at the end of the input.
    #[inline(always)]
    pub fn token(&mut self) -> Result<Range<usize>, Error> {
        if let Some(span) = self.take_ready() {
            return Ok(span);
        }
        self.buffer();
        let token = self.ahead.first_of_next_window();
        self.next = self.ahead.window.count.min(1);
        token
    }

    #[inline(always)]
    pub fn at_end(&mut self) -> Result<bool, Error> {
        if self.next < self.ahead.window.count {
            return Ok(false);
        }
        self.buffer().at_end()
    }

    /// The next line. The window keeps the tokens that follow it.
    #[inline(always)]
    pub fn line(&mut self) -> Result<Range<usize>, Error> {
        let mut next = std::mem::take(&mut self.next);
        let ahead = &mut *self.ahead;
        ahead.buffer.start = ahead.last(next).end;
        let (reads, count, first) = (
            ahead.buffer.reads,
            ahead.window.count,
            ahead.window.values[0],
        );
        // Meanwhile, in case the buffer moves and the source then panics.
        ahead.window.clear();
        let line = ahead.buffer.line();
        if ahead.buffer.reads != reads {
            // The line ran past all that was buffered, and so past the window.
            return line;
        }
        ahead.window.count = count;
        ahead.window.values[0] = first;
        while next < count && ahead.window.span(next).start < ahead.buffer.start {
            next += 1;
        }
        self.next = next;
        line
    }

    /// The buffer, for the caller to change. The window is given up.
    #[inline(always)]
    pub fn buffer(&mut self) -> &mut Buffer {
        self.ahead.catch_up(std::mem::take(&mut self.next));
        &mut self.ahead.buffer
    }

    /// The token or line read last.
    #[inline(always)]
    pub fn last(&self) -> Range<usize> {
        self.ahead.last(self.next)
    }
}

impl Deref for Tokens {
    type Target = Buffer;

    #[inline]
    fn deref(&self) -> &Buffer {
        &self.ahead.buffer
    }
}

impl Ahead {
    #[inline]
    fn last(&self, next: usize) -> Range<usize> {
        match next.checked_sub(1).map(|index| self.window.span(index)) {
            Some(span) if span.end > self.buffer.start => span,
            _ => self.buffer.last(),
        }
    }

    #[cold]
    fn note_sign(&mut self, next: usize) {
        if next < self.window.count {
            self.window.signed |= self.buffer.bytes[self.window.span(next).start] == b'-';
        }
    }

    #[cold]
    fn catch_up(&mut self, next: usize) {
        let last = self.last(next);
        self.buffer.start = last.end;
        self.buffer.taken = last.len();
        self.window.clear();
    }

    /// Not inlined, as the window may pass through the stack.
    #[inline(never)]
    fn new(mut buffer: Buffer) -> Box<Self> {
        buffer.survey = survey;
        let mut ahead = Box::new(Ahead {
            buffer,
            window: Window::EMPTY,
        });
        ahead.window.clear();
        ahead
    }

    #[inline(never)]
    fn first_of_next_window(&mut self) -> Result<Range<usize>, Error> {
        let Ahead { buffer, window } = self;
        buffer.skip_blanks()?;
        let end = buffer.end.min(buffer.start + WINDOW_BYTES);
        window.base = buffer.start;
        scan(&buffer.bytes[buffer.start - PADDING..end + PADDING], window);
        if window.count > 0 {
            return Ok(window.span(0));
        }
        // The token is longer than a window, or its end has yet to be read.
        buffer.token()
    }
}
