//! Runs cargo, as few times as gives each problem the build that it would get alone.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::Duration;
use std::{fmt, fs};

use anyhow::{Context, Result, anyhow};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use cargo_metadata::{CompilerMessage, Message, PackageId, Target};
use itertools::Itertools;

use super::flags::{Checks, Flags, stack_argument};
use super::freshness::{self, Sources};
use crate::process::says_disk_is_full;
use crate::project::workspace::{Problem, Workspace, cargo};
use crate::ui::terminal;

pub const ERROR_LINES: usize = 40;
/// Keeps a command line within what Windows allows.
const UNITS_AT_ONCE: usize = if cfg!(windows) { 100 } else { 1000 };

/// One executable to build.
pub struct Unit<'a> {
    pub problem: &'a Problem,
    pub target: &'a Target,
    pub flags: Flags,
}

pub struct Built {
    pub executable: PathBuf,
    pub warnings: Vec<String>,
    pub sources: Vec<PathBuf>,
}

/// The compiler refused the code. Any other error of a build is not the solution's fault.
#[derive(Debug)]
pub struct CompileError {
    shown: String,
    /// Those in the problem's own package.
    pub(super) errors: Vec<Diagnostic>,
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.shown)
    }
}

impl std::error::Error for CompileError {}

pub struct Cargo<'a> {
    workspace: &'a Workspace,
    /// Names that several targets of the workspace have. Cargo builds them all into one file.
    shared_names: HashSet<&'a str>,
}

impl<'a> Cargo<'a> {
    /// Lends out a cargo that sees every change of a source.
    pub fn with<T>(workspace: &'a Workspace, work: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let spinner = terminal::spinner("Building");
        spinner.enable_steady_tick(Duration::from_millis(100));
        let packages = workspace.metadata.packages.iter();
        let names = packages
            .flat_map(|package| &package.targets)
            .filter(|target| target.is_bin() || target.is_example())
            .map(|target| target.name.as_str());
        let cargo = Self {
            workspace,
            shared_names: names.duplicates().collect(),
        };
        let sources = Sources::before_build(workspace)?;
        let done = work(&cargo);
        sources.after_build()?;
        done
    }

    /// One result for each unit, in their order.
    pub fn build(&self, units: &[Unit]) -> Result<Vec<Result<Built>>> {
        let groups = units.iter().enumerate();
        let groups = groups.into_group_map_by(|(_, unit)| (&unit.flags, self.group(unit)));
        let mut results = Vec::new();
        for group in groups.values().flat_map(|all| all.chunks(UNITS_AT_ONCE)) {
            let (places, units): (Vec<usize>, Vec<&Unit>) = group.iter().copied().unzip();
            let log = Log::read(&self.run(&units)?)?;
            let built = units.iter().map(|unit| self.result(unit, &units, &log));
            results.extend(places.into_iter().zip(built));
        }
        results.sort_by_key(|(place, _)| *place);
        Ok(results.into_iter().map(|(_, built)| built).collect())
    }

    /// Equal for units that can be built together. Cargo gives a library the features that any of
    /// them asks for, so they must all ask for the same.
    fn group(&self, unit: &Unit) -> String {
        let package = &unit.problem.package;
        if self.is_shared(unit) || stack(unit).is_some() {
            return package.id.to_string();
        }
        format!("{:?}", (&package.dependencies, &package.features))
    }

    fn is_shared(&self, unit: &Unit) -> bool {
        self.shared_names.contains(unit.target.name.as_str())
    }

    /// A cargo that builds a package into our folder for these flags.
    pub fn command(&self, subcommand: &str, manifest: &Path, flags: &Flags) -> Command {
        let folder = freshness::build_folder(self.workspace).join(match flags.checks {
            Checks::Off => "plain",
            Checks::On => "checked",
        });
        let mut command = cargo();
        command
            .args([subcommand, "--release", "--keep-going", "--quiet"])
            .args(["--color=never", "--manifest-path"])
            .arg(manifest)
            .env("CARGO_TARGET_DIR", &folder)
            .env("CARGO_BUILD_BUILD_DIR", &folder);
        flags.apply(&mut command);
        command
    }

    /// Builds units of one group. The output is cargo's messages in JSON.
    pub fn run(&self, units: &[&Unit]) -> Result<Output> {
        let stack = stack(units[0]);
        let subcommand = if stack.is_some() { "rustc" } else { "build" };
        let manifest = self.workspace.root().join("Cargo.toml");
        let mut command = self.command(subcommand, &manifest, &units[0].flags);
        command.arg("--message-format=json");
        for Unit {
            problem, target, ..
        } in units
        {
            let kind = if target.is_bin() { "bin" } else { "example" };
            command.args(["--package", &problem.package.id.repr]);
            command.arg(format!("--{kind}={}", target.name));
        }
        command.args(stack.iter().flat_map(|argument| ["--", argument]));
        command.output().context("cannot run cargo")
    }

