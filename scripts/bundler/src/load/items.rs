//! Finds the modules and items in a crate's tokens, or in a macro's expansion.

use std::ops::Range;

use crate::model::{
    CrateId, Extern, Item, ItemId, ItemKind, Module, ModuleId, Program, SOLUTION, Visibility,
};
use crate::syntax::extents::{Extent, item};
use crate::syntax::paths::leaves;
use crate::syntax::{Kind, Name};

/// Where items are being added.
#[derive(Clone, Copy)]
pub struct Site {
    pub module: ModuleId,
    pub parent: ItemId,
    pub maker: Option<ItemId>,
}

pub(super) fn add_crate(program: &mut Program, id: CrateId, text: Range<usize>) {
    let (module, item) = (program.modules.len(), program.items.len());
    program.modules.push(Module {
        owner: id,
        item,
        text: text.clone(),
        ..Module::default()
    });
    program.items.push(Item {
        kind: ItemKind::Module(module),
        name: program.crates[id].name.as_str().into(),
        extent: Extent {
            whole: text.clone(),
            body: Some(text.start),
            ..Extent::default()
        },
        visibility: Visibility::Public,
        module,
        parent: None,
        children: Vec::new(),
        maker: None,
        live: false,
    });
    let owner = &mut program.crates[id];
    owner.root = Some(module);
    owner
        .externs
        .extend(["std", "core"].map(|name| (name.into(), Extern::Std(name.into()))));
    let dependencies = owner.dependencies.iter();
    owner
        .externs
        .extend(dependencies.map(|(name, &id)| (name.as_str().into(), Extern::Crate(id))));

    let site = Site {
        module,
        parent: item,
        maker: None,
    };
    if owner.is_proc_macro() && id != SOLUTION {
        add_proc_macros(program, text, site);
    } else {
        add_items(program, text.start, site);
    }
}

fn add_proc_macros(program: &mut Program, text: Range<usize>, site: Site) {
    for at in text {
        let tokens = &program.tokens;
        let name = match tokens.text(at) {
            "proc_macro_derive" => Some(at + 2),
            "proc_macro" | "proc_macro_attribute" if tokens.follows(at, "[") => {
                item(tokens, at - 2).map(|it| it.keyword + 1)
            }
            _ => None,
        };
        if let Some(name) = name.map(|at| tokens[at].name()) {
            let id = push(program, ItemKind::ProcMacro, name, Extent::default(), site);
            program.items[id].visibility = Visibility::Public;
            bind(program, site.module, id);
        }
    }
}

/// Adds the items of the group that `open` opens.
pub fn add_items(program: &mut Program, open: usize, site: Site) {
    let mut at = program.tokens.after_inner_attributes(open);
    while at < program.tokens[open].partner {
        at = match item(&program.tokens, at) {
            Some(extent) => {
                let end = extent.whole.end;
                add_item(program, extent, site);
                end
            }
            // No valid code has this. It stays, for the compiler to report.
            None => program.tokens.skip(at),
        };
    }
}

fn add_item(program: &mut Program, extent: Extent, site: Site) {
    let tokens = &program.tokens;
    let (keyword, body) = (extent.keyword, extent.body);
    let name_at = |at: usize| tokens.get(at).map(|it| it.name()).unwrap_or_default();
    let mut name = name_at(keyword + 1 + usize::from(tokens.is(keyword + 1, "mut")));
    let is_member = matches!(
        program.items[site.parent].kind,
        ItemKind::Impl | ItemKind::Trait
    );
    let kind = match (tokens.text(keyword), tokens.text(keyword + 1)) {
        ("fn" | "const" | "type", _) if is_member => ItemKind::Member,
        ("fn" | "const" | "static", _) => ItemKind::Value,
        ("mod", _) => ItemKind::Module(program.modules.len()),
        ("struct", _) => ItemKind::Struct,
        ("union", _) if tokens.has_kind(keyword + 1, Kind::Name) => ItemKind::Struct,
        ("enum", _) => ItemKind::Enum,
        ("type", _) => ItemKind::Alias,
        ("trait", _) => ItemKind::Trait,
        ("impl", _) => ItemKind::Impl,
        ("extern", "crate") => {
            name = name_at(extent.whole.end - 2);
            ItemKind::ExternCrate(extern_crate(
                program,
                program.modules[site.module].owner,
                keyword,
            ))
        }
        ("extern" | "use", _) => ItemKind::Group,
        ("macro_rules", "!") => {
            name = name_at(keyword + 2);
            let exported = tokens
                .attribute_named(extent.whole.start, "macro_export")
                .is_some();
            ItemKind::Macro {
                exported,
                scope: macro_scope(program, &extent, site),
            }
        }
        _ => ItemKind::Invocation,
    };
    if matches!(
        kind,
        ItemKind::Impl | ItemKind::Group | ItemKind::Invocation
    ) {
        name = Name::default();
    }
    let id = push(program, kind.clone(), name.clone(), extent.clone(), site);
    let inner = Site { parent: id, ..site };
    let owner = program.modules[site.module].owner;
    match kind {
        ItemKind::Module(module) => {
            let text = program.written(id).extent.whole.clone();
            program.modules.push(Module {
                owner,
                item: id,
                parent: Some(site.module),
                text,
                ..Module::default()
            });
            body.into_iter()
                .for_each(|open| add_items(program, open, Site { module, ..inner }));
        }
        ItemKind::Group if body.is_none() => {
            add_imports(program, keyword, site.module, Some(inner))
        }
        ItemKind::Trait | ItemKind::Impl | ItemKind::Group => body
            .into_iter()
            .for_each(|open| add_items(program, open, inner)),
        ItemKind::ExternCrate(Some(ref target)) if site.module == program.root(owner) => {
            program.crates[owner].externs.insert(name, target.clone());
            if program
                .tokens
                .attribute_named(extent.whole.start, "macro_use")
                .is_some()
            {
                program.crates[owner].macro_use.push(id);
            }
        }
        ItemKind::Macro { exported, .. } => {
            program.macros.entry(name).or_default().push(id);
            if exported {
                program.items[id].visibility = Visibility::Public;
                bind(program, program.root(owner), id);
            }
            return;
        }
        _ => add_block_imports(program, extent.whole, site.module),
    }
    if !matches!(kind, ItemKind::Member) && !program.items[id].name.is_empty() {
        bind(program, site.module, id);
    }
}

