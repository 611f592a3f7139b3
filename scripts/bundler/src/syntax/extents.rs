//! Where an item, a type, a statement or a block ends.

use std::ops::Range;

use super::paths::path_end;
use super::token::Kind;
use super::tokens::Tokens;

/// An item's place among the tokens.
#[derive(Clone, Debug, Default)]
pub struct Extent {
    /// With its attributes.
    pub whole: Range<usize>,
    pub visibility: Range<usize>,
    /// `fn`, `impl` and so on. For a macro invocation, the start of the macro's path.
    pub keyword: usize,
    /// The delimiter that opens its body, if it has one.
    pub body: Option<usize>,
}

/// How many angle brackets the token opens, in a type.
pub fn angles(text: &str) -> isize {
    match text {
        "<" => 1,
        "<<" => 2,
        ">" | ">=" => -1,
        ">>" | ">>=" => -2,
        _ => 0,
    }
}

/// The tokens from `start` on that are inside no brackets, angle brackets included.
pub fn outermost(tokens: &Tokens, start: usize) -> impl Iterator<Item = usize> {
    let mut depth = 0;
    tokens.onwards(start).filter(move |&at| {
        if tokens[at].kind == Kind::Punct {
            depth += angles(tokens.text(at));
        }
        depth <= 0
    })
}

/// The token after the angle brackets that open here, or this one if none do.
pub fn skip_angles(tokens: &Tokens, at: usize) -> usize {
    match angles(tokens.text(at)) {
        1.. => outermost(tokens, at).next().unwrap_or(at) + 1,
        _ => at,
    }
}

pub fn visibility_end(tokens: &Tokens, at: usize) -> usize {
    let is_restricted = tokens.is(at + 1, "(")
        && (tokens.is(at + 2, "in")
            || matches!(tokens.text(at + 2), "crate" | "super" | "self") && tokens.is(at + 3, ")"));
    match tokens.text(at) {
        "pub" if is_restricted => tokens.skip(at + 1),
        "pub" => at + 1,
        _ => at,
    }
}

/// The item that starts here, if one does.
pub fn item(tokens: &Tokens, start: usize) -> Option<Extent> {
    let first = tokens
        .attributes(start)
        .last()
        .map_or(start, |it| it.whole.end);
    let visibility = first..visibility_end(tokens, first);
    let mut keyword = visibility.end;
    loop {
        keyword += match (tokens.text(keyword), tokens.text(keyword + 1)) {
            (
                "const" | "async" | "unsafe" | "safe" | "default" | "extern",
                "fn" | "unsafe" | "async" | "extern" | "impl" | "trait" | "static",
            ) => 1,
            ("extern", _)
                if tokens.has_kind(keyword + 1, Kind::Literal) && tokens.is(keyword + 2, "fn") =>
            {
                2
            }
            _ => break,
        };
    }
    let is_named = tokens.has_kind(keyword + 1, Kind::Name);
    let last = match (tokens.text(keyword), tokens.text(keyword + 1)) {
        ("const", "{") => return None,
        ("const" | "static" | "type" | "use", _) | ("extern", "crate") => {
            tokens.find(keyword, &[";"])?
        }
        ("macro_rules", "!") => keyword + 3,
        (word @ ("fn" | "struct" | "enum" | "trait" | "impl" | "mod" | "extern" | "union"), _)
            if is_named || word != "union" =>
        {
            outermost(tokens, keyword).find(|&at| matches!(tokens.text(at), ";" | "{"))?
        }
        _ => {
            tokens
                .macro_arguments(path_end(tokens, keyword)? - 1)?
                .start
                - 1
        }
    };
    let body = tokens.has_kind(last, Kind::Open).then_some(last);
    let mut end = tokens.skip(last);
    if body.is_some() && !tokens.is(last, "{") && tokens.is(end, ";") {
        end += 1;
    }
    Some(Extent {
        whole: start..end,
        visibility,
        keyword,
        body,
    })
}

/// The token after the type that starts here, if one does.
pub fn type_end(tokens: &Tokens, start: usize) -> Option<usize> {
    let mut at = start;
    loop {
        at = match tokens.text(at) {
            "&" | "&&" | "*" | "?" | "mut" | "const" | "dyn" | "impl" | "unsafe" => at + 1,
            "extern" => at + 1 + usize::from(tokens.has_kind(at + 1, Kind::Literal)),
            "for" if tokens.is(at + 1, "<") => skip_angles(tokens, at + 1),
            _ if tokens.has_kind(at, Kind::Lifetime) && tokens.text_before(at).starts_with('&') => {
                at + 1
            }
            _ => break,
        };
    }
    match tokens.text(at) {
        "(" | "[" | "!" | "_" | "⟦ty" | "⟦path" => at = tokens.skip(at),
        _ if tokens.has_kind(at, Kind::Lifetime) => at += 1,
        first => {
            at = match first {
                "fn" => at + 1,
                "<" | "<<" => at,
                _ => path_end(tokens, at)?,
            };
            at = skip_angles(tokens, at);
            while tokens.is(at, "::") {
                at = skip_angles(tokens, path_end(tokens, at).unwrap_or(at + 1));
            }
            match tokens.text(at) {
                "!" => at = tokens.skip(at + 1),
                "(" if tokens.is(tokens.skip(at), "->") => {
                    at = type_end(tokens, tokens.skip(at) + 1)?
                }
                "(" => at = tokens.skip(at),
                _ => {}
            }
        }
    }
    if tokens.is(at, "+") {
        type_end(tokens, at + 1)
    } else {
        Some(at)
    }
}

