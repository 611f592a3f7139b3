//! Keeps each library's macros in that library, with their textual scope.
//!
//! `#[macro_export]` would put them at the root of the file, among the solution's names.

use anyhow::{Result, bail};

use super::rewriter::Rewriter;
use crate::model::{ItemId, ItemKind, ModuleId, SOLUTION};
use crate::resolve::{Def, Query, Space};
use crate::syntax::{Context, Name};

impl Rewriter<'_, '_> {
    pub(super) fn move_macros(&mut self) -> Result<()> {
        // Edition 2015 can import only an exported macro, and old compilers not one named like std's.
        let must_export = self.targets_2015() || self.program.is_before(72);
        let mut exported = Vec::new();
        for id in (0..self.program.items.len()).filter(|&id| self.program.items[id].live) {
            if matches!(
                self.program.items[id].kind,
                ItemKind::Macro { exported: true, .. }
            ) && self.program.owner(id) != SOLUTION
            {
                exported.push(id);
            }
        }
        if must_export {
            let mut all = self.redirect_bare_imports(&exported);
            all.extend(&exported);
            all.sort_unstable();
            all.dedup();
            all.into_iter().try_for_each(|id| self.export(id))?;
        } else {
            self.remove_exports();
            exported.iter().for_each(|&id| self.import_at_root(id));
            self.narrow_imports(&exported);
        }
        for (module, name, from) in &self.usage.prelude {
            let text = &self.program.modules[*module].text;
            let covers = |&id: &ItemId| matches!(&self.program.items[id].kind, ItemKind::Macro { scope, .. } if scope.contains(&text.start));
            let is_hidden = self
                .program
                .macros
                .get(name)
                .is_some_and(|all| all.iter().any(covers));
            if !is_hidden
                && !self.has_macro(*module, name)
                && let Some(library) = self.modules.get(from)
            {
                self.add_line(
                    *module,
                    &format!("#[allow(unused_imports)] use crate::{library}::{name};"),
                );
            }
        }
        Ok(())
    }

    /// Whether a module reaches an inlined macro of this name by an import.
    fn has_macro(&self, module: ModuleId, name: &Name) -> bool {
        let defs = self
            .resolver
            .bound(self.program, module, name, Space::Macro);
        defs.iter().any(|def| matches!(def, Def::Item(_)))
    }

    /// A line that holds only where the item does.
    fn under_conditions(&self, item: ItemId, line: &str) -> String {
        [self.program.conditions(item), vec![line.into()]]
            .concat()
            .join(" ")
    }

    fn remove_exports(&mut self) {
        for &id in self.modules.keys() {
            let callers = self.callers(id);
            for at in self.program.kept_tokens(id) {
                let tokens = &mut self.program.tokens;
                if tokens.is(at, "macro_export")
                    && tokens[at].context != Context::Matcher
                    && let Some(attribute) = tokens.attribute(at - 2)
                    && !callers
                        .iter()
                        .any(|(range, crates)| range.contains(&at) && crates.contains(&SOLUTION))
                {
                    tokens.remove_attribute(attribute.whole);
                }
            }
        }
    }

    /// Lets the library's root import a macro that is no longer exported.
    fn import_at_root(&mut self, id: ItemId) {
        let program = &*self.program;
        let (name, module) = (
            program.tokens[program.items[id].extent.keyword + 2]
                .text
                .clone(),
            program.written(id).module,
        );
        let is_macro = |def: &Def| matches!(*def, Def::Item(it) if matches!(program.items[it].kind, ItemKind::Macro { .. }));
        let is_alone = self
            .resolver
            .bound(program, module, &name, Space::Any)
            .iter()
            .all(is_macro)
            && !program.crates[program.owner(id)]
                .externs
                .contains_key(&name);
        if program.modules[module].parent.is_none() && is_alone {
            return self.add_line_after(
                id,
                &self.under_conditions(id, &format!("pub(crate) use {name};")),
            );
        }
        // In a module of its own the name means nothing else. Each module around hands that one up.
        let holder = format!("macro_{}", program.items[id].name);
        let mut lines = vec![(
            id,
            format!("pub(crate) mod {holder} {{ pub(crate) use {name}; }}"),
        )];
        let (mut anchor, mut path) = (id, format!("self::{holder}"));
        for module in program
            .ancestors(module)
            .filter(|&it| program.modules[it].parent.is_some())
        {
            if anchor != id {
                lines.push((anchor, format!("pub(crate) use {path};")));
            }
            anchor = program.modules[module].item;
            path = format!(
                "self::{}::{holder}",
                program.tokens[program.items[anchor].extent.keyword + 1].text
            );
        }
        lines.push((anchor, format!("pub(crate) use {path}::{name};")));
        for (anchor, line) in lines {
            self.add_line_after(anchor, &self.under_conditions(id, &line));
        }
    }

    /// A macro that is not exported cannot be in a `pub use`. Nor then can the other names of that
    /// `use`, so all are narrowed, which in one crate hides nothing.
    fn narrow_imports(&mut self, macros: &[ItemId]) {
        let program = &*self.program;
        let tokens = &program.tokens;
        let kept = program
            .kept_crates()
            .into_iter()
            .flat_map(|id| program.kept_tokens(id));
        let public: Vec<_> = kept
            .filter(|&at| {
                tokens.is(at, "pub")
                    && tokens.is(at + 1, "use")
                    && tokens[at].context != Context::Matcher
            })
            .collect();
        let is_macro = |at: usize| {
            !tokens[at].removed
                && macros
                    .iter()
                    .any(|&id| tokens.is(at, &program.items[id].name))
        };
        if public
            .iter()
            .any(|&at| (at..tokens.find(at, &[";"]).unwrap_or(at)).any(is_macro))
        {
            public
                .into_iter()
                .for_each(|at| self.program.tokens[at].suffix("(crate)"));
        }
    }

