//! What the edits share, and how they add a line.

use std::collections::BTreeMap;

use cargo_metadata::Edition;

use crate::model::{CrateId, ItemId, ModuleId, Program, SOLUTION};
use crate::resolve::Resolver;
use crate::shake::Usage;

pub struct Rewriter<'p, 'a> {
    pub program: &'p mut Program<'a>,
    pub resolver: &'p Resolver,
    pub usage: &'p Usage,
    pub modules: BTreeMap<CrateId, String>,
}

impl Rewriter<'_, '_> {
    pub fn targets_2015(&self) -> bool {
        self.program.editions.contains(&Edition::E2015)
    }

    /// Adds a line to a module: at its top, but below the solution's own code at the root.
    pub fn add_line(&mut self, module: ModuleId, line: &str) {
        let item = &self.program.items[self.program.modules[module].item];
        match item.extent.body {
            _ if item.maker.is_some() => {}
            _ if module == self.program.root(SOLUTION) => {
                self.program.tokens[item.extent.whole.end - 1].suffix(&format!("\n{line}"))
            }
            Some(open) => self.add_line_at(open, line),
            None => {}
        }
    }

    pub fn add_line_at(&mut self, open: usize, line: &str) {
        let tokens = &mut self.program.tokens;
        let start = tokens.after_inner_attributes(open);
        let first = (start..).find(|&at| !tokens[at].removed).unwrap_or(start);
        if tokens.is(open, "") && !tokens[first].starts_line() {
            tokens[first].before = format!("\n{}", tokens[first].before).into();
        }
        let gap = if tokens[first].starts_line() {
            format!("\n{}", tokens[first].indent())
        } else {
            " ".into()
        };
        if start > open + 1 {
            tokens[first].prefix(&format!("{line}{gap}"));
        } else {
            tokens[open].suffix(&format!("{gap}{line}"));
        }
    }

    /// Adds a line after an item, or after the one that makes it.
    pub fn add_line_after(&mut self, item: ItemId, line: &str) {
        let whole = self.program.written(item).extent.whole.clone();
        let text = format!("\n{}{line}", self.program.tokens[whole.start].indent());
        self.program.tokens[whole.end - 1].suffix(&text);
    }
}
