//! `judge test`, `judge run` and `judge stress`, run as a user would on small workspaces.

mod building;
mod checking;
mod debugging;
mod fixture;
mod limits;
#[cfg(unix)]
mod processes;
mod reports;
mod selection;
mod stress;
