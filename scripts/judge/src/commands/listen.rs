//! `judge listen`.

use std::collections::HashMap;
use std::path::PathBuf;
use std::process::ExitCode;
use std::thread;

use anyhow::{Context, Result};

use crate::project::settings::{Megabytes, Seconds};
use crate::project::sites::{OTHER, Sites};
use crate::project::workspace::Workspace;
use crate::scaffold::companion::{self, Batch, Page};
use crate::scaffold::editor::Editor;
use crate::scaffold::name::{self, Address};
use crate::scaffold::problem::{DEFAULT_TIME_LIMIT, NewProblem, SOLUTION, is_taken};
use crate::ui::terminal::{printable, report_error, say, status, warn};

#[derive(clap::Args)]
pub struct Args {
    /// The port; the extension sends to 27121 and 10043, among others
    #[arg(long, default_value_t = 27121)]
    port: u16,
    /// The judge of every problem [default: the one at its URL, or else `other`]
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,
    /// Stop after one problem, or one whole contest
    #[arg(long)]
    once: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let judges = Sites::load(&Workspace::load()?.metadata)?;
    judges.get(args.judge.as_deref().unwrap_or(OTHER))?;
    let (address, requests) = companion::listen(args.port)?;
    say(format!("listening on {address}"));
    say("Click Competitive Companion's button on a problem or a contest. Ctrl-C stops.");

    // For each click: how many pages have come, and the solutions to open when all have.
    let mut batches = HashMap::<String, (usize, Vec<(PathBuf, Editor)>)>::new();
    let mut all_created = true;
    thread::scope(|scope| {
        for request in requests {
            let page = match request {
                Ok(page) => page,
                Err(refusal) => {
                    warn(format!("refused a request: {}", printable(&refusal.reason)));
                    continue;
                }
            };
            let received = receive(&page, args.judge.as_deref())
                .with_context(|| format!("cannot start {:?}", page.name));
            all_created &= received.is_ok();

            let Batch { id, size } = page.batch.unwrap_or_default();
            let (arrived, mut solutions) = batches.remove(&id).unwrap_or_default();
            solutions.extend(received.inspect_err(report_error));
            if arrived + 1 < size {
                batches.insert(id, (arrived + 1, solutions));
                continue;
            }
            let (solutions, editors): (Vec<_>, Vec<_>) = solutions.into_iter().unzip();
            if let Some(editor) = editors.into_iter().next() {
                // The next click must not wait until the editor is closed.
                scope.spawn(move || editor.open(&solutions));
            }
            if args.once {
                break;
            }
        }
    });
    Ok(status(all_created))
}

/// Gives the problem's solution and its editor. The workspace may have changed since the last page.
fn receive(page: &Page, judge: Option<&str>) -> Result<(PathBuf, Editor)> {
    let workspace = Workspace::load()?;
    let judges = Sites::load(&workspace.metadata)?;
    let address = |url| Address {
        url,
        judge: judges.hosting(url),
    };
    let judge = judges.get(judge.or(judges.hosting(&page.url)).unwrap_or(OTHER))?;
    let stem = address(&page.url).name(&page.name);
    // Some sites show a whole contest on one page, so a URL alone does not identify a problem.
    let stems = [&stem, &name::from_title(&page.name)];
    if let Some(known) = workspace.metadata.packages.iter().find(|package| {
        let url = package.metadata["judge"]["url"].as_str();
        url.is_some_and(|url| address(url).is_same_page(address(&page.url)))
            && stems
                .iter()
                .any(|stem| name::is_numbered(&package.name, stem))
    }) {
        say(format!(
            "{} is here already, and was left as it is",
            known.name
        ));
        let solution = known.manifest_path.with_file_name(SOLUTION);
        return Ok((solution.into(), Editor::of(judge, workspace.root())));
    }
    let is_free = |name: &String| {
        !is_taken(&workspace, name) && !workspace.root().join("samples").join(name).exists()
    };
    let name = name::numbered(&stem)
        .find(is_free)
        .expect("the numbers never end");

    // The extension sends null or 0 for a limit that it could not read.
    let time_limit = page
        .time_limit
        .and_then(|ms| Seconds::try_from(ms / 1000.0).ok());
    let problem = NewProblem {
        name: &name,
        title: &page.name,
        judge,
        url: Some(&page.url),
        time_limit: time_limit.unwrap_or(DEFAULT_TIME_LIMIT.parse()?),
        memory_limit: page
            .memory_limit
            .and_then(|limit| Megabytes::try_from(limit).ok()),
        tolerance: None,
        interactive: page.interactive,
        samples: sample_files(page),
    };
    let solution = problem.create(&workspace)?;
    say(format!(
        "created crates/{name}/src/main.rs, for {}; samples: {}",
        judge.name,
        page.tests.len()
    ));

    if time_limit.is_none() {
        warn(format!(
            "{name} came without a time limit, so it gets {DEFAULT_TIME_LIMIT} s"
        ));
    }
    if page.interactive {
        say(problem.interactive_advice());
    }
    let streams = [&page.input, &page.output].into_iter().flatten();
    for file in streams.filter_map(|stream| stream.file_name.as_ref()) {
        warn(format!(
            "the judge of {name} uses the file {file:?}, but this tool tests only with stdin and stdout"
        ));
    }
    Ok((solution, Editor::of(judge, workspace.root())))
}

fn sample_files(page: &Page) -> Vec<(String, String)> {
    // An interactive problem's sample is the two sides of a dialogue, which no interactor reads.
    let (input, output) = if page.interactive {
        ("judge.txt", "solution.txt")
    } else {
        ("in", "out")
    };
    let files = page.tests.iter().zip(1..).flat_map(|(test, number)| {
        [(input, &test.input), (output, &test.output)].map(|(extension, text)| {
            let end = if text.is_empty() || text.ends_with('\n') {
                ""
            } else {
                "\n"
            };
            (format!("{number}.{extension}"), format!("{text}{end}"))
        })
    });
    files.collect()
}
