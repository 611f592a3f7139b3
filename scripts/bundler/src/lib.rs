//! Turns a crate and its libraries into one source file. `docs/bundler.md` tells how.

mod cfg;
mod crates;
mod edition_2015;
mod editions;
mod embed;
mod generated;
mod header;
mod imports;
mod infer;
mod items;
mod licence;
mod lints;
mod load;
mod macro_rules;
mod paths;
mod print;
mod program;
mod prune;
mod relocate;
mod resolve;
mod roles;
mod shake;
mod shorten;
mod spacing;
mod template;
mod tokens;
mod vocabulary;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, bail};
pub use cargo_metadata::Edition;
pub use cargo_metadata::semver::Version;
use cargo_metadata::{Message, Metadata, Package, PackageId};

use crate::crates::SOLUTION;

/// The binary to bundle.
#[derive(Clone, Copy, Debug)]
pub struct Solution<'a> {
    /// With the resolved dependency graph, so not from `--no-deps`.
    pub metadata: &'a Metadata,
    pub package: &'a Package,
    pub binary: &'a cargo_metadata::Target,
}

/// The user's own Rust, which knows what the sources do not show.
pub trait Toolchain: Sync {
    /// The compiler that Cargo uses.
    fn rustc(&self) -> Command;
    /// Builds the solution, and returns Cargo's messages. Most bundles do not need them.
    fn build(&self) -> Result<Vec<Message>>;
    /// A folder in which to remember the compiler's answers.
    fn cache(&self) -> Result<PathBuf>;
}

/// The error for a crate that cannot be bundled. Any other error is a failure to run.
#[derive(Debug)]
pub struct Refusal(pub String);

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Refusal {}

/// How the libraries are laid out. The solution always stays as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Indented,
    Flat,
    Compact,
}

/// A solution with the parts of its libraries that it needs.
#[derive(Clone, Debug)]
pub struct Bundle {
    /// The judge's own crates that the file names.
    pub provided: Vec<PackageId>,
    /// Features that are on and that change no result, as `crate/feature`.
    pub optional: Vec<String>,
    file: File,
}

impl Bundle {
    pub fn file(&self, _: Layout) -> File {
        self.file.clone()
    }

    pub fn check_editions(&self, _: &dyn Toolchain) -> Result<()> {
        Ok(())
    }
}

/// What the file is built with once it is submitted.
#[derive(Clone, Debug)]
pub struct Target {
    /// The judge's compiler. A dependency whose `rust-version` is newer is refused.
    pub rustc: Version,
    /// The file has to build under each of these. Empty means the package's own edition.
    pub editions: Vec<Edition>,
    /// The crates that the judge has, by package name. One is used instead of being inlined
    /// if its version satisfies the manifest that asks for it.
    pub provided: BTreeMap<String, Version>,
    /// What follows each `--cfg` of the judge.
    pub cfgs: Vec<String>,
    /// Features to leave off in every inlined crate, even where they are a default.
    pub without: BTreeSet<String>,
}

/// One source file, and what went into it.
#[derive(Clone, Debug)]
pub struct File {
    /// The solution as it was written, then its libraries. Lines end in `\n`.
    pub text: String,
    /// The bytes of `text` that each package takes, the solution included, largest first.
    pub sizes: Vec<(String, usize)>,
    /// The judge's own crates that `text` names. Each needs `--extern NAME=RLIB`, where
    /// `NAME` is the library's name.
    provided: Vec<PackageId>,
    origins: Vec<Option<Origin>>,
}

/// Where a line of a bundle comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    /// An absolute path.
    pub file: PathBuf,
    /// Counted from 1. In a compacted library, the line on which the bundle's line starts.
    pub line: usize,
    /// Whether the line is the solution's, as written, so that columns hold too.
    pub verbatim: bool,
}

impl File {
    /// The source of a line of [`File::text`], counted from 1, unless the bundler wrote it.
    pub fn origin(&self, line: usize) -> Option<&Origin> {
        self.origins.get(line.checked_sub(1)?)?.as_ref()
    }
}

/// Bundles the binary of `package`. `metadata` must hold the resolved dependency graph, so it
/// cannot come from `--no-deps`. Runs no other program and writes no file.
///
/// # Errors
/// A message for the user (print it with `{:#}`) if a source file is missing or does not parse,
/// or a dependency needs a newer compiler, is a procedural macro or has a build script.
pub fn bundle(solution: &Solution, target: &Target, _: &dyn Toolchain) -> Result<Bundle> {
    let file = write(solution.metadata, solution.package, target)
        .map_err(|error| Refusal(format!("{error:#}")))?;
    Ok(Bundle {
        provided: file.provided.clone(),
        optional: Vec::new(),
        file,
    })
}

fn write(metadata: &Metadata, package: &Package, target: &Target) -> Result<File> {
    let crates = crates::resolve(metadata, package, target)?;
    crates[SOLUTION].check_inlinable(SOLUTION, target)?;
    let mut editions = target.editions.clone();
    editions.extend(editions.is_empty().then_some(crates[SOLUTION].edition));

    let mut program = load::load(crates, editions)?;
    program.resolve_imports();
    program.declare_generated_items();
    program.resolve_imports();
    shake::cut_unreached_rules(&mut program);
    let facts = infer::infer(&program);
    let provided = shake::shake(&mut program, &facts);
    for id in program.inlined() {
        program.crates[id].check_inlinable(id, target)?;
    }
    program.prune();
    if let Some((token, error)) = program
        .faults
        .iter()
        .find(|(at, _)| !program.tokens[*at].removed)
    {
        bail!("{}: {error:#}", program.place(*token));
    }
    shorten::shorten(&mut program, &facts, &provided);
    let layout = relocate::relocate(&mut program);
    editions::adapt(&mut program, &facts, &target.rustc);
    imports::merge(&mut program);
    let lints = lints::to_allow(&mut program);
    Ok(print::print(&program, metadata, &layout, &provided, &lints))
}

/// The bytes that a judge receives: a browser sends each line break of a pasted file as CRLF.
pub fn pasted_size(text: &str) -> usize {
    text.len() + text.matches('\n').count()
}
