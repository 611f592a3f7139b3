//! Finds each library a free name at the root.

use std::collections::BTreeMap;

use crate::model::{CrateId, ItemId, ItemKind, Program, SOLUTION};
use crate::resolve::{Def, Resolver, Space};
use crate::syntax::Name;

/// Also lets go of the solution's `use name;` and `extern crate name;`, for which the module stands.
pub fn name_modules(program: &mut Program, resolver: &Resolver) -> BTreeMap<CrateId, String> {
    let root = program.root(SOLUTION);
    let mut modules = BTreeMap::new();
    let mut libraries = program.kept_crates().split_off(1);
    // The solution's own dependencies choose first.
    let direct = |program: &Program, id| {
        let mut dependencies = program.crates[SOLUTION].dependencies.iter();
        dependencies
            .find(|(_, it)| **it == id)
            .map(|(name, _)| name.clone())
    };
    libraries.sort_by_key(|&id| direct(program, id).is_none());
    for id in libraries {
        let (direct, itself) = (
            direct(program, id),
            Def::Item(program.modules[program.root(id)].item),
        );
        let is_taken = |name: &Name| {
            let is_other = |def: &Def| *def != itself;
            modules.values().any(|it: &String| **it == **name)
                || program
                    .crates
                    .iter()
                    .any(|it| it.provided && *it.name == **name)
                || matches!(
                    &**name,
                    "std" | "core" | "alloc" | "gen" | "async" | "try" | "dyn"
                )
                || resolver
                    .bound(program, root, name, Space::Type)
                    .iter()
                    .any(is_other)
                || direct.as_deref() != Some(name)
                    && program.tokens.contains(program.text_of(SOLUTION), name)
        };
        let mut name = direct
            .clone()
            .unwrap_or_else(|| program.crates[id].name.clone());
        while is_taken(&name.as_str().into()) {
            name.push('_');
        }
        let bindings = program.modules[root].names.get(name.as_str()).cloned();
        for binding in bindings.unwrap_or_default() {
            if program.items[binding].maker.is_none()
                && resolver.meaning(program, binding) == [itself]
            {
                let_go(program, binding);
            }
        }
        modules.insert(id, name);
    }
    modules
}

fn let_go(program: &mut Program, import: ItemId) {
    program.items[import].live = false;
    if let Some(parent) = program.items[import].parent
        && matches!(program.items[parent].kind, ItemKind::Group)
    {
        program.items[parent].live = program.items[parent]
            .children
            .iter()
            .any(|&it| program.items[it].live);
    }
}