/// Whether an expression can end with the token.
pub fn ends_operand(tokens: &Tokens, at: usize) -> bool {
    match tokens[at].kind {
        Kind::Keyword => matches!(
            tokens.text(at),
            "self" | "Self" | "true" | "false" | "await" | "_"
        ),
        Kind::Punct => tokens.is(at, "?"),
        Kind::Open | Kind::Doc => false,
        _ => true,
    }
}

/// The block of the `if`, `while`, `for`, `match`, `loop` or `unsafe` here.
pub fn block_of(tokens: &Tokens, keyword: usize) -> Option<usize> {
    let mut at = keyword + 1;
    match tokens.text(keyword) {
        "loop" | "unsafe" => {
            return (tokens.is(at, "{") || tokens.has_kind(at, Kind::Variable)).then_some(at);
        }
        "for" => {
            at = tokens
                .find(at, &["in", ";", "impl"])
                .filter(|&it| tokens.is(it, "in"))?
                + 1
        }
        "if" | "while" | "match" => {}
        _ => return None,
    }
    loop {
        let is_complete =
            ends_operand(tokens, at - 1) || matches!(tokens.text_before(at), ".." | ">" | ">>");
        at = match tokens.text(at) {
            "{" if is_complete => return Some(at),
            // A pattern may have braces of its own.
            "let" => tokens.find(at, &["="])? + 1,
            "if" | "match" | "while" | "for" | "loop" => block_like_end(tokens, at)?,
            ";" | "=>" => return None,
            _ => match tokens.get(at)?.kind {
                Kind::Close => return None,
                Kind::Variable if ends_operand(tokens, at - 1) => return Some(at),
                _ => tokens.skip(at),
            },
        };
    }
}

/// The token after an expression that needs no semicolon to be a statement, if one starts here.
pub fn block_like_end(tokens: &Tokens, start: usize) -> Option<usize> {
    if tokens.has_kind(start, Kind::Lifetime) && tokens.is(start + 1, ":") {
        return block_like_end(tokens, start + 2);
    }
    if tokens.is(start, "{")
        || tokens.has_kind(start, Kind::Variable) && tokens.follows(start, "else")
    {
        return Some(tokens.skip(start));
    }
    let end = tokens.skip(block_of(tokens, start)?);
    if tokens.is(start, "if") && tokens.is(end, "else") {
        return block_like_end(tokens, end + 1);
    }
    Some(end)
}

/// The token after the item, statement, field or match arm that starts here with its attributes.
/// Gives up where a comma could be one between generic arguments or a closure's parameters.
pub fn part_end(tokens: &Tokens, start: usize) -> Option<usize> {
    let first = tokens
        .attributes(start)
        .last()
        .map_or(start, |it| it.whole.end);
    let is_whole = |&end: &usize| !matches!(tokens.text(end), "." | "?" | "=>" | "|");
    let with_comma = |end: usize| end + usize::from(matches!(tokens.text(end), "," | ";"));
    // A generic parameter may start with `const` too.
    if !matches!(tokens.text_before(start), "," | "<")
        && let Some(item) =
            item(tokens, start).filter(|it| matches!(tokens.text_before(it.whole.end), ";" | "}"))
    {
        return Some(item.whole.end).filter(|end| tokens.follows(*end, ";") || is_whole(end));
    }
    let in_list = matches!(tokens.text_before(start), "," | "(" | "[" | "<" | "|");
    if !in_list && let Some(end) = block_like_end(tokens, first) {
        return Some(end).filter(is_whole).map(with_comma);
    }
    if !in_list && let Some(semicolon) = tokens.find(first, &[";"]) {
        return Some(semicolon + 1);
    }
    let (mut end, mut depth) = (first, 0);
    for at in tokens.onwards(first) {
        match tokens.text(at) {
            "," => return (depth == 0).then_some(at + 1),
            "=>" if block_like_end(tokens, at + 1).is_some() => {
                return block_like_end(tokens, at + 1)
                    .filter(is_whole)
                    .map(with_comma);
            }
            "|" | ";" => return None,
            text => depth += angles(text),
        }
        end = tokens.skip(at);
    }
    (depth == 0 && end > first).then_some(end)
}
