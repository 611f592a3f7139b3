//! Verdicts. [`Judge::run`], in `decision.rs`, is the one routine that judges a case.

mod cases;
mod checks;
mod committed;
mod compare;
mod decision;
mod details;
mod diff;
pub mod habits;
mod judge;
mod numbers;
mod parallel;
mod referee;
pub mod report;
mod scratch;
mod text;
mod verdict;
pub mod watch;

pub use self::cases::{Case, find as cases};
pub use self::judge::{Judge, Show};
pub use self::parallel::{Task, default_jobs, run_in_order};
pub use self::text::without_mark;
pub use self::verdict::{CaseResult, Verdict, megabytes};
