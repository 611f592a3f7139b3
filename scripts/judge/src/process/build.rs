//! Release builds of solutions and of the programs that judge them.

use std::collections::{HashMap, HashSet};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, io, thread};

use anyhow::{Context, Result, anyhow, ensure};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Message, PackageId, Target};
use itertools::Itertools;

use crate::project::workspace::{Problem, Workspace, cargo};
use crate::ui::terminal;

/// Builds one solution.
pub fn solution(workspace: &Workspace, problem: &Problem) -> Result<PathBuf> {
    let built = solutions(workspace, std::slice::from_ref(problem))?.remove(0);
    built.with_context(|| format!("{} does not compile", problem.name))
}

/// Builds all that can be built, and gives each problem's executable or compile errors.
pub fn solutions(workspace: &Workspace, problems: &[Problem]) -> Result<Vec<Result<PathBuf>>> {
    let mut build = Build::new(workspace);
    let binaries = problems
        .iter()
        .filter_map(|problem| Some((problem, problem.binary().ok()?)));
    let mut together = Vec::new();
    for (problem, binary) in binaries {
        let selection = ["--package", &problem.package.id.repr, "--bin", &binary.name];
        match stack_argument(problem.settings.memory()) {
            Some(stack) => build.run(
                "rustc",
                problem,
                &[&selection[..], &["--", &stack]].concat(),
            )?,
            None if build.shared_names.contains(&binary.name) => {
                build.run("build", problem, &selection)?
            }
            None => together.extend(selection),
        }
    }
    if !together.is_empty() {
        build.run("build", &problems[0], &together)?;
    }
    let executable = |problem: &Problem| build.executable(problem.binary()?, problem, problems);
    Ok(problems.iter().map(executable).collect())
}

/// Linux sets a stack's size when the program starts; the others fix it when it is linked.
pub fn stack_argument(memory: u64) -> Option<String> {
    // The most that macOS links on Arm, in whole pages. Windows only reserves the addresses.
    let bytes = memory.min(512 << 20).next_multiple_of(1 << 14);
    if cfg!(target_os = "macos") {
        Some(format!("-Clink-arg=-Wl,-stack_size,{bytes:#x}"))
    } else if cfg!(all(windows, target_env = "msvc")) {
        Some(format!("-Clink-arg=/STACK:{bytes}"))
    } else if cfg!(windows) {
        Some(format!("-Clink-arg=-Wl,--stack,{bytes}"))
    } else {
        None
    }
}

/// Builds some of a problem's examples.
pub fn examples(
    workspace: &Workspace,
    problem: &Problem,
    examples: &[&Target],
) -> Result<Vec<PathBuf>> {
    let mut selection = vec!["--package", &problem.package.id.repr];
    selection.extend(
        examples
            .iter()
            .flat_map(|example| ["--example", &example.name]),
    );
    let mut build = Build::new(workspace);
    build.run("build", problem, &selection)?;
    let executable = |example: &&Target| {
        let built = build.executable(example, problem, &[]);
        built.with_context(|| format!("{} does not compile", example.src_path))
    };
    examples.iter().map(executable).collect()
}

/// Builds a C++ checker or interactor with `$CXX`, unless it and the headers beside it are unchanged.
pub fn cpp(workspace: &Workspace, source: &Path) -> Result<PathBuf> {
    let neighbours = fs::read_dir(source.with_file_name(""))?
        .flatten()
        .map(|entry| entry.path());
    let headers = neighbours.filter(|path| {
        path.extension()
            .is_some_and(|end| end == "h" || end == "hpp")
    });
    let mut key = std::hash::DefaultHasher::new();
    for file in headers.sorted().chain([source.to_owned()]) {
        let text = fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
        std::hash::Hash::hash(&(file, text), &mut key);
    }
    let folder = workspace.target_dir().join("judge").join("cpp");
    let name = format!(
        "{:016x}{}",
        std::hash::Hasher::finish(&key),
        std::env::consts::EXE_SUFFIX
    );
    let executable = folder.join(&name);
    if !executable.exists() {
        fs::create_dir_all(&folder)?;
        let unfinished = tempfile::tempdir_in(&folder)?;
        let built = unfinished.path().join(name);
        let compiler = std::env::var_os("CXX").unwrap_or_else(|| "c++".into());
        let output = Command::new(&compiler)
            .args(["-O2", "-o"])
            .args([&built, source])
            .output();
        let output = output.with_context(|| format!("cannot run {}", compiler.display()))?;
        let errors = terminal::head(&String::from_utf8_lossy(&output.stderr), ERROR_LINES);
        ensure!(
            output.status.success(),
            "{} does not compile:\n{errors}",
            source.display()
        );
        fs::rename(built, &executable)?;
    }
    Ok(executable)
}

