//! A library of one edition under a judge of another.

use judge_bundler::{Edition, Target, Version};

use crate::fixture::{EDITIONS, Fixture, LIB, target};
use crate::macros::{exported_macros, macros_named_like_stds};

fn with_library(edition: &str, lib: &str) -> Fixture {
    let main = r#"
        mod sub { pub enum Kind { One } pub mod deep { use std::fmt::Debug; pub fn f(x: &dyn Debug) { println!("{:?}", x); } } }
        mod user { use crate::sub; use sub::deep::f; pub fn run() { let sub::Kind::One = sub::Kind::One; f(&lib::run()); } }
        fn main() { user::run(); }"#;
    Fixture::empty()
        .app(LIB, main)
        .library("lib", edition, "", lib)
}

fn from_2015() -> Fixture {
    let lib = r#"
        extern crate core;
        mod shapes {
            use core::fmt::Debug;
            use ::{util::async, std::mem};
            use std::collections::HashMap;
            pub trait Shape { fn scale(&self, u8, &HashMap<u8, u8>) -> u8; }
            impl Shape for u8 { fn scale(&self, by: u8, _: &HashMap<u8, u8>) -> u8 { *self * by + mem::size_of::<u8>() as u8 + async() + ::util::gen() } }
            pub fn show(shape: &Shape, also: Box<Debug + Send>, f: &Fn(u8) -> u8) -> String {
                format!("{} {:?}", f(shape.scale(2, &HashMap::new())), also)
            }
        }
        mod util { pub fn async() -> u8 { 1 } pub fn gen() -> u8 { match 5 { 0...9 => 2, _ => 3 } } }
        macro_rules! either { ($a:pat | $b:pat) => { match 1 { $a => 1, $b => 2 } }; }
        fn parse() -> Result<u8, Box<::std::error::Error>> { let dyn = try!("7".parse::<u8>()); Ok(dyn) }
        pub fn run() -> String {
            let row = [1_u8, 2];
            let size = ::std::mem::size_of_val(&row.into_iter().next().unwrap());
            let message = ::std::panic::catch_unwind(|| { panic!("{braces}") }).unwrap_err();
            let message = message.downcast_ref::<String>().cloned().or(message.downcast_ref::<&str>().map(|s| s.to_string()));
            format!("{} {} {:?} {:?}", shapes::show(&3, Box::new(4), &|x| x + 1), either!(0 | _), parse().ok(), (message, size))
        }"#;
    with_library("2015", lib)
}

fn from_2021() -> Fixture {
    let lib = r#"
        #![no_std]
        extern crate alloc;
        extern crate std;
        use alloc::{format, string::String, vec::Vec};
        mod inner { pub enum Color { Red } pub use Color::*; pub fn narrow(x: u32) -> Option<u8> { x.try_into().ok() } }
        use inner::{narrow, Red};
        struct Graph(Vec<u8>);
        impl Graph { fn edges(&self) -> impl Iterator<Item = u8> { self.0.clone().into_iter() } }
        static mut CALLS: u8 = 0;
        pub fn run() -> String {
            let (Red, gen) = (Red, 3);
            let mut graph = Graph(Vec::from_iter(1..gen));
            for edge in graph.edges() { graph.0.push(edge); }
            let shown: &dyn ::core::fmt::Debug = &narrow(300);
            let message = std::panic::catch_unwind(|| { assert!(gen == 0, "gen is {{}}") }).unwrap_err();
            let message = message.downcast_ref::<String>().cloned().or(message.downcast_ref::<&str>().map(|s| String::from(*s)));
            format!("{:?} {:?} {:?} {}", shown, graph.0, message, unsafe { CALLS.pow(1) + *&CALLS })
        }"#;
    with_library("2021", lib)
}

fn from_2024() -> Fixture {
    let lib = r#"
        struct Row(Vec<u8>);
        impl Row { fn doubled(&self) -> impl Iterator<Item = u8> { self.0.iter().map(|x| x * 2) } }
        pub fn run() -> Vec<u8> { Row(vec![1, u8::try_from(2_u32).unwrap()]).doubled().collect() }"#;
    with_library("2024", lib)
}

