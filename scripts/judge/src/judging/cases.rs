//! Finds the pairs of input and answer in a folder.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use walkdir::{DirEntry, WalkDir};

pub struct Case {
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

impl Case {
    /// The case with this name, or else those that the user may mean by it.
    pub fn called<'a>(cases: &'a [Self], word: &str) -> Vec<&'a Self> {
        match cases.iter().find(|case| case.name == word) {
            Some(case) => vec![case],
            None => cases.iter().filter(|case| case.answers_to(word)).collect(),
        }
    }

    /// A name may come without its folders and its extension, or as the path of the input.
    fn answers_to(&self, word: &str) -> bool {
        let name = Path::new(&self.name);
        let is_input = |path| self.input.canonicalize().is_ok_and(|input| input == path);
        name.ends_with(word)
            || self.input.ends_with(word)
            || (self.input.ends_with(name.file_name().unwrap_or_default())
                && name.with_extension("").ends_with(word))
            || Path::new(word).canonicalize().is_ok_and(is_input)
    }
}

#[derive(Clone, Copy)]
enum Role {
    In,
    Out,
    Ans,
}

impl Role {
    fn named(name: &std::ffi::OsStr) -> Option<Self> {
        match name.to_ascii_lowercase().to_str()? {
            "in" => Some(Self::In),
            "out" => Some(Self::Out),
            "ans" => Some(Self::Ans),
            _ => None,
        }
    }
}

/// The cases in and under a folder, in natural order. Finding none is an error.
pub fn find(folder: &Path) -> Result<Vec<Case>> {
    ensure!(
        folder.is_dir(),
        "no samples: {} is not a folder",
        folder.display()
    );
    let folder = std::path::absolute(folder)?;
    let mut files: HashMap<PathBuf, [Option<PathBuf>; 3]> = HashMap::new();
    // Editors and archivers leave such files as `.#1.in`, a link to nowhere, and `._1.in`.
    let is_hidden = |path: &Path| {
        let name = path.file_name().unwrap_or_default();
        path != folder && name.as_encoded_bytes().starts_with(b".")
    };
    let walk = WalkDir::new(&folder).follow_links(true).into_iter();
    for entry in walk.filter_entry(|entry| !is_hidden(entry.path()) && !tests_a_validator(entry)) {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) if error.path().is_some_and(is_hidden) => continue,
            Err(error) => bail!("cannot list the samples: {error}"),
        };
        let role = classify(entry.path().strip_prefix(&folder)?);
        let Some((name, role)) = role.filter(|_| entry.file_type().is_file()) else {
            continue;
        };
        if let Some(twin) =
            files.entry(name).or_default()[role as usize].replace(entry.path().into())
        {
            bail!(
                "{} and {} are the same case: remove one",
                twin.display(),
                entry.path().display()
            );
        }
    }
    files.retain(|_, files| !matches!(files, [Some(input), None, None] if is_generator(input)));
    ensure!(
        !files.is_empty(),
        "no samples: {} has no .in file",
        folder.display()
    );
    let cases = files.into_iter().map(|(name, [input, out, ans])| Case {
        name: name.iter().map(|part| part.display()).join("/"),
        // An answer alone is a case too, which fails, so that a misnamed input is noticed.
        input: input.unwrap_or_else(|| folder.join(&name).with_added_extension("in")),
        // Beside an `.ans`, an `.out` is usually some program's output.
        answer: ans.or(out),
    });
    Ok(cases
        .sorted_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name))
        .collect())
}

/// Library Checker keeps hand-written inputs in `gen/`, and copies them to `in/`.
fn is_generator(input: &Path) -> bool {
    input.parent().is_some_and(|folder| {
        let is_beside = |name| folder.with_file_name(name).exists();
        folder.ends_with("gen") && (is_beside("in") || is_beside("info.toml"))
    })
}

/// A Kattis package has such folders beside `secret`, with cases that are wrong on purpose.
fn tests_a_validator(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    entry.depth() > 0
        && entry.file_type().is_dir()
        && (name.starts_with("invalid_") || name == "valid_output")
        && entry.path().with_file_name("secret").is_dir()
}

pub fn is_case_file(path: &Path) -> bool {
    classify(path).is_some()
}

