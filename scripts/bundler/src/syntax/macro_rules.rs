//! A `macro_rules!` expander. It only tells which items an invocation declares, so hygiene is
//! ignored, and no expansion is ever printed.

use std::ops::Range;

use super::fragments::{Miss, fragment_end};
use super::token::{Context, Kind, Name, Token};
use super::tokens::Tokens;

enum Capture {
    /// With its kind of fragment.
    One(Range<usize>, Name),
    Many(Vec<Captures>),
}

/// A repetition is listed once, with no name.
type Captures = Vec<(Option<Name>, Capture)>;

/// `$( body ) separator operator`
struct Repetition {
    body: Range<usize>,
    separator: Option<usize>,
    operator: usize,
}

fn repetition(tokens: &Tokens, dollar: usize) -> Option<Repetition> {
    if !tokens.is(dollar, "$") || !tokens.is(dollar + 1, "(") {
        return None;
    }
    let next = tokens.skip(dollar + 1);
    let is_operator = |at| matches!(tokens.text(at), "*" | "+" | "?");
    let separator = (!is_operator(next) || is_operator(next + 1)).then_some(next);
    let operator = next + usize::from(separator.is_some());
    is_operator(operator).then(|| Repetition {
        body: tokens.inside(dollar + 1),
        separator,
        operator,
    })
}

/// Expands by one step, into tokens between two empty delimiters. `rules` and `arguments` are
/// the delimiters that open them. Gives up wherever it could choose another rule than rustc.
pub fn expand(tokens: &Tokens, rules: usize, arguments: usize) -> Result<Tokens, Miss> {
    let closes_type = |at: usize| {
        tokens[at].context == Context::Matcher && tokens.is(at, "ty") && tokens.is(at + 1, ">")
    };
    let input = prepare(
        &tokens[arguments..tokens.skip(arguments)],
        tokens.inside(rules).any(closes_type),
    )
    .ok_or(Miss::Unsure)?;
    let expander = Expander {
        tokens,
        input: &input,
    };
    for arrow in tokens
        .siblings(tokens.inside(rules))
        .filter(|&at| tokens.is(at, "=>"))
    {
        let mut captures = Captures::new();
        let matcher = tokens.inside(tokens[arrow - 1].partner);
        match expander.sequence(matcher, 1, true, &mut captures) {
            Err(Miss::Mismatch) => continue,
            Err(miss) => return Err(miss),
            Ok(_) => {}
        }
        let Token { file, line, .. } = tokens[arguments];
        let mut output = vec![Token::new(Kind::Open, "", file, line)];
        expander
            .transcribe(tokens.inside(arrow + 1), &[&captures], &mut output)
            .ok_or(Miss::Unsure)?;
        output.push(Token::new(Kind::Close, "", file, line));
        return Tokens::link(output)
            .ok()
            .and_then(unseal)
            .ok_or(Miss::Unsure);
    }
    Err(Miss::Mismatch)
}

/// A macro sees a doc comment as `#[doc = "…"]`, and a type can end in the middle of `>>`.
fn prepare(input: &[Token], splits_angles: bool) -> Option<Tokens> {
    let mut list = input.to_vec();
    for token in &mut list {
        match token.kind {
            Kind::Doc if token.text[2..].starts_with('!') => token.replace("#![doc = \"\"]"),
            Kind::Doc => token.replace("#[doc = \"\"]"),
            Kind::Punct if splits_angles && *token.text == *">>" => token.replace("> >"),
            _ => {}
        }
    }
    Tokens::link(list).ok()?.commit().ok()
}

/// A fragment stays one sealed token only for the macros to which it is passed on.
fn unseal(mut tokens: Tokens) -> Option<Tokens> {
    for at in 0..tokens.len() {
        if tokens[at].context == Context::Code && tokens.is(at, "⟧") {
            let open = tokens[at].partner;
            (tokens[open].removed, tokens[at].removed) = (true, true);
        } else if tokens.is(at, "$") && tokens[at + 1].is_word() {
            // A macro that defines a macro was given its dollar sign.
            tokens[at].removed = true;
            tokens[at + 1].prefix("$");
        }
    }
    tokens.commit().ok()
}

struct Expander<'a> {
    /// Those of the definition.
    tokens: &'a Tokens,
    input: &'a Tokens,
}

