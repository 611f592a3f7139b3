//! The buffered writer.

use super::print::Print;
use crate::exit::{self, OPEN_SINKS};
use crate::output::{self, Buffer};
use std::fmt::Arguments;
use std::io::{self, Stdout, Write};
use std::sync::atomic::Ordering::SeqCst;

/// A writer to standard output. Call it as often as you like, from any thread: all these writers
/// and [`println!`](crate::println) share one buffer, so the text comes out in the order of the
/// program. What is left is sent when the program ends, even by `process::exit` or a panic.
/// If another thread is in the middle of a call at that moment, its unfinished line is lost. On
/// Windows, more can be lost then.
///
/// Dropping a writer flushes it, which is slow. So in a loop, keep one writer or use `println!`.
#[inline]
pub fn stdout() -> Writer {
    exit::hook_exit();
    Writer { own: None }
}

/// Buffers output, and flushes it when dropped.
///
/// A failed write ends the program with its cause. A closed pipe ends it quietly, with status 0.
/// `write!` and `writeln!` work too, and never return an error.
pub struct Writer<W: Write = Stdout> {
    /// The sink and its buffer, or `None` for the shared buffer of standard output.
    own: Option<Box<(W, Buffer)>>,
}

impl<W: Write> Writer<W> {
    /// A writer to `sink`, with a buffer of its own. Flush it before `process::exit`.
    pub fn new(sink: W) -> Self {
        OPEN_SINKS.fetch_add(1, SeqCst);
        let own = Some(Box::new((sink, Buffer::default())));
        Writer { own }
    }

    /// Writes `value`.
    #[inline(always)]
    pub fn put(&mut self, value: impl Print) -> &mut Self {
        value.print(None, self);
        self.end_call()
    }

    /// Writes `value` and a line break.
    #[inline(always)]
    pub fn line(&mut self, value: impl Print) -> &mut Self {
        // Adding the line break ends the call.
        value.print(Some(b'\n'), self);
        self
    }

    /// Writes the items with `separator` between them, and a line break.
    #[inline(always)]
    pub fn join<I: IntoIterator>(&mut self, items: I, separator: &str) -> &mut Self
    where
        I::Item: Print,
    {
        // Each item is written before the next is asked for, as the iterator may print or exit.
        let (mut items, mut is_separated) = (items.into_iter(), true);
        while let Some(item) = items.next() {
            if !is_separated {
                separator.print(None, self);
            }
            // A number and its separator are faster in one piece, if another item surely follows.
            is_separated = separator.len() == 1 && items.size_hint().0 > 0;
            if is_separated {
                item.print(Some(separator.as_bytes()[0]), self);
            } else {
                item.print(None, self);
            }
        }
        self.line("")
    }

    /// Writes bytes as they are, such as a row of a grid.
    #[inline(always)]
    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.add(|own| output::bytes(own, bytes, None)).end_call()
    }

    /// Sends all that was written. An interactive problem needs this after each question.
    #[inline(always)]
    pub fn flush(&mut self) {
        pass_on(self.own.as_deref_mut(), true);
    }

    /// What `write!` calls. It is here so that it needs no import.
    #[inline]
    pub fn write_fmt(&mut self, text: Arguments) -> io::Result<()> {
        self.put(text);
        Ok(())
    }

    #[inline(always)]
    fn end_call(&mut self) -> &mut Self {
        if self.own.is_none() && !output::publish() {
            exit::end_call();
        }
        self
    }

    /// Runs one of the functions of [`output`] that add text.
    #[inline(always)]
    pub(super) fn add(&mut self, add: impl FnOnce(Option<&mut Buffer>) -> bool) -> &mut Self {
        if add(self.own.as_mut().map(|own| &mut own.1)) {
            pass_on(self.own.as_deref_mut(), false);
        }
        self
    }
}

#[inline]
fn pass_on(own: Option<&mut (impl Write, Buffer)>, flush: bool) {
    match own {
        Some((sink, buffer)) => exit::or_quit(output::send(buffer, sink)),
        None if flush => exit::flush_stdout(),
        None => exit::end_call(),
    }
}

impl<W: Write> Write for Writer<W> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Writer::flush(self);
        Ok(())
    }
}

impl<W: Write> Drop for Writer<W> {
    #[inline(always)]
    fn drop(&mut self) {
        self.flush();
        if self.own.is_some() {
            OPEN_SINKS.fetch_sub(1, SeqCst);
        }
    }
}
