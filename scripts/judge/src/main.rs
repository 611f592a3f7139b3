//! The `judge` command.

mod commands;
mod judging;
mod process;
mod project;
mod scaffold;
mod stress;
mod submission;
mod ui;

use std::process::ExitCode;

use clap::Parser;

/// Takes a contest problem in Rust from its page to a verified submission.
///
/// Inside a problem's folder, the problem's name may be left out. The exit status is 0 when all
/// is well, 1 when a solution fails, and 2 when the command could not do its work.
#[derive(Parser)]
#[command(name = "judge", version)]
enum Command {
    /// Judge solutions on their samples
    Test(commands::test::Args),
    /// Run a solution on typed, piped or saved input
    Run(commands::run::Args),
    /// Compare a solution with its reference on random inputs, and shrink a failure
    Stress(commands::stress::Args),
    /// Make the one source file to submit
    Bundle(commands::bundle::Args),
    /// Run the samples and a short stress test, on the crate and on the file to submit
    Verify(commands::verify::Args),
    /// Build the crates that a judge provides, ahead of a contest
    Prepare(commands::prepare::Args),
    /// Start a problem
    New(commands::new::Args),
    /// Start problems sent by the Competitive Companion browser extension
    Listen(commands::listen::Args),
    /// Start a workspace of your own
    Init(commands::init::Args),
    /// Bring a workspace's copy of judge-io and its workflow up to date
    Upgrade(commands::upgrade::Args),
    /// List the problems
    List(commands::list::Args),
    /// Start and measure programs for another `judge` process
    #[command(hide = true)]
    Launcher { scratch: std::path::PathBuf },
}

fn main() -> ExitCode {
    let command = Command::parse();
    if !matches!(
        command,
        Command::Init(_) | Command::Upgrade(_) | Command::Launcher { .. }
    ) {
        scaffold::upgrade::remind();
    }
    let outcome = match command {
        Command::Test(args) => commands::test::run(args),
        Command::Run(args) => commands::run::run(args),
        Command::Stress(args) => commands::stress::run(args),
        Command::Bundle(args) => commands::bundle::run(args),
        Command::Verify(args) => commands::verify::run(args),
        Command::Prepare(args) => commands::prepare::run(args),
        Command::New(args) => commands::new::run(args),
        Command::Listen(args) => commands::listen::run(args),
        Command::Init(args) => commands::init::run(args),
        Command::Upgrade(args) => commands::upgrade::run(args),
        Command::List(args) => commands::list::run(args),
        Command::Launcher { scratch } => {
            process::launch::serve(&scratch).map(|()| ExitCode::SUCCESS)
        }
    };
    outcome.unwrap_or_else(|error| {
        ui::terminal::report_error(&error);
        ExitCode::from(2)
    })
}
