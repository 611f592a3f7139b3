//! Follows the imports until all are known, and answers questions about paths.

use super::query::{Def, Found, Imports, Query, Space};
use super::search::Search;
use crate::model::{ItemId, ModuleId, Program};
use crate::syntax::Name;
use crate::syntax::paths::Path;

#[derive(Default)]
pub struct Resolver(Imports);

impl Resolver {
    /// Follows every import. Call it again after adding some.
    pub fn settle(&mut self, program: &Program) {
        self.0.targets.resize(program.items.len(), Vec::new());
        self.0.settled = false;
        let imports = (0..program.items.len())
            .filter_map(|id| Some((id, Query::of_import(program, id, Space::Any)?)));
        let imports: Vec<_> = imports.collect();
        while !self.0.settled {
            let mut grew = false;
            for (id, query) in &imports {
                for def in self.find(program, query).defs {
                    if !self.0.targets[*id].contains(&def) {
                        self.0.targets[*id].push(def);
                        grew = true;
                    }
                }
            }
            self.0.settled = !grew;
        }
    }

    pub fn find(&self, program: &Program, query: &Query) -> Found {
        Search::new(&self.0, program, query).path()
    }

    /// What a module itself has under a name, by an item or an import.
    pub fn bound(
        &self,
        program: &Program,
        module: ModuleId,
        name: &Name,
        space: Space,
    ) -> Vec<Def> {
        let query = Query::new(module, Path::default(), space);
        let mut defs = Search::new(&self.0, program, &query).in_module(module, name, space, false);
        defs.retain(|def| *def != Def::Guess);
        defs
    }

    pub fn meaning(&self, program: &Program, id: ItemId) -> Vec<Def> {
        self.0.meaning(program, id)
    }
}
