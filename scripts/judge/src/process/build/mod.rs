//! Builds solutions, and the programs that judge them.
//!
//! A solution is built twice, side by side: with its judge's flags, for the verdict, and with
//! overflow checks. Both builds are incremental, and have folders of their own in `target/judge`.
//! The first is also put in `target/release`, where people and their scripts look for it.

mod cargo;
mod cpp;
mod flags;
mod freshness;

use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Message, Target};
use itertools::Itertools;

pub use self::cargo::CompileError;
use self::cargo::{Built, Cargo, Unit};
pub use self::cpp::cpp;
use self::flags::Flags;
pub use self::flags::{Checks, stack_argument};
pub use self::freshness::known_sources;
use crate::project::sites::{Site, Sites};
use crate::project::workspace::{Problem, Workspace};
use crate::project::{provided, shell};

pub struct Solution {
    /// Built with the judge's flags.
    pub executable: PathBuf,
    /// Built with overflow checks and debug assertions, unless the problem turns them off.
    pub checked: Option<PathBuf>,
    /// The compiler's warnings about the problem's own code, one a line.
    pub warnings: Vec<String>,
    /// The files that it was built from, its libraries' too.
    pub sources: Vec<PathBuf>,
}

/// Builds one solution.
pub fn solution(workspace: &Workspace, problem: &Problem) -> Result<Solution> {
    let built = solutions(workspace, std::slice::from_ref(problem))?.remove(0);
    built.with_context(|| format!("cannot build {}", problem.name))
}

/// Builds all that can be built. Where a problem's own code is to blame, its error is a
/// [`CompileError`].
pub fn solutions(workspace: &Workspace, problems: &[Problem]) -> Result<Vec<Result<Solution>>> {
    let sites = Sites::load(&workspace.metadata)?;
    let unit = |problem, checks| solution_unit(&sites, problem, checks);
    let units = |checks| {
        let wanted = problems
            .iter()
            .filter(|problem| checks == Checks::Off || Checks::of(problem) == Checks::On);
        let units = wanted.filter_map(|problem| unit(problem, checks).ok());
        units.collect_vec()
    };
    let [plain, checked] = side_by_side(workspace, |cargo, checks| cargo.build(&units(checks)))?;

    let (mut plain, mut checked) = (plain.into_iter(), checked.into_iter());
    let solutions = problems.iter().map(|problem| {
        unit(problem, Checks::Off)?;
        let checked = (Checks::of(problem) == Checks::On).then(|| checked.next());
        match plain.next().expect("one result a unit") {
            Err(error) if add_missing_crates(workspace, problem, &error)? => {
                solutions(workspace, std::slice::from_ref(problem))?.remove(0)
            }
            plain => Ok(Solution::new(workspace, plain?, checked.flatten())),
        }
    });
    Ok(solutions.collect())
}

fn solution_unit<'a>(sites: &Sites, problem: &'a Problem, checks: Checks) -> Result<Unit<'a>> {
    let target = problem.binary()?;
    // Cargo would refuse all that is built with it.
    let source = &target.src_path;
    ensure!(source.is_file(), "there is no file {source}");
    Ok(Unit {
        problem,
        target,
        flags: Flags::of(sites.get_or_other(&problem.settings.judge)?, checks),
    })
}

/// Does the same work without checks and with them.
fn side_by_side<T: Send>(
    workspace: &Workspace,
    work: impl Fn(&Cargo, Checks) -> Result<T> + Sync,
) -> Result<[T; 2]> {
    Cargo::with(workspace, |cargo| {
        thread::scope(|scope| {
            let checked = scope.spawn(|| work(cargo, Checks::On));
            let plain = work(cargo, Checks::Off);
            Ok([plain?, checked.join().expect("building does not panic")?])
        })
    })
}

/// True if the code names crates of its judge, which the manifest lacked and now has.
fn add_missing_crates(
    workspace: &Workspace,
    problem: &Problem,
    error: &anyhow::Error,
) -> Result<bool> {
    match error.downcast_ref::<CompileError>() {
        Some(refused) => provided::add_missing(workspace, problem, &refused.errors),
        None => Ok(false),
    }
}

impl Solution {
    fn new(workspace: &Workspace, plain: Built, checked: Option<Result<Built>>) -> Self {
        let mut warnings = plain.warnings;
        let checked = checked.transpose().unwrap_or_else(|error| {
            warnings.push(format!(
                "overflow is not checked, because the build with debug assertions fails:\n{error:#}"
            ));
            None
        });
        // A name that only debugging code uses is not worth a warning.
        if let Some(checked) = &checked {
            warnings.retain(|warning| checked.warnings.contains(warning));
        }
        let release = workspace.target_dir().join("release");
        if let Err(error) = cargo::copy_into(&release, &plain.executable) {
            let release = workspace.relative(&release).display();
            warnings.push(format!("cannot put the new binary in {release}: {error}"));
        }
        Self {
            executable: plain.executable,
            checked: checked.map(|built| built.executable),
            warnings,
            sources: plain.sources,
        }
    }
}

/// Builds one of a problem's examples.
pub fn example(
    workspace: &Workspace,
    problem: &Problem,
    target: &Target,
    checks: Checks,
) -> Result<PathBuf> {
    let unit = Unit {
        problem,
        target,
        flags: Flags::optimised(checks),
    };
    let source = workspace.relative(target.src_path.as_ref()).display();
    match Cargo::with(workspace, |cargo| cargo.build(&[unit]))?.remove(0) {
        Ok(built) => Ok(built.executable),
        Err(error) if add_missing_crates(workspace, problem, &error)? => {
            example(workspace, problem, target, checks)
        }
        Err(error) => Err(error.context(format!("{source} does not compile"))),
    }
}

/// What cargo says when it builds the solution with its judge's flags.
pub fn messages(workspace: &Workspace, problem: &Problem) -> Result<Vec<Message>> {
    let unit = solution_unit(&Sites::load(&workspace.metadata)?, problem, Checks::Off)?;
    let output = Cargo::with(workspace, |cargo| cargo.run(&[&unit]))?;
    Ok(Message::parse_stream(&output.stdout[..]).try_collect()?)
}

/// Builds a package as solutions for this judge are built, so that they find its dependencies
/// ready.
pub fn warm(workspace: &Workspace, manifest: &Path, site: &Site) -> Result<()> {
    let built = side_by_side(workspace, |cargo, checks| {
        shell::output(&mut cargo.command("build", manifest, &Flags::of(site, checks)))
    });
    built.map(drop)
}
