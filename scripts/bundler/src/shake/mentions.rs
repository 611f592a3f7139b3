//! Reads the names in the code of one item.

use super::members::Access;
use super::shaker::Shaker;
use crate::load::items::extern_crate;
use crate::model::{ItemId, ItemKind, ModuleId, SOLUTION};
use crate::resolve::{Def, Query, Space, crate_def};
use crate::syntax::paths::{Path, captures, leaves, path_end, starts_absolute};
use crate::syntax::{Context, Kind};

struct Reading {
    item: ItemId,
    module: ModuleId,
    /// Up to here the tokens are passed to a macro that may do anything with them.
    passed_end: usize,
    attribute_end: usize,
}

impl Shaker<'_, '_> {
    pub(super) fn read(&mut self, item: ItemId, module: ModuleId) {
        let range = self.program.own_tokens(item);
        let mut reading = Reading {
            item,
            module,
            passed_end: 0,
            attribute_end: 0,
        };
        let is_macro = matches!(self.program.items[item].kind, ItemKind::Macro { .. });
        let mut at = self.program.items[item]
            .extent
            .body
            .filter(|_| is_macro)
            .unwrap_or(range.start);
        while at < range.end {
            at = self.read_token(at, &mut reading);
        }
    }

    /// Returns where to go on.
    fn read_token(&mut self, at: usize, reading: &mut Reading) -> usize {
        let tokens = &self.program.tokens;
        let token = &tokens[at];
        match (token.kind, &*token.text) {
            _ if token.context == Context::Matcher => {}
            (Kind::Open | Kind::Close, _) => {}
            (Kind::Literal, text) if !token.is_plain() => {
                let names: Vec<_> = captures(text).map(|it| Path::of(it.into())).collect();
                names
                    .into_iter()
                    .for_each(|path| self.mention(reading, path, Space::Plain));
            }
            (Kind::Punct, "#") => {
                reading.attribute_end = tokens.attribute(at).map_or(0, |it| it.whole.end)
            }
            (Kind::Punct, "::") => return self.read_path(at, reading),
            (Kind::Keyword, "use") => return self.read_import(at, reading),
            (Kind::Keyword, "mod") => self.make_wild(reading.module),
            (Kind::Keyword, "extern") if tokens.is(at + 1, "crate") => {
                let target =
                    extern_crate(self.program, self.program.modules[reading.module].owner, at);
                self.keep_defs(&Vec::from_iter(
                    target.map(|it| crate_def(self.program, &it)),
                ));
                self.note_import(at, reading);
                return at + 2;
            }
            (Kind::Name, "macro_rules") if tokens.is(at + 1, "!") => return at + 3,
            (Kind::Name | Kind::Variable | Kind::Keyword, _) => return self.read_path(at, reading),
            _ => {}
        }
        at + 1
    }

    fn make_wild(&mut self, module: ModuleId) {
        if self.state.wild.insert(module) {
            let asked = self
                .state
                .asked
                .iter()
                .filter(|it| it.module == module && it.import.is_none());
            let paths: Vec<_> = asked.map(|it| (it.path.clone(), it.space)).collect();
            paths
                .iter()
                .for_each(|(path, space)| self.doubt(path, *space));
        }
    }

    /// Takes each tail of a path as one that could start anywhere.
    fn doubt(&mut self, path: &Path, space: Space) {
        for start in 0..path.segments.len() {
            let segments = path.segments[start..].to_vec();
            self.state.anywhere.insert((
                Path {
                    segments,
                    ..Path::default()
                },
                space,
            ));
        }
    }

    fn mention(&mut self, reading: &Reading, path: Path, space: Space) {
        if self.state.wild.contains(&reading.module) {
            self.doubt(&path, space);
        }
        self.ask(Query::new(reading.module, path, space));
    }

    /// The imports of other items have been known since those were loaded.
    fn note_import(&mut self, keyword: usize, reading: &Reading) {
        if matches!(
            self.program.items[reading.item].kind,
            ItemKind::Macro { .. }
        ) {
            self.state.new_imports.push((keyword, reading.module));
        }
    }