fn borrowing_iterators() -> Fixture {
    let lib = r#"
        struct Row<T>(Vec<T>);
        impl<T> Row<T>
        where
            T: PartialEq,
        {
            fn chosen(&self, is_good: impl Fn(&T) -> bool) -> impl Iterator<Item = &T> { self.0.iter().filter(move |x| is_good(x)) }
            fn places(&self, key: &T) -> impl Iterator<Item = usize> { (0..self.0.len()).filter(move |&i| self.0[i] == *key) }
        }
        fn firsts<T: Clone>(rows: &[Vec<T>]) -> impl Iterator<Item = T> { rows.iter().map(|row| row[0].clone()) }
        fn sums(a: &[u8], b: &[u8]) -> impl Iterator<Item = u8> { a.iter().zip(b).map(|(a, b)| a + b) }
        fn adder(&n: &u8) -> impl Fn(u8) -> u8 { move |x| x + n }
        pub fn run() -> Vec<u8> {
            let row = Row(vec![1, 2]);
            let mut all: Vec<_> = row.chosen(|&x| x > 1).copied().chain(firsts(&[vec![3]])).chain(sums(&[1], &[3])).collect();
            all.extend(row.places(&2).map(|i| adder(&4)(i as u8)));
            all
        }"#;
    with_library("2024", lib)
}

#[test]
fn a_returned_iterator_of_edition_2024_still_borrows_its_arguments() {
    borrowing_iterators().check_for(&target(&EDITIONS[1..3]));
    let without_use_bounds = Target {
        rustc: Version::new(1, 75, 0),
        ..target(&EDITIONS[1..3])
    };
    borrowing_iterators().check_for(&without_use_bounds);
}

#[test]
fn a_block_of_edition_2024_ends_its_temporaries() {
    let lib = r#"
        macro_rules! length { ($cell:expr) => {{ $cell.borrow().len() }}; }
        #[derive(Debug)] pub struct Pair { pub length: usize, pub is_free: bool }
        pub fn run() -> (Pair, Vec<usize>) {
            let cell = std::cell::RefCell::new(vec![1]);
            let is_free = || cell.try_borrow_mut().is_ok();
            let pair = Pair { length: { cell.borrow().len() }, is_free: is_free() };
            let in_macro = length!(cell) + is_free() as usize;
            let in_product = 2 * { cell.borrow().len() } + is_free() as usize;
            let shifted = 9 >> { cell.borrow().len() } >> is_free() as usize;
            let returned = || -> usize { return { cell.borrow().len() } + is_free() as usize; };
            let listed = vec![{ cell.borrow().len() }, is_free() as usize][1];
            let lent = ({ &String::from("abc") }, 0);
            let all = vec![in_macro, in_product, shifted, returned(), listed, lent.0.len()];
            (pair, all)
        }"#;
    with_library("2024", lib).check();
}

#[test]
fn a_solution_may_lend_a_mutable_static_under_edition_2024() {
    let main = "// Memo.\nstatic mut MEMO: Vec<u8> = Vec::new();\nfn main() { unsafe { MEMO.push(1); println!(\"{}\", MEMO.len()); } }\n";
    let text = Fixture::empty()
        .app("", main)
        .check_for(&target(&EDITIONS[2..]));
    assert_eq!(text, format!("#![allow(static_mut_refs)]\n{main}"));
}

#[test]
fn edition_2015_builds_under_every_edition() {
    from_2015().check_for(&target(&EDITIONS));
}

#[test]
fn edition_2021_builds_under_every_edition() {
    from_2021().check_for(&target(&EDITIONS));
}

#[test]
fn edition_2024_builds_under_every_edition() {
    from_2024().check_for(&target(&EDITIONS));
}

