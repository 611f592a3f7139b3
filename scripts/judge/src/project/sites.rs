//! What each online judge accepts: the built-in data, with the workspace's changes laid over it.

use std::collections::BTreeMap;
use std::fmt;
use std::num::NonZeroU16;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use cargo_metadata::semver::Version;
use cargo_metadata::{Edition, Metadata};
use http::Uri;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::project::settings::{MEGABYTE, Settings};
use crate::project::workspace::Problem;

/// The judge of a site that has no entry of its own.
pub const OTHER: &str = "other";

#[derive(Debug, Deserialize, Hash)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Site {
    #[serde(skip)]
    pub name: String,
    /// The domains of its problem pages.
    pub hosts: Vec<String>,
    pub language: Language,
    /// Its compiler's version. Without one, the installed compiler is the right one.
    pub version: Option<Release>,
    /// Where that compiler is on this machine: a command, or a path from the workspace's root.
    pub compiler: Option<String>,
    /// Empty means that they are unknown.
    editions: Vec<Edition>,
    /// Whether the contestant picks one of `editions`. If not, a file must build as each.
    pub choose_edition: bool,
    pub flags: Vec<String>,
    /// The variables that it sets for the compiler and for the solution.
    pub env: BTreeMap<String, String>,
    pub crates: BTreeMap<String, ProvidedCrate>,
    /// Library features that a bundle leaves off unless the user asks for them.
    pub without: Vec<String>,
    /// In bytes.
    pub source_limit: Option<usize>,
    /// Whether the lines of its inputs end in CRLF.
    pub crlf: bool,
    /// In MB.
    stack_limit: Option<NonZeroU16>,
    /// Whether memory counts against the limit once it is allocated, even if it is never touched.
    pub committed_memory: bool,
    /// Whether its comparison ignores letter case, unless a problem says otherwise.
    pub ignore_case: bool,
    /// The folder that a new problem is copied from, relative to the workspace's root.
    pub template: Option<PathBuf>,
    /// What opens a new problem's source.
    pub editor: Option<Words>,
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
            choose_edition: false,
            flags: vec!["-O".into()],
            env: BTreeMap::new(),
            crates: BTreeMap::new(),
            without: Vec::new(),
            source_limit: None,
            crlf: false,
            stack_limit: None,
            committed_memory: false,
            ignore_case: false,
            template: None,
            editor: None,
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
    /// The judge may have another version, so a bundle holds its own copy of this one.
    #[serde(default)]
    pub inline: bool,
    /// Its name in code, if that is not the package's name.
    library: Option<String>,
}

/// A command: one string, which is split at blanks, or a list of words.
#[derive(Debug, Deserialize, Hash)]
#[serde(try_from = "Value")]
pub struct Words(pub Vec<String>);

impl TryFrom<Value> for Words {
    type Error = serde_json::Error;

    fn try_from(written: Value) -> serde_json::Result<Self> {
        Ok(Self(match written {
            Value::String(line) => line.split_whitespace().map_into().collect(),
            list => Vec::deserialize(list)?,
        }))
    }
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
    /// The Rust toolchain that checks a submission, if it must be a particular one.
    pub fn toolchain(&self) -> Option<Release> {
        self.version.filter(|_| self.language == Language::Rust)
    }

    /// The conditions that its flags set. `-DNAME` means to C++ what `--cfg NAME` means to Rust.
    pub fn cfgs(&self) -> Vec<String> {
        if self.language == Language::Cpp {
            let flags = self.flags.iter();
            let names = flags.filter_map(|flag| flag.strip_prefix("-D")?.split('=').next());
            return names.map_into().collect();
        }
        let flags = rustc_flags(&self.flags);
        let cfgs = flags.iter().filter_map(|flag| flag.strip_prefix("--cfg="));
        cfgs.map_into().collect()
    }

    /// The size of a problem's stack here, in bytes.
    pub fn stack(&self, settings: &Settings) -> u64 {
        match self.stack_limit {
            Some(limit) => u64::from(limit.get()) * MEGABYTE,
            None => settings.memory(),
        }
    }

    /// Those of its `crates` that a bundle uses without a copy.
    pub fn linked_crates(&self) -> impl Iterator<Item = (&String, &ProvidedCrate)> {
        self.crates.iter().filter(|(_, entry)| !entry.inline)
    }

    /// The name in code of one of its `crates`.
    pub fn library(&self, package: &str) -> String {
        let library = self.crates[package].library.as_deref();
        library.unwrap_or(package).replace('-', "_")
    }

