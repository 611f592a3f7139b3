//! Which methods and associated items a name in the code could mean, by its spelling alone.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use crate::model::{ItemId, ModuleId, Program};
use crate::syntax::extents::{outermost, skip_angles};
use crate::syntax::paths::Path;
use crate::syntax::{Kind, Name, Tokens};

/// How code mentions a member.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    /// `value.name(…)`
    Call {
        has_arguments: bool,
    },
    /// `Type::name`, with the name under which the type is declared.
    Through(Name),
    Any,
}

impl Access {
    /// That of the name after a dot.
    pub fn of_call(tokens: &Tokens, name: usize) -> Access {
        let open = skip_angles(tokens, name + 1 + usize::from(tokens.is(name + 1, "::")));
        match tokens.is(open, "(").then(|| tokens.inside(open)) {
            Some(arguments) if !may_vanish(tokens, arguments.clone()) => Access::Call {
                has_arguments: !arguments.is_empty(),
            },
            _ => Access::Any,
        }
    }
}

/// Whether a macro or a condition decides if anything is left of a list.
fn may_vanish(tokens: &Tokens, list: Range<usize>) -> bool {
    tokens.has_variables(list.clone()) || tokens.contains(list, "#")
}

/// The ways in which one member can be reached.
#[derive(Clone)]
pub struct Reach {
    /// For a method, whether it has parameters besides `self`. Both, if that is not known.
    calls: Vec<bool>,
    /// The names of the types that it could belong to. Nothing, if any type could have it.
    types: Option<Vec<Name>>,
}

impl Reach {
    pub fn any() -> Reach {
        Reach {
            calls: vec![false, true],
            types: None,
        }
    }

    pub fn of(program: &Program, member: ItemId, types: Option<&Vec<ItemId>>) -> Reach {
        let (tokens, keyword) = (&program.tokens, program.items[member].extent.keyword);
        let open = skip_angles(tokens, keyword + 2);
        let calls = match tokens.is(open, "(").then(|| tokens.inside(open)) {
            None => Vec::new(),
            Some(list) if may_vanish(tokens, list.clone()) => vec![false, true],
            Some(list) => {
                let comma = outermost(tokens, list.start).find(|&at| tokens.is(at, ","));
                let is_method = tokens.contains(list.start..comma.unwrap_or(list.end), "self");
                Vec::from_iter(is_method.then_some(comma.is_some_and(|at| at + 1 < list.end)))
            }
        };
        let names = |all: &Vec<ItemId>| {
            all.iter()
                .map(|&it| program.items[it].name.clone())
                .collect()
        };
        Reach {
            calls,
            types: types.map(names),
        }
    }

    /// `wild` tells that some macro imports names that its caller chooses.
    pub fn admits(&self, access: &Access, wild: bool) -> bool {
        match access {
            Access::Call { has_arguments } => self.calls.contains(has_arguments),
            Access::Through(name) => {
                wild || self.types.as_ref().is_none_or(|all| all.contains(name))
            }
            Access::Any => true,
        }
    }
}

/// The members that the code that stays mentions.
#[derive(Default)]
pub struct Members {
    mentions: HashMap<Name, BTreeSet<(ModuleId, Access)>>,
    /// What `type` or `as` makes each name stand for, in any scope, if that is one plain name.
    aliases: HashMap<Name, Vec<Option<Name>>>,
    /// Whether a macro's caller can choose the name of an alias.
    has_open_alias: bool,
}

impl Members {
    pub fn new(tokens: &Tokens) -> Members {
        let mut members = Members::default();
        for at in (2..tokens.len()).filter(|&at| matches!(tokens.text_before(at), "type" | "as")) {
            let target = if tokens.follows(at, "as") {
                Some(at - 2)
            } else {
                members.has_open_alias |= !tokens.has_kind(at, Kind::Name);
                (tokens.is(at + 1, "=") && tokens.is(skip_angles(tokens, at + 3), ";"))
                    .then_some(at + 2)
            };
            let target = target.filter(|&it| tokens.has_kind(it, Kind::Name));
            let targets = members.aliases.entry(tokens[at].name()).or_default();
            targets.push(target.map(|it| tokens[it].name()));
        }
        members
    }

    pub fn add(&mut self, name: &Name, module: ModuleId, access: Access) {
        self.mentions
            .entry(name.clone())
            .or_default()
            .insert((module, access));
    }

    /// Adds each segment but the first. `is_whole` tells that nothing is ever put before the path.
    pub fn add_path(&mut self, path: &Path, module: ModuleId, is_whole: bool) {
        let first = &path.segments[0];
        let is_name = is_whole && !path.absolute && **first != *"Self" && !self.has_open_alias;
        let targets = self.aliases.get(first).into_iter().flatten();
        let targets = targets.map(|it| it.clone().filter(|name| !self.aliases.contains_key(name)));
        let types: Vec<_> = targets.chain([is_name.then(|| first.clone())]).collect();
        for (index, name) in path.segments.iter().enumerate().skip(1) {
            for through in types.iter().cloned() {
                let access = through
                    .filter(|_| index == 1)
                    .map_or(Access::Any, Access::Through);
                self.add(name, module, access);
            }
        }
    }

    pub fn mentions(&self, name: &Name) -> impl Iterator<Item = &(ModuleId, Access)> {
        self.mentions.get(name).into_iter().flatten()
    }
}
