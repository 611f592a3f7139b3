//! Each test writes a small workspace, and holds its bundle to what Cargo's build of it prints.

mod contest;
mod editions;
mod fixture;
mod generated;
mod macros;
mod modules;
mod packages;
mod refusals;
mod shaking;
mod sizes;
mod text;
