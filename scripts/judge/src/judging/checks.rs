//! Runs the build with overflow checks and debug assertions, and tells what it adds.

use std::fs;
use std::path::Path;

use anyhow::Result;

use super::cases::Case;
use super::details::titled;
use super::judge::{Judge, Show};
use super::scratch::STDERR;
use super::verdict::{CaseResult, Verdict};
use crate::process::launch::{Ending, Job, Launcher, Limits, Resource, Run};
use crate::ui::terminal;

/// How much more time and stack the checked build may take.
const ALLOWANCE: u32 = 4;
const PANICKED: Ending = Ending::Exited(101);

impl Judge {
    /// Adds to a result what the checked build finds on its case. The verdict stays.
    pub(super) fn check(
        &self,
        launcher: &mut Launcher,
        checked: &Path,
        case: &Case,
        plain: &Run,
        result: &mut CaseResult,
    ) -> Result<()> {
        let is_late = result.verdict == Verdict::TimeLimit;
        let mut run = |backtrace| self.run_checked(launcher, checked, case, is_late, backtrace);
        let (ending, stderr) = run("0")?;
        let (prints, panic) = split_at_panic(&stderr);
        if matches!(ending, Ending::Exceeded(Resource::Cpu | Resource::Wall)) && !is_late {
            result.add_remark("with overflow checks it is too slow, so this case is not checked");
        }
        // A panic hook of the solution's own may print nothing.
        if panic.is_none() && ending == PANICKED && plain.ending != PANICKED {
            result.failed_check = Some("with overflow checks, it panics and gives no place".into());
        }
        // Where both builds stop, the verdict says it already.
        let is_new = |place: &str| !plain.stderr.contains(&format!(" panicked at {place}:"));
        if let Some((place, message)) = panic.filter(|(place, _)| is_new(place)) {
            // Inside std, as in `sum` or `pow`. A backtrace is slow, so it is only made now.
            let caller = match self.finds_callers && Path::new(place).has_root() {
                true => self.caller(&run("1")?.1),
                false => None,
            };
            let place = caller.as_deref().unwrap_or(place);
            let found = match message.contains("overflow") {
                true => format!("overflow at {place}: {message}"),
                false => format!("with debug assertions, it panics at {place}: {message}"),
            };
            result.failed_check = Some(terminal::head(&found, 1));
        }
        if self.shows(result) {
            let plain = fs::read(launcher.file(STDERR))?;
            if !String::from_utf8_lossy(&plain).starts_with(prints) {
                let prints = match self.is_shown_whole(prints) {
                    true => terminal::printable(prints.trim_end()),
                    false => terminal::end_of_stderr(prints),
                };
                result.debug_prints = Some(titled("stderr with debug assertions", &prints));
            }
        }
        Ok(())
    }

    /// What the checked build adds to a run that the user has watched.
    pub fn check_watched(
        mut self,
        launcher: &mut Launcher,
        [executable, checked]: [&Path; 2],
        case: &Case,
    ) -> Result<Vec<String>> {
        let (_, stderr) = self.run_checked(launcher, checked, case, false, "0")?;
        if stderr.is_empty() {
            return Ok(Vec::new());
        }
        // The watched run's stderr went to the user, so it takes another to tell what is new.
        self.show = Show::Everything;
        let result = self.run(launcher, executable, Some(checked), case);
        let found = result.debug_prints.into_iter().chain(result.failed_check);
        Ok(found.collect())
    }

    /// Gives the ending, and all of stderr.
    fn run_checked(
        &self,
        launcher: &mut Launcher,
        checked: &Path,
        case: &Case,
        is_late: bool,
        backtrace: &str,
    ) -> Result<(Ending, String)> {
        // Nobody wants to wait long for an endless loop a second time.
        let scale = |time| if is_late { time / 2 } else { time * ALLOWANCE };
        let limits = Limits {
            cpu: scale(self.limits.cpu),
            wall: scale(self.limits.wall),
            stack: self.limits.stack * u64::from(ALLOWANCE),
            output: self.limits.output,
            ..self.helper_limits
        };
        let log = launcher.file("checked-stderr");
        let job = Job::new(checked, limits).env("RUST_BACKTRACE", backtrace);
        let attempt = self.execute(launcher, job.copy_stderr(&log), case, false)?;
        let mut stderr = String::from_utf8_lossy(&fs::read(log)?).into_owned();
        if stderr.len() as u64 >= limits.output {
            stderr += &attempt.run.stderr;
        }
        Ok((attempt.run.ending, stderr))
    }

    /// The first place of a backtrace that is in the workspace.
    fn caller(&self, stderr: &str) -> Option<String> {
        let (_, frames) = stderr.split_once("\nstack backtrace:\n")?;
        frames.lines().find_map(|line| {
            let place = Path::new(line.trim_start().strip_prefix("at ")?);
            let shown = place.strip_prefix(&self.root).ok()?.display().to_string();
            // rustup and cargo keep other people's sources in hidden folders.
            (!shown.starts_with('.')).then_some(shown)
        })
    }
}

/// What a program printed before its first panic, and that panic's place and first line.
fn split_at_panic(stderr: &str) -> (&str, Option<(&str, &str)>) {
    let panic = |(at, _)| {
        let mut lines = stderr[at + 1..].lines();
        let (_, place) = lines.next()?.split_once(" panicked at ")?;
        Some((
            &stderr[..at],
            Some((place.strip_suffix(':')?, lines.next()?)),
        ))
    };
    let first = stderr.match_indices("\nthread '").find_map(panic);
    first.unwrap_or((stderr, None))
}
