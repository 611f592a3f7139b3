//! Finds two slips in a solution's source that the compiler accepts.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use proc_macro2::{TokenStream, TokenTree};

use crate::project::workspace::{Problem, Workspace};

/// The words of one source file, without its comments and strings.
struct Source {
    path: PathBuf,
    words: Vec<(String, usize)>,
}

/// A warning for each `dbg!` in those of `sources` that are the problem's own.
pub fn debug_macros(workspace: &Workspace, problem: &Problem, sources: &[PathBuf]) -> Vec<String> {
    let sources = read(workspace, problem, sources, "dbg");
    // The user's own `dbg!` usually does nothing on the judge.
    let is_own = |source: &Source| source.lines(&["macro_rules", "!", "dbg"]).next().is_some();
    if sources.iter().any(is_own) {
        return Vec::new();
    }
    let warnings = sources.iter().flat_map(|source| {
        source.lines(&["dbg", "!"]).dedup().map(|line| {
            let path = source.path.display();
            format!("{path}:{line}: `dbg!` also prints on the judge, which takes time")
        })
    });
    warnings.collect()
}

/// A remark, if the solution prints both through judge-io's buffer and past it.
pub fn mixed_output(
    workspace: &Workspace,
    problem: &Problem,
    sources: &[PathBuf],
) -> Option<String> {
    let sources = read(workspace, problem, sources, "");
    let buffered = ["stdout", "print", "println", "Writer"];
    let has_all_macros = |source: &Source| {
        let attribute = ["macro_use", "]", "extern", "crate", "judge_io"];
        source.lines(&attribute).next().is_some()
    };
    let has_all_macros = sources.iter().any(has_all_macros);
    let names_buffer = |source: &Source| {
        let names = source.taken_from("judge_io");
        names.iter().any(|name| buffered.contains(name))
    };
    if !has_all_macros && !sources.iter().any(names_buffer) {
        return None;
    }
    let (path, line, name) = sources.iter().find_map(|source| {
        let (line, name) = source.unbuffered_print(has_all_macros)?;
        Some((source.path.display(), line, name))
    })?;
    Some(format!(
        "{path}:{line} prints with std's `{name}`, and the solution also prints with judge-io, so \
         lines can come in the wrong order. Add `use judge_io::{{print, println}};`, and print \
         only with judge-io."
    ))
}

/// Those of the problem's own Rust files whose text holds `word`.
fn read(workspace: &Workspace, problem: &Problem, sources: &[PathBuf], word: &str) -> Vec<Source> {
    let is_own = |path: &&PathBuf| {
        path.starts_with(&problem.dir) && path.extension().is_some_and(|end| end == "rs")
    };
    let read = |path: &PathBuf| {
        let text = fs::read_to_string(path).ok()?;
        Source::new(
            workspace.relative(path),
            text.contains(word).then_some(&text)?,
        )
    };
    sources.iter().filter(is_own).filter_map(read).collect()
}

impl Source {
    fn new(path: &Path, text: &str) -> Option<Self> {
        let mut words = Vec::new();
        flatten(text.parse().ok()?, &mut words);
        Some(Self {
            path: path.into(),
            words,
        })
    }

    /// The line of each place where these words follow each other.
    fn lines(&self, wanted: &[&str]) -> impl Iterator<Item = usize> {
        let is_wanted = move |words: &&[(String, usize)]| words.iter().map(|it| &it.0).eq(wanted);
        let found = self.words.windows(wanted.len()).filter(is_wanted);
        found.map(|words| words[0].1)
    }

    /// The words of each path or import that starts with this crate.
    fn taken_from(&self, name: &str) -> Vec<&str> {
        let mut words = self.words.iter().map(|(word, _)| word.as_str());
        let mut taken = Vec::new();
        while words.any(|word| word == name) {
            taken.extend(
                words
                    .by_ref()
                    .take_while(|word| ![";", "(", "!"].contains(word)),
            );
        }
        taken
    }

    /// The first use of std's stdout: its line and its name.
    fn unbuffered_print(&self, has_all_macros: bool) -> Option<(usize, String)> {
        let imported = self.taken_from("use");
        let imported =
            |name| imported.contains(&name) && self.taken_from("judge_io").contains(&name);
        let mut words = self.words.iter().map(|(word, line)| (word.as_str(), *line));
        let padding = [("", 0); 3].into_iter();
        padding.chain(&mut words).tuple_windows().find_map(
            |((parent, _), _, (colon, _), (name, line), (next, _))| {
                let parent = (colon == ":").then_some(parent);
                match (parent, name, next) {
                    (Some("io"), "stdout", _) => Some((line, "stdout".into())),
                    (Some("std"), "print" | "println", "!") => Some((line, format!("{name}!"))),
                    (None, "print" | "println", "!") if !has_all_macros && !imported(name) => {
                        Some((line, format!("{name}!")))
                    }
                    _ => None,
                }
            },
        )
    }
}

fn flatten(tokens: TokenStream, words: &mut Vec<(String, usize)>) {
    for token in tokens {
        let line = token.span().start().line;
        match token {
            TokenTree::Group(group) => {
                let (open, close) = match group.delimiter() {
                    proc_macro2::Delimiter::Parenthesis => ("(", ")"),
                    proc_macro2::Delimiter::Bracket => ("[", "]"),
                    _ => ("{", "}"),
                };
                words.push((open.into(), line));
                flatten(group.stream(), words);
                words.push((close.into(), line));
            }
            token => words.push((token.to_string(), line)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stds_printing_is_told_from_judge_ios() {
        for (text, wanted) in [
            ("println!()", Some("println!")),
            ("use judge_io::println; println!()", None),
            ("use judge_io::{input, println}; print!()", Some("print!")),
            ("use judge_io::println; std::println!()", Some("println!")),
            ("judge_io::println!(); eprintln!(); // println!()", None),
            ("judge_io::println!(); println!()", Some("println!")),
            ("judge_io::stdout(); std::io::stdout()", Some("stdout")),
            ("judge_io::stdout().line(\"println!()\")", None),
        ] {
            let found = Source::new("".as_ref(), text)
                .unwrap()
                .unbuffered_print(false);
            assert_eq!(found.map(|(_, name)| name).as_deref(), wanted, "{text}");
        }
    }
}
