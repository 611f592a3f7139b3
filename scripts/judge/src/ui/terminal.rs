//! Colour, progress bars, and other programs' text made safe to show.

use std::fmt::Display;
use std::io::Write;
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};
use itertools::Itertools;

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const BOLD: Style = Style::new().bold();

const STDERR_LINES: usize = 10;

/// Prints a line, with its colours only on a terminal.
pub fn say(line: impl Display) {
    // A reader that has left, as `head` does, changes neither the work nor the exit status.
    let _ = writeln!(anstream::stdout(), "{line}");
}

/// Like [`say`], on stderr, which keeps it out of the output that a program may read.
pub fn note(line: impl Display) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

pub fn warn(line: impl Display) {
    note(format!("{WARNING}warning{WARNING:#}: {line}"));
}

pub fn report_error(error: &anyhow::Error) {
    note(format!("{BAD}error{BAD:#}: {error:#}"));
}

/// The exit status of a command that did its work.
pub fn status(passed: bool) -> ExitCode {
    ExitCode::from(u8::from(!passed))
}

/// A bar on stderr, drawn only on a terminal and cleared when dropped.
pub fn progress(label: &str, steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix:.bold} [{bar:30}] {wide_msg}")
        .expect("the template is valid")
        .progress_chars("=> ");
    let bar = ProgressBar::new(steps)
        .with_style(style)
        .with_prefix(label.to_owned());
    // The first step may be a long one.
    bar.tick();
    bar
}

/// Like [`progress`], for work of unknown length.
pub fn spinner(label: &str) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix:.bold} {spinner} {elapsed} {wide_msg}");
    ProgressBar::new_spinner()
        .with_style(style.expect("the template is valid"))
        .with_prefix(label.to_owned())
}

/// The first lines of a text, each cut short and made printable.
pub fn head(text: &str, lines: usize) -> String {
    let mut all = text.trim_end().lines();
    let shown = all.by_ref().take(lines).map(clip).join("\n");
    match all.count() {
        0 => shown,
        more => format!("{shown}\n… and {more} more"),
    }
}

/// With `RUST_BACKTRACE` set, the frames must not push the panic's message out of view.
pub fn end_of_stderr(stderr: &str) -> String {
    match stderr.rfind("\nstack backtrace:\n") {
        Some(at) => {
            let (message, frames) = stderr.split_at(at);
            tail(message, STDERR_LINES) + &head(frames, STDERR_LINES + 2)
        }
        None => tail(stderr, STDERR_LINES),
    }
}

/// The last lines of a text, each cut short and made printable.
fn tail(text: &str, lines: usize) -> String {
    text.trim_matches(['\r', '\n'])
        .lines()
        .tail(lines)
        .map(clip)
        .join("\n")
}

fn clip(line: &str) -> String {
    const HALF: usize = 100;
    let start = line.char_indices().nth(HALF).map(|(at, _)| at);
    let end = line.char_indices().nth_back(HALF).map(|(at, _)| at);
    match start.zip(end).filter(|(start, end)| start < end) {
        Some((start, end)) => printable(&format!("{}…{}", &line[..start], &line[end..])),
        None => printable(line),
    }
}

pub fn indent(text: &str) -> String {
    text.lines().map(|line| format!("    {line}")).join("\n")
}

/// Escapes what could drive a terminal, hide in a diff or break an XML file.
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for c in text.chars() {
        match c {
            '\n' | '\t' | '\\' | '"' | '\'' => shown.push(c),
            _ => shown.extend(c.escape_debug()),
        }
    }
    shown
}
