//! Since edition 2024 a returned `impl Trait` may borrow from every argument. Before, it must say so.

use std::ops::Range;

use crate::model::{CrateId, Item, ItemKind, Program};
use crate::syntax::extents::{item, outermost, skip_angles};
use crate::syntax::{Kind, Tokens};

pub fn widen(program: &mut Program, id: CrateId) {
    let has_use_bounds = !program.is_before(82);
    for at in program.kept_tokens(id) {
        let tokens = &program.tokens;
        if !tokens.is(at, "fn") || !tokens.has_kind(at + 1, Kind::Name) {
            continue;
        }
        let generics = at + 2..skip_angles(tokens, at + 2);
        let opaque = tokens.skip(generics.end) + 1;
        if !tokens.follows(opaque, "->") || !tokens.is(opaque, "impl") {
            continue;
        }
        let is_around = |it: &&Item| matches!(it.kind, ItemKind::Member) && it.extent.keyword == at;
        let holder = program
            .items
            .iter()
            .find(is_around)
            .and_then(|it| it.parent)
            .map(|it| &program.items[it].extent);
        // In a trait and its impls, it always could.
        if holder.is_some_and(|it| {
            tokens.is(it.keyword, "trait")
                || tokens.contains(it.keyword..it.body.unwrap_or(it.keyword), "for")
        }) {
            continue;
        }
        let outer = holder.map_or(0..0, |it| {
            it.keyword + 1..skip_angles(tokens, it.keyword + 1)
        });
        let end = item(tokens, at).and_then(|it| it.body).unwrap_or(opaque);
        let signature = Signature {
            parameters: [outer, generics.clone()],
            inputs: tokens.inside(generics.end),
            bounds: opaque..end,
        };
        if let Some(bound) = signature.missing_bound(tokens, has_use_bounds) {
            // Written first, it cannot be taken for part of a closure's return type.
            program.tokens[opaque].suffix(&format!(" {bound} +"));
        }
    }
}

struct Signature {
    /// The generic parameters of the impl, and of the function.
    parameters: [Range<usize>; 2],
    inputs: Range<usize>,
    bounds: Range<usize>,
}

impl Signature {
    fn missing_bound(&self, tokens: &Tokens, has_use_bounds: bool) -> Option<String> {
        let is_elided = |at: &usize| {
            tokens.is(*at, "'_") || tokens.is(*at, "&") && !tokens.has_kind(at + 1, Kind::Lifetime)
        };
        let elided = self.inputs.clone().filter(is_elided).count();
        let has_receiver =
            tokens.is(self.inputs.start, "&") && tokens.contains(self.inputs.clone(), "self");
        let mut names = Vec::from_iter((has_receiver || elided == 1).then_some("'_"));
        for list in self.parameters.iter().filter(|it| !it.is_empty()) {
            let commas = outermost(tokens, list.start + 1)
                .take_while(|&at| at < list.end)
                .filter(|&at| tokens.is(at, ","));
            let starts = commas
                .chain([list.start])
                .map(|at| at + 1 + usize::from(tokens.is(at + 1, "const")));
            names.extend(
                starts
                    .filter(|&at| at + 1 < list.end)
                    .map(|at| tokens.text(at)),
            );
        }
        names.sort_by_key(|name| !name.starts_with('\''));
        let has_lifetime_bound = outermost(tokens, self.bounds.start)
            .take_while(|&at| at < self.bounds.end)
            .any(|at| tokens.has_kind(at, Kind::Lifetime));
        match names[..] {
            _ if tokens.contains(self.bounds.clone(), "use")
                || tokens.contains(self.inputs.clone(), "impl") =>
            {
                None
            }
            [first, ..] if first.starts_with('\'') && has_use_bounds => {
                Some(format!("use<{}>", names.join(", ")))
            }
            // With type parameters of the function's own, `+ '_` would ask more of them.
            ["'_", ..] if !has_lifetime_bound && self.parameters[1].is_empty() => Some("'_".into()),
            [only] if only.starts_with('\'') && !has_lifetime_bound => Some(only.into()),
            _ => None,
        }
    }
}
