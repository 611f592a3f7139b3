//! What the stages need from an instruction set.

/// Tokens decoded together.
pub(super) const BATCH: usize = 4;

/// Digits in a 64-bit lane. A token is decoded as up to three such groups.
pub(super) const GROUP: usize = 8;

/// No token of this length is decoded: it has more than a sign and nineteen digits.
pub(super) const LONG: u16 = 21;

/// A token's first byte, or the blank after its last.
#[derive(Clone, Copy, Debug)]
pub(super) enum Edge {
    Start,
    End,
}

/// `BATCH` tokens, as the window describes them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Batch<'a> {
    pub starts: &'a [u16],
    pub ends: &'a [u16],
    pub lengths: &'a [u16],
}

/// What the tokens of a window need.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    /// No token is longer than this many groups, unless it is three.
    pub groups: usize,
    /// Without this, negative numbers are left undecoded.
    pub signed: bool,
}

/// An instruction set. A value of it proves that the CPU has that set.
pub(super) trait Isa: Copy {
    /// A batch between `align` and `fold`.
    type Aligned: Copy;

    /// Lists the edges of one kind in the whole blocks that follow the first byte of `text`.
    /// Returns their number, and whether two blanks are neighbours.
    ///
    /// # Safety
    /// `text` is one byte and whole blocks. `slots` has room for every other byte, and eight more.
    unsafe fn list(self, edge: Edge, text: &[u8], slots: *mut u16) -> (usize, bool);

    /// Loads the tokens, takes off their signs and aligns their digits to the right.
    ///
    /// # Safety
    /// Each span, with `PADDING` bytes on both sides, can be read through `text`. So the pointer
    /// must come from the whole padded slice, and not from a part of it.
    unsafe fn align(self, text: *const u8, batch: Batch, shape: Shape) -> Self::Aligned;

    /// The value of each token, or `UNDECODED`; and a bit for each one that is decoded.
    /// `aligned` came from `align` with the same shape.
    fn fold(self, aligned: Self::Aligned, shape: Shape) -> ([i64; BATCH], i32);
}
