//! Follows one path, segment by segment.

use super::query::{Def, Found, Imports, Query, Space, as_module, crate_def};
use crate::model::{Extern, ItemId, ItemKind, ModuleId, Program, Visibility};
use crate::syntax::Name;

pub struct Search<'a> {
    imports: &'a Imports,
    program: &'a Program<'a>,
    query: &'a Query,
    found: Found,
}

impl<'a> Search<'a> {
    pub fn new(imports: &'a Imports, program: &'a Program, query: &'a Query) -> Self {
        Search {
            imports,
            program,
            query,
            found: Found::default(),
        }
    }

    pub fn path(mut self) -> Found {
        let (program, segments) = (self.program, &self.query.path.segments);
        let space_of = |index: usize| {
            if index + 1 == segments.len() {
                self.query.space
            } else {
                Space::Type
            }
        };
        let mut defs = self.first(&segments[0], space_of(0));
        for (index, name) in segments.iter().enumerate().skip(1) {
            for def in std::mem::take(&mut defs) {
                if let Def::Item(id) = def {
                    self.found.trail.push((id, Space::Type));
                }
                match (as_module(program, def), def) {
                    (Some(module), _) if **name == *"super" => {
                        defs.extend(self.module_def(program.modules[module].parent))
                    }
                    (Some(module), _) => {
                        defs.extend(self.in_module(module, name, space_of(index), false))
                    }
                    (None, Def::Item(_)) => defs.push(Def::Member),
                    (None, def) => defs.push(def),
                }
            }
        }
        Found { defs, ..self.found }
    }

    fn module_def(&self, module: Option<ModuleId>) -> Vec<Def> {
        Vec::from_iter(module.map(|it| Def::Item(self.program.modules[it].item)))
    }

    fn first(&mut self, name: &Name, space: Space) -> Vec<Def> {
        let (
            program,
            Query {
                module,
                path,
                blocks,
                ..
            },
        ) = (self.program, self.query);
        let owner = &program.crates[program.modules[*module].owner];
        let mut defs = match &**name {
            "self" | "super" | "crate" | "$crate" if space == Space::Plain => return Vec::new(),
            "self" => return self.module_def(Some(*module)),
            "super" => return self.module_def(program.modules[*module].parent),
            "crate" => return self.module_def(owner.root),
            "$crate" => {
                return self.module_def(
                    path.home
                        .and_then(|it| program.crates[program.files[it].owner].root),
                );
            }
            _ if path.absolute => Vec::new(),
            _ => self.in_module(*module, name, space, *blocks),
        };
        if matches!(space, Space::Type | Space::Any)
            && let Some(target) = owner.externs.get(name)
            && (path.absolute || !self.hides_crate(name))
        {
            self.found.start = Some(target.clone());
            defs.push(crate_def(program, target));
        }
        if matches!(space, Space::Macro | Space::Any) && !path.absolute {
            defs.extend(self.macros_in_scope(name));
        }
        defs
    }

    /// Whether the module has a type or module under a crate's name.
    fn hides_crate(&self, name: &Name) -> bool {
        let mut search = Search::new(self.imports, self.program, self.query);
        let defs = search.in_module(self.query.module, name, Space::Type, false);
        // `use text_io::text_io` of a crate that is not inlined may well be a macro or a function.
        let is_crate = |&(id, _): &(ItemId, Space)| match &self.program.items[id].kind {
            ItemKind::Import(leaf) => leaf.name.is_some() && leaf.path.segments.len() == 1,
            kind => matches!(kind, ItemKind::ExternCrate(_)),
        };
        defs.iter().any(|def| matches!(def, Def::Item(_)))
            || search.found.trail.iter().any(is_crate)
    }

