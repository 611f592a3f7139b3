//! Where the tokens of a window start and end.

use super::isa::{Edge, Isa, BATCH, LONG};
use crate::bytes::{is_blank, BLOCK, PADDING};
use crate::window::{Window, WINDOW_BYTES};

/// Fills in the window's spans and, if there are any, two batches of empty ones at a blank.
/// Returns the greatest length.
#[inline(always)]
pub(super) fn find_spans(isa: impl Isa, padded: &[u8], window: &mut Window) -> usize {
    let length = padded.len() - 2 * PADDING;
    let text = &padded[PADDING - 1..PADDING + (length + BLOCK - 1) / BLOCK * BLOCK];
    assert!(length <= WINDOW_BYTES && (length == 0 || is_blank(text[0])));
    let (starts, ends) = (&mut window.starts, &mut window.ends);
    // SAFETY: a window has the slots for that much text.
    let (mut count, doubled) = unsafe { isa.list(Edge::End, text, ends.as_mut_ptr()) };
    while count > 0 && ends[count - 1] as usize >= length {
        count -= 1;
    }
    window.count = count;
    window.alternating = false;
    if count == 0 {
        return 0;
    }
    if doubled {
        // SAFETY: as above.
        unsafe { isa.list(Edge::Start, text, starts.as_mut_ptr()) };
    } else {
        // With single blanks between them, as is usual, a token's end tells the next one's start.
        starts[0] = 0;
        for (start, end) in starts[1..].iter_mut().zip(&ends[..count]) {
            *start = end + 1;
        }
    }
    for slot in count..count + 2 * BATCH {
        starts[slot] = ends[count - 1];
        ends[slot] = ends[count - 1];
    }
    let mut widest = 0;
    let spans = starts.iter().zip(ends.iter());
    for (length, (start, end)) in window.lengths[..count + 2 * BATCH].iter_mut().zip(spans) {
        *length = (end - start).min(LONG);
        widest = widest.max(*length);
    }
    widest as usize
}
