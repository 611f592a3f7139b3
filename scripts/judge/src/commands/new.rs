//! `judge new`.

use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use crate::project::settings::{Megabytes, Seconds, Tolerance};
use crate::project::sites::{OTHER, Sites};
use crate::project::workspace::Workspace;
use crate::scaffold::editor::Editor;
use crate::scaffold::problem::{DEFAULT_TIME_LIMIT, NewProblem};
use crate::ui::terminal::say;

#[derive(clap::Args)]
pub struct Args {
    /// The name of the crate and of its samples folder
    name: String,
    /// The judge, such as atcoder, codeforces or other [default: the one at --url]
    #[arg(long, required_unless_present = "url")]
    judge: Option<String>,
    /// The problem's page
    #[arg(long, value_parser = url)]
    url: Option<String>,
    /// The time limit
    #[arg(long, value_name = "SECONDS", default_value = DEFAULT_TIME_LIMIT)]
    time_limit: Seconds,
    /// The memory limit
    #[arg(long, value_name = "MB")]
    memory_limit: Option<Megabytes>,
    /// Accept numbers within this absolute or relative error, such as 1e-6
    #[arg(long, value_name = "ERROR")]
    tolerance: Option<Tolerance>,
    /// Also start an interactor
    #[arg(long, conflicts_with = "tolerance")]
    interactive: bool,
}

/// An address as it is typed or pasted: perhaps between blanks, perhaps without its scheme.
fn url(text: &str) -> Result<String> {
    let text = text.trim();
    ensure!(!text.is_empty(), "expected the address of a page");
    let has_scheme = text
        .split('/')
        .next()
        .is_some_and(|start| start.ends_with(':'));
    Ok(if has_scheme {
        text.into()
    } else {
        format!("https://{text}")
    })
}

pub fn run(args: Args) -> Result<ExitCode> {
    let workspace = Workspace::load()?;
    let judges = Sites::load(&workspace.metadata)?;
    let (name, url) = (&args.name, args.url.as_deref());
    let judge = match &args.judge {
        Some(judge) => judge.as_str(),
        None => url.and_then(|url| judges.hosting(url)).with_context(|| {
            format!("no known judge has that URL; name the judge with `--judge`, or use `--judge {OTHER}`")
        })?,
    };
    let judge = judges.get(judge)?;
    let problem = NewProblem {
        name,
        title: name,
        judge,
        url,
        time_limit: args.time_limit,
        memory_limit: args.memory_limit,
        tolerance: args.tolerance.map(|tolerance| tolerance.absolute),
        interactive: args.interactive,
        samples: Vec::new(),
    };
    let solution = problem.create(&workspace)?;
    say(format!(
        "created crates/{name}/src/main.rs, for {}",
        judge.name
    ));
    say(if args.interactive {
        problem.interactive_advice()
    } else {
        format!("Save a sample as samples/{name}/1.in and 1.out, then run `judge test {name}`")
    });
    Editor::of(judge, workspace.root()).open(&[solution]);
    Ok(ExitCode::SUCCESS)
}
