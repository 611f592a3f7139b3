//! Follows docs/guide.md as a reader would.

use itertools::Itertools;

use crate::fixture::{Fixture, Outcome, repository};

/// A block under a line such as "`PATH`:" is saved there, each `sh` block is run, and each `text`
/// block must be what the last `sh` block printed.
#[test]
#[ignore = "needs rustc 1.75 and 1.89"]
fn the_guide_works_as_written() {
    let guide = std::fs::read_to_string(repository().join("docs/guide.md")).unwrap();
    let (fixture, mut folder, mut printed) = (Fixture::empty(), "", String::new());
    for (prose, fenced) in guide.split("```").tuples() {
        let (language, block) = fenced.split_once('\n').unwrap();
        let caption = prose.trim_end().strip_suffix("`:");
        if let Some((_, path)) = caption.and_then(|text| text.rsplit_once("\n`")) {
            fixture.write(&format!("{folder}/{path}"), block);
        } else if language == "text" {
            assert_eq!(without_measures(&printed), without_measures(block));
        } else if language == "sh" {
            printed.clear();
            for line in block.lines() {
                let command = line.trim_end_matches("# fails");
                match command.split_once(' ').unwrap() {
                    ("cd", name) => folder = name,
                    ("judge", arguments) => {
                        let mut judge = fixture.judge(arguments);
                        judge.current_dir(fixture.path(folder));
                        let output = judge.exits_with((command != line).into());
                        printed += &(output.stderr + &output.stdout);
                    }
                    _ => panic!("cannot run {line:?}"),
                }
            }
        }
    }
    let submission = fixture.read(&format!("{folder}/submission.rs"));
    assert!(submission.contains("mod judge_io"));
}

/// Times, sizes and seeds vary, so the lines that hold them lose their numbers. Cargo's progress
/// lines are left out.
fn without_measures(text: &str) -> Vec<String> {
    let steady = |line: &str| {
        let varies = [" ms ", " bytes", "--seed"]
            .iter()
            .any(|word| line.contains(word));
        line.replace(|c: char| varies && (c.is_ascii_digit() || c == ' '), "")
    };
    let is_cargos = |line: &&str| {
        let first = line.split_whitespace().next().unwrap_or_default();
        line.starts_with(' ')
            && (first == "Finished" || first.ends_with("ing") || first == "Downloaded")
    };
    text.lines()
        .filter(|line| !is_cargos(line))
        .map(steady)
        .collect()
}
