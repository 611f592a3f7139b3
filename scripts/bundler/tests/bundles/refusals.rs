//! What cannot be bundled is refused with its reason, and only if it is used.

use judge_bundler::{Target, Version};

use crate::fixture::{EDITIONS, Fixture, LIB, target};

fn assert_refused(fixture: &Fixture, parts: &[&str]) {
    let message = fixture.refusal(&Target {
        rustc: Version::new(1, 48, 0),
        ..target(&[])
    });
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
}

#[test]
fn a_dependency_that_needs_a_newer_compiler() {
    let using = |main| Fixture::empty().app("itertools = '=0.14.0'", main);
    assert_refused(
        &using("use itertools::Itertools; fn main() {}"),
        &["itertools 0.14.0 needs rustc 1.63", "has 1.48"],
    );
    let unused = using("fn main() { let itertools = 1; }");
    assert!(
        unused
            .try_bundle(&Target {
                rustc: Version::new(1, 48, 0),
                ..target(&[])
            })
            .is_ok()
    );
}

#[test]
fn a_procedural_macro() {
    let macros = "use proc_macro::TokenStream;
        #[proc_macro_attribute] pub fn fast(_: TokenStream, item: TokenStream) -> TokenStream { item }
        #[proc_macro_derive(Magic)] pub fn derive(_: TokenStream) -> TokenStream { TokenStream::new() }";
    let using = |main| {
        Fixture::empty()
            .app(LIB, main)
            .library(
                "lib",
                "2021",
                "magic = { path = '../magic' }",
                "pub use magic::{*, Magic}; pub trait Magic {} pub fn f() -> u8 { 1 }",
            )
            .library("magic", "2021", "[lib]\nproc-macro = true", macros)
    };
    for main in [
        "#[lib::fast] fn main() {}",
        "use lib::*; #[derive(Magic)] struct S; fn main() {}",
        "use lib::Magic; #[derive(Magic)] struct S; fn main() {}",
        "fn main() { use lib::Magic; #[derive(Magic)] struct S; }",
        "fn main() { use lib::fast; #[fast] fn f() {} }",
    ] {
        assert_refused(&using(main), &["magic 1.0.0 is a procedural macro"]);
    }
    let unused =
        using("#[allow(unused_imports)] use lib::{*, fast}; fn main() { println!(\"{}\", f()); }");
    unused.check();
    let only_the_trait = using(
        r#"#![allow(unused_imports)] use lib::Magic; impl Magic for S {} struct S;
        fn main() { use lib::{f, fast}; { use lib::{fast}; } { #[allow(unused)] use lib::fast; } let _: &dyn Magic = &S; println!("{}", f()); }"#,
    );
    only_the_trait.check_for(&target(&EDITIONS));

    let at_home = using("#[cfg_attr(not(ONLINE_JUDGE), lib::fast)] fn main() {}");
    assert_refused(
        &at_home,
        &[
            "procedural macro",
            "The solution uses lib, which uses magic.",
        ],
    );
    at_home
        .try_bundle(&Target {
            cfgs: vec!["ONLINE_JUDGE".into()],
            ..target(&[])
        })
        .unwrap();
}

#[test]
fn a_build_script_that_links_a_library() {
    let script = r#"fn main() { println!("cargo:rustc-link-lib=m"); }"#;
    let fixture = Fixture::new("fn main() { lib::f() }", "pub fn f() {}");
    assert_refused(
        &fixture.file("lib/build.rs", script),
        &["lib 1.0.0 has a build script", "`m`"],
    );
}

#[test]
fn broken_sources() {
    let cases: [(&[u8], &[&str]); 10] = [
        (
            b"each! { mod a; }",
            &["main.rs:1", "a macro declares a module"],
        ),
        (
            b"macro_rules! m { ($f:literal) => { cfg!(feature = $f) } }",
            &["a macro's argument names"],
        ),
        (
            b"fn main() {\n    let x = \"a;\n}",
            &["main.rs:2", "a literal has no end"],
        ),
        (b"fn main() {\n    (]\n}", &["main.rs:2", "unbalanced"]),
        (b"\nmod gone;", &["`gone`", "main.rs:2", "gone.rs"]),
        (b"#[path = \"main.rs\"] mod again;", &["includes itself"]),
        (b"include!(\"main.rs\");", &["main.rs:1", "includes itself"]),
        (
            b"\nconst A: &str = include_str!(\"gone.txt\");",
            &["main.rs:2", "gone.txt"],
        ),
        (
            b"#[cfg_attr(unix, path = \"a.rs\")] mod a;",
            &["depends on the judge's platform"],
        ),
        (b"\xff\xfef\0n\0", &["main.rs is not UTF-8"]),
    ];
    let mut fixture = Fixture::new("", "");
    for (main, parts) in cases {
        fixture = fixture.file("app/src/main.rs", main);
        assert_refused(&fixture, parts);
    }
}
