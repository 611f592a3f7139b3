//! The built-in comparisons of an output with its answer.

use super::diff::{self, Place};
use super::numbers;
use super::text::with_line_feeds;
use crate::project::settings::{Compare, Settings, Tolerance};
use crate::project::sites::Site;

#[derive(Clone, Copy)]
pub struct Comparison {
    rule: Rule,
    ignore_case: bool,
}

#[derive(Clone, Copy)]
enum Rule {
    Tokens,
    Lines,
    Floats(Tolerance),
}

/// The errors that problems allow, from the strictest.
const USUAL_TOLERANCES: [f64; 7] = [1e-9, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2];

#[derive(Debug, PartialEq)]
pub enum Outcome {
    Same,
    /// Accepted, with a remark.
    Close(String),
    Different(String),
}

impl Comparison {
    pub fn of(settings: &Settings, site: &Site) -> Self {
        Self {
            rule: match (settings.tolerance, settings.compare) {
                (Some(tolerance), _) => Rule::Floats(tolerance),
                (None, Some(Compare::Lines)) => Rule::Lines,
                (None, Some(Compare::Tokens) | None) => Rule::Tokens,
            },
            ignore_case: settings.ignore_case.unwrap_or(site.ignore_case),
        }
    }

    /// Line endings, blanks at the end of a line and blank lines at the end never count.
    pub fn compare(self, answer: &[u8], output: &[u8]) -> Outcome {
        if answer.trim_ascii_end() == output.trim_ascii_end() {
            return Outcome::Same;
        }
        let (answer, output) = (trimmed(answer), trimmed(output));
        if self.is_equal(&answer, &output) {
            return Outcome::Same;
        }
        let wrong_byte = || {
            let pairs = answer.chunks(1).zip(output.chunks(1));
            let at = pairs.take_while(|(a, b)| self.is_equal(a, b)).count();
            [Place::new(&answer, at), Place::new(&output, at)]
        };
        let Some(places) = self.first_wrong_token(&answer, &output) else {
            return match self.rule {
                Rule::Floats(_) => Outcome::Same,
                Rule::Tokens => Outcome::Close(format!(
                    "line {} differs in whitespace only, which a strict judge may reject",
                    wrong_byte()[1].line_number()
                )),
                Rule::Lines => {
                    Outcome::Different(diff::lines(wrong_byte(), "differs in whitespace only"))
                }
            };
        };
        let difference = match self.rule {
            Rule::Lines => diff::lines(wrong_byte(), "differs"),
            _ => diff::tokens(places),
        };
        Outcome::Different(difference + &self.hint(places).unwrap_or_default())
    }

    /// Names the settings under which the rest of the output would pass.
    fn hint(self, places: [Place; 2]) -> Option<String> {
        let passes = |rule, ignore_case| {
            let looser = Self { rule, ignore_case };
            let [answer, output] = places.map(Place::rest);
            looser.first_wrong_token(answer, output).is_none()
        };
        let floats = |bound| {
            Rule::Floats(Tolerance {
                absolute: bound,
                relative: bound,
            })
        };
        let (difference, setting) = if passes(self.rule, true) {
            ("letter case differs", "`ignore-case = true`".into())
        } else {
            let mut bounds = USUAL_TOLERANCES.into_iter();
            let bound = bounds.find(|&bound| passes(floats(bound), true))?;
            let tolerance = format!("`tolerance = {bound:e}`");
            match passes(floats(bound), self.ignore_case) {
                true => ("rounding differs", tolerance),
                false => (
                    "letter case and rounding differ",
                    tolerance + " and `ignore-case = true`",
                ),
            }
        };
        Some(format!(
            "\nOnly the {difference}. If the problem allows that, set {setting} in its Cargo.toml."
        ))
    }

    fn is_equal(self, wanted: &[u8], given: &[u8]) -> bool {
        wanted == given || self.ignore_case && wanted.eq_ignore_ascii_case(given)
    }

