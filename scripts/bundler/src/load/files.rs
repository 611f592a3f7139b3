//! Reads a crate into one list of tokens, following `mod` and `include!` as rustc does.

use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, anyhow, bail, ensure};
use cargo_metadata::{BuildScript, Edition};

use super::cfg::Conditions;
use super::edition_2015::modernize;
use super::embed::{Embedder, Invocation, invocation, read_source};
use crate::model::{Crate, CrateId, SOLUTION, SourceFile, place};
use crate::syntax::extents::{Extent, item};
use crate::syntax::{Context, Kind, Token, Tokens, lex};

/// Where a module's children are looked for.
struct Folders {
    /// For `mod name;`.
    modules: PathBuf,
    /// For `#[path]`.
    paths: PathBuf,
}

impl Folders {
    fn both(folder: PathBuf) -> Folders {
        Folders {
            modules: folder.clone(),
            paths: folder,
        }
    }
}

pub struct Reader<'a> {
    owner: &'a Crate<'a>,
    id: CrateId,
    script: Option<&'a BuildScript>,
    conditions: Conditions<'a>,
    files: &'a mut Vec<SourceFile>,
    /// The files that are being read.
    enclosing: Vec<PathBuf>,
    output: Vec<Token>,
    faults: Vec<(usize, String)>,
}

impl<'a> Reader<'a> {
    pub fn new(
        owner: &'a Crate,
        id: CrateId,
        script: Option<&'a BuildScript>,
        set: &'a [String],
        files: &'a mut Vec<SourceFile>,
    ) -> Self {
        let conditions = Conditions {
            set,
            is_library: id != SOLUTION,
        };
        Reader {
            owner,
            id,
            script,
            conditions,
            files,
            enclosing: Vec::new(),
            output: Vec::new(),
            faults: Vec::new(),
        }
    }

    /// Returns the tokens, and those among them that cannot be bundled, with the reason.
    pub fn read_crate(mut self) -> Result<(Tokens, Vec<(usize, String)>)> {
        let path = &self.owner.root_file;
        let tokens = self.read(path)?;
        if self.owner.is_proc_macro() && self.id != SOLUTION {
            // Only the names of its macros matter, and they are all in this file.
            return Ok((tokens, Vec::new()));
        }
        self.copy_file(
            &tokens,
            0..tokens.len(),
            &Folders::both(path.with_file_name("")),
        )?;
        let tokens = Tokens::link(self.output).map_err(|(_, why)| anyhow!(why))?;
        Ok((tokens, self.faults))
    }

    fn read(&mut self, path: &Path) -> Result<Tokens> {
        let text = read_source(path)?;
        self.files.push(SourceFile {
            path: path.into(),
            owner: self.id,
        });
        let tokens = lex(&text, self.files.len() - 1, self.owner.edition).and_then(|tokens| {
            let mut tokens = self.conditions.settle(tokens)?;
            if self.owner.edition == Edition::E2015 {
                modernize(&mut tokens, self.owner);
            }
            if text.contains("local_inner_macros") {
                spell_out_inner_macros(&mut tokens);
            }
            tokens.commit()
        });
        tokens.map_err(|(line, why)| anyhow!("{}: {why}", place(path, line)))
    }

    fn copy_file(&mut self, tokens: &Tokens, range: Range<usize>, folders: &Folders) -> Result<()> {
        let path = &self.files[tokens[0].file].path;
        let real = path.canonicalize()?;
        ensure!(
            !self.enclosing.contains(&real),
            "{} includes itself",
            path.display()
        );
        self.enclosing.push(real);
        let copied = self.copy(tokens, range, folders);
        self.enclosing.pop();
        copied
    }

    fn copy(&mut self, tokens: &Tokens, range: Range<usize>, folders: &Folders) -> Result<()> {
        let mut at = range.start;
        while at < range.end {
            let (token, written) = (&tokens[at], self.output.len());
            let special = match &*token.text {
                _ if token.context == Context::Matcher || token.quoted => Ok(None),
                "#" | "pub" | "mod" if token.is_plain() => match item(tokens, at) {
                    Some(module)
                        if tokens.is(module.keyword, "mod")
                            && tokens.attribute(at).is_none_or(|it| !it.inner) =>
                    {
                        let name = tokens[module.keyword + 1].name();
                        let place =
                            place(&self.files[token.file].path, tokens[module.keyword].line);
                        self.copy_module(tokens, &module, folders)
                            .with_context(|| format!("{place}: in module `{name}`"))?;
                        Ok(Some(module.whole.end))
                    }
                    _ => Ok(None),
                },
                "mod" if tokens.is(at + 2, ";") => Err(anyhow!(
                    "a macro declares a module that has a file of its own, which cannot be bundled"
                )),
                "feature"
                    if tokens.is(at + 1, "=")
                        && tokens.has_kind(at + 2, Kind::Variable)
                        && tokens.follows(at, "(") =>
                {
                    Err(anyhow!(
                        "a feature that a macro's argument names cannot be bundled"
                    ))
                }
                _ if token.kind == Kind::Name || tokens.is(at, "::") => {
                    match invocation(tokens, at) {
                        Some(call) => self.embed(tokens, at, &call),
                        None => Ok(None),
                    }
                }
                _ => Ok(None),
            };
            if let Ok(Some(end)) = special {
                at = end;
                continue;
            }
            if let Err(error) = special {
                self.output.truncate(written);
                self.faults.retain(|(at, _)| *at < written);
                self.faults.push((written, format!("{error:#}")));
            }
            self.output.push(token.clone());
            at += 1;
        }
        Ok(())
    }

