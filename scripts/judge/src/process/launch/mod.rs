//! Runs programs under limits and measures them.
//!
//! The programs are started by a *launcher*, a second copy of this executable that does nothing
//! else. It stays small, which matters because a child's peak memory starts from its parent's,
//! and it outlives the judge just long enough to clean up, however the judge ends.

mod attached;
mod dialogue;
mod job;
mod launcher;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(all(unix, not(target_os = "linux")))]
mod macos;
mod measures;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod os;
mod streams;
mod supervise;

pub use self::job::Job;
pub use self::launcher::Launcher;
pub use self::measures::{Ending, Limits, Resource, Run, Usage};
pub use self::streams::create_anew;
pub use self::supervise::serve;