/// Copies an executable to where the build of another problem's namesake does not replace it.
fn set_aside(built: &Path, problem: &Problem) -> Result<PathBuf> {
    let folder = built.with_file_name(format!("{}.own", problem.name));
    let name = built.file_name().expect("an executable is a file");
    fs::create_dir_all(&folder)?;
    // Another `judge` may be running the last copy, which so cannot be written to.
    let unfinished = tempfile::tempdir_in(&folder)?;
    let (copy, kept) = (unfinished.path().join(name), folder.join(name));
    fs::copy(built, &copy)?;
    fs::rename(copy, &kept)?;
    Ok(kept)
}

const ERROR_LINES: usize = 40;

#[derive(Default)]
struct Build {
    /// Names that several targets of the workspace have. Cargo builds them all into one file.
    shared_names: HashSet<String>,
    executables: HashMap<(PackageId, String), PathBuf>,
    errors: Vec<(PackageId, String)>,
    cargo_stderr: String,
}

impl Build {
    fn new(workspace: &Workspace) -> Self {
        let targets = workspace
            .metadata
            .packages
            .iter()
            .flat_map(|package| &package.targets);
        let names = targets
            .filter(|target| target.is_bin() || target.is_example())
            .map(|target| &target.name);
        Self {
            shared_names: names.duplicates().cloned().collect(),
            ..Self::default()
        }
    }

    fn run(&mut self, subcommand: &str, member: &Problem, selection: &[&str]) -> Result<()> {
        let mut child = cargo()
            .args([
                subcommand,
                "--release",
                "--keep-going",
                "--quiet",
                "--color=never",
            ])
            .args(["--message-format=json", "--manifest-path"])
            .arg(&member.package.manifest_path)
            .args(selection)
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .context("cannot run cargo")?;
        let stderr = child.stderr.take().expect("stderr is piped");
        let stderr = thread::spawn(|| io::read_to_string(stderr));
        let spinner = terminal::spinner("Building");
        spinner.enable_steady_tick(Duration::from_millis(100));
        let stdout = BufReader::new(child.stdout.take().expect("stdout is piped"));
        for message in Message::parse_stream(stdout) {
            match message? {
                Message::CompilerArtifact(artifact) => {
                    spinner.set_message(artifact.target.name.clone());
                    if let Some(path) = artifact.executable {
                        let path = if self.shared_names.contains(&artifact.target.name) {
                            set_aside(path.as_std_path(), member)?
                        } else {
                            path.into()
                        };
                        let key = (artifact.package_id, artifact.target.name);
                        self.executables.insert(key, path);
                    }
                }
                Message::CompilerMessage(found)
                    if found.message.level == DiagnosticLevel::Error =>
                {
                    self.errors
                        .push((found.package_id, found.message.to_string()));
                }
                _ => {}
            }
        }
        child.wait()?;
        self.cargo_stderr = stderr.join().expect("reading does not panic")?;
        Ok(())
    }

    /// The target's executable, or else the errors of its package, of the libraries or of cargo.
    fn executable(
        &self,
        target: &Target,
        problem: &Problem,
        others: &[Problem],
    ) -> Result<PathBuf> {
        let package = &problem.package.id;
        if let Some(path) = self
            .executables
            .get(&(package.clone(), target.name.clone()))
        {
            return Ok(path.clone());
        }
        let errors_of = |wanted: &dyn Fn(&PackageId) -> bool| -> String {
            let errors = self.errors.iter().filter(|(id, _)| wanted(id));
            errors.map(|(_, text)| text.as_str()).collect()
        };
        let own = errors_of(&|id| id == package);
        let libraries = errors_of(&|id| others.iter().all(|other| other.package.id != *id));
        let errors = [&own, &libraries].into_iter().find(|text| !text.is_empty());
        Err(anyhow!(terminal::head(
            errors.unwrap_or(&self.cargo_stderr),
            ERROR_LINES
        )))
    }
}