/// The crate that the `extern crate` here names.
pub fn extern_crate(program: &Program, owner: CrateId, keyword: usize) -> Option<Extern> {
    let name = program.tokens[keyword + 2].name();
    match (program.crates[owner].dependencies.get(&*name), &*name) {
        (Some(&id), _) => Some(Extern::Crate(id)),
        (_, "self") => Some(Extern::Crate(owner)),
        (_, "std" | "core" | "alloc") => Some(Extern::Std(name)),
        _ => None,
    }
}

/// From a macro's definition to the end of its module, or further under `#[macro_use]`.
fn macro_scope(program: &Program, extent: &Extent, site: Site) -> Range<usize> {
    let passes_on = |module: ModuleId| {
        let extent = &program.items[program.modules[module].item].extent;
        let starts = [Some(extent.whole.start), extent.body.map(|open| open + 1)];
        let mut attributes = starts
            .into_iter()
            .flatten()
            .flat_map(|at| program.tokens.attributes(at));
        program.modules[module].parent.is_some()
            && attributes.any(|it| program.tokens.contains(it.content, "macro_use"))
    };
    let outermost = program
        .ancestors(site.module)
        .find(|&it| !passes_on(it))
        .unwrap_or(site.module);
    let start = site.maker.map_or(extent.whole.start, |it| {
        program.items[it].extent.whole.start
    });
    start..program.modules[outermost].text.end
}

/// Adds the imports that are written somewhere inside an item.
fn add_block_imports(program: &mut Program, range: Range<usize>, module: ModuleId) {
    for at in range {
        if program.tokens[at].kind == Kind::Keyword {
            add_block_import(program, at, module);
        }
    }
}

/// Lets a whole module see the `use` or `extern crate` that starts here, if one does.
pub fn add_block_import(program: &mut Program, at: usize, module: ModuleId) {
    let tokens = &program.tokens;
    if tokens.is(at, "use") {
        add_imports(program, at, module, None);
    } else if tokens.is(at, "extern")
        && tokens.is(at + 1, "crate")
        && let Some(end) = tokens.find(at, &[";"])
    {
        let kind = ItemKind::ExternCrate(extern_crate(program, program.modules[module].owner, at));
        let id = push_unlisted(program, kind, tokens[end - 1].name(), module);
        bind(program, module, id);
    }
}

/// Adds the leaves of a `use`, which is inside a block if it has no site.
fn add_imports(program: &mut Program, keyword: usize, module: ModuleId, site: Option<Site>) {
    for leaf in leaves(&program.tokens, keyword).unwrap_or_default() {
        let (name, is_glob) = (leaf.name.clone().unwrap_or_default(), leaf.name.is_none());
        let id = match site {
            Some(site) => {
                let extent = Extent {
                    whole: leaf.tokens.clone(),
                    ..program.items[site.parent].extent.clone()
                };
                push(program, ItemKind::Import(leaf), name, extent, site)
            }
            None => push_unlisted(program, ItemKind::Import(leaf), name, module),
        };
        if is_glob {
            program.modules[module].globs.push(id)
        } else {
            bind(program, module, id)
        }
    }
}

fn push(program: &mut Program, kind: ItemKind, name: Name, extent: Extent, site: Site) -> ItemId {
    let id = push_unlisted(program, kind, name, site.module);
    let item = &mut program.items[id];
    item.visibility = match extent.visibility.len() {
        0 => Visibility::Private,
        1 => Visibility::Public,
        _ => Visibility::Crate,
    };
    (item.extent, item.parent, item.maker) = (extent, Some(site.parent), site.maker);
    program.items[site.parent].children.push(id);
    id
}

/// Adds an item that has no tokens of its own.
fn push_unlisted(program: &mut Program, kind: ItemKind, name: Name, module: ModuleId) -> ItemId {
    program.items.push(Item {
        kind,
        name,
        extent: Extent::default(),
        visibility: Visibility::Block,
        module,
        parent: None,
        children: Vec::new(),
        maker: None,
        live: false,
    });
    program.items.len() - 1
}

fn bind(program: &mut Program, module: ModuleId, id: ItemId) {
    let name = program.items[id].name.clone();
    program.modules[module]
        .names
        .entry(name)
        .or_default()
        .push(id);
}
