//! One module a subcommand, each with its `Args` and its `run`.

pub mod bundle;
pub mod init;
pub mod list;
pub mod listen;
pub mod new;
pub mod prepare;
pub mod stress;
pub mod test;
pub mod upgrade;
pub mod verify;
