//! Lays tokens out, and notes where each line comes from.

use std::ops::Range;
use std::path::PathBuf;

use super::file::{File, Layout, Section};
use crate::model::Origin;
use crate::syntax::{Context, Kind, Token};

/// Past this width a compact line ends at the next place where the source has a space.
const COMPACT_WIDTH: usize = 120;

pub struct Printer<'a> {
    pub file: File,
    paths: &'a [PathBuf],
    layout: Layout,
    /// Whether some macro turns its arguments into a string, spaces included.
    shows_spaces: bool,
    line_start: usize,
}

/// An open bracket.
struct Level {
    /// The tabs before the line on which it opened.
    tabs: usize,
    /// The tabs before its contents.
    inner: usize,
    /// The least indentation that the source has inside it. A line with more continues another.
    least: usize,
}

impl<'a> Printer<'a> {
    pub fn new(paths: &'a [PathBuf], layout: Layout, shows_spaces: bool) -> Self {
        let file = File {
            origins: vec![None],
            ..File::default()
        };
        Printer {
            file,
            paths,
            layout,
            shows_spaces,
            line_start: 0,
        }
    }

    fn write(&mut self, text: &str) {
        self.file.text += text;
        if text.as_bytes().contains(&b'\n')
            && let Some(last) = text.rfind('\n')
        {
            self.line_start = self.file.text.len() - text.len() + last + 1;
            self.file.origins.extend(text.matches('\n').map(|_| None));
        }
    }

    fn end_line(&mut self) {
        if self.line_start < self.file.text.len() {
            self.write("\n");
        }
    }

    fn token(&mut self, section: &Section, token: &Token) {
        if token.kind != Kind::Literal && matches!(self.file.origins.last(), Some(Some(_))) {
            return self.write(&token.text);
        }
        for (index, line) in token.text.split_inclusive('\n').enumerate() {
            if let Some(origin @ None) = self.file.origins.last_mut() {
                let (file, verbatim) = (self.paths[token.file].clone(), section.header.is_empty());
                *origin = Some((
                    Origin {
                        file,
                        line: token.line + index,
                        verbatim,
                    },
                    section.edition,
                ));
            }
            self.write(line);
        }
    }

    pub fn verbatim(&mut self, section: &Section, range: Range<usize>) {
        for token in &section.tokens[range] {
            self.write(&token.before);
            self.token(section, token);
            self.write(&token.after);
        }
        self.end_line();
    }

    pub fn library(&mut self, section: &Section) {
        if !self.file.text.is_empty() {
            self.write("\n");
        }
        self.write(&section.header);
        let tokens = &section.tokens;
        let mut levels: Vec<Level> = Vec::new();
        let mut tabs = 0;
        for at in tokens.inside(0) {
            let (previous, token) = (&tokens[at - 1], &tokens[at]);
            let closed = if token.kind == Kind::Close {
                levels.pop()
            } else {
                None
            };
            if self.layout == Layout::Compact {
                self.compact_gap(previous, token);
            } else if token.starts_line() || at == 1 {
                let inner = closed.as_ref().map(|it| it.inner);
                tabs = match (&closed, levels.last_mut()) {
                    (Some(level), _) => level.tabs,
                    (None, Some(level)) => {
                        level.least = level.least.min(token.indent().len());
                        level.inner
                            + usize::from(token.indent().len() > level.least && continues(previous))
                    }
                    (None, None) => usize::from(!token.indent().is_empty() && continues(previous)),
                };
                self.line_break(previous, token, inner.unwrap_or(tabs));
                self.indent(tabs);
            } else if !token.before.is_empty() {
                self.write(" ");
            }
            self.token(section, token);
            tabs = closed.map_or(tabs, |it| it.tabs.min(tabs));
            if token.kind == Kind::Open {
                // A module from a file of its own stands as it does there.
                let inner = if token.file == previous.file {
                    tabs + 1
                } else {
                    0
                };
                levels.push(Level {
                    tabs,
                    inner,
                    least: usize::MAX,
                });
            }
        }
        self.end_line();
        self.write("}\n");
    }

    fn indent(&mut self, tabs: usize) {
        if self.layout == Layout::Indented {
            self.write(&"\t".repeat(tabs));
        }
    }

    /// Ends the line, and writes the comments and the empty line that stand between two tokens.
    fn line_break(&mut self, previous: &Token, token: &Token, tabs: usize) {
        if self.layout != Layout::Indented {
            return self.end_line();
        }
        if !previous.after.trim().is_empty() {
            self.write(" ");
            self.write(previous.after.trim());
        }
        self.end_line();
        let mut is_spaced = previous.kind == Kind::Open;
        let lines: Vec<_> = token
            .before
            .strip_prefix('\n')
            .unwrap_or(&token.before)
            .split('\n')
            .map(str::trim)
            .collect();
        for (index, line) in lines.iter().enumerate() {
            if !line.is_empty() {
                self.indent(tabs);
                self.write(line);
                self.write("\n");
            } else if !is_spaced && index + 1 < lines.len() && token.kind != Kind::Close {
                self.write("\n");
            }
            is_spaced = line.is_empty();
        }
    }

    fn compact_gap(&mut self, previous: &Token, token: &Token) {
        if token.before.is_empty() {
            return;
        }
        if previous.kind == Kind::Doc || self.file.text.len() - self.line_start >= COMPACT_WIDTH {
            self.end_line();
        } else if self.shows_spaces && token.context == Context::Arguments
            || would_fuse(previous, token)
        {
            self.write(" ");
        }
    }
}

/// Whether a line after this token is the rest of a statement, and no new one.
fn continues(previous: &Token) -> bool {
    !matches!(&*previous.text, ";" | "}" | "]" | "") && previous.kind != Kind::Open
}

/// Whether two tokens need a space to be read as two.
fn would_fuse(left: &Token, right: &Token) -> bool {
    let (Some(last), Some(first)) = (left.text.chars().next_back(), right.text.chars().next())
    else {
        return false;
    };
    match left.kind {
        Kind::Open | Kind::Close | Kind::Doc => false,
        Kind::Punct => match first {
            '=' => "<>=!+-*/%^&|.".contains(last),
            '>' => ">-=".contains(last),
            '-' => last == '<',
            '*' | '/' => last == '/',
            '"' => last == '#',
            '&' | '|' | '<' | ':' | '.' | '#' => last == first,
            _ => last == '$' || last == '.' && right.kind == Kind::Literal,
        },
        // A word directly before a quote or `#` would be read as the prefix of a literal.
        _ => {
            !first.is_ascii_punctuation()
                || "_\"'#".contains(first)
                || first == '.' && left.kind == Kind::Literal
        }
    }
}
