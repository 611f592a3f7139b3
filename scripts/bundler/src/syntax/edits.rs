//! Removes and replaces tokens, with the space and the comments around them.

use std::ops::Range;

use cargo_metadata::Edition;

use super::lex::{LexError, split};
use super::token::{Kind, Token};
use super::tokens::Tokens;

impl Tokens {
    pub fn remove(&mut self, range: Range<usize>) {
        self[range]
            .iter_mut()
            .for_each(|token| token.removed = true);
    }

    /// Removes an attribute, and leaves the comments above it to what it was for.
    pub fn remove_attribute(&mut self, whole: Range<usize>) {
        let (above, below) = (self[whole.start].before.clone(), &self[whole.end].before);
        if self[whole.start].starts_line() && self[whole.end].kind != Kind::Close {
            self[whole.end].before = match below.trim() {
                "" => above,
                _ if self[whole.end].starts_line() => format!("{}{below}", above.trim_end()).into(),
                _ => format!("{above}{below}").into(),
            };
        }
        self.remove(whole);
    }

    /// Removes an item of the solution, whose comments all stay.
    pub fn remove_below_comments(&mut self, whole: Range<usize>) {
        let (above, below) = (self[whole.start].before.trim_end(), &self[whole.end].before);
        if !above.is_empty() {
            let line_break = if self[whole.end].starts_line() {
                ""
            } else {
                "\n"
            };
            self[whole.end].before = format!("{above}{line_break}{below}").into();
        } else if self.follows(whole.start, "") {
            self[whole.end].before = below.trim_start().into();
        }
        self.remove(whole);
    }

    /// Prints `text` in place of the whole range.
    pub fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self[range.start].replace(text);
        self[range.start].after = self[range.end - 1].after.clone();
        self.remove(range.start + 1..range.end);
    }

    /// Puts the comments and docs in and after an item above it, so that parts of it can go. Returns
    /// where it starts now.
    pub fn lift_comments(&mut self, whole: Range<usize>) -> usize {
        let mut comments = Vec::new();
        for at in whole.clone() {
            let token = &mut self[at];
            if at > whole.start && !token.before.trim().is_empty() {
                comments.push(token.before.trim().to_owned());
                token.before = if token.starts_line() {
                    format!("\n{}", token.indent()).into()
                } else {
                    " ".into()
                };
            }
            if token.kind == Kind::Doc {
                // A doc comment would be about the next item.
                comments.push(format!("{}{}", &token.text[..2], &token.text[3..]));
                token.removed = true;
            }
            let after = std::mem::take(&mut token.after);
            comments.extend(Some(after.trim().to_owned()).filter(|it| !it.is_empty()));
        }
        let gap = format!("\n{}", self[whole.start].indent());
        let lines: String = comments.iter().map(|it| format!("{it}{gap}")).collect();
        let first = whole
            .clone()
            .find(|&at| !self[at].removed)
            .unwrap_or(whole.start);
        self[first].before = format!("{}{lines}", self[whole.start].before).into();
        first
    }

    /// Carries out the edits and removals. Indices from before mean nothing afterwards.
    pub fn commit(self) -> Result<Tokens, LexError> {
        if !self.iter().any(|token| token.removed || token.is_edited()) {
            return Ok(self);
        }
        let mut list: Vec<Token> = Vec::with_capacity(self.len());
        let mut first_removed: Option<Token> = None;
        let mut line_break: Option<String> = None;
        for mut token in self.0 {
            if token.removed {
                if line_break.is_none() && token.starts_line() {
                    line_break = Some(format!("\n{}", token.indent()));
                }
                first_removed.get_or_insert(token);
                continue;
            }
            // The token takes the place of the first that was removed before it.
            if let Some(first) = first_removed.take() {
                let line_break = line_break.take().filter(|_| first.starts_line());
                let opens = list.last().is_some_and(|last| last.kind == Kind::Open);
                match line_break {
                    _ if token.starts_line() => {}
                    Some(line_break) => token.before = line_break.into(),
                    None if opens || token.before.is_empty() && token.is_word() => {
                        token.before = first.before
                    }
                    None => {}
                }
            }
            if token.is_edited() {
                list.extend(edited(token));
            } else {
                list.push(token);
            }
        }
        Tokens::link(list)
    }
}

/// The tokens that an edit makes of this one.
fn edited(token: Token) -> Vec<Token> {
    let text = token.printed();
    let Ok(mut pieces) = split(&text, token.file, Edition::E2018) else {
        return vec![Token::new(token.kind, &text, token.file, token.line)];
    };
    pieces.pop();
    if token.text.is_empty() {
        // The delimiter of a file, which the lexer cannot see.
        let at = if token.kind == Kind::Open {
            0
        } else {
            pieces.len()
        };
        pieces.insert(at, Token::new(token.kind, "", token.file, token.line));
    }
    pieces.iter_mut().for_each(|piece| piece.line = token.line);
    if let Some(first) = pieces.first_mut() {
        first.before = format!("{}{}", token.before, first.before).into();
    }
    if let Some(last) = pieces.last_mut() {
        last.after = token.after;
    }
    pieces
}
