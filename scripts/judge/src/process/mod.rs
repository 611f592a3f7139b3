//! Builds programs, and runs them under limits.

pub mod build;
pub mod launch;
pub mod program;

/// Whether a program's errors have the system's words for it.
fn says_disk_is_full(errors: &str) -> bool {
    let reasons = [
        "No space left on device",
        "quota exceeded",
        "not enough space on the disk",
    ];
    reasons.iter().any(|reason| errors.contains(reason))
}
