//! Holds the writer to `format!`. The tests and the fuzz target share this.

use judge_io::{Fixed, Writer};
use std::io::{self, ErrorKind, Write};

/// One call of the writer, or a few.
#[derive(Debug)]
pub enum Item {
    /// Cast to each integer type in turn.
    Integer(i128),
    /// Integers without anything between them, so many times over.
    Repeated(i64, u16),
    Joined(Vec<i64>, String),
    Float(f64, u8),
    Text(String),
    Tuple(u32, char, i8),
    Formatted(i32),
    Flush,
}

/// Takes at most `piece` bytes at a time, and is `Interrupted` before each write.
struct Sink {
    taken: Vec<u8>,
    piece: usize,
    interrupted: bool,
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.interrupted = !self.interrupted;
        if self.interrupted {
            return Err(ErrorKind::Interrupted.into());
        }
        self.taken.write(&bytes[..bytes.len().min(self.piece)])
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Panics if the items are not written as `format!` has them.
pub fn check(items: &[Item], piece: usize) {
    let mut sink = Sink {
        taken: Vec::new(),
        piece,
        interrupted: false,
    };
    let mut output = Writer::new(&mut sink);
    let expected: String = items.iter().map(|item| write(item, &mut output)).collect();
    drop(output);
    let written = String::from_utf8_lossy(&sink.taken);
    for (written, expected) in written.split('\n').zip(expected.split('\n')) {
        assert_eq!(written, expected);
    }
    assert_eq!(sink.taken.len(), expected.len());
}

/// Writes an item, and gives what that should have been.
fn write(item: &Item, output: &mut Writer<&mut Sink>) -> String {
    match item {
        Item::Integer(value) => {
            macro_rules! lines {
                ($($integer:ty)*) => {[$({
                    output.line(*value as $integer);
                    format!("{}\n", *value as $integer)
                }),*]};
            }
            lines!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize).concat()
        }
        Item::Repeated(value, times) => {
            for _ in 0..*times {
                output.put(value);
            }
            value.to_string().repeat(*times as usize)
        }
        Item::Joined(values, separator) => {
            // `filter` hides the length, and `join` then takes its other path.
            output.join(values, separator);
            output.join(values.iter().filter(|_| true), separator);
            output.line(values);
            let values: Vec<_> = values.iter().map(i64::to_string).collect();
            format!("{0}\n{0}\n{1}\n", values.join(separator), values.join(" "))
        }
        Item::Float(value, digits) => {
            output.line((value, *value as f32, Fixed(*value, *digits as usize)));
            // Adding zero takes the sign from a zero.
            let (value, narrow) = (value + 0.0, *value as f32 + 0.0);
            format!("{0} {1} {0:.2$}\n", value, narrow, *digits as usize)
        }
        Item::Text(text) => {
            output.put(text).bytes(text.as_bytes()).line(&text[..]);
            format!("{0}{0}{0}\n", text)
        }
        Item::Tuple(a, b, c) => {
            output.line((a, b, c));
            format!("{} {} {}\n", a, b, c)
        }
        Item::Formatted(value) => {
            write!(output, "{:>+8}", value).unwrap();
            format!("{:>+8}", value)
        }
        Item::Flush => {
            output.flush();
            String::new()
        }
    }
}
