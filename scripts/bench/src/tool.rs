//! What a contestant waits for after an edit, and the size of what they paste.

use crate::builds::{self, succeed};
use crate::report::{self, rounded};
use anyhow::Result;
use std::collections::BTreeMap;
use std::fs;
use std::process::Command;
use std::time::Instant;

const ROUNDS: usize = 9;

/// `EDIT` becomes a new number before each run.
const SOLUTION: &str = "\
use judge_io::println;

fn main() {
    let mut input = judge_io::stdin();
    for _ in 0..input.read::<usize>() {
        let n = input.read();
        let mut values: Vec<i64> = input.vec(n);
        values.sort();
        let mut best = EDIT;
        for pair in values.windows(2) {
            best = best.min(pair[1] - pair[0]);
        }
        println!(\"{}\", best);
    }
}
";

pub fn times() -> Result<String> {
    let judge = builds::release("judge-cli", "judge", &[])?;
    let folder = tempfile::tempdir()?;
    let root = folder.path();
    let run = |program: &std::path::Path, words: &str| {
        let mut command = Command::new(program);
        command.current_dir(root).env_remove("CARGO_TARGET_DIR");
        succeed(command.args(words.split(' ')))
    };
    run(&judge, "init .")?;
    run(&judge, "new a --judge codeforces")?;
    fs::write(root.join("samples/a/1.in"), "1\n3\n9 1 4\n")?;
    fs::write(root.join("samples/a/1.out"), "3\n")?;

    let mut rows = [
        ("cargo", env!("CARGO").as_ref(), "build", f64::INFINITY),
        ("judge", &*judge, "test a", f64::INFINITY),
        ("judge", &*judge, "bundle a", f64::INFINITY),
    ];
    let mut edit = 1000;
    for _ in 0..ROUNDS {
        for (_, program, words, fastest) in &mut rows {
            edit += 1;
            let source = SOLUTION.replace("EDIT", &edit.to_string());
            fs::write(root.join("crates/a/src/main.rs"), source)?;
            let start = Instant::now();
            run(program, words)?;
            *fastest = fastest.min(start.elapsed().as_secs_f64());
        }
    }
    let mut table =
        "| After an edit | Time in ms | ÷ `cargo build` |\n| --- | --: | --: |\n".to_owned();
    for (name, _, words, seconds) in rows {
        let (time, ratio) = (rounded(seconds * 1e3), report::times(seconds / rows[0].3));
        table += &format!("| `{name} {words}` | {time} | {ratio} |\n");
    }
    Ok(table)
}

pub fn sizes() -> Result<String> {
    let folder = tempfile::tempdir()?;
    let mut judge = Command::new(builds::release("judge-cli", "judge", &[])?);
    succeed(
        judge
            .current_dir(builds::root())
            .args(["verify", "-o"])
            .arg(folder.path()),
    )?;
    let mut sizes = BTreeMap::new();
    for site in fs::read_dir(folder.path())? {
        let site = site?;
        for file in fs::read_dir(site.path())? {
            let file = file?;
            sizes.insert((file.file_name(), site.file_name()), file.metadata()?.len());
        }
    }
    let mut table = "| File | Judge | Bytes |\n| --- | --- | --: |\n".to_owned();
    for ((file, site), bytes) in sizes {
        table += &format!("| `{}` | {} | {bytes} |\n", file.display(), site.display());
    }
    Ok(table)
}
