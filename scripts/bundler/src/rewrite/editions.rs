//! Respells code of one edition, where the syntax alone tells how to mean the same in the judge's.

use std::collections::BTreeSet;

use anyhow::{Result, bail};
use cargo_metadata::Edition;

use super::rewriter::Rewriter;
use super::{captures, if_let, tails};
use crate::model::{CrateId, Program, SOLUTION};
use crate::resolve::Space;
use crate::syntax::macro_rules::expand;
use crate::syntax::{Context, Kind, Miss, Tokens};

/// The traits that each edition added to the prelude, with a method that needs each in scope.
const PRELUDE: [(Edition, &str, &str, &str); 5] = [
    (Edition::E2021, "convert", "TryFrom", "try_from"),
    (Edition::E2021, "convert", "TryInto", "try_into"),
    (Edition::E2021, "iter", "FromIterator", "from_iter"),
    (Edition::E2024, "future", "Future", "Future"),
    (Edition::E2024, "future", "IntoFuture", "into_future"),
];

impl Rewriter<'_, '_> {
    pub(super) fn adapt_editions(&mut self) -> Result<()> {
        let mut borrows = captures::Borrows::new(self.program);
        for id in self.program.kept_crates() {
            let crossing = Crossing::new(self.program, id);
            for at in self.program.kept_tokens(id) {
                crossing.adapt(&mut self.program.tokens, at);
            }
            refuse_other_rules(self.program, id)?;
            if_let::adapt(self.program, id)?;
            if self.program.leaves(id, Edition::E2024) {
                tails::end_with_blocks(self.program, id);
                captures::widen(self.program, id, &mut borrows);
            }
        }
        if let Some(lines) = borrows.definition() {
            self.add_line(self.program.root(SOLUTION), &lines);
        }
        self.import_prelude();
        Ok(())
    }

    fn import_prelude(&mut self) {
        let program = &*self.program;
        let mut lines = BTreeSet::new();
        for (edition, parent, name, method) in PRELUDE {
            for &(item, module) in &self.usage.sites {
                let is_named =
                    |at: usize| program.tokens.is(at, name) || program.tokens.is(at, method);
                if program.leaves(program.owner(item), edition)
                    && program.own_tokens(item).any(is_named)
                    && self
                        .resolver
                        .bound(program, module, &name.into(), Space::Type)
                        .is_empty()
                {
                    lines.insert((
                        module,
                        format!("#[allow(unused_imports)] use std::{parent}::{name};"),
                    ));
                }
            }
        }
        lines
            .iter()
            .for_each(|(module, line)| self.add_line(*module, line));
    }
}

/// A fragment takes less in an earlier edition, so a macro of this crate could choose a later rule.
fn refuse_other_rules(program: &Program, id: CrateId) -> Result<()> {
    if !program.leaves(id, Edition::E2021) && !program.leaves(id, Edition::E2024) {
        return Ok(());
    }
    let tokens = &program.tokens;
    let mut definitions = program.kept_tokens(id);
    definitions.retain(|&at| tokens.is(at, "macro_rules") && tokens.has_kind(at + 3, Kind::Open));
    let kept = program
        .kept_crates()
        .into_iter()
        .flat_map(|it| program.kept_tokens(it));
    for call in kept.filter(|&at| !tokens[at].in_definition && tokens.macro_arguments(at).is_some())
    {
        for at in definitions
            .iter()
            .filter(|&at| tokens.is(at + 2, tokens.text(call)))
        {
            if let Err(Miss::Since(edition)) = expand(tokens, at + 3, call + 2)
                && program.leaves(id, edition)
            {
                let reason = match edition {
                    Edition::E2021 => {
                        "before edition 2021 a macro's `pat` does not take `a | b`; write `$($name:pat_param)|+` in the macro"
                    }
                    _ => {
                        "before edition 2024 a macro's `expr` does not take `_` or `const { … }`; put it in parentheses, or give it a rule of its own"
                    }
                };
                bail!(program.refuse(call, reason));
            }
        }
    }
    Ok(())
}

struct Crossing {
    to_2021: bool,
    to_2024: bool,
    from_2021: bool,
    /// The judge has no edition 2021, so maybe no `pat_param`.
    only_old: bool,
    /// The judge's compiler lacks the spellings that came with edition 2024.
    old_compiler: bool,
}

impl Crossing {
    fn new(program: &Program, id: CrateId) -> Crossing {
        Crossing {
            to_2021: program.enters(id, Edition::E2021),
            to_2024: program.enters(id, Edition::E2024),
            from_2021: program.leaves(id, Edition::E2021),
            only_old: program.editions.iter().all(|&it| it < Edition::E2021),
            old_compiler: program.is_before(83),
        }
    }

