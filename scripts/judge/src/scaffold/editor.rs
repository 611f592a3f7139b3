//! Opens new solutions in the user's editor.

use std::path::PathBuf;
use std::process::Command;

use crate::project::sites::Site;
use crate::ui::terminal::warn;

/// The words of its command. There are none if the user has set no editor.
pub struct Editor(Vec<String>);

impl Editor {
    pub fn of(judge: &Site) -> Self {
        Self(
            judge
                .editor
                .iter()
                .flat_map(|words| words.0.clone())
                .collect(),
        )
    }

    /// Waits for the editor, which may need the terminal. The problems exist by now, so an editor
    /// that does not start is only a warning.
    pub fn open(&self, sources: &[PathBuf]) {
        if let Some((program, args)) = self.0.split_first()
            && let Err(error) = Command::new(program).args(args).args(sources).status()
        {
            warn(format!("cannot start the editor {program:?}: {error}"));
        }
    }
}
