//! `judge bundle`: the check, what it remembers, and its refusals.

use crate::fixture::{Fixture, Outcome, SUM, assert_has, submitted};

#[test]
fn only_the_file_goes_to_stdout() {
    let fixture = Fixture::with_club("source-limit = 1000");
    let printed = fixture.judge("bundle sum").passes();
    assert_eq!(printed.stdout, submitted(SUM));
    let size = format!("sum for club: {} bytes of 1000", printed.stdout.len());
    assert_has(
        &printed.stderr,
        &[&size, "edition 2021", "passed 1 sample", "not a proof"],
    );

    for _also_over_the_earlier_file in 0..2 {
        let mut inside = fixture.judge("bundle -o out.rs");
        inside.current_dir(fixture.path("crates/sum"));
        assert_eq!(inside.passes().stdout, "");
        assert_eq!(fixture.read("crates/sum/out.rs"), submitted(SUM));
    }
}

#[test]
fn a_failing_sample_leaves_the_output_file_alone() {
    let fixture = Fixture::with_club("");
    fixture.add_sample("sum", "1 2", "4");
    fixture.write("out.rs", &submitted("earlier\n"));
    fixture
        .judge("bundle sum -o out.rs")
        .refuses(1, &["1 of 1 samples failed", "WA"]);
    assert_eq!(fixture.read("out.rs"), submitted("earlier\n"));
    fixture
        .judge("bundle sum")
        .refuses(1, &["WA", "`checker`", "bundle sum --no-samples"]);
}

#[test]
fn the_output_never_replaces_a_source_file() {
    let fixture = Fixture::with_club("");
    fixture.write("crates/sum/src/notes.rs", "");
    fixture.write("crates/sum/check.cpp", "int main() {}");
    for file in [
        "crates/sum/src/main.rs",
        "samples/../crates/sum/src/notes.rs",
        "crates/sum/check.cpp",
        "Cargo.toml",
        "samples/sum/1.out",
    ] {
        fixture
            .judge("bundle sum -o")
            .arg(file)
            .refuses(2, &["choose another"]);
    }
}

#[test]
fn samples_are_skipped_only_on_request() {
    let fixture = Fixture::with_club("");
    std::fs::remove_dir_all(fixture.path("samples")).unwrap();
    fixture.judge("bundle sum").refuses(2, &["--no-samples"]);
    assert_has(
        &fixture.judge("bundle sum --no-samples").passes().stderr,
        &["not run"],
    );
    fixture.add_sample("sum", "1", "2");
    fixture.judge("bundle sum").refuses(1, &["WA"]);
}

#[test]
fn a_file_over_the_limit_is_refused_with_the_size_of_each_crate() {
    let fixture = Fixture::with_club("source-limit = 1000");
    let table = format!("pub const TABLE: &str = \"{}\";", "x".repeat(2000));
    fixture.add_package("tables", "lib.rs", &table, "");
    fixture.add_problem("sum", "[dependencies]\ntables.path = '../tables'");
    fixture.start_sum_with("assert!(!tables::TABLE.is_empty());");
    fixture
        .judge("bundle sum")
        .refuses(1, &["club takes 1000", "  tables\n", "  sum\n"]);
}

#[test]
fn a_line_break_counts_as_two_bytes_against_the_limit() {
    let pasted = submitted(SUM).replace('\n', "\r\n").len();
    let fixture = Fixture::with_club(&format!("source-limit = {pasted}"));
    fixture.judge("bundle sum").passes();
    fixture.set_club(&format!("source-limit = {}", pasted - 1));
    let size = format!("{pasted} bytes with CRLF");
    fixture.judge("bundle sum").refuses(1, &[&size]);
}

/// Gives `sum` a library of many lines, with the optional feature `big`.
fn add_library(fixture: &Fixture) {
    let lines = "    assert!(1 + 1 == 2, \"small\");\n".repeat(50);
    let big = format!(
        "#[cfg(feature = \"big\")] eprintln!(\"{}\");",
        "LARGE".repeat(100)
    );
    let features = "[features]\ndefault = ['big']\nbig = []\noff = []\n\
        [package.metadata.bundle]\noptional = ['big']";
    let library = format!("pub fn check() {{\n{lines}    {big}\n}}\n");
    fixture.add_package("extra", "lib.rs", &library, features);
    fixture.add_problem("sum", "[dependencies]\nextra.path = '../extra'");
    fixture.start_sum_with("extra::check();");
}

