//! Edition 2024 drops the temporaries of a block's last expression with the block, and earlier
//! editions with the statement around it. rustc's lint sees only how they pass the block's variables.

use crate::model::{CrateId, Program};
use crate::syntax::{Context, Kind, Tokens};

/// Gives each block inside a longer expression a statement of its own, to end its temporaries.
pub fn end_with_blocks(program: &mut Program, id: CrateId) {
    for open in program.kept_tokens(id) {
        let tokens = &mut program.tokens;
        if !tokens.is(open, "{") || !holds_expressions(tokens, open) {
            continue;
        }
        let start = open - usize::from(tokens.follows(open, "unsafe"));
        let close = tokens[open].partner;
        if is_operand(tokens, start, close) && may_hold_temporaries(tokens, open) {
            tokens[start].prefix("{ let value = ");
            tokens[close].suffix("; value }");
        }
    }
}

/// Whether rustc reads what is in the brackets as code. Another macro may take it apart.
fn holds_expressions(tokens: &Tokens, open: usize) -> bool {
    const PLAIN_MACROS: [&str; 7] = [
        "print",
        "println",
        "write",
        "writeln",
        "format",
        "vec",
        "assert_eq",
    ];
    let mut around = std::iter::successors(Some(open), |&at| {
        (tokens[at].context == Context::Arguments).then(|| earlier(tokens, at).last().unwrap_or(0))
    });
    tokens[open].context != Context::Matcher
        && tokens.macro_arguments(open.saturating_sub(2)).is_none()
        && around.all(|at| {
            let name = at.saturating_sub(2);
            tokens.macro_arguments(name).is_none() || PLAIN_MACROS.contains(&tokens.text(name))
        })
}

/// The tokens before this one, back to the bracket that opens its group. A group is its last token.
fn earlier(tokens: &Tokens, start: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(start - 1), |&at| {
        (!tokens.has_kind(at, Kind::Open)).then(|| tokens[at].partner - 1)
    })
}

fn is_operand(tokens: &Tokens, start: usize, close: usize) -> bool {
    if tokens[start].in_definition {
        // All that a macro's rule writes.
        return tokens.has_kind(start - 1, Kind::Open)
            && tokens.follows(start - 1, "=>")
            && tokens[start - 1].partner == close + 1;
    }
    let in_statement = |words: &[&str]| {
        earlier(tokens, start)
            .map(|at| tokens.text(at))
            .take_while(|text| !matches!(*text, ";" | "}"))
            .any(|text| words.contains(&text))
    };
    match tokens.text_before(start) {
        "=" => !tokens.is(close + 1, ";") || !in_statement(&["let", "const", "static"]),
        ":" if tokens.has_kind(start - 2, Kind::Lifetime) => false,
        // The body of an item or a closure may follow these too.
        "," | "+" | ":" => !in_statement(&["where", "trait"]),
        ">" | ">>" | "|" if !tokens[start - 1].before.is_empty() => {
            !in_statement(&["impl", "struct", "enum", "trait", "fn"])
        }
        "|" | "||" | ".." | "return" => {
            tokens.has_kind(close + 1, Kind::Punct)
                && !matches!(tokens.text(close + 1), ";" | "," | "#")
        }
        "!" => !tokens.follows(start - 1, "->"),
        "match" | "(" | "in" | "[" | "-" | "*" | "/" | "%" | "^" | "<<" | "==" | "!=" | "<"
        | "<=" | ">=" | "+=" | "-=" | "*=" => true,
        _ => false,
    }
}

fn may_hold_temporaries(tokens: &Tokens, open: usize) -> bool {
    let close = tokens[open].partner;
    let last_semicolon = tokens.onwards(open + 1).filter(|&at| tokens.is(at, ";"));
    let tail = last_semicolon.last().unwrap_or(open) + 1;
    let calls = (tail..close).filter(|&at| tokens.is(at, "(") && !tokens.follows(at, "$"));
    match (tokens.text(tail), calls.count()) {
        // What is lent here lives on in every edition, and a closure needs the type that is expected.
        ("&" | "|" | "||" | "move", _) | (_, 0) => false,
        // The result of the one call is the block's own.
        (first, 1) if first != "*" || tokens.follows(open, "unsafe") => !tokens.follows(close, ")"),
        _ => true,
    }
}
