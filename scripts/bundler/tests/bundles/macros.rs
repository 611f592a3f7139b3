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
        #[macro_export] macro_rules! pick { ($ name : ident) => { $ crate :: numbers :: $ name () }; }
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
#[test]
fn a_local_macro_hides_an_exported_one() {
    let main = r#"
        use lib::mul;
        fn local() -> u64 { macro_rules! mul { ($a:expr, $b:expr) => { $a + $b }; } mul!(5, 5) + lib::square!(3) }
        fn main() { println!("{} {} {} {:?}", mul!(5, 5), local(), lib::square!(3), lib::all()); }"#;
    let lib = r#"
        #[macro_export] macro_rules! mul { ($a:expr, $b:expr) => { $a * $b }; }
        #[macro_export] macro_rules! square { ($a:expr) => { mul!($a, $a) }; }
        fn modular(m: u64) -> u64 { macro_rules! mul { ($a:expr, $b:expr) => { $a * $b % m }; } mul!(5, 5) }
        mod before { pub fn f() -> u64 { mul!(2, 3) } }
        mod again { macro_rules! mul { ($a:expr, $b:expr) => { 100 }; } pub fn f() -> u64 { square!(2) } }
        pub fn all() -> [u64; 4] { [modular(7), before::f(), again::f(), mul!(4, 4)] }"#;
    Fixture::new(main, lib).check_for(&target(&EDITIONS));
}

#[test]
fn a_macro_of_the_solution_reaches_the_macros_of_a_library_but_not_its_functions() {
    let main = r#"//! Docs stay first.
        #![allow(unused_macros)]
        macro_rules! println { ($($t:tt)*) => { std::println!("mine: {}", format!($($t)*)) }; }
        fn main() { lib::no!(); lib::yes(); }"#;
    let lib = r#"#[macro_export] macro_rules! no { () => { println!("No") }; } pub fn yes() { println!("Yes") }"#;
    Fixture::new(main, lib).check_for(&target(&EDITIONS));
}

pub fn macros_named_like_stds() -> Fixture {
    let main = r#"
        use lib::{input, println, unused};
        mod plain { pub fn f() { println!("std's"); } }
        mod deep { use lib::prelude::*; pub fn f() { show!(gcd!(gcd())); } }
        fn main() { let n = input!(); println!("{}", n); print!("std's"); plain::f(); deep::f(); lib::inside(); }"#;
    let lib = r#"
        pub use base;
        pub fn inside() { println!("std's too"); }
        mod a { mod b {
            #[macro_export] macro_rules! println { ($($t:tt)*) => { $crate::line(format_args!($($t)*)) }; }
            #[cfg(unix)] #[macro_export] macro_rules! show { ($e:expr) => { $crate::println!("unix {}", $e) }; }
            #[cfg(not(unix))] #[macro_export] macro_rules! show { ($e:expr) => { $crate::println!("other {}", $e) }; }
        } }
        pub fn line(text: std::fmt::Arguments) { std::println!("the library's {}", text); }
        pub fn gcd() -> u8 { 4 }
        #[macro_export] macro_rules! gcd { ($e:expr) => { $e + 1 }; }
        #[macro_export] macro_rules! input { () => { $crate::base::input!() }; }
        #[macro_export] macro_rules! unused { () => { "unwanted" }; }
        pub mod prelude { pub use crate::{gcd, show, Shown}; }
        pub struct Shown;"#;
    Fixture::empty()
        .app(LIB, main)
        .library("lib", "2018", "base = { path = '../base' }", lib)
        .library(
            "base",
            "2018",
            "",
            "#[macro_export] macro_rules! input { () => { $crate::N }; } pub const N: u8 = 7;",
        )
}

#[test]
fn an_exported_macro_hides_stds_only_where_it_is_imported() {
    let fixture = macros_named_like_stds();
    for editions in [&EDITIONS[..1], &EDITIONS[1..]] {
        assert_shaken(&fixture.check_for(&target(editions)));
    }
}

#[test]
fn macros_may_make_macros_imports_and_paths() {
    let main = r#"
        fn local() -> i32 { lib::import!(lib::types); lib::prelude!(); types::Side(1).0 + eight() }
        fn main() {
            println!("{} {} {} {}", lib::user::seven(), lib::one(), lib::leaf::two(), lib::made!());
            println!("{} {} {} {}", local(), lib::join!(deep, er, nine), lib::nested::f(), lib::theirs!());
            println!("{} {}", lib::in_function(), lib::Wide.ten());
        }"#;
    let lib = r#"
        macro_rules! define { ($name:ident $($body:tt)*) => { macro_rules! $name { () => { $($body)* } } } }
        pub mod types { pub struct Side(pub i32); }
        define! { make pub fn seven() -> i32 { Side(7).0 } }
        pub mod user { use crate::types::Side; make! {} }
        macro_rules! flatten { ($name:ident) => { pub use $name::*; } }
        flatten!(leaf);
        pub use leaf;
        macro_rules! export { ($name:ident) => { #[macro_export] macro_rules! $name { () => { 3 }; } }; }
        export!(made);
        pub mod more { pub fn eight() -> i32 { 8 } }
        pub mod deep { pub mod er { pub fn nine() -> i32 { 9 } } }
        #[macro_export] macro_rules! import { ($path:path) => { use $path; }; }
        #[macro_export] macro_rules! prelude { () => { use $crate::more::*; }; }
        #[macro_export] macro_rules! join { ($($part:ident),*) => { $crate::$($part)::*() }; }
        #[macro_export] macro_rules! theirs { () => { leaf::four() + ::leaf::four() }; }
        macro_rules! module { ($name:ident) => { pub mod $name { pub fn f() -> i32 { leaf::five() } } }; }
        module!(nested);
        pub fn in_function() -> i32 { mod inner { pub use leaf::extra::*; pub fn g() -> i32 { super::helper() } } inner::six() + inner::g() }
        fn helper() -> i32 { 1 }
        pub struct Wide;
        macro_rules! ten { ($t:ty) => { impl $t { pub fn ten(&self) -> u8 { 10 } } }; }
        fn never_called() { ten!(Wide); }
        macro_rules! drop_all { ($($t:tt)*) => {}; }
        drop_all! { var#(x) k"a" }"#;
    let leaf = "pub fn one() -> i32 { 1 } pub fn two() -> i32 { 2 } pub fn four() -> i32 { 4 } pub fn five() -> i32 { 5 }
        pub mod extra { pub fn six() -> i32 { 6 } }";
    let leaf_too = "leaf = { path = '../leaf' }";
    Fixture::empty()
        .app(&format!("{LIB}\n{leaf_too}"), main)
        .library("lib", "2018", leaf_too, lib)
        .library("leaf", "2021", "", leaf)
        .check_for(&target(&EDITIONS[1..]));
}
