//! Makes `crate` and the names of crates mean in one file what they meant in many.
//!
//! A crate's name is imported into the modules that use it, so rustc still decides what hides it.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::{Result, bail};

use super::rewriter::Rewriter;
use crate::load::items::extern_crate;
use crate::model::{CrateId, Extern, ItemId, ItemKind, SOLUTION};
use crate::resolve::{Def, Query, Space};
use crate::syntax::paths::{Path, leaves, starts_absolute};
use crate::syntax::{Context, Kind};

impl Rewriter<'_, '_> {
    pub(super) fn move_crates(&mut self) -> Result<()> {
        let mut heads = BTreeSet::new();
        for (&import, target) in &self.usage.imports {
            self.move_import(import, target, &mut heads);
        }
        for ((module, name), target) in &self.usage.crates {
            let is_at_hand = *module == self.program.root(SOLUTION)
                && self.path_to(target) == format!("crate::{name}");
            if !is_at_hand && self.path_to(target) != **name {
                self.add_line(*module, &self.import_of(target, name));
            }
        }
        for id in self.program.kept_crates() {
            self.move_tokens(id, &heads)?;
        }
        self.declare_crates();
        Ok(())
    }

    /// The path to a crate from anywhere in the file.
    fn path_to(&self, target: &Extern) -> String {
        match target {
            Extern::Std(name) => name.to_string(),
            Extern::Crate(id) if self.program.crates[*id].provided => {
                self.program.crates[*id].name.clone()
            }
            Extern::Crate(id) => self
                .modules
                .get(id)
                .map_or("crate".into(), |it| format!("crate::{it}")),
        }
    }

    fn import_of(&self, target: &Extern, name: &str) -> String {
        let path = self.path_to(target);
        let last = path.rsplit("::").next().unwrap_or_default();
        let alias = if last == name {
            String::new()
        } else {
            format!(" as {name}")
        };
        // The root may have a function or macro of the module's name too.
        let bindings = self.program.modules[self.program.root(SOLUTION)]
            .names
            .get(last);
        let is_shared =
            bindings.is_some_and(|all| all.iter().any(|&it| self.program.items[it].live));
        match (path.starts_with("crate"), is_shared) {
            (true, true) => format!("use {path}::{{self{alias}}};"),
            (true, false) => format!("use {path}{alias};"),
            (false, _) => format!("use ::{path}{alias};"),
        }
    }

    /// The imports of one `use` share their first segments, which `heads` lists once they are moved.
    fn move_import(&mut self, id: ItemId, target: &Extern, heads: &mut BTreeSet<usize>) {
        let item = &self.program.items[id];
        let ItemKind::Import(leaf) = item.kind.clone() else {
            return;
        };
        let (module, name, path) = (item.module, &leaf.path.segments[0], self.path_to(target));
        let is_at_hand = module == self.program.root(SOLUTION)
            && path == format!("crate::{name}")
            && !leaf.path.absolute;
        if !item.live || is_at_hand || path == **name {
            return;
        }
        if item.maker.is_some() {
            if !leaf.path.absolute
                && !self.usage.crates.contains_key(&(module, name.clone()))
                && heads.insert(leaf.head)
            {
                self.add_line(module, &self.import_of(target, name));
            }
            return;
        }
        let keyword = item.extent.keyword;
        let tokens = &mut self.program.tokens;
        if leaf.path.segments.len() == 1
            && leaf.name.as_ref() == Some(name)
            && !path.ends_with(&format!("::{name}"))
            && !tokens.contains(leaf.tokens.clone(), "as")
        {
            tokens[leaf.tokens.end - 1].suffix(&format!(" as {name}"));
        }
        if leaf.path.absolute {
            let root = if tokens.follows(leaf.head, "::") {
                leaf.head - 1
            } else {
                keyword + 1
            };
            tokens[root].removed = true;
        }
        tokens[leaf.head].replace(path);
        heads.insert(leaf.head);
    }

    /// The crates in which each exported macro of a library is expanded. `crate` is theirs.
    pub(super) fn callers(&self, id: CrateId) -> Vec<(Range<usize>, BTreeSet<CrateId>)> {
        let program = &*self.program;
        let exported = program.items.iter().enumerate().filter(|&(item, it)| {
            it.live
                && program.owner(item) == id
                && matches!(it.kind, ItemKind::Macro { exported: true, .. })
        });
        let callers = |item: ItemId| {
            self.usage
                .sites
                .range((item, 0)..(item + 1, 0))
                .map(|&(_, it)| program.modules[it].owner)
                .collect()
        };
        exported
            .map(|(item, it)| (it.extent.keyword..it.extent.whole.end, callers(item)))
            .collect()
    }

