//! A judge's compiler flags, told to cargo.

use std::collections::BTreeMap;
use std::process::Command;

use itertools::Itertools;

use crate::project::settings::Overflow;
use crate::project::sites::{Language, Site, rustc_flags};
use crate::project::workspace::Problem;

/// Overflow checks and debug assertions.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Checks {
    Off,
    On,
}

impl Checks {
    /// What the problem's table asks for.
    pub fn of(problem: &Problem) -> Self {
        match problem.settings.overflow {
            Overflow::Check => Self::On,
            Overflow::Wrap => Self::Off,
        }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Flags {
    pub checks: Checks,
    /// Kept apart from the others, which cargo also gives to macros and build scripts.
    opt_level: String,
    others: Vec<String>,
    env: BTreeMap<String, String>,
}

/// The `-C` options that change what a program does. The rest may not suit a cargo build.
const BEHAVIOUR: [&str; 4] = [
    "debug-assertions",
    "overflow-checks",
    "target-cpu",
    "target-feature",
];

impl Flags {
    pub fn optimised(checks: Checks) -> Self {
        Self::parse(&["-O".into()], checks)
    }

    /// The checked build is the contestant's own, so it keeps the debug prints that a cfg or a
    /// variable of the judge would turn off.
    pub fn of(site: &Site, checks: Checks) -> Self {
        match (site.language, checks) {
            (Language::Rust, Checks::Off) => Self {
                env: site.env.clone(),
                ..Self::parse(&site.flags, checks)
            },
            (Language::Rust, Checks::On) => Self::parse(&site.flags, checks),
            (Language::Cpp | Language::None, _) => Self::optimised(checks),
        }
    }

    fn parse(words: &[String], checks: Checks) -> Self {
        let (mut opt_level, mut others) = ("0".to_owned(), Vec::new());
        for flag in rustc_flags(words) {
            let option = flag.strip_prefix("-C").unwrap_or_default();
            if let Some(level) = option.strip_prefix("opt-level=") {
                opt_level = level.into();
            } else if flag.starts_with("--cfg=") && checks == Checks::Off
                || BEHAVIOUR.iter().any(|name| option.starts_with(name))
            {
                others.push(flag);
            }
        }
        if checks == Checks::On {
            // Quick to compile, and fast enough for large cases.
            opt_level = "1".into();
            others.extend(["-Cdebug-assertions=on", "-Coverflow-checks=on"].map(String::from));
        }
        Self {
            checks,
            opt_level,
            others,
            env: BTreeMap::new(),
        }
    }

    /// Replaces the user's own profile and `RUSTFLAGS`, which the judge does not have.
    pub fn apply(&self, cargo: &mut Command) {
        // Line tables let a backtrace find the caller of an overflow inside std.
        let (lto, codegen_units, debug, strip) = match self.checks {
            Checks::Off => ("false", "16", "false", "debuginfo"),
            Checks::On => ("off", "256", "line-tables-only", "none"),
        };
        for (key, value) in [
            ("OPT_LEVEL", self.opt_level.as_str()),
            ("LTO", lto),
            ("CODEGEN_UNITS", codegen_units),
            ("DEBUG", debug),
            ("STRIP", strip),
            ("PANIC", "unwind"),
            ("INCREMENTAL", "true"),
        ] {
            cargo.env(format!("CARGO_PROFILE_RELEASE_{key}"), value);
        }
        // rustc's own defaults, which a flag after them overrides.
        let default = if self.opt_level == "0" { "on" } else { "off" };
        let checks = ["debug-assertions", "overflow-checks"].map(|it| format!("-C{it}={default}"));
        // Only cargo has a list of the expected cfgs, and `ONLINE_JUDGE` is not on it.
        let rustflags = checks.iter().chain(&self.others).join("\x1f") + "\x1f-Aunexpected_cfgs";
        cargo
            .env("CARGO_ENCODED_RUSTFLAGS", rustflags)
            .envs(&self.env);
    }
}

/// Linux sets a stack's size when the program starts; the others fix it when it is linked.
pub fn stack_argument(memory: u64) -> Option<String> {
    // The most that macOS links on Arm, in whole pages. Windows only reserves the addresses.
    let bytes = memory.min(512 << 20).next_multiple_of(1 << 14);
    if cfg!(target_os = "macos") {
        Some(format!("-Clink-arg=-Wl,-stack_size,{bytes:#x}"))
    } else if cfg!(all(windows, target_env = "msvc")) {
        Some(format!("-Clink-arg=/STACK:{bytes}"))
    } else if cfg!(windows) {
        Some(format!("-Clink-arg=-Wl,--stack,{bytes}"))
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flags_are_read_however_they_are_spelled() {
        for (written, level, others) in [
            ("-O --cfg ONLINE_JUDGE", "3", "--cfg=ONLINE_JUDGE"),
            (
                "--cfg=a -C opt-level=2 -Clto --edition 2021",
                "2",
                "--cfg=a",
            ),
            ("-C overflow-checks=on", "0", "-Coverflow-checks=on"),
        ] {
            let words = written.split(' ').map(String::from).collect_vec();
            let flags = Flags::parse(&words, Checks::Off);
            assert_eq!(flags.opt_level, level);
            assert_eq!(flags.others, [others]);
        }
    }
}
