//! Expands the macro invocations that declare items, to learn which.

use std::collections::HashSet;
use std::ops::Range;

use super::query::{Def, Query, Space};
use super::resolver::Resolver;
use crate::load::items::{Site, add_items};
use crate::model::{ItemId, ItemKind, Program, SOLUTION, Visibility};
use crate::syntax::macro_rules::expand;
use crate::syntax::paths::{Path, path_end};
use crate::syntax::{Context, Kind, Name, Tokens};

/// rustc's default limit on recursion.
const MAX_DEPTH: usize = 128;

/// Past this many tokens nothing more is expanded, which only makes the file larger.
const MAX_TOKENS: usize = 3_000_000;

/// An impl inside a function or constant. It counts even if nothing names that item.
#[derive(Clone)]
pub struct HiddenImpl {
    pub holder: ItemId,
    /// The holder, or the expansion inside it.
    pub around: Range<usize>,
    /// Nothing if a macro that could not be expanded may write it.
    pub keyword: Option<usize>,
}

pub fn resolve(program: &mut Program) -> (Resolver, Vec<HiddenImpl>) {
    let mut resolver = Resolver::default();
    let mut waiting = invocations(program, 0, 0);
    loop {
        resolver.settle(program);
        let known = program.items.len();
        let mut stack = std::mem::take(&mut waiting);
        while let Some((id, depth)) = stack.pop() {
            let item = &program.items[id];
            let (module, call) = (item.module, item.extent.keyword);
            let definitions = definitions(program, &resolver, id, call);
            if definitions.is_empty() {
                waiting.insert(0, (id, depth));
                continue;
            }
            let site = Site {
                module,
                parent: id,
                maker: item.maker.or(Some(id)),
            };
            let first = program.items.len();
            match expansions(program, &definitions, call, depth) {
                Some(all) => all
                    .into_iter()
                    .for_each(|it| add_items(program, it.start, site)),
                None => program.modules[module].opaque.push(id),
            }
            stack.extend(invocations(program, first, depth + 1));
        }
        if program.items.len() == known {
            break;
        }
    }
    for (id, _) in waiting {
        add_foreign(program, id);
    }
    resolver.settle(program);
    let hidden = hidden_impls(program, &resolver);
    (resolver, hidden)
}

/// The invocations among the items from `first` on, last one first.
fn invocations(program: &Program, first: ItemId, depth: usize) -> Vec<(ItemId, usize)> {
    let declares_items = |&id: &ItemId| {
        let item = &program.items[id];
        let is_member =
            |parent: ItemId| matches!(program.items[parent].kind, ItemKind::Impl | ItemKind::Trait);
        matches!(item.kind, ItemKind::Invocation) && !item.parent.is_some_and(is_member)
    };
    (first..program.items.len())
        .rev()
        .filter(declares_items)
        .map(|id| (id, depth))
        .collect()
}

/// Notes an invocation of a macro that is not inlined.
fn add_foreign(program: &mut Program, id: ItemId) {
    let item = &program.items[id];
    let (module, Some(open)) = (item.module, item.extent.body) else {
        return;
    };
    match program.tokens.text(open - 2) {
        "compile_error" => {}
        "thread_local" => {
            for at in program
                .tokens
                .inside(open)
                .filter(|&at| program.tokens.follows(at, "static"))
            {
                let name = program.tokens[at].name();
                program.modules[module]
                    .names
                    .entry(name)
                    .or_default()
                    .push(id);
            }
            program.items[id].visibility = Visibility::Public;
        }
        _ => program.modules[module].opaque.push(id),
    }
}

