//! Writes new problems and new workspaces, and upgrades old ones. The user's work is never replaced.

pub mod companion;
pub mod editor;
mod manifest;
pub mod name;
mod own_template;
pub mod problem;
pub mod stress;
mod template;
pub mod upgrade;
pub mod workspace;
