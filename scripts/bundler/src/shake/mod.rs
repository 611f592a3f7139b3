//! Decides what stays: the solution, and whatever a token that stays could name.

mod members;
mod mentions;
mod needs;
mod prune;
mod traits;

use std::collections::{BTreeMap, BTreeSet, HashSet};

use self::members::Members;
use self::needs::{Need, Wish};
pub use self::prune::prune;
use crate::load::items::add_block_import;
use crate::model::{CrateId, Extern, ItemId, ItemKind, ModuleId, Program, SOLUTION, Visibility};
use crate::resolve::{Def, HiddenImpl, Query, Resolver, Space, as_module};
use crate::syntax::Name;
use crate::syntax::paths::Path;

/// How the code that stays reaches other crates and macros.
#[derive(Default)]
pub struct Usage {
    /// Each item with the module in which its code is read. For a macro that is where it is invoked.
    pub sites: BTreeSet<(ItemId, ModuleId)>,
    /// The crates that a module's code names.
    pub crates: BTreeMap<(ModuleId, Name), Extern>,
    /// The imports whose path starts with a crate's name.
    pub imports: BTreeMap<ItemId, Extern>,
    /// The macros that a module gets from `#[macro_use] extern crate`.
    pub prelude: BTreeSet<(ModuleId, Name, CrateId)>,
    /// The macros that a module may get from textual scope.
    pub textual: BTreeSet<(ModuleId, ItemId)>,
    pub provided: BTreeSet<CrateId>,
}

pub fn shake(program: &mut Program, resolver: &mut Resolver, hidden: &[HiddenImpl]) -> Usage {
    let waiting = needs::of_items(program, resolver, hidden);
    let tokens = &program.tokens;
    let definitions =
        (0..tokens.len()).filter(|&at| tokens[at].in_definition && !tokens[at - 1].in_definition);
    let macro_names = definitions.map(|at| tokens[at - 2].name()).collect();
    let members = Members::new(tokens);
    let mut shaker = Shaker {
        program,
        resolver,
        waiting,
        usage: Usage::default(),
        state: State {
            members,
            macro_names,
            ..State::default()
        },
    };
    for id in 0..shaker.program.items.len() {
        if shaker.is_root(id) {
            shaker.keep(id, Space::Any);
        }
    }
    // The cheap steps run to their end before each of the dear ones.
    while shaker.read_code()
        || shaker.wake()
        || shaker.add_imports()
        || shaker.add_traits()
        || shaker.add_doubts()
    {}
    shaker.usage
}

struct Shaker<'p, 'a> {
    program: &'p mut Program<'a>,
    resolver: &'p mut Resolver,
    waiting: Vec<Need>,
    usage: Usage,
    state: State,
}

#[derive(Default)]
struct State {
    unread: Vec<(ItemId, ModuleId)>,
    asked: HashSet<Query>,
    unanswered: Vec<Query>,
    members: Members,
    /// The `use` declarations in macros, with the modules in which those are invoked.
    new_imports: Vec<(usize, ModuleId)>,
    /// The modules whose traits have been looked at.
    scoped: HashSet<ModuleId>,
    /// Paths that could start in any module that stays.
    anywhere: HashSet<(Path, Space)>,
    /// What follows a macro's variable in a path.
    tails: HashSet<(Path, Space)>,
    /// The modules that a macro's variable could stand for, or could follow.
    open: BTreeSet<ModuleId>,
    /// Modules with code whose scope the bundler cannot tell, such as a `mod` inside a function.
    wild: BTreeSet<ModuleId>,
    /// The paths that are passed to macros.
    passed: HashSet<Path>,
    /// Whether some macro puts its arguments at the end of a path.
    joins_paths: bool,
    /// The name of every `macro_rules!`, also of those inside functions.
    macro_names: HashSet<Name>,
}

impl Shaker<'_, '_> {
    /// All of the solution stays, but for an unused import of a library's macro.
    fn is_root(&self, id: ItemId) -> bool {
        let (program, item) = (&*self.program, &self.program.items[id]);
        let is_macro = |def: &Def| match *def {
            Def::Item(id) if program.owner(id) == SOLUTION => false,
            Def::Item(id) => {
                matches!(program.items[id].kind, ItemKind::Macro { .. })
                    || program.crates[program.owner(id)].is_proc_macro()
            }
            _ => false,
        };
        program.owner(id) == SOLUTION
            && item.visibility != Visibility::Block
            && (!matches!(item.kind, ItemKind::Group) || item.children.is_empty())
            && !self.resolver.meaning(program, id).iter().all(is_macro)
    }

    /// Keeps an item. If that is an import, `space` is what it is needed for.
    fn keep(&mut self, id: ItemId, space: Space) {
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

    fn keep_defs(&mut self, defs: &[Def]) {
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

    fn ask(&mut self, query: Query) {
        if !self.state.asked.contains(&query) {
            self.state.asked.insert(query.clone());
            self.state.unanswered.push(query);
        }
    }

    fn read_code(&mut self) -> bool {
        if let Some(query) = self.state.unanswered.pop() {
            self.answer(&query);
        } else if let Some((item, module)) = self.state.unread.pop() {
            self.read(item, module);
        } else {
            return false;
        }
        true
    }

    fn answer(&mut self, query: &Query) {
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
    fn wake(&mut self) -> bool {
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
    fn add_imports(&mut self) -> bool {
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
    fn add_traits(&mut self) -> bool {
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
    fn add_doubts(&mut self) -> bool {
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
