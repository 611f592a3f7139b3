//! Vector code. Each kernel is compiled twice: for AVX2, and for every other CPU.

mod cpu;
pub(crate) mod read;