#[test]
fn the_judge_and_the_user_choose_features() {
    let fixture = Fixture::with_club("");
    add_library(&fixture);
    let is_on = |options: &str| {
        let printed = fixture.judge(&format!("bundle sum {options}")).passes();
        printed.stdout.contains("LARGE")
    };
    assert!(is_on(""));
    assert!(!is_on("--without big"));
    fixture.set_club("without = ['extra/big', 'absent']");
    assert!(!is_on(""));
    assert!(is_on("--with big"));
    assert!(is_on("--with extra/big"));
    for (options, words) in [
        ("--without bog", "no crate has a feature"),
        ("--with sum/big", "no crate has a feature"),
        ("--with big --without extra/big", "both name"),
        ("--with off", "`extra/off` is off"),
    ] {
        fixture
            .judge(&format!("bundle sum {options}"))
            .refuses(2, &[words]);
    }
}

#[test]
fn over_the_limit_features_go_first_then_indentation_and_whitespace_only_on_request() {
    let fixture = Fixture::with_club("");
    add_library(&fixture);
    let limit_below = |text: &str| {
        let pasted = text.replace('\n', "\r\n").len();
        fixture.set_club(&format!("source-limit = {}", pasted - 1));
    };
    let full = fixture.judge("bundle sum").passes();
    assert!(!full.stderr.contains("left off"), "{}", full.stderr);

    limit_below(&full.stdout);
    let lean = fixture.judge("bundle sum").passes();
    assert_has(&lean.stderr, &["left off the feature `extra/big` to fit"]);
    assert!(!lean.stdout.contains("LARGE") && !lean.stdout.contains("\nassert!"));
    let kept = fixture.judge("bundle sum --with big").passes();
    assert_has(&kept.stdout, &["LARGE", "\nassert!"]);

    limit_below(&kept.stdout);
    let advice = ["Remove `--with big`", "`--compact`"];
    fixture.judge("bundle sum --with big").refuses(1, &advice);

    limit_below(&lean.stdout);
    let flat = fixture.judge("bundle sum").passes();
    assert_has(
        &flat.stderr,
        &["`extra/big` and the libraries' indentation"],
    );
    assert_has(&flat.stdout, &["\nassert!(1 + 1 == 2, "]);

    limit_below(&flat.stdout);
    fixture
        .judge("bundle sum")
        .refuses(1, &["With `--compact` the file fits"]);
    let compact = fixture.judge("bundle sum --compact").passes();
    assert_has(&compact.stdout, &["assert!(1+1==2,"]);
}

#[test]
fn another_problems_features_stay_out() {
    let fixture = Fixture::with_club("");
    let library = "pub const ON: bool = cfg!(feature = \"on\");";
    fixture.add_package("extra", "lib.rs", library, "[features]\non = []");
    let dependency = "[dependencies]\nextra.path = '../extra'";
    fixture.add_problem("sum", dependency);
    fixture.add_problem("other", &format!("{dependency}\nextra.features = ['on']"));
    fixture.start_sum_with("assert!(!extra::ON);");
    fixture.judge("bundle sum").passes();
}

#[test]
fn the_binary_is_the_one_that_cargo_runs() {
    let fixture = Fixture::with_club("");
    let manifest = fixture.read("crates/sum/Cargo.toml");
    let manifest = manifest.replace("edition", "default-run = 'second'\nedition");
    fixture.write("crates/sum/Cargo.toml", &manifest);
    fixture.write("crates/sum/src/bin/second.rs", SUM);
    fixture.write("crates/sum/src/main.rs", "fn main() {}");
    assert_eq!(fixture.judge("bundle sum").passes().stdout, submitted(SUM));
    fixture.judge("test sum").passes();
}

#[test]
fn a_compile_error_points_into_the_users_files() {
    let fixture = Fixture::with_club("");
    fixture.start_sum_with("    let _: u8 = \"one\";");
    let place = [
        "mismatched types",
        "crates/sum/src/main.rs:5:17",
        "let _: u8",
    ];
    fixture.judge("bundle sum").refuses(1, &place);

    fixture.write(
        "crates/sum/src/main.rs",
        "mod part;\nfn main() { part::run() }\n",
    );
    fixture.write(
        "crates/sum/src/part.rs",
        "pub fn run() {\n\n    assert_eq!(1, missing);\n}\n",
    );
    fixture
        .judge("bundle sum")
        .refuses(1, &["crates/sum/src/part.rs:3"]);

    let library = "pub fn run() {\n    let _: u8 = \"one\";\n}\n";
    fixture.add_package("extra", "lib.rs", library, "");
    fixture.add_problem("sum", "[dependencies]\nextra.path = '../extra'");
    fixture.start_sum_with("extra::run();");
    fixture
        .judge("bundle sum")
        .refuses(1, &["crates/extra/src/lib.rs:2"]);
}

