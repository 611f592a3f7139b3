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
        let mut examples = problem.examples();
        let example = examples.find(|it| it.name.rsplit(['-', '_']).next() == Some(self.name()));
        example.map(|example| Program::File(example.src_path.to_string()))
    }
}
