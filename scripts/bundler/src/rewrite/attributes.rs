//! The attributes of whole crates, and the docs that are passed to macros.

use std::collections::BTreeSet;
use std::ops::Range;

use cargo_metadata::Edition;

use crate::model::{ItemId, Program, SOLUTION};
use crate::syntax::{Attribute, Context, Kind, Tokens};

/// Removes what only a crate's root may say from the libraries, and returns the lints that they
/// have to allow.
pub fn adapt(program: &mut Program) -> String {
    let mut lints = BTreeSet::from(["warnings".to_owned()]);
    let mut limits = Vec::new();
    for id in program.kept_crates() {
        let (start, kept) = (program.text_of(id).start + 1, program.kept_tokens(id));
        let tokens = &mut program.tokens;
        let attributes: Vec<_> = tokens.attributes(start).take_while(|it| it.inner).collect();
        for Attribute { whole, content, .. } in attributes {
            match tokens.text(content.start) {
                "recursion_limit" => {
                    limits.extend(
                        tokens
                            .string(content.end - 1)
                            .and_then(|it| it.parse::<usize>().ok()),
                    );
                    tokens.remove(whole);
                }
                // A module could not override `forbid`.
                "deny" | "forbid" if id == SOLUTION && content.len() > 1 => {
                    tokens[content.start].replace("deny");
                    let names = tokens.split(tokens.inside(content.start + 1)).into_iter();
                    lints.extend(
                        names
                            .filter(|it| it.len() == 1)
                            .map(|it| tokens.text(it.start).into()),
                    );
                }
                "allow" | "cfg" | "no_implicit_prelude" => {}
                _ if id != SOLUTION => tokens.remove(whole),
                _ => {}
            }
        }
        // A warning before edition 2024, and an error in it.
        if kept
            .iter()
            .any(|&at| tokens.is(at, "static") && tokens.is(at + 1, "mut"))
        {
            lints.extend(["static_mut_refs".into(), "unknown_lints".into()]);
            if id == SOLUTION && program.enters(id, Edition::E2024) {
                add_to_root(program, "allow(static_mut_refs)");
            }
        }
    }
    if let Some(limit) = limits.into_iter().max() {
        add_to_root(program, &format!("recursion_limit = \"{limit}\""));
    }
    // Levels apply in order, and an old compiler must hear of `unknown_lints` first.
    Vec::from_iter(lints.into_iter().rev()).join(", ")
}

/// Writes an attribute of the whole file on a line above the solution.
fn add_to_root(program: &mut Program, attribute: &str) {
    let start = program.text_of(SOLUTION).start;
    let tokens = &mut program.tokens;
    tokens[start].suffix(&format!("#![{attribute}]"));
    let first = (start + 1..)
        .find(|&at| !tokens[at].removed)
        .unwrap_or(start);
    tokens[first].before = format!("\n{}", tokens[first].before).into();
}

/// Removes the docs in a macro's arguments, where it takes any number of attributes unread.
pub fn remove_passed_docs(program: &mut Program) {
    for id in program.kept_crates().split_off(1) {
        for at in program.kept_tokens(id) {
            let tokens = &program.tokens;
            let Some(arguments) = tokens
                .macro_arguments(at)
                .filter(|_| tokens[at].context == Context::Code)
            else {
                continue;
            };
            let docs: Vec<_> = arguments
                .filter(|&at| tokens.has_kind(at, Kind::Doc))
                .collect();
            let ignores_docs =
                |&it: &ItemId| passes_attributes_on(tokens, program.items[it].extent.whole.clone());
            let definitions = program.macros.get(tokens.text(at));
            if !docs.is_empty()
                && definitions.map_or(tokens.is(at, "thread_local"), |all| {
                    all.iter().all(ignores_docs)
                })
            {
                docs.into_iter()
                    .for_each(|doc| program.tokens.remove_attribute(doc..doc + 1));
            }
        }
    }
}

/// Whether a macro matches attributes, and only as `$(#[$name:meta])*`.
fn passes_attributes_on(tokens: &Tokens, definition: Range<usize>) -> bool {
    let mut pounds = definition
        .filter(|&at| tokens[at].context == Context::Matcher && tokens.is(at, "#"))
        .peekable();
    pounds.peek().is_some()
        && pounds.all(|at| {
            tokens.follows(at, "(")
                && (at + 3..at + 8)
                    .map(|at| tokens.text(at))
                    .eq([":", "meta", "]", ")", "*"])
        })
}