    fn copy_module(&mut self, tokens: &Tokens, module: &Extent, outer: &Folders) -> Result<()> {
        let (start, name) = (module.whole.start, tokens[module.keyword + 1].name());
        let mut conditional = tokens
            .attributes(start)
            .filter(|it| tokens.is(it.content.start, "cfg_attr"));
        if conditional.any(|it| tokens.contains(it.content, "path")) {
            bail!("its path depends on the judge's platform; write one `mod` under each `#[cfg]`");
        }
        let attribute = tokens.attribute_named(start, "path");
        let chosen = attribute
            .as_ref()
            .and_then(|it| tokens.string(it.content.end - 1));
        let chosen = chosen.map(|path| outer.paths.join(path));
        let (first, skipped) = (self.output.len(), attribute.map_or(0..0, |it| it.whole));
        let header = (start..module.keyword + 2).filter(|at| !skipped.contains(at));
        self.output.extend(header.map(|at| tokens[at].clone()));
        self.output[first].before = tokens[start].before.clone();

        let nested = outer.modules.join(&*name);
        if let Some(open) = module.body {
            return self.copy(
                tokens,
                open..module.whole.end,
                &Folders::both(chosen.unwrap_or(nested)),
            );
        }
        let (path, modules) = match chosen {
            Some(path) => (path.clone(), path.with_file_name("")),
            None if nested.join("mod.rs").exists() => (nested.join("mod.rs"), nested),
            None => (outer.modules.join(format!("{name}.rs")), nested),
        };
        let semicolon = &tokens[module.whole.end - 1];
        if !path.exists() && tokens.attribute_named(start, "cfg").is_some() {
            // Often a file for local debugging, which the judge's compiler will not ask for.
            let stub = lex(
                " { compile_error!(\"this module's file is missing\"); }",
                semicolon.file,
                self.owner.edition,
            );
            let stub = stub.expect("valid tokens");
            self.output.extend_from_slice(&stub[stub.inside(0)]);
            return Ok(());
        }
        let mut body = self.read(&path)?;
        let last = body.len() - 1;
        (body[0].text, body[0].before) = ("{".into(), " ".into());
        body[1].before = format!("\n{}", body[1].before).into();
        (body[last].text, body[last].after) = ("}".into(), semicolon.after.clone());
        let paths = path.with_file_name("");
        self.copy_file(&body, 0..body.len(), &Folders { modules, paths })
    }

    /// Writes what the invocation at `start` reads, if it reads anything, and returns its end.
    fn embed(&mut self, tokens: &Tokens, start: usize, call: &Invocation) -> Result<Option<usize>> {
        let file = self.files[tokens[start].file].path.clone();
        let embedder = Embedder {
            package: self.owner.package,
            script: self.script,
            file: &file,
        };
        let (first, mut end) = (self.output.len(), call.end);
        // The rest of the crate has to build even so, for rustc to lint it.
        let literal = embedder.literal(tokens, call).unwrap_or_else(|error| {
            self.faults.push((first, format!("{error:#}")));
            Some(
                if tokens.is(call.name, "option_env") {
                    "None::<&str>"
                } else {
                    "\"\""
                }
                .into(),
            )
        });
        if let Some(literal) = literal {
            let literal =
                lex(&literal, tokens[start].file, self.owner.edition).expect("a valid literal");
            self.output.extend_from_slice(&literal[literal.inside(0)]);
            self.output[first..]
                .iter_mut()
                .for_each(|token| token.line = tokens[start].line);
        } else if tokens.is(call.name, "include") {
            let path = embedder.path(tokens, call)?;
            let mut code = self.read(&path)?;
            let (folders, last) = (Folders::both(path.with_file_name("")), code.len() - 1);
            if last == 1
                || item(&code, 1)
                    .is_some_and(|it| matches!(code.text_before(it.whole.end), ";" | "}"))
            {
                end += usize::from(tokens.is(end, ";"));
                self.copy_file(&code, 1..last, &folders)?;
            } else {
                (code[0].text, code[last].text) = ("(".into(), ")".into());
                self.copy_file(&code, 0..code.len(), &folders)?;
            }
        } else {
            return Ok(None);
        }
        if let [written, ..] = &mut self.output[first..] {
            written.before = format!("{}{}", tokens[start].before, written.before).into();
            let last = self.output.len() - 1;
            self.output[last].after = tokens[end - 1].after.clone();
        }
        Ok(Some(end))
    }
}

/// Under `local_inner_macros`, each `name!` of a definition means `$crate::name!`.
fn spell_out_inner_macros(tokens: &mut Tokens) {
    for flag in 3..tokens.len() {
        if tokens.is(flag, "local_inner_macros")
            && tokens.is(flag - 2, "macro_export")
            && let Some(rules) = item(tokens, flag - 4).and_then(|it| it.body)
        {
            tokens.remove(flag - 1..flag + 2);
            for at in tokens.inside(rules) {
                let is_bare = tokens.has_kind(at, Kind::Name) && !tokens.follows(at, "::");
                if is_bare
                    && tokens[at].context != Context::Matcher
                    && tokens.macro_arguments(at).is_some()
                {
                    tokens[at].prefix("$crate::");
                }
            }
        }
    }
}
