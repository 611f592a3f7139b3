//! Keeps items, and what follows from each.

use std::collections::{BTreeSet, HashSet};

use super::members::Members;
use super::needs::{Need, Wish};
use super::traits;
use super::usage::Usage;
use crate::load::items::add_block_import;
use crate::model::{ItemId, ItemKind, ModuleId, Program, SOLUTION, Visibility};
use crate::resolve::{Def, Query, Resolver, Space, as_module};
use crate::syntax::Name;
use crate::syntax::paths::Path;

pub struct Shaker<'p, 'a> {
    pub program: &'p mut Program<'a>,
    pub resolver: &'p mut Resolver,
    pub waiting: Vec<Need>,
    pub usage: Usage,
    pub state: State,
}

#[derive(Default)]
pub struct State {
    pub unread: Vec<(ItemId, ModuleId)>,
    pub asked: HashSet<Query>,
    pub unanswered: Vec<Query>,
    pub members: Members,
    /// The `use` declarations in macros, with the modules in which those are invoked.
    pub new_imports: Vec<(usize, ModuleId)>,
    /// The modules whose traits have been looked at.
    pub scoped: HashSet<ModuleId>,
    /// Paths that could start in any module that stays.
    pub anywhere: HashSet<(Path, Space)>,
    /// What follows a macro's variable in a path.
    pub tails: HashSet<(Path, Space)>,
    /// The modules that a macro's variable could stand for, or could follow.
    pub open: BTreeSet<ModuleId>,
    /// Modules with code whose scope the bundler cannot tell, such as a `mod` inside a function.
    pub wild: BTreeSet<ModuleId>,
    /// The paths that are passed to macros.
    pub passed: HashSet<Path>,
    /// Whether some macro puts its arguments at the end of a path.
    pub joins_paths: bool,
    /// The name of every `macro_rules!`, also of those inside functions.
    pub macro_names: HashSet<Name>,
}

impl Shaker<'_, '_> {
    /// All of the solution stays, but for an unused import of a library's macro.
    pub fn is_root(&self, id: ItemId) -> bool {
        let (program, item) = (&*self.program, &self.program.items[id]);
        let is_macro = |def: &Def| match *def {
            Def::Item(id) if program.owner(id) == SOLUTION => false,
            Def::Item(id) => {
                matches!(program.items[id].kind, ItemKind::Macro { .. }) || self.is_procedural(*def)
            }
            _ => false,
        };
        program.owner(id) == SOLUTION
            && item.visibility != Visibility::Block
            && (!matches!(item.kind, ItemKind::Group) || item.children.is_empty())
            && !self.resolver.meaning(program, id).iter().all(is_macro)
    }

    pub fn is_procedural(&self, def: Def) -> bool {
        matches!(def, Def::Item(id) if self.program.crates[self.program.owner(id)].is_proc_macro())
    }