    /// The editions that a crate of edition `own` must build as there.
    pub fn editions_for(&self, own: Edition) -> Vec<Edition> {
        let newest = match self.toolchain().map(|it| (it.major, it.minor)) {
            Some((1, ..31)) => Edition::E2015,
            Some((1, ..56)) => Edition::E2018,
            Some((1, ..85)) => Edition::E2021,
            _ => Edition::E2024,
        };
        let offered = self.editions.iter().map(|&edition| edition.min(newest));
        let offered = offered.sorted().dedup().collect_vec();
        match offered.first() {
            None => vec![own.min(newest)],
            Some(oldest) if self.choose_edition => {
                vec![*offered.iter().rfind(|&&it| it <= own).unwrap_or(oldest)]
            }
            Some(_) => offered,
        }
    }

    /// The edition to write a new problem in.
    pub fn edition_for_new(&self) -> Edition {
        let wanted = match self.editions[..] {
            [] => Edition::E2021,
            _ => Edition::E2024,
        };
        // What builds as 2015 and 2018 is better written as 2018.
        self.editions_for(wanted)[0].max(Edition::E2018)
    }
}

/// The keys that may also stand directly under `[workspace.metadata.judges]`, for all judges.
const FOR_ALL: [&str; 2] = ["template", "editor"];

pub struct Sites {
    /// A mistake in one table leaves the other judges usable.
    by_name: BTreeMap<String, Result<Site, String>>,
    /// Each domain with its judge's name. The workspace's own come last.
    domains: Vec<(String, String)>,
}

impl Sites {
    pub fn load(metadata: &Metadata) -> Result<Self> {
        Self::with_changes(&metadata.workspace_metadata["judges"])
    }

    /// Each key of `changes` replaces that key of the built-in judge, and leaves its others.
    fn with_changes(changes: &Value) -> Result<Self> {
        const SHAPE: &str = "[workspace.metadata.judges] must hold one table for each judge, and \
            may set `template` and `editor` for all";
        type Table = Map<String, Value>;
        let mut tables: BTreeMap<String, Table> = toml::from_str(include_str!("sites.toml"))?;
        let mut for_all = Table::new();
        let written = Option::<Table>::deserialize(changes).context(SHAPE)?;
        for (name, value) in written.unwrap_or_default() {
            match value {
                Value::Object(keys) => tables.entry(name).or_default().extend(keys),
                _ if FOR_ALL.contains(&name.as_str()) => drop(for_all.insert(name, value)),
                _ => bail!("{SHAPE}; `{name}` is neither"),
            }
        }
        parse(&for_all).context("in [workspace.metadata.judges]")?;

        let (mut by_name, mut domains) = (BTreeMap::new(), Vec::new());
        let built_in_first = |(name, _): &(String, _)| changes[name].get("hosts").is_some();
        for (name, keys) in tables.into_iter().sorted_by_key(built_in_first) {
            // The name becomes part of file names.
            let allowed = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
            ensure!(
                !name.is_empty() && name.chars().all(allowed),
                "{name:?} cannot name a judge: use ASCII letters, digits, `-` and `_`"
            );
            let hosts = keys.get("hosts").and_then(Value::as_array);
            let hosts = hosts.into_iter().flatten().filter_map(Value::as_str);
            domains.extend(hosts.map(|host| (format!(".{host}"), name.clone())));
            let judge = match parse(&for_all.clone().into_iter().chain(keys).collect()) {
                Ok(judge) => Ok(Site {
                    name: name.clone(),
                    ..judge
                }),
                Err(error) => Err(format!("in [workspace.metadata.judges.{name}]: {error}")),
            };
            by_name.insert(name, judge);
        }
        Ok(Self { by_name, domains })
    }

    pub fn get(&self, name: &str) -> Result<&Site> {
        match self.by_name.get(name) {
            Some(judge) => judge.as_ref().map_err(|mistake| anyhow!("{mistake}")),
            None => bail!(
                "no judge is named {name:?}; choose from {}, or describe it in Cargo.toml under \
                 [workspace.metadata.judges]",
                self.by_name.keys().join(", ")
            ),
        }
    }

    /// Like [`Self::get`], but an unknown name means [`OTHER`]: samples can be run for any site.
    pub fn get_or_other(&self, name: &str) -> Result<&Site> {
        let known = self.by_name.contains_key(name);
        self.get(if known { name } else { OTHER })
    }

    /// The problem's own judge, then those of its `also`.
    pub fn names(problem: &Problem) -> impl Iterator<Item = &String> {
        let own = std::iter::once(&problem.settings.judge);
        own.chain(&problem.settings.also).unique()
    }

