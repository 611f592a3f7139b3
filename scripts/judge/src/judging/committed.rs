//! Holds a solution to a judge that counts all allocated memory, as Windows does.
//!
//! Linux can refuse to allocate past a limit. But it counts a thread's whole stack, where Windows
//! counts only the part in use, and many solutions start a thread to get a large stack. So when
//! a run crashes under that limit, more runs find out why.

use std::fs;
use std::path::Path;

use anyhow::Result;

use super::cases::Case;
use super::judge::{Attempt, Judge};
use crate::process::launch::{Ending, Launcher, Limits, Resource};

const SEGMENTATION_FAULT: i32 = 11;
const TOO_MUCH: Ending = Ending::Exceeded(Resource::Memory);

impl Judge {
    /// What a run means that was made under the limit on allocation.
    pub(super) fn explain_crash(
        &self,
        launcher: &mut Launcher,
        executable: &Path,
        case: &Case,
        limited: Attempt,
    ) -> Result<Attempt> {
        let ending = limited.run.ending;
        let has_threads = match ending {
            Ending::Exited(0) | Ending::Exceeded(_) | Ending::Cancelled => return Ok(limited),
            _ if starts_threads(executable)? => true,
            // A refused allocation ends in a signal.
            Ending::Exited(_) => return Ok(limited),
            Ending::Signalled(_) => false,
        };
        let limits = Limits {
            committed: false,
            ..self.limits
        };
        let job = || self.solution_job(launcher, executable, limits);
        // With this, glibc fills what it allocates, so all of it shows as memory in use.
        let (filling, free) = (job().env("MALLOC_PERTURB_", "1"), job());
        let is_too_much =
            has_threads && self.execute(launcher, filling, case, false)?.run.ending == TOO_MUCH;
        let mut free = self.execute(launcher, free, case, self.shows_dialogue())?;
        let was_refused = match ending {
            // The static arrays alone did not fit.
            Ending::Signalled(SEGMENTATION_FAULT) => free.run.ending != ending,
            _ => !has_threads && limited.run.stderr.contains("memory allocation of "),
        };
        if is_too_much || was_refused {
            free.run.ending = TOO_MUCH;
        }
        Ok(free)
    }
}

/// The linker leaves this name out of a program that starts no thread.
fn starts_threads(executable: &Path) -> Result<bool> {
    Ok(String::from_utf8_lossy(&fs::read(executable)?).contains("pthread_create"))
}
