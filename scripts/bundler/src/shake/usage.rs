//! What the later stages have to know about the code that stays.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::model::{CrateId, Extern, ItemId, ModuleId};
use crate::syntax::Name;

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
    /// For each `use` in a block, the parts that import only procedural macros.
    pub(super) idle_imports: BTreeMap<usize, Vec<Range<usize>>>,
}
