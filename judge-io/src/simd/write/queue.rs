//! Integers wait here, to be turned into decimal together and merged with the text between them.

use super::decimal::{count_digits, Digits, CAPACITY, E8, SLACK};
use super::GROUP;
use crate::simd::cpu::{dispatch, Job};

pub(crate) struct Queue {
    count: usize,
    magnitudes: [u64; CAPACITY],
    frames: [Frame; CAPACITY],
    /// Where the text that comes just before each integer ends, or 0 if there is none.
    text_ends: [usize; CAPACITY + 1],
    digits: Digits,
    /// The output before the queued integers and their text.
    pub merged: Vec<u8>,
}

/// What surrounds an integer's digits: the sign's length, the separator's, and two bytes to write
/// after the digits. These are the separator, if any, and a minus sign for the next integer to
/// keep or overwrite, so that nothing branches on either.
type Frame = [u8; 4];

impl Queue {
    pub fn new() -> Box<Self> {
        Box::new(Queue {
            count: 0,
            magnitudes: [0; CAPACITY],
            frames: [[0; 4]; CAPACITY],
            text_ends: [0; CAPACITY + 1],
            digits: Digits::BLANK,
            merged: Vec::new(),
        })
    }

    /// Adds an integer, and returns whether the queue must now be merged.
    #[inline(always)]
    pub fn push(&mut self, negative: bool, magnitude: u64, separator: Option<u8>) -> bool {
        let slot = self.count;
        self.magnitudes[slot] = magnitude;
        let frame = [
            0,
            separator.is_some() as u8,
            separator.unwrap_or(b'-'),
            b'-',
        ];
        self.frames[slot] = (u32::from_le_bytes(frame) | negative as u32).to_le_bytes();
        self.count = slot + 1;
        self.count == CAPACITY
    }

    /// Notes that all of `text` comes before the next integer.
    #[inline(always)]
    pub fn follow(&mut self, text: &[u8]) {
        self.text_ends[self.count] = text.len();
    }

    /// Moves the integers and `text` to `merged`.
    pub fn merge(&mut self, text: &mut Vec<u8>) {
        dispatch(Merge(self, text));
        text.clear();
        self.text_ends[self.count] = 0;
        self.count = 0;
    }

    /// All the output so far, of which `text` is the part outside the queue.
    pub fn with<'a>(&'a mut self, text: &'a mut Vec<u8>) -> &'a mut Vec<u8> {
        if self.count == 0 && self.merged.is_empty() {
            self.text_ends[0] = 0;
            return text;
        }
        self.merge(text);
        &mut self.merged
    }
}

struct Merge<'a>(&'a mut Queue, &'a mut Vec<u8>);

impl Job for Merge<'_> {
    type Output = ();

    #[inline(always)]
    fn run(self) {
        let Merge(queue, text) = self;
        let union = queue.magnitudes[..queue.count]
            .iter()
            .fold(0, |union, next| union | next);
        // Each arm is its own copy, with as many groups of eight digits as the batch needs.
        if union < E8 {
            merge(queue, text, 1)
        } else if union < E8 * E8 {
            merge(queue, text, 2)
        } else {
            merge(queue, text, 3)
        }
    }
}

/// Copies are of a fixed size, which is one instruction; the next piece overwrites the excess.
#[inline(always)]
fn merge(queue: &mut Queue, text: &mut Vec<u8>, groups: usize) {
    /// Text up to this length is copied that way too.
    const SHORT: usize = 16;

    let magnitudes = &queue.magnitudes[..queue.count];
    queue.digits.spell(magnitudes, groups);
    let (length, width) = (text.len(), GROUP * groups);
    text.extend_from_slice(&[0; SHORT]);
    queue
        .merged
        .reserve(length + (width + 2) * magnitudes.len() + SLACK);
    let mut copied = 0;
    // SAFETY: a number with its frame takes at most `width + 2` bytes, and no piece of text is
    // copied twice, so all fits the room reserved. The excess of a copy lies within the slack.
    unsafe {
        let mut end = queue.merged.as_mut_ptr().add(queue.merged.len());
        *end = b'-';
        let mut digits_end = queue.digits.ascii.as_ptr();
        for (slot, &magnitude) in magnitudes.iter().enumerate() {
            // The first test lets the compiler make a tighter loop for a batch without text.
            if length != 0 && queue.text_ends[slot] != 0 {
                let piece = &text[..length][copied..std::mem::take(&mut queue.text_ends[slot])];
                if piece.len() <= SHORT {
                    end.copy_from(text.as_ptr().add(copied), SHORT);
                } else {
                    end.copy_from(piece.as_ptr(), piece.len());
                }
                end = end.add(piece.len());
                *end = b'-';
                copied += piece.len();
            }
            let [sign_length, separator_length, after @ ..] = &queue.frames[slot];
            let count = count_digits(magnitude);
            end = end.add(*sign_length as usize);
            digits_end = digits_end.add(width);
            end.copy_from(digits_end.sub(count), width.next_power_of_two());
            end = end.add(count);
            *(end as *mut [u8; 2]) = *after;
            end = end.add(*separator_length as usize);
        }
        queue
            .merged
            .set_len(end as usize - queue.merged.as_ptr() as usize);
    }
    queue.merged.extend_from_slice(&text[copied..length]);
}