    /// What an import of `defs` is needed for. A derive that shares a trait's name counts only
    /// where it is used.
    pub fn spaces_of(&self, defs: &[Def]) -> &'static [Space] {
        if defs.iter().any(|&def| self.is_procedural(def)) {
            &[Space::Type, Space::Plain]
        } else {
            &[Space::Any]
        }
    }

    /// Keeps an item. If that is an import, `space` is what it is needed for.
    pub fn keep(&mut self, id: ItemId, space: Space) {
        let item = &self.program.items[id];
        if item.visibility == Visibility::Block {
            return;
        }
        let (module, parent, maker) = (item.module, item.parent, item.maker);
        if let Some(query) = Query::of_import(self.program, id, space) {
            self.ask(query);
        }
        if std::mem::replace(&mut self.program.items[id].live, true) {
            return;
        }
        parent
            .into_iter()
            .for_each(|parent| self.keep(parent, Space::Any));
        let item = &self.program.items[id];
        if maker.is_some() || matches!(item.kind, ItemKind::Invocation) {
            item.children
                .clone()
                .into_iter()
                .for_each(|child| self.keep(child, Space::Any));
        }
        match self.program.items[id].kind {
            ItemKind::ExternCrate(_) => self.keep_defs(&self.resolver.meaning(self.program, id)),
            ItemKind::Import(_) | ItemKind::Module(_) | ItemKind::ProcMacro => {}
            ItemKind::Macro { .. } if self.program.owner(id) != SOLUTION => {}
            // What a macro makes is read in its definition and its arguments.
            _ if maker.is_some() => {}
            _ => self.read_at(id, module),
        }
    }

    pub fn keep_defs(&mut self, defs: &[Def]) {
        for &def in defs {
            match def {
                Def::Item(id) => self.keep(id, Space::Any),
                Def::Provided(id) => drop(self.usage.provided.insert(id)),
                _ => {}
            }
        }
    }

    fn read_at(&mut self, item: ItemId, module: ModuleId) {
        if self.usage.sites.insert((item, module)) {
            self.state.unread.push((item, module));
        }
    }

    pub fn ask(&mut self, query: Query) {
        if !self.state.asked.contains(&query) {
            self.state.asked.insert(query.clone());
            self.state.unanswered.push(query);
        }
    }

    pub fn answer(&mut self, query: &Query) {
        let found = self.resolver.find(self.program, query);
        let (module, head) = (query.module, &query.path.segments[0]);
        found
            .trail
            .iter()
            .for_each(|&(id, space)| self.keep(id, space));
        self.keep_defs(&found.defs);
        match (found.start, query.import) {
            (Some(start), Some(import)) => drop(self.usage.imports.insert(import, start)),
            (Some(start), None) if !query.path.absolute => {
                drop(self.usage.crates.insert((module, head.clone()), start))
            }
            _ => {}
        }
        self.usage
            .prelude
            .extend(found.prelude.map(|from| (module, head.clone(), from)));
        self.usage
            .textual
            .extend(found.textual.into_iter().map(|id| (module, id)));
        if query.import.is_none() {
            self.expand_at(&found.defs, module);
            self.open(&found.defs);
        }
    }

    fn open(&mut self, defs: &[Def]) {
        self.state
            .open
            .extend(defs.iter().filter_map(|&def| as_module(self.program, def)));
    }

    /// Reads the macros among `defs` as if they were written in a module.
    fn expand_at(&mut self, defs: &[Def], module: ModuleId) {
        for def in defs {
            if let Def::Item(id) = *def
                && matches!(self.program.items[id].kind, ItemKind::Macro { .. })
            {
                self.read_at(id, module);
            }
        }
    }

    /// Keeps what was waiting for something that stays by now.
    pub fn wake(&mut self) -> bool {
        let (program, State { members, wild, .. }) = (&*self.program, &self.state);
        let ready: Vec<_> = self
            .waiting
            .extract_if(.., |it| it.is_met(program, members, wild))
            .collect();
        for need in &ready {
            match &need.wish {
                Wish::Item(id) => self.keep(*id, Space::Any),
                Wish::InScope(module, name) => {
                    self.ask(Query::new(*module, Path::of(name.clone()), Space::Type))
                }
            }
        }
        !ready.is_empty()
    }

    /// Lets modules see what their macros import. Any name may mean more after that.
    pub fn add_imports(&mut self) -> bool {
        let known = self.program.items.len();
        for (keyword, module) in std::mem::take(&mut self.state.new_imports) {
            add_block_import(self.program, keyword, module);
        }
        let changed: HashSet<_> = self.program.items[known..]
            .iter()
            .map(|it| it.module)
            .collect();
        if !changed.is_empty() {
            self.resolver.settle(self.program);
            let affected = self
                .state
                .asked
                .iter()
                .filter(|it| changed.contains(&it.module));
            self.state.unanswered.extend(affected.cloned());
            self.state.scoped.retain(|it| !changed.contains(it));
        }
        !changed.is_empty()
    }

    fn live_modules(&self) -> Vec<ModuleId> {
        (0..self.program.modules.len())
            .filter(|&it| self.program.is_live(it))
            .collect()
    }

    /// A trait has to be in scope for its methods, though no code names it.
    pub fn add_traits(&mut self) -> bool {
        let mut modules: Vec<_> = self.usage.sites.iter().map(|&(_, module)| module).collect();
        if !self.state.wild.is_empty() {
            modules.extend(self.live_modules());
        }
        modules.retain(|&module| self.state.scoped.insert(module));
        for &module in &modules {
            self.waiting
                .extend(traits::in_scope(self.program, self.resolver, module));
        }
        !modules.is_empty()
    }

    /// Looks for each path whose start is in doubt in all the modules where it could start.
    pub fn add_doubts(&mut self) -> bool {
        let progress = |it: &Self| {
            let kept = it.program.items.iter().filter(|item| item.live).count();
            (
                kept,
                it.usage.sites.len(),
                it.state.open.len(),
                it.state.asked.len(),
            )
        };
        let (before, state) = (progress(self), &self.state);
        let passed = state
            .passed
            .iter()
            .filter(|_| state.joins_paths)
            .map(|it| (it.clone(), Space::Any));
        let tails: Vec<_> = state.tails.iter().cloned().chain(passed).collect();
        let mut queries = Vec::new();
        for module in self.live_modules() {
            let tails = tails.iter().filter(|_| state.open.contains(&module));
            for (path, space) in state.anywhere.iter().chain(tails) {
                let mut path = path.clone();
                path.segments.insert(0, "self".into());
                queries.push(Query::new(module, path, *space));
            }
        }
        let callers: BTreeSet<_> = self.usage.sites.iter().map(|&(_, module)| module).collect();
        for query in queries {
            let found = self.resolver.find(self.program, &query);
            found
                .trail
                .iter()
                .for_each(|&(id, space)| self.keep(id, space));
            self.keep_defs(&found.defs);
            self.open(&found.defs);
            if !found.defs.is_empty() {
                callers
                    .iter()
                    .for_each(|&caller| self.expand_at(&found.defs, caller));
            }
        }
        before != progress(self)
    }
}
