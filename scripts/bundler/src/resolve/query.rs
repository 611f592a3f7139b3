//! The questions about a path, and their answers.

use crate::model::{CrateId, Extern, ItemId, ItemKind, ModuleId, Program};
use crate::syntax::paths::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Def {
    /// Never an import.
    Item(ItemId),
    /// A variant, or an item of a type or trait.
    Member,
    Std,
    Provided(CrateId),
    /// What an import leads to if nothing known has that name.
    Unknown,
    /// What a glob of another's crate, or a macro that was not expanded, might bring.
    Guess,
}

/// What a name is used as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Space {
    /// A type, a trait or a module.
    Type,
    /// Anything but a module or a macro.
    Plain,
    Macro,
    Any,
}

/// A path in its place.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Query {
    pub module: ModuleId,
    pub path: Path,
    pub space: Space,
    /// The import whose path it is, as that cannot lead to itself.
    pub import: Option<ItemId>,
    /// Whether what some block of the module imports counts too.
    pub blocks: bool,
}

impl Query {
    pub fn new(module: ModuleId, path: Path, space: Space) -> Query {
        Query {
            module,
            path,
            space,
            import: None,
            blocks: true,
        }
    }

    /// The path of an import, for the sake of the names in one space.
    pub fn of_import(program: &Program, id: ItemId, space: Space) -> Option<Query> {
        let item = &program.items[id];
        let ItemKind::Import(leaf) = &item.kind else {
            return None;
        };
        let space = if leaf.name.is_some() {
            space
        } else {
            Space::Type
        };
        let path = leaf.path.clone();
        Some(Query {
            module: item.module,
            path,
            space,
            import: Some(id),
            blocks: item.parent.is_none(),
        })
    }
}

#[derive(Default)]
pub struct Found {
    pub defs: Vec<Def>,
    /// The modules, types and imports on the way.
    pub trail: Vec<(ItemId, Space)>,
    /// The crate that the first segment names.
    pub start: Option<Extern>,
    /// The macros that textual scope gives.
    pub textual: Vec<ItemId>,
    /// The inlined crate whose `#[macro_use]` gives the macro.
    pub prelude: Option<CrateId>,
}

/// What is known so far about the imports.
#[derive(Default)]
pub struct Imports {
    /// What each import leads to, by its item.
    pub targets: Vec<Vec<Def>>,
    /// Whether an import that has no target will get none.
    pub settled: bool,
}

impl Imports {
    /// What an item stands for: itself, unless it is an import.
    pub fn meaning(&self, program: &Program, id: ItemId) -> Vec<Def> {
        match &program.items[id].kind {
            ItemKind::Import(_) => match self.targets.get(id).cloned().unwrap_or_default() {
                targets if targets.is_empty() && self.settled => vec![Def::Unknown],
                targets => targets,
            },
            ItemKind::ExternCrate(target) => vec![
                target
                    .as_ref()
                    .map_or(Def::Unknown, |it| crate_def(program, it)),
            ],
            _ => vec![Def::Item(id)],
        }
    }
}

pub fn crate_def(program: &Program, target: &Extern) -> Def {
    match *target {
        Extern::Std(_) => Def::Std,
        Extern::Crate(id) if program.crates[id].provided => Def::Provided(id),
        Extern::Crate(id) => program.crates[id]
            .root
            .map_or(Def::Unknown, |it| Def::Item(program.modules[it].item)),
    }
}

pub fn as_module(program: &Program, def: Def) -> Option<ModuleId> {
    match def {
        Def::Item(id) => match program.items[id].kind {
            ItemKind::Module(module) => Some(module),
            _ => None,
        },
        _ => None,
    }
}
