//! The built-in comparisons of an output with its answer.

use super::diff::{self, Place};
use super::text::with_line_feeds;
use crate::project::settings::{Compare, Settings, Tolerance};

#[derive(Clone, Copy)]
pub enum Comparison {
    Tokens,
    Lines,
    Floats(Tolerance),
}

#[derive(Debug, PartialEq)]
pub enum Outcome {
    Same,
    /// Accepted, with a remark.
    Close(String),
    Different(String),
}

impl Comparison {
    pub fn of(settings: &Settings) -> Self {
        match (settings.tolerance, settings.compare) {
            (Some(tolerance), _) => Self::Floats(tolerance),
            (None, Some(Compare::Lines)) => Self::Lines,
            (None, Some(Compare::Tokens) | None) => Self::Tokens,
        }
    }

    /// Line endings, blanks at the end of a line and blank lines at the end never count.
    pub fn compare(self, answer: &[u8], output: &[u8]) -> Outcome {
        if answer.trim_ascii_end() == output.trim_ascii_end() {
            return Outcome::Same;
        }
        let (answer, output) = (trimmed(answer), trimmed(output));
        if answer == output {
            return Outcome::Same;
        }
        let wrong_token = self.first_wrong_token(&answer, &output);
        let wrong_byte = || {
            let at = answer
                .iter()
                .zip(&output)
                .take_while(|(a, b)| a == b)
                .count();
            [Place::new(&answer, at), Place::new(&output, at)]
        };
        match (self, wrong_token) {
            (Self::Floats(_), None) => Outcome::Same,
            (Self::Tokens, None) => {
                let line = wrong_byte()[1].line_number();
                Outcome::Close(format!(
                    "line {line} differs in whitespace only, which a strict judge may reject"
                ))
            }
            (Self::Lines, None) => {
                Outcome::Different(diff::lines(wrong_byte(), "differs in whitespace only"))
            }
            (Self::Lines, Some(_)) => Outcome::Different(diff::lines(wrong_byte(), "differs")),
            (_, Some(places)) => Outcome::Different(diff::tokens(places)),
        }
    }

    fn first_wrong_token<'a>(self, answer: &'a [u8], output: &'a [u8]) -> Option<[Place<'a>; 2]> {
        let (mut expected, mut found) = (Place::new(answer, 0), Place::new(output, 0));
        loop {
            let (wanted, given) = (expected.seek_token(), found.seek_token());
            if wanted != given && !self.tolerates(wanted, given) {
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
        let Self::Floats(Tolerance { absolute, relative }) = self else {
            return false;
        };
        let (Some(wanted), Some(given)) = (finite_number(wanted), finite_number(given)) else {
            return false;
        };
        // An error of exactly the tolerance must pass, although decimals round in binary.
        let rounding = f64::EPSILON * wanted.abs().max(given.abs());
        let bound = absolute.max(relative * wanted.abs());
        (given - wanted).abs() <= bound + rounding.min(bound)
    }
}

fn finite_number(token: &[u8]) -> Option<f64> {
    let number: f64 = str::from_utf8(token).ok()?.parse().ok()?;
    number.is_finite().then_some(number)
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

    use super::Comparison::{Floats, Lines, Tokens};
    use super::*;
    use crate::judging::text::cleaned;

    fn compare(comparison: Comparison, answer: &str, output: &str) -> Outcome {
        comparison.compare(&cleaned(answer.as_bytes()).unwrap(), output.as_bytes())
    }

    fn message(comparison: Comparison, answer: &str, output: &str) -> String {
        match compare(comparison, answer, output) {
            Outcome::Different(message) => message,
            accepted => panic!("{output:?} for {answer:?}: {accepted:?}"),
        }
    }

    fn floats(absolute: f64, relative: f64) -> Comparison {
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
        ] {
            assert_eq!(
                compare(comparison, answer, output) == Outcome::Same,
                passes,
                "{output} for {answer}"
            );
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
