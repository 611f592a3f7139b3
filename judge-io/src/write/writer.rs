//! The buffered writer.

use super::print::Print;
use crate::error::{exit, fail, Hold};
#[cfg(feature = "simd")]
use crate::simd::write::Queue;
use std::fmt;
use std::io::{self, ErrorKind, Stdout, Write};

/// Bytes gathered for one write. In pieces of 64 KiB, a file takes a third longer.
pub(super) const CHUNK: usize = 1 << 18;

/// A writer to standard output. Its text appears when it is flushed or dropped, so flush it before
/// `process::exit`.
#[inline]
pub fn stdout() -> Writer {
    Writer::new(io::stdout())
}

/// Buffers output, and flushes it when dropped.
///
/// A failed write [ends the program](crate::fail) with its cause. A closed pipe ends it quietly,
/// with status 0. `write!` and `writeln!` work too, and never return an error of the sink's.
pub struct Writer<W: Write = Stdout> {
    sink: W,
    pub(super) text: Vec<u8>,
    /// The integers that belong before and within `text`.
    #[cfg(feature = "simd")]
    pub(super) queue: Box<Queue>,
    _hold: Hold,
}

impl<W: Write> Writer<W> {
    /// A writer to `sink`, which needs no buffer of its own.
    #[inline]
    pub fn new(sink: W) -> Self {
        Writer {
            sink,
            text: Vec::new(),
            #[cfg(feature = "simd")]
            queue: Queue::new(),
            _hold: Hold::new(),
        }
    }

    /// Writes `value`.
    #[inline(always)]
    pub fn put(&mut self, value: impl Print) -> &mut Self {
        value.print(None, self);
        self
    }

    /// Writes `value` and a line break.
    #[inline(always)]
    pub fn line(&mut self, value: impl Print) -> &mut Self {
        value.print(Some(b'\n'), self);
        self
    }

    /// Writes the items with `separator` between them, and a line break.
    #[inline]
    pub fn join<I: IntoIterator>(&mut self, items: I, separator: &str) -> &mut Self
    where
        I::Item: Print,
    {
        let mut items = items.into_iter();
        let first = match items.next() {
            Some(first) => first,
            None => return self.put("\n"),
        };
        let last = items.fold(first, |item, following| {
            match *separator.as_bytes() {
                [byte] => item.print(Some(byte), self),
                _ => separator.print(None, self.put(item)),
            }
            following
        });
        self.line(last)
    }

    /// Writes bytes as they are.
    #[inline(always)]
    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        if self.text.len() >= CHUNK {
            self.flush();
        }
        self.text.extend_from_slice(bytes);
        #[cfg(feature = "simd")]
        self.queue.follow(&self.text);
        self
    }

    /// Sends all that was written. An interactive problem needs this after each question.
    #[cold]
    pub fn flush(&mut self) {
        let ready = &mut self.text;
        #[cfg(feature = "simd")]
        let ready = self.queue.with(ready);
        if ready.is_empty() {
            return;
        }
        let sink = &mut self.sink;
        let sent = sink.write_all(ready).and_then(|_| sink.flush());
        // Cleared even after a failure, so that `drop` does not report it again.
        ready.clear();
        match sent {
            Ok(()) => (),
            Err(error) if error.kind() == ErrorKind::BrokenPipe => exit(),
            Err(error) => fail(format_args!("cannot write: {}", error)),
        }
    }

    /// What `write!` calls; here so that it needs no import.
    pub fn write_fmt(&mut self, text: fmt::Arguments) -> io::Result<()> {
        Write::write_fmt(self, text)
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
    fn drop(&mut self) {
        self.flush();
    }
}
