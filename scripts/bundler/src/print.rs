//! Writes the bundle: the solution with its layout, the libraries without.

use std::collections::{BTreeSet, HashMap};

use cargo_metadata::{Edition, Metadata};

use crate::crates::{CrateId, SOLUTION};
use crate::program::{FileId, Program};
use crate::relocate::Layout;
use crate::spacing::{Gap, gap};
use crate::{File, Origin, licence};

/// Past this width a line ends at the next space, which costs nothing.
const SOFT_WIDTH: usize = 120;

/// Past this one it ends wherever it can.
const HARD_WIDTH: usize = 200;

pub fn print(
    program: &Program,
    metadata: &Metadata,
    layout: &Layout,
    provided: &BTreeSet<CrateId>,
    lints: &str,
) -> File {
    let mut printer = Printer {
        program,
        text: String::new(),
        origins: Vec::new(),
        line_start: 0,
        previous: None,
    };
    printer.verbatim(program.roots[&SOLUTION].file);
    printer.extern_crates(provided);
    let mut sizes = vec![(
        program.crates[SOLUTION].package.name.to_string(),
        printer.text.len(),
    )];

    let mut notices = HashMap::new();
    for id in program.inlined() {
        let (start, library) = (printer.text.len(), &program.crates[id]);
        printer.write(
            &format!("\n{}", licence::comment(&licence::title(library))),
            None,
        );
        if !metadata.workspace_members.contains(&library.package.id)
            && let Some(notice) = licence::notice(library)
        {
            let first = *notices
                .entry(notice.clone())
                .or_insert(&library.package.name);
            let same = format!("Under the same notice as {first}.");
            printer.write(
                &licence::comment(if *first == library.package.name {
                    &notice
                } else {
                    &same
                }),
                None,
            );
        }
        printer.library(id, layout, lints);
        match sizes
            .iter_mut()
            .find(|(name, _)| *name == *library.package.name)
        {
            Some((_, size)) => *size += printer.text.len() - start,
            None => sizes.push((library.package.name.to_string(), printer.text.len() - start)),
        }
    }
    sizes.sort_by_key(|&(_, size)| std::cmp::Reverse(size));
    let provided = provided
        .iter()
        .map(|&id| program.crates[id].package.id.clone())
        .collect();
    File {
        text: printer.text,
        sizes,
        provided,
        origins: printer.origins,
    }
}

struct Printer<'a> {
    program: &'a Program<'a>,
    text: String,
    origins: Vec<Option<Origin>>,
    line_start: usize,
    /// The last token, unless other text came after it.
    previous: Option<usize>,
}

impl Printer<'_> {
    /// Appends text that starts on the given line of a file, and goes on as that file does.
    fn write(&mut self, text: &str, from: Option<(FileId, usize)>) {
        for (index, line) in text.split_inclusive('\n').enumerate() {
            if self.line_start == self.text.len() {
                self.origins.push(None);
            }
            if let (Some(origin @ None), Some((file, first))) = (self.origins.last_mut(), from) {
                let file = &self.program.files[file];
                *origin = Some(Origin {
                    file: file.path.clone(),
                    line: first + index,
                    verbatim: file.owner == SOLUTION,
                });
            }
            self.text += line;
            if line.ends_with('\n') {
                self.line_start = self.text.len();
            }
        }
        self.previous = None;
    }

    fn verbatim(&mut self, id: FileId) {
        let program = self.program;
        let (file, tokens) = (&program.files[id], &program.tokens);
        let (mut copied, mut line) = (0, 1);
        let mut at = file.tokens.start;
        while at < file.tokens.end {
            let (first, token, module) = (at, &tokens[at], program.module_files.get(&at));
            at += 1;
            if !token.removed && token.edit.is_none() && module.is_none() {
                continue;
            }
            // What was replaced goes with its edit, but a later item's removal is a cut of its own.
            let goes_on =
                |at: usize| token.removed || token.edit.is_some() && tokens[at].node == token.node;
            while at < file.tokens.end && tokens[at].removed && goes_on(at) {
                at += 1;
            }
            let mut cut = tokens.bytes(first).start..tokens.bytes(at - 1).end;
            let before = file.text[copied..cut.start].trim_end_matches([' ', '\t']);
            if token.removed
                && file.text[..copied + before.len()].ends_with('\n')
                && file.text[cut.end..].starts_with('\n')
            {
                cut = copied + before.len()..cut.end + 1;
            }
            self.write(&file.text[copied..cut.start], Some((id, line)));
            line += file.text[copied..cut.end].matches('\n').count();
            copied = cut.end;
            match module {
                _ if token.removed => {}
                Some(&module) => {
                    self.write(" {\n", None);
                    self.verbatim(module);
                    self.write("}", None);
                }
                None => self.write(token.printed(), Some((id, token.start.line))),
            }
        }
        self.write(&file.text[copied..], Some((id, line)));
    }

    /// Declares the judge's crates where edition 2015, or a library's `#[macro_use]`, needs it.
    fn extern_crates(&mut self, provided: &BTreeSet<CrateId>) {
        let program = self.program;
        let root = &program.scopes[program.roots[&SOLUTION].scope];
        for name in provided.iter().map(|&id| &program.crates[id].name) {
            if program.provided_macros.contains(name) {
                self.write(&format!("#[macro_use] extern crate {name} as _;\n"), None);
            }
            if program.editions.contains(&Edition::E2015) && !root.names.contains_key(name) {
                self.write(&format!("extern crate {name};\n"), None);
            }
        }
    }

    fn library(&mut self, id: CrateId, layout: &Layout, lints: &str) {
        let program = self.program;
        self.write(
            &format!("#[allow({lints})]mod {}{{", layout.modules[&id]),
            None,
        );
        self.compact(program.roots[&id].file);
        let root = &program.scopes[program.roots[&id].scope];
        for ((_, name), exported) in layout.macros.iter().filter(|((owner, _), _)| *owner == id) {
            let mut bound = root.names.get(name).into_iter().flatten();
            if bound.any(|it| program.as_macro(it.node).is_some()) {
                self.write(&format!("pub use crate::{exported} as {name};"), None);
            }
        }
        self.write("}\n", None);
    }

    fn compact(&mut self, id: FileId) {
        let program = self.program;
        for at in program.files[id]
            .tokens
            .clone()
            .filter(|&at| !program.tokens[at].removed)
        {
            if let Some(&module) = program.module_files.get(&at) {
                self.write("{", None);
                self.compact(module);
                self.write("}", None);
                continue;
            }
            let width = self.text.len() - self.line_start;
            match self
                .previous
                .map_or(Gap::Optional, |left| gap(&program.tokens, left, at))
            {
                Gap::Required => self.write(if width < SOFT_WIDTH { " " } else { "\n" }, None),
                Gap::Optional if width >= HARD_WIDTH => self.write("\n", None),
                Gap::Optional | Gap::Forbidden => {}
            }
            self.write(
                program.tokens[at].printed(),
                Some((id, program.tokens[at].start.line)),
            );
            self.previous = Some(at);
        }
    }
}
