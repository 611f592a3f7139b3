//! Builds programs, and runs them under limits.

pub mod build;
pub mod launch;
pub mod program;
