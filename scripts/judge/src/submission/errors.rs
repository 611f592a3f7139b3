//! Shows rustc's errors about a bundle at their places in the user's own files.

use std::fmt;
use std::path::Path;

use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};
use itertools::Itertools;
use judge_bundler::Origin;

use crate::project::workspace::Workspace;

const SHOWN_ERRORS: usize = 5;

/// A failed run of rustc.
#[derive(Debug)]
pub struct CompileErrors {
    pub diagnostics: Vec<Diagnostic>,
    text: String,
}

impl CompileErrors {
    /// Reads what rustc printed about `source`, given the origin of each of its lines.
    pub fn new<'a>(
        built_with: &str,
        stderr: &str,
        origin: impl Fn(usize) -> Option<&'a Origin>,
        source: &Path,
        workspace: &Workspace,
    ) -> Self {
        let parse = |line| serde_json::from_str::<Diagnostic>(line).map_err(|_| line.to_owned());
        let (mut diagnostics, other): (Vec<_>, Vec<_>) =
            stderr.lines().map(parse).partition_result();
        diagnostics.retain(|it| {
            matches!(it.level, DiagnosticLevel::Error | DiagnosticLevel::Ice)
                && !it.message.starts_with("aborting due to")
        });
        let locate = |span: &DiagnosticSpan| {
            let origin =
                origin(span.line_start).filter(|_| Path::new(&span.file_name) == source)?;
            Some(place(span, origin, workspace))
        };
        let described = diagnostics.iter().map(|it| describe(it, locate));
        let text = format!(
            "the bundle does not compile with {built_with}\n\n{}",
            described.chain(other).take(SHOWN_ERRORS).join("\n\n")
        );
        Self { diagnostics, text }
    }
}

impl fmt::Display for CompileErrors {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl std::error::Error for CompileErrors {}

fn describe(error: &Diagnostic, locate: impl Fn(&DiagnosticSpan) -> Option<String>) -> String {
    let primary = error.spans.iter().find(|span| span.is_primary);
    // An error inside a macro is of most use at the call.
    let calls = std::iter::successors(primary, |span| Some(&span.expansion.as_ref()?.span));
    let mut text = format!("error: {}", error.message);
    if let Some(place) = calls.filter_map(locate).last() {
        text += &format!("\n  --> {place}");
    }
    let label = primary.and_then(|span| span.label.as_ref());
    let children = error.children.iter().map(|child| &child.message);
    for note in label.into_iter().chain(children) {
        text += &format!("\n   = {note}");
    }
    text
}

/// The file and line of a span. A line that stands as it was written is also quoted and marked.
fn place(span: &DiagnosticSpan, origin: &Origin, workspace: &Workspace) -> String {
    let mut place = format!(
        "{}:{}",
        workspace.relative(&origin.file).display(),
        origin.line
    );
    if let Some(line) = span.text.first().filter(|_| origin.verbatim) {
        let width = line.highlight_end.saturating_sub(line.highlight_start);
        place += &format!(
            ":{}\n   | {}\n   | {}{}",
            span.column_start,
            line.text.replace('\t', " "),
            " ".repeat(line.highlight_start.saturating_sub(1)),
            "^".repeat(width.max(1)),
        );
    }
    place
}