#[test]
fn a_ref_under_a_reference_builds_under_edition_2024() {
    let lib = r#"
        enum Slot { Pair { left: u8, right: u8 }, Empty }
        struct Shelf { slot: Slot, spare: Option<String> }
        impl Shelf {
            fn bump(&mut self) -> u8 {
                let Self { slot, ref mut spare } = self;
                spare.take();
                match slot { Slot::Pair { ref left, right } => { let copy = left; *right += left + copy; *right } Slot::Empty => 0 }
            }
        }
        fn length(text: &Option<String>) -> usize { if let Some(ref text) = text { text.len() } else { 0 } }
        pub fn run() -> (u8, usize) {
            let mut shelf = Shelf { slot: Slot::Pair { left: 1, right: 2 }, spare: Some("abc".into()) };
            let before = match shelf.spare { Some(ref text) => text.len(), None => 0 };
            (shelf.bump(), before + length(&shelf.spare))
        }"#;
    with_library("2021", lib).check_for(&target(&EDITIONS));
}

fn foreign(edition: &str) -> Fixture {
    let lib = r#"mod c { SAFETY extern "C" { pub fn abs(x: i32) -> i32; } } use c::*;
        #[ATTRIBUTE(no_mangle)] pub extern "C" fn exported_by_name() {}
        pub fn run() -> i32 {
            #[cfg_attr(target_os = "linux", ATTRIBUTE(link_section = ".data"))] static FOUR: i32 = -4;
            unsafe { abs(FOUR) }
        }"#;
    let lib = match edition {
        "2024" => lib
            .replace("SAFETY", "unsafe")
            .replace("ATTRIBUTE", "unsafe"),
        _ => lib
            .replace("SAFETY", "")
            .replace("ATTRIBUTE(", "")
            .replace("mangle)", "mangle")
            .replace("data\")", "data\""),
    };
    with_library(edition, &lib)
}

#[test]
fn foreign_functions_build_under_edition_2024() {
    let text = foreign("2021").check_for(&target(&[Edition::E2024]));
    assert!(text.contains("exported_by_name"), "{text}");
}

const LOUD: &str = r#"
    pub struct Loud(pub u8);
    impl Loud { pub fn get(&self) -> Option<u8> { Some(self.0).filter(|n| n % 2 == 0) } }
    impl Drop for Loud { fn drop(&mut self) { print!("drop {} ", self.0); } }
"#;

fn if_lets(edition: &str) -> Fixture {
    let lib = r#"
        macro_rules! either { ($e:expr, $yes:block, $no:block) => { if let Some(_) = $e.get() $yes else $no }; }
        fn pick(n: u8) -> Box<dyn std::fmt::Debug> {
            if let Some(even) = Loud(n).get() { Box::new(even) } else if let Some(_) = Loud(n / 3).get() { return Box::new(()) } else { print!("else "); Box::new("odd") }
        }
        pub fn run() -> String {
            let (cell, text, late) = (std::cell::RefCell::new(vec![0u8; 0]), String::new(), &mut 0);
            if let Some(&v) = cell.borrow().first() { print!("{} ", v) } else { print!("{} ", cell.try_borrow_mut().is_ok()) }
            let moved;
            if let Some(_) = Loud(1).get() { moved = text } else { moved = text + "else"; print!("moved ") }
            for n in 0..9 {
                if let Some(_) = Loud(n).get() { continue } else if n > 4 { print!("last "); break } else { for _ in 0..2 { *late += 1; break } }
                print!("after ");
            }
            either!(Loud(7), { print!("yes ") }, { print!("no ") });
            if let Loud(0) = Loud(9) { print!("zero ") } else { print!("other ") }
            BLOCK
            let all = format!("{:?} {} {}", [pick(2), pick(7), pick(3)], moved, late);
            all
        }"#;
    let block = r#"match { Loud(11).get() } { _ => print!("arm ") }"#;
    let lib = lib.replace("BLOCK", if edition == "2024" { block } else { "" });
    with_library(edition, &format!("{LOUD}{lib}"))
}

#[test]
fn if_let_drops_its_temporaries_when_its_own_edition_does() {
    let (old, new) = (if_lets("2021"), if_lets("2024"));
    assert_ne!(old.expected(), new.expected());
    old.check_for(&target(&EDITIONS[2..]));
    new.check_for(&target(&EDITIONS[1..]));
}

