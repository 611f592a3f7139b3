//! Builds and runs programs both ways.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Output};

use anyhow::Result;
use cargo_metadata::Edition;
use judge_cpp_export::{Build, Export, Goal};
use tempfile::TempDir;

pub fn export_as(source: &str, edition: Edition, goal: Goal) -> Result<Export> {
    let build = Build {
        rustc: &|| Command::new("rustc"),
        edition,
        goal,
        cfgs: &[],
    };
    judge_cpp_export::export(source, &build)
}

pub fn export(source: &str) -> Result<Export> {
    export_as(source, Edition::E2021, Goal::Size)
}

pub fn gxx() -> OsString {
    std::env::var_os("JUDGE_CXX").unwrap_or("g++".into())
}

/// What the command prints. It must succeed without a warning.
#[track_caller]
pub fn quietly(command: &mut Command) -> String {
    let done = command.output().unwrap();
    let stderr = String::from_utf8_lossy(&done.stderr);
    assert!(done.status.success() && stderr.is_empty(), "{stderr}");
    String::from_utf8(done.stdout).unwrap()
}

pub struct Program(TempDir);

impl Program {
    pub fn rust(source: &str) -> Self {
        let flags = ["-O", "--edition=2021", "-Awarnings"];
        Self::build("rustc".into(), "main.rs", source, &flags)
    }

    /// Built with UVa's flags, as a PIE and as a plain executable.
    pub fn cpp(source: &str) -> [Self; 2] {
        [["-fpie", "-pie"], ["-fno-pie", "-no-pie"]].map(|mode| {
            let flags = ["-lm", "-O2", "-std=c++11", "-pipe", "-DONLINE_JUDGE"];
            Self::build(gxx(), "main.cpp", source, &[&flags[..], &mode].concat())
        })
    }

    fn build(compiler: OsString, file: &str, source: &str, flags: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(file), source).unwrap();
        let mut compiler = Command::new(compiler);
        compiler.current_dir(&folder).args(flags);
        quietly(compiler.args([file, "-o", "main"]));
        Self(folder)
    }

    pub fn path(&self) -> PathBuf {
        self.0.path().join("main")
    }

    pub fn run(&self, input: &str) -> Output {
        let file = self.0.path().join("input");
        fs::write(&file, input).unwrap();
        let mut program = Command::new(self.path());
        program.stdin(File::open(file).unwrap()).output().unwrap()
    }
}

/// Seeded numbers (xorshift).
pub fn numbers() -> impl Iterator<Item = u64> {
    std::iter::successors(Some(0x9E37_79B9_7F4A_7C15_u64), |&n| {
        let n = n ^ (n << 13);
        let n = n ^ (n >> 7);
        Some(n ^ (n << 17))
    })
}
