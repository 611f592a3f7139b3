//! When an item stays although no path names it: impls, their members, and what the linker sees.

use std::collections::BTreeSet;
use std::ops::Range;

use super::members::{Members, Reach};
use crate::model::{ItemId, ItemKind, ModuleId, Program, SOLUTION};
use crate::resolve::{Def, HiddenImpl, Query, Resolver, Space};
use crate::syntax::extents::{outermost, skip_angles};
use crate::syntax::paths::{Path, path_end};
use crate::syntax::{Kind, Name};

const LINKER_ATTRIBUTES: [&str; 5] = [
    "no_mangle",
    "export_name",
    "link_section",
    "used",
    "global_allocator",
];

/// How many type aliases in a row are followed. Doubt about a name can make a circle of them.
const MAX_ALIASES: usize = 8;

pub enum Wish {
    Item(ItemId),
    /// Whatever a module has under the name.
    InScope(ModuleId, Name),
}

pub struct Need {
    pub wish: Wish,
    /// Of each group, some item must stay.
    pub groups: Vec<Vec<ItemId>>,
    /// Code that could mean it must mention one of these as a member.
    pub names: Option<(Vec<Name>, Reach)>,
}

impl Need {
    pub fn is_met(&self, program: &Program, members: &Members, wild: &BTreeSet<ModuleId>) -> bool {
        let could_mean = |caller: ModuleId| match self.wish {
            Wish::Item(id) => program.can_see(program.modules[caller].owner, program.owner(id)),
            Wish::InScope(module, _) => caller == module || wild.contains(&caller),
        };
        let is_mentioned = |(names, reach): &(Vec<Name>, Reach)| {
            let mut mentions = names.iter().flat_map(|name| members.mentions(name));
            mentions.any(|(caller, access)| {
                reach.admits(access, !wild.is_empty()) && could_mean(*caller)
            })
        };
        self.groups
            .iter()
            .all(|group| group.iter().any(|&id| program.items[id].live))
            && self.names.as_ref().is_none_or(is_mentioned)
    }
}

pub fn of_items(program: &Program, resolver: &Resolver, hidden: &[HiddenImpl]) -> Vec<Need> {
    let tokens = &program.tokens;
    let mut needs = Vec::new();
    let mut add = |id: ItemId, mut groups: Vec<Vec<ItemId>>, name: Option<Name>| {
        // The first group of an inherent impl is its type.
        let is_inherent = program.items[id]
            .parent
            .is_some_and(|it| matches!(program.items[it].kind, ItemKind::Impl));
        let names = name.map(|it| {
            (
                vec![it],
                Reach::of(program, id, groups.first().filter(|_| is_inherent)),
            )
        });
        groups.push(vec![program.modules[program.root(program.owner(id))].item]);
        needs.push(Need {
            wish: Wish::Item(id),
            groups,
            names,
        });
    };
    // An associated type, or a macro among the members, goes only with the whole.
    let name_of = |id: ItemId| {
        let member = &program.items[id];
        let is_cuttable =
            matches!(member.kind, ItemKind::Member) && !tokens.is(member.extent.keyword, "type");
        is_cuttable.then(|| member.name.clone())
    };
    for (id, item) in program
        .items
        .iter()
        .enumerate()
        .filter(|&(id, _)| program.owner(id) != SOLUTION)
    {
        let mut attributes = tokens
            .attributes(item.extent.whole.start)
            .flat_map(|it| it.content);
        if attributes.any(|at| LINKER_ATTRIBUTES.contains(&tokens.text(at))) {
            add(id, Vec::new(), None);
        }
        match item.kind {
            ItemKind::Trait => item
                .children
                .iter()
                .for_each(|&it| add(it, vec![vec![id]], name_of(it))),
            ItemKind::Impl => {
                let scope = Scope {
                    program,
                    resolver,
                    module: item.module,
                    blocks: false,
                };
                let Header { groups, kind } = scope.header(item.extent.keyword);
                for &member in &item.children {
                    let (mut groups, name) = (groups.clone(), name_of(member));
                    // A member of a trait's impl and the trait's own stay together.
                    if let ImplKind::OfInlinedTrait(traits) = &kind {
                        let all = traits
                            .iter()
                            .flat_map(|&it| &program.items[it].children)
                            .copied();
                        let declared: Vec<_> = all
                            .filter(|&it| name.is_some() && name_of(it) == name)
                            .collect();
                        declared
                            .iter()
                            .for_each(|&it| add(it, vec![vec![member]], None));
                        groups.extend((!declared.is_empty()).then_some(declared));
                    }
                    add(member, groups, name.filter(|_| kind == ImplKind::Inherent));
                }
                if kind != ImplKind::Inherent {
                    add(id, groups, None);
                }
            }
            ItemKind::Invocation if program.modules[item.module].opaque.contains(&id) => {
                add(id, Vec::new(), None)
            }
            ItemKind::Invocation if tokens.is(item.extent.keyword, "compile_error") => {
                add(id, vec![vec![program.modules[item.module].item]], None);
            }
            _ => {}
        }
    }
    for HiddenImpl {
        holder,
        keyword,
        around,
    } in hidden.iter().cloned()
    {
        let Some(keyword) = keyword else {
            add(holder, Vec::new(), None);
            continue;
        };
        let module = program.items[holder].module;
        let scope = |blocks| Scope {
            program,
            resolver,
            module,
            blocks,
        };
        if scope(false).is_local(keyword, around) {
            continue;
        }
        // Some block's import may or may not be this block's, so either reading will do.
        let [outer, inner] = [false, true].map(|blocks| scope(blocks).header(keyword).groups);
        if outer.len() == inner.len() {
            add(holder, outer, None);
        }
        add(holder, inner, None);
    }
    needs
}

