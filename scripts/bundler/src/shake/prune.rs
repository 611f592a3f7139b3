//! Removes the tokens of the items that do not stay.

use std::ops::Range;

use super::usage::Usage;
use crate::model::{ItemId, ItemKind, Program, SOLUTION};
use crate::syntax::Tokens;

pub fn prune(program: &mut Program, usage: &Usage) {
    let tokens = &mut program.tokens;
    for (&keyword, dead) in &usage.idle_imports {
        let end = tokens.find(keyword, &[";"]).expect("a `use` has an end");
        tokens.lift_comments(keyword..end);
        if prune_tree(tokens, keyword + 1..end, dead) {
            continue;
        }
        if tokens.follows(keyword, "]") {
            // An attribute needs something to be about.
            tokens.remove(keyword + 1..end);
            tokens[keyword].suffix(" {}");
        } else {
            tokens.lift_comments(keyword..end + 1);
            tokens.remove_below_comments(keyword..end + 1);
        }
    }
    for id in program.kept_crates() {
        prune_children(program, program.modules[program.root(id)].item);
    }
}

fn prune_children(program: &mut Program, parent: ItemId) {
    for id in program.items[parent].children.clone() {
        let item = &program.items[id];
        let whole = item.extent.whole.clone();
        match item.kind {
            _ if !item.live && program.owner(id) == SOLUTION => {
                let start = program.tokens.lift_comments(whole.clone());
                program.tokens.remove_below_comments(start..whole.end)
            }
            _ if !item.live => program.tokens.remove(whole),
            ItemKind::Group if item.extent.body.is_none() => {
                let leaves = item.children.iter().map(|&it| &program.items[it]);
                let dead: Vec<_> = leaves
                    .filter(|it| !it.live)
                    .map(|it| it.extent.whole.clone())
                    .collect();
                if !dead.is_empty() {
                    if program.owner(id) == SOLUTION {
                        program.tokens.lift_comments(whole.start..whole.end - 1);
                    }
                    prune_tree(
                        &mut program.tokens,
                        item.extent.keyword + 1..whole.end - 1,
                        &dead,
                    );
                }
            }
            ItemKind::Invocation => {}
            _ => prune_children(program, id),
        }
    }
}

/// Takes leaves out of a `use`, and returns whether anything is left of this part of it.
fn prune_tree(tokens: &mut Tokens, tree: Range<usize>, dead: &[Range<usize>]) -> bool {
    let last = tree.end - 1;
    if !tokens.is(last, "}") {
        return !dead.contains(&tree);
    }
    let open = tokens[last].partner;
    let mut kept = Vec::new();
    for part in tokens.split(tokens.inside(open)) {
        if prune_tree(tokens, part.clone(), dead) {
            kept.push(part);
        } else {
            tokens.remove(part.start..last.min(part.end + 1));
        }
    }
    let Some(tail) = kept.last() else {
        return false;
    };
    if kept.len() == 1 && !tokens.is(tail.start, "self") && !tokens[tail.start].starts_line() {
        tokens[tail.start].before = tokens[open].before.clone();
        tokens.remove(open..tail.start);
        tokens.remove(tail.end..last + 1);
    } else if !tokens[last].starts_line() {
        tokens.remove(tail.end..last);
    }
    true
}
