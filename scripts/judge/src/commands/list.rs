//! `judge list`.

use std::process::ExitCode;

use anyhow::Result;
use itertools::Itertools;
use serde_json::{Value, json};

use crate::project::changes;
use crate::project::sites::Sites;
use crate::project::workspace::{Problem, Selection, Workspace};
use crate::ui::terminal::{printable, say, warn};

#[derive(clap::Args)]
pub struct Args {
    /// Print one JSON array, as for a CI matrix
    #[arg(long)]
    json: bool,
    /// Only the problems that the changes since this git revision can affect
    #[arg(long, value_name = "REV")]
    changed_since: Option<String>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let workspace = Workspace::load()?;
    let Selection {
        mut problems,
        mut broken,
    } = workspace.problems();
    if let Some(revision) = &args.changed_since {
        let affected = changes::affected(&workspace, revision)?;
        problems.retain(|problem| affected.contains(&problem.name));
        broken.retain(|(name, _)| affected.contains(name));
    }
    let mut entries = Vec::new();
    if args.json {
        let judges = Sites::load(&workspace.metadata)?;
        for problem in problems {
            match entry(&workspace, &judges, &problem) {
                Ok(entry) => entries.push(entry),
                Err(error) => broken.push((problem.name, error)),
            }
        }
    } else {
        print_table(&problems);
    }
    // It stays in the list, so that CI fails on this problem, and on no other.
    for (name, error) in broken {
        let error = format!("{error:#}");
        warn(&error);
        entries.push(json!({ "name": name, "error": error, "toolchains": [] }));
    }
    if args.json {
        say(Value::Array(entries));
    }
    Ok(ExitCode::SUCCESS)
}

fn entry(workspace: &Workspace, judges: &Sites, problem: &Problem) -> Result<Value> {
    let settings = &problem.settings;
    let toolchains = judges
        .of(problem)?
        .into_iter()
        .filter_map(|judge| judge.toolchain());
    Ok(json!({
        "name": problem.name,
        "path": workspace.relative(&problem.dir),
        "judge": settings.judge,
        "also": settings.also,
        "url": settings.url,
        "time_limit": settings.time_limit.0.as_secs_f64(),
        "memory_limit": settings.memory_limit.map(|limit| limit.0),
        "toolchains": toolchains.unique().map(|release| release.to_string()).collect_vec(),
    }))
}

fn print_table(problems: &[Problem]) {
    let rows = problems.iter().map(|Problem { name, settings, .. }| {
        [
            name.clone(),
            std::iter::once(&settings.judge)
                .chain(&settings.also)
                .join(", "),
            format!("{} s", settings.time_limit.0.as_secs_f64()),
            settings
                .memory_limit
                .map(|limit| format!("{} MB", limit.0))
                .unwrap_or_default(),
            settings.url.clone().unwrap_or_default(),
        ]
    });
    let rows = rows.collect_vec();
    let widths: [usize; 5] = std::array::from_fn(|i| {
        rows.iter()
            .map(|row| row[i].chars().count())
            .max()
            .unwrap_or(0)
    });
    for row in &rows {
        let mut cells = row
            .iter()
            .zip(widths)
            .map(|(cell, width)| format!("{cell:width$}"));
        say(printable(cells.join("  ").trim_end()));
    }
}
