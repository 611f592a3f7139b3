//! Turns a part of a batch into text.

use super::batch::{Frame, Part};
use crate::output::digits::push_integer;
use crate::simd::cpu::{self, Job};

/// Adds `part` to `output`.
pub(super) fn merge(part: Part, output: &mut Vec<u8>) {
    // The kernel takes a moment to start.
    if part.values.len() < 8 {
        return Merge(part, output).run();
    }
    cpu::dispatch(Merge(part, output));
}

struct Merge<'a>(Part<'a>, &'a mut Vec<u8>);

impl Job for Merge<'_> {
    type Output = ();

    #[inline(always)]
    fn run(self) {
        let Merge(part, output) = self;
        let mut copied = part.text_start;
        for (&value, &frame) in part.values.iter().zip(part.frames) {
            output.extend_from_slice(&part.text[copied..frame.text_end()]);
            copied = frame.text_end();
            let separator = Some(frame.separator()).filter(|_| frame.has(Frame::HAS_SEPARATOR));
            push_integer(output, frame.has(Frame::HAS_MINUS), value, separator);
        }
        output.extend_from_slice(&part.text[copied..]);
    }

    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    #[inline(always)]
    fn run_avx2(self, _: cpu::Avx2) {
        // SAFETY: the argument proves that the CPU has AVX2, and the part is a batch's.
        unsafe { super::avx2::merge(self.0, self.1) }
    }
}
