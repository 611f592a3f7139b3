//! A flat list of tokens, which later stages edit in place.

use std::ops::{Deref, DerefMut, Range};

use cargo_metadata::Edition;

use super::lex::{LexError, split};
use super::token::{Context, Kind, Token};

/// The tokens of a file, between two delimiters that have no text.
pub fn lex(text: &str, file: usize, edition: Edition) -> Result<Tokens, LexError> {
    let mut list = split(text, file, edition)?;
    list.insert(0, Token::new(Kind::Open, "", file, 1));
    Tokens::link(list)
}

#[derive(Clone, Debug, Default)]
pub struct Tokens(pub(super) Vec<Token>);

impl Deref for Tokens {
    type Target = [Token];

    fn deref(&self) -> &[Token] {
        &self.0
    }
}

impl DerefMut for Tokens {
    fn deref_mut(&mut self) -> &mut [Token] {
        &mut self.0
    }
}

pub struct Attribute {
    pub whole: Range<usize>,
    /// Between the brackets. A doc comment has nothing there.
    pub content: Range<usize>,
    pub inner: bool,
}

impl Tokens {
    /// Pairs the delimiters, and finds out which tokens belong to macros.
    pub fn link(list: Vec<Token>) -> Result<Tokens, LexError> {
        let mut tokens = Tokens(list);
        let mut open = Vec::new();
        let (mut context, mut in_definition, mut quoted, mut holds_rules) =
            (Context::Code, false, false, false);
        for at in 0..tokens.0.len() {
            let mut partner = at;
            if tokens.0[at].kind == Kind::Close {
                let unbalanced = (tokens[at].line, "the brackets are unbalanced");
                (partner, holds_rules) = open.pop().ok_or(unbalanced)?;
                let opening = &tokens.0[partner];
                if !matches!(
                    (&*opening.text, tokens.text(at)),
                    ("(", ")") | ("[", "]") | ("{", "}") | ("", "") | (_, "⟧")
                ) {
                    return Err(unbalanced);
                }
                (context, in_definition, quoted) =
                    (opening.context, opening.in_definition, opening.quoted);
                tokens.0[partner].partner = at;
            }
            let token = &mut tokens.0[at];
            (
                token.partner,
                token.context,
                token.in_definition,
                token.quoted,
            ) = (partner, context, in_definition, quoted);
            if token.kind != Kind::Open {
                continue;
            }
            open.push((at, holds_rules));
            if std::mem::take(&mut holds_rules) {
                context = if tokens.follows(at, "=>") {
                    context
                } else {
                    Context::Matcher
                };
            } else if context != Context::Matcher && at >= 2 {
                if tokens.calls_macro(at - 2) {
                    context = Context::Arguments;
                    quoted |= tokens.is(at - 2, "stringify");
                } else if tokens.is(at - 2, "!") && tokens.follows(at - 2, "macro_rules") {
                    (in_definition, holds_rules) = (true, true);
                }
            }
        }
        Ok(tokens)
    }

    /// Adds linked tokens, and returns where they are.
    pub fn append(&mut self, mut other: Tokens) -> Range<usize> {
        let start = self.len();
        other.iter_mut().for_each(|token| token.partner += start);
        self.0.append(&mut other.0);
        start..self.len()
    }

    /// The token as it was written; nothing if there is none.
    pub fn text(&self, at: usize) -> &str {
        if at < self.0.len() {
            &self.0[at].text
        } else {
            ""
        }
    }

    pub fn text_before(&self, at: usize) -> &str {
        self.text(at.wrapping_sub(1))
    }

    pub fn is(&self, at: usize, text: &str) -> bool {
        self.text(at) == text
    }

    pub fn follows(&self, at: usize, text: &str) -> bool {
        self.text_before(at) == text
    }

    pub fn has_kind(&self, at: usize, kind: Kind) -> bool {
        at < self.0.len() && self.0[at].kind == kind
    }

    /// The token after this one, or after its group.
    pub fn skip(&self, at: usize) -> usize {
        if self.has_kind(at, Kind::Open) {
            self.0[at].partner + 1
        } else {
            at + 1
        }
    }

