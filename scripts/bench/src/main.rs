//! The project's benchmark: `cargo run --release -p judge-bench`.

mod builds;
mod chart;
mod integers;
mod measure;
mod methods;
mod report;
mod shapes;
mod suite;
mod text;
mod tool;
mod unchecked;
mod writing;

use anyhow::{ensure, Result};
use clap::Parser;
use std::fs;
use suite::Suite;

/// Times judge-io, the algorithms and the tool beside their alternatives.
#[derive(Parser)]
struct Options {
    /// Run only the rows whose "table/row" name contains this text
    filter: Option<String>,
    /// Rewrite the tables in docs/performance.md, and the chart docs/speed.svg
    #[arg(long, conflicts_with = "filter")]
    write: bool,
    /// Be one contender: the indices of its table and column
    #[arg(long, hide = true, num_args = 2)]
    contender: Vec<usize>,
}

fn suites() -> Vec<Suite> {
    let mut suites = vec![integers::suite(), integers::instruction_sets()];
    suites.extend(shapes::suites());
    suites.extend(text::suites());
    suites.extend(writing::suites());
    suites.extend(methods::suites());
    suites
}

fn main() -> Result<()> {
    let options = Options::parse();
    let suites = suites();
    if let [suite, column] = options.contender[..] {
        measure::be(&suites[suite].contenders[column]);
        return Ok(());
    }
    ensure!(!cfg!(debug_assertions), "build with --release");

    let filter = options.filter.unwrap_or_default();
    let mut tables: Vec<report::Table> = Vec::new();
    for (index, suite) in suites.iter().enumerate() {
        for row in &suite.rows {
            let name = format!("{}/{}", suite.table, row.name);
            if !name.contains(&filter) {
                continue;
            }
            eprintln!("timing {name}");
            let timing = measure::row(index, suite, row)?;
            match tables.last_mut() {
                Some(table) if table.suite.table == suite.table => table.rows.push(timing),
                _ => tables.push(report::Table {
                    suite,
                    rows: vec![timing],
                }),
            }
        }
    }
    let mut parts: Vec<_> = tables
        .iter()
        .map(|table| (table.suite.table, table.markdown()))
        .collect();
    if "tool".contains(&filter) {
        parts.push(("tool", tool::times()?));
    }
    if "sizes".contains(&filter) {
        parts.push(("sizes", tool::sizes()?));
    }
    ensure!(!parts.is_empty(), "no row's name contains {filter:?}");
    let hardware = report::hardware();
    parts.push(("hardware", format!("{hardware}\n")));

    let docs = builds::root().join("docs");
    let mut page = fs::read_to_string(docs.join("performance.md"))?;
    for (name, text) in &parts {
        println!("{name}\n{text}");
        report::replace_marked(&mut page, name, text)?;
    }
    if options.write {
        fs::write(docs.join("performance.md"), page)?;
        fs::write(docs.join("speed.svg"), chart::svg(&tables, &hardware))?;
    }
    Ok(())
}
