//! The sources that the tool brings for a new problem.

use super::upgrade;

pub const PLAIN: &str = include_str!("../../templates/plain.rs");
pub const MANY_TESTS: &str = include_str!("../../templates/many-tests.rs");
pub const PROCONIO: &str = include_str!("../../templates/proconio.rs");
pub const INTERACTIVE: &str = include_str!("../../templates/interactive.rs");
pub const INTERACTOR: &str = include_str!("../../templates/interactor.rs");
const GENERATOR: &str = include_str!("../../templates/generator.rs");
pub const REFERENCE: &str = include_str!("../../templates/reference.rs");

/// Whether a judge's inputs usually start with the number of tests.
pub fn has_many_tests(judge: &str) -> bool {
    judge == "codeforces"
}

/// A generator of the inputs that this judge's solution template reads.
pub fn generator(judge: &str) -> String {
    let count = "    output.line(1); // The number of tests.\n";
    match has_many_tests(judge) {
        true => GENERATOR.into(),
        false => GENERATOR.replace(count, ""),
    }
}

/// The template as it builds with the workspace's own copy of judge-io.
pub fn fitted(template: &str) -> String {
    if !upgrade::library_is_first_version() {
        return template.into();
    }
    template
        .replace(
            "#[allow(unused_imports)]\nuse judge_io::{print, println};\n\n",
            "",
        )
        .replace("if choose.is_max() { 200_000 } else { 100 }", "100")
}

/// Where cargo finds a problem's generator, reference or interactor. The name starts with the
/// problem's, because all the examples of a workspace are built into one folder.
pub fn example_path(problem: &str, role: &str) -> String {
    format!("examples/{problem}-{role}.rs")
}
