//! What the caller gives and gets.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use cargo_metadata::semver::Version;
use cargo_metadata::{Edition, Message, Metadata, Package};

/// The binary to bundle.
#[derive(Clone, Copy, Debug)]
pub struct Solution<'a> {
    /// With the resolved dependency graph, so not from `--no-deps`.
    pub metadata: &'a Metadata,
    pub package: &'a Package,
    pub binary: &'a cargo_metadata::Target,
}

/// What the file is built with once it is submitted.
#[derive(Clone, Debug)]
pub struct Target {
    /// The judge's compiler. A dependency whose `rust-version` is newer is refused.
    pub rustc: Version,
    /// The file has to build under each of these. Empty means the binary's own edition.
    pub editions: Vec<Edition>,
    /// The crates that the judge has, by package name. One is used instead of being inlined
    /// if its version satisfies the manifest that asks for it.
    pub provided: BTreeMap<String, Version>,
    /// What follows each `--cfg` of the judge.
    pub cfgs: Vec<String>,
    /// Features to leave off, even where they are a default: `feature` in every crate, or
    /// `package/feature` in one.
    pub without: BTreeSet<String>,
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

/// A toolchain that builds at most once.
pub struct Session<'a> {
    pub toolchain: &'a dyn Toolchain,
    messages: OnceCell<Vec<Message>>,
}

impl<'a> Session<'a> {
    pub fn new(toolchain: &'a dyn Toolchain) -> Self {
        Session {
            toolchain,
            messages: OnceCell::new(),
        }
    }

    pub fn messages(&self) -> Result<&[Message]> {
        if let Some(messages) = self.messages.get() {
            return Ok(messages);
        }
        let messages = self.toolchain.build()?;
        Ok(self.messages.get_or_init(|| messages))
    }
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

/// Where a line of a bundle comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    /// An absolute path.
    pub file: PathBuf,
    /// Counted from 1. In a compact library, the line on which the bundle's line starts.
    pub line: usize,
    /// Whether the line is the solution's, as written, so that columns hold too.
    pub verbatim: bool,
}
