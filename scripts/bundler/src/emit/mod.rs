//! Writes the file: the solution as it was written, and each library as a module.

mod file;
mod licence;
mod print;

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use cargo_metadata::Metadata;

use self::file::Section;
pub use self::file::{File, Layout};
use self::print::Printer;
use crate::model::{Program, SOLUTION};
use crate::rewrite::Plan;
use crate::syntax::Tokens;

/// A bundle in no layout yet.
#[derive(Clone, Debug)]
pub struct Document {
    solution: Section,
    libraries: Vec<Section>,
    libraries_first: bool,
    paths: Vec<PathBuf>,
}

impl Document {
    pub fn new(program: &Program, metadata: &Metadata, plan: &Plan) -> Result<Document> {
        let section = |id, header| -> Result<Section> {
            let tokens =
                Tokens::link(program.tokens[program.text_of(id)].to_vec()).and_then(Tokens::commit);
            let package = program.crates[id].package.name.to_string();
            let tokens = tokens.map_err(|(line, why)| {
                anyhow!("the bundler broke {package} at line {line}: {why}")
            })?;
            Ok(Section {
                package,
                edition: program.crates[id].edition,
                header,
                tokens,
            })
        };
        let mut notices = HashMap::new();
        let mut libraries = Vec::new();
        for (&id, module) in &plan.modules {
            let library = &program.crates[id];
            let mut header = licence::comment(&licence::title(library));
            if !metadata.workspace_members.contains(&library.package.id)
                && let Some(notice) = licence::notice(library)
            {
                let first = *notices
                    .entry(notice.clone())
                    .or_insert(&library.package.name);
                let same = format!("Under the same notice as {first}.");
                header += &licence::comment(if *first == library.package.name {
                    &notice
                } else {
                    &same
                });
            }
            header += &format!("#[allow({})]\npub mod {module} {{\n", plan.allowed);
            libraries.push(section(id, header)?);
        }
        Ok(Document {
            solution: section(SOLUTION, String::new())?,
            libraries,
            libraries_first: plan.libraries_first,
            paths: program.files.iter().map(|it| it.path.clone()).collect(),
        })
    }

    pub fn file(&self, layout: Layout) -> File {
        let sections = || self.libraries.iter().chain([&self.solution]);
        let shows_spaces = layout == Layout::Compact
            && sections().any(|it| it.tokens.iter().any(|token| token.quoted));
        let mut printer = Printer::new(&self.paths, layout, shows_spaces);
        let tokens = &self.solution.tokens;
        let split = if self.libraries_first {
            tokens.after_inner_attributes(0)
        } else {
            tokens.len()
        };
        printer.verbatim(&self.solution, 0..split);
        let start = printer.file.text.len();
        let mut sizes: Vec<(String, usize)> = Vec::new();
        for library in &self.libraries {
            let before = printer.file.text.len();
            printer.library(library);
            sizes.push((library.package.clone(), printer.file.text.len() - before));
        }
        let inlined = printer.file.text.len() - start;
        printer.verbatim(&self.solution, split..tokens.len());

        let mut file = printer.file;
        file.libraries_at = if self.libraries_first {
            file.text.len()
        } else {
            start
        };
        sizes.insert(
            0,
            (self.solution.package.clone(), file.text.len() - inlined),
        );
        for (package, size) in sizes {
            match file.sizes.iter_mut().find(|(name, _)| *name == package) {
                Some((_, total)) => *total += size,
                None => file.sizes.push((package, size)),
            }
        }
        file.sizes.sort_by_key(|&(_, size)| std::cmp::Reverse(size));
        file
    }
}