    /// The macros that need no import.
    fn macros_in_scope(&mut self, name: &Name) -> Vec<Def> {
        let program = self.program;
        let module = &program.modules[self.query.module];
        let overlaps = |&id: &ItemId| match &program.items[id].kind {
            ItemKind::Macro { scope, .. } => {
                scope.start < module.text.end && module.text.start < scope.end
            }
            _ => false,
        };
        self.found.textual.extend(
            program
                .macros
                .get(name)
                .into_iter()
                .flatten()
                .copied()
                .filter(overlaps),
        );
        let mut defs: Vec<_> = self.found.textual.iter().map(|&id| Def::Item(id)).collect();
        for &id in &program.crates[module.owner].macro_use {
            let item = &program.items[id];
            let list = program
                .tokens
                .attribute_named(item.extent.whole.start, "macro_use");
            let is_listed = list.is_some_and(|it| {
                it.content.len() == 1 || program.tokens.contains(it.content, name)
            });
            let ItemKind::ExternCrate(Some(Extern::Crate(from))) = item.kind else {
                continue;
            };
            match program.crates[from].root {
                _ if !is_listed => {}
                Some(root) => {
                    let mut exported = self.in_module(root, name, Space::Macro, false);
                    exported.retain(|def| matches!(def, Def::Item(_)));
                    self.found.prelude = self
                        .found
                        .prelude
                        .or((!exported.is_empty()).then_some(from));
                    defs.extend(exported);
                }
                None => self.found.trail.push((id, Space::Any)),
            }
        }
        defs
    }

    pub fn in_module(
        &mut self,
        module: ModuleId,
        name: &Name,
        space: Space,
        blocks: bool,
    ) -> Vec<Def> {
        let mut defs = Vec::new();
        self.gather(module, name, space, blocks, &mut Vec::new(), &mut defs);
        defs
    }

    /// Returns whether the module has the name. `seen` holds that answer for those already asked.
    fn gather(
        &mut self,
        id: ModuleId,
        name: &Name,
        space: Space,
        blocks: bool,
        seen: &mut Vec<(ModuleId, bool)>,
        defs: &mut Vec<Def>,
    ) -> bool {
        if let Some(&(_, has_it)) = seen.iter().find(|(it, _)| *it == id) {
            return has_it;
        }
        let (program, slot) = (self.program, seen.len());
        let module = &program.modules[id];
        seen.push((id, false));
        for &binding in module.names.get(name).map_or(&[][..], |it| it) {
            if self.is_visible(binding, blocks) {
                let mut meaning = self.imports.meaning(program, binding);
                meaning.retain(|&def| self.fits(def, space));
                let is_crate = matches!(program.items[binding].kind, ItemKind::ExternCrate(_));
                if !meaning.is_empty() && (!is_crate || matches!(space, Space::Type | Space::Any)) {
                    self.found.trail.push((binding, space));
                    defs.extend(meaning);
                    seen[slot].1 = true;
                }
            }
        }
        for &glob in &module.globs {
            if !self.is_visible(glob, blocks) {
                continue;
            }
            let mut brings_it = false;
            for source in self.imports.meaning(program, glob) {
                let def = match (as_module(program, source), source) {
                    (Some(source), _) => {
                        brings_it |= self.gather(source, name, space, false, seen, defs);
                        continue;
                    }
                    (None, Def::Item(id)) if !has_variant(program, id, name) => continue,
                    (None, Def::Item(_)) => Def::Member,
                    (None, _) => Def::Guess,
                };
                defs.push(def);
                brings_it = true;
            }
            if brings_it {
                self.found.trail.push((glob, space));
                seen[slot].1 = true;
            }
        }
        if let Some(&invocation) = module.opaque.first() {
            self.found.trail.push((invocation, space));
            defs.push(Def::Guess);
            seen[slot].1 = true;
        }
        seen[slot].1
    }

    fn is_visible(&self, id: ItemId, blocks: bool) -> bool {
        let (program, from) = (self.program, self.query.module);
        match program.items[id].visibility {
            _ if self.query.import == Some(id) => false,
            Visibility::Public => true,
            Visibility::Crate => program.owner(id) == program.modules[from].owner,
            Visibility::Private => program
                .ancestors(from)
                .any(|it| it == program.items[id].module),
            Visibility::Block => blocks,
        }
    }

    fn fits(&self, def: Def, space: Space) -> bool {
        let Def::Item(id) = def else {
            return true;
        };
        space == Space::Any
            || match self.program.items[id].kind {
                ItemKind::Macro { .. } | ItemKind::ProcMacro => space == Space::Macro,
                ItemKind::Module(_) => space == Space::Type,
                ItemKind::Value => space == Space::Plain,
                _ => space != Space::Macro,
            }
    }
}

fn has_variant(program: &Program, id: ItemId, name: &Name) -> bool {
    let tokens = &program.tokens;
    // Through a type alias, any name may be one.
    let body = program.items[id].extent.body;
    body.is_none_or(|open| {
        tokens
            .onwards(open + 1)
            .any(|at| tokens[at].name() == *name)
    })
}
