//! Real crates that contestants use.

use std::process::Command;

use judge_bundler::{Edition, Layout, Target, Version};

use crate::fixture::{EDITIONS, Fixture, LIB, target};

const PACKAGES: &str = "itertools = '=0.14.0'\nproconio = '=0.5.0'";

fn common() -> Fixture {
    let mut fixture = Fixture::empty().app(PACKAGES, include_str!("solutions/common.rs"));
    fixture.input = "5\r\n3 1 4 1 5\r\n1 2\r\n2 3\r\nhello aabccc\r\n";
    fixture
}

fn everything() -> Fixture {
    Fixture::empty().app(PACKAGES, include_str!("solutions/everything.rs"))
}

#[test]
fn input_and_a_dozen_adaptors_bundle_with_their_notices() {
    let text = common().check_for(&target(&EDITIONS[2..]));
    assert!(!text.contains("fn tree_reduce"), "{text}");
    for notice in [
        "// itertools 0.14.0 (MIT OR Apache-2.0)",
        "Permission is hereby granted",
        "Copyright 2019 statiolake",
    ] {
        assert!(text.contains(notice), "no {notice:?}");
    }
}

#[test]
fn nearly_all_of_itertools_works_inlined() {
    everything().check_for(&target(&EDITIONS[2..]));
}

#[test]
fn the_judges_own_crates_are_used_if_their_version_fits() {
    let main = r#"
        use itertools::Itertools;
        mod sub { pub fn f() -> u8 { reader::input! { n: u8 } n } }
        fn main() { println!("{} {}", (0..sub::f()).join("+"), lib::next()); }"#;
    let lib = "#[macro_use] extern crate proconio; use proconio::marker::Usize1; pub fn next() -> usize { input! { n: Usize1 } n }";
    let dependencies = format!(
        "{LIB}\nitertools = '=0.14.0'\nreader = {{ package = 'proconio', version = '=0.5.0' }}"
    );
    let mut fixture = Fixture::empty()
        .app(&dependencies, main)
        .library("lib", "2018", PACKAGES, lib);
    fixture.input = "3 8";
    let provided = [
        ("proconio".into(), Version::new(0, 5, 0)),
        ("itertools".into(), Version::new(0, 10, 5)),
    ];
    let target = Target {
        provided: provided.into(),
        ..target(&[Edition::E2015, Edition::E2024])
    };

    let bundle = fixture.try_bundle(&target).unwrap();
    let [proconio] = &bundle.provided[..] else {
        panic!("{:?}", bundle.provided)
    };
    let file = fixture.bundled(&target);
    let mut inlined: Vec<_> = file.sizes.iter().map(|(name, _)| name.as_str()).collect();
    inlined.sort_unstable();
    assert_eq!(inlined, ["app", "itertools", "lib"]);

    let rlib = fixture.path("libproconio.rlib");
    let mut rustc = Command::new("rustc");
    rustc
        .arg(&fixture.metadata()[proconio].targets[0].src_path)
        .arg("-o")
        .arg(&rlib);
    assert!(
        rustc
            .args([
                "--crate-type=lib",
                "--crate-name=proconio",
                "--edition=2018",
                "--cap-lints=allow"
            ])
            .status()
            .unwrap()
            .success()
    );
    fixture.check_with(&target, || {
        let mut rustc = Command::new("rustc");
        rustc.arg(format!("--extern=proconio={}", rlib.display()));
        rustc
    });
}

const POPULAR: &str = "ac-library-rs = '0.2'\nfixedbitset = '0.5'\nnum-integer = '0.1'\nrustc-hash = '2'\nsuperslice = '1'";

fn popular() -> Fixture {
    Fixture::empty().app(POPULAR, include_str!("solutions/popular.rs"))
}

#[test]
fn popular_crates_print_what_cargos_build_prints_and_each_fits_codeforces() {
    let fixture = popular();
    fixture.check_for(&target(&EDITIONS[2..]));
    let file = fixture.try_bundle(&target(&[])).unwrap().file(Layout::Flat);
    assert!(
        file.sizes.iter().all(|(_, size)| *size < 50_000),
        "{:?}",
        file.sizes
    );
}

#[test]
fn judge_ios_macros_work_in_every_edition_and_cost_nothing_unused() {
    let path = format!("{}/../../judge-io", env!("CARGO_MANIFEST_DIR"));
    let dependency = format!("judge-io = {{ path = {path:?}, features = ['proconio'] }}");
    let main = r#"
        use judge_io::{input, println};
        mod sub { use judge_io::print; pub fn f() { print!("{} ", 1); } }
        fn main() { input! { n: usize, row: [i64; n] } sub::f(); println!("{:?}", row); }"#;
    let mut fixture = Fixture::empty().app(&dependency, main);
    fixture.input = "2 5 -6";
    for editions in [&EDITIONS[..1], &EDITIONS[1..]] {
        fixture.check_for(&Target {
            without: ["simd".into()].into(),
            ..target(editions)
        });
    }
    let unused = "use judge_io::{input, println}; fn main() { judge_io::stdout().line(1); }";
    let text = fixture
        .file("app/src/main.rs", unused)
        .bundled(&target(&[]))
        .text;
    assert!(
        !text.contains("proconio") && !text.contains("macro_rules! println"),
        "{text}"
    );
}

#[test]
#[ignore = "needs rustc 1.75 and 1.89"]
fn old_compilers_build_these_packages() {
    // rustc-hash needs a newer compiler than 1.75.
    popular().check_on(89, &EDITIONS[2..3]);
    for fixture in [common(), everything()] {
        fixture.check_on(75, &[Edition::E2021]);
        fixture.check_on(89, &EDITIONS[2..]);
    }
}
