//! `judge listen`.

use std::collections::HashMap;
use std::process::ExitCode;

use anyhow::{Context, Result};

use crate::project::settings::{Megabytes, Seconds};
use crate::project::sites::{OTHER, Sites};
use crate::project::workspace::Workspace;
use crate::scaffold::companion::{self, Page};
use crate::scaffold::name;
use crate::scaffold::problem::{DEFAULT_TIME_LIMIT, NewProblem, is_taken};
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

    let mut arrived = HashMap::<String, usize>::new();
    let mut all_created = true;
    for request in requests {
        let page = match request {
            Ok(page) => page,
            Err(refusal) => {
                warn(format!("refused a request: {}", printable(&refusal.reason)));
                continue;
            }
        };
        let created = receive(&page, &judges, args.judge.as_deref())
            .with_context(|| format!("cannot start {:?}", page.name));
        all_created &= created.inspect_err(report_error).is_ok();
        let batch_is_complete = page.batch.is_none_or(|batch| {
            let count = arrived.entry(batch.id).or_default();
            *count += 1;
            *count >= batch.size
        });
        if args.once && batch_is_complete {
            break;
        }
    }
    Ok(status(all_created))
}

fn receive(page: &Page, judges: &Sites, judge: Option<&str>) -> Result<()> {
    let workspace = Workspace::load()?;
    let mut packages = workspace.metadata.packages.iter();
    let stem = name::for_page(&page.name, page.url.parse().ok().as_ref());
    // Some sites show a whole contest on one page, so a URL alone does not identify a problem.
    if let Some(known) = packages.find(|package| {
        let url = package.metadata["judge"]["url"].as_str();
        url.is_some_and(|url| name::is_same_page(url, &page.url))
            && name::is_numbered(&package.name, &stem)
    }) {
        say(format!(
            "{} is here already, and was left as it is",
            known.name
        ));
        return Ok(());
    }
    let is_free = |name: &String| {
        !is_taken(&workspace, name) && !workspace.root().join("samples").join(name).exists()
    };
    let name = name::numbered(&stem)
        .find(is_free)
        .expect("the numbers never end");

    let hosting = judges.hosting(&page.url);
    let judge = judges.get(judge.or(hosting).unwrap_or(OTHER))?;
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
    problem.create(&workspace)?;
    say(format!(
        "created crates/{name}/src/main.rs, for {}; samples: {}",
        judge.name,
        page.tests.len()
    ));

    if time_limit.is_none() {
        warn(format!(
            "{name} came without a time limit, and has {DEFAULT_TIME_LIMIT} s"
        ));
    }
    if page.interactive {
        warn(format!(
            "{name} is interactive: write crates/{name}/{}",
            problem.interactor()
        ));
    }
    let streams = [&page.input, &page.output].into_iter().flatten();
    for file in streams.filter_map(|stream| stream.file_name.as_ref()) {
        warn(format!(
            "the judge of {name} uses the file {file:?}, and this tool only stdin and stdout"
        ));
    }
    Ok(())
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
