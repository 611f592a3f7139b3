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
use crate::project::workspace::{Problem, Workspace};
use crate::ui::terminal;

/// Shows the compiler's warnings about a solution, and each `dbg!` in it.
fn warn_about(workspace: &Workspace, problem: &Problem, solution: &Solution) {
    solution.warnings.iter().for_each(terminal::warn);
    let macros = habits::debug_macros(workspace, problem, &solution.sources);
    macros.into_iter().for_each(terminal::warn);
}
