//! The solution and its libraries: their tokens, and the modules and items that these make.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;
use std::path::{Path, PathBuf};

use cargo_metadata::semver::Version;
use cargo_metadata::{Edition, Package};

use super::request::Refusal;
use crate::syntax::extents::Extent;
use crate::syntax::paths::Leaf;
use crate::syntax::{Name, Tokens};

pub type CrateId = usize;
pub type ModuleId = usize;
pub type ItemId = usize;

pub const SOLUTION: CrateId = 0;

pub struct Crate<'a> {
    pub package: &'a Package,
    /// The name of the library or binary, as an identifier.
    pub name: String,
    pub root_file: PathBuf,
    pub edition: Edition,
    pub features: BTreeSet<String>,
    /// By the name that this crate's code uses.
    pub dependencies: BTreeMap<String, CrateId>,
    /// The crate that first asked for it.
    pub wanted_by: CrateId,
    /// The judge has it, so it is not inlined.
    pub provided: bool,
    /// Its root module, once it is loaded.
    pub root: Option<ModuleId>,
    /// The crates that each of its modules can name.
    pub externs: BTreeMap<Name, Extern>,
    /// Its `#[macro_use] extern crate` items.
    pub macro_use: Vec<ItemId>,
    /// Why none of it can be inlined.
    pub fault: Option<String>,
}