#[test]
fn every_edition_must_build_unless_the_contestant_chooses() {
    let fixture = Fixture::with_club("editions = ['2018', '2021']");
    fixture.start_sum_with("let _ = c\"new in 2021\";");
    fixture
        .judge("bundle sum")
        .refuses(1, &["as edition 2018", "main.rs:5"]);
    fixture.set_club("editions = ['2018', '2021']\nchoose-edition = true");
    let stderr = fixture.judge("bundle sum").passes().stderr;
    assert_has(&stderr, &["on the form, choose edition 2021"]);
}

#[test]
fn the_judges_flags_apply_and_cargos_variables_do_not() {
    let fixture = Fixture::with_club("");
    fixture.start_sum_with("if cfg!(ONLINE_JUDGE) { return; }");
    fixture.judge("bundle sum").passes();
    fixture
        .judge("bundle sum --judge codeforces")
        .refuses(1, &["WA", "bundle sum --judge codeforces --no-samples"]);

    fixture.start_sum_with(
        "const _: () = assert!(cfg!(atcoder) && option_env!(\"ATCODER\").is_some());
        assert_eq!(std::env::var(\"ATCODER\").unwrap(), \"1\");",
    );
    fixture.judge("bundle sum --judge atcoder").passes();

    fixture.start_sum_with("let _ = env!(\"CARGO_MANIFEST_DIR\");");
    fixture
        .judge("bundle sum")
        .refuses(1, &["CARGO_MANIFEST_DIR"]);
}

#[test]
fn the_users_variables_do_not_get_into_the_build() {
    let fixture = Fixture::with_club("env.SITE = 'judge'");
    fixture.start_sum_with(
        "assert_eq!([option_env!(\"LOCAL\"), option_env!(\"SITE\")], [None, Some(\"judge\")]);",
    );
    let mut bundle = fixture.judge("bundle sum");
    bundle.envs([("LOCAL", "1"), ("SITE", "home")]).passes();
}

#[test]
fn a_file_that_reads_another_as_it_is_compiled_is_refused() {
    let fixture = Fixture::with_club("");
    let path = fixture.path("samples/sum/1.out");
    fixture.start_sum_with(&format!("use std::include_str as text; text!({path:?});"));
    fixture.judge("bundle sum").refuses(1, &["1.out"]);
}

#[test]
fn a_crlf_judge_gets_crlf_input() {
    let fixture = Fixture::with_club("crlf = true");
    let counter =
        "fn main() { println!(\"{}\", std::io::read_to_string(std::io::stdin()).unwrap().len()) }";
    fixture.write("crates/sum/src/main.rs", counter);
    fixture.add_sample("sum", "a\nb\r\nc\n", "9");
    fixture.judge("bundle sum").passes();
    fixture.set_club("");
    fixture.judge("bundle sum").refuses(1, &["WA"]);
}

#[test]
fn the_judges_stack_applies() {
    let fixture = Fixture::with_club("stack-limit = 64");
    fixture.start_sum_with("std::hint::black_box(&mut [1u8; 16 << 20]);");
    fixture.judge("bundle sum").passes();
    fixture.set_club("stack-limit = 1");
    fixture.judge("bundle sum").refuses(1, &["RE"]);
}

#[test]
#[cfg(unix)]
fn only_the_build_is_remembered() {
    let fixture = Fixture::with_club("");
    let compiler = "version = '1.999'\ncompiler = 'tools/rustc'";
    let set_rustc = |patch: u8| {
        let version = format!("[ \"$1\" = -vV ] && exec echo release: 1.999.{patch}");
        fixture.script(
            "tools/rustc",
            &format!("{version}\n: > built\nexec rustc \"$@\""),
        );
    };
    set_rustc(0);
    fixture.set_club(compiler);
    let mark = format!("std::fs::write({:?}, \"\").unwrap();", fixture.path("ran"));
    fixture.start_sum_with(&format!("{mark} // older"));
    std::fs::rename(
        fixture.path("crates/sum/src/main.rs"),
        fixture.path("older.rs"),
    )
    .unwrap();
    let is_built = || {
        fixture.judge("bundle sum").passes();
        std::fs::remove_file(fixture.path("ran")).expect("the samples always run");
        std::fs::remove_file(fixture.path("built")).is_ok()
    };
    let set_keys = |keys: &str| fixture.set_club(&format!("{compiler}\n{keys}"));
    let changes: [(&str, &dyn Fn()); 6] = [
        ("source", &|| fixture.start_sum_with(&mark)),
        ("older source", &|| {
            std::fs::rename(
                fixture.path("older.rs"),
                fixture.path("crates/sum/src/main.rs"),
            )
            .unwrap();
        }),
        ("flags", &|| set_keys("flags = []")),
        ("editions", &|| set_keys("flags = []\neditions = ['2018']")),
        ("compiler", &|| set_rustc(1)),
        ("need of the executable", &|| {
            std::fs::remove_file(fixture.path("target/judge/latest/club/2018/main")).unwrap();
        }),
    ];
    for (what, change) in changes {
        change();
        assert!(is_built(), "new {what}");
        assert!(!is_built(), "the same {what}");
    }
}

#[test]
fn verify_stress_tests_the_file_and_goes_on_after_a_mistyped_table() {
    let fixture = Fixture::with_club(
        "[workspace.metadata.judges.odd]\nflags = ['--cfg', 'odd']\n\
         [workspace.metadata.judges.typo]\nflag = []",
    );
    fixture.add_problem("bad-table", "time_limit = 1");
    fixture.add_problem("sum", "also = ['typo', 'odd']");
    let generator = "fn main() { println!(\"7 8\") }";
    fixture.write("crates/sum/examples/generator.rs", generator);
    fixture.write("crates/sum/examples/reference.rs", SUM);
    let wrong_beyond_the_sample = "sum::<i64>().min(if cfg!(odd) { 6 } else { 99 })";
    let solution = SUM.replace("sum::<i64>()", wrong_beyond_the_sample);
    fixture.write("crates/sum/src/main.rs", &solution);

    let printed = fixture.judge("verify -o out").exits_with(1);
    assert_has(&printed.stderr, &["`time_limit`", "`flag`"]);
    let words = [
        "sum for odd",
        "sum failed on random input",
        "0 verified, 2 failed",
    ];
    assert_has(&printed.stdout, &words);
    assert_eq!(fixture.names("out"), ["club"]);
}

#[test]
fn dbg_is_pointed_out() {
    let fixture = Fixture::with_club("");
    fixture.start_sum_with("dbg!(1);");
    let stderr = fixture.judge("bundle sum").passes().stderr;
    assert_has(&stderr, &["dbg!", "main.rs:5"]);
}

#[test]
#[cfg(target_os = "linux")]
fn open_shows_the_page_of_a_file_that_passed() {
    let fixture = Fixture::with_club("");
    for no_page in ["", "url = '/bin/true'"] {
        fixture.add_problem("sum", no_page);
        fixture
            .judge("bundle sum --open")
            .refuses(2, &["`--open` needs `url"]);
    }
    let url = "https://example.com/a?b&c";
    fixture.add_problem("sum", &format!("url = '{url}'"));
    // Stands in for the browser. Opening a named pipe waits for its other end.
    fixture.command("mkfifo", "opened").passes();
    fixture.script("tools/xdg-open", "printf %s \"$1\" > opened");
    let path = format!(
        "{}:{}",
        fixture.path("tools").display(),
        std::env::var("PATH").unwrap()
    );
    fixture
        .judge("bundle sum --open")
        .env("PATH", path)
        .passes();
    assert_eq!(fixture.read("opened"), url);
}

#[test]
fn a_judge_without_source_or_an_unknown_one_is_explained() {
    let fixture = Fixture::with_club("");
    fixture
        .judge("bundle sum --judge project-euler")
        .refuses(2, &["no source", "--judge NAME"]);
    fixture
        .judge("bundle sum --judge cf")
        .refuses(2, &["club, codeforces"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_missing_clipboard_is_an_error() {
    let fixture = Fixture::with_club("");
    let mut copy = fixture.judge("bundle sum --copy");
    copy.env_remove("DISPLAY")
        .refuses(2, &["cannot reach the clipboard", "-o FILE"]);
}
