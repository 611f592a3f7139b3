//! What goes, what has to stay though nothing names it.

use crate::fixture::{EDITIONS, Fixture, assert_shaken, target};

#[test]
fn unused_items_of_every_kind_go() {
    let main = r#"use lib::{Shape, Square}; fn main() { println!("{} {}", Square::new(3).area(), 2u8.area()); }"#;
    let lib = r#"
        //! Unwanted docs.
        use std::collections::{HashMap as UnwantedMap, VecDeque};
        pub mod unwanted_module { pub fn f() {} }
        pub use unwanted_module::f as unwanted_alias;
        /// Unwanted docs.
        #[must_use = "unwanted"] pub struct Square(VecDeque<u32>);
        pub struct Circle;
        pub const A: &str = "unwanted"; pub static B: &str = "unwanted"; pub type C = UnwantedMap<u8, u8>;
        pub trait Shape {
            fn area(&self) -> u32;
            fn required(&self) -> &str;
            fn provided(&self) -> &str { "unwanted" }
        }
        pub trait Other { fn area(&self) -> &str { "unwanted" } }
        impl Square {
            pub fn new(side: u32) -> Self { Square(VecDeque::from([side])) } 
            // An unwanted comment.
            pub fn spare(&self) -> &str { "unwanted" } // And an unwanted one.
        }
        impl Circle { pub fn new() -> &'static str { "unwanted" } }
        impl Shape for Square { fn area(&self) -> u32 { self.0[0].pow(2) } fn required(&self) -> &str { "unwanted" } }
        impl Shape for u8 { fn area(&self) -> u32 { 0 } fn required(&self) -> &str { "unwanted" } }
        impl Shape for Circle { fn area(&self) -> u32 { "unwanted".len() as u32 } fn required(&self) -> &str { "" } }
        impl From<Circle> for Square { fn from(_: Circle) -> Self { panic!("unwanted") } }
        impl Other for Square {}
        macro_rules! spare { () => { "unwanted" }; }"#;
    assert_shaken(&Fixture::new(main, lib).check());
}

#[test]
fn what_is_used_without_being_named_stays() {
    let main = r#"
        use lib::prelude::*;
        struct Mine;
        impl Greet for Mine { fn never_called(&self) {} }
        fn main() {
            let _guard = Guard;
            let wrapped = wrap(3) + wrap(4);
            println!("{} {} {} {wrapped} {LIMIT:0WIDTH$}", wrapped.len(), wrapped[0], wrapped.inner_only());
            println!("{} {} {}", Guard.greet(), Mine.greet(), Countdown(3).nth(1).unwrap());
            println!("{:?} {} {}", fallible(), 1.5.half(), Digits::from(1 << 100).0);
            writeln!(std::io::stdout(), "{}", Alias::make().0).unwrap();
        }"#;
    let lib = r#"
        pub mod prelude { pub use crate::things::*; pub use std::io::Write as _; }
        mod impls {
            use crate::things::{Alias, Guard, Wrapped};
            type Hidden = Guard;
            impl Drop for Hidden { fn drop(&mut self) { println!("dropped"); } }
            impl std::ops::Deref for Wrapped { type Target = crate::things::Inner; fn deref(&self) -> &Self::Target { &self.0 } }
            impl std::ops::Add for Wrapped { type Output = Self; fn add(self, o: Self) -> Self { crate::things::wrap(self[0] + o[0]) } }
            impl Alias { pub fn make() -> Self { Self(9) } }
            fn never_called() {
                struct Local;
                impl std::fmt::Display for Wrapped { fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result { write!(f, "<{SECRET}>") } }
            }
            const SECRET: u8 = 42;
        }
        mod things {
            pub const LIMIT: u8 = 7; pub const WIDTH: usize = 4;
            pub struct Guard; pub struct Wrapped(pub Inner); pub struct Inner(Vec<u8>); pub struct Countdown(pub u8);
            pub type Alias = Countdown;
            pub fn wrap(x: u8) -> Wrapped { Wrapped(Inner(vec![x])) }
            impl Inner { pub fn inner_only(&self) -> u8 { 1 } }
            impl std::ops::Deref for Inner { type Target = [u8]; fn deref(&self) -> &[u8] { &self.0 } }
            pub trait Greet { fn greet(&self) -> &str { "default" } fn never_called(&self); }
            impl Greet for Guard { fn greet(&self) -> &str { "override" } fn never_called(&self) {} }
            impl Iterator for Countdown {
                type Item = u8;
                fn next(&mut self) -> Option<u8> { Some(0) }
                fn nth(&mut self, _: usize) -> Option<u8> { Some(99) }
            }
            #[derive(Debug)] pub struct Failure { pub reason: u8 }
            impl From<u8> for Failure { fn from(reason: u8) -> Self { Failure { reason } } }
            pub fn fallible() -> Result<(), Failure> { Err(5u8)? }
            pub trait Half { fn half(self) -> String; }
            impl Half for f64 { fn half(self) -> String { (self / 2.0).to_string() } }
            pub struct Digits(pub String);
            impl From<u128> for Digits { fn from(number: u128) -> Self { Digits(number.to_string()) } }
        }"#;
    Fixture::new(main, lib).check();
}

#[test]
fn variables_fields_and_items_may_share_names() {
    let main = r#"fn main() { println!("{}", lib::run()); }"#;
    let lib = r#"
        use std::cmp::*;
        use self::Side::*;
        const a: u8 = 3;
        #[derive(Debug)] struct Shown { visible: u8 }
        #[derive(Debug, Clone, Copy)] enum Side { left, right }
        struct Span { start: u8, length: u8, label: &'static str }
        struct Stack { items: Vec<u8> }
        impl Stack {
            fn truncate(&mut self, wanted: usize) { self.items.truncate(wanted + 1) }
            fn shrink(&mut self) { self.truncate(0) }
            fn take(&self, _: u64) -> u8 { 1 }
            fn outranked(&mut self) -> u64 { self.take(5).limit() }
        }
        impl std::io::Read for Stack { fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> { Ok(0) } }
        use std::io::Read;
        enum Letter { b }
        fn spelled(number: u8, letter: Letter) -> u8 { number + letter as u8 }
        fn helper(value: u8) -> u8 { value + 1 }
        fn generic<Span: Default>() -> Span { Span::default() }
        fn matched(value: u8, side: Side) -> u8 { match (value, side) { (a, left) => 0, (other, right) => other, _ => 9 } }
        mod plain {
            use super::{Span, helper};
            use std::cmp::*;
            pub fn scopes(length: u8, label: &'static str) -> String {
                let before = max(helper(1), 0);
                let (max, helper, width) = (before + 1, 5, 6);
                let span = Span { start: (1..2).start, length, label };
                let Span { length, ref label, .. } = span;
                macro_rules! captured { () => { helper }; }
                let shadow = { fn inner(before: u8) -> u8 { before } inner(max) };
                let closure = |before: u8| before + shadow;
                if let Some(min) = Some(min(1, 2)) { assert!(matches!(min, 1 if length > 0)); } else { min(1, 1); }
                format!("{before:width$} {} {} {label} {named} {}", captured!(), closure(length), span.start, named = max)
            }
        }
        pub fn run() -> String {
            let mut stack = Stack { items: vec![1, 2, 3] };
            stack.shrink();
            let visible = spelled(generic::<u8>(), Letter::b);
            format!("{:?} {:?} {} {} {} {}", Shown { visible }, stack.items.clone(), stack.outranked(), matched(3, left), matched(4, right), plain::scopes(2, "x"))
        }"#;
    Fixture::new(main, lib).check();
}

#[test]
fn a_glob_of_std_hides_no_member() {
    let main = r#"
        use std::cmp::*;
        fn main() { lib::alias!(Named); println!("{} {} {}", lib::Mint::sum(), Named::three(), max(0, lib::run())); }"#;
    let lib = r#"
        use std::ops::*;
        pub struct Mint(u8);
        macro_rules! second { ($t:ident) => { $t::two() }; }
        impl Mint {
            const ONE: Self = Mint(1);
            fn two() -> Self { Mint(2) }
            pub fn sum() -> u8 { Self::ONE.0.add(second!(Mint).0) }
            pub fn three() -> u8 { 3 }
        }
        #[macro_export] macro_rules! alias { ($name:ident) => { type $name = $crate::Mint; }; }
        trait Monoid { fn neutral() -> u8 { 4 } }
        impl Monoid for u8 {}
        mod two_globs {
            use std::ops::*;
            use self::Side::*;
            enum Side { Left }
            pub(crate) fn generic<M: crate::Monoid>() -> u8 { M::neutral().add(Left as u8) }
        }
        mod helpers { pub fn five() -> u8 { 5 } }
        macro_rules! import { () => { use crate::helpers::*; }; }
        pub fn run() -> u8 { import!(); two_globs::generic::<u8>() + five() }"#;
    Fixture::new(main, lib).check();
}

#[test]
fn an_imported_float_and_the_method_that_write_calls_are_used() {
    let main = r#"fn main() { write!(lib::Log, "{}", lib::turn()); }"#;
    let lib = r#"
        use std::f64::consts::PI;
        trait Show { fn show(self) -> String; }
        impl Show for f64 { fn show(self) -> String { self.to_string() } }
        pub fn turn() -> String { PI.show() }
        pub struct Log;
        impl Log { pub fn write_fmt(&self, text: std::fmt::Arguments) { println!("{text}") } }"#;
    Fixture::new(main, lib).check();
}

#[test]
fn a_type_that_is_only_inferred_from_an_impl_stays() {
    let main = r#"
        use lib::{Graph, Describe};
        fn main() { println!("{} {} {}", Graph::directed().1, Graph::default().1, "".describe()); }"#;
    let lib = r#"
        pub struct Graph<E>(Vec<E>, pub u8);
        pub struct Directed; pub struct Plain; pub struct AsText; pub struct Unwanted;
        impl Graph<Directed> { pub fn directed() -> Self { Graph(Vec::new(), 1) } }
        impl Default for Graph<Plain> { fn default() -> Self { Graph(Vec::new(), 2) } }
        pub trait Describe<Marker> { fn describe(&self) -> u8 { 3 } }
        impl Describe<AsText> for &str {}
        impl std::ops::Mul<Unwanted> for u8 { type Output = u8; fn mul(self, _: Unwanted) -> u8 { 0 } }"#;
    assert_shaken(&Fixture::new(main, lib).check());
}

#[test]
fn a_module_may_have_the_name_of_a_primitive_type() {
    let main = r#"fn main() { println!("{}", lib::run()); }"#;
    let lib = r#"
        mod str { pub fn one() -> u8 { 1 } }
        trait Hashed { fn hashed(&self) -> u8 { 2 } }
        impl Hashed for str {}
        pub fn run() -> u8 { str::one() + str::hashed("a") }"#;
    Fixture::new(main, lib).check();
}

#[test]
fn a_nested_function_hides_no_method() {
    let main = r#"use lib::*; fn main() { fn build(n: u32) -> Grid { Grid(n) } println!("{}", build(5).cost()); }"#;
    let lib = "pub trait Cost { fn cost(&self) -> u32 { 0 } }
        pub struct Tree(pub u32);
        pub struct Grid(pub u32);
        impl Cost for Grid {}
        impl Tree { pub fn cost(&self) -> u32 { self.0 } }
        impl Grid { pub fn cost(&self) -> u32 { self.0 * self.0 } }
        pub fn build(n: u32) -> Tree { Tree(n) }";
    Fixture::new(main, lib).check();
}

#[test]
fn an_impl_stays_when_its_type_only_looks_like_one_that_goes() {
    let main = r#"
        use lib::Name;
        fn main() { println!("{} {} {} {}", (&vec![1u8]).name(), (&1u8).name(), (&String::new()).name(), (&Some(1)).name()); }"#;
    // With any of these impls cut, the one for references would answer.
    let lib = r#"
        pub trait Name { fn name(&self) -> u8; }
        impl<T> Name for &T { fn name(&self) -> u8 { 0 } }
        mod other { pub struct Vec<T>(T); struct String; }
        fn elsewhere() { use other::Vec; }
        impl Name for Vec<u8> { fn name(&self) -> u8 { 1 } }
        struct T;
        type Same<T> = T;
        impl Name for Same<u8> { fn name(&self) -> u8 { 2 } }
        mod globbed { use crate::other::*; impl crate::Name for String { fn name(&self) -> u8 { 3 } } }
        struct Unused;
        macro_rules! pair { ($a:ty, $b:ty) => { impl Name for $a { fn name(&self) -> u8 { 4 } } impl Name for $b { fn name(&self) -> u8 { 4 } } }; }
        pair!(Unused, Option<i32>);"#;
    Fixture::new(main, lib).check();
}

#[test]
fn what_only_unused_code_needs_stops_nothing() {
    let main = r#"fn main() { println!("{} {}", lib::sum(), lib::sized::<2>()); }"#;
    let lib = r#"
        use std::ops::Add;
        pub fn bounded<T>() where u64: Add<T> {}
        pub const FOLDER: &str = env!("CARGO_MANIFEST_DIR");
        pub fn sum() -> u8 { 1u8.add(2) }
        pub fn sized<#[cfg(test)] const M: usize, const N: usize>() -> usize { N }
        pub const LAST: u8 = 0;"#;
    Fixture::new(main, lib).check_for(&target(&EDITIONS[2..]));
}

#[test]
fn a_member_stays_only_for_a_mention_that_can_reach_it() {
    let main = r#"
        use lib::{A, B, C as Renamed, D, E, F, Fallback, G};
        fn item<T: Iterator<Item = F>>(_: T) -> u8 { T::Item::make() }
        macro_rules! call { ($value:expr $(, $argument:expr)*) => { $value.any($($argument),*) }; }
        fn main() {
            type Local = D;
            let (a, b) = (A { size: 1 }, B);
            println!("{} {} {} {}", a.size, a.get(), b.get::<u8>(2), call!(G));
            println!("{:?}", [B::make(), Renamed::make(), Local::make(), < E > :: made(), 0]);
            println!("{:?}", (b.make(), F::own(), Box::new(3), [F].into_iter().len()));
            println!("{}", item([F].into_iter()));
        }"#;
    let lib = r#"
        pub trait Fallback: Sized {
            fn make(self) -> u8 { 0 }
            fn made() -> u8 { 0 }
        }
        impl<T> Fallback for T {}
        pub struct A { pub size: u8 }
        pub struct B; pub struct C; pub struct D; pub struct E; pub struct F; pub struct G;
        impl A {
            pub fn get(&self,) -> u8 { 1 }
            pub fn size(&self) -> &str { "unwanted" }
            pub fn new() -> &'static str { "unwanted" }
        }
        impl B { pub fn get<T>(self: &Self, n: T) -> T { n } pub fn make() -> u8 { 2 } }
        impl C { pub fn make() -> u8 { 3 } pub fn get() -> &'static str { "unwanted" } }
        impl D { pub fn make() -> u8 { 4 } pub fn len(&self, _: u8) -> &str { "unwanted" } }
        impl E { pub fn made() -> u8 { 5 } }
        impl F { pub fn make() -> u8 { 6 } pub fn own() -> u8 { Self::OWN } const OWN: u8 = 7; }
        impl G { pub fn any(&self) -> u8 { 8 } }"#;
    assert_shaken(&Fixture::new(main, lib).check());
    // Without the path that could lead to any type.
    let main = main.replace("T::Item::make()", "0");
    assert!(!Fixture::new(&main, lib).check().contains("{ 6 }"));
}

#[test]
fn a_macro_that_takes_a_pattern_hides_no_names() {
    let main = r#"use lib::*; fn main() { println!("{}", first((1, 2))); }"#;
    let lib = r#"
        mod inner {
            macro_rules! define { ($name:ident, $pattern:pat => $value:expr) => { pub fn $name($pattern: (u8, u8)) -> u8 { $value } }; }
            define!(first, (a, _) => a);
            pub struct Unwanted;
        }
        pub use inner::{Unwanted, first};"#;
    assert_shaken(&Fixture::new(main, lib).check());
}
