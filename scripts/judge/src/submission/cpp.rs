//! The submission for a judge that takes C++ and no Rust: the bundle, exported and built by g++.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use judge_bundler::{Layout, Refusal};
use judge_cpp_export::{Build, Goal, check_target, export};

use super::cache::Slot;
use super::compiler::{Rustc, command, configured};
use super::request::{Built, Executable, Request, marked};
use super::rust;
use super::source::{Source, files_in};
use crate::project::shell::output;

const SHOWN_SIZES: usize = 8;

pub(super) fn build(request: &Request, slot: &Slot) -> Result<Built> {
    let Request { judge, options, .. } = request;
    let rustc = Rustc::find(request.workspace, judge, options.strict)?;
    check_target(command(&rustc.path))?;
    let (gxx, version) = find_gxx(request)?;
    let mut notes = Vec::new();
    if options.compact {
        notes.push("`--compact` has no effect: it is for a judge that takes Rust".into());
    }
    let (text, sources) = exported(request, &rustc, &mut notes)?;

    let source = slot.folder.join("main.cpp");
    let path = source.with_extension("");
    slot.build_once((&text, &gxx, &version, judge), [&path], || {
        fs::write(&source, &text)?;
        // UVa links libcrypt, which many systems lack and no export calls. An empty one will do.
        fs::write(slot.folder.join("libcrypt.a"), "!<arch>\n")?;
        let mut gxx = Command::new(&gxx);
        gxx.arg("-L").arg(&slot.folder).envs(&judge.env);
        output(gxx.arg(&source).args(&judge.flags).arg("-o").arg(&path))
            .map_err(|error| Refusal(format!("the file does not build: {error:#}")))?;
        Ok(())
    })?;
    let built_with = format!("g++ {version}");
    Ok(Built {
        text,
        executables: vec![Executable {
            path,
            built_with: built_with.clone(),
        }],
        sources,
        built_with,
        notes,
    })
}

/// The C++ file, within the source limit, and the files that it was made from.
fn exported(
    request: &Request,
    rustc: &Rustc,
    notes: &mut Vec<String>,
) -> Result<(String, Vec<PathBuf>)> {
    let Request { problem, judge, .. } = request;
    let binary = problem.binary()?;
    let editions = [binary.edition];
    let mut source = Source::load(request, rustc.version.clone(), &editions)?;
    // The vector code alone is larger than UVa's limit.
    source.leave_off("judge-io/simd");
    let bundle = source.bundle()?;
    let file = bundle.file(Layout::Indented);
    let goal = if request.options.fast {
        Goal::Speed
    } else {
        Goal::Size
    };
    let cfgs = judge.cfgs();
    let mut build = Build {
        rustc: &|| rustc.command_for(&file.text, judge),
        edition: binary.edition,
        goal,
        cfgs: &Vec::from_iter(cfgs.iter().map(String::as_str)),
    };
    let mut exported = export(&file.text, &build).or_else(|error| {
        // A mistake in the solution itself is shown in the user's own files.
        let flags = build.cfgs.iter().flat_map(|cfg| ["--cfg", cfg]);
        let flags = Vec::from_iter(flags.chain(["--emit=metadata"]).map(OsString::from));
        let scratch = tempfile::tempdir()?;
        rust::compile(request, rustc, &file, scratch.path(), &editions, &flags)?;
        bail!(Refusal(format!(
            "cannot export {} as C++: {error:#}",
            problem.name
        )))
    })?;
    bundle.check_editions(request)?;

    let solution = fs::read_to_string(&binary.src_path)?;
    if goal == Goal::Speed && !request.fits(&exported.text("", |_| false)) {
        notes.push("left off `--fast` to fit".into());
        build.goal = Goal::Size;
        exported = export(&file.text, &build)?;
    }
    let text = exported.text(&solution, |text| request.fits(text));
    if !request.fits(&text) {
        let largest = &exported.sizes[..exported.sizes.len().min(SHOWN_SIZES)];
        let advice = "These are bytes of machine code; 4 of them take about 5 in the file.";
        bail!(request.too_large(&text, largest, advice));
    }
    Ok((marked(&text), files_in(&file)))
}

/// A g++ for x86-64 Linux, and its version. Any will do, as the file holds no C++ to speak of.
fn find_gxx(request: &Request) -> Result<(PathBuf, String)> {
    const REMEDY: &str = "the check needs a g++ for x86-64 Linux: install g++ there (WSL or a \
        container will do), or name a cross compiler in JUDGE_CXX and pass `--no-samples`";
    let gxx = configured(request.workspace, request.judge, "JUDGE_CXX")?;
    let gxx = gxx.map_or("g++".into(), |(path, _)| path);
    let ask = |flags: &[&str]| output(Command::new(&gxx).args(flags)).context(REMEDY);
    let machine = ask(&["-dumpmachine"])?;
    ensure!(
        machine.starts_with("x86_64") && machine.contains("linux"),
        "{} builds for {machine}, and {REMEDY}",
        gxx.display()
    );
    let version = ask(&["-dumpfullversion", "-dumpversion"])?;
    Ok((gxx, version))
}