impl Expander<'_> {
    /// Matches from `at` on, if `to_end` up to the end of the group, and returns where it stopped.
    fn sequence(
        &self,
        matcher: Range<usize>,
        mut at: usize,
        to_end: bool,
        captures: &mut Captures,
    ) -> Result<usize, Miss> {
        let (tokens, input) = (self.tokens, self.input);
        let mut piece = matcher.start;
        while piece < matcher.end {
            if let Some(repetition) = repetition(tokens, piece) {
                let rest = repetition.operator + 1..matcher.end;
                return self.repeat(&repetition, rest, at, to_end, captures);
            } else if tokens.has_kind(piece, Kind::Variable) {
                let kind = tokens.get(piece + 2).ok_or(Miss::Unsure)?.text.clone();
                let end = fragment_end(input, at, &kind)?;
                captures.push((
                    Some(tokens[piece].text.clone()),
                    Capture::One(at..end, kind),
                ));
                (piece, at) = (piece + 3, end);
            } else if tokens.text(piece) == input.text(at) {
                if tokens.has_kind(piece, Kind::Open) {
                    self.sequence(tokens.inside(piece), at + 1, true, captures)?;
                }
                (piece, at) = (tokens.skip(piece), input.skip(at));
            } else if tokens.has_kind(piece, Kind::Doc) {
                piece += 1;
            } else {
                return Err(Miss::Mismatch);
            }
        }
        if to_end && !input.has_kind(at, Kind::Close) {
            Err(Miss::Mismatch)
        } else {
            Ok(at)
        }
    }

    /// Takes as many rounds as still let `rest` match.
    fn repeat(
        &self,
        repetition: &Repetition,
        rest: Range<usize>,
        start: usize,
        to_end: bool,
        captures: &mut Captures,
    ) -> Result<usize, Miss> {
        let operator = self.tokens.text(repetition.operator);
        let (mut rounds, mut ends) = (Vec::new(), vec![start]);
        while operator != "?" || rounds.is_empty() {
            let mut at = ends[rounds.len()];
            if let Some(separator) = repetition.separator.filter(|_| !rounds.is_empty()) {
                if self.input.text(at) != self.tokens.text(separator) {
                    break;
                }
                at += 1;
            }
            let mut round = Captures::new();
            match self.sequence(repetition.body.clone(), at, false, &mut round) {
                Err(miss) if miss != Miss::Mismatch => return Err(miss),
                Ok(end) if end > ends[rounds.len()] => ends.push(end),
                _ => break,
            }
            rounds.push(round);
        }
        for count in (usize::from(operator == "+")..ends.len()).rev() {
            let mut later = Captures::new();
            match self.sequence(rest.clone(), ends[count], to_end, &mut later) {
                Err(Miss::Mismatch) => continue,
                result => {
                    rounds.truncate(count);
                    // Even with no rounds, these names must be known to repeat.
                    let names = self.tokens[repetition.body.clone()].iter();
                    let names = names.filter(|it| it.kind == Kind::Variable && count == 0);
                    captures
                        .extend(names.map(|it| (Some(it.text.clone()), Capture::Many(Vec::new()))));
                    captures.push((None, Capture::Many(rounds)));
                    captures.append(&mut later);
                    return result;
                }
            }
        }
        Err(Miss::Mismatch)
    }

    /// `scopes` holds the captures of the rounds that are being written, innermost first.
    fn transcribe(
        &self,
        template: Range<usize>,
        scopes: &[&Captures],
        output: &mut Vec<Token>,
    ) -> Option<()> {
        let tokens = self.tokens;
        let capture_of = |token: &Token| {
            let mut scopes = scopes.iter().filter(|_| token.kind == Kind::Variable);
            scopes.find_map(|captures| find(captures, &token.text))
        };
        let mut at = template.start;
        while at < template.end {
            if let Some(Repetition {
                body,
                separator,
                operator,
            }) = repetition(tokens, at)
            {
                let mut lists: Vec<&Vec<Captures>> = Vec::new();
                for capture in tokens[body.clone()].iter().filter_map(capture_of) {
                    if let Capture::Many(rounds) = capture
                        && !lists.iter().any(|known| std::ptr::eq(*known, rounds))
                    {
                        lists.push(rounds);
                    }
                }
                for index in 0..lists.first()?.len() {
                    output.extend(separator.filter(|_| index > 0).map(|it| tokens[it].clone()));
                    let round: Option<Vec<_>> = lists.iter().map(|it| it.get(index)).collect();
                    self.transcribe(body.clone(), &[&round?, scopes].concat(), output)?;
                }
                at = operator + 1;
                continue;
            }
            let token = &tokens[at];
            match capture_of(token) {
                Some(Capture::One(range, kind))
                    if matches!(&**kind, "tt" | "ident" | "lifetime") =>
                {
                    output.extend_from_slice(&self.input[range.clone()]);
                }
                Some(Capture::One(range, kind)) => {
                    output.push(Token::new(
                        Kind::Open,
                        &format!("⟦{kind}"),
                        token.file,
                        token.line,
                    ));
                    output.extend_from_slice(&self.input[range.clone()]);
                    output.push(Token::new(Kind::Close, "⟧", token.file, token.line));
                }
                Some(Capture::Many(_)) => return None,
                None => output.push(token.clone()),
            }
            at += 1;
        }
        Some(())
    }
}

/// The variable's capture, or the repetition that holds it.
fn find<'a>(captures: &'a Captures, name: &Name) -> Option<&'a Capture> {
    let holds = |(key, capture): &&(Option<Name>, Capture)| match (key, capture) {
        (None, Capture::Many(rounds)) => rounds.first().is_some_and(|it| find(it, name).is_some()),
        _ => key.as_ref() == Some(name),
    };
    captures.iter().find(holds).map(|(_, capture)| capture)
}
