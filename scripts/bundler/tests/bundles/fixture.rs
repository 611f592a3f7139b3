//! A workspace in a temporary folder, with the solution `app` and its libraries.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use cargo_metadata::{Message, Metadata, MetadataCommand, Package};
use judge_bundler::{Bundle, Edition, File, Layout, Refusal, Solution, Target, Toolchain, Version};
use tempfile::TempDir;

pub const EDITIONS: [Edition; 4] = [
    Edition::E2015,
    Edition::E2018,
    Edition::E2021,
    Edition::E2024,
];

pub const LIB: &str = "lib = { path = '../lib' }";

pub struct Fixture {
    folder: TempDir,
    pub input: &'static str,
    metadata: OnceLock<Metadata>,
    expected: OnceLock<String>,
}

pub fn target(editions: &[Edition]) -> Target {
    Target {
        rustc: Version::new(1, 89, 0),
        editions: editions.to_vec(),
        provided: BTreeMap::new(),
        cfgs: Vec::new(),
        without: BTreeSet::new(),
    }
}

/// The compiler of a version: `JUDGE_RUSTC_1_48` and the like if set, or else rustup's.
fn old_rustc(version: &Version) -> Command {
    let Version { major, minor, .. } = version;
    std::env::var_os(format!("JUDGE_RUSTC_{major}_{minor}")).map_or_else(
        || {
            let mut rustup = Command::new("rustup");
            rustup.args(["run", &format!("{major}.{minor}"), "rustc"]);
            rustup
        },
        Command::new,
    )
}

impl Fixture {
    pub fn empty() -> Fixture {
        let fixture = Fixture {
            folder: TempDir::new().unwrap(),
            input: "",
            metadata: OnceLock::new(),
            expected: OnceLock::new(),
        };
        fixture.file(
            "Cargo.toml",
            "[workspace]\nresolver = '2'\nmembers = ['app']\n",
        )
    }

    /// A solution and one library called `lib`, both of edition 2021.
    pub fn new(main: &str, lib: &str) -> Fixture {
        Fixture::empty()
            .app(LIB, main)
            .library("lib", "2021", "", lib)
    }

    pub fn app(self, dependencies: &str, main: &str) -> Fixture {
        self.manifest("app", "2021", dependencies)
            .file("app/src/main.rs", main)
    }

    pub fn library(self, name: &str, edition: &str, dependencies: &str, lib: &str) -> Fixture {
        self.manifest(name, edition, dependencies)
            .file(&format!("{name}/src/lib.rs"), lib)
    }

    /// `rest` starts in the table of dependencies.
    pub fn manifest(self, name: &str, edition: &str, rest: &str) -> Fixture {
        let text = format!(
            "[package]\nname = '{name}'\nversion = '1.0.0'\nedition = '{edition}'\n[dependencies]\n{rest}\n"
        );
        self.file(&format!("{name}/Cargo.toml"), text)
    }

