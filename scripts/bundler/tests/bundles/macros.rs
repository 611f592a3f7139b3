//! Macros that cross from one crate to another.

use crate::fixture::{EDITIONS, Fixture, LIB, assert_shaken, target};

pub fn exported_macros() -> Fixture {
    let main = r#"
        use lib::{double, local as renamed};
        fn mine() -> u32 { 100 }
        mod sub { use lib::*; pub fn f() -> u32 { double!(1) + lib::local!() + pick!(three) } }
        fn main() {
            println!("{} {} {} {}", double!(2), renamed!(), sub::f(), lib::callers!());
            println!("{} {}", lib::inside(), lib::call!(lib::Counter(4), next));
        }"#;
    let lib = r#"
        #[macro_use] mod macros {
            #[macro_export] macro_rules! double { ($x:expr) => { $crate::helpers::times($x, 2) }; }
            macro_rules! private { () => { crate::helpers::times(3, 3) }; }
        }
        mod by_path { macro_rules! five { () => { 5 }; } pub(crate) use five; }
        pub mod helpers { pub fn times(a: u32, b: u32) -> u32 { a * b } pub fn unwanted() {} }
        pub mod numbers { pub fn three() -> u32 { 3 } }
        pub struct Counter(pub u32);
        impl Counter { pub fn next(&self) -> u32 { self.0 + 1 } }
        #[macro_export(local_inner_macros)] macro_rules! local { () => { helper!() + double!(5) }; }
        #[macro_export] macro_rules! helper { () => { 1 }; }
        #[macro_export] macro_rules! pick { ($name:ident) => { $crate::numbers::$name() }; }
        #[macro_export] macro_rules! call { ($on:expr, $method:ident) => { $on.$method() }; }
        #[macro_export] macro_rules! callers { () => { crate::mine() }; }
        #[macro_export] macro_rules! unwanted { () => { $crate::helpers::unwanted() }; }
        pub fn inside() -> u32 { private!() + double!(1) + by_path::five!() }"#;
    Fixture::new(main, lib)
}

#[test]
fn exported_macros_keep_their_meaning() {
    assert_shaken(&exported_macros().check_for(&target(&EDITIONS)));
}

#[test]
fn macro_use_reaches_every_module() {
    let main = r#"
        #[macro_use]
        extern crate lib;
        mod sub { pub fn f() -> u8 { outer!() } }
        fn main() { println!("{} {}", outer!(), sub::f()); }"#;
    let lib = "#[macro_use] extern crate base;
        pub fn f() -> u8 { inner!() }
        #[macro_export] macro_rules! outer { () => { $crate::f() + sibling!() }; }
        #[macro_export] macro_rules! sibling { () => { 10 }; }";
    Fixture::empty()
        .app(LIB, main)
        .library("lib", "2018", "base = { path = '../base' }", lib)
        .library(
            "base",
            "2015",
            "",
            "#[macro_export] macro_rules! inner { () => { $crate::ONE }; } pub const ONE: u8 = 1;",
        )
        .check_for(&target(&EDITIONS[..3]));
}

#[test]
fn macros_of_one_name_do_not_meet() {
    let main = r#"
        #![forbid(unsafe_code)]
        macro_rules! vec { ($($x:tt)*) => { "the solution's" }; }
        #[macro_export] macro_rules! which { () => { 0 }; }
        fn main() { println!("{} {:?} {} {} {}", vec![], lib::list(), which!(), lib::which!(), other::which!()); }"#;
    let lib = "#[macro_export] macro_rules! which { () => { 1 }; }
        pub fn list() -> Vec<u8> { vec![which!(), unsafe { *[7].as_ptr() }] }";
    Fixture::empty()
        .app(&format!("{LIB}\nother = {{ path = '../other' }}"), main)
        .library("lib", "2021", "", lib)
        .library(
            "other",
            "2021",
            "",
            "#[macro_export] macro_rules! which { () => { 2 }; }",
        )
        .check();
}

#[test]
fn generated_items_stay_only_if_used() {
    let main = r#"fn main() { println!("{} {} {}", (lib::Meters(1) + lib::Meters(2)).get(), lib::count(), lib::made::f()); }"#;
    let lib = r#"
        macro_rules! unit { ($(#[$doc:meta])* $name:ident) => {
            $(#[$doc])* pub struct $name(pub u32);
            impl $name { pub fn get(&self) -> u32 { scale(self.0) } }
        }; }
        macro_rules! operator { ($($t:ty, $op:tt);*) => {$(
            impl std::ops::Add for $t { type Output = $t; fn add(self, o: $t) -> $t { Self(self.0 $op o.0) } }
        )*}; }
        macro_rules! module { ($name:ident) => { pub mod $name { pub fn f() -> u32 { super::only_for_module() } } }; }
        fn scale(x: u32) -> u32 { x * 10 }
        fn only_for_module() -> u32 { 8 }
        unit!(/** Unwanted words. */ Meters);
        unit!(Unwanted);
        operator!(Meters, +);
        operator!(Unwanted, -);
        module!(made);
        thread_local!(static COUNT: u32 = scale(4));
        thread_local!(static UNWANTED_TOO: u32 = 0);
        pub fn count() -> u32 { COUNT.with(|count| *count) }"#;
    assert_shaken(&Fixture::new(main, lib).check());
}

#[test]
fn macros_see_their_arguments_as_written() {
    let main = r#"fn main() { println!("{}", lib::report()); }"#;
    let lib = r#"
        macro_rules! show { ($e:expr) => { format!("{} = {}", stringify!($e), $e) }; }
        macro_rules! documented { (#[doc = $text:expr] $name:ident) => { const $name: &str = $text; }; }
        macro_rules! count { () => { 0 }; ($head:tt $($rest:tt)*) => { 1 + count!($($rest)*) }; }
        documented!(/** Read by the macro. */ TEXT);
        pub fn report() -> String {
            let (first, second) = (1, 2);
            format!("{} {TEXT} {} {}", show!(first + second), count!(< < = = - > . . & &,), count!(<< == -> .. &&))
        }"#;
    Fixture::new(main, lib).check();
}