    fn first_wrong_token<'a>(self, answer: &'a [u8], output: &'a [u8]) -> Option<[Place<'a>; 2]> {
        let (mut expected, mut found) = (Place::new(answer, 0), Place::new(output, 0));
        loop {
            let (wanted, given) = (expected.seek_token(), found.seek_token());
            if !self.is_equal(wanted, given) && !self.tolerates(wanted, given) {
                return Some([expected, found]);
            }
            if wanted.is_empty() {
                return None;
            }
            expected.skip(wanted.len());
            found.skip(given.len());
        }
    }

    fn tolerates(self, wanted: &[u8], given: &[u8]) -> bool {
        matches!(self.rule, Rule::Floats(tolerance) if numbers::are_close(wanted, given, tolerance))
    }
}

fn trimmed(text: &[u8]) -> Vec<u8> {
    let mut clean = Vec::with_capacity(text.len());
    for line in with_line_feeds(text.trim_ascii_end()).split(|&byte| byte == b'\n') {
        clean.extend_from_slice(line.trim_ascii_end());
        clean.push(b'\n');
    }
    clean.pop();
    clean
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::Rule::{Floats, Lines, Tokens};
    use super::*;
    use crate::judging::text::cleaned;

    fn compare(rule: Rule, answer: &str, output: &str) -> Outcome {
        let comparison = Comparison {
            rule,
            ignore_case: false,
        };
        comparison.compare(&cleaned(answer.as_bytes()).unwrap(), output.as_bytes())
    }

    fn message(comparison: Rule, answer: &str, output: &str) -> String {
        match compare(comparison, answer, output) {
            Outcome::Different(message) => message,
            accepted => panic!("{output:?} for {answer:?}: {accepted:?}"),
        }
    }

    fn floats(absolute: f64, relative: f64) -> Rule {
        Floats(Tolerance { absolute, relative })
    }

    #[test]
    fn the_way_a_file_was_saved_never_counts() {
        for comparison in [Tokens, Lines, floats(0.0, 0.0)] {
            for answer in [
                "1 2\r\n3\r\n",
                "1 2\r3",
                "\u{feff}1 2\n3\n\x1a",
                "1 2 \t\n3\n\n\n",
            ] {
                assert_eq!(compare(comparison, answer, "1 2\n3\n"), Outcome::Same);
                assert_eq!(compare(comparison, answer, "1 2 \r\n3"), Outcome::Same);
            }
        }
        assert!(cleaned(b"\xFF\xFE1\0").is_err());
    }

    #[test]
    fn whitespace_is_remarked_on_by_tokens_and_rejected_by_lines() {
        let Outcome::Close(remark) = compare(Tokens, "0\n1\n2\n", "0\n1 2\n") else {
            panic!("no remark");
        };
        assert!(remark.starts_with("line 2 differs in whitespace only"));
        assert!(message(Lines, "1 2", "1  2").contains("whitespace only"));
        assert!(!message(Lines, "1 2", "1 3").contains("whitespace"));
    }

    #[test]
    fn the_first_difference_is_shown_in_its_place() {
        let wanted =
            "line 3, token 2: expected `4`, found `5`\n  1 | a\n  2 | b\n- 3 | 3 4\n+ 3 | 3 5";
        assert_eq!(message(Tokens, "a\nb\n3 4\nc", "a\nb\n3 5\nd"), wanted);
        assert!(message(Tokens, "1 2", "1").contains("expected `2`, found the end"));
        assert!(message(Tokens, "", "1").contains("expected the end, found `1`"));
        assert!(message(Tokens, "1", "\u{feff}1\x1b").contains(r"`\u{feff}1\u{1b}`"));
    }

    #[test]
    fn a_diff_is_bounded_and_keeps_the_difference_in_view() {
        for filler in ["7 ", "7", "7\n"] {
            let side = filler.repeat(50_000);
            for comparison in [Tokens, Lines] {
                let diff = message(
                    comparison,
                    &format!("{side}x{side}"),
                    &format!("{side}y{side}"),
                );
                assert!(
                    diff.len() < 700 && diff.contains("x7") && diff.contains("y7"),
                    "{diff}"
                );
            }
        }
    }

    #[test]
    fn floats_pass_within_either_bound() {
        for (comparison, answer, output, passes) in [
            (floats(1e-6, 0.0), "0.5", "0.500001", true),
            (floats(1e-6, 0.0), "123.456789", "123.456788", true),
            (floats(1e-6, 0.0), "0.5", "0.5000011", false),
            (floats(1e-6, 0.0), "1e9", "1000000001", false),
            (floats(0.0, 1e-6), "-1e9", "-1000000001", true),
            (floats(0.0, 1e-6), "0", "1e-9", false),
            (floats(0.0, 0.0), "0", "-0.000", true),
            (floats(1.0, 1.0), "Case 1", "case 1", false),
            (floats(1.0, 1.0), "1", "NaN", false),
            (floats(1.0, 1.0), "1e308", "inf", false),
            (floats(1.0, 1.0), "0", "", false),
            (floats(1e-6, 1e-6), "998244352", "998244000", false),
            (floats(1e-6, 1e-6), "-1000000000", "-1000000001", false),
            (floats(1e-6, 1e-6), "1000000000", "1000000001.0", true),
            (floats(1e-6, 1e-6), "0", "-0", true),
            (
                floats(1e-6, 0.0),
                "9007199254740993.0",
                "9007199254740992",
                false,
            ),
            (floats(1e-6, 0.0), "1e12", "1000000000000.0000019", false),
            (floats(1e-6, 0.0), "1e12", "1000000000000.000001", true),
            (
                floats(0.5, 0.0),
                "9007199254740993.1",
                "9007199254740992.9",
                true,
            ),
            (floats(0.0, 0.0), "0.1", "0.10000000000000000001", false),
            (floats(0.0, 0.0), "0", "1e-999999999999", false),
        ] {
            assert_eq!(
                compare(comparison, answer, output) == Outcome::Same,
                passes,
                "{output} for {answer}"
            );
        }
    }

    #[test]
    fn a_near_miss_names_the_setting_that_accepts_it() {
        for (rule, answer, output, setting) in [
            (Tokens, "1 Yes", "1 YES", "set `ignore-case = true` in"),
            (Lines, "No", "no", "set `ignore-case = true` in"),
            (Tokens, "0.5", "0.50", "set `tolerance = 1e-9` in"),
            (Tokens, "0.333333", "0.3333333333", "`tolerance = 1e-6` in"),
            (floats(1e-9, 0.0), "0.6667", "0.66666", "= 1e-4` in"),
            (Tokens, "A 2", "a 2.0", "1e-9` and `ignore-case = true`"),
        ] {
            let message = message(rule, answer, output);
            assert!(message.contains(setting), "{message}");
        }
        for (answer, output) in [("Yes 1", "YES 2"), ("1.5", "1.7"), ("1000000", "1000001")] {
            assert!(!message(Tokens, answer, output).contains("Only"));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            cases: 2000,
            ..ProptestConfig::default()
        })]

        #[test]
        fn verdicts_match_std(answer in text(), output in text()) {
            let passes = |comparison| !matches!(compare(comparison, &answer, &output), Outcome::Different(_));
            prop_assert_eq!(passes(Tokens), answer.split_whitespace().eq(output.split_whitespace()));
            let lines = |text: &str| text.trim_end().lines().map(|line| line.trim_end().to_owned()).collect::<Vec<_>>();
            prop_assert_eq!(passes(Lines), lines(&answer) == lines(&output));
        }
    }

    fn text() -> impl Strategy<Value = String> {
        let piece = prop::sample::select(&["1", "é", " ", "\n", "\r\n"]);
        prop::collection::vec(piece, 0..5).prop_map(|pieces| pieces.concat())
    }
}
