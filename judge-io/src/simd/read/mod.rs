//! Vector code: the stages are written once, over an [`Isa`] that is chosen at run time.

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod avx2;
mod portable;
mod search;
mod spans;
mod stages;
#[cfg(test)]
mod tests;

pub(crate) use self::search::{count_breaks, count_within, position, survey, STRETCH};
pub(crate) use self::stages::scan;
use super::cpu;

/// Bytes that are searched together.
const BLOCK: usize = 64;

/// Bytes tallied at once: each of 32 lanes counts in a byte, which this many cannot overflow.
const TALLIED: usize = 32 * 254;

/// Tokens decoded together.
const BATCH: usize = 4;

/// Digits in a 64-bit lane. A token is decoded as up to three such groups.
const GROUP: usize = 8;

/// No token of this length is decoded: it has more than a sign and nineteen digits.
const LONG: u16 = 21;

/// A token's first byte, or the blank after its last.
#[derive(Clone, Copy)]
enum Edge {
    Start,
    End,
}

/// `BATCH` tokens, as the window describes them.
#[derive(Clone, Copy)]
struct Batch<'a> {
    starts: &'a [u16],
    ends: &'a [u16],
    lengths: &'a [u16],
}

/// What the tokens of a window need.
#[derive(Clone, Copy)]
struct Shape {
    /// No token is longer than this many groups, unless it is three.
    groups: usize,
    /// Without this, negative numbers are left undecoded.
    signed: bool,
}

/// What an instruction set provides. A value of it proves that the CPU has that set.
trait Isa: Copy {
    type Aligned: Copy;

    /// Lists the edges of one kind in the whole blocks that follow the first byte of `text`.
    /// Returns their number, and whether two blanks are neighbours.
    ///
    /// # Safety
    /// There is a slot for every other byte, and eight more.
    unsafe fn list(self, edge: Edge, text: &[u8], slots: *mut u16) -> (usize, bool);

    /// Of the bytes after the first, at most `TALLIED`: how many are an LF or follow a CR, which
    /// is one for each line break; and whether all are ASCII.
    fn tally(self, text: &[u8]) -> (u64, bool);

    /// Loads the tokens, takes off their signs and aligns their digits to the right.
    ///
    /// # Safety
    /// Each span, with `PADDING` bytes on both sides, is readable at `text`.
    unsafe fn align(self, text: *const u8, batch: Batch, shape: Shape) -> Self::Aligned;

    /// The value of each token, or `UNDECODED`; and a bit for each one that is decoded.
    ///
    /// # Safety
    /// `aligned` came from `align` with the same shape.
    unsafe fn fold(self, aligned: Self::Aligned, shape: Shape) -> ([i64; BATCH], i32);
}

/// Work that is compiled once for each instruction set. `run` must be `#[inline(always)]`.
trait Job {
    type Output;
    fn run(self, isa: impl Isa) -> Self::Output;
}

struct WithIsa<J>(J);

impl<J: Job> cpu::Job for WithIsa<J> {
    type Output = J::Output;

    #[inline(always)]
    fn run(self) -> J::Output {
        self.0.run(portable::Portable)
    }

    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    #[inline(always)]
    fn run_avx2(self, isa: cpu::Avx2) -> J::Output {
        self.0.run(isa)
    }
}

#[inline(always)]
fn dispatch<J: Job>(job: J) -> J::Output {
    cpu::dispatch(WithIsa(job))
}
