//! An export asks for nothing that a system of 2015 lacks.

use std::collections::BTreeSet;
use std::process::Command;

use judge_cpp_export::ALLOWED_IMPORTS;

use crate::tools::{export, gxx, quietly};

/// Each symbol of these libraries bears the release that brought it.
#[test]
#[ignore = "needs g++ and objdump on x86-64 Linux"]
fn every_allowed_import_has_a_symbol_version_from_before_2016() {
    let mut old = BTreeSet::new();
    for (library, prefix, newest) in [
        ("libc.so.6", "GLIBC_", [2, 21]),
        ("libm.so.6", "GLIBC_", [2, 21]),
        ("libgcc_s.so.1", "GCC_", [5, 3]),
    ] {
        let path = quietly(Command::new(gxx()).arg(format!("-print-file-name={library}")));
        let table = quietly(Command::new("objdump").arg("-T").arg(path.trim()));
        for line in table.lines().filter(|line| !line.contains("*UND*")) {
            let words: Vec<_> = line.split_whitespace().collect();
            let [.., version, name] = words[..] else {
                continue;
            };
            let numbers = version.trim_matches(['(', ')']).strip_prefix(prefix);
            let numbers = numbers.map(|it| it.split('.').take(2).map(str::parse).collect());
            if matches!(numbers, Some(Ok::<Vec<u32>, _>(numbers)) if numbers[..] <= newest[..]) {
                old.insert(name.to_owned());
            }
        }
    }
    assert!(!old.contains("getrandom") && !old.contains("statx"));
    let names = ALLOWED_IMPORTS.split_whitespace();
    let newer: Vec<_> = names.filter(|&name| !old.contains(name)).collect();
    assert_eq!(newer, [""; 0]);
}

/// Each is in the tables of gas 2.25, of December 2014: in read.c, obj-elf.c or tc-i386.c.
const OLD_DIRECTIVES: &str =
    "balign bss byte data endif endm endr globl if irp irpc long macro quad section text zero";

#[test]
#[ignore = "slow, and needs x86-64 Linux"]
fn the_directives_are_those_of_binutils_2_25() {
    let export = export(include_str!("programs/collections.rs")).unwrap();
    let text = export.text("", |_| true);
    let directives = text.lines().filter_map(|line| line.strip_prefix('.'));
    let used: BTreeSet<_> = directives.filter_map(|it| it.split(' ').next()).collect();
    assert_eq!(used, OLD_DIRECTIVES.split_whitespace().collect());
}
