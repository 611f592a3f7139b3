//! How much of a macro's input a variable such as `$x:expr` takes.

use cargo_metadata::Edition;

use super::extents::{
    angles, ends_operand, item, outermost, skip_angles, type_end, visibility_end,
};
use super::paths::path_end;
use super::token::Kind;
use super::tokens::Tokens;

/// Why a rule gave no match.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Miss {
    /// rustc tries the next rule.
    Mismatch,
    /// Only rustc could tell.
    Unsure,
    /// The fragment takes this only since that edition.
    Since(Edition),
}

/// The token after the fragment of this kind that starts here.
pub fn fragment_end(tokens: &Tokens, at: usize, kind: &str) -> Result<usize, Miss> {
    let token = &tokens[at];
    let sealed = token.text.strip_prefix('⟦');
    let one_if = |fits: bool| {
        if fits {
            Ok(tokens.skip(at))
        } else {
            Err(Miss::Mismatch)
        }
    };
    match kind {
        "vis" if sealed != Some("vis") => Ok(visibility_end(tokens, at)),
        _ if token.kind == Kind::Close => Err(Miss::Mismatch),
        "tt" | "vis" => one_if(true),
        "ident" => one_if(token.is_word() && *token.text != *"_"),
        "lifetime" => one_if(token.kind == Kind::Lifetime),
        "block" => one_if(tokens.is(at, "{") || sealed == Some(kind)),
        "item" | "stmt" | "meta" | "literal" if sealed == Some(kind) => one_if(true),
        "literal" if sealed == Some("expr") => {
            one_if(fragment_end(tokens, at + 1, kind) == Ok(token.partner))
        }
        "literal" if tokens.is(at, "-") => Ok(at + 2),
        "literal" => {
            one_if(token.kind == Kind::Literal || matches!(&*token.text, "true" | "false"))
        }
        "item" => item(tokens, at).map(|it| it.whole.end).ok_or(Miss::Unsure),
        "meta" if token.kind == Kind::Punct && !tokens.is(at, "::") => Err(Miss::Mismatch),
        "meta" => match path_end(tokens, at).ok_or(Miss::Unsure)? {
            end if tokens.is(end, "=") => expression_end(tokens, end + 1),
            end if tokens.has_kind(end, Kind::Open) => Ok(tokens.skip(end)),
            end => Ok(end),
        },
        "path" if path_end(tokens, at).is_none() && sealed.is_none() => Err(Miss::Mismatch),
        "ty" | "path" if token.kind == Kind::Lifetime => Err(Miss::Unsure),
        "ty" | "path" => {
            let end = type_end(tokens, at).ok_or(Miss::Mismatch)?;
            // rustc can split a `>>` that closes more than the type.
            let depth: isize = tokens
                .siblings(at..end)
                .map(|at| angles(tokens.text(at)))
                .sum();
            let is_exact = depth == 0 && !matches!(tokens.text_before(end), ">=" | ">>=");
            if is_exact { Ok(end) } else { Err(Miss::Unsure) }
        }
        "expr" if matches!(&*token.text, "_" | "const") => Err(Miss::Since(Edition::E2024)),
        "expr" | "expr_2021" => match sealed {
            Some("expr" | "expr_2021" | "literal" | "path" | "block") | None => {
                expression_end(tokens, at)
            }
            Some(_) => Err(Miss::Mismatch),
        },
        "pat"
            if tokens
                .find(at, &["|", ",", "=>", "=", "if", "in", ";"])
                .is_some_and(|it| tokens.is(it, "|")) =>
        {
            Err(Miss::Since(Edition::E2021))
        }
        "pat" | "pat_param" => pattern_end(tokens, at).ok_or(Miss::Unsure),
        _ => Err(Miss::Unsure),
    }
}

/// Knows only a name or a group, such as `&(a, b)`.
fn pattern_end(tokens: &Tokens, start: usize) -> Option<usize> {
    let core = (start..).find(|&at| !matches!(tokens.text(at), "&" | "mut" | "ref"))?;
    let is_simple = tokens.has_kind(core, Kind::Name)
        || matches!(tokens.text(core), "_" | "(" | "[" | "⟦pat" | "⟦pat_param");
    let end = tokens.skip(core);
    let ends = tokens.has_kind(end, Kind::Close)
        || matches!(tokens.text(end), "," | "=>" | "=" | "if" | "in");
    (is_simple && ends).then_some(end)
}

fn expression_end(tokens: &Tokens, start: usize) -> Result<usize, Miss> {
    match (tokens[start].kind, tokens.text(start)) {
        // The edition decides these.
        (_, "_" | "const") => return Err(Miss::Unsure),
        (
            Kind::Punct,
            "!" | "-" | "*" | "|" | "||" | "&" | "&&" | ".." | "..=" | "<" | "<<" | "::" | "#",
        ) => {}
        (Kind::Punct, _)
        | (
            _,
            "let" | "as" | "dyn" | "else" | "enum" | "extern" | "fn" | "impl" | "in" | "mod"
            | "mut" | "pub" | "ref" | "struct" | "trait" | "type" | "use" | "where",
        ) => {
            return Err(Miss::Mismatch);
        }
        _ => {}
    }
    let mut at = start;
    loop {
        let after_operand = at > start && ends_operand(tokens, at - 1);
        at = match (tokens[at].kind, tokens.text(at)) {
            (Kind::Close, _) | (_, "," | ";" | "=>") => return Ok(at),
            (Kind::Name | Kind::Literal, _) if after_operand => return Ok(at),
            (_, "as" | "->") => type_end(tokens, at + 1).ok_or(Miss::Unsure)?,
            (_, "<" | "<<") if !after_operand => skip_angles(tokens, at),
            (_, "|") if !after_operand => {
                let closing = outermost(tokens, at + 1).find(|&at| tokens.is(at, "|"));
                closing.ok_or(Miss::Unsure)? + 1
            }
            _ => tokens.skip(at),
        };
    }
}
