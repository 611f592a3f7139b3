//! Edition 2024 drops the temporaries of an `if let` before its `else` block, and earlier editions
//! after it. rustc's lint misses some of these, so each is respelled.

use std::collections::HashMap;
use std::ops::Range;

use anyhow::{Result, bail};
use cargo_metadata::Edition;

use crate::model::{CrateId, Program};
use crate::syntax::extents::{block_like_end, block_of};
use crate::syntax::{Context, Kind, Tokens};

/// `if let pattern = value body else …`
struct IfLet {
    keyword: usize,
    equals: usize,
    body: usize,
    otherwise: usize,
    end: usize,
}

pub fn adapt(program: &mut Program, id: CrateId) -> Result<()> {
    let enters = program.enters(id, Edition::E2024);
    if !enters && !program.leaves(id, Edition::E2024) {
        return Ok(());
    }
    let mut labels = HashMap::new();
    let tokens = &program.tokens;
    let all = program
        .kept_tokens(id)
        .into_iter()
        .filter_map(|at| IfLet::at(tokens, at));
    let all: Vec<_> = all.filter(|it| it.may_hold_temporaries(tokens)).collect();
    // Inner ones first, as they may end at the same token.
    for (index, found) in all.iter().enumerate().rev() {
        if enters {
            found.drop_late(&mut program.tokens);
        } else {
            found.drop_early(program, &format!("'if_let_{}", index + 1), &mut labels)?;
        }
    }
    Ok(())
}

impl IfLet {
    fn at(tokens: &Tokens, keyword: usize) -> Option<IfLet> {
        let token = &tokens[keyword];
        if !tokens.is(keyword, "if")
            || !tokens.is(keyword + 1, "let")
            || token.context == Context::Matcher
            || token.quoted
        {
            return None;
        }
        let (equals, body) = (tokens.find(keyword, &["="])?, block_of(tokens, keyword)?);
        let (otherwise, end) = (tokens.skip(body), block_like_end(tokens, keyword)?);
        // No earlier edition has chains, so the compiler will report those.
        let is_chain = tokens
            .siblings(equals + 2..body)
            .any(|at| tokens.is(at, "&&"));
        (tokens.is(otherwise, "else") && !is_chain).then_some(IfLet {
            keyword,
            equals,
            body,
            otherwise,
            end,
        })
    }

    /// False for a plain place, and for one call whose result is `None` in the `else` block.
    fn may_hold_temporaries(&self, tokens: &Tokens) -> bool {
        let value = self.equals + 1..self.body;
        let makes_value = |&at: &usize| {
            matches!(tokens.text(at), "(" | "{" | "!") || tokens.has_kind(at, Kind::Variable)
        };
        let binds_only = |at: usize| {
            matches!(tokens.text(at), "(" | ")" | "," | "&" | "_" | "mut" | "ref")
                || tokens.has_kind(at, Kind::Name)
                    && tokens.text(at).starts_with(char::is_lowercase)
        };
        match value.clone().filter(makes_value).collect::<Vec<_>>()[..] {
            [] => false,
            [call]
                if tokens.skip(call) == self.body
                    && tokens.is(call, "(")
                    && tokens[value.start].is_word() =>
            {
                let lends_value = tokens
                    .inside(call)
                    .any(|at| tokens.is(at, "&") && !tokens.has_kind(at + 1, Kind::Name));
                lends_value
                    || !tokens.is(self.keyword + 2, "Some")
                    || !(self.keyword + 3..self.equals).all(binds_only)
            }
            _ => true,
        }
    }

    /// `match value { pattern => body, _ => … }`
    fn drop_late(&self, tokens: &mut Tokens) {
        let pattern = tokens.one_line(self.keyword + 2..self.equals);
        tokens.remove(self.keyword + 1..self.equals + 1);
        tokens[self.keyword].replace("match");
        tokens[self.body].prefix(&format!("{{ {pattern} => "));
        tokens[self.otherwise - 1].suffix(",");
        tokens[self.otherwise].replace("_ =>");
        self.close(tokens, " }");
    }

