//! Seeded programs in which a few names mean many things.
//!
//! Each crate's `base` module has every name, so whatever else hides it, the program builds.

use fastrand::Rng;

use crate::fixture::{EDITIONS, Fixture, target};

const CRATES: [&str; 3] = ["low", "high", "app"];
const MODULES: usize = 3;
const PROBES: usize = 3;

struct Generator {
    random: Rng,
    /// Which of [`CRATES`] is being written.
    index: usize,
}

impl Generator {
    fn number(&mut self) -> u64 {
        self.random.u64(1..1000)
    }

    fn maybe(&mut self, text: String) -> String {
        if self.random.bool() {
            text
        } else {
            String::new()
        }
    }

    /// The path to this crate or to one that it depends on.
    fn some_crate(&mut self) -> &'static str {
        let chosen = self.random.usize(..=self.index);
        if chosen == self.index {
            "crate"
        } else {
            CRATES[chosen]
        }
    }

    fn function(&mut self, n: usize) -> String {
        format!("pub fn f{n}() -> u64 {{ {} }}\n", self.number())
    }

    /// Its body calls only macros of a lower number, so that every expansion ends.
    fn macro_rules(&mut self, n: usize) -> String {
        let other = self.random.usize(..3);
        let body = match self.random.usize(..6) {
            0 if n > 0 => format!("m{}!()", n - 1),
            1 => format!("f{other}()"),
            2 => format!("$crate::base::f{other}()"),
            3 => format!("S{other}.cost()"),
            4 => format!("{{ use $crate::base::*; f{other}() }}"),
            _ => "0".into(),
        };
        format!(
            "macro_rules! m{n} {{ () => {{ {body} + {} }}; }}\n",
            self.number()
        )
    }

    /// `cost` may be inherent or the trait's, and `depth` inherent or reached by `Deref`.
    fn structure(&mut self, n: usize) -> String {
        let mut text = format!("pub struct S{n};\n");
        for method in ["cost", "depth"] {
            let visibility = ["pub", "pub(crate)", ""][self.random.usize(..3)];
            let body = format!(
                "{visibility} fn {method}(&self) -> u64 {{ {} }}",
                self.number()
            );
            let inherent = match self.random.bool() {
                true => format!("impl S{n} {{ {body} }}\n"),
                false => format!("members!(S{n}, {body});\n"),
            };
            text += &self.maybe(inherent);
        }
        let own = format!("fn cost(&self) -> u64 {{ {} }}", self.number());
        text += &format!(
            "impl crate::base::Cost for S{n} {{ {} }}\n",
            self.maybe(own)
        );
        let inner = format!("{}::base::Inner", self.some_crate());
        text += &format!(
            "impl std::ops::Deref for S{n} {{ type Target = {inner}; fn deref(&self) -> &{inner} {{ &{inner} }} }}\n"
        );
        let drop = format!(
            "impl Drop for S{n} {{ fn drop(&mut self) {{ print!(\"d{} \") }} }}\n",
            self.number()
        );
        let drop = if self.random.bool() {
            format!("const _: () = {{ {drop} }};\n")
        } else {
            drop
        };
        text + &self.maybe(drop)
    }

    /// Items and imports that hide some names. `earlier` modules of this crate exist by now.
    fn shadows(&mut self, earlier: usize) -> String {
        let mut text = String::new();
        for n in 0..3 {
            for name in ["f", "S"] {
                text += &match (self.random.usize(..5), name) {
                    (0, "f") => self.function(n),
                    (0, _) => self.structure(n),
                    (1, _) => format!("pub use {}::base::{name}{n};\n", self.some_crate()),
                    (2, _) if earlier > 0 => {
                        let (module, other) =
                            (self.random.usize(..earlier), self.random.usize(..3));
                        format!(
                            "pub use {}::part{module}::{name}{other} as {name}{n};\n",
                            self.some_crate()
                        )
                    }
                    _ => String::new(),
                };
            }
            if self.random.usize(..4) == 0 {
                text += &self.macro_rules(n);
            }
        }
        text
    }

    fn term(&mut self, earlier: usize) -> String {
        let (n, owner) = (self.random.usize(..3), self.some_crate());
        match self.random.usize(..9) {
            0 => format!("f{n}()"),
            1 | 2 => format!("m{n}!()"),
            3 => format!("S{n}.cost()"),
            4 => format!("S{n}.depth()"),
            5 => format!("{owner}::m{n}!()"),
            6 => format!("{owner}::pick!(base, f{n})"),
            7 => format!("{owner}::call!(S{n}, {})", ["cost", "depth"][n % 2]),
            _ if earlier > 0 => {
                format!("{owner}::part{}::probe{n}()", self.random.usize(..earlier))
            }
            _ => format!("{{ let f{n} = || 1; f{n}() }}"),
        }
    }

    fn module(&mut self, number: usize) -> String {
        let mut text = "pub use crate::base::*;\n".to_owned();
        for library in &CRATES[..self.index] {
            text += &format!("use {library}::base::Cost as _;\n");
        }
        text += &self.shadows(number);
        for probe in 0..PROBES {
            let local = match self.random.usize(..3) {
                0 => self.shadows(number).replace("pub use", "use"),
                1 => format!("use {}::base::*;\n", self.some_crate()),
                _ => String::new(),
            };
            let terms = [(); 3].map(|()| self.term(number)).join(" + 3 * ");
            text +=
                &format!("pub fn probe{probe}() -> u64 {{\n{local}let sum = {terms};\nsum\n}}\n");
        }
        format!("pub mod part{number} {{\n{text}}}\n")
    }

    fn source(&mut self) -> String {
        let mut text = "#![allow(warnings)]
            macro_rules! members { ($name:ty, $($body:tt)*) => { impl $name { $($body)* } }; }
            #[macro_export] macro_rules! pick { ($module:ident, $name:ident) => { $crate::$module::$name() }; }
            #[macro_export] macro_rules! call { ($on:expr, $method:ident) => { $on.$method() }; }\n".to_owned();
        let macros = [0, 1, 2]
            .map(|n| format!("#[macro_export] {}", self.macro_rules(n)))
            .concat();
        text += &if self.random.bool() {
            format!("#[macro_use] mod macros {{\n{macros}}}\n")
        } else {
            macros
        };
        let items = [0, 1, 2]
            .map(|n| self.function(n) + &self.structure(n))
            .concat();
        let (cost, depth) = (self.number(), self.number());
        text += &format!(
            "pub mod base {{
                pub trait Cost {{ fn cost(&self) -> u64 {{ {cost} }} }}
                pub struct Inner;
                impl Inner {{ pub fn depth(&self) -> u64 {{ {depth} }} }}
                {items}}}\n"
        );
        (0..MODULES).fold(text, |text, number| text + &self.module(number))
    }
}

