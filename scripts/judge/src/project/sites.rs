//! What each online judge accepts: the built-in data, with the workspace's changes laid over it.

use std::collections::BTreeMap;
use std::fmt;
use std::num::NonZeroU16;

use anyhow::{Context, Result, ensure};
use cargo_metadata::semver::Version;
use cargo_metadata::{Edition, Metadata};
use http::Uri;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::project::workspace::Problem;

/// The judge of a site that has no entry of its own.
pub const OTHER: &str = "other";

#[derive(Debug, Deserialize, Hash)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Site {
    #[serde(skip)]
    pub name: String,
    /// The domains of its problem pages.
    hosts: Vec<String>,
    pub language: Language,
    /// Its compiler's version. Without one, the installed compiler is the right one.
    pub version: Option<Release>,
    /// Where that compiler is on this machine: a command, or a path from the workspace's root.
    pub compiler: Option<String>,
    /// A submission must build under each. Empty means the problem's own edition.
    pub editions: Vec<Edition>,
    pub flags: Vec<String>,
    pub crates: BTreeMap<String, ProvidedCrate>,
    /// In bytes.
    pub source_limit: Option<usize>,
    /// Whether the lines of its inputs end in CRLF.
    pub crlf: bool,
    /// In MB.
    pub stack_limit: Option<NonZeroU16>,
}

impl Default for Site {
    fn default() -> Self {
        Self {
            name: String::new(),
            hosts: Vec::new(),
            language: Language::Rust,
            version: None,
            compiler: None,
            editions: Vec::new(),
            flags: vec!["-O".into()],
            crates: BTreeMap::new(),
            source_limit: None,
            crlf: false,
            stack_limit: None,
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize, Hash, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Rust,
    #[serde(rename = "c++")]
    Cpp,
    /// The judge takes an answer, and no source.
    None,
}

#[derive(Debug, Deserialize, Hash)]
#[serde(deny_unknown_fields)]
pub struct ProvidedCrate {
    pub version: Version,
    #[serde(default)]
    pub features: Vec<String>,
}

/// A compiler's version. Patch releases accept the same programs, so they count as one.
#[derive(Clone, Copy, Debug, Deserialize, Hash, PartialEq, Eq, PartialOrd, Ord)]
#[serde(try_from = "String")]
pub struct Release {
    pub major: u64,
    pub minor: u64,
}

impl TryFrom<String> for Release {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let numbers: Result<Vec<u64>, _> = text.split('.').map(str::parse).collect();
        match numbers.as_deref() {
            Ok(&[major, minor] | &[major, minor, _]) => Ok(Self { major, minor }),
            _ => Err(format!(
                "expected a version such as \"1.89\", found {text:?}"
            )),
        }
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}

impl Site {
    /// The Rust toolchain that proves a submission, if it must be a particular one.
    pub fn toolchain(&self) -> Option<Release> {
        self.version.filter(|_| self.language == Language::Rust)
    }
}

pub struct Sites(Vec<Site>);

impl Sites {
    pub fn load(metadata: &Metadata) -> Result<Self> {
        Self::with_changes(&metadata.workspace_metadata["judges"])
    }

    /// Each key of `changes` replaces that key of the built-in judge, and leaves its others.
    fn with_changes(changes: &Value) -> Result<Self> {
        type Tables = BTreeMap<String, Map<String, Value>>;
        let mut tables: Tables = toml::from_str(include_str!("sites.toml"))?;
        let changes = Option::<Tables>::deserialize(changes)
            .context("[workspace.metadata.judges] must hold one table for each judge")?;
        for (name, keys) in changes.unwrap_or_default() {
            tables.entry(name).or_default().extend(keys);
        }
        let judges = tables.into_iter().map(|(name, table)| {
            // The name becomes part of file names.
            let allowed = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
            ensure!(
                !name.is_empty() && name.chars().all(allowed),
                "{name:?} cannot name a judge: use ASCII letters, digits, `-` and `_`"
            );
            let judge = Site::deserialize(Value::Object(table))
                .with_context(|| format!("in [workspace.metadata.judges.{name}]"))?;
            Ok(Site { name, ..judge })
        });
        judges.collect::<Result<_>>().map(Self)
    }

    pub fn get(&self, name: &str) -> Result<&Site> {
        let judge = self.0.iter().find(|judge| judge.name == name);
        judge.with_context(|| {
            let known = self.0.iter().map(|judge| &judge.name).join(", ");
            format!(
                "no judge is named {name:?}; choose from {known}, or describe it in Cargo.toml \
                 under [workspace.metadata.judges]"
            )
        })
    }

    /// The problem's own judge, then those of its `also`.
    pub fn of(&self, problem: &Problem) -> Result<Vec<&Site>> {
        let names = std::iter::once(&problem.settings.judge).chain(&problem.settings.also);
        let judges: Result<_> = names.unique().map(|name| self.get(name)).collect();
        judges.with_context(|| problem.package.manifest_path.to_string())
    }

    /// The judge whose site `url` is on. The most specific domain wins.
    pub fn hosting(&self, url: &str) -> Option<&Site> {
        // What follows the site may hold characters that a URI cannot, such as blanks.
        let site: Uri = url.split('/').take(3).join("/").parse().ok()?;
        let host = format!(".{}", site.host()?.to_ascii_lowercase());
        let domains = self
            .0
            .iter()
            .flat_map(|judge| judge.hosts.iter().map(move |d| (judge, d)));
        let matches = domains.filter(|(_, domain)| host.ends_with(&format!(".{domain}")));
        matches
            .max_by_key(|(_, domain)| domain.len())
            .map(|(judge, _)| judge)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_workspace_changes_single_keys_and_adds_judges() {
        let changes = json!({"cses": {"version": "1.80.1"}, "club": {"source-limit": 9}});
        let judges = Sites::with_changes(&changes).unwrap();
        let cses = judges.get("cses").unwrap();
        assert_eq!(cses.version.unwrap().to_string(), "1.80");
        assert_eq!(cses.editions, [Edition::E2021]);
        assert_eq!(judges.get("club").unwrap().source_limit, Some(9));
    }

    #[test]
    fn mistakes_in_a_table_are_named() {
        for (changes, message) in [
            (
                json!({"cses": {"source_limit": 1}}),
                "unknown field `source_limit`",
            ),
            (json!({"cses": {"version": "new"}}), "expected a version"),
            (json!({"../x": {}}), "cannot name a judge"),
            (json!({"cses": 1}), "one table for each judge"),
        ] {
            let error = Sites::with_changes(&changes).err().unwrap();
            assert!(format!("{error:#}").contains(message), "{error:#}");
        }
    }

    #[test]
    fn a_url_names_its_judge_by_whole_domain_labels() {
        let judges = Sites::with_changes(&Value::Null).unwrap();
        let name = |url| judges.hosting(url).map(|judge| judge.name.as_str());
        assert_eq!(
            name("https://open.kattis.com/problems/hello"),
            Some("kattis")
        );
        assert_eq!(
            name("https://CSES.fi/problemset/task/1097#top"),
            Some("cses")
        );
        assert_eq!(name("https://cses.fi/a <b>"), Some("cses"));
        assert_eq!(name("https://notcses.fi/"), None);
        assert_eq!(name("https://example.com/cses.fi"), None);
    }
}