    pub fn file(self, name: &str, content: impl AsRef<[u8]>) -> Fixture {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn metadata(&self) -> &Metadata {
        self.metadata.get_or_init(|| {
            let mut command = MetadataCommand::new();
            command
                .current_dir(self.folder.path())
                .other_options(["--offline".to_owned()])
                .exec()
                .unwrap()
        })
    }

    pub fn try_bundle(&self, target: &Target) -> anyhow::Result<Bundle> {
        let mut packages = self.metadata().packages.iter();
        let app = packages.find(|package| *package.name == "app").unwrap();
        bundle(self.metadata(), app, target, self)
    }

    pub fn bundled(&self, target: &Target) -> File {
        self.try_bundle(target).unwrap().file(Layout::Indented)
    }

    pub fn refusal(&self, target: &Target) -> String {
        let error = self
            .try_bundle(target)
            .map(drop)
            .expect_err("it should be refused");
        assert!(error.is::<Refusal>(), "{error:#}");
        error.to_string()
    }

    fn cargo(&self, subcommand: &str) -> Command {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args([
            subcommand,
            "--quiet",
            "--offline",
            "--package=app",
            "--config=profile.dev.debug=false",
        ]);
        cargo
            .env("CARGO_TARGET_DIR", self.path("target"))
            .env("CARGO_INCREMENTAL", "0");
        cargo.current_dir(self.folder.path());
        cargo
    }

    /// What the solution prints when Cargo builds it.
    pub fn expected(&self) -> &str {
        self.expected.get_or_init(|| {
            let output = self.run(&mut self.cargo("run"));
            assert!(!output.is_empty(), "the solution prints nothing to compare");
            output
        })
    }

    /// Bundles for edition 2021, checks the bundle and returns its text.
    pub fn check(&self) -> String {
        self.check_for(&target(&[Edition::E2021]))
    }

    /// Checks each layout for edition 2021.
    pub fn check_layouts(&self) -> [File; 3] {
        let bundle = self.try_bundle(&target(&[Edition::E2021])).unwrap();
        let files = [Layout::Indented, Layout::Flat, Layout::Compact].map(|it| bundle.file(it));
        for File { text, .. } in &files {
            assert_eq!(
                self.output_of(text, Edition::E2021, Command::new("rustc")),
                self.expected(),
                "{text}"
            );
        }
        files
    }

    pub fn check_for(&self, target: &Target) -> String {
        self.check_with(target, || Command::new("rustc"))
    }

    pub fn check_on(&self, minor: u64, editions: &[Edition]) {
        let target = Target {
            rustc: Version::new(1, minor, 0),
            ..target(editions)
        };
        self.check_with(&target, || {
            let mut rustc = old_rustc(&target.rustc);
            // In 1.48 no attribute silences a deprecated macro.
            rustc.arg("-Adeprecated");
            rustc
        });
    }

    pub fn check_with(&self, target: &Target, rustc: impl Fn() -> Command) -> String {
        let expected = self.expected();
        let text = self.bundled(target).text;
        assert_eq!(
            text,
            self.bundled(target).text,
            "the same input gave other bytes"
        );
        for &edition in &target.editions {
            assert_eq!(self.output_of(&text, edition, rustc()), expected, "{text}");
        }
        text
    }

    /// Builds a bundle away from the workspace, allowing no warning, and runs it.
    pub fn output_of(&self, text: &str, edition: Edition, mut rustc: Command) -> String {
        let folder = TempDir::new().unwrap();
        std::fs::write(folder.path().join("bundle.rs"), text).unwrap();
        rustc.args(["bundle.rs", "--edition", edition.as_str()]);
        let built = rustc.current_dir(folder.path()).output().unwrap();
        let messages = String::from_utf8_lossy(&built.stderr);
        assert!(
            built.status.success() && messages.is_empty(),
            "edition {edition}:\n{text}\n{messages}"
        );
        self.run(&mut Command::new(folder.path().join(
            Path::new("bundle").with_extension(std::env::consts::EXE_EXTENSION),
        )))
    }

    fn run(&self, command: &mut Command) -> String {
        let piped = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap();
        child
            .stdin
            .take()
            .unwrap()
            .write_all(self.input.as_bytes())
            .unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }
}

impl Toolchain for Fixture {
    fn rustc(&self) -> Command {
        Command::new("rustc")
    }

    fn build(&self) -> anyhow::Result<Vec<Message>> {
        let built = self.cargo("build").arg("--message-format=json").output()?;
        Ok(Message::parse_stream(&built.stdout[..]).collect::<Result<_, _>>()?)
    }

    fn cache(&self) -> anyhow::Result<PathBuf> {
        Ok(self.folder.path().into())
    }
}

/// Bundles a package's first binary, and checks its editions.
pub fn bundle(
    metadata: &Metadata,
    package: &Package,
    target: &Target,
    toolchain: &dyn Toolchain,
) -> anyhow::Result<Bundle> {
    let binary = package.targets.iter().find(|it| it.is_bin()).unwrap();
    let bundle = judge_bundler::bundle(
        &Solution {
            metadata,
            package,
            binary,
        },
        target,
        toolchain,
    )?;
    bundle.check_editions(toolchain)?;
    Ok(bundle)
}

/// Fixtures mark what must not reach the bundle with this word.
pub fn assert_shaken(text: &str) {
    assert!(!text.to_lowercase().contains("unwanted"), "{text}");
}
