//! Edits the code that stays, for a file in which each library is a module at the root.

mod attributes;
mod captures;
mod crates;
mod editions;
mod if_let;
pub mod lints;
mod macros;
mod mends;
mod modules;
mod tails;

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use cargo_metadata::Edition;

use crate::model::{CrateId, ItemId, ModuleId, Program, Refusal, SOLUTION, Session};
use crate::resolve::Resolver;
use crate::shake::{Usage, prune};

/// What the printer has to know.
pub struct Plan {
    /// The module that each library becomes.
    pub modules: BTreeMap<CrateId, String>,
    /// The lints that those modules allow.
    pub allowed: String,
    /// Whether they must come before the solution, to be out of the reach of its macros.
    pub libraries_first: bool,
}

struct Rewriter<'p, 'a> {
    program: &'p mut Program<'a>,
    resolver: &'p Resolver,
    usage: &'p Usage,
    modules: BTreeMap<CrateId, String>,
}

pub fn rewrite(
    program: &mut Program,
    resolver: &Resolver,
    usage: &Usage,
    cfgs: &[String],
    session: &Session,
) -> Result<Plan> {
    let modules = modules::name_modules(program, resolver);
    prune(program);
    refuse_faults(program)?;
    mends::apply(program, cfgs, session)?;
    attributes::remove_passed_docs(program);
    let mut rewriter = Rewriter {
        program,
        resolver,
        usage,
        modules,
    };
    rewriter.move_crates()?;
    rewriter.move_macros()?;
    rewriter.adapt_editions()?;
    let libraries_first = rewriter.macros_would_leak();
    let Rewriter {
        program, modules, ..
    } = rewriter;
    Ok(Plan {
        modules,
        allowed: attributes::adapt(program),
        libraries_first,
    })
}

fn refuse_faults(program: &Program) -> Result<()> {
    for id in program.kept_crates() {
        let (text, root) = (
            program.text_of(id),
            &program.items[program.modules[program.root(id)].item],
        );
        if let Some(fault) = &program.crates[id].fault
            && root.children.iter().any(|&it| program.items[it].live)
        {
            bail!(Refusal(format!("{fault}{}", program.route_to(id))));
        }
        let mut faults = program.faults.iter();
        if let Some((at, why)) =
            faults.find(|(at, _)| text.contains(at) && !program.tokens[*at].removed)
        {
            bail!(program.refuse(*at, why));
        }
    }
    Ok(())
}

impl Rewriter<'_, '_> {
    fn targets_2015(&self) -> bool {
        self.program.editions.contains(&Edition::E2015)
    }

    /// Adds a line to a module: at its top, but below the solution's own code at the root.
    fn add_line(&mut self, module: ModuleId, line: &str) {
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

    fn add_line_at(&mut self, open: usize, line: &str) {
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
    fn add_line_after(&mut self, item: ItemId, line: &str) {
        let whole = self.program.written(item).extent.whole.clone();
        let text = format!("\n{}{line}", self.program.tokens[whole.start].indent());
        self.program.tokens[whole.end - 1].suffix(&text);
    }
}
