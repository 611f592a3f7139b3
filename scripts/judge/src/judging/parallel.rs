//! Judges many cases at once, and hands the results over in their order.

use std::collections::HashMap;
use std::num::NonZero;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use anyhow::Result;

use super::cases::Case;
use super::judge::Judge;
use super::verdict::CaseResult;
use crate::process::launch::Launcher;

pub struct Task<'a> {
    pub judge: &'a Judge,
    pub executable: &'a Path,
    pub checked: Option<&'a Path>,
    pub case: &'a Case,
}

impl Judge {
    /// Judges any executable on the cases, in parallel, and prints nothing.
    pub fn run_all(&self, executable: &Path, cases: &[Case]) -> Result<Vec<CaseResult>> {
        let executable = &std::path::absolute(executable)?;
        let task = |case| Task {
            judge: self,
            executable,
            checked: None,
            case,
        };
        let (tasks, mut results) = (Vec::from_iter(cases.iter().map(task)), Vec::new());
        run_in_order(&tasks, default_jobs(), |result| results.push(result))?;
        Ok(results)
    }
}

/// One case a core, but so few that their memory limits together stay modest.
pub fn default_jobs() -> usize {
    thread::available_parallelism()
        .map_or(1, NonZero::get)
        .min(8)
}

pub fn run_in_order(tasks: &[Task], jobs: usize, mut emit: impl FnMut(CaseResult)) -> Result<()> {
    let launchers: Vec<_> = (0..jobs.min(tasks.len()))
        .map(|_| Launcher::start())
        .collect::<Result<_>>()?;
    let taken = &AtomicUsize::new(0);
    let (sender, finished) = mpsc::channel();
    thread::scope(|scope| {
        for mut launcher in launchers {
            let sender = sender.clone();
            scope.spawn(move || {
                loop {
                    let index = taken.fetch_add(1, Ordering::Relaxed);
                    let Some(task) = tasks.get(index) else { break };
                    let result =
                        task.judge
                            .run(&mut launcher, task.executable, task.checked, task.case);
                    let _ = sender.send((index, result));
                }
            });
        }
        drop(sender);
        let (mut early, mut next) = (HashMap::new(), 0);
        for (index, result) in finished {
            early.insert(index, result);
            while let Some(result) = early.remove(&next) {
                emit(result);
                next += 1;
            }
        }
    });
    Ok(())
}
