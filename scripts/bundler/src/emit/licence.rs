//! The notice that goes with each inlined crate.

use std::path::Path;

use crate::load::read_source;
use crate::model::Crate;

/// Longer licences, such as Apache's, are named but not quoted.
const MAX_QUOTED_BYTES: usize = 2500;

const LINE_BYTES: usize = 160;

/// Short licences first: a crate under several needs only one.
const FILE_NAMES: [&str; 7] = [
    "LICENSE-MIT",
    "LICENSE-MIT.md",
    "LICENSE-MIT.txt",
    "LICENSE",
    "LICENSE.md",
    "LICENSE.txt",
    "COPYING",
];

/// The name, version and licence, and where it is published.
pub fn title(library: &Crate) -> String {
    let package = library.package;
    let licence = package
        .license
        .as_ref()
        .map(|it| format!(" ({it})"))
        .unwrap_or_default();
    let repository = package.repository.as_deref().unwrap_or_default();
    format!("{} {}{licence} {repository}", package.name, package.version)
}

/// The licence's text, or failing that the copyright comment or the authors.
pub fn notice(library: &Crate) -> Option<String> {
    let package = library.package;
    let folder = package.manifest_path.parent()?;
    let declared = package.license_file.iter().map(|file| folder.join(file));
    let files = declared.chain(FILE_NAMES.map(|name| folder.join(name)));
    let mut texts = files.filter_map(|file| read_source(file.as_std_path()).ok());
    let authors =
        || (!package.authors.is_empty()).then(|| format!("By {}.", package.authors.join(", ")));
    texts
        .find(|text| text.len() <= MAX_QUOTED_BYTES)
        .or_else(|| copyright_comment(&library.root_file))
        .or_else(authors)
}

fn copyright_comment(file: &Path) -> Option<String> {
    let text = read_source(file).ok()?;
    let lines = text.lines().map_while(|line| {
        line.strip_prefix("//")
            .filter(|rest| !rest.starts_with(['!', '/']))
    });
    Some(lines.collect::<Vec<_>>().join("\n")).filter(|comment| comment.contains("Copyright"))
}

/// Any text as `//` lines.
pub fn comment(text: &str) -> String {
    let mut lines = vec![String::from("//")];
    for word in text
        .split(|c: char| c.is_whitespace() || c.is_control())
        .filter(|word| !word.is_empty())
    {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < LINE_BYTES => *line += &format!(" {word}"),
            _ => lines.push(format!("// {word}")),
        }
    }
    lines.join("\n") + "\n"
}
