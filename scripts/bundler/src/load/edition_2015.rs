//! Respells the paths and names of edition 2015 so that they mean the same in every edition.

use std::collections::BTreeSet;

use crate::model::Crate;
use crate::syntax::paths::{leaves, starts_absolute};
use crate::syntax::{Context, Kind, Tokens};

pub fn modernize(tokens: &mut Tokens, owner: &Crate) {
    // An exported macro finds a dependency at the root of the crate that calls it.
    let is_anchored = |tokens: &Tokens, head: usize| {
        !tokens.has_kind(head, Kind::Name)
            && !matches!(tokens.text(head), "async" | "await" | "dyn")
            || matches!(tokens.text(head), "std" | "core")
            || tokens[head].in_definition && owner.dependencies.contains_key(tokens.text(head))
    };
    let mut heads = BTreeSet::new();
    let mut import_end = 0;
    for at in 0..tokens.len() {
        match tokens.text(at) {
            _ if tokens[at].quoted => {}
            "async" | "await" | "try" => tokens[at].prefix("r#"),
            "dyn" if !starts_bound(tokens, at + 1) => tokens[at].prefix("r#"),
            _ if tokens[at].context == Context::Matcher => {}
            "use" => {
                import_end = tokens.find(at, &[";"]).unwrap_or(at);
                heads.extend(
                    leaves(tokens, at)
                        .into_iter()
                        .flatten()
                        .map(|leaf| leaf.head),
                );
            }
            "in" if tokens.follows(at, "(") && tokens.follows(at - 1, "pub") => {
                heads.extend([at + 1])
            }
            "::" if starts_absolute(tokens, at) => {
                let is_list = at < import_end && tokens.is(at + 1, "{");
                if is_list || !is_anchored(tokens, at + 1) {
                    tokens[at].removed = true;
                    heads.insert(at + 1);
                }
            }
            _ => {}
        }
    }
    for head in heads {
        if !is_anchored(tokens, head) {
            tokens[head].prefix("crate::");
        }
    }
}

fn starts_bound(tokens: &Tokens, at: usize) -> bool {
    matches!(
        tokens.text(at),
        "(" | "for" | "self" | "super" | "crate" | "$crate"
    ) || matches!(
        tokens[at].kind,
        Kind::Name | Kind::Variable | Kind::Lifetime
    )
}