/// A file's case and role, told by its extension or else by its folder: `1.in`, `in/1.txt`.
fn classify(path: &Path) -> Option<(PathBuf, Role)> {
    let parent = path.parent()?;
    let by_folder = parent.file_name().and_then(Role::named);
    let group = if by_folder.is_some() {
        parent.parent()?
    } else {
        parent
    };
    // Notepad saves `1.in` as `1.in.txt`, and Explorer hides that.
    let meant = match path.extension() {
        Some(extension) if extension.eq_ignore_ascii_case("txt") => Path::new(path.file_stem()?),
        _ => path,
    };
    match meant.extension().and_then(Role::named) {
        Some(role) => Some((group.join(meant.file_stem()?), role)),
        None => Some((group.join(path.file_name()?), by_folder?)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each case as "name input answer".
    fn found(files: &[&str]) -> Result<Vec<String>> {
        let folder = tempfile::tempdir()?;
        for file in files {
            let path = folder.path().join(file);
            std::fs::create_dir_all(path.parent().unwrap())?;
            std::fs::write(path, "")?;
        }
        let short = |path: &Path| {
            let parts = path.strip_prefix(&folder).unwrap().iter();
            parts.map(|part| part.display()).join("/")
        };
        let show = |case: Case| {
            let answer = case.answer.as_deref().map_or("-".into(), short);
            format!("{} {} {answer}", case.name, short(&case.input))
        };
        Ok(find(folder.path())?.into_iter().map(show).collect())
    }

    #[test]
    fn pairs_come_in_natural_order() {
        let files = [
            "t10.in", "t10.ans", "t10.out", "t9.IN", "t9.OUT", "a.b.in", "z.1.out", "notes.md",
            "._t9.in",
        ];
        let wanted = [
            "a.b a.b.in -",
            "t9 t9.IN t9.OUT",
            "t10 t10.in t10.ans",
            "z.1 z.1.in z.1.out",
        ];
        assert_eq!(found(&files).unwrap(), wanted);
    }

    #[test]
    fn downloaded_layouts_are_understood() {
        let files = [
            "in/1.txt",
            "out/1.txt",
            "in/2.in",
            "out/2.out",
            "in/.gitkeep",
            "secret/1.in",
            "secret/1.ans",
        ];
        let wanted = [
            "1.txt in/1.txt out/1.txt",
            "2 in/2.in out/2.out",
            "secret/1 secret/1.in secret/1.ans",
        ];
        assert_eq!(found(&files).unwrap(), wanted);
    }

    #[test]
    fn a_packages_other_inputs_are_no_cases() {
        let library_checker = ["gen/a.in", "in/a.in", "out/a.out", "gen/b.in", "gen/b.out"];
        assert_eq!(
            found(&library_checker).unwrap(),
            ["a in/a.in out/a.out", "gen/b gen/b.in gen/b.out"]
        );
        assert_eq!(found(&["gen/a.in"]).unwrap(), ["gen/a gen/a.in -"]);
        let kattis = ["secret/1.in", "invalid_input/1.in", "valid_output/1.out"];
        assert_eq!(found(&kattis).unwrap(), ["secret/1 secret/1.in -"]);
    }

    #[test]
    fn notepads_names_count_and_hidden_files_do_not() {
        let files = ["1.in.txt", "1.out", "notes.txt", ".#1.in", ".old/2.in"];
        assert_eq!(found(&files).unwrap(), ["1 1.in.txt 1.out"]);
    }

    #[test]
    #[cfg(unix)]
    fn a_broken_link_is_an_error_unless_it_is_hidden() {
        let folder = tempfile::tempdir().unwrap();
        let link = |name| std::os::unix::fs::symlink("nowhere", folder.path().join(name)).unwrap();
        std::fs::write(folder.path().join("1.in"), "").unwrap();
        link(".#1.in");
        assert_eq!(find(folder.path()).unwrap().len(), 1);
        link("2.in");
        assert!(find(folder.path()).is_err());
    }

    #[test]
    fn no_case_or_an_ambiguous_one_is_an_error() {
        assert!(
            found(&["notes.md"])
                .unwrap_err()
                .to_string()
                .contains("no samples")
        );
        assert!(
            found(&["1.in", "in/1.in"])
                .unwrap_err()
                .to_string()
                .contains("same case")
        );
    }
}