    fn calls_macro(&self, name: usize) -> bool {
        self.is(name + 1, "!") && matches!(self[name].kind, Kind::Name | Kind::Variable)
    }

    /// The arguments, if the token is the name in a macro invocation.
    pub fn macro_arguments(&self, name: usize) -> Option<Range<usize>> {
        (self.calls_macro(name) && self.has_kind(name + 2, Kind::Open))
            .then(|| self.inside(name + 2))
    }

    /// What the delimiter at `open` encloses.
    pub fn inside(&self, open: usize) -> Range<usize> {
        open + 1..self[open].partner
    }

    /// The tokens from `start` to the end of their group, less what inner groups enclose.
    pub fn onwards(&self, start: usize) -> impl Iterator<Item = usize> {
        let all = std::iter::successors(Some(start), |&at| Some(self.skip(at)));
        all.take_while(|&at| at < self.len() && self[at].kind != Kind::Close)
    }

    /// The tokens of a range that no delimiter in it encloses, less the closing ones.
    pub fn siblings(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        self.onwards(range.start)
            .take_while(move |&at| at < range.end)
    }

    /// The first of `texts` from `start` to the end of its group.
    pub fn find(&self, start: usize, texts: &[&str]) -> Option<usize> {
        self.onwards(start)
            .find(|&at| texts.contains(&self.text(at)))
    }

    /// The parts of a list between its commas.
    pub fn split(&self, list: Range<usize>) -> Vec<Range<usize>> {
        let mut parts = Vec::new();
        let mut start = list.start;
        for comma in self.siblings(list.clone()).filter(|&at| self.is(at, ",")) {
            parts.push(start..comma);
            start = comma + 1;
        }
        parts.extend((start < list.end).then_some(start..list.end));
        parts
    }

    /// The attribute or doc comment that starts at the token, if one does.
    pub fn attribute(&self, start: usize) -> Option<Attribute> {
        if self.has_kind(start, Kind::Doc) {
            let inner = self.text(start)[2..].starts_with('!');
            return Some(Attribute {
                whole: start..start + 1,
                content: start..start,
                inner,
            });
        }
        if !self.is(start, "#") {
            return None;
        }
        let inner = self.is(start + 1, "!");
        let open = start + 1 + usize::from(inner);
        self.is(open, "[").then(|| Attribute {
            whole: start..self.skip(open),
            content: self.inside(open),
            inner,
        })
    }

    /// The run of attributes that starts at the token.
    pub fn attributes(&self, start: usize) -> impl Iterator<Item = Attribute> {
        std::iter::successors(self.attribute(start), |last| self.attribute(last.whole.end))
    }

    /// The attribute of this name, in the run that starts at the token.
    pub fn attribute_named(&self, start: usize, name: &str) -> Option<Attribute> {
        self.attributes(start)
            .find(|it| self.is(it.content.start, name))
    }

    /// The first token after the inner attributes of the group that `open` opens.
    pub fn after_inner_attributes(&self, open: usize) -> usize {
        let inner = self.attributes(open + 1).take_while(|it| it.inner);
        inner.last().map_or(open + 1, |it| it.whole.end)
    }

    pub fn contains(&self, range: Range<usize>, text: &str) -> bool {
        self[range].iter().any(|token| *token.text == *text)
    }

    /// Whether a range has parts that only a macro's expansion fills in.
    pub fn has_variables(&self, range: Range<usize>) -> bool {
        self[range]
            .iter()
            .any(|token| token.kind == Kind::Variable || *token.text == *"$")
    }

    /// What is left of a range, with its edits, on one line.
    pub fn one_line(&self, range: Range<usize>) -> String {
        let mut line = String::new();
        for token in self[range].iter().filter(|token| !token.removed) {
            if !line.is_empty() && !token.before.is_empty() {
                line.push(' ');
            }
            line += &token.printed();
        }
        line
    }

    /// The value of a string literal.
    pub fn string(&self, at: usize) -> Option<String> {
        let literal = litrs::StringLit::parse(self.text(at)).ok()?;
        Some(literal.value().to_owned())
    }
}
