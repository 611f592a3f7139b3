//! Asks rustc's migration lints about what changes between editions and depends on types.

use std::ffi::OsString;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};
use cargo_metadata::{Edition, Message, PackageId};

use crate::model::{CrateId, ItemKind, Origin, Program, Refusal, Session, place};
use crate::shake::Usage;
use crate::syntax::Kind;

const FILE_NAME: &str = "main.rs";

/// A change of edition that can change what a program does.
pub(super) struct Change {
    pub lint: &'static str,
    pub edition: Edition,
    pub advice: &'static str,
}

pub(super) const CHANGES: [Change; 4] = [
    Change {
        lint: "rust_2021_incompatible_closure_captures",
        edition: Edition::E2021,
        advice: "this closure captures a whole variable before edition 2021, and only its fields since; move those fields into variables before the closure",
    },
    Change {
        lint: "array_into_iter",
        edition: Edition::E2021,
        advice: "`into_iter()` on an array gives references before edition 2021, and values since; write `.iter()` or `.iter().cloned()`",
    },
    Change {
        lint: "boxed_slice_into_iter",
        edition: Edition::E2024,
        advice: "`into_iter()` on a boxed slice gives references before edition 2024, and values since; write `.iter()` or `.into_vec().into_iter()`",
    },
    Change {
        lint: "tail_expr_drop_order",
        edition: Edition::E2024,
        advice: "a temporary in this last expression is dropped after the block's variables before edition 2024, and before them since; write `let result = …; result`",
    },
];

/// One run of rustc.
#[derive(Clone, Debug, Hash)]
pub(super) struct Question {
    pub edition: Edition,
    pub is_library: bool,
    pub lints: Vec<&'static str>,
    pub cfgs: Vec<String>,
    /// The crates that the text names, which Cargo has built.
    pub externs: Vec<(String, PackageId)>,
}

impl Question {
    /// `context` is whatever else the answer depends on.
    pub fn ask(
        &self,
        text: &str,
        context: impl Hash,
        session: &Session,
    ) -> Result<Vec<Diagnostic>> {
        let mut hasher = DefaultHasher::new();
        (self, text, context).hash(&mut hasher);
        let cache = session.toolchain.cache()?;
        let remembered = cache.join(format!("{:016x}.json", hasher.finish()));
        if let Ok(json) = std::fs::read(&remembered)
            && let Ok(answer) = serde_json::from_slice(&json)
        {
            return Ok(answer);
        }
        let folder = tempfile::tempdir_in(cache)?;
        std::fs::write(folder.path().join(FILE_NAME), text)?;
        let mut rustc = session.toolchain.rustc();
        rustc.args([
            "--emit=metadata",
            "--error-format=json",
            "--cap-lints=allow",
            "-Cdebug-assertions=off",
        ]);
        rustc.args([
            "--edition",
            self.edition.as_str(),
            "--crate-type",
            if self.is_library { "lib" } else { "bin" },
        ]);
        rustc.args(self.lints.iter().flat_map(|lint| ["--force-warn", lint]));
        rustc.args(self.cfgs.iter().flat_map(|cfg| ["--cfg", cfg]));
        rustc
            .args(self.extern_arguments(session)?)
            .arg("--out-dir")
            .arg(folder.path());
        let done = rustc
            .arg(folder.path().join(FILE_NAME))
            .output()
            .context("cannot run rustc")?;

        let stderr = String::from_utf8_lossy(&done.stderr);
        let mut answer: Vec<Diagnostic> = stderr
            .lines()
            .filter_map(|it| serde_json::from_str(it).ok())
            .collect();
        answer.retain(|it| !it.spans.is_empty());
        ensure!(
            done.status.success() || answer.iter().any(is_error),
            "rustc failed:\n{stderr}"
        );
        if done.status.success() {
            let written = folder.path().join("answer");
            std::fs::write(&written, serde_json::to_vec(&answer)?)?;
            std::fs::rename(written, remembered)?;
        }
        Ok(answer)
    }

    fn extern_arguments(&self, session: &Session) -> Result<Vec<OsString>> {
        if self.externs.is_empty() {
            return Ok(Vec::new());
        }
        let mut arguments = Vec::new();
        for message in session.messages()? {
            let Message::CompilerArtifact(artifact) = message else {
                continue;
            };
            let is_library = !artifact.target.is_custom_build()
                && artifact.executable.is_none()
                && !artifact.target.is_bin();
            let mut files = artifact.filenames.iter().filter(|_| is_library);
            let Some(file) = files.rfind(|it| {
                matches!(
                    it.extension(),
                    Some("rmeta" | "rlib" | "so" | "dylib" | "dll")
                )
            }) else {
                continue;
            };
            // A crate that a build script uses too is built twice, and the solution's comes last.
            for (name, _) in self
                .externs
                .iter()
                .filter(|(_, id)| *id == artifact.package_id)
            {
                let option = format!("--extern={name}=");
                arguments.retain(|it: &String| !it.starts_with(&option));
                arguments.push(format!("{option}{file}"));
            }
            let folder = format!("-Ldependency={}", file.with_file_name(""));
            if !arguments.contains(&folder) {
                arguments.push(folder);
            }
        }
        Ok(arguments.into_iter().map(OsString::from).collect())
    }
}

pub(super) fn is_error(diagnostic: &Diagnostic) -> bool {
    diagnostic.level == DiagnosticLevel::Error
}

/// Where a diagnostic is in the text that was asked about.
pub(super) fn span_of(diagnostic: &Diagnostic) -> Option<&DiagnosticSpan> {
    let primary = diagnostic.spans.iter().find(|span| span.is_primary);
    let mut calls = std::iter::successors(primary, |span| Some(&span.expansion.as_ref()?.span));
    calls.find(|span| is_in_text(span))
}