    /// The name under which a macro is exported from the file.
    fn exported_name(&self, id: ItemId) -> String {
        let library = self
            .modules
            .get(&self.program.owner(id))
            .map_or("", String::as_str);
        let item = &self.program.items[id];
        match item.kind {
            ItemKind::Macro { exported: true, .. } => format!("{library}__{}", item.name),
            _ => format!(
                "{library}__{}_{}",
                item.name, self.program.tokens[item.extent.keyword].line
            ),
        }
    }

    /// Points each `use name;` of a macro in textual scope at its exported name, if it needs one.
    fn redirect_bare_imports(&mut self, exported: &[ItemId]) -> Vec<ItemId> {
        let mut macros = Vec::new();
        for id in 0..self.program.items.len() {
            let (program, item) = (&*self.program, &self.program.items[id]);
            let ItemKind::Import(leaf) = &item.kind else {
                continue;
            };
            let Some(name) = leaf
                .path
                .single()
                .filter(|_| item.live && item.maker.is_none())
            else {
                continue;
            };
            let is_in_scope = |it: &&ItemId| matches!(&program.items[**it].kind, ItemKind::Macro { scope, .. } if scope.contains(&leaf.head));
            let head = leaf.head;
            match program
                .macros
                .get(name)
                .and_then(|all| all.iter().rfind(is_in_scope))
            {
                Some(&definition) if self.targets_2015() || exported.contains(&definition) => {
                    let alias = if leaf.tokens.len() == 1 {
                        format!(" as {name}")
                    } else {
                        String::new()
                    };
                    let path = format!("crate::{}{alias}", self.exported_name(definition));
                    self.program.tokens[head].replace(path);
                    macros.push(definition);
                }
                None if self.targets_2015() && program.macros.contains_key(name) => {
                    let query = Query::of_import(program, id, Space::Any);
                    if query.is_some_and(|it| self.resolver.find(program, &it).start.is_none()) {
                        self.program.tokens[head].prefix("self::");
                    }
                }
                _ => {}
            }
        }
        macros
    }

    /// Exports a macro under a name of its own, and gives it its name back wherever it had that.
    fn export(&mut self, id: ItemId) -> Result<()> {
        let (program, item) = (&*self.program, &self.program.items[id]);
        let ItemKind::Macro { exported, scope } = item.kind.clone() else {
            return Ok(());
        };
        let (name, keyword, owner) = (item.name.clone(), item.extent.keyword, program.owner(id));
        if item.maker.is_some() {
            let reason = format!(
                "a macro defines and exports `{name}!` here, which the judge's compiler is too old for; write that definition out"
            );
            bail!(program.refuse(program.written(id).extent.keyword, &reason));
        }
        let unique = self.exported_name(id);
        let is_call = |at: usize| {
            program.tokens.is(at, &name)
                && program.tokens.is(at + 1, "!")
                && !program.tokens.follows(at, "::")
        };
        let calls: Vec<_> = program
            .kept_tokens(owner)
            .into_iter()
            .filter(|&at| is_call(at))
            .collect();
        let is_rival = |&it: &ItemId| {
            it != id
                && program.items[it].live
                && program.owner(it) == owner
                && self.exported_name(it) != unique
        };
        // An import holds for a whole module, so it cannot stand for a scope that another shares.
        let is_shared = program.macros[&name].iter().any(is_rival)
            || calls
                .iter()
                .any(|&at| !scope.contains(&at) && !program.tokens[at].in_definition);
        let users = self
            .usage
            .textual
            .iter()
            .filter(|&&(module, it)| it == id && !self.has_macro(module, &name));
        let users: Vec<_> = users.map(|&(module, _)| module).collect();
        let import = format!("use crate::{unique} as {name};");
        if is_shared {
            self.add_line_after(id, &self.under_conditions(id, &format!("#[allow(unused_macros)] macro_rules! {name} {{ ($($all:tt)*) => {{ crate::{unique}! {{ $($all)* }} }} }}")));
        } else {
            users.into_iter().for_each(|module| {
                self.add_line(
                    module,
                    &self.under_conditions(id, &format!("#[allow(unused_imports)] {import}")),
                )
            });
        }
        if exported {
            self.add_line(
                self.program.root(owner),
                &self.under_conditions(id, &format!("pub {import}")),
            );
        } else {
            self.program.tokens[keyword].prefix("#[macro_export] ");
        }
        self.program.tokens[keyword + 2].replace(unique);
        Ok(())
    }

    /// Whether a macro of the solution would be in scope for a library that has its name.
    pub(super) fn macros_would_leak(&self) -> bool {
        let (program, end) = (&*self.program, self.program.text_of(SOLUTION).end);
        let reaches_end = |&id: &ItemId| matches!(&program.items[id].kind, ItemKind::Macro { scope, .. } if scope.end == end);
        let names: Vec<_> = program
            .macros
            .iter()
            .filter(|(_, all)| all.iter().any(reaches_end))
            .map(|(name, _)| name)
            .collect();
        let mut kept = self
            .modules
            .keys()
            .filter(|_| !names.is_empty())
            .flat_map(|&id| program.kept_tokens(id));
        kept.any(|at| {
            let tokens = &program.tokens;
            let could_be_macro = tokens.is(at + 1, "!")
                || !tokens[at].is_plain()
                || matches!(tokens.text(at + 1), ";" | "as");
            could_be_macro && names.contains(&&tokens[at].name())
        })
    }
}
