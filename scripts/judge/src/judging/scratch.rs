//! The files of a case, in the launcher's scratch folder.

/// The solution's output, or the interactor's report for the checker.
pub const OUTPUT: &str = "solution-stdout";
pub const STDERR: &str = "solution-stderr";
pub const TRANSCRIPT: &str = "transcript";