    /// `'label: { if let pattern = value { break 'label (body); }; break 'label (…); }`
    fn drop_early(
        &self,
        program: &mut Program,
        label: &str,
        labels: &mut HashMap<usize, String>,
    ) -> Result<()> {
        let branches = self.body..self.end;
        let has_labelled_blocks = !program.is_before(65);
        if !has_labelled_blocks && calls_jumping_macro(program, branches.clone()) {
            bail!(self.refusal(program));
        }
        for jump in loose_jumps(&program.tokens, branches) {
            let tokens = &program.tokens;
            let start =
                enclosing_loop(tokens, self.keyword).ok_or_else(|| self.refusal(program))?;
            let written = tokens.follows(start, ":") && tokens.has_kind(start - 2, Kind::Lifetime);
            let label = if written {
                tokens.text(start - 2).into()
            } else {
                labels
                    .get(&start)
                    .cloned()
                    .unwrap_or(format!("'loop_{}", labels.len()))
            };
            if labels.insert(start, label.clone()).is_none() && !written {
                program.tokens[start].prefix(&format!("{label}: "));
            }
            if labels.insert(jump, label.clone()).is_none() {
                program.tokens[jump].suffix(&format!(" {label}"));
            }
        }
        let tokens = &mut program.tokens;

        let block = if has_labelled_blocks { "{" } else { "loop {" };
        tokens[self.keyword].prefix(&format!("{label}: {block} "));
        tokens[self.body].prefix(&format!("{{ break {label} ("));
        tokens[self.otherwise - 1].suffix("); };");
        tokens[self.otherwise].replace(format!("break {label}"));
        tokens[self.otherwise + 1].prefix("(");
        self.close(tokens, "); }");
        Ok(())
    }

    /// Only an `if` or a block may follow an `else`.
    fn close(&self, tokens: &mut Tokens, text: &str) {
        tokens[self.end - 1].suffix(text);
        if tokens.follows(self.keyword, "else") {
            tokens[self.keyword].prefix("{ ");
            tokens[self.end - 1].suffix(" }");
        }
    }

    fn refusal(&self, program: &Program) -> anyhow::Error {
        let reason = "this `if let … else` drops its temporaries later in the judge's edition; write it as a `match`";
        program.refuse(self.keyword, reason).into()
    }
}

fn is_loop(tokens: &Tokens, at: usize) -> bool {
    matches!(tokens.text(at), "loop" | "while" | "for")
}

/// Each `break` and `continue` with no label that leaves the range.
fn loose_jumps(tokens: &Tokens, range: Range<usize>) -> Vec<usize> {
    let (mut jumps, mut at) = (Vec::new(), range.start);
    while at < range.end {
        if matches!(tokens.text(at), "break" | "continue")
            && !tokens.has_kind(at + 1, Kind::Lifetime)
        {
            jumps.push(at);
        }
        at = block_of(tokens, at)
            .filter(|_| is_loop(tokens, at))
            .map_or(at + 1, |it| tokens.skip(it));
    }
    jumps
}

fn enclosing_loop(tokens: &Tokens, inner: usize) -> Option<usize> {
    let same_text = (0..inner)
        .rev()
        .take_while(|&at| tokens[at].in_definition || !tokens[inner].in_definition);
    let mut loops = same_text.filter(|&at| is_loop(tokens, at));
    loops.find(|&at| block_of(tokens, at).is_some_and(|it| tokens.inside(it).contains(&inner)))
}

/// Whether a macro in the range might jump out of a loop, which a new loop around it would catch.
fn calls_jumping_macro(program: &Program, mut range: Range<usize>) -> bool {
    let tokens = &program.tokens;
    let kept = program
        .kept_crates()
        .into_iter()
        .flat_map(|id| program.kept_tokens(id));
    let mut definitions =
        kept.filter(|&at| tokens.is(at, "macro_rules") && tokens.has_kind(at + 3, Kind::Open));
    range.any(|at| tokens.macro_arguments(at).is_some())
        && definitions.any(|at| !loose_jumps(tokens, tokens.inside(at + 3)).is_empty())
}