    pub fn of(&self, problem: &Problem) -> Result<Vec<&Site>> {
        let judges: Result<_> = Self::names(problem).map(|name| self.get(name)).collect();
        judges.with_context(|| problem.package.manifest_path.to_string())
    }

    /// The name of the judge whose site `url` is on. The most specific domain wins.
    pub fn hosting(&self, url: &str) -> Option<&str> {
        // What follows the site may hold characters that a URI cannot, such as blanks.
        let site: Uri = url.split('/').take(3).join("/").parse().ok()?;
        let host = format!(".{}", site.host()?.to_ascii_lowercase());
        let matches = self.domains.iter().filter(|(end, _)| host.ends_with(end));
        let (_, name) = matches.max_by_key(|(domain, _)| domain.len())?;
        Some(name)
    }
}

fn parse(keys: &Map<String, Value>) -> Result<Site> {
    Ok(serde_path_to_error::deserialize(keys)?)
}

/// rustc's flags, each as one word and in one spelling.
pub fn rustc_flags(words: &[String]) -> Vec<String> {
    let flags = words.iter().batching(|words| {
        let word = words.next()?;
        Some(match word.as_str() {
            "-O" => "-Copt-level=3".into(),
            "-C" => format!("-C{}", words.next().map_or("", String::as_str)),
            "--cfg" => format!("--cfg={}", words.next().map_or("", String::as_str)),
            _ => word.clone(),
        })
    });
    flags.collect()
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
        assert_eq!(cses.source_limit, Some(128_000));
        assert_eq!(judges.get("club").unwrap().source_limit, Some(9));
    }

    #[test]
    fn every_built_in_judge_loads_beside_a_mistyped_one() {
        let judges = Sites::with_changes(&json!({"club": {"verison": "1.70"}})).unwrap();
        for name in judges.by_name.keys() {
            assert_eq!(judges.get_or_other(name).is_ok(), name != "club", "{name}");
        }
        assert_eq!(judges.get_or_other("unknown").unwrap().name, OTHER);
    }

    #[test]
    fn a_judges_own_key_wins_over_the_one_for_all() {
        let changes = json!({"template": "all", "editor": "code -r", "cses": {"template": "own"}});
        let judges = Sites::with_changes(&changes).unwrap();
        let [cses, kattis] = ["cses", "kattis"].map(|name| judges.get(name).unwrap());
        assert_eq!(cses.template, Some("own".into()));
        assert_eq!(kattis.template, Some("all".into()));
        assert_eq!(cses.editor.as_ref().unwrap().0, ["code", "-r"]);
    }

    #[test]
    fn a_crate_keeps_its_edition_where_the_judge_offers_it() {
        use Edition::*;
        let judges = Sites::with_changes(&json!({"luogu": {"version": "1.70"}})).unwrap();
        for (name, own, checked, new) in [
            ("codeforces", E2024, &[E2024][..], E2024),
            ("codeforces", E2021, &[E2021], E2024),
            ("codeforces", E2018, &[E2021], E2024),
            ("cses", E2024, &[E2021], E2021),
            ("beecrowd", E2018, &[E2015, E2018], E2018),
            ("atcoder", E2021, &[E2024], E2024),
            ("spoj", E2024, &[E2021], E2021),
            ("luogu", E2024, &[E2021], E2021),
            ("other", E2024, &[E2024], E2021),
        ] {
            let judge = judges.get(name).unwrap();
            assert_eq!(judge.editions_for(own), checked, "{name}");
            assert_eq!(judge.edition_for_new(), new, "{name}");
        }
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
            (json!({"editor": 1}), "editor: invalid type"),
            (json!({"cses": 1}), "one table for each judge"),
        ] {
            let judges = Sites::with_changes(&changes);
            let error = judges.and_then(|it| it.get("cses").map(drop)).unwrap_err();
            assert!(format!("{error:#}").contains(message), "{error:#}");
        }
    }

    #[test]
    fn a_url_names_its_judge_by_whole_domain_labels() {
        let judges = Sites::with_changes(&json!({"club": {"hosts": ["dmoj.ca"]}})).unwrap();
        let name = |url| judges.hosting(url);
        assert_eq!(name("https://dmoj.ca/problem/aplusb"), Some("club"));
        assert_eq!(name("https://m1.codeforces.com/"), Some("codeforces"));
        assert_eq!(name("https://codeforc.es/gym/1"), Some("codeforces"));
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