    fn adapt(&self, tokens: &mut Tokens, at: usize) {
        let token = &tokens[at];
        // Later editions keep `word#`, `word"…"` and `#"…"` for new kinds of literal.
        let touches = |starts: &[char]| {
            tokens.text(at + 1).starts_with(starts) && tokens[at + 1].before.is_empty()
        };
        if self.to_2021
            && (token.is_word() || matches!(token.kind, Kind::Variable | Kind::Lifetime))
            && touches(&['#', '"', '\''])
            || self.to_2024 && tokens.is(at, "#") && touches(&['#', '"'])
        {
            tokens[at + 1].before = " ".into();
        }
        let token = &tokens[at];
        if token.quoted || !matches!(token.kind, Kind::Name | Kind::Keyword | Kind::Lifetime) {
            return;
        }
        let is_fragment = token.context == Context::Matcher
            && tokens.follows(at, ":")
            && tokens.has_kind(at - 2, Kind::Variable);
        let opens_block = |at: usize| {
            tokens.is(at + 1, "{")
                || tokens.has_kind(at + 1, Kind::Literal) && tokens.is(at + 2, "{")
        };
        match tokens.text(at) {
            "pat" if is_fragment && self.to_2021 => tokens[at].replace("pat_param"),
            "pat_param" if is_fragment && self.only_old => tokens[at].replace("pat"),
            "expr" if is_fragment && self.to_2024 => tokens[at].replace("expr_2021"),
            "expr_2021" if is_fragment && self.old_compiler => tokens[at].replace("expr"),
            "gen" if self.to_2024 => tokens[at].replace("r#gen"),
            "'gen" if self.to_2024 => tokens[at].replace("'r#gen"),
            "extern" if self.to_2024 && opens_block(at) && !tokens.follows(at, "unsafe") => {
                tokens[at].prefix("unsafe ")
            }
            "no_mangle" | "export_name" | "link_section"
                if self.to_2024 && is_attribute(tokens, at) =>
            {
                let content = tokens.onwards(at).take_while(|&it| !tokens.is(it, ","));
                let last = content.last().map_or(at, |it| tokens.skip(it) - 1);
                tokens[at].prefix("unsafe(");
                tokens[last].suffix(")");
            }
            "unsafe" if self.old_compiler && tokens.is(at + 1, "extern") && opens_block(at + 1) => {
                tokens[at].removed = true
            }
            "unsafe" if self.old_compiler && tokens.is(at + 1, "(") && is_attribute(tokens, at) => {
                let close = tokens[at + 1].partner;
                tokens.remove(at..at + 2);
                tokens[close].removed = true;
            }
            "panic" | "unreachable" if self.to_2021 || self.from_2021 => {
                self.adapt_message(tokens, at, 0)
            }
            "assert" | "debug_assert" if self.to_2021 || self.from_2021 => {
                self.adapt_message(tokens, at, 1)
            }
            _ => {}
        }
    }

    /// A panic message with no arguments is a format string only since 2021.
    fn adapt_message(&self, tokens: &mut Tokens, name: usize, position: usize) {
        let mut parts = tokens
            .macro_arguments(name)
            .map(|it| tokens.split(it))
            .unwrap_or_default();
        let Some(message) = parts
            .pop()
            .filter(|it| parts.len() == position && !it.is_empty())
        else {
            return;
        };
        let literal = tokens.string(message.start).filter(|_| message.len() == 1);
        let is_literal = literal.is_some();
        if literal.is_some_and(|text| !text.contains(['{', '}']))
            || tokens.contains(message.clone(), "$")
        {
            return;
        }
        if self.from_2021 && is_literal {
            tokens[message.start].prefix("\"{}\", format_args!(");
            tokens[message.start].suffix(")");
        } else if self.to_2021 && (is_literal || !tokens.contains(name..message.start, "<")) {
            // With a `<` before it, the comma may be one between generic arguments.
            tokens[message.start].prefix("\"{}\", ");
        }
    }
}

/// Whether the token starts an attribute's content, also as part of a `cfg_attr`.
fn is_attribute(tokens: &Tokens, at: usize) -> bool {
    let close = tokens.onwards(at).last().map_or(at, |it| tokens.skip(it));
    let open = tokens[close].partner;
    tokens.follows(at, "[") && tokens.follows(open, "#")
        || tokens.follows(at, ",") && tokens.follows(open, "cfg_attr")
}
