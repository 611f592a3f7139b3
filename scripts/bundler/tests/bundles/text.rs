//! The bytes that come in and go out.

use crate::fixture::{Fixture, target};

const MAIN: &str = "//! The idea.\n\nuse lib::text;\n\n/// Starts here.\nfn main() {\n    /* odd   spacing */ println!( \"{:?} {:?}\", text(), \"a\nb\" ); // why\n}\n";

const LIB: &str = "/// gone\npub fn text() -> &'static str {\n    \"one\n  two\\\n  three\"\n}\n";

#[test]
fn the_solution_comes_first_as_written() {
    let text = Fixture::new(MAIN, LIB).check();
    assert!(text.starts_with(MAIN) && !text.contains("gone"), "{text}");
}

#[test]
fn what_goes_from_the_solution_leaves_its_comments() {
    let main = "// Title\n\n#[allow(unused_imports)]\nuse lib::spare;\n\n// Idea\nfn main() {}\n\n// Last\n#[cfg(test)]\nmod tests {}\n";
    let fixture = Fixture::new(main, "#[macro_export] macro_rules! spare { () => {}; }");
    assert_eq!(
        fixture.bundled(&target(&[])).text,
        "// Title\n\n// Idea\nfn main() {}\n\n// Last\n"
    );
}

#[test]
fn comments_in_and_after_an_import_that_goes_stay() {
    let main = "/// Title\nuse lib::spare; // after\nuse lib::{\n    // above\n    other, // beside\n    f,\n}; // last\nfn main() { f() }\n";
    let lib = "#[macro_export] macro_rules! spare { () => {}; } #[macro_export] macro_rules! other { () => {}; } pub fn f() {}";
    let text = Fixture::new(main, lib).bundled(&target(&[])).text;
    let expected = "// Title\n// after\n// above\n// beside\nuse lib::{\n    f,\n}; // last\nfn main() { f() }\n";
    assert!(text.starts_with(expected), "{text}");
}

#[test]
fn line_endings_and_a_byte_order_mark_change_nothing() {
    let saved = |text: &str| format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"));
    let clean = Fixture::new(MAIN, LIB).bundled(&target(&[])).text;
    assert_eq!(Fixture::new(&saved(MAIN), &saved(LIB)).check(), clean);
}

#[test]
fn compaction_keeps_tokens_apart() {
    let main = "#!/usr/bin/env run-cargo-script\nfn main() { println!(\"{}\", lib::run()); }";
    let lib = r####"
        struct Pair<T,>(T, (u8, u8,),);
        fn first<'a, T>(x: &'a (T,),) -> &'a T where T: Copy, { let (y,) = x; y }
        pub fn run() -> String {
            let (a, b, größe) = (6_i32, 3, true);
            let p = &b;
            let single: (i32,) = (a,);
            let nested: Vec<Vec<u8> > = vec![vec![1,], Vec::<u8>::new(),];
            let pair = Pair(0, (1, 2,),);
            let numbers = [a & &b, a / *p, a - -b, (a < -b) as i32, a | (|| 1)(), 1 .max(2), { 3 }, *first(&single,)];
            let floats = (1. ..2., 1.0 .. 2.0, 1. + 2., pair.1 .0, 1 ..= 2);
            let strings = (r#"raw "// not a comment" \n"#, br##"a"#b"##, "two
                lines  /* kept */", b'\'', '"', if größe { "a" } else { r"b" });
            let label = 'outer: loop { break 'outer match a { 6 if größe => { 'x' }, _ => 'y', }; };
            format!("{single:?} {nested:?} {numbers:?} {floats:?} {strings:?} {label}")
        }"####;
    Fixture::new(main, lib).check_layouts();
}

#[test]
fn a_library_keeps_its_names_lines_and_comments() {
    let lib = "//! Docs.
mod inner;
pub use inner::{spare, total};
";
    let inner = "/// Docs.
#[must_use]
pub fn total(row: &[u8]) -> u8 {
  // SAFETY: there is one.
  let first = unsafe { *row.get_unchecked(0) }; // why


  row.iter()
    .fold(first, |sum, value| {
      sum + value
    })
}

// About the next one.
pub fn spare() {}
";
    let fixture = Fixture::new("fn main() { println!(\"{}\", lib::total(&[1, 2])); }\n", lib)
        .file("lib/src/inner.rs", inner)
        .file("lib/Cargo.toml", "[package]\nname = 'lib'\nversion = '1.2.3'\nedition = '2021'\nlicense = 'CC0-1.0'\nrepository = \"https://example.com/lib\\nfn\"");
    let expected = "
// lib 1.2.3 (CC0-1.0) https://example.com/lib fn
#[allow(warnings)]
pub mod lib {
mod inner {
pub fn total(row: &[u8]) -> u8 {
\t// SAFETY: there is one.
\tlet first = unsafe { *row.get_unchecked(0) }; // why

\trow.iter()
\t\t.fold(first, |sum, value| {
\t\t\tsum + value
\t\t})
}
}
pub use inner::total;
}
";
    let [indented, flat, compact] = fixture.check_layouts();
    assert_eq!(&indented.text[indented.libraries_at..], expected);
    assert!(
        flat.text
            .contains("{\nlet first = unsafe { *row.get_unchecked(0) };\nrow.iter()\n"),
        "{}",
        flat.text
    );
    assert!(
        compact
            .text
            .contains("mod inner{pub fn total(row:&[u8])->u8{let first="),
        "{}",
        compact.text
    );
}

#[test]
fn lines_lead_back_to_their_files() {
    let main = "#[cfg(test)]\nmod tests {\n}\nmod sub;\nfn main() {\n    sub::f(); // here\n}\n";
    let fixture = Fixture::new(main, LIB).file(
        "app/src/sub.rs",
        "\npub fn f() {\n    lib::text(); // there\n}\n",
    );
    let bundle = fixture.bundled(&target(&[]));
    let origin = |marker| {
        let origin = bundle.origin(
            1 + bundle
                .text
                .lines()
                .position(|line| line.contains(marker))
                .unwrap(),
        )?;
        Some((
            origin.file.file_name()?.to_str()?,
            origin.line,
            origin.verbatim,
        ))
    };
    assert_eq!(origin("// here"), Some(("main.rs", 6, true)));
    assert_eq!(origin("// there"), Some(("sub.rs", 3, true)));
    assert_eq!(origin("three"), Some(("lib.rs", 5, false)));
    assert_eq!(origin("// lib 1.0.0"), None);
    assert_eq!(
        bundle.sizes.iter().map(|(_, size)| size).sum::<usize>(),
        bundle.text.len()
    );
}
