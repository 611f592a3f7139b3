//! The traits that a module has in scope.

use std::collections::BTreeSet;

use cargo_metadata::Edition;

use super::members::Reach;
use super::needs::{Need, Wish};
use crate::model::{ItemId, ItemKind, ModuleId, Program, Visibility};
use crate::resolve::{Def, Resolver, as_module};

/// When each name that may be a trait's has to stay in a module's scope.
pub fn in_scope(program: &Program, resolver: &Resolver, module: ModuleId) -> Vec<Need> {
    let mut needs = Vec::new();
    let (mut seen, mut pending) = (BTreeSet::from([module]), vec![module]);
    while let Some(source) = pending.pop() {
        let is_visible = |&&id: &&ItemId| match program.items[id].visibility {
            Visibility::Block => source == module,
            Visibility::Private => program.ancestors(module).any(|it| it == source),
            _ => true,
        };
        let source = &program.modules[source];
        let globs = source
            .globs
            .iter()
            .filter(is_visible)
            .flat_map(|&glob| resolver.meaning(program, glob));
        pending.extend(
            globs
                .filter_map(|def| as_module(program, def))
                .filter(|&it| seen.insert(it)),
        );
        for &binding in source.names.values().flatten().filter(is_visible) {
            for def in resolver.meaning(program, binding) {
                let names: Option<Vec<_>> = match def {
                    Def::Item(id) if matches!(program.items[id].kind, ItemKind::Trait) => {
                        // A macro among the members has no name, and may declare any.
                        let names = program.items[id]
                            .children
                            .iter()
                            .map(|&it| &program.items[it].name);
                        names
                            .map(|name| (!name.is_empty()).then(|| name.clone()))
                            .collect()
                    }
                    Def::Item(_) | Def::Member => continue,
                    _ if may_import_trait(program, binding) => None,
                    _ => continue,
                };
                let wish = Wish::InScope(module, program.items[binding].name.clone());
                needs.push(Need {
                    wish,
                    groups: Vec::new(),
                    names: names.map(|all| (all, Reach::any())),
                });
            }
        }
    }
    needs
}

/// Whether an import from a crate that is not inlined could be that of a trait.
fn may_import_trait(program: &Program, id: ItemId) -> bool {
    let (tokens, item) = (&program.tokens, &program.items[id]);
    let ItemKind::Import(leaf) = &item.kind else {
        return false;
    };
    let is_camel_case =
        |name: &str| name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
    // What follows `usize:` is a bound.
    let is_variable = |name: &str| {
        let is_primitive = matches!(name, "usize" | "isize" | "bool" | "char" | "str")
            || name.contains(char::is_numeric);
        name.starts_with(char::is_lowercase) && !is_primitive
    };
    // Since edition 2021 a trait cannot stand where a type does.
    let is_type = |at: usize| {
        let is_field = || tokens.follows(at, ":") && is_variable(tokens.text_before(at - 1));
        tokens.is(at, &item.name)
            && tokens[at].is_plain()
            && !tokens.is(at + 1, "::")
            && (matches!(tokens.text_before(at), "->" | "&" | "mut" | "=") || is_field())
    };
    let own = program.items[program.modules[item.module].item]
        .children
        .iter();
    let own = own
        .map(|&it| &program.items[it])
        .filter(|it| !matches!(it.kind, ItemKind::Module(_)));
    leaf.path
        .segments
        .last()
        .is_some_and(|name| is_camel_case(name))
        && !(program.crates[program.owner(id)].edition >= Edition::E2021
            && own.flat_map(|it| it.extent.whole.clone()).any(is_type))
}
