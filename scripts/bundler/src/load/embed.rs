//! Replaces the macros that read files or Cargo's variables, which the judge will not have.

use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use cargo_metadata::{BuildScript, Package};

use crate::syntax::Tokens;

/// No judge takes a source file near this size.
const MAX_FILE_BYTES: u64 = 16 << 20;

fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let unreadable = || format!("cannot read {}", path.display());
    let metadata = std::fs::metadata(path).with_context(unreadable)?;
    if !metadata.is_file() || metadata.len() > MAX_FILE_BYTES {
        bail!(
            "{} is not a file of at most {} MiB",
            path.display(),
            MAX_FILE_BYTES >> 20
        );
    }
    std::fs::read(path).with_context(unreadable)
}

fn read_text(path: &Path) -> Result<String> {
    String::from_utf8(read_bytes(path)?).with_context(|| format!("{} is not UTF-8", path.display()))
}

/// A source file as rustc sees it: no byte-order mark, no `#!` line, and `\n` after every line.
pub fn read_source(path: &Path) -> Result<String> {
    let mut text = read_text(path)?
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n");
    if !text.ends_with('\n') {
        text.push('\n');
    }
    if text
        .strip_prefix("#!")
        .is_some_and(|rest| !rest.trim_start().starts_with('['))
    {
        text.drain(..text.find('\n').unwrap_or_default());
    }
    Ok(text)
}

pub struct Embedder<'a> {
    pub package: &'a Package,
    pub script: Option<&'a BuildScript>,
    /// The file in which the macros are written.
    pub file: &'a Path,
}

/// An invocation of a macro that may be std's.
pub struct Invocation {
    pub name: usize,
    pub arguments: Range<usize>,
    pub end: usize,
}

/// The invocation that starts here, perhaps with `std::`.
pub fn invocation(tokens: &Tokens, start: usize) -> Option<Invocation> {
    let mut name = start + usize::from(tokens.is(start, "::"));
    if matches!(tokens.text(name), "std" | "core") && tokens.is(name + 1, "::") {
        name += 2;
    }
    let arguments = tokens.macro_arguments(name)?;
    (!tokens.follows(start, "::") && name != start + 1).then(|| Invocation {
        name,
        end: arguments.end + 1,
        arguments,
    })
}

impl Embedder<'_> {
    /// What to write in place of an invocation, if the judge could not expand it.
    pub fn literal(&self, tokens: &Tokens, call: &Invocation) -> Result<Option<String>> {
        let variable = || tokens.string(call.arguments.start).unwrap_or_default();
        Ok(match tokens.text(call.name) {
            "include_str" => Some(format!("{:?}", read_text(&self.path(tokens, call)?)?)),
            "include_bytes" => Some(format!(
                "b\"{}\"",
                read_bytes(&self.path(tokens, call)?)?.escape_ascii()
            )),
            "env" => self
                .variable(&variable())?
                .map(|value| format!("{value:?}")),
            "option_env" => self
                .variable(&variable())?
                .map(|value| format!("Some({value:?})")),
            _ => None,
        })
    }

    /// The file that an invocation includes.
    pub fn path(&self, tokens: &Tokens, call: &Invocation) -> Result<PathBuf> {
        let name = self.constant(tokens, call.arguments.start);
        let name =
            name.context("the name of an included file must be written out, to be bundled")?;
        Ok(self.file.with_file_name("").join(name))
    }

    /// The value of a string literal, or of `concat!` and `env!` over such.
    fn constant(&self, tokens: &Tokens, start: usize) -> Option<String> {
        let Some(Invocation {
            name, arguments, ..
        }) = invocation(tokens, start)
        else {
            return tokens.string(start);
        };
        match tokens.text(name) {
            "concat" => tokens
                .split(arguments)
                .iter()
                .map(|it| self.constant(tokens, it.start))
                .collect(),
            "env" => match tokens.string(arguments.start)?.as_str() {
                "CARGO_MANIFEST_DIR" => Some(self.package.manifest_path.parent()?.to_string()),
                "OUT_DIR" => Some(self.script?.out_dir.to_string()),
                name => self.variable(name).ok()?,
            },
            _ => None,
        }
    }

    /// The value of a variable that Cargo sets. All others are left to the judge.
    fn variable(&self, name: &str) -> Result<Option<String>> {
        let Package {
            name: package,
            version,
            ..
        } = self.package;
        let mut set = self.script.iter().flat_map(|script| &script.env);
        if let Some((_, value)) = set.find(|(key, _)| key == name) {
            return Ok(Some(value.clone()));
        }
        Ok(Some(match name {
            "CARGO_PKG_NAME" => package.to_string(),
            "CARGO_PKG_VERSION" => version.to_string(),
            "CARGO_PKG_VERSION_MAJOR" => version.major.to_string(),
            "CARGO_PKG_VERSION_MINOR" => version.minor.to_string(),
            "CARGO_PKG_VERSION_PATCH" => version.patch.to_string(),
            _ if name.starts_with("CARGO") || name == "OUT_DIR" => {
                bail!("the judge will not have the variable {name}")
            }
            _ => return Ok(None),
        }))
    }
}
