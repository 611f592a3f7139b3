//! The `[package.metadata.judge]` table.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

pub const MEGABYTE: u64 = 1 << 20;

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Settings {
    pub judge: String,
    /// Other judges that the bundle is proved for.
    #[serde(default)]
    pub also: Vec<String>,
    pub url: Option<String>,
    pub time_limit: Seconds,
    pub memory_limit: Option<Megabytes>,
    pub output_limit: Option<Megabytes>,
    pub compare: Option<Compare>,
    pub tolerance: Option<Tolerance>,
    /// Without it, the judge's own habit decides.
    pub ignore_case: Option<bool>,
    pub checker: Option<Program>,
    pub interactor: Option<Program>,
    #[serde(default)]
    pub protocol: Protocol,
    /// The points from a testlib checker that mean a case is solved.
    pub full_score: Option<f64>,
    pub generator: Option<Program>,
    pub reference: Option<Program>,
    #[serde(default)]
    pub overflow: Overflow,
}

impl Settings {
    pub fn parse(table: &serde_json::Value) -> Result<Self> {
        let settings: Self = serde_path_to_error::deserialize(table)?;
        let built_in = [settings.compare.is_some(), settings.tolerance.is_some()];
        let external = settings.has_referee();
        ensure!(
            built_in.iter().filter(|&&set| set).count() + usize::from(external) <= 1,
            "keep only one of `compare`, `tolerance`, and `checker` or `interactor`"
        );
        ensure!(
            settings.ignore_case.is_none() || !external,
            "remove `ignore-case`: the checker or the interactor decides what is right"
        );
        Ok(settings)
    }

    /// Whether a program judges the output, and not a built-in comparison.
    pub fn has_referee(&self) -> bool {
        self.checker.is_some() || self.interactor.is_some()
    }

    /// The memory limit in bytes. There always is one, so that a runaway spares the machine.
    pub fn memory(&self) -> u64 {
        self.memory_limit.map_or(1024 * MEGABYTE, Megabytes::bytes)
    }

    /// Whether a case needs an answer. An interactor can do without.
    pub fn needs_answers(&self) -> bool {
        self.interactor.is_none() || self.checker.is_some()
    }

    pub fn output(&self) -> u64 {
        self.output_limit.map_or(128 * MEGABYTE, Megabytes::bytes)
    }
}

/// A time limit, in the table or on the command line.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub struct Seconds(pub Duration);

impl TryFrom<f64> for Seconds {
    type Error = anyhow::Error;

    fn try_from(seconds: f64) -> Result<Self> {
        ensure!(
            (0.001..=86_400.0).contains(&seconds),
            "expected seconds, from 0.001 to 86400, found {seconds}"
        );
        Ok(Self(Duration::from_secs_f64(seconds)))
    }
}

impl std::str::FromStr for Seconds {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        number(text)?.try_into()
    }
}

/// A number on the command line.
pub fn number(text: &str) -> Result<f64> {
    let parsed = text.parse().ok();
    parsed.context("expected a number without a unit, such as 2 or 0.5")
}

/// A size limit, in units of 2^20 bytes.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub struct Megabytes(pub f64);

impl Megabytes {
    pub fn bytes(self) -> u64 {
        (self.0 * MEGABYTE as f64) as u64
    }
}

impl TryFrom<f64> for Megabytes {
    type Error = anyhow::Error;

    fn try_from(megabytes: f64) -> Result<Self> {
        ensure!(
            (1.0..=1_048_576.0).contains(&megabytes),
            "expected megabytes, from 1 to 1048576, found {megabytes}"
        );
        Ok(Self(megabytes))
    }
}

impl std::str::FromStr for Megabytes {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        number(text)?.try_into()
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Compare {
    Tokens,
    Lines,
}

/// How a checker or an interactor is called.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub enum Protocol {
    #[default]
    Testlib,
    Kattis,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub enum Overflow {
    #[default]
    Check,
    Wrap,
}

/// How far a number may be from the answer. Meeting either bound is enough.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "WrittenTolerance")]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "expected a number, or a table with `absolute` and `relative`"
)]
enum WrittenTolerance {
    Both(f64),
    Each {
        #[serde(default)]
        absolute: f64,
        #[serde(default)]
        relative: f64,
    },
}

impl TryFrom<WrittenTolerance> for Tolerance {
    type Error = anyhow::Error;

    fn try_from(written: WrittenTolerance) -> Result<Self> {
        let (absolute, relative) = match written {
            WrittenTolerance::Both(bound) => (bound, bound),
            WrittenTolerance::Each { absolute, relative } => (absolute, relative),
        };
        ensure!(
            absolute >= 0.0 && relative >= 0.0,
            "a tolerance cannot be negative"
        );
        ensure!(
            absolute <= 1.0 && relative < 1.0,
            "a tolerance of {} lets wrong answers pass: write a small number, such as 1e-6",
            absolute.max(relative)
        );
        Ok(Self { absolute, relative })
    }
}

impl std::str::FromStr for Tolerance {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let bound = text.parse().ok().filter(|bound: &f64| !bound.is_nan());
        WrittenTolerance::Both(bound.context("expected a number, such as 1e-6")?).try_into()
    }
}

/// A checker, an interactor, a generator or a reference.
#[derive(Clone, Debug, Deserialize)]
#[serde(
    untagged,
    expecting = "expected a path, or a command as a list of words"
)]
pub enum Program {
    /// A Rust example, a C++ or Python source or an executable, relative to the problem's folder.
    File(String),
    Command(Vec<String>),
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(lines: &str) -> Result<Settings> {
        Settings::parse(&toml::from_str(&format!("judge = 'cses'\n{lines}")).unwrap())
    }

    #[test]
    fn limits_are_integers_or_floats() {
        let settings = parse("time-limit = 2\nmemory-limit = 1.5").unwrap();
        assert_eq!(settings.time_limit.0, Duration::from_secs(2));
        assert_eq!(settings.memory_limit.unwrap().bytes(), 3 << 19);
        assert_eq!(
            parse("time-limit = 0.5").unwrap().time_limit.0.as_millis(),
            500
        );
    }

    #[test]
    fn a_mistake_is_named_with_its_key() {
        for (lines, wanted) in [
            ("", "missing field `time-limit`"),
            (
                "time_limit = 1",
                "unknown field `time_limit`, expected one of",
            ),
            ("time-limit = '1s'", "time-limit: invalid type"),
            ("time-limit = 0", "time-limit: expected seconds"),
            (
                "time-limit = 1\nmemory-limit = -4",
                "memory-limit: expected megabytes",
            ),
            (
                "time-limit = 1\ncompare = 'line'",
                "expected `tokens` or `lines`",
            ),
            ("time-limit = 1\ntolerance = -1e-6", "cannot be negative"),
            (
                "time-limit = 1\ntolerance = { abs = 1 }",
                "tolerance: expected a number",
            ),
            ("time-limit = 1\ntolerance = 1e6", "lets wrong answers"),
            ("time-limit = 1\ntolerance = 1", "lets wrong answers"),
            ("time-limit = 1\ntolerance.absolute = 1e2", "lets wrong"),
            ("time-limit = 1\ntolerance.relative = 1", "lets wrong"),
            ("time-limit = 1\noverflow = 'no'", "`check` or `wrap`"),
            ("time-limit = 1\nchecker = true", "checker: expected a path"),
            (
                "time-limit = 1\ntolerance = 0.1\nchecker = 'a'",
                "keep only one",
            ),
        ] {
            let error = parse(lines).unwrap_err().to_string();
            assert!(error.contains(wanted), "{lines}: {error}");
        }
    }
}