fn program(seed: u64) -> Fixture {
    let mut generator = Generator {
        random: Rng::with_seed(seed),
        index: 0,
    };
    let mut fixture = Fixture::empty();
    let mut dependencies = String::new();
    for (index, name) in CRATES.into_iter().enumerate() {
        generator.index = index;
        let (mut source, edition) = (generator.source(), EDITIONS[generator.random.usize(1..4)]);
        let file = if name == "app" { "main" } else { "lib" };
        if name == "app" {
            let calls = (0..MODULES * PROBES)
                .map(|it| format!("part{}::probe{}()", it / PROBES, it % PROBES));
            source += &format!(
                "fn main() {{ println!(\"{{:?}}\", [{}]); }}\n",
                Vec::from_iter(calls).join(", ")
            );
        }
        fixture = fixture
            .manifest(name, edition.as_str(), &dependencies)
            .file(&format!("{name}/src/{file}.rs"), source);
        dependencies += &format!("{name} = {{ path = '../{name}' }}\n");
    }
    fixture
}

/// `BUNDLER_SEEDS=200` tries more.
#[test]
fn generated_programs_print_what_cargos_build_prints() {
    let seeds = std::env::var("BUNDLER_SEEDS").map_or(4, |count| count.parse().unwrap());
    for seed in 0..seeds {
        println!("seed {seed}");
        program(seed).check_for(&target(&[EDITIONS[seed as usize % 4]]));
    }
}
