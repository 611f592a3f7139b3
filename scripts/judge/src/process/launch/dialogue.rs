//! Writes down what the two sides of a dialogue say.

use std::fs::File;
use std::io::{self, BufWriter, PipeReader, PipeWriter, Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;

use super::streams;

pub struct Transcript {
    page: Arc<Mutex<Page>>,
    /// Each pipe's thread holds a copy, so the channel closes when the last one ends.
    listening: Sender<()>,
    silence: Receiver<()>,
}

struct Page {
    file: BufWriter<File>,
    room: u64,
    /// Who is in the middle of a line.
    speaker: Option<&'static str>,
}

impl Transcript {
    /// It takes about `room` bytes, and leaves out the rest.
    pub fn create(path: &Path, room: u64) -> io::Result<Self> {
        let page = Page {
            file: BufWriter::new(streams::create_anew(path)?),
            room,
            speaker: None,
        };
        let (listening, silence) = mpsc::channel();
        Ok(Self {
            page: Arc::new(Mutex::new(page)),
            listening,
            silence,
        })
    }

    /// A pipe whose bytes are written down on their way.
    pub fn pipe(&self, speaker: &'static str) -> io::Result<(PipeReader, PipeWriter)> {
        let ((mut said, entrance), (exit, mut passed_on)) = (io::pipe()?, io::pipe()?);
        let (page, listening) = (self.page.clone(), self.listening.clone());
        thread::spawn(move || {
            let mut chunk = vec![0; 1 << 16];
            while let Ok(length @ 1..) = said.read(&mut chunk) {
                // Before it is passed on, so that a question comes before its reply.
                let _ = page.lock().unwrap().add(speaker, &chunk[..length]);
                let _ = passed_on.write_all(&chunk[..length]);
            }
            drop(listening);
        });
        Ok((exit, entrance))
    }

    /// Waits for the last words of programs that have ended.
    pub fn finish(self) {
        drop(self.listening);
        let _ = self.silence.recv_timeout(streams::LAST_WORDS);
        let _ = self.page.lock().unwrap().file.flush();
    }
}

impl Page {
    fn add(&mut self, speaker: &'static str, bytes: &[u8]) -> io::Result<()> {
        if self.room == 0 {
            return Ok(());
        }
        self.room = self.room.saturating_sub(bytes.len() as u64);
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            if self.speaker != Some(speaker) {
                let line_break = if self.speaker.is_some() { "\n" } else { "" };
                write!(self.file, "{line_break}{speaker:>8}: ")?;
            }
            self.file.write_all(line)?;
            self.speaker = (!line.ends_with(b"\n")).then_some(speaker);
        }
        Ok(())
    }
}
