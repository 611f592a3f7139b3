//! Problem names, each of which is also a package, a binary and two folders.

use anyhow::{Result, ensure};
use http::Uri;

const MAX_LENGTH: usize = 64;
/// Leaves room for a prefix, and for a number that tells namesakes apart.
const MAX_SLUG_LENGTH: usize = 48;

/// The first row are cargo's folders, of which most `.gitignore` files hide `target` at any depth.
/// The second are crates that come with the compiler or that problems import, and Windows takes
/// the third for devices.
const RESERVED: &str = "target build deps examples incremental \
    alloc core proc-macro std test crate self super arbitrary itertools proconio \
    aux con nul prn";

/// Refuses a name that would not work as a package and a folder on every system.
pub fn check(name: &str) -> Result<()> {
    let allowed = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    ensure!(
        name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(allowed)
            && name.len() <= MAX_LENGTH,
        "{name:?} cannot name a problem: use up to {MAX_LENGTH} ASCII letters, digits, `-` and \
         `_`, starting with a letter, such as `{}`",
        from_title(name)
    );
    ensure!(
        !is_reserved(name),
        "the name `{name}` is reserved; try `{}`",
        from_title(name)
    );
    Ok(())
}

/// Equal for names that cargo or a file system would confuse.
pub fn canonical(name: &str) -> String {
    name.to_ascii_lowercase().replace('_', "-")
}

fn is_reserved(name: &str) -> bool {
    let name = canonical(name);
    let is_port = matches!(name.as_bytes(), [b'c', b'o', b'm', n] | [b'l', b'p', b't', n] if n.is_ascii_digit());
    is_port || RESERVED.split(' ').any(|word| word == name)
}

/// A problem's page, and the judge whose site it is on.
#[derive(Clone, Copy)]
pub struct Address<'a> {
    pub url: &'a str,
    pub judge: Option<&'a str>,
}

impl Address<'_> {
    /// A valid name for the problem: its short code if it has one, else its title.
    pub fn name(self, title: &str) -> String {
        from_title(&self.code().unwrap_or_else(|| title.into()))
    }

    /// Whether the two are equal, or are one judge's two addresses for a problem.
    pub fn is_same_page(self, other: Self) -> bool {
        let is_same_problem = self.code().is_some_and(|code| other.code() == Some(code));
        self.url == other.url || self.judge == other.judge && is_same_problem
    }

    fn code(self) -> Option<String> {
        let url: Uri = self.url.parse().ok()?;
        let path = url.path().trim_matches('/').to_ascii_lowercase();
        let path: Vec<&str> = path.split('/').collect();
        Some(match (self.judge.unwrap_or_default(), &path[..]) {
            (_, ["contests", _, "tasks", task]) | ("dmoj", ["problem", task]) => task.to_string(),
            // A group's or a course's address ends like a contest's.
            ("codeforces", [.., "contest" | "gym", contest, "problem", letter])
            | ("codeforces", [.., "problem" | "gymproblem", contest, letter]) => {
                format!("cf{contest}-{letter}")
            }
            // The titles of these two are seldom in English.
            ("luogu", ["problem", code]) => format!("luogu-{code}"),
            ("yukicoder", ["problems", "no", number]) => format!("yuki{number}"),
            _ => return None,
        })
    }
}

/// `stem`, `stem-2`, `stem-3` and so on, for problems whose pages give the same name.
pub fn numbered(stem: &str) -> impl Iterator<Item = String> {
    std::iter::once(stem.into()).chain((2..).map(move |number| format!("{stem}-{number}")))
}

/// Whether `name` is one of [`numbered`].
pub fn is_numbered(name: &str, stem: &str) -> bool {
    let split = name.rsplit_once('-');
    name == stem || split.is_some_and(|(start, end)| start == stem && end.parse::<u32>().is_ok())
}

pub fn from_title(title: &str) -> String {
    let ascii = deunicode::deunicode(title).to_ascii_lowercase();
    let words = ascii.split(|c: char| !c.is_ascii_alphanumeric());
    let mut slug = words
        .filter(|w| !w.is_empty())
        .collect::<Vec<_>>()
        .join("-");
    slug.truncate(MAX_SLUG_LENGTH);
    match slug.trim_end_matches('-') {
        "" => "problem".into(),
        slug if slug.starts_with(|c: char| c.is_ascii_digit()) || is_reserved(slug) => {
            format!("p-{slug}")
        }
        slug => slug.into(),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn at<'a>(judge: &'a str, url: &'a str) -> Address<'a> {
        let judge = Some(judge);
        Address { url, judge }
    }

    #[test]
    fn pages_get_short_names() {
        for (judge, path, name) in [
            ("atcoder", "contests/dp/tasks/dp_l?lang=en", "dp-l"),
            ("codeforces", "contest/1850/problem/A", "cf1850-a"),
            ("codeforces", "problemset/problem/1850/B2/", "cf1850-b2"),
            ("codeforces", "gym/104114/problem/C#top", "cf104114-c"),
            ("codeforces", "problemset/gymProblem/104114/C", "cf104114-c"),
            ("codeforces", "group/aB1/contest/52/problem/D", "cf52-d"),
            ("dmoj", "problem/ccc20s1", "ccc20s1"),
            ("luogu", "problem/P1001?contestId=7", "luogu-p1001"),
            ("yukicoder", "problems/no/9", "yuki9"),
            ("other", "contest/1850/problem/A", "the-title"),
        ] {
            let url = format!("https://example.com/{path}");
            assert_eq!(at(judge, &url).name("The Title"), name);
        }
        for (title, name) in [
            ("Ação & Reação", "acao-reacao"),
            ("10635 - Prince", "p-10635-prince"),
            ("../../CON", "p-con"),
            ("Target", "p-target"),
            ("すし", "susi"),
            ("\"/\"", "problem"),
        ] {
            assert_eq!(from_title(title), name);
        }
    }

    #[test]
    fn a_problem_is_known_at_its_other_addresses() {
        let page = at("codeforces", "https://codeforces.com/contest/9/problem/A");
        let mirror = "https://codeforc.es/problemset/problem/9/A?locale=en";
        assert!(page.is_same_page(at("codeforces", mirror)));
        assert!(!page.is_same_page(at("codeforces", &mirror.replace("/A", "/B"))));
        assert!(!page.is_same_page(at("other", mirror)));
        let page = at("other", "https://example.com/?id=1");
        assert!(page.is_same_page(page));
        assert!(!page.is_same_page(at("other", "https://example.com/?id=2")));
    }

    #[test]
    fn names_that_break_somewhere_are_refused() {
        for name in [
            "",
            "1a",
            "a/b",
            "..",
            "-a",
            "a b",
            "é",
            "Deps",
            "COM1",
            "proc_macro",
        ] {
            assert!(check(name).is_err(), "{name:?}");
        }
        assert!(check(&"a".repeat(MAX_LENGTH + 1)).is_err());
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn every_title_gives_a_valid_name(title in ".{0,80}") {
            prop_assert!(check(&from_title(&title)).is_ok());
        }
    }
}
