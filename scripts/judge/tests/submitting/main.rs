//! The way from a new workspace to a submission file, through the real binary.

mod bundle;
mod ci;
mod compilers;
mod export;
mod fixture;
mod guide;
mod install;
mod listen;
mod outputs;
mod starting;
mod upgrade;
