//! Finds the judge's rustc on this machine. Nothing is ever installed.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cargo_metadata::semver::Version;

use crate::project::shell::output;
use crate::project::sites::{Release, Site};
use crate::project::workspace::Workspace;
use crate::ui::terminal::warn;

pub struct Rustc {
    pub path: PathBuf,
    pub version: Version,
    /// What `rustc -vV` prints, which names the exact build.
    pub identity: String,
}

impl Rustc {
    /// The judge's version of rustc, or else, with a warning, the installed one.
    pub fn find(workspace: &Workspace, site: &Site, strict: bool) -> Result<Self> {
        let judge = &site.name;
        let Some(wanted) = site.toolchain() else {
            return Self::installed();
        };
        let variable = format!("JUDGE_RUSTC_{}_{}", wanted.major, wanted.minor);
        if let Some((path, setting)) = configured(workspace, site, &variable)? {
            let rustc = Self::at(path).with_context(|| format!("{setting} names no rustc"))?;
            let found = &rustc.version;
            ensure!(
                rustc.is(wanted),
                "{setting} names rustc {found}, but {judge} has {wanted}"
            );
            return Ok(rustc);
        }
        if let Some(path) = from_rustup(wanted) {
            return Self::at(path);
        }
        let rustc = Self::installed()?;
        if !rustc.is(wanted) {
            let missing = format!("rustc {wanted}, which {judge} has, is not installed");
            let remedy = format!(
                "run `rustup toolchain install {wanted} --profile minimal`, or set {variable}"
            );
            ensure!(!strict, "{missing}: {remedy}");
            warn(format!(
                "{missing}, so the check uses {}: {remedy}",
                rustc.version
            ));
        }
        Ok(rustc)
    }

    /// The cargo of the same release: a newer one passes flags that this rustc does not know.
    pub fn cargo(&self) -> Result<PathBuf> {
        beside_rustc(&self.path, "cargo")
    }

    /// A command to compile `source`. What its `env!` and `option_env!` see is the judge's, not the
    /// user's: `LOCAL=1` would change the program, and stay in a remembered build.
    pub fn command_for(&self, source: &str, judge: &Site) -> Command {
        let mut command = command(&self.path);
        for (name, _) in env::vars_os().filter(|_| source.contains("env!")) {
            // The linker is found through PATH.
            if !name.eq_ignore_ascii_case("PATH") && source.contains(&format!("{name:?}")) {
                command.env_remove(name);
            }
        }
        command.envs(&judge.env);
        command
    }

    /// The platform that it runs on, as a target's name.
    pub fn host(&self) -> Result<&str> {
        field(&self.identity, "host: ").context("rustc names no host")
    }

    /// The version to bundle for: the judge's, even if another compiler has to check the file.
    pub fn version_for(&self, judge: &Site) -> Version {
        match judge.toolchain() {
            Some(release) => Version::new(release.major, release.minor, 0),
            None => self.version.clone(),
        }
    }

    fn installed() -> Result<Self> {
        Self::at(beside_rustc(&installed_rustc(), "rustc")?)
    }

    fn at(path: PathBuf) -> Result<Self> {
        let identity = output(command(&path).arg("-vV"))?;
        let version = field(&identity, "release: ").and_then(|release| release.parse().ok());
        Ok(Self {
            version: version.with_context(|| format!("{} gives no version", path.display()))?,
            path,
            identity,
        })
    }

    fn is(&self, release: Release) -> bool {
        let Version { major, minor, .. } = self.version;
        Release { major, minor } == release && self.version.pre.is_empty()
    }
}

fn field<'a>(identity: &'a str, label: &str) -> Option<&'a str> {
    identity.lines().find_map(|line| line.strip_prefix(label))
}

/// The rustc that the workspace's cargo uses.
pub fn installed_rustc() -> PathBuf {
    env::var_os("RUSTC").map_or("rustc".into(), PathBuf::from)
}

/// The compiler that the environment variable or else the judge's data names, and which did.
pub fn configured(
    workspace: &Workspace,
    judge: &Site,
    variable: &str,
) -> Result<Option<(PathBuf, String)>> {
    let (path, base, setting) = match (env::var_os(variable), &judge.compiler) {
        (Some(path), _) if !path.is_empty() => (path.into(), env::current_dir()?, variable.into()),
        (_, Some(path)) => (
            PathBuf::from(path),
            workspace.root().into(),
            format!("`compiler` in [workspace.metadata.judges.{}]", judge.name),
        ),
        _ => return Ok(None),
    };
    let is_command = path.components().count() == 1;
    Ok(Some((
        if is_command { path } else { base.join(path) },
        setting,
    )))
}

fn from_rustup(wanted: Release) -> Option<PathBuf> {
    let toolchains = output(command("rustup").args(["toolchain", "list"])).ok()?;
    let name = toolchains.split_whitespace().find(|name| {
        let rest = name.strip_prefix(&wanted.to_string());
        rest.is_some_and(|rest| rest.starts_with(['-', '.']))
    })?;
    let path = output(command("rustup").args(["which", "--toolchain", name, "rustc"])).ok()?;
    Some(path.into())
}

/// A program of the toolchain itself, where `rustc` may be only rustup's stand-in for it.
fn beside_rustc(rustc: &Path, program: &str) -> Result<PathBuf> {
    let sysroot = output(command(rustc).args(["--print", "sysroot"]))?;
    Ok(Path::new(&sysroot).join("bin").join(program))
}

/// An argument that ends in a path.
pub fn joined(start: &str, path: &Path) -> OsString {
    [start.as_ref(), path.as_os_str()].into_iter().collect()
}

/// A command that downloads no toolchain, and sees nothing of the `cargo run` that started this
/// program: on the judge, `env!("CARGO_PKG_NAME")` does not compile.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(name);
        }
    }
    command.env_remove("OUT_DIR").env_remove("RUSTC_BOOTSTRAP");
    command.env("RUSTUP_AUTO_INSTALL", "0");
    command
}