    fn move_tokens(&mut self, id: CrateId, heads: &BTreeSet<usize>) -> Result<()> {
        let callers = self.callers(id);
        let written: BTreeSet<_> = self
            .program
            .modules
            .iter()
            .map(|it| self.program.items[it.item].extent.keyword)
            .collect();
        // Where each module around the token ends.
        let mut around: Vec<usize> = Vec::new();
        for at in self.program.kept_tokens(id) {
            let tokens = &self.program.tokens;
            if tokens[at].quoted
                || tokens[at].removed
                || !matches!(tokens[at].kind, Kind::Keyword | Kind::Punct)
            {
                continue;
            }
            while around.pop_if(|end| *end < at).is_some() {}
            let crates = || {
                callers
                    .iter()
                    .find(|(range, _)| range.contains(&at))
                    .map_or(vec![id], |(_, all)| Vec::from_iter(all.iter().copied()))
            };
            match tokens.text(at) {
                "$crate" if id != SOLUTION => {
                    self.program.tokens[at].suffix(&format!("::{}", self.modules[&id]))
                }
                "crate" if !tokens.follows(at, "extern") => {
                    self.move_crate_keyword(at, &crates(), around.len())?
                }
                _ if tokens[at].context == Context::Matcher => {}
                "::" if starts_absolute(tokens, at) => self.move_absolute(at, &crates()),
                "extern" if tokens.is(at + 1, "crate") => self.move_extern_crate(at, id),
                "use" if self.targets_2015() => {
                    self.anchor_import(at, id, around.is_empty(), heads)
                }
                "mod" if tokens.is(at + 2, "{") => {
                    around.push(tokens[at + 2].partner);
                    if !written.contains(&at) {
                        self.import_into_block_module(at + 2, id);
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn move_crate_keyword(&mut self, at: usize, crates: &[CrateId], depth: usize) -> Result<()> {
        let tokens = &self.program.tokens;
        let is_visibility =
            tokens.is(at + 1, ")") && tokens.follows(at, "(") && tokens.follows(at - 1, "pub");
        let is_path = !is_visibility
            && tokens[at].context != Context::Matcher
            && matches!(tokens.text(at + 1), "::" | "as" | ")");
        let module = match crates {
            [only] if *only != SOLUTION => &self.modules[only],
            [_, _, ..] if is_path => bail!(self.program.refuse(at, "several crates call this macro, so `crate` would mean several things; write `$crate`")),
            _ => return Ok(()),
        };
        let text = match depth {
            _ if is_path => format!("crate::{module}"),
            _ if !is_visibility => return Ok(()),
            0 if tokens[at].is_plain() => "self".into(),
            1 if tokens[at].is_plain() => "super".into(),
            _ => format!("in crate::{module}"),
        };
        self.program.tokens[at].replace(text);
        Ok(())
    }

    fn move_absolute(&mut self, at: usize, crates: &[CrateId]) {
        let name = self.program.tokens[at + 1].name();
        let mut externs = crates
            .iter()
            .filter_map(|&it| self.program.crates[it].externs.get(&name));
        let Some(path) = externs.next().map(|it| self.path_to(it)) else {
            return;
        };
        // Edition 2015 reads `dyn ::std` as one path.
        let is_misread = self.targets_2015() && self.program.tokens.follows(at, "dyn");
        if path.starts_with("crate") || is_misread {
            self.program.tokens[at].removed = true;
        }
        if path != *name && path != "crate" {
            self.program.tokens[at + 1].replace(path);
        }
    }

    fn move_extern_crate(&mut self, at: usize, owner: CrateId) {
        let (Some(target), Some(end)) = (
            extern_crate(self.program, owner, at),
            self.program.tokens.find(at, &[";"]),
        ) else {
            return;
        };
        let (path, name) = (
            self.path_to(&target),
            self.program.tokens[end - 1].text.clone(),
        );
        if path.starts_with("crate") {
            let is_private =
                owner == SOLUTION && !matches!(self.program.tokens.text_before(at), "pub" | ")");
            let quiet = if is_private {
                "#[allow(unused_imports)] "
            } else {
                ""
            };
            let import = format!("{quiet}{}", self.import_of(&target, &name));

            self.program.tokens.replace(at..end + 1, import);
        } else if !self.program.tokens.is(at + 2, &path) {
            self.program
                .tokens
                .replace(at + 2..end, format!("{path} as {name}"));
        }
        // Only the root can take macros from a crate.
        let program = &*self.program;
        let item = program.crates[owner]
            .macro_use
            .iter()
            .map(|&it| &program.items[it].extent)
            .find(|it| it.keyword == at);
        if let Some(attribute) =
            item.and_then(|it| program.tokens.attribute_named(it.whole.start, "macro_use"))
            && (owner != SOLUTION || path.starts_with("crate"))
        {
            self.program.tokens.remove_attribute(attribute.whole);
            if matches!(target, Extern::Crate(_)) && !path.starts_with("crate") {
                self.add_line(
                    self.program.root(SOLUTION),
                    &format!("#[macro_use] extern crate {path} as _;"),
                );
            }
        }
    }

    /// In edition 2015 an import starts at the root, unless it says otherwise.
    fn anchor_import(
        &mut self,
        keyword: usize,
        owner: CrateId,
        at_top: bool,
        moved: &BTreeSet<usize>,
    ) {
        let program = &*self.program;
        if owner == SOLUTION && at_top && program.tokens[keyword].is_plain() {
            return;
        }
        let is_around = |&it: &usize| {
            program.modules[it].text.contains(&keyword)
                && program.items[program.modules[it].item].maker.is_none()
        };
        let module = (0..program.modules.len())
            .rfind(is_around)
            .unwrap_or_default();
        let mut heads = BTreeSet::new();
        for leaf in leaves(&program.tokens, keyword).unwrap_or_default() {
            let name = &leaf.path.segments[0];
            let query = Query {
                blocks: false,
                ..Query::new(module, Path::of(name.clone()), Space::Type)
            };
            let is_outside = program.crates[owner]
                .externs
                .get(name)
                .is_some_and(|it| self.path_to(it) == **name)
                && !self
                    .resolver
                    .find(program, &query)
                    .defs
                    .iter()
                    .any(|it| matches!(it, Def::Item(_)));
            let is_macro = leaf
                .path
                .single()
                .is_some_and(|it| program.macros.contains_key(it));
            if program.tokens.has_kind(leaf.head, Kind::Name)
                && !leaf.path.absolute
                && !is_outside
                && !is_macro
                && !moved.contains(&leaf.head)
            {
                heads.insert(leaf.head);
            }
        }
        heads
            .into_iter()
            .for_each(|head| self.program.tokens[head].prefix("self::"));
    }

    /// Gives the crates that it names to a module inside a function or macro.
    fn import_into_block_module(&mut self, open: usize, owner: CrateId) {
        let tokens = &self.program.tokens;
        let mut lines = Vec::new();
        for (name, target) in &self.program.crates[owner].externs {
            let places = || tokens.inside(open).filter(|&at| tokens.is(at, name));
            let is_named = places().any(|at| tokens.is(at + 1, "::") && !tokens.follows(at, "::"));
            let is_bound = places().any(|at| tokens.follows(at, "mod") || tokens.is(at + 1, ";"));
            if is_named && !is_bound && ![&**name, "crate"].contains(&&*self.path_to(target)) {
                lines.push(self.import_of(target, name));
            }
        }
        lines.iter().for_each(|line| self.add_line_at(open, line));
    }

    /// Declares the crates that the root does not have by itself.
    fn declare_crates(&mut self) {
        let program = &*self.program;
        let mut names = BTreeSet::new();
        for id in program.kept_crates() {
            let is_named = |name: &str| {
                program
                    .kept_tokens(id)
                    .into_iter()
                    .any(|at| program.tokens.is(at, name))
            };
            for (name, target) in &program.crates[id].externs {
                let is_needed = match target {
                    Extern::Std(real) => {
                        (**real == *"alloc" || **real == *"core" && self.targets_2015())
                            && is_named(name)
                    }
                    Extern::Crate(id) => self.targets_2015() && self.usage.provided.contains(id),
                };
                names.extend(is_needed.then(|| self.path_to(target)));
            }
        }
        let root = program.root(SOLUTION);
        names.retain(|name| {
            let mut bindings = program.modules[root]
                .names
                .get(name.as_str())
                .into_iter()
                .flatten();
            !bindings.any(|&it| matches!(program.items[it].kind, ItemKind::ExternCrate(_)))
        });
        names
            .iter()
            .for_each(|name| self.add_line(root, &format!("extern crate {name};")));
    }
}
