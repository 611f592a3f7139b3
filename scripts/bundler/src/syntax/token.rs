//! One token, with the space around it and its edit.

use std::sync::{Arc, LazyLock};

pub type Name = Arc<str>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Name,
    /// With `_` and `$crate`.
    Keyword,
    /// A macro's `$name`.
    Variable,
    Lifetime,
    Literal,
    Punct,
    Open,
    Close,
    Doc,
}

/// How much is known about what a token means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    /// Also the right side of a `macro_rules!` rule.
    Code,
    /// Passed to a macro.
    Arguments,
    /// The left side of a `macro_rules!` rule.
    Matcher,
}

#[derive(Clone, Debug, Default)]
struct Edit {
    prefix: String,
    text: Option<String>,
    suffix: String,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    /// As written. Analysis reads this, whatever the edit.
    pub text: Name,
    /// The spaces and comments before it, from the last line break of the token before.
    pub before: Name,
    /// The rest of its line, if no token follows there.
    pub after: Name,
    pub file: usize,
    pub line: usize,
    /// For a delimiter, the index of its counterpart; otherwise the token's own.
    pub partner: usize,
    pub context: Context,
    /// Inside a `macro_rules!`.
    pub in_definition: bool,
    /// Inside a `stringify!`, where an edit would show.
    pub quoted: bool,
    pub removed: bool,
    edit: Option<Box<Edit>>,
}

impl Token {
    pub fn new(kind: Kind, text: &str, file: usize, line: usize) -> Token {
        static NOTHING: LazyLock<Name> = LazyLock::new(Name::default);
        Token {
            kind,
            text: text.into(),
            before: NOTHING.clone(),
            after: NOTHING.clone(),
            file,
            line,
            partner: 0,
            context: Context::Code,
            in_definition: false,
            quoted: false,
            removed: false,
            edit: None,
        }
    }

    /// The identifier without its `r#`.
    pub fn name(&self) -> Name {
        self.text
            .strip_prefix("r#")
            .map_or_else(|| self.text.clone(), Name::from)
    }

    pub fn is_word(&self) -> bool {
        matches!(self.kind, Kind::Name | Kind::Keyword)
    }

    /// Whether rustc reads it as it stands, and no macro does.
    pub fn is_plain(&self) -> bool {
        self.context == Context::Code && !self.in_definition
    }

    pub fn starts_line(&self) -> bool {
        self.before.contains('\n')
    }

    /// The spaces between it and the start of its line.
    pub fn indent(&self) -> &str {
        let line = self.before.rsplit_once('\n').map_or("", |(_, line)| line);
        &line[..line.len() - line.trim_start().len()]
    }

    pub(super) fn is_edited(&self) -> bool {
        self.edit.is_some()
    }

    pub fn printed(&self) -> String {
        match self.edit.as_deref() {
            Some(Edit {
                prefix,
                text,
                suffix,
            }) => {
                format!("{prefix}{}{suffix}", text.as_deref().unwrap_or(&self.text))
            }
            None => self.text.to_string(),
        }
    }

    pub fn replace(&mut self, text: impl Into<String>) {
        self.edit.get_or_insert_default().text = Some(text.into());
    }

    pub fn prefix(&mut self, text: &str) {
        self.edit.get_or_insert_default().prefix.insert_str(0, text);
    }

    pub fn suffix(&mut self, text: &str) {
        self.edit.get_or_insert_default().suffix += text;
    }
}
