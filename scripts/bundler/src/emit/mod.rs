//! Writes the file: the solution as it was written, and each library as a module.

mod licence;
mod print;

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use cargo_metadata::{Edition, Metadata};

use self::print::Printer;
use crate::model::{Origin, Program, SOLUTION};
use crate::rewrite::Plan;
use crate::syntax::Tokens;

/// How the libraries are laid out. The solution always stays as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// With their lines and comments, indented with tabs.
    Indented,
    /// With their lines, but no indentation, comments or empty lines.
    Flat,
    /// With as little space as Rust allows.
    Compact,
}

/// One source file, and what went into it.
#[derive(Clone, Debug, Default)]
pub struct File {
    /// Lines end in `\n`.
    pub text: String,
    /// The bytes of `text` that each package takes, the solution included, largest first.
    pub sizes: Vec<(String, usize)>,
    /// Where in `text` the libraries after the solution start, or else its length.
    pub libraries_at: usize,
    origins: Vec<Option<(Origin, Edition)>>,
}

impl File {
    /// The source of a line of [`File::text`], counted from 1, unless the bundler wrote it.
    pub fn origin(&self, line: usize) -> Option<&Origin> {
        self.source(line).map(|(origin, _)| origin)
    }

    pub(crate) fn source(&self, line: usize) -> Option<&(Origin, Edition)> {
        self.origins.get(line.checked_sub(1)?)?.as_ref()
    }
}

/// One crate, ready to print.
#[derive(Clone, Debug)]
struct Section {
    package: String,
    edition: Edition,
    /// For a library, its notice and the start of its module.
    header: String,
    tokens: Tokens,
}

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
