//! The submission for a judge that takes C++ and no Rust: the bundle, exported and built by g++.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cargo_metadata::Edition;
use judge_bundler::File as Bundle;
use judge_cpp_export::{Build, Goal, check_target, export};

use super::compiler::{Rustc, command, configured};
use super::{Candidate, Executable, Rejected, Request, rust};
use crate::project::shell::output;

const SHOWN_SIZES: usize = 8;

pub(super) fn candidate<'a>(request: &'a Request) -> Result<Candidate<'a>> {
    let judge = request.judge;
    let rustc = Rustc::find(request)?;
    check_target(command(&rustc.path))?;
    let (gxx, version) = find_gxx(request)?;

    let binary = request.problem.binary()?;
    // The vector code alone is larger than UVa's limit.
    let (bundle, _) = rust::bundle(request, &rustc, &[binary.edition], Some("simd"))?;
    // `-DONLINE_JUDGE` means to C++ what `--cfg ONLINE_JUDGE` means to Rust.
    let defined = judge.flags.iter().filter_map(|it| it.strip_prefix("-D"));
    let build = Build {
        rustc: &|| command(&rustc.path),
        edition: binary.edition,
        goal: if request.fast {
            Goal::Speed
        } else {
            Goal::Size
        },
        cfgs: &Vec::from_iter(defined.filter_map(|it| it.split('=').next())),
    };
    let mut export = export(&bundle.text, &build).or_else(|error| {
        check_as_rust(request, &rustc, &bundle, build.edition, build.cfgs)?;
        Err(anyhow::Error::new(Rejected(format!(
            "cannot export {} as C++: {error:#}",
            request.problem.name
        ))))
    })?;
    let solution = std::fs::read_to_string(&binary.src_path)?;
    export.sizes.truncate(SHOWN_SIZES);
    let built_with = format!("g++ {version}");
    Ok(Candidate {
        text: export.text(&solution, |text| {
            judge
                .source_limit
                .is_none_or(|limit| judge_bundler::pasted_size(text) <= limit)
        }),
        extension: "cpp",
        sizes: export.sizes,
        advice: if request.fast {
            "these are bytes of machine code; without `--fast` there are fewer"
        } else {
            "these are bytes of machine code, and 3 of them take 4 in the file"
        },
        built_with: built_with.clone(),
        toolchain: format!("{} {version}", gxx.display()),
        build: Box::new(move |source| {
            let path = source.with_extension("");
            // UVa links libcrypt, which many systems lack and no export calls. An empty one will do.
            std::fs::write(source.with_file_name("libcrypt.a"), "!<arch>\n")?;
            let mut gxx = Command::new(gxx);
            gxx.arg("-L").arg(source.with_file_name(""));
            output(gxx.arg(source).args(&judge.flags).arg("-o").arg(&path))
                .map_err(|error| Rejected(format!("the file does not build: {error:#}")))?;
            Ok(vec![Executable { path, built_with }])
        }),
    })
}

/// A g++ for x86-64 Linux, and its version. Any will do, as the file holds no C++ to speak of.
fn find_gxx(request: &Request) -> Result<(PathBuf, String)> {
    const REMEDY: &str = "the proof needs a g++ for x86-64 Linux: install g++ there (WSL or a \
        container will do), or name a cross compiler in JUDGE_CXX and pass `--no-samples`";
    let gxx = configured(request, "JUDGE_CXX")?.map_or("g++".into(), |(path, _)| path);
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

/// Fails on a mistake in the solution itself, and shows it in the user's own files.
fn check_as_rust(
    request: &Request,
    rustc: &Rustc,
    bundle: &Bundle,
    edition: Edition,
    cfgs: &[&str],
) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let source = &folder.path().join("main.rs");
    std::fs::write(source, &bundle.text)?;
    let cfgs = cfgs.iter().flat_map(|cfg| ["--cfg", cfg]);
    let flags = Vec::from_iter(cfgs.chain(["--emit=metadata"]).map(OsString::from));
    rust::compile(request, rustc, bundle, source, edition, &flags).map(drop)
}
