//! Settles the conditions that depend on Cargo, and leaves the rest to the judge's compiler.

use std::ops::Range;

use crate::syntax::extents::{item, part_end};
use crate::syntax::{Attribute, Context, Kind, LexError, Tokens};

enum Truth {
    Known(bool),
    /// What is left of the predicate.
    Open(String),
}

pub struct Conditions<'a> {
    /// Those that hold, as `name` or `name="value"`.
    pub set: &'a [String],
    /// Docs and lint levels go too.
    pub is_library: bool,
}

impl Conditions<'_> {
    /// Settles every `cfg`, `cfg_attr` and `cfg!` of a file, and removes what they turn off.
    pub fn settle(&self, mut tokens: Tokens) -> Result<Tokens, LexError> {
        let mut again = false;
        let mut at = 0;
        while at < tokens.len() {
            if tokens[at].context == Context::Matcher {
                at += 1;
            } else if tokens.attribute(at).is_some() {
                at = self.settle_run(&mut tokens, at, &mut again);
            } else {
                if tokens[at].kind == Kind::Name && matches!(tokens.text(at), "cfg" | "cfg_attr") {
                    // `cfg!(…)`, or an attribute that a macro puts the brackets around.
                    let is_passed =
                        tokens[at].context == Context::Arguments && tokens.is(at + 1, "(");
                    let list = tokens
                        .macro_arguments(at)
                        .or(is_passed.then(|| tokens.inside(at + 1)));
                    if let Some(predicate) = list.and_then(|it| tokens.split(it).into_iter().next())
                    {
                        self.rewrite(&mut tokens, predicate);
                    }
                }
                at += 1;
            }
        }
        // What a `cfg_attr` turned on may be a condition itself.
        if again {
            self.settle(tokens.commit()?)
        } else {
            tokens.commit()
        }
    }

    /// Settles the attributes that start here, and returns where to go on.
    fn settle_run(&self, tokens: &mut Tokens, start: usize, again: &mut bool) -> usize {
        let inner = tokens.attribute(start).is_some_and(|it| it.inner);
        let run: Vec<_> = tokens
            .attributes(start)
            .take_while(|it| it.inner == inner)
            .collect();
        let mut end = run[run.len() - 1].whole.end;
        if run
            .iter()
            .any(|it| self.disables(tokens, it.content.clone()))
        {
            let group_end = || tokens.onwards(end).last().map_or(end, |at| tokens.skip(at));
            let subject = if inner {
                Some(end..group_end())
            } else {
                part_end(tokens, start).map(|end| start..end)
            };
            if let Some(subject) = subject.filter(|it| {
                is_free(tokens, it.clone()) && (inner || !follows_variable(tokens, start))
            }) {
                end = subject.end;
                if self.is_library || inner {
                    tokens.remove(subject);
                } else {
                    tokens.remove_below_comments(subject);
                }
                if !inner {
                    return end;
                }
            }
        }
        for attribute in run {
            let is_free = tokens[start].context == Context::Code
                && !tokens.has_variables(attribute.content.clone());
            *again |= self.settle_attribute(tokens, attribute, is_free);
        }
        end
    }

    fn disables(&self, tokens: &Tokens, content: Range<usize>) -> bool {
        match tokens.text(content.start) {
            "test" => content.len() == 1,
            "cfg" => {
                content.len() > 3
                    && matches!(
                        self.evaluate(tokens, content.start + 2..content.end - 1),
                        Truth::Known(false)
                    )
            }
            _ => false,
        }
    }

    /// Returns whether it turned other attributes on.
    fn settle_attribute(&self, tokens: &mut Tokens, attribute: Attribute, is_free: bool) -> bool {
        let Attribute {
            whole,
            content,
            inner,
        } = attribute;
        let name = content.start;
        let is_conditional = tokens.is(name, "cfg_attr");
        if !(is_conditional || tokens.is(name, "cfg")) || !tokens.is(name + 1, "(") {
            if self.is_library && is_free && only_informs(tokens, content) {
                tokens.remove_attribute(whole);
            }
            return false;
        }
        let parts = tokens.split(tokens.inside(name + 1));
        let Some((predicate, attributes)) = parts.split_first() else {
            return false;
        };
        let is_idle = is_conditional
            && self.is_library
            && attributes.iter().all(|it| only_informs(tokens, it.clone()));
        match self.evaluate(tokens, predicate.clone()) {
            _ if is_free && is_idle => tokens.remove_attribute(whole),
            Truth::Known(holds) if is_free && holds != is_conditional => {
                tokens.remove_attribute(whole)
            }
            Truth::Known(true) if is_free && !attributes.is_empty() => {
                let bang = if inner { "!" } else { "" };
                let each = attributes
                    .iter()
                    .map(|it| format!("#{bang}[{}]", tokens.one_line(it.clone())));
                let text = each.collect::<Vec<_>>().join(" ");
                tokens.replace(whole, text);
                return true;
            }
            _ => self.rewrite(tokens, predicate.clone()),
        }
        false
    }

    fn rewrite(&self, tokens: &mut Tokens, predicate: Range<usize>) {
        if tokens.has_variables(predicate.clone()) {
            // It is no whole predicate yet, so each `name = "value"` is settled by itself.
            for at in predicate {
                if tokens.is(at + 1, "=") && tokens.has_kind(at + 2, Kind::Literal) {
                    self.rewrite_whole(tokens, at..at + 3);
                }
            }
        } else if !predicate.is_empty() {
            self.rewrite_whole(tokens, predicate);
        }
    }

    fn rewrite_whole(&self, tokens: &mut Tokens, predicate: Range<usize>) {
        let text = match self.evaluate(tokens, predicate.clone()) {
            Truth::Known(true) => "all()".into(),
            Truth::Known(false) => "any()".into(),
            Truth::Open(rest) => rest,
        };
        if text != tokens.one_line(predicate.clone()) {
            tokens.replace(predicate, text);
        }
    }

    fn evaluate(&self, tokens: &Tokens, predicate: Range<usize>) -> Truth {
        let name = predicate.start;
        let text = tokens.one_line(predicate.clone());
        let is_set = || match tokens.string(name + 2).filter(|_| predicate.len() == 3) {
            Some(value) => self
                .set
                .contains(&format!("{}={value:?}", tokens.text(name))),
            None => self.set.contains(&text),
        };
        match (tokens.text(name), predicate.len()) {
            _ if tokens.has_variables(predicate.clone()) => Truth::Open(text),
            (operator @ ("all" | "any" | "not"), 3..) => {
                let parts = tokens.split(tokens.inside(name + 1)).into_iter();
                combine(operator, parts.map(|part| self.evaluate(tokens, part)))
            }
            _ if text == "true" || is_set() => Truth::Known(true),
            ("test" | "doc" | "doctest" | "docsrs" | "clippy" | "miri" | "false", 1)
            | ("feature", 3) => Truth::Known(false),
            _ => Truth::Open(text),
        }
    }
}