#[derive(PartialEq, Eq)]
enum ImplKind {
    Inherent,
    OfInlinedTrait(Vec<ItemId>),
    /// Code that the bundler does not see may call its members.
    OfOutsideTrait,
}

struct Header {
    /// What must stay for the impl to be of any use.
    groups: Vec<Vec<ItemId>>,
    kind: ImplKind,
}

struct Scope<'a> {
    program: &'a Program<'a>,
    resolver: &'a Resolver,
    module: ModuleId,
    blocks: bool,
}

impl Scope<'_> {
    /// An impl's generic parameters, its trait, and its type.
    fn parts(&self, keyword: usize) -> [Range<usize>; 3] {
        let tokens = &self.program.tokens;
        let start = skip_angles(tokens, keyword + 1);
        let end = outermost(tokens, start)
            .find(|&at| matches!(tokens.text(at), "where" | "{"))
            .unwrap_or(start);
        let is_divider = |&at: &usize| {
            tokens.is(at, "for")
                && !(tokens.is(at + 1, "<") && tokens.has_kind(at + 2, Kind::Lifetime))
        };
        match outermost(tokens, start)
            .take_while(|&at| at < end)
            .find(is_divider)
        {
            Some(divider) => [keyword + 1..start, start..divider, divider + 1..end],
            None => [keyword + 1..start, start..start, start..end],
        }
    }

    /// Whether an impl is for a type, or of a trait, that nothing outside `around` can name.
    fn is_local(&self, keyword: usize, around: Range<usize>) -> bool {
        let tokens = &self.program.tokens;
        let [_, implemented, subject] = self.parts(keyword);
        [implemented.start, subject.start].into_iter().any(|name| {
            let declares = |at: usize| {
                matches!(tokens.text_before(at), "struct" | "enum" | "trait")
                    && tokens.is(at, tokens.text(name))
            };
            around.clone().any(declares) && self.subject(name, &(0..0), 0).is_none()
        })
    }

    /// A type among a trait's arguments, or inside another type, may be only inferred, from this
    /// very impl. So only the trait and the outermost type count.
    fn header(&self, keyword: usize) -> Header {
        let tokens = &self.program.tokens;
        let [generics, implemented, subject] = self.parts(keyword);
        let head = |at: usize| self.subject(at, &generics, 0);
        let mut groups = Vec::from_iter(head(subject.start));
        if implemented.is_empty() {
            return Header {
                groups,
                kind: ImplKind::Inherent,
            };
        }
        if let Some(traits) = head(implemented.start) {
            groups.push(traits.clone());
            return Header {
                groups,
                kind: ImplKind::OfInlinedTrait(traits),
            };
        }
        let arguments = path_end(tokens, implemented.start).unwrap_or(implemented.start);
        if tokens.follows(arguments, "From") {
            // Every type has a second impl of `From`, so its argument is never inferred that way.
            groups.extend(head(arguments + 1));
        } else if groups.is_empty() && !tokens.has_variables(implemented.start..subject.end) {
            // The orphan rule asks for some type of the crate's own.
            let starts = (implemented.start..subject.end)
                .filter(|&at| path_end(tokens, at).is_some() && !tokens.follows(at, "::"));
            let own: Vec<_> = starts.filter_map(head).flatten().collect();
            groups.extend((!own.is_empty()).then_some(own));
        }
        Header {
            groups,
            kind: ImplKind::OfOutsideTrait,
        }
    }

    /// The inlined types or traits of which the type here surely is one, or is a reference to one.
    fn subject(&self, mut at: usize, generics: &Range<usize>, depth: usize) -> Option<Vec<ItemId>> {
        let (program, tokens) = (self.program, &self.program.tokens);
        while matches!(tokens.text(at), "&" | "&&" | "mut" | "dyn")
            || tokens.has_kind(at, Kind::Lifetime)
        {
            at += 1;
        }
        let end = path_end(tokens, at)?;
        let is_parameter = |it: usize| {
            tokens.is(it, tokens.text(at)) && matches!(tokens.text_before(it), "<" | ",")
        };
        let goes_on = matches!(tokens.text(skip_angles(tokens, end)), "::" | "!");
        if generics.clone().any(is_parameter) || goes_on {
            return None;
        }
        let query = Query {
            blocks: self.blocks,
            ..Query::new(self.module, Path::read(tokens, at..end), Space::Type)
        };
        let mut items = Vec::new();
        for def in self
            .resolver
            .find(program, &query)
            .defs
            .into_iter()
            .filter(|it| *it != Def::Guess)
        {
            let Def::Item(id) = def else {
                return None;
            };
            let item = &program.items[id];
            match item.kind {
                ItemKind::Struct | ItemKind::Enum | ItemKind::Trait => items.push(id),
                ItemKind::Alias if depth < MAX_ALIASES => {
                    let generics =
                        item.extent.keyword + 2..skip_angles(tokens, item.extent.keyword + 2);
                    let scope = Scope {
                        module: item.module,
                        blocks: false,
                        ..*self
                    };
                    let start = tokens.is(generics.end, "=").then_some(generics.end + 1)?;
                    items.extend(scope.subject(start, &generics, depth + 1)?);
                }
                _ => return None,
            }
        }
        (!items.is_empty()).then_some(items)
    }
}
