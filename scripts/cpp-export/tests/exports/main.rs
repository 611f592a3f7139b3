//! The C++ export, held against the same program built by rustc.

mod age;
mod behaviour;
mod file;
mod tools;