/// The macros that the invocation at `call`, inside an item, could mean.
fn definitions(program: &Program, resolver: &Resolver, holder: ItemId, call: usize) -> Vec<ItemId> {
    let path = Path::read(
        &program.tokens,
        call..path_end(&program.tokens, call).unwrap_or(call + 1),
    );
    let module = program.items[holder].module;
    let mut found = resolver.find(program, &Query::new(module, path, Space::Macro));
    let position = program.written(holder).extent.whole.start;
    let scope_of = |id: ItemId| match &program.items[id].kind {
        ItemKind::Macro { scope, .. } => scope.clone(),
        _ => 0..0,
    };
    found.textual.sort_by_key(|&id| (scope_of(id).start, id));
    let mut definitions = Vec::new();
    for &id in found
        .textual
        .iter()
        .rev()
        .filter(|&&id| scope_of(id).contains(&position))
    {
        definitions.push(id);
        if program.conditions(id).is_empty() {
            return definitions;
        }
    }
    // Each that textual scope gives is in the list once for that reason.
    for id in &found.textual {
        found
            .defs
            .iter()
            .position(|def| *def == Def::Item(*id))
            .map(|at| found.defs.remove(at));
    }
    for def in found.defs {
        if let Def::Item(id) = def
            && matches!(program.items[id].kind, ItemKind::Macro { .. })
            && !definitions.contains(&id)
        {
            definitions.push(id);
        }
    }
    definitions
}

/// Appends what each definition makes of an invocation.
fn expansions(
    program: &mut Program,
    definitions: &[ItemId],
    call: usize,
    depth: usize,
) -> Option<Vec<Range<usize>>> {
    if depth >= MAX_DEPTH || program.tokens.len() > MAX_TOKENS {
        return None;
    }
    let arguments = path_end(&program.tokens, call)? + 1;
    let each = definitions
        .iter()
        .map(|&id| expand(&program.tokens, program.items[id].extent.body?, arguments).ok());
    let all: Vec<Tokens> = each.collect::<Option<_>>()?;
    Some(
        all.into_iter()
            .map(|it| program.tokens.append(it))
            .collect(),
    )
}

fn starts_impl(tokens: &Tokens, at: usize) -> bool {
    tokens.is(at, "impl")
        && (matches!(
            tokens.text_before(at),
            "" | "{" | "}" | ";" | "]" | "unsafe" | "*"
        ) || tokens.follows(at, "(") && matches!(tokens.text_before(at - 1), "$" | "=>" | "!"))
}

/// The names of the macros whose expansion may hold an impl.
fn impl_writers(program: &Program) -> HashSet<Name> {
    let tokens = &program.tokens;
    let mut writers = HashSet::new();
    let mut callers: Vec<(&Name, Name)> = Vec::new();
    for (name, ids) in &program.macros {
        for at in ids
            .iter()
            .flat_map(|&id| program.items[id].extent.whole.clone())
        {
            if tokens[at].kind == Kind::Keyword && starts_impl(tokens, at) {
                writers.insert(name.clone());
            } else if tokens.macro_arguments(at).is_some() {
                callers.push((name, tokens[at].name()));
            }
        }
    }
    while let Some(at) = callers
        .iter()
        .position(|(_, called)| writers.contains(called))
    {
        writers.insert(callers.swap_remove(at).0.clone());
    }
    writers
}

fn hidden_impls(program: &mut Program, resolver: &Resolver) -> Vec<HiddenImpl> {
    let writers = impl_writers(program);
    let has_code = |&id: &ItemId| {
        matches!(program.items[id].kind, ItemKind::Value | ItemKind::Member)
            && program.owner(id) != SOLUTION
    };
    let holders = (0..program.items.len()).filter(has_code);
    let mut pending: Vec<_> = holders
        .map(|id| (id, program.items[id].extent.whole.clone(), 0))
        .collect();
    let mut hidden = Vec::new();
    while let Some((holder, range, depth)) = pending.pop() {
        for at in range.clone() {
            let tokens = &program.tokens;
            if tokens[at].kind == Kind::Keyword && starts_impl(tokens, at) {
                hidden.push(HiddenImpl {
                    holder,
                    around: range.clone(),
                    keyword: Some(at),
                });
            } else if tokens[at].context != Context::Matcher
                && tokens.macro_arguments(at).is_some()
                && writers.contains(tokens.text(at))
            {
                let mut call = at;
                while tokens.follows(call, "::") && path_end(tokens, call - 2).is_some() {
                    call -= 2;
                }
                let definitions = definitions(program, resolver, holder, call);
                match expansions(program, &definitions, call, depth) {
                    Some(all) => pending.extend(all.into_iter().map(|it| (holder, it, depth + 1))),
                    None => hidden.push(HiddenImpl {
                        holder,
                        around: range.clone(),
                        keyword: None,
                    }),
                }
            }
        }
    }
    hidden
}
