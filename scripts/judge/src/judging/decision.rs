//! Gives a solution its verdict on a case.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::cases::Case;
use super::compare::Outcome;
use super::judge::{Attempt, Judge};
use super::scratch::{OUTPUT, TRANSCRIPT};
use super::text::read_clean;
use super::verdict::{CaseResult, Verdict};
use crate::process::launch::{Ending, Launcher, Resource};

/// A transcript of this size may have slowed its dialogue down.
const LONG_TRANSCRIPT: u64 = 100_000;

impl Judge {
    /// Judges one case. Whatever prevents that becomes the verdict FAIL. The `checked` build, if
    /// there is one, runs afterwards, and has no say in the verdict.
    pub fn run(
        &self,
        launcher: &mut Launcher,
        executable: &Path,
        checked: Option<&Path>,
        case: &Case,
    ) -> CaseResult {
        let unjudged = |error| (Verdict::Unjudged, format!("{error:#}"));
        let attempt = match self.attempt(launcher, executable, case) {
            Ok(attempt) => attempt,
            Err(error) => return CaseResult::new(&self.problem, &case.name, unjudged(error), None),
        };
        let decision = self.decide(launcher, case, &attempt).and_then(|decision| {
            if matches!(decision.0, Verdict::WrongAnswer | Verdict::RuntimeError) {
                launcher.check_room(&attempt.run)?;
            }
            Ok(decision)
        });
        let decision = decision.unwrap_or_else(unjudged);
        let mut result = CaseResult::new(&self.problem, &case.name, decision, Some(&attempt.run));
        self.add_details(launcher, case, &mut result);
        if let Some(checked) = checked
            && let Err(error) = self.check(launcher, checked, case, &attempt.run, &mut result)
        {
            result.add_remark(&format!("overflow is not checked: {error:#}"));
        }
        result
    }

    /// The run that the verdict rests on.
    fn attempt(&self, launcher: &mut Launcher, executable: &Path, case: &Case) -> Result<Attempt> {
        let job = self.solution_job(launcher, executable, self.limits);
        let mut attempt = self.execute(launcher, job, case, self.shows_dialogue())?;
        if attempt.run.ending == Ending::Exceeded(Resource::Wall)
            && fs::metadata(launcher.file(TRANSCRIPT)).is_ok_and(|it| it.len() > LONG_TRANSCRIPT)
            && self.interactor.is_some()
        {
            let job = self.solution_job(launcher, executable, self.limits);
            attempt = self.execute(launcher, job, case, false)?;
        }
        if self.limits.committed && cfg!(target_os = "linux") {
            return self.explain_crash(launcher, executable, case, attempt);
        }
        Ok(attempt)
    }

    /// Limits and crashes come first, so a late wrong answer is TLE.
    fn decide(
        &self,
        launcher: &mut Launcher,
        case: &Case,
        attempt: &Attempt,
    ) -> Result<(Verdict, String)> {
        if let Some(decision) = Verdict::of_ending(&attempt.run, &self.limits) {
            return Ok(decision);
        }
        if let Some((interactor, run)) = self.interactor.as_ref().zip(attempt.interaction.as_ref())
        {
            let decision = interactor.decision(launcher, run)?;
            if decision.0 != Verdict::Accepted || self.checker.is_none() {
                return Ok(decision);
            }
        }
        let answer = case.answer.as_deref().with_context(|| {
            let input = case.input.strip_prefix(&self.root).unwrap_or(&case.input);
            format!("{} has no .out or .ans beside it", input.display())
        })?;
        if let Some(checker) = &self.checker {
            return checker.check(launcher, case, self.helper_limits);
        }
        let (answer, output) = (read_clean(answer)?, fs::read(launcher.file(OUTPUT))?);
        Ok(match self.comparison.compare(&answer, &output) {
            Outcome::Same => (Verdict::Accepted, String::new()),
            Outcome::Close(remark) => (Verdict::Accepted, remark),
            Outcome::Different(diff) => (Verdict::WrongAnswer, diff),
        })
    }
}