    fn result(&self, unit: &Unit, together: &[&Unit], log: &Log) -> Result<Built> {
        let package = &unit.problem.package.id;
        let key = (package.clone(), unit.target.name.clone());
        let Some(executable) = log.executables.get(&key) else {
            return Err(self.failure(unit, together, log));
        };
        let warnings = log.diagnostics(DiagnosticLevel::Warning, |id| id == package);
        let listed = freshness::listed_in(&executable.with_extension("d"));
        let main = unit.target.src_path.clone().into();
        Ok(Built {
            executable: match self.is_shared(unit) {
                true => set_aside(executable, unit.problem)?,
                false => executable.clone(),
            },
            warnings: warnings.filter_map(one_line).collect(),
            sources: listed.into_iter().chain([main]).unique().collect(),
        })
    }

    /// The errors of the unit's package, or else of its libraries, or else of cargo.
    fn failure(&self, unit: &Unit, together: &[&Unit], log: &Log) -> anyhow::Error {
        let package = &unit.problem.package;
        let is_library = |id: &PackageId| together.iter().all(|u| u.problem.package.id != *id);
        let errors = |wanted: &dyn Fn(&PackageId) -> bool| {
            log.diagnostics(DiagnosticLevel::Error, wanted).join("")
        };
        let errors = [errors(&|id| *id == package.id), errors(&is_library)];
        let errors = errors.iter().find(|text| !text.is_empty());
        let text = errors.unwrap_or(&log.stderr);
        let shown = terminal::head(text, ERROR_LINES);
        if says_disk_is_full(text) {
            return anyhow!("the disk is full:\n{shown}");
        }
        let own = log.diagnostics(DiagnosticLevel::Error, |id| *id == package.id);
        let compile_error = CompileError {
            shown: shown.clone(),
            errors: own.cloned().collect(),
        };
        if log.has_started {
            return compile_error.into();
        }
        // Cargo chooses versions for the whole workspace at once, and names who asked for what.
        let members = self.workspace.metadata.packages.iter();
        let blamed = members.filter_map(|member| {
            let at = text.find(&format!("`{} v{}", member.name, member.version))?;
            Some((at, member))
        });
        match blamed.min_by_key(|(at, _)| *at) {
            Some((_, member)) if member.id == package.id => compile_error.into(),
            Some((_, member)) => anyhow!(
                "the crate `{}` has a bad dependency, and cargo builds nothing until you fix {}:\n{shown}",
                member.name,
                self.workspace
                    .relative(member.manifest_path.as_ref())
                    .display(),
            ),
            None => anyhow!("cargo cannot start the build:\n{shown}"),
        }
    }
}

fn stack(unit: &Unit) -> Option<String> {
    stack_argument(unit.problem.settings.memory())
}

/// What one run of cargo said.
#[derive(Default)]
struct Log {
    executables: HashMap<(PackageId, String), PathBuf>,
    messages: Vec<CompilerMessage>,
    has_started: bool,
    stderr: String,
}

impl Log {
    fn read(output: &Output) -> Result<Self> {
        let mut log = Self {
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
            ..Self::default()
        };
        for message in Message::parse_stream(&output.stdout[..]) {
            log.has_started = true;
            match message? {
                Message::CompilerArtifact(artifact) => {
                    let key = (artifact.package_id, artifact.target.name);
                    let executable = artifact.executable.map(|path| (key, path.into()));
                    log.executables.extend(executable);
                }
                Message::CompilerMessage(message) => log.messages.push(message),
                _ => {}
            }
        }
        Ok(log)
    }

    fn diagnostics(
        &self,
        level: DiagnosticLevel,
        wanted: impl Fn(&PackageId) -> bool,
    ) -> impl Iterator<Item = &Diagnostic> {
        let messages = self.messages.iter();
        messages
            .filter(move |found| found.message.level == level && wanted(&found.package_id))
            .map(|found| &found.message)
    }
}

fn one_line(warning: &Diagnostic) -> Option<String> {
    let span = warning.spans.iter().find(|span| span.is_primary)?;
    let (file, line, column) = (&span.file_name, span.line_start, span.column_start);
    let text = format!("{file}:{line}:{column}: {}", warning.message);
    Some(terminal::head(&text, 1))
}

/// Copies an executable to where the build of another problem's namesake does not replace it.
fn set_aside(built: &Path, problem: &Problem) -> Result<PathBuf> {
    let folder = built.with_file_name(format!("{}.own", problem.name));
    copy_into(&folder, built)
}

/// Replaces the folder's file of that name, and never writes to it: it may be running, or be a
/// link to a file of cargo's.
pub fn copy_into(folder: &Path, built: &Path) -> Result<PathBuf> {
    let name = built.file_name().expect("an executable is a file");
    fs::create_dir_all(folder)?;
    let unfinished = tempfile::tempdir_in(folder)?;
    let (copy, kept) = (unfinished.path().join(name), folder.join(name));
    // A link is free, and safe, as a new build makes a new file.
    fs::hard_link(built, &copy).or_else(|_| fs::copy(built, &copy).map(drop))?;
    fs::rename(copy, &kept)?;
    Ok(kept)
}
