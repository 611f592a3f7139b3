//! Files, names of crates, and conditions.

use std::process::Command;

use judge_bundler::{Edition, Target, Version};

use crate::fixture::{EDITIONS, Fixture, LIB, assert_shaken, target};

#[test]
fn module_files_are_found_where_rustc_finds_them() {
    let main = r#"
        mod foo;
        #[path = "../other/place.rs"]
        mod moved;
        fn main() { println!("{} {} {:?}", foo::bar::f(), moved::child::f(), lib::all()); }"#;
    let lib = r#"
        mod foo; mod folder;
        mod inline { pub mod deep; #[path = "named.rs"] pub mod renamed; }
        #[path = "elsewhere"] mod relocated { pub mod leaf; }
        #[cfg_attr(not(test), path = "chosen.rs")] mod by_condition;
        pub fn all() -> [u8; 8] {
            [foo::bar::N, foo::beside::N, foo::inner::N, folder::sub::N, inline::deep::N,
             inline::renamed::N, relocated::leaf::N, by_condition::N]
        }"#;
    let mut fixture = Fixture::new(main, lib)
        .file("app/src/foo.rs", "//! About foo.\npub mod bar; // stays\n")
        .file("app/src/foo/bar.rs", "pub fn f() -> u8 { 1 } // no final newline")
        .file("app/other/place.rs", "pub mod child;")
        .file("app/other/child.rs", "pub fn f() -> u8 { 2 }")
        .file("lib/src/foo.rs", "pub mod bar; #[path = \"beside.rs\"] pub mod beside; pub mod inner { mod x; pub use self::x::N; }")
        .file("lib/src/folder/mod.rs", "pub mod sub;");
    let leaves =
        "foo/bar beside foo/inner/x folder/sub inline/deep inline/named elsewhere/leaf chosen";
    for (value, leaf) in leaves.split(' ').enumerate() {
        fixture = fixture.file(
            &format!("lib/src/{leaf}.rs"),
            format!("pub const N: u8 = {value};"),
        );
    }
    let text = fixture.check();
    assert!(text.contains("mod foo {\n//! About foo.\npub mod bar {\npub fn f() -> u8 { 1 } // no final newline\n} // stays\n}"), "{text}");
}

#[test]
fn included_files_are_embedded() {
    let main = r#"
        include!("items.rs");
        fn main() {
            println!("{:?} {} {}", include_str!("data.txt"), included(), 2 * include!("sum.rs"));
            println!("{:?} {:?} {}", lib::TEXT, lib::BYTES, lib::VERSION);
        }"#;
    let lib = r#"
        #![doc = include_str!("../README.md")]
        pub const TEXT: &str = std::include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/text.txt"));
        pub const BYTES: &[u8] = include_bytes!("bytes.bin");
        pub const VERSION: &str = env!("CARGO_PKG_VERSION");
        #[cfg(test)] const UNWANTED: &str = include_str!("missing.txt");"#;
    let fixture = Fixture::new(main, lib)
        .file("app/src/data.txt", "\u{feff}a \"b\"\r\n\\c")
        .file(
            "app/src/items.rs",
            "// A comment.\nfn included() -> usize { lib::TEXT.len() }",
        )
        .file("app/src/sum.rs", "1 + 2")
        .file("lib/README.md", "unwanted")
        .file("lib/text.txt", "{é}\n")
        .file("lib/src/bytes.bin", [0, 255, b'"']);
    assert_shaken(&fixture.check());
}

#[test]
fn a_library_is_found_from_submodules_and_macro_bodies() {
    let main = r#"
        macro_rules! twice { () => { lib::one() + ::lib::one() }; }
        mod sub {
            use lib::{self as again, one};
            pub fn f() -> u8 { one() + again::one() + lib::one() + twice!() }
            pub mod deeper { pub fn f() -> String { use lib::*; format!("{} {}", lib::one(), two()) } }
        }
        fn in_block() -> u8 { extern crate lib as named; named::two() }
        fn main() { println!("{} {} {} {}", sub::f(), sub::deeper::f(), twice!(), in_block()); }"#;
    let lib = "pub fn one() -> u8 { 1 } pub fn two() -> u8 { 2 } pub fn unwanted() {}";
    assert_shaken(&Fixture::new(main, lib).check_for(&target(&EDITIONS)));
}

#[test]
fn dependencies_can_be_renamed_and_share_a_name() {
    let main = r#"
        extern crate first as alias;
        use second;
        mod lib { pub fn f() -> u8 { alias::f() } }
        fn main() { println!("{} {} {} {}", first::f(), second::f(), lib::f(), app::own()); }"#;
    let dependencies = "first = { path = '../lib', package = 'lib' }\nsecond = { path = '../two-words', package = 'two-words' }";
    Fixture::empty()
        .app(dependencies, main)
        .file("app/src/lib.rs", "pub fn own() -> u8 { second::f() + 1 }")
        .library("lib", "2021", "", "pub fn f() -> u8 { 1 }")
        .library(
            "two-words",
            "2021",
            "second = { path = '../deep', package = 'deep' }",
            "pub fn f() -> u8 { second::f() * 10 }",
        )
        .library("deep", "2021", "", "pub fn f() -> u8 { 7 }")
        .check();
}

#[test]
fn a_variable_string_or_module_may_spell_a_crates_name() {
    let main = r#"
        mod sub {
            pub struct Holder { pub lib: u8 }
            pub fn f() -> String {
                let lib = Holder { lib: lib::f() }; // lib::f
                format!("lib::f {} crate::x $crate", lib.lib)
            }
        }
        mod own { mod lib { pub fn f() -> u8 { 9 } } pub fn f() -> u8 { lib::f() + ::lib::f() } }
        fn main() { let lib = lib::name(); println!("{lib} {} {}", sub::f(), own::f()); }"#;
    let lib = r#"pub fn f() -> u8 { 1 } pub fn name() -> &'static str { let lib = "crate::lib::f"; lib }"#;
    let text = Fixture::new(main, lib).check();
    assert!(
        text.contains("let lib = Holder { lib: lib::f() }; // lib::f"),
        "{text}"
    );
}

#[test]
fn what_is_private_to_a_library_stays_private() {
    let main = r#"
        use lib::*;
        trait Named { fn name(&self) -> &'static str { "the solution's" } }
        impl Named for Thing {}
        fn main() { let r: Result<u8, u8> = Ok(1); println!("{:?} {} {}", r, Thing.name(), inside()); }"#;
    let lib = r#"
        pub(crate) type Result<T> = Option<T>;
        pub struct Thing;
        mod a { pub(crate) mod b { impl crate::Thing { pub(crate) fn name(&self) -> &'static str { "the library's" } }
            pub(in crate::a) fn hidden() -> u8 { 1 } }
            pub(super) fn shown() -> u8 { b::hidden() } }
        pub fn inside() -> String { let r: Result<u8> = Some(a::shown()); format!("{:?} {}", r, Thing.name()) }"#;
    Fixture::new(main, lib).check();
}

const FEATURES: &str = "extra = { path = '../extra', optional = true }
    [features]
    default = ['fast']
    fast = []
    asked = ['dep:extra', 'extra?/deep']
    other = []";

fn with_features() -> Fixture {
    let main = r#"
        #[cfg(feature = "own")] fn own() -> u8 { 1 }
        #[cfg(not(feature = "own"))] fn own() -> u8 { unwanted() }
        fn main() { println!("{} {} {:?} {}", own(), cfg!(feature = "own"), lib::report(), lib::speed()); }
        /// Unwanted.
        #[cfg(test)]
        mod tests;"#;
    let lib = r#"
        #[cfg_attr(feature = "asked", derive(Debug), derive(Clone))]
        #[cfg_attr(feature = "other", derive(Unwanted))]
        pub struct Report { #[cfg(feature = "other")] unwanted: u8, pub values: Vec<u8> }
        #[cfg(not(test))] fn base() -> u8 { 1 }
        #[cfg(test)] fn base() -> u8 { unwanted() }
        #[test] fn unwanted_test() {}
        mod off;
        macro_rules! push { ($v:ident) => { #[cfg(feature = "asked")] $v.push(5); #[cfg(feature = "other")] $v.push(6); }; }
        macro_rules! under { ($condition:meta, $item:item) => { #[$condition] $item }; }
        macro_rules! also { ($($more:meta),*) => { #[cfg(all($($more,)* feature = "asked"))] fn both() -> u8 { 8 } }; }
        under!(cfg(feature = "asked"), fn handed() -> u8 { 7 });
        also!(all());
        pub fn report() -> Report {
            let mut values = vec![base(), handed(), both(), extra::depth()];
            #[cfg(any(test, feature = "other"))] values.push(unwanted());
            #[cfg(all(feature = "asked", not(feature = "other")))] { values.push(3); }
            values.push(match 0 { #[cfg(test)] 0 => unwanted(), _ => 4 });
            push!(values);
            Report { #[cfg(feature = "other")] unwanted: 0, values }.clone()
        }
        pub fn speed() -> &'static str { if cfg!(feature = "fast") { "fast" } else { "slow" } }"#;
    let dependencies = "lib = { path = '../lib', features = ['asked'] }
        [dev-dependencies]
        lib = { path = '../lib', features = ['other'] }
        [features]
        default = ['own']
        own = []";
    Fixture::empty()
        .file(
            "Cargo.toml",
            "[workspace]\nresolver = '2'\nmembers = ['app', 'neighbour']",
        )
        .app(dependencies, main)
        .library("lib", "2021", FEATURES, lib)
        .file(
            "lib/src/off.rs",
            "#![cfg(test)]\nimpl Drop for crate::Report { fn drop(&mut self) { unwanted() } }",
        )
        .library(
            "extra",
            "2021",
            "[features]\ndeep = []",
            "pub fn depth() -> u8 { cfg!(feature = \"deep\") as u8 }",
        )
        .library(
            "neighbour",
            "2021",
            "lib = { path = '../lib', features = ['other'] }",
            "",
        )
}

#[test]
fn features_are_those_of_the_problem_alone_and_tests_go() {
    assert_shaken(&with_features().check());
}

#[test]
fn a_default_feature_can_be_switched_off() {
    let fixture = with_features();
    let target = Target {
        without: ["fast".to_owned()].into(),
        ..target(&[])
    };
    let output = fixture.output_of(
        &fixture.bundled(&target).text,
        Edition::E2021,
        Command::new("rustc"),
    );
    assert!(output.ends_with(" slow\n"), "{output}");
}

#[test]
fn a_manifest_tells_which_features_are_optional_and_which_need_a_new_compiler() {
    let features =
        "[features]\ndefault = ['fast', 'new', 'wide']\nfast = []\nnew = []\nwide = []\noff = []
        [package.metadata.bundle]\noptional = ['fast', 'off']\nrust-version.new = '1.80'";
    let lib = r#"#[cfg(feature = "new")] pub const AGE: &str = "new"; #[cfg(not(feature = "new"))] pub const AGE: &str = "old";"#;
    let fixture = Fixture::empty()
        .app(LIB, "fn main() { lib::AGE; }")
        .library("lib", "2021", features, lib);
    for (minor, age) in [(79, "\"old\""), (80, "\"new\"")] {
        let target = Target {
            rustc: Version::new(1, minor, 0),
            ..target(&[])
        };
        assert_eq!(fixture.try_bundle(&target).unwrap().optional, ["lib/fast"]);
        assert!(fixture.bundled(&target).text.contains(age));
    }
}

#[test]
fn a_build_script_may_set_conditions_and_write_code() {
    let script = r#"fn main() {
        println!("cargo:rustc-cfg=probed\ncargo:rustc-cfg=width=\"64\"\ncargo:rustc-env=WHO=script");
        std::fs::write(std::env::var("OUT_DIR").unwrap() + "/table.rs", "pub const TABLE: [u8; 2] = [1, 2];").unwrap();
    }"#;
    let lib = r#"
        include!(concat!(env!("OUT_DIR"), "/table.rs"));
        #[cfg(all(probed, width = "64"))] pub const WHO: &str = env!("WHO");
        #[cfg(not(probed))] pub const WHO: &str = "unwanted";"#;
    let main = r#"fn main() { println!("{:?} {}", lib::TABLE, lib::WHO); }"#;
    assert_shaken(&Fixture::new(main, lib).file("lib/build.rs", script).check());
}

#[test]
fn a_crate_of_ones_own_is_not_the_judges_of_that_name() {
    let fixture = Fixture::new(
        r#"fn main() { println!("{}", lib::N); }"#,
        "pub const N: u8 = 1;",
    );
    fixture.check_for(&Target {
        provided: [("lib".into(), Version::new(1, 0, 0))].into(),
        ..target(&[Edition::E2021])
    });
}

#[test]
fn the_platform_is_left_for_the_judge_to_decide() {
    let main = r#"fn main() { println!("{} {}", lib::arch(), lib::place()); }"#;
    let lib = r#"
        #[cfg(all(feature = "on", target_arch = "x86_64"))] mod wide { pub fn name() -> &'static str { "wide" } }
        #[cfg(not(target_arch = "x86_64"))] mod narrow { pub fn name() -> &'static str { "narrow" } }
        #[cfg(target_arch = "x86_64")] use wide::name;
        #[cfg(not(target_arch = "x86_64"))] use narrow::name;
        #[cfg(on_my_laptop)] mod not_checked_in;
        pub fn arch() -> &'static str { name() }
        #[cfg(ONLINE_JUDGE)] pub fn place() -> &'static str { "judge" }
        #[cfg(not(ONLINE_JUDGE))] pub fn place() -> &'static str { "home" }"#;
    let fixture = Fixture::empty().app(LIB, main).library(
        "lib",
        "2021",
        "[features]\ndefault = ['on']\non = []",
        lib,
    );
    let text = fixture.check();
    assert!(
        text.contains("\"wide\"") && text.contains("\"narrow\""),
        "{text}"
    );
    let mut judge = Command::new("rustc");
    judge.args(["--cfg", "ONLINE_JUDGE"]);
    assert!(
        fixture
            .output_of(&text, Edition::E2021, judge)
            .ends_with(" judge\n")
    );
}

#[test]
fn a_crate_may_be_handed_on_in_any_way_and_share_its_name_with_a_function() {
    let main = r#"
        use lib::{lib, Private};
        use lib::inner::*;
        mod sub { pub fn f() -> u8 { lib::lib() + lib::renamed::N + lib::listed::N } }
        fn main() { println!("{} {} {} {} {}", lib(), sub::f(), leaf::N, lib::leaf::N, Private.me()); }"#;
    let lib = r#"
        pub extern crate leaf;
        extern crate self as me;
        pub use leaf as renamed;
        pub use ::leaf::{self as listed};
        pub fn lib() -> u8 { 1 }
        pub mod inner { pub mod leaf { pub const N: u8 = 2 + ::leaf::N; } }
        pub struct Private;
        mod a { impl me::Private { pub fn me(&self) -> u8 { me::lib() + leaf::N } } }"#;
    Fixture::empty()
        .app(LIB, main)
        .library("lib", "2021", "leaf = { path = '../leaf' }", lib)
        .library("leaf", "2021", "", "pub const N: u8 = 10;")
        .check_for(&target(&EDITIONS));
}

#[test]
fn a_solution_of_edition_2015_finds_its_library() {
    let main = r#"
        #[macro_use(two)] extern crate lib;
        mod sub { use lib::one; use std::fmt::Debug; pub fn f() -> Box<Debug> { Box::new(one() + ::lib::one() + ::own() + two!()) } }
        fn own() -> u8 { 4 }
        fn main() { println!("{:?}", sub::f()); }"#;
    let lib = "pub fn one() -> u8 { 1 } #[macro_export] macro_rules! two { () => { 2 }; }";
    Fixture::new(main, lib)
        .manifest("app", "2015", LIB)
        .check_for(&target(&EDITIONS));
}
