//! The texts of a case that are shown under its verdict.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::cases::Case;
use super::judge::{Judge, Show};
use super::scratch::{OUTPUT, STDERR, TRANSCRIPT};
use super::text::{with_line_feeds, without_mark};
use super::verdict::CaseResult;
use crate::process::launch::Launcher;
use crate::ui::terminal::{self, BOLD};

const SHORT_LINES: usize = 20;
const SHORT_BYTES: usize = 2000;

impl Judge {
    pub(super) fn shows_dialogue(&self) -> bool {
        self.show != Show::Reasons
    }

    pub(super) fn shows(&self, result: &CaseResult) -> bool {
        self.show == Show::Everything || self.show == Show::ShortFailures && !result.passed()
    }

    /// Adds the texts that the solution's run has left in the scratch folder.
    pub(super) fn add_details(&self, launcher: &Launcher, case: &Case, result: &mut CaseResult) {
        if !self.shows(result) {
            return;
        }
        let output = match self.interactor {
            Some(_) => ("dialogue", launcher.file(TRANSCRIPT)),
            None => ("output", launcher.file(OUTPUT)),
        };
        let texts = [("input", case.input.clone()), output.clone()].into_iter();
        let mut is_cut = false;
        for (title, path) in texts.chain(case.answer.clone().map(|path| ("answer", path))) {
            let Some(text) = self.read(&path) else {
                continue;
            };
            if self.is_shown_whole(&text) {
                result.details.push(section(title, &text));
                continue;
            }
            is_cut = true;
            // With no answer there is no difference to show, so the output's start stands for it.
            if case.answer.is_none() && title == output.0 {
                let start: Vec<_> = text.lines().take(SHORT_LINES).collect();
                let start = terminal::head(&start.join("\n"), SHORT_LINES);
                let title = format!("{title} starts");
                result.details.push(titled(&title, &start));
            }
        }
        match self.read(&launcher.file(STDERR)).unwrap_or_default() {
            text if text.trim().is_empty() => {}
            text if self.is_shown_whole(&text) => result.details.push(section("stderr", &text)),
            _ => {
                is_cut = true;
                result.details.push(titled("stderr ends", &result.stderr));
            }
        }
        if is_cut {
            let (problem, case) = (&result.problem, &result.name);
            let command = format!("judge test {problem} --case {case}");
            result.add_remark(&format!("Long texts are left out: `{command}` shows them."));
        }
    }

    pub(super) fn is_shown_whole(&self, text: &str) -> bool {
        self.show == Show::Everything
            || text.len() <= SHORT_BYTES && text.lines().count() <= SHORT_LINES
    }

    /// As much of a file as may be shown, and a little more.
    fn read(&self, path: &Path) -> Option<String> {
        let limit = match self.show {
            Show::Everything => u64::MAX,
            _ => 4 * SHORT_BYTES as u64,
        };
        let mut bytes = Vec::new();
        let file = File::open(path).ok()?;
        file.take(limit).read_to_end(&mut bytes).ok()?;
        let text = with_line_feeds(without_mark(&bytes).ok()?);
        Some(String::from_utf8_lossy(&text).into_owned())
    }
}

fn section(title: &str, text: &str) -> String {
    let text = text.trim_end_matches('\n');
    titled(title, &terminal::printable(text))
}

pub fn titled(title: &str, printable: &str) -> String {
    match printable {
        "" => format!("{BOLD}{title}:{BOLD:#} empty"),
        text => format!("{BOLD}{title}:{BOLD:#}\n{}", terminal::indent(text)),
    }
}
