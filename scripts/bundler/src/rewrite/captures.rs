//! Since edition 2024 a returned `impl Trait` may borrow from every argument. Before, it must say so.

use std::ops::Range;

use crate::model::{CrateId, Item, ItemKind, Program, SOLUTION};
use crate::syntax::extents::{item, outermost, skip_angles, type_end};
use crate::syntax::{Kind, Tokens};

/// A trait of every type, which mentions a lifetime and asks nothing. It stands for `use<'a>`.
pub struct Borrows {
    name: String,
    is_used: bool,
}

impl Borrows {
    pub fn new(program: &Program) -> Borrows {
        let mut name = String::from("MayBorrow");
        while program.tokens.contains(program.text_of(SOLUTION), &name) {
            name.push('_');
        }
        Borrows {
            name,
            is_used: false,
        }
    }

    pub fn definition(&self) -> Option<String> {
        let name = &self.name;
        self.is_used.then(|| {
            format!("pub trait {name}<'a> {{}}\nimpl<'a, T: ?Sized> {name}<'a> for T {{}}")
        })
    }
}

pub fn widen(program: &mut Program, id: CrateId, borrows: &mut Borrows) {
    let has_use_bounds = !program.is_before(82);
    // An older compiler cannot choose between two lifetimes.
    let must_share = program.is_before(54);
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
        };
        let says_it = outermost(tokens, opaque)
            .take_while(|&at| at < end)
            .any(|at| {
                tokens.is(at, "use") || tokens.has_kind(at, Kind::Lifetime) && !has_use_bounds
            });
        if says_it {
            continue;
        }
        // `use<…>` has to list every type parameter, and that of an `impl Trait` has no name.
        let can_list = has_use_bounds && !tokens.contains(signature.inputs.clone(), "impl");
        let (mut lifetimes, types): (Vec<_>, Vec<_>) = signature
            .parameter_names(tokens)
            .partition(|name| name.starts_with('\''));
        lifetimes.extend(signature.name_elided(&mut program.tokens, must_share));
        let bound = match &lifetimes[..] {
            [] => continue,
            _ if can_list => format!("use<{}>", [lifetimes, types].concat().join(", ")),
            // This asks the type parameters to outlive it too.
            [only] if types.is_empty() && !program.tokens.contains(signature.inputs, "impl") => {
                only.clone()
            }
            all => {
                borrows.is_used = true;
                let each = all
                    .iter()
                    .map(|it| format!("crate::{}<{it}>", borrows.name));
                each.collect::<Vec<_>>().join(" + ")
            }
        };
        // Written first, it cannot be taken for part of a closure's return type.
        program.tokens[opaque].suffix(&format!(" {bound} +"));
    }
}

struct Signature {
    /// The generic parameters of the impl, and of the function.
    parameters: [Range<usize>; 2],
    inputs: Range<usize>,
}

impl Signature {
    fn parameter_names(&self, tokens: &Tokens) -> impl Iterator<Item = String> {
        let lists = self.parameters.iter().filter(|it| !it.is_empty());
        let starts = lists.flat_map(|list| {
            outermost(tokens, list.start + 1)
                .filter(|&at| tokens.is(at, ","))
                .take_while(|&at| at + 2 < list.end)
                .chain([list.start])
        });
        starts.map(|at| {
            tokens
                .text(at + 1 + usize::from(tokens.is(at + 1, "const")))
                .into()
        })
    }

    /// Each `&` and `'_` that is a lifetime of the function, and not of a callback or in a pattern.
    fn elided(&self, tokens: &Tokens) -> Vec<usize> {
        let separators: Vec<_> = outermost(tokens, self.inputs.start).collect();
        let (mut places, mut at) = (Vec::new(), self.inputs.start);
        let mut in_type = false;
        while at < self.inputs.end {
            match tokens.text(at) {
                text @ (":" | ",") if separators.contains(&at) => in_type = text == ":",
                "(" if matches!(tokens.text_before(at), "Fn" | "FnMut" | "FnOnce" | "fn") => {
                    at = tokens[at].partner;
                    if tokens.is(at + 1, "->") {
                        at = type_end(tokens, at + 2).map_or(at, |end| end - 1);
                    }
                }
                "&" if in_type && !tokens.has_kind(at + 1, Kind::Lifetime) => places.push(at),
                "'_" if in_type => places.push(at),
                _ => {}
            }
            at += 1;
        }
        places
    }

    /// Gives the elided lifetimes the names that they need for the return type to mention them.
    fn name_elided(&self, tokens: &mut Tokens, must_share: bool) -> Vec<String> {
        let start = self.inputs.start;
        let has_receiver = tokens.is(start, "&") && tokens.contains(start..start + 3, "self");
        let has_named = self
            .inputs
            .clone()
            .any(|at| tokens.has_kind(at, Kind::Lifetime) && !tokens.is(at, "'_"));
        let lends_self = has_receiver && !tokens.has_kind(start + 1, Kind::Lifetime);
        let mut places = self.elided(tokens);
        places.extend(lends_self.then_some(start));
        if places.len() == 1 && (lends_self || !has_named) {
            return vec!["'_".into()];
        }
        let numbers = (1..=places.len()).map(|n| if must_share { 1 } else { n });
        let mut names: Vec<_> = numbers.map(|n| format!("'borrow_{n}")).collect();
        for (&at, name) in places.iter().zip(&names) {
            if tokens.is(at, "&") {
                tokens[at].suffix(name);
                tokens[at + 1].before = " ".into();
            } else {
                tokens[at].replace(name);
            }
        }
        names.dedup();
        match &self.parameters[1] {
            _ if names.is_empty() => {}
            own if own.is_empty() => tokens[own.start].prefix(&format!("<{}>", names.join(", "))),
            own => tokens[own.start].suffix(&format!("{}, ", names.join(", "))),
        }
        names
    }
}