impl Crate<'_> {
    pub fn is_proc_macro(&self) -> bool {
        self.package.targets.iter().any(|it| it.is_proc_macro())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Extern {
    Crate(CrateId),
    /// `std`, `core` or `alloc`.
    Std(Name),
}

pub struct SourceFile {
    pub path: PathBuf,
    pub owner: CrateId,
}

/// Blocks have no scope here: what they import counts for their whole module.
#[derive(Default)]
pub struct Module {
    pub owner: CrateId,
    pub item: ItemId,
    pub parent: Option<ModuleId>,
    /// Where it is written; for a module that a macro makes, where that is invoked.
    pub text: Range<usize>,
    pub names: HashMap<Name, Vec<ItemId>>,
    pub globs: Vec<ItemId>,
    /// Macro invocations that could declare anything.
    pub opaque: Vec<ItemId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Visibility {
    Public,
    Crate,
    Private,
    /// An import inside a block.
    Block,
}

#[derive(Clone)]
pub enum ItemKind {
    Module(ModuleId),
    /// A struct or a union.
    Struct,
    Enum,
    Alias,
    Trait,
    /// A function, constant or static.
    Value,
    Impl,
    /// An item of a trait or an impl.
    Member,
    /// An `extern` block or a `use`, which stays for the sake of its children.
    Group,
    Import(Leaf),
    ExternCrate(Option<Extern>),
    /// With the tokens from which its bare name reaches it.
    Macro {
        exported: bool,
        scope: Range<usize>,
    },
    ProcMacro,
    Invocation,
}

pub struct Item {
    pub kind: ItemKind,
    /// Empty if it has none.
    pub name: Name,
    pub extent: Extent,
    pub visibility: Visibility,
    /// The module that it is in. A crate's root is in itself.
    pub module: ModuleId,
    pub parent: Option<ItemId>,
    pub children: Vec<ItemId>,
    /// The written item whose macro invocation makes this one. Its own tokens are never printed.
    pub maker: Option<ItemId>,
    pub live: bool,
}

pub struct Program<'a> {
    /// The judge's compiler.
    pub rustc: Version,
    /// The judge's editions.
    pub editions: Vec<Edition>,
    pub crates: Vec<Crate<'a>>,
    pub files: Vec<SourceFile>,
    /// Each crate with its modules in place, and then the expansions of macros.
    pub tokens: Tokens,
    pub modules: Vec<Module>,
    pub items: Vec<Item>,
    /// Every `macro_rules!` that is an item of a module.
    pub macros: HashMap<Name, Vec<ItemId>>,
    /// What cannot be bundled, if that token stays.
    pub faults: Vec<(usize, String)>,
}

impl Program<'_> {
    pub fn owner(&self, item: ItemId) -> CrateId {
        self.modules[self.items[item].module].owner
    }

    /// The root module of a crate that is loaded.
    pub fn root(&self, id: CrateId) -> ModuleId {
        self.crates[id].root.expect("the crate is loaded")
    }

    pub fn is_live(&self, module: ModuleId) -> bool {
        self.items[self.modules[module].item].live
    }

    /// Whether a crate is another, or depends on it through any others.
    pub fn can_see(&self, user: CrateId, used: CrateId) -> bool {
        user == used
            || self.crates[user]
                .dependencies
                .values()
                .any(|&it| self.can_see(it, used))
    }

    /// The solution and the libraries that stay.
    pub fn kept_crates(&self) -> Vec<CrateId> {
        let is_kept = |&id: &CrateId| self.crates[id].root.is_some_and(|it| self.is_live(it));
        (0..self.crates.len()).filter(is_kept).collect()
    }

    /// A crate's tokens, with the delimiters around them.
    pub fn text_of(&self, id: CrateId) -> Range<usize> {
        self.modules[self.root(id)].text.clone()
    }

    /// The tokens of a crate that stay.
    pub fn kept_tokens(&self, id: CrateId) -> Vec<usize> {
        self.text_of(id)
            .filter(|&at| !self.tokens[at].removed)
            .collect()
    }

    /// The module itself, then those around it.
    pub fn ancestors(&self, module: ModuleId) -> impl Iterator<Item = ModuleId> {
        std::iter::successors(Some(module), |&it| self.modules[it].parent)
    }

    /// The item itself if it is written out, and otherwise the one that makes it.
    pub fn written(&self, item: ItemId) -> &Item {
        &self.items[self.items[item].maker.unwrap_or(item)]
    }

    /// The `#[cfg]` attributes of an item and of those around it.
    pub fn conditions(&self, item: ItemId) -> Vec<String> {
        let around = std::iter::successors(Some(item), |&it| self.items[it].parent);
        let attributes =
            around.flat_map(|it| self.tokens.attributes(self.items[it].extent.whole.start));
        let conditions = attributes.filter(|it| self.tokens.is(it.content.start, "cfg"));
        conditions
            .map(|it| self.tokens.one_line(it.whole))
            .collect()
    }

    /// The tokens of an item less those of its members.
    pub fn own_tokens(&self, item: ItemId) -> Range<usize> {
        let Item { kind, extent, .. } = &self.items[item];
        match (kind, extent.body) {
            (
                ItemKind::Module(_) | ItemKind::Impl | ItemKind::Trait | ItemKind::Group,
                Some(open),
            ) => extent.whole.start..open,
            (ItemKind::Group | ItemKind::Import(_) | ItemKind::ExternCrate(_), _) => 0..0,
            _ => extent.whole.clone(),
        }
    }

    /// Whether code from before an edition must build under it.
    pub fn enters(&self, id: CrateId, edition: Edition) -> bool {
        self.crates[id].edition < edition && self.editions.iter().any(|&it| it >= edition)
    }

    /// Whether code that counts on an edition must build without it.
    pub fn leaves(&self, id: CrateId, edition: Edition) -> bool {
        self.crates[id].edition >= edition && self.editions.iter().any(|&it| it < edition)
    }

    /// Whether the judge's compiler is older than 1.`minor`.
    pub fn is_before(&self, minor: u64) -> bool {
        self.rustc < Version::new(1, minor, 0)
    }

    pub fn refuse(&self, token: usize, reason: &str) -> Refusal {
        let file = &self.files[self.tokens[token].file];
        let place = place(&file.path, self.tokens[token].line);
        Refusal(format!("{place}: {reason}{}", self.route_to(file.owner)))
    }

    /// Tells how the solution comes to need a crate that it does not name itself.
    pub fn route_to(&self, id: CrateId) -> String {
        let users = std::iter::successors(Some(id), |&it| Some(self.crates[it].wanted_by));
        let users = users.take_while(|&it| it != SOLUTION);
        let mut names: Vec<_> = users
            .map(|it| self.crates[it].package.name.as_str())
            .collect();
        names.reverse();
        match names.len() {
            0 | 1 => String::new(),
            _ => format!("\nThe solution uses {}.", names.join(", which uses ")),
        }
    }
}

pub fn place(file: &Path, line: usize) -> String {
    format!("{}:{line}", file.display())
}
