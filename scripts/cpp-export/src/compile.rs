//! Has rustc turn the program and all that it uses of std into one object file.

use std::fs;
use std::ops::Range;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use cargo_metadata::Edition;
use proc_macro2::{TokenStream, TokenTree};

/// What the exported code runs on.
pub const TARGET: &str = "x86_64-unknown-linux-gnu";

const SMALL_STD: [(&str, &str); 5] = [
    ("lib.rs", include_str!("small_std/lib.rs")),
    ("io.rs", include_str!("small_std/io.rs")),
    ("panic.rs", include_str!("small_std/panic.rs")),
    ("floats.rs", include_str!("small_std/floats.rs")),
    ("roots.rs", include_str!("small_std/roots.rs")),
];

const ENTRY: &str = r#"
const _: () = {
    #[unsafe(export_name = "main")]
    extern "C-unwind" fn export_main() -> ! { ::std::export_finish(main()) }
};
"#;

/// What rustc optimizes for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Speed,
    Size,
}

/// How to compile a program.
pub struct Build<'a> {
    /// Makes a command that runs a current rustc.
    pub rustc: &'a (dyn Fn() -> Command + Sync),
    pub edition: Edition,
    pub goal: Goal,
    /// The names to set with `--cfg`.
    pub cfgs: &'a [&'a str],
}

/// Fails with what to install if `rustc` cannot produce code for [`TARGET`].
pub fn check_target(mut rustc: Command) -> Result<()> {
    rustc.args(["--print", "target-libdir", "--target", TARGET]);
    ensure!(
        Path::new(run(&mut rustc)?.trim_end()).is_dir(),
        "the C++ file holds x86-64 Linux code, which this rustc cannot produce yet: \
         run `rustup target add {TARGET}`"
    );
    Ok(())
}

pub fn object(source: &str, build: &Build) -> Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    let mut main = format!("{source}{ENTRY}");
    // If the source has no tokens, rustc says why.
    let tokens = source.parse().unwrap_or_default();
    for range in forced_inlining(tokens).into_iter().rev() {
        main.replace_range(range, "[inline]");
    }
    for (file, text) in SMALL_STD.into_iter().chain([("main.rs", &*main)]) {
        fs::write(folder.path().join(file), text)?;
    }
    // With relative paths, nothing of this machine gets into the code.
    let compile = |file: &str, flags: &[&str]| {
        let mut rustc = (build.rustc)();
        rustc.current_dir(&folder).arg(file).args(flags);
        rustc.args(["--target", TARGET, "-Ctarget-cpu=x86-64"]);
        rustc.args([
            "-Ccodegen-units=1",
            "--cap-lints=allow",
            "--error-format=short",
        ]);
        rustc.arg(match build.goal {
            // Level 3 makes the file larger, and it then seldom fits.
            Goal::Speed => "-Copt-level=2",
            Goal::Size => "-Copt-level=s",
        });
        run(&mut rustc)
    };
    let library = [
        "--crate-type=rlib",
        "--crate-name=small_std",
        "--edition=2024",
    ];
    compile("lib.rs", &library)?;

    let mut flags = vec!["--edition", build.edition.as_str()];
    flags.extend(["--extern", "std=libsmall_std.rlib"]);
    // A static library needs no linker, and without `link` rustc skips LTO.
    flags.extend(["--crate-type=staticlib", "--emit=obj=main.o,link"]);
    flags.extend(["-Clto=fat", "-Crelocation-model=pie", "-Crelro-level=off"]);
    flags.extend(build.cfgs.iter().flat_map(|cfg| ["--cfg", cfg]));
    compile("main.rs", &flags)?;
    Ok(fs::read(folder.path().join("main.o"))?)
}

/// Where `[inline(always)]` stands after a `#`. It would copy the fast paths of a library into
/// every caller, whatever the goal, and a judge's limit has no room for that.
fn forced_inlining(tokens: TokenStream) -> Vec<Range<usize>> {
    let (mut ranges, mut follows_hash) = (Vec::new(), false);
    for token in tokens {
        if let TokenTree::Group(group) = &token {
            if follows_hash && group.to_string().replace(' ', "") == "[inline(always)]" {
                ranges.push(group.span().byte_range());
            }
            ranges.extend(forced_inlining(group.stream()));
        }
        follows_hash = matches!(token, TokenTree::Punct(mark) if mark.as_char() == '#');
    }
    ranges
}

fn run(rustc: &mut Command) -> Result<String> {
    let done = rustc.output().context("cannot run rustc")?;
    let errors = String::from_utf8_lossy(&done.stderr);
    ensure!(done.status.success(), "rustc failed:\n{}", errors.trim());
    Ok(String::from_utf8(done.stdout)?)
}
