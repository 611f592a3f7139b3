//! The buffered writer.

use super::print::Print;
use crate::exit::{self, fail, OPEN_SINKS};
use crate::output::{self, CHUNK};
use std::fmt;
use std::io::{self, ErrorKind, Stdout, Write};
use std::sync::atomic::Ordering::SeqCst;

/// A writer to standard output. Call it as often as you like, from any thread: all these writers
/// and [`println!`](crate::println) share one buffer, so the text comes out in the order of the
/// program. What is left is sent when the program ends, even by `process::exit` or a panic.
///
/// Dropping a writer flushes it, which is slow. So in a loop, keep one writer or use `println!`.
#[inline]
pub fn stdout() -> Writer {
    Writer {
        sink: None,
        text: Vec::new(),
    }
}

/// Buffers output, and flushes it when dropped.
///
/// A failed write ends the program with its cause. A closed pipe ends it quietly, with status 0.
/// `write!` and `writeln!` work too, and never return an error.
pub struct Writer<W: Write = Stdout> {
    /// `None` for the shared buffer of standard output, which does not use `text`.
    sink: Option<W>,
    text: Vec<u8>,
}

impl<W: Write> Writer<W> {
    /// A writer to `sink`, with a buffer of its own. Flush it before `process::exit`.
    pub fn new(sink: W) -> Self {
        OPEN_SINKS.fetch_add(1, SeqCst);
        Writer {
            sink: Some(sink),
            text: Vec::new(),
        }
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
        value.print(Some(b'\n'), self);
        self.end_call()
    }

    /// Writes the items with `separator` between them, and a line break.
    #[inline]
    pub fn join<I: IntoIterator>(&mut self, items: I, separator: &str) -> &mut Self
    where
        I::Item: Print,
    {
        let mut gap = "";
        items.into_iter().for_each(|item| {
            self.append(gap.as_bytes(), None);
            self.put(item);
            gap = separator;
        });
        self.line("")
    }

    /// Writes bytes as they are, such as a row of a grid.
    #[inline(always)]
    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.append(bytes, None);
        self.end_call()
    }

    /// Sends all that was written. An interactive problem needs this after each question.
    #[inline]
    pub fn flush(&mut self) {
        match &mut self.sink {
            None => exit::flush_stdout(),
            Some(sink) => match output::send(&mut self.text, sink) {
                Ok(()) => (),
                Err(error) if error.kind() == ErrorKind::BrokenPipe => {
                    exit::flush_stdout();
                    exit::or_quit(Err(error));
                }
                Err(error) => fail(format_args!("cannot write: {}", error)),
            },
        }
    }

    /// What `write!` calls. It is here so that it needs no import.
    pub fn write_fmt(&mut self, text: fmt::Arguments) -> io::Result<()> {
        self.put(text);
        Ok(())
    }

    /// Adds `bytes` and `separator` to the call in progress.
    #[inline(always)]
    pub(super) fn append(&mut self, mut bytes: &[u8], separator: Option<u8>) {
        // In pieces, so that a long text is never copied whole.
        while bytes.len() > CHUNK {
            // SAFETY: this adds as much as it asks for.
            unsafe { self.room(CHUNK) }.extend_from_slice(&bytes[..CHUNK]);
            bytes = &bytes[CHUNK..];
        }
        // SAFETY: this adds at most as much as it asks for.
        let text = unsafe { self.room(bytes.len() + 1) };
        match *bytes {
            [byte] => text.push(byte),
            _ => text.extend_from_slice(bytes),
        }
        text.extend(separator);
    }

    /// The buffer, with room for `count` more bytes.
    ///
    /// # Safety
    /// The caller adds at most `count` bytes, does not change the earlier ones, and gives up the
    /// reference before anything else is written.
    #[inline(always)]
    pub(super) unsafe fn room(&mut self, count: usize) -> &mut Vec<u8> {
        let text = self.buffer();
        if text.capacity() - text.len() < count {
            self.make_room(count);
        }
        self.buffer()
    }

    /// # Safety
    /// As for [`output::draft`].
    #[inline(always)]
    unsafe fn buffer(&mut self) -> &mut Vec<u8> {
        match self.sink {
            None => &mut output::draft().text,
            Some(_) => &mut self.text,
        }
    }

    #[cold]
    fn make_room(&mut self, count: usize) {
        if self.sink.is_none() {
            exit::hook_exit();
            output::take_back();
        }
        // SAFETY: the draft is not lent now.
        unsafe {
            if self.buffer().len() >= CHUNK {
                self.flush();
            }
            self.buffer().reserve(count);
        }
    }

    /// Lets other threads see the text of this call, all at once.
    #[inline(always)]
    fn end_call(&mut self) -> &mut Self {
        if self.sink.is_none() && !output::publish() {
            exit::or_quit(output::hand_over(false));
        }
        self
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
    #[inline]
    fn drop(&mut self) {
        self.flush();
        if self.sink.is_some() {
            OPEN_SINKS.fetch_sub(1, SeqCst);
        }
    }
}
