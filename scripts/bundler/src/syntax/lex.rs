//! Splits source text into tokens, and keeps the spaces and comments around them.

use cargo_metadata::Edition;

use super::token::{Kind, Name, Token};

/// A line, and what is wrong there.
pub type LexError = (usize, &'static str);

/// Longer ones first.
const OPERATORS: [&str; 24] = [
    "..=", "...", "<<=", ">>=", "::", "->", "=>", "==", "!=", "<=", ">=", "&&", "||", "..", "+=",
    "-=", "*=", "/=", "%=", "^=", "&=", "|=", "<<", ">>",
];

/// The tokens of any piece of code, and last an empty one that holds the space after them.
pub(super) fn split(text: &str, file: usize, edition: Edition) -> Result<Vec<Token>, LexError> {
    let lexer = Lexer { text, edition };
    let mut list: Vec<Token> = Vec::new();
    let (mut at, mut line) = (0, 1);
    let (nothing, space) = (Name::from(""), Name::from(" "));
    let share = |gap: &str| match gap {
        "" => nothing.clone(),
        " " => space.clone(),
        _ => gap.into(),
    };
    loop {
        let start = lexer.skip_gap(at).ok_or((line, "a comment has no end"))?;
        let mut gap = &text[at..start];
        if gap.len() > 1 || gap == "\n" {
            line += gap.matches('\n').count();
            if let (Some(last), Some(end)) = (list.last_mut(), lexer.line_end(at, start)) {
                (last.after, gap) = (share(&text[at..end]), &text[end..start]);
            }
        }
        let (kind, end) = lexer.token(start).ok_or((line, "a literal has no end"))?;
        let mut token = Token::new(kind, &text[start..end], file, line);
        token.before = share(gap);
        if lexer.byte(start) == b'$' {
            token.text = token.text.replace(' ', "").into();
        }
        if matches!(kind, Kind::Literal | Kind::Doc) {
            line += token.text.matches('\n').count();
        }
        list.push(token);
        if start == text.len() {
            return Ok(list);
        }
        at = end;
    }
}

fn is_keyword(word: &str) -> bool {
    match word.len() {
        1 => word == "_",
        2 => matches!(word, "as" | "fn" | "if" | "in"),
        3 => matches!(
            word,
            "dyn" | "for" | "let" | "mod" | "mut" | "pub" | "ref" | "use"
        ),
        4 => matches!(
            word,
            "Self" | "else" | "enum" | "impl" | "loop" | "move" | "self" | "true" | "type"
        ),
        5 => matches!(
            word,
            "async"
                | "await"
                | "break"
                | "const"
                | "crate"
                | "false"
                | "match"
                | "super"
                | "trait"
                | "where"
                | "while"
        ),
        _ => matches!(
            word,
            "continue" | "extern" | "return" | "static" | "struct" | "unsafe"
        ),
    }
}

struct Lexer<'a> {
    text: &'a str,
    edition: Edition,
}

