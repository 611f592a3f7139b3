//! The user's workspace: its problems, their settings, and the judges that they go to.

pub mod changes;
pub mod files;
pub mod output;
pub mod provided;
pub mod settings;
pub mod shell;
pub mod sites;
pub mod workspace;
