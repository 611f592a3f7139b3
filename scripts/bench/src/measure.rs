//! Times each contender in a fresh process, so that it touches its memory first, as on a judge.

use crate::builds;
use crate::suite::{Contender, Row, Suite};
use anyhow::{ensure, Result};
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

const SEED: u64 = 1;
const LEAST_ROUNDS: usize = 5;
const LEAST_TIME: Duration = Duration::from_millis(700);

pub struct Timing {
    pub name: &'static str,
    pub input_bytes: usize,
    /// Each contender's fastest run.
    pub seconds: Vec<f64>,
}

/// The contenders take turns, so that a slow spell of the machine favours none.
pub fn row(suite_index: usize, suite: &Suite, row: &Row) -> Result<Timing> {
    let folder = tempfile::tempdir()?;
    let (input, output) = (folder.path().join("in"), folder.path().join("out"));
    let text = (row.input)(&mut fastrand::Rng::with_seed(SEED));
    fs::write(&input, &text)?;

    let programs = suite
        .contenders
        .iter()
        .map(|contender| match contender.flags {
            [] => Ok(std::env::current_exe()?),
            flags => builds::release("judge-bench", "judge-bench", flags),
        });
    let programs = programs.collect::<Result<Vec<_>>>()?;
    let mut seconds = vec![f64::INFINITY; suite.contenders.len()];
    let mut agreed = None;
    let (start, mut rounds) = (Instant::now(), 0);
    while rounds < LEAST_ROUNDS || start.elapsed() < LEAST_TIME {
        for (column, contender) in suite.contenders.iter().enumerate() {
            let time = run(&programs[column], [suite_index, column], &input, &output)?;
            seconds[column] = seconds[column].min(time);
            if contender.answers {
                let answer = fs::read(&output)?;
                let (first, expected) =
                    agreed.get_or_insert_with(|| (contender.name, answer.clone()));
                ensure!(!answer.is_empty(), "{} printed nothing", contender.name);
                ensure!(
                    answer == *expected,
                    "{} disagrees with {first}",
                    contender.name
                );
            }
        }
        rounds += 1;
    }
    Ok(Timing {
        name: row.name,
        input_bytes: text.len(),
        seconds,
    })
}

fn run(program: &Path, contender: [usize; 2], input: &Path, output: &Path) -> Result<f64> {
    let ended = Command::new(program)
        .arg("--contender")
        .args(contender.map(|index| index.to_string()))
        .stdin(File::open(input)?)
        .stdout(File::create(output)?)
        .output()?;
    let said = String::from_utf8_lossy(&ended.stderr);
    ensure!(ended.status.success(), "a contender failed: {said}");
    Ok(said.parse()?)
}

/// The other side of [`run`].
pub fn be(contender: &Contender) {
    eprint!("{}", (contender.run)().as_secs_f64());
}
