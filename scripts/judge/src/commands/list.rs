//! `judge list`.

use std::process::ExitCode;

use anyhow::Result;
use itertools::Itertools;
use serde_json::{Value, json};

use crate::project::changes;
use crate::project::sites::Sites;
use crate::project::workspace::{Problem, Workspace};
use crate::ui::terminal::{printable, say};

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
    let selection = workspace.problems();
    if let Some((_, error)) = selection.broken.into_iter().next() {
        return Err(error);
    }
    let mut problems = selection.problems;
    if let Some(revision) = &args.changed_since {
        problems = changes::affected(&workspace, problems, revision)?;
    }
    if args.json {
        let judges = Sites::load(&workspace.metadata)?;
        let entries = problems
            .iter()
            .map(|problem| entry(&workspace, &judges, problem));
        say(Value::Array(entries.try_collect()?));
    } else {
        print_table(&problems);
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
