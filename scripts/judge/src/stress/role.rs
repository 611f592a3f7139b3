//! Finds a problem's generator and reference.

use crate::project::settings::Program;
use crate::project::workspace::Problem;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Generator,
    Reference,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Self::Generator => "generator",
            Self::Reference => "reference",
        }
    }

    /// The program that the problem's table names, or else its example `ROLE` or `ANYTHING-ROLE`.
    pub fn program(self, problem: &Problem) -> Option<Program> {
        let named = match self {
            Self::Generator => &problem.settings.generator,
            Self::Reference => &problem.settings.reference,
        };
        // Beside `PROBLEM-generator`, there may be a `tree-generator` to run by hand.
        let usual = format!("{}-{}", problem.name, self.name());
        let example = problem
            .examples()
            .filter(|example| example.name.rsplit(['-', '_']).next() == Some(self.name()))
            .min_by_key(|example| example.name != usual);
        let example = example.map(|example| Program::File(example.src_path.to_string()));
        named.clone().or(example)
    }
}
