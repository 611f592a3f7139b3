//! Shows the first difference between an answer and an output, in a few short lines.

use crate::ui::terminal::printable;

/// The bytes shown on each side of a place.
const REACH: usize = 40;
const CONTEXT_LINES: usize = 2;

/// A position in a text whose lines end in line feeds.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    text: &'a [u8],
    at: usize,
}

impl<'a> Place<'a> {
    pub fn new(text: &'a [u8], at: usize) -> Self {
        Self { text, at }
    }

    pub fn skip(&mut self, bytes: usize) {
        self.at += bytes;
    }

    /// Moves to the start of the next token and gives it. It is empty at the end of the text.
    pub fn seek_token(&mut self) -> &'a [u8] {
        let rest = self.text[self.at..].trim_ascii_start();
        self.at = self.text.len() - rest.len();
        &rest[..rest
            .iter()
            .position(u8::is_ascii_whitespace)
            .unwrap_or(rest.len())]
    }

    pub fn rest(self) -> &'a [u8] {
        &self.text[self.at..]
    }

    pub fn line_number(self) -> usize {
        1 + self.text[..self.at]
            .iter()
            .filter(|&&byte| byte == b'\n')
            .count()
    }

    fn line_start(self) -> usize {
        let before = self.text[..self.at].iter().rposition(|&byte| byte == b'\n');
        before.map_or(0, |newline| newline + 1)
    }

    /// The part of the line that is near this place.
    fn excerpt(self) -> String {
        let rest = &self.text[self.at..];
        let end = self.at
            + rest
                .iter()
                .position(|&byte| byte == b'\n')
                .unwrap_or(rest.len());
        let start = self.line_start();
        let from = start.max(self.at.saturating_sub(REACH));
        let to = end.min(from + 2 * REACH);
        let cut = |is_cut| if is_cut { "…" } else { "" };
        let shown = printable(&String::from_utf8_lossy(&self.text[from..to]));
        format!("{}{shown}{}", cut(from > start), cut(to < end))
    }

    fn previous_line(self) -> Option<Self> {
        let end = Self::new(self.text, self.line_start().checked_sub(1)?);
        Some(Self::new(self.text, end.line_start()))
    }
}

/// Describes two differing tokens, given where each starts.
pub fn tokens([mut expected, mut found]: [Place; 2]) -> String {
    let (wanted, given) = (expected.seek_token(), found.seek_token());
    let earlier = found.text[found.line_start()..found.at].split(u8::is_ascii_whitespace);
    let title = format!(
        "line {}, token {}: expected {}, found {}",
        found.line_number(),
        1 + earlier.filter(|token| !token.is_empty()).count(),
        quote(wanted),
        quote(given),
    );
    let shared = wanted.iter().zip(given).take_while(|(a, b)| a == b).count();
    expected.skip(shared);
    found.skip(shared);
    with_excerpts(title, expected, found)
}

/// Describes two texts that are equal up to the given places.
pub fn lines([mut expected, mut found]: [Place; 2], remark: &str) -> String {
    // Where one text ends and the other goes on with more lines, those lines are the difference.
    let goes_on = |place: Place| place.text.get(place.at) == Some(&b'\n');
    let has_ended = |place: Place| place.at == place.text.len();
    if goes_on(expected) && has_ended(found) {
        expected.skip(1);
    } else if goes_on(found) && has_ended(expected) {
        found.skip(1);
    }
    let line = expected.line_number().max(found.line_number());
    with_excerpts(format!("line {line} {remark}"), expected, found)
}

fn quote(token: &[u8]) -> String {
    match token {
        [] => "the end".into(),
        _ => format!("`{}`", Place::new(token, 0).excerpt()),
    }
}

fn with_excerpts(title: String, expected: Place, found: Place) -> String {
    let context = std::iter::successors(found.previous_line(), |line| line.previous_line());
    let mut rows: Vec<_> = context
        .take(CONTEXT_LINES)
        .map(|line| (' ', line))
        .collect();
    rows.reverse();
    rows.extend([('-', expected), ('+', found)]);
    let width = expected
        .line_number()
        .max(found.line_number())
        .to_string()
        .len();
    rows.into_iter().fold(title, |text, (sign, place)| {
        format!(
            "{text}\n{sign} {:width$} | {}",
            place.line_number(),
            place.excerpt()
        )
    })
}
