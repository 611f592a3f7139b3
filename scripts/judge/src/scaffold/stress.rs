//! A problem's generator and reference, to fill in.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::{manifest, template};
use crate::project::files::Change;
use crate::project::workspace::{Problem, Workspace};
use crate::stress::Role;

/// Adds whichever of the two is missing and can be of use, and gives their sources.
pub fn create(problem: &Problem) -> Result<Vec<(Role, PathBuf)>> {
    let (mut change, mut sources) = (Change::default(), Vec::new());
    for (role, text) in [
        (
            Role::Generator,
            template::generator(&problem.settings.judge).as_str(),
        ),
        (Role::Reference, template::REFERENCE),
    ] {
        let is_of_use = role == Role::Generator || problem.settings.needs_answers();
        if is_of_use && role.program(problem).is_none() {
            let source = problem
                .dir
                .join(template::example_path(&problem.name, role.name()));
            change.create(&source, template::fitted(text));
            sources.push((role, source));
        }
    }
    ensure!(
        !sources.is_empty(),
        "{} already has all that a stress test needs",
        problem.name
    );

    if Role::Generator.program(problem).is_none() {
        let path = &problem.package.manifest_path;
        if let Some(text) = manifest::edited(path.as_ref(), manifest::enable_generator)? {
            change.replace(path, text);
        }
    }
    change.apply_if(|| {
        let workspace = Workspace::load().context("the generator needs judge-io")?;
        let problem = workspace.select_one(Some(&problem.name))?;
        ensure!(
            sources
                .iter()
                .all(|(role, _)| role.program(&problem).is_some()),
            "cargo does not look in examples/; remove `autoexamples = false` from {}",
            problem.package.manifest_path
        );
        Ok(())
    })?;
    Ok(sources)
}