impl Lexer<'_> {
    fn byte(&self, at: usize) -> u8 {
        let bytes = self.text.as_bytes();
        if at < bytes.len() { bytes[at] } else { 0 }
    }

    /// The length of the character here, if Rust reads it as a space.
    fn space(&self, at: usize) -> usize {
        match self.byte(at) {
            b' ' | b'\t'..=b'\r' => 1,
            0xC2 if self.byte(at + 1) == 0x85 => 2,
            0xE2 if self.text[at..]
                .starts_with(['\u{200E}', '\u{200F}', '\u{2028}', '\u{2029}']) =>
            {
                3
            }
            _ => 0,
        }
    }

    fn in_word(&self, at: usize) -> bool {
        match self.byte(at) {
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' => true,
            byte => byte >= 0x80 && self.space(at) == 0,
        }
    }

    fn word_end(&self, mut at: usize) -> usize {
        if self.byte(at) == b'r' && self.byte(at + 1) == b'#' && self.in_word(at + 2) {
            at += 2;
        }
        while self.in_word(at) {
            at += 1;
        }
        at
    }

    fn starts_comment(&self, at: usize) -> bool {
        self.byte(at) == b'/' && matches!(self.byte(at + 1), b'/' | b'*')
    }

    fn is_doc(&self, comment: usize) -> bool {
        match [1, 2, 3].map(|offset| self.byte(comment + offset)) {
            [_, b'!', _] => true,
            [second, third, fourth] => second == third && fourth != third && fourth != b'/',
        }
    }

    fn comment_end(&self, start: usize) -> Option<usize> {
        if self.byte(start + 1) == b'/' {
            return Some(
                self.text[start..]
                    .find('\n')
                    .map_or(self.text.len(), |it| start + it),
            );
        }
        let (mut at, mut depth) = (start + 2, 1);
        while depth > 0 {
            match self.text.as_bytes().get(at..at + 2)? {
                b"/*" => (at, depth) = (at + 2, depth + 1),
                b"*/" => (at, depth) = (at + 2, depth - 1),
                _ => at += 1,
            }
        }
        Some(at)
    }

    fn skip_gap(&self, mut at: usize) -> Option<usize> {
        loop {
            match self.space(at) {
                0 if self.starts_comment(at) && !self.is_doc(at) => at = self.comment_end(at)?,
                0 => return Some(at),
                length => at += length,
            }
        }
    }

    /// The first line break of a gap that is not inside a comment.
    fn line_end(&self, mut at: usize, end: usize) -> Option<usize> {
        while at < end && self.byte(at) != b'\n' {
            at = if self.starts_comment(at) {
                self.comment_end(at)?
            } else {
                at + 1
            };
        }
        (at < end).then_some(at)
    }

    fn token(&self, at: usize) -> Option<(Kind, usize)> {
        Some(match self.byte(at) {
            _ if at == self.text.len() => (Kind::Close, at),
            b'(' | b'[' | b'{' => (Kind::Open, at + 1),
            b')' | b']' | b'}' => (Kind::Close, at + 1),
            b'/' if self.starts_comment(at) => (Kind::Doc, self.comment_end(at)?),
            b'0'..=b'9' => (Kind::Literal, self.number_end(at)),
            b'\'' if self.in_word(at + 1) && self.byte(self.word_end(at + 1)) != b'\'' => {
                (Kind::Lifetime, self.word_end(at + 1))
            }
            b'"' | b'\'' => (Kind::Literal, self.quoted_end(at)?),
            b'$' if self.in_word(self.after_dollar(at)) => {
                let (name, end) = (self.after_dollar(at), self.word_end(self.after_dollar(at)));
                let is_crate = &self.text[name..end] == "crate";
                (
                    if is_crate {
                        Kind::Keyword
                    } else {
                        Kind::Variable
                    },
                    end,
                )
            }
            _ if self.in_word(at) => return self.word(at),
            _ if !b":.<>=&|".contains(&self.byte(at + 1)) => (Kind::Punct, at + 1),
            _ => {
                let operator = OPERATORS
                    .iter()
                    .find(|it| self.text[at..].starts_with(**it));
                (Kind::Punct, at + operator.map_or(1, |it| it.len()))
            }
        })
    }

    /// Code that a tool has printed may say `$ name`.
    fn after_dollar(&self, dollar: usize) -> usize {
        dollar + 1 + usize::from(self.byte(dollar + 1) == b' ')
    }

    /// A word, or a literal that has one as its prefix.
    fn word(&self, start: usize) -> Option<(Kind, usize)> {
        let end = self.word_end(start);
        let word = &self.text[start..end];
        let is_prefix = !word.starts_with('c') || self.edition >= Edition::E2021;
        Some(match (self.byte(end), word) {
            (b'"', "b" | "c") | (b'\'', "b") if is_prefix => (Kind::Literal, self.quoted_end(end)?),
            (b'"' | b'#', "r" | "br" | "cr") if is_prefix => {
                let quote = end + self.text[end..].find('"')?;
                let closing = format!("\"{}", &self.text[end..quote]);
                let length = self.text[quote + 1..].find(&closing)? + closing.len();
                (Kind::Literal, quote + 1 + length)
            }
            _ if is_keyword(word) => (Kind::Keyword, end),
            _ => (Kind::Name, end),
        })
    }

    fn quoted_end(&self, open: usize) -> Option<usize> {
        let mut at = open + 1;
        while *self.text.as_bytes().get(at)? != self.byte(open) {
            at += if self.byte(at) == b'\\' { 2 } else { 1 };
        }
        Some(at + 1)
    }

    fn number_end(&self, start: usize) -> usize {
        let mut end = self.word_end(start);
        let is_digit = |at| self.byte(at).is_ascii_digit();
        let starts_member =
            self.byte(end + 1) == b'.' || self.in_word(end + 1) && !is_digit(end + 1);
        if self.byte(end) == b'.' && !starts_member {
            end = self.word_end(end + 1);
        }
        let mantissa = self.text[start..end].strip_suffix(['e', 'E']);
        let is_decimal = |digits: &str| !digits.contains(char::is_alphabetic);
        if matches!(self.byte(end), b'+' | b'-') && mantissa.is_some_and(is_decimal) {
            end = self.word_end(end + 1);
        }
        end
    }
}
