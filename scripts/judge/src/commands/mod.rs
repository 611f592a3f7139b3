//! One module a subcommand, each with its `Args` and its `run`.

pub mod bundle;
pub mod init;
pub mod list;
pub mod listen;
pub mod new;
pub mod prepare;
pub mod run;
pub mod stress;
pub mod test;
pub mod upgrade;
pub mod verify;

use crate::judging::habits;
use crate::process::build::Solution;
use crate::project::sites::Sites;
use crate::project::workspace::{Problem, Workspace};
use crate::ui::terminal;

/// Points out an unknown judge, the compiler's warnings about a solution, and each `dbg!` in it.
fn warn_about(workspace: &Workspace, sites: &Sites, problem: &Problem, solution: &Solution) {
    if let Err(unknown) = sites.get(&problem.settings.judge) {
        let name = &problem.name;
        terminal::warn(format!(
            "{name} runs without a judge's flags and rules: {unknown}"
        ));
    }
    solution.warnings.iter().for_each(terminal::warn);
    let macros = habits::debug_macros(workspace, problem, &solution.sources);
    macros.into_iter().for_each(terminal::warn);
}
