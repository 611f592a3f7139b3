//! Times a solution on the generator's largest inputs.

use anyhow::{Result, bail};

use super::search::seed_of_round;
use super::shrink::Source;
use super::trial::Trials;
use crate::judging::{Verdict, megabytes};
use crate::process::launch::Launcher;
use crate::project::files::Change;
use crate::project::workspace::{Problem, Workspace};
use crate::ui::terminal::{BAD, GOOD, say};

/// The size that judge-io's `Choices::is_max` knows.
const MAX_SIZE: u64 = 1_000_000_000;

/// Runs one input at a time, for steady times, and prints each. True if none failed.
pub fn run(workspace: &Workspace, problem: &Problem, seed: u64, runs: u64) -> Result<bool> {
    let mut problem = problem.clone();
    problem.settings.checker = None;
    let trials = Trials::build(workspace, &problem, None, false)?;
    let (name, mut launcher) = (&problem.name, Launcher::start()?);
    for round in 0..runs {
        let source = Source::Random {
            seed: seed_of_round(seed, round),
            size: MAX_SIZE,
        };
        let input = trials.generate(&mut launcher, source)?.input;
        let result = trials.run_solution(&mut launcher, &input, None)?;
        let has_ended_well = match result.verdict {
            // Only the answer is missing.
            Verdict::Unjudged if result.usage.is_some() && problem.settings.needs_answers() => true,
            Verdict::Unjudged => bail!("no verdict: {}", result.message),
            verdict => verdict == Verdict::Accepted,
        };
        let usage = result.usage.unwrap_or_default();
        say(format!(
            "{:8.1} ms {:6.1} MB  on {} bytes",
            usage.cpu.as_secs_f64() * 1e3,
            megabytes(usage.memory),
            input.len()
        ));
        let failure = match has_ended_well {
            true => result.failed_check,
            false => Some(result.to_string()),
        };
        if let Some(failure) = failure {
            let path = workspace.target_dir().join(format!("judge/{name}-max.in"));
            Change::default().replace(&path, input).apply()?;
            let path = workspace.relative(&path).display();
            say(format!(
                "{failure}\n{BAD}{name} failed on a largest input{BAD:#} (--seed {seed})\n\
                 To try it again: judge run {name} {path}"
            ));
            return Ok(false);
        }
    }
    say(format!(
        "{GOOD}{name} stayed within its limits{GOOD:#} (--seed {seed}); its answers were not checked"
    ));
    Ok(true)
}
