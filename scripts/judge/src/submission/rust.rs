//! The submission for a judge that takes Rust: the bundle, built by rustc.

use std::collections::BTreeSet;
use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, thread};

use anyhow::{Context, Result, bail};
use cargo_metadata::Edition;
use itertools::Itertools;
use judge_bundler::{File, Refusal};

use super::cache::Slot;
use super::compiler::{Rustc, joined};
use super::errors::CompileErrors;
use super::provided;
use super::request::{Built, Executable, Request, marked};
use super::source::{Source, files_in};
use crate::process::build::stack_argument;
use crate::project;

pub(super) fn build(request: &Request, slot: &Slot) -> Result<Built> {
    let Request { problem, judge, .. } = request;
    let rustc = Rustc::find(request.workspace, judge, request.options.strict)?;
    let editions = judge.editions_for(problem.binary()?.edition);
    let executables = editions.iter().map(|&edition| Executable {
        path: executable(&slot.folder, edition),
        built_with: built_with(&rustc, &[edition]),
    });
    // The judge's crates that only rustc knows to be needed: the manifest lacks them, or a macro
    // names them.
    let mut missed = BTreeSet::new();
    loop {
        let mut source = Source::load(request, rustc.version_for(judge), &editions)?;
        let (bundle, file, given_up) = source.fit()?;
        let crates = &source.provided(&bundle) | &missed;
        let (compiled, same_meaning) = thread::scope(|scope| {
            let same_meaning = scope.spawn(|| bundle.check_editions(request));
            let inputs = (
                &file.text,
                &rustc.identity,
                judge,
                &editions,
                request.stack(),
            );
            let compiled = slot.build_once(inputs, executables.clone().map(|it| it.path), || {
                let mut flags = provided::arguments(request.workspace, judge, &rustc, &crates)?;
                flags.extend(judge.flags.iter().map_into());
                flags.extend(stack_argument(request.stack()).map(OsString::from));
                flags.push("--emit=link,dep-info".into());
                compile(request, &rustc, &file, &slot.folder, &editions, &flags)?;
                stands_alone(&executable(&slot.folder, editions[0]))
            });
            (compiled, same_meaning.join().expect("no panic"))
        });
        let errors = compiled.as_ref().err().and_then(|it| it.downcast_ref());
        if let Some(CompileErrors { diagnostics, .. }) = errors {
            let mut missing = project::provided::missing(judge, diagnostics);
            missing.retain(|&name| !crates.contains(name));
            if !missing.is_empty() {
                project::provided::add(problem, judge, &missing)?;
                missed.extend(missing.into_iter().map_into());
                continue;
            }
        }
        compiled.and(same_meaning)?;

        let mut notes = Vec::new();
        if !given_up.is_empty() {
            notes.push(format!("left off {} to fit", given_up.join(" and ")));
        }
        if request.options.fast {
            notes.push("`--fast` has no effect: it is for a judge that takes only C++".into());
        }
        if judge.choose_edition {
            notes.push(format!(
                "on the form, choose edition {}",
                editions[0].as_str()
            ));
        }
        return Ok(Built {
            text: marked(&file.text),
            executables: executables.collect(),
            sources: files_in(&file),
            built_with: built_with(&rustc, &editions),
            notes,
        });
    }
}

/// Builds the file in `folder` as each edition, side by side.
pub(super) fn compile(
    request: &Request,
    rustc: &Rustc,
    file: &File,
    folder: &Path,
    editions: &[Edition],
    flags: &[OsString],
) -> Result<()> {
    let source = folder.join("main.rs");
    // Older compilers reuse little, and some of them wrongly.
    let incremental = !request.options.from_scratch && rustc.version.minor >= 75;
    // Line numbers are part of a panic, so rustc reuses only code that has not moved.
    let (solution, libraries) = file.text.split_at(file.libraries_at);
    let end = solution.lines().count();
    let gap = if incremental {
        end.next_multiple_of(1000) - end
    } else {
        0
    };
    fs::write(&source, [solution, &"\n".repeat(gap), libraries].concat())?;
    let origin = |line| file.origin(if line > end + gap { line - gap } else { line });

    let compile_as = |edition: Edition| -> Result<()> {
        let executable = executable(folder, edition);
        fs::create_dir_all(executable.with_file_name(""))?;
        let mut command = rustc.command_for(&file.text, request.judge);
        command.args(["--error-format=json", "--edition", edition.as_str()]);
        if incremental {
            command.arg("-C").arg(joined(
                "incremental=",
                &executable.with_file_name("incremental"),
            ));
            // The linker would spend a third of its time on std's debug information.
            command.arg("-Cstrip=debuginfo");
        }
        command.args(flags).arg("-o").arg(executable).arg(&source);
        let done = command.output().context("cannot run rustc")?;
        if !done.status.success() {
            let built_with = built_with(rustc, &[edition]);
            let stderr = String::from_utf8_lossy(&done.stderr);
            bail!(CompileErrors::new(
                &built_with,
                &stderr,
                origin,
                &source,
                request.workspace
            ));
        }
        Ok(())
    };
    thread::scope(|scope| {
        let builds = editions
            .iter()
            .map(|&it| scope.spawn(move || compile_as(it)));
        let mut builds = builds.collect_vec().into_iter();
        builds.try_for_each(|build| build.join().expect("no panic"))
    })
}

/// Refuses a build that read a second file, which the judge does not have. The bundler cannot see
/// that if `include!` has another name.
fn stands_alone(executable: &Path) -> Result<()> {
    let rules = fs::read_to_string(executable.with_extension("d"))?;
    // rustc writes an empty rule for each file that it read, and the source comes first.
    let rules = rules.lines().filter(|line| !line.starts_with('#'));
    match rules.filter_map(|line| line.strip_suffix(':')).nth(1) {
        Some(file) => bail!(Refusal(format!(
            "the file includes {file}, which the judge does not have: call `include!`, \
             `include_str!` and `include_bytes!` by their own names"
        ))),
        None => Ok(()),
    }
}

/// Each edition has its own folder, as rustc names its temporary files after the crate.
fn executable(folder: &Path, edition: Edition) -> PathBuf {
    let name = Path::new("main").with_extension(EXE_EXTENSION);
    folder.join(edition.as_str()).join(name)
}

fn built_with(rustc: &Rustc, editions: &[Edition]) -> String {
    let editions = editions.iter().map(Edition::as_str).join(" and ");
    format!("rustc {} as edition {editions}", rustc.version)
}