/// Whether a part can go. A macro may need it as an argument, or repeat over the variables in it.
fn is_free(tokens: &Tokens, part: Range<usize>) -> bool {
    let mut earlier = (0..part.start)
        .rev()
        .take_while(|&at| tokens[at].in_definition);
    let repeats = |at: usize| tokens.follows(at, "$") && tokens[at].partner > part.start;
    tokens[part.start].context == Context::Code
        && (!tokens.has_variables(part.clone())
            || item(tokens, part.start).is_some() && !earlier.any(repeats))
}

/// Whether a macro may put more attributes before those that start here.
fn follows_variable(tokens: &Tokens, start: usize) -> bool {
    matches!(tokens.text_before(start), "*" | "+" | "?")
        || tokens.has_kind(start - 1, Kind::Variable)
}

fn combine(operator: &str, operands: impl Iterator<Item = Truth>) -> Truth {
    // `not` is read as a negated `any`.
    let (decisive, negated) = (operator != "all", operator == "not");
    let mut open = Vec::new();
    for operand in operands {
        match operand {
            Truth::Known(value) if value == decisive => return Truth::Known(decisive != negated),
            Truth::Known(_) => {}
            Truth::Open(rest) => open.push(rest),
        }
    }
    match &open[..] {
        [] => Truth::Known(decisive == negated),
        [only] if !negated => Truth::Open(only.clone()),
        _ => Truth::Open(format!("{operator}({})", open.join(", "))),
    }
}

/// Whether an attribute is for readers and tools alone. An `allow` of rustc's may stop an error.
fn only_informs(tokens: &Tokens, content: Range<usize>) -> bool {
    let is_warning = |lint: &Range<usize>| {
        let name = tokens.text(lint.start);
        lint.len() > 1
            || ["unused", "dead_code", "missing_", "non_", "deprecated"]
                .iter()
                .any(|it| name.starts_with(it))
    };
    match tokens.text(content.start) {
        "doc" | "warn" | "deny" | "forbid" | "must_use" | "deprecated" | "rustfmt" | "clippy"
        | "diagnostic" => true,
        "allow" | "expect" if content.len() > 1 => tokens
            .split(tokens.inside(content.start + 1))
            .iter()
            .all(is_warning),
        _ => content.is_empty(),
    }
}
