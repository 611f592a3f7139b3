//! The submission for a judge that takes Rust: the bundle, built by rustc.

use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::path::Path;
use std::thread;

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};
use cargo_metadata::{Edition, MetadataCommand, Package};
use itertools::Itertools;
use judge_bundler::{File as Bundle, Layout, Solution, Target, Toolchain, Version};

use super::compiler::{Rustc, command};
use super::{Candidate, Executable, Rejected, Request, provided};
use crate::process::build::stack_argument;

const SHOWN_ERRORS: usize = 5;

pub(super) fn candidate<'a>(request: &'a Request) -> Result<Candidate<'a>> {
    let judge = request.judge;
    let rustc = Rustc::find(request)?;
    let editions = judge.editions_for(request.problem.binary()?.edition);
    let (bundle, used) = bundle(request, &rustc, &editions, None)?;
    Ok(Candidate {
        text: bundle.text.clone(),
        extension: "rs",
        sizes: bundle.sizes.clone(),
        advice: "`--without FEATURE` leaves out a library's feature, such as judge-io's `simd`",
        built_with: built_with(&rustc, &editions),
        toolchain: format!("{} {editions:?}", rustc.identity),
        build: Box::new(move |source| {
            let mut flags = provided::arguments(request, &rustc, &used)?;
            flags.extend(judge.flags.iter().map(OsString::from));
            flags.extend(stack_argument(request.stack()).map(OsString::from));
            let compile = |edition| compile(request, &rustc, &bundle, source, edition, &flags);
            thread::scope(|scope| {
                let builds = editions
                    .iter()
                    .map(|&edition| scope.spawn(move || compile(edition)));
                let builds = builds.collect_vec().into_iter();
                builds
                    .map(|build| build.join().expect("no panic"))
                    .collect()
            })
        }),
    })
}

/// The bundle, also without the feature `left_out`, and the judge's own crates that it uses.
pub fn bundle(
    request: &Request,
    rustc: &Rustc,
    editions: &[Edition],
    left_out: Option<&str>,
) -> Result<(Bundle, Vec<Package>)> {
    let judge = request.judge;
    let metadata = MetadataCommand::new().exec()?;
    for feature in request.without {
        let mut packages = metadata.packages.iter();
        ensure!(
            packages.any(|package| package.features.contains_key(feature)),
            "`--without`: no crate has a feature named {feature:?}"
        );
    }
    let crates = judge.crates.iter();
    let target = Target {
        rustc: match judge.toolchain() {
            Some(release) => Version::new(release.major, release.minor, 0),
            None => rustc.version.clone(),
        },
        editions: editions.to_vec(),
        provided: crates
            .map(|(name, entry)| (name.clone(), entry.version.clone()))
            .collect(),
        cfgs: Vec::new(),
        without: request
            .without
            .iter()
            .cloned()
            .chain(left_out.map(String::from))
            .collect(),
    };
    let package = &metadata[&request.problem.package.id];
    let solution = Solution {
        metadata: &metadata,
        package,
        binary: request.problem.binary()?,
    };
    let bundle = judge_bundler::bundle(&solution, &target, request)
        .map_err(|error| Rejected(format!("{error:#}")))?;
    let used = bundle
        .provided
        .iter()
        .map(|id| metadata[id].clone())
        .collect();
    Ok((bundle.file(Layout::Indented), used))
}

impl Toolchain for Request<'_> {
    fn rustc(&self) -> std::process::Command {
        command("rustc")
    }

    fn build(&self) -> Result<Vec<cargo_metadata::Message>> {
        let mut check = crate::project::workspace::cargo();
        check.args([
            "check",
            "--message-format=json",
            "-p",
            &self.problem.package.name,
        ]);
        let messages = crate::project::shell::output(&mut check)?;
        Ok(cargo_metadata::Message::parse_stream(messages.as_bytes()).try_collect()?)
    }

    fn cache(&self) -> Result<std::path::PathBuf> {
        super::cache::folder(self.workspace, "lints")
    }
}

fn built_with(rustc: &Rustc, editions: &[Edition]) -> String {
    let editions = editions.iter().map(Edition::as_str).join(" and ");
    format!("rustc {} as edition {editions}", rustc.version)
}

pub(super) fn compile(
    request: &Request,
    rustc: &Rustc,
    bundle: &Bundle,
    source: &Path,
    edition: Edition,
    flags: &[OsString],
) -> Result<Executable> {
    // Editions build side by side, and rustc names its temporary files after the crate.
    let folder = source.with_file_name(edition.as_str());
    std::fs::create_dir(&folder)?;
    let path = folder.join("main").with_extension(EXE_EXTENSION);
    let mut command = command(&rustc.path);
    command.args(["--error-format=json", "--edition", edition.as_str()]);
    command.args(flags).arg("-o").arg(&path).arg(source);
    let done = command.output().context("cannot run rustc")?;
    let built_with = built_with(rustc, &[edition]);
    if !done.status.success() {
        let stderr = String::from_utf8_lossy(&done.stderr);
        let locate = |span: &DiagnosticSpan| locate(span, source, bundle, request.workspace.root());
        let errors = stderr.lines().filter_map(|line| describe(line, &locate));
        bail!(Rejected(format!(
            "the bundle does not compile with {built_with}\n\n{}",
            errors.take(SHOWN_ERRORS).join("\n\n")
        )));
    }
    Ok(Executable { path, built_with })
}

/// One line of rustc's output as the user should see it, unless it is no error.
fn describe(line: &str, locate: &impl Fn(&DiagnosticSpan) -> Option<Place>) -> Option<String> {
    let Ok(diagnostic) = serde_json::from_str::<Diagnostic>(line) else {
        return Some(line.into());
    };
    let is_error = matches!(
        diagnostic.level,
        DiagnosticLevel::Error | DiagnosticLevel::Ice
    );
    if !is_error || diagnostic.message.starts_with("aborting due to") {
        return None;
    }
    let primary = diagnostic.spans.iter().find(|span| span.is_primary);
    // An error inside a macro is of most use at the call.
    let calls = std::iter::successors(primary, |span| Some(&span.expansion.as_ref()?.span));
    let mut text = format!("error: {}", diagnostic.message);
    if let Some(place) = calls.filter_map(locate).last() {
        text += &format!("\n  --> {}{}", place.position, place.excerpt);
    }
    let label = primary.and_then(|span| span.label.as_ref());
    let children = diagnostic.children.iter().map(|child| &child.message);
    for note in label.into_iter().chain(children) {
        text += &format!("\n   = {note}");
    }
    Some(text)
}

struct Place {
    position: String,
    /// The line with a marker under it; nothing for a line of a compacted library.
    excerpt: String,
}

/// Where a span of the bundle lies in the user's own files.
fn locate(span: &DiagnosticSpan, source: &Path, bundle: &Bundle, root: &Path) -> Option<Place> {
    let origin = bundle
        .origin(span.line_start)
        .filter(|_| Path::new(&span.file_name) == source)?;
    let file = origin.file.strip_prefix(root).unwrap_or(&origin.file);
    let mut place = Place {
        position: format!("{}:{}", file.display(), origin.line),
        excerpt: String::new(),
    };
    if let Some(line) = span.text.first().filter(|_| origin.verbatim) {
        let indent = " ".repeat(line.highlight_start.saturating_sub(1));
        let marker = "^".repeat(
            line.highlight_end
                .saturating_sub(line.highlight_start)
                .max(1),
        );
        place.position += &format!(":{}", span.column_start);
        place.excerpt = format!(
            "\n   | {}\n   | {indent}{marker}",
            line.text.replace('\t', " ")
        );
    }
    Some(place)
}
