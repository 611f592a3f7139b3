//! Paths, in code and in `use` declarations.

use std::ops::Range;

use super::token::{Kind, Name};
use super::tokens::Tokens;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Path {
    /// It starts with `::`.
    pub absolute: bool,
    pub segments: Vec<Name>,
    /// For a path that starts with `$crate`, the file in which that is written.
    pub home: Option<usize>,
}

impl Path {
    pub fn of(name: Name) -> Path {
        Path {
            segments: vec![name],
            ..Path::default()
        }
    }

    /// Reads a path that [`path_end`] found.
    pub fn read(tokens: &Tokens, range: Range<usize>) -> Path {
        let mut path = Path::default();
        path.extend(tokens, range);
        path
    }

    fn extend(&mut self, tokens: &Tokens, range: Range<usize>) {
        for token in &tokens[range] {
            match &*token.text {
                "::" => self.absolute |= self.segments.is_empty(),
                "$crate" => {
                    self.home = Some(token.file);
                    self.segments.push(token.name());
                }
                _ => self.segments.push(token.name()),
            }
        }
    }

    /// The name, if that is all there is.
    pub fn single(&self) -> Option<&Name> {
        self.segments
            .first()
            .filter(|_| self.segments.len() == 1 && !self.absolute)
    }
}

pub fn is_segment(tokens: &Tokens, at: usize) -> bool {
    tokens.get(at).is_some_and(|token| match token.kind {
        Kind::Name | Kind::Variable => true,
        Kind::Keyword => matches!(&*token.text, "self" | "Self" | "super" | "crate" | "$crate"),
        _ => false,
    })
}

/// The token after the path that starts here, which stops before any generic arguments.
pub fn path_end(tokens: &Tokens, start: usize) -> Option<usize> {
    let mut last = start + usize::from(tokens.is(start, "::"));
    if !is_segment(tokens, last) {
        return None;
    }
    while tokens.is(last + 1, "::") && is_segment(tokens, last + 2) {
        last += 2;
    }
    Some(last + 1)
}

/// Whether the token is a `::` that starts a path, unlike the one in `Vec<T>::new`.
pub fn starts_absolute(tokens: &Tokens, at: usize) -> bool {
    let ends_type = matches!(tokens.text_before(at), ">" | ">>") && tokens[at].before.is_empty();
    tokens.is(at, "::") && !ends_type && !is_segment(tokens, at.wrapping_sub(1))
}

/// One thing that a `use` imports.
#[derive(Clone, Debug)]
pub struct Leaf {
    pub path: Path,
    /// The name that it binds. A glob has none.
    pub name: Option<Name>,
    /// The first segment of the path, which other leaves may share.
    pub head: usize,
    /// Its own part of the declaration.
    pub tokens: Range<usize>,
}

/// The leaves of the `use` declaration whose keyword is here, if it is one.
pub fn leaves(tokens: &Tokens, keyword: usize) -> Option<Vec<Leaf>> {
    let end = tokens
        .find(keyword, &[";"])
        .filter(|_| !tokens.is(keyword + 1, "<"))?;
    let mut leaves = Vec::new();
    add_leaves(tokens, keyword + 1..end, Path::default(), None, &mut leaves);
    Some(leaves)
}

fn add_leaves(
    tokens: &Tokens,
    tree: Range<usize>,
    mut path: Path,
    mut head: Option<usize>,
    leaves: &mut Vec<Leaf>,
) {
    let is_part = |&at: &usize| is_segment(tokens, at) || tokens.is(at, "::");
    let end = tree.clone().find(|at| !is_part(at)).unwrap_or(tree.end);
    path.extend(tokens, tree.start..end);
    head = head.or((tree.start..end).find(|&at| is_segment(tokens, at)));
    if tokens.is(end, "{") {
        for part in tokens.split(tokens.inside(end)) {
            add_leaves(tokens, part, path.clone(), head, leaves);
        }
        return;
    }
    if path.segments.len() > 1 {
        path.segments.pop_if(|last| **last == *"self");
    }
    let name = match tokens.text(end) {
        "*" => None,
        "as" => Some(tokens[end + 1].name()),
        _ => path.segments.last().cloned(),
    };
    leaves.extend(head.map(|head| Leaf {
        path,
        name,
        head,
        tokens: tree,
    }));
}

/// The names that a format string may capture: `{name}`, `{name:?}` and `{:name$}`.
pub fn captures(literal: &str) -> impl Iterator<Item = &str> {
    let fields = literal
        .split('{')
        .skip(1)
        .filter_map(|rest| Some(rest.split_once('}')?.0));
    let words = fields.flat_map(|field| field.split(|c: char| !c.is_alphanumeric() && c != '_'));
    // A width may follow the flag `0`.
    words
        .map(|word| word.trim_start_matches('0'))
        .filter(|word| !word.is_empty())
}
