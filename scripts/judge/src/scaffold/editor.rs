//! Opens new solutions in the user's editor.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::project::sites::Site;
use crate::ui::terminal::warn;

/// The words of its command. There are none if the user has set no editor.
pub struct Editor(Vec<String>);

impl Editor {
    /// A program such as `./edit.sh` is found from the workspace's root, as a template is.
    pub fn of(judge: &Site, root: &Path) -> Self {
        let mut words = judge.editor.as_ref().map_or(Vec::new(), |it| it.0.clone());
        if let Some(program) = words.first_mut()
            && Path::new(program).components().count() > 1
        {
            *program = root.join(&program).display().to_string();
        }
        Self(words)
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