pub(super) fn is_in_text(span: &DiagnosticSpan) -> bool {
    span.file_name.ends_with(FILE_NAME)
}

/// The change that a diagnostic is about, unless it only might matter.
pub(super) fn change_of(diagnostic: &Diagnostic) -> Option<&'static Change> {
    let change = CHANGES.iter().find(|it| {
        diagnostic
            .code
            .as_ref()
            .is_some_and(|code| code.code == it.lint)
    })?;
    // rustc shows the destructor of each value that has one, and none for a type parameter.
    let destructors = diagnostic
        .children
        .iter()
        .filter_map(|it| it.message.strip_suffix(" invokes this custom destructor"));
    let mut values: Vec<_> = destructors.collect();
    values.dedup();
    (change.lint != "tail_expr_drop_order" || values.len() > 1).then_some(change)
}

/// The questions about a whole bundle. They cover what no crate shows when it is built by itself:
/// code of a later edition than the judge's, and a macro that only another crate expands.
#[derive(Clone, Debug)]
pub struct Check {
    /// Each with whether the bundle has to build for it.
    questions: Vec<(Question, bool)>,
    editions: Vec<Edition>,
    /// The generic code of the crates that have no destructor of their own.
    generic: Vec<(PathBuf, RangeInclusive<usize>)>,
}

impl Check {
    pub fn new(program: &Program, usage: &Usage, cfgs: &[String]) -> Check {
        let crates = program.kept_crates();
        let mut editions = Vec::new();
        if crates
            .iter()
            .any(|&id| CHANGES.iter().any(|it| program.leaves(id, it.edition)))
        {
            editions.extend(program.editions.iter().min().map(|&it| (it, true)));
        }
        let tokens = &program.tokens;
        let is_suspect = |at: usize| {
            tokens.is(at, "move") || tokens.is(at, "into_iter") && tokens.follows(at, ".")
        };
        for &(item, module) in &usage.sites {
            let owner = program.owner(item);
            if owner != program.modules[module].owner
                && CHANGES.iter().any(|it| program.enters(owner, it.edition))
                && program.own_tokens(item).any(is_suspect)
            {
                editions.push((program.crates[owner].edition.max(Edition::E2018), false));
            }
        }
        editions.sort_by_key(|&(edition, is_strict)| (edition, !is_strict));
        editions.dedup_by_key(|(edition, _)| *edition);
        let provided = usage.provided.iter().map(|&id| &program.crates[id]);
        let externs: Vec<_> = provided
            .map(|it| (it.name.clone(), it.package.id.clone()))
            .collect();
        let question = |edition| Question {
            edition,
            is_library: false,
            lints: CHANGES.iter().map(|it| it.lint).collect(),
            cfgs: cfgs.to_vec(),
            externs: externs.clone(),
        };
        let leaving = crates
            .into_iter()
            .filter(|&id| program.leaves(id, Edition::E2021));
        Check {
            questions: editions
                .into_iter()
                .map(|(edition, is_strict)| (question(edition), is_strict))
                .collect(),
            editions: program.editions.clone(),
            generic: leaving.flat_map(|id| generic_lines(program, id)).collect(),
        }
    }

    /// `source` tells where a line of the text comes from, and in which edition that is written.
    pub fn run<'a>(
        &self,
        text: &str,
        source: impl Fn(usize) -> Option<&'a (Origin, Edition)>,
        session: &Session,
    ) -> Result<()> {
        for (question, is_strict) in &self.questions {
            for diagnostic in question.ask(text, (), session)? {
                let Some((origin, own)) = span_of(&diagnostic).and_then(|it| source(it.line_start))
                else {
                    continue;
                };
                let place = place(&origin.file, origin.line);
                if is_error(&diagnostic) && *is_strict {
                    bail!(Refusal(format!(
                        "{place}: this does not build in edition {}: {}",
                        question.edition, diagnostic.message
                    )));
                }
                let is_generic = self
                    .generic
                    .iter()
                    .any(|(file, lines)| *file == origin.file && lines.contains(&origin.line));
                if let Some(change) = change_of(&diagnostic)
                    && self
                        .editions
                        .iter()
                        .any(|&it| (it >= change.edition) != (*own >= change.edition))
                    && !(is_generic && change.lint == CHANGES[0].lint)
                {
                    bail!(Refusal(format!("{place}: {}", change.advice)));
                }
            }
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.questions.is_empty()
    }
}

/// The lint on closures does not tell a destructor from a type parameter that might have one.
fn generic_lines(program: &Program, id: CrateId) -> Vec<(PathBuf, RangeInclusive<usize>)> {
    let tokens = &program.tokens;
    if program
        .kept_tokens(id)
        .into_iter()
        .any(|at| tokens.is(at, "Drop"))
    {
        return Vec::new();
    }
    let items = program
        .items
        .iter()
        .filter(|it| it.live && program.modules[it.module].owner == id);
    let generic = items.filter(|item| {
        let open = item.extent.keyword
            + if matches!(item.kind, ItemKind::Impl) {
                1
            } else {
                2
            };
        matches!(item.kind, ItemKind::Trait)
            || tokens.is(open, "<")
                && tokens
                    .onwards(open)
                    .take_while(|&at| !tokens.is(at, ">"))
                    .any(|at| tokens.has_kind(at, Kind::Name))
    });
    let lines = |first: usize, last: usize| {
        (
            program.files[tokens[first].file].path.clone(),
            tokens[first].line..=tokens[last].line,
        )
    };
    generic
        .map(|it| lines(it.extent.keyword, it.extent.whole.end - 1))
        .collect()
}