#[test]
fn a_later_edition_changes_no_capture_iterator_or_macro_rule() {
    let lib = r#"
        macro_rules! kind { ($e:expr) => { "expression" }; (_) => { "hole" }; }
        fn first<T>(pair: (T, T)) -> T { let take = || pair.0; take() }
        pub fn run() -> String {
            let pair = (Loud(1), Loud(2));
            { let take = || drop(pair.0); take(); }
            print!("after ");
            let boxed: Box<[u8]> = Box::new([1]);
            let sizes = [std::mem::size_of_val(&[1u8].into_iter().next()), std::mem::size_of_val(&boxed.into_iter().next())];
            let sum = [(1, &2)].iter().map(|(a, &b)| a + b).sum::<i32>();
            format!("{:?} {} {} {}", sizes, kind!(_), first((3, 4)), sum)
        }"#;
    with_library("2018", &format!("{LOUD}{lib}")).check_for(&target(&EDITIONS[1..]));
}

#[test]
fn a_change_that_cannot_be_undone_is_refused_only_in_code_that_stays() {
    let tail = "pub fn f() { let _a = Loud(1); Loud(2).get().map_or((), drop) }";
    let cases = [
        ("2021", Edition::E2024, tail, "let result"),
        ("2024", Edition::E2021, tail, "let result"),
        (
            "2021",
            Edition::E2018,
            "pub fn f() { let p = (Loud(1), Loud(2)); let c = || drop(p.0); c(); }",
            "closure",
        ),
        (
            "2021",
            Edition::E2018,
            "pub fn f() { let _ = [1].into_iter(); }",
            "`.iter()`",
        ),
        (
            "2024",
            Edition::E2021,
            "pub fn f() { macro_rules! m { ($e:expr) => {}; (_) => {}; } m!(_); }",
            "`expr`",
        ),
        (
            "2021",
            Edition::E2018,
            "pub fn f() { macro_rules! m { ($p:pat) => {}; ($($t:tt)*) => {}; } m!(1 | 2); }",
            "`pat`",
        ),
        (
            "2024",
            Edition::E2021,
            "pub fn f() { let b: Box<[u8]> = Box::new([]); let _ = b.into_iter(); }",
            "boxed slice",
        ),
    ];
    for (own, judges, function, advice) in cases {
        let lib = format!(
            "pub fn g<T: Clone + AsRef<str>>(x: T) -> usize {{ let y = x.clone(); y.clone().as_ref().len() }}\n{function}{LOUD}"
        );
        let fixture = Fixture::empty()
            .app(LIB, "fn main() { lib::f() }")
            .library("lib", own, "", &lib);
        let message = fixture.refusal(&target(&[judges]));
        assert!(
            message.contains("lib.rs:2: ") && message.contains(advice),
            "{message}"
        );
        let fixture = fixture.file("app/src/main.rs", "fn main() { lib::g(String::new()); }");
        fixture.try_bundle(&target(&[judges])).unwrap();
    }
}

#[test]
fn a_macro_is_checked_where_another_crate_expands_it() {
    let lib = "\n#[macro_export] macro_rules! size { () => { std::mem::size_of_val(&[1u8].into_iter().next()) }; }";
    let fixture = Fixture::empty()
        .app(LIB, "fn main() { lib::size!(); }")
        .library("lib", "2018", "", lib);
    let message = fixture.refusal(&target(&[]));
    assert!(message.contains("lib.rs:2: `into_iter()`"), "{message}");
}

#[test]
#[ignore = "needs rustc 1.48, 1.75 and 1.89"]
fn old_compilers_build_libraries_of_every_edition() {
    for fixture in [
        from_2015(),
        from_2021(),
        from_2024(),
        borrowing_iterators(),
        exported_macros(),
        macros_named_like_stds(),
        if_lets("2024"),
        foreign("2024"),
    ] {
        fixture.check_on(48, &EDITIONS[..2]);
        fixture.check_on(75, &[Edition::E2021]);
        fixture.check_on(89, &EDITIONS[2..]);
    }
}
