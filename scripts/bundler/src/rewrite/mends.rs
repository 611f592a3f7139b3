//! Brings a crate into a later edition as `cargo fix` would, with the edits that rustc gives.
//!
//! The question is about the whole crate, so its answer holds however the solution changes.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::{Result, bail};
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticSpan};

use super::lints::{CHANGES, Question, change_of, is_error, is_in_text, span_of};
use crate::model::{CrateId, Program, Session};
use crate::syntax::Tokens;

/// The lints on code that an edition no longer builds.
const SPELLINGS: [(&str, Edition); 10] = [
    ("anonymous_parameters", Edition::E2018),
    ("bare_trait_objects", Edition::E2021),
    ("ellipsis_inclusive_range_patterns", Edition::E2021),
    ("rust_2021_prelude_collisions", Edition::E2021),
    ("rust_2024_incompatible_pat", Edition::E2024),
    ("rust_2024_prelude_collisions", Edition::E2024),
    ("impl_trait_overcaptures", Edition::E2024),
    ("deprecated_safe_2024", Edition::E2024),
    ("dependency_on_unit_never_type_fallback", Edition::E2024),
    ("never_type_fallback_flowing_into_unsafe", Edition::E2024),
];

/// A crate as one text, before any edit.
struct Source {
    text: String,
    /// The index of its first token.
    first: usize,
    /// Where each token is in the text.
    bytes: Vec<Range<usize>>,
}

impl Source {
    fn new(tokens: &Tokens, range: Range<usize>) -> Source {
        let mut source = Source {
            text: String::new(),
            first: range.start,
            bytes: Vec::new(),
        };
        for token in &tokens[range] {
            source.text += &token.before;
            let start = source.text.len();
            source.text += &token.text;
            source.bytes.push(start..source.text.len());
            source.text += &token.after;
        }
        source
    }

    /// The tokens that have a byte in the range.
    fn tokens(&self, start: u32, end: u32) -> Range<usize> {
        let first = self.bytes.partition_point(|it| it.end <= start as usize);
        let end = self.bytes.partition_point(|it| it.start < end as usize);
        self.first + first..self.first + end.max(first)
    }
}

pub fn apply(program: &mut Program, cfgs: &[String], session: &Session) -> Result<()> {
    for id in program.kept_crates() {
        let changes = CHANGES.iter().map(|it| (it.lint, it.edition));
        let lints = changes
            .chain(SPELLINGS)
            .filter(|&(_, edition)| program.enters(id, edition));
        let lints: Vec<_> = lints.map(|(lint, _)| lint).collect();
        let root = &program.items[program.modules[program.root(id)].item];
        if lints.is_empty() || !root.children.iter().any(|&it| program.items[it].live) {
            continue;
        }
        let source = Source::new(&program.tokens, program.text_of(id));
        let (owner, named) = (&program.crates[id], named_dependencies(program, id));
        let externs = named
            .iter()
            .map(|&(name, it)| (name.clone(), program.crates[it].package.id.clone()));
        let question = Question {
            edition: owner.edition,
            is_library: true,
            lints,
            cfgs: cfgs.to_vec(),
            externs: externs.collect(),
        };
        let answer = question.ask(&source.text, dependency_texts(program, id), session)?;
        let mut done = BTreeSet::new();
        for diagnostic in &answer {
            mend(program, &source, diagnostic, &mut done)?;
        }
    }
    Ok(())
}

/// Those that the crate's text, or a macro in it, could need.
fn named_dependencies<'p>(program: &'p Program, id: CrateId) -> Vec<(&'p String, CrateId)> {
    let all = program.crates[id]
        .dependencies
        .iter()
        .map(|(name, &it)| (name, it));
    all.filter(|&(name, it)| {
        program.crates[it].root.is_some() || program.tokens.contains(program.text_of(id), name)
    })
    .collect()
}

/// The text of each dependency that the user can edit.
fn dependency_texts(program: &Program, id: CrateId) -> Vec<String> {
    let mut ids = vec![id];
    let mut next = 0;
    while let Some(&user) = ids.get(next) {
        let new = program.crates[user]
            .dependencies
            .values()
            .filter(|it| !ids.contains(it));
        ids.extend(new.copied().collect::<Vec<_>>());
        next += 1;
    }
    let editable = ids[1..].iter().filter(|&&it| {
        program.crates[it].root.is_some() && program.crates[it].package.source.is_none()
    });
    editable
        .map(|&it| Source::new(&program.tokens, program.text_of(it)).text)
        .collect()
}

/// `done` holds the edits that are made, since each expansion of a macro asks for the same.
fn mend(
    program: &mut Program,
    source: &Source,
    diagnostic: &Diagnostic,
    done: &mut BTreeSet<(u32, u32)>,
) -> Result<()> {
    let Some(at) = span_of(diagnostic).map(|it| source.tokens(it.byte_start, it.byte_end).start)
    else {
        return Ok(());
    };
    let at = at.min(source.first + source.bytes.len() - 1);
    if is_error(diagnostic) {
        let reason = format!(
            "this does not build in its own edition: {}",
            diagnostic.message
        );
        bail!(program.refuse(at, &reason));
    }
    if program.tokens[at].removed {
        return Ok(());
    }
    let change = change_of(diagnostic);
    let mut suggestions = diagnostic
        .children
        .iter()
        .map(|it| &it.spans)
        .filter(|spans| {
            // An edit that may be wrong is good enough where the compiler will say if it is.
            let is_sure = |it: &DiagnosticSpan| {
                it.suggestion_applicability == Some(Applicability::MachineApplicable)
            };
            !spans.is_empty()
                && spans.iter().all(|it| {
                    is_in_text(it)
                        && it.suggested_replacement.is_some()
                        && (is_sure(it) || change.is_none())
                })
        });
    match (suggestions.next(), change) {
        (Some(spans), _) => {
            for span in spans
                .iter()
                .filter(|it| done.insert((it.byte_start, it.byte_end)))
            {
                let text = span.suggested_replacement.as_deref().unwrap_or_default();
                edit(
                    &mut program.tokens,
                    source,
                    span.byte_start,
                    span.byte_end,
                    text,
                );
            }
        }
        (None, Some(change)) => bail!(program.refuse(at, change.advice)),
        (None, None) => {}
    }
    Ok(())
}

fn edit(tokens: &mut Tokens, source: &Source, start: u32, end: u32, text: &str) {
    let range = source.tokens(start, end);
    let first = &source.bytes[range.start - source.first];
    if range.is_empty() {
        return if first.start == start as usize {
            tokens[range.start].prefix(text)
        } else {
            tokens[range.start - 1].suffix(text)
        };
    }
    // An edit may take only a part of a token, such as one half of `&&`.
    let last = &source.bytes[range.end - 1 - source.first];
    let head = source
        .text
        .get(first.start..start as usize)
        .unwrap_or_default();
    let tail = source.text.get(end as usize..last.end).unwrap_or_default();
    match format!("{head}{text}{tail}") {
        text if text.is_empty() => tokens.remove(range),
        text => tokens.replace(range, text),
    }
}
