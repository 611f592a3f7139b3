//! From text to integers: token spans, and then values.

use super::cpu::{dispatch, Job};
use super::isa::{Batch, Isa, Shape, BATCH, GROUP};
use super::portable::Portable;
use super::spans::find_spans;
use crate::bytes::PADDING;
use crate::window::{Window, SLOTS, UNDECODED, WINDOW_BYTES};
use std::convert::TryInto;

/// Fills `window` with the tokens that a blank is seen to end. `padded` is their text with `PADDING`
/// on both sides, and a blank comes just before the text.
pub(crate) fn scan(padded: &[u8], window: &mut Window) {
    dispatch(Scan(padded, window));
    window.values[window.count] = UNDECODED;
}

pub(super) struct Scan<'a>(pub &'a [u8], pub &'a mut Window);

impl Job for Scan<'_> {
    type Output = ();

    #[inline(always)]
    fn run(self) {
        self.run_with(Portable)
    }

    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    #[inline(always)]
    fn run_avx2(self, isa: super::cpu::Avx2) {
        self.run_with(isa)
    }
}

impl Scan<'_> {
    #[inline(always)]
    fn run_with(self, isa: impl Isa) {
        let Scan(padded, window) = self;
        if decode_digits(&padded[PADDING..padded.len() - PADDING], window) {
            return;
        }
        let widest = find_spans(isa, padded, window);
        if window.count == 0 {
            return;
        }
        // Each call is its own copy of the kernel, with the work it does not need compiled out.
        if window.signed {
            decode_widest(isa, padded, window, widest, true)
        } else {
            decode_widest(isa, padded, window, widest, false)
        }
    }
}

/// Takes the text if it is digits with a space or an LF after each, which needs no search.
#[inline(always)]
fn decode_digits(text: &[u8], window: &mut Window) -> bool {
    /// Other text almost always shows within this many pairs.
    const SAMPLE: usize = 8;

    let pairs = text
        .chunks_exact(2)
        .map(|pair| u16::from_le_bytes(pair.try_into().unwrap()));
    let (space, lf) = (u16::from_le_bytes(*b"0 "), u16::from_le_bytes(*b"0\n"));
    let digits = pairs.clone().map(|pair| (pair ^ space).min(pair ^ lf));
    if digits.clone().take(SAMPLE).any(|digit| digit > 9) {
        return false;
    }
    let widen = |(least, greatest): (u16, u16), digit| (least.min(digit), greatest.max(digit));
    let (least, greatest) = digits.fold((9, 0), widen);
    if greatest > 9 {
        return false;
    }
    window.count = pairs.len();
    window.bounds = (least as i64, greatest as i64);
    window.tight = true;
    for (value, pair) in window.values.iter_mut().zip(pairs) {
        *value = pair as i64 & 15;
    }
    if !std::mem::replace(&mut window.alternating, true) {
        for index in 0..SLOTS {
            window.starts[index] = 2 * index as u16;
            window.ends[index] = 2 * index as u16 + 1;
        }
    }
    true
}

#[inline(always)]
fn decode_widest(isa: impl Isa, padded: &[u8], window: &mut Window, widest: usize, signed: bool) {
    if widest <= GROUP {
        decode(isa, padded, window, Shape { groups: 1, signed })
    } else if widest <= 2 * GROUP {
        decode(isa, padded, window, Shape { groups: 2, signed })
    } else {
        decode(isa, padded, window, Shape { groups: 3, signed })
    }
}

/// Aligns each batch while the one before it is folded: as one long chain of steps, the work
/// would wait on itself and leave most of the CPU idle.
#[inline(always)]
fn decode(isa: impl Isa, padded: &[u8], window: &mut Window, shape: Shape) {
    // The kernels read before the text, which a pointer from `padded[PADDING..]` may not do.
    let text = padded.as_ptr().wrapping_add(PADDING);
    let (starts, ends, lengths) = (&window.starts, &window.ends, &window.lengths);
    let batch = |first: usize| Batch {
        starts: &starts[first..][..BATCH],
        ends: &ends[first..][..BATCH],
        lengths: &lengths[first..][..BATCH],
    };
    let mut all_decoded = !0;
    // SAFETY: `find_spans` found these spans in the text, or left them empty within it.
    unsafe {
        let mut aligned = isa.align(text, batch(0), shape);
        // The `min` changes nothing, but spares the loop its bounds checks.
        for index in 0..(window.count.min(WINDOW_BYTES / 2) + BATCH - 1) / BATCH {
            let first = BATCH * index;
            let following = isa.align(text, batch(first + BATCH), shape);
            let (values, decoded) = isa.fold(aligned, shape);
            window.values[first..][..BATCH].copy_from_slice(&values);
            all_decoded &= decoded;
            aligned = following;
        }
    }
    let greatest = 100_000_000_i64.saturating_pow(shape.groups as u32);
    let least = if all_decoded != (1 << BATCH) - 1 {
        UNDECODED
    } else {
        -greatest * shape.signed as i64
    };
    window.bounds = (least, greatest);
    window.tight = false;
}