    fn read_import(&mut self, keyword: usize, reading: &Reading) -> usize {
        let tokens = &self.program.tokens;
        let end = tokens.find(keyword, &[";"]).unwrap_or(keyword + 1);
        if tokens.has_variables(keyword..end + 1) {
            self.state.joins_paths = true;
            self.make_wild(reading.module);
            return keyword + 1;
        }
        let Some(leaves) = leaves(tokens, keyword) else {
            return keyword + 1;
        };
        for leaf in leaves {
            let query = Query::new(reading.module, leaf.path.clone(), Space::Any);
            let defs = self.resolver.find(self.program, &query).defs;
            let is_idle = !defs.is_empty() && defs.iter().all(|&def| self.is_procedural(def));
            if is_idle && self.program.tokens[keyword].is_plain() {
                self.usage
                    .idle_imports
                    .entry(keyword)
                    .or_default()
                    .push(leaf.tokens);
                continue;
            }
            for &space in if is_idle {
                &[Space::Any]
            } else {
                self.spaces_of(&defs)
            } {
                self.mention(reading, leaf.path.clone(), space);
            }
        }
        self.note_import(keyword, reading);
        end
    }

    fn read_path(&mut self, start: usize, reading: &mut Reading) -> usize {
        let (program, tokens) = (&*self.program, &self.program.tokens);
        let Some(end) = path_end(tokens, start) else {
            // As in `$crate::$($name)::+`.
            self.state.joins_paths |=
                tokens.is(start, "::") && matches!(tokens.text(start + 1), "$" | "+" | "*");
            return start + 1;
        };
        let path = Path::read(tokens, start..end);
        let (name, is_passed) = (path.segments[0].clone(), start < reading.passed_end);
        let members = &mut self.state.members;
        let is_as_written = !is_passed && !tokens[start].in_definition;
        members.add_path(&path, reading.module, is_as_written);

        let after_type = path.absolute && !starts_absolute(tokens, start);
        let is_declared =
            tokens.follows(start, "fn") || tokens.follows(start, "const") && tokens.is(end, ":");
        let is_own_name = start == program.items[reading.item].extent.keyword + 1
            && program.owner(reading.item) != SOLUTION;
        let is_field = is_as_written && !matches!(tokens.text(end), "(" | "::");
        if is_passed || path.absolute || is_declared && !is_own_name {
            members.add(&name, reading.module, Access::Any);
        } else if tokens.follows(start, ".") && !is_field {
            members.add(&name, reading.module, Access::of_call(tokens, start));
        }
        let is_label =
            end == start + 1 && tokens.is(end, ":") && name.starts_with(char::is_lowercase);
        if !is_passed && (after_type || is_declared || is_label || tokens.follows(start, ".")) {
            return end;
        }

        let arguments = tokens.macro_arguments(end - 1);
        let space = match arguments {
            Some(_) => Space::Macro,
            None if is_passed && !tokens.is(end, ".") || start < reading.attribute_end => {
                Space::Any
            }
            None => Space::Plain,
        };
        let is_variable = |segment: &str| segment.starts_with('$') && segment != "$crate";
        let variable = path.segments.iter().position(|it| is_variable(it));
        if let Some(arguments) = arguments {
            if matches!(tokens.text(end - 1), "write" | "writeln") {
                members.add(&"write_fmt".into(), reading.module, Access::Any);
            }
            let found = self
                .resolver
                .find(program, &Query::new(reading.module, path.clone(), space));
            let is_std = found
                .defs
                .iter()
                .all(|def| matches!(def, Def::Std | Def::Guess));
            if !is_std
                || variable.is_some()
                || self.state.macro_names.contains(tokens.text(end - 1))
            {
                reading.passed_end = reading.passed_end.max(arguments.end);
            }
        }
        let goes_on = tokens.is(end, "::") && tokens.is(end + 1, "$");
        // A repetition may write the start of a path.
        let has_lost_start = path.absolute
            && tokens[start].in_definition
            && matches!(tokens.text_before(start), "*" | "+");
        if has_lost_start {
            self.doubt(&path, space);
        }
        match variable {
            Some(index) => {
                let mut known = path.segments.split(|it| is_variable(it)).map(<[_]>::to_vec);
                let (head, tail) = (
                    known.next().unwrap_or_default(),
                    known.next_back().unwrap_or_default(),
                );
                self.state.joins_paths |=
                    *name != *"Self" && path.segments[1..].iter().any(|it| is_variable(it));
                if !tail.is_empty() {
                    self.state.tails.insert((
                        Path {
                            segments: tail,
                            ..Path::default()
                        },
                        space,
                    ));
                }
                if index > 0 {
                    self.mention(
                        reading,
                        Path {
                            segments: head,
                            ..path
                        },
                        Space::Type,
                    );
                }
            }
            None => {
                if is_passed {
                    self.state.passed.insert(Path {
                        absolute: false,
                        home: None,
                        ..path.clone()
                    });
                }
                self.mention(reading, path, if goes_on { Space::Type } else { space });
            }
        }
        end
    }
}
