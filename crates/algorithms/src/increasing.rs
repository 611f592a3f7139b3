//! The longest increasing subsequence of small integers.
//!
//! For each length, keep the least value that ends an increasing subsequence of that length: its
//! tail. A new value replaces the least tail that is not below it, or else is a new tail.
//!
//! ```text
//! value   1   4     6       3       5       7
//! tails   1   1 4   1 4 6   1 3 6   1 3 5   1 3 5 7     four tails, so the length is 4
//! ```
//!
//! The tails are distinct, so they fit a tree of bits. Bit `leaves + v` is the tail v, and a lower
//! bit i says that word i is not empty.

/// The length of the longest increasing subsequence of `values`, which lie below `bound`.
/// `words` is scratch memory. O(bound / 64), and for each value a step for each level of the tree.
pub(crate) fn longest_increasing(values: &[u32], bound: usize, words: &mut Vec<u64>) -> usize {
    let leaves = bound.max(64).next_power_of_two();
    words.clear();
    words.resize(leaves / 32, 0);
    let words = &mut words[..];
    let (mut greatest, mut length) = (0, 0);
    // A copy of the word that holds `greatest`, so that a long rise does not wait for memory.
    let mut top = 0;
    for &value in values {
        let leaf = leaves + value as usize;
        if leaf > greatest && leaf <= greatest | 63 {
            top |= 1 << (leaf % 64);
            words[leaf / 64] = top;
            greatest = leaf;
            length += 1;
            continue;
        }
        if leaf > greatest {
            flip(words, leaf);
            greatest = leaf;
            length += 1;
        } else {
            let replaced = first_from(words, leaf, leaves);
            flip(words, leaf);
            flip(words, replaced);
            if replaced == greatest {
                greatest = leaf;
            }
        }
        top = words[greatest / 64];
    }
    length
}

/// The first leaf that is set, from `bit` on. There must be one.
#[inline(always)]
fn first_from(words: &[u64], mut bit: usize, leaves: usize) -> usize {
    // Up to the first level with such a bit, then down along first bits.
    while words[bit / 64] >> (bit % 64) == 0 {
        bit = bit / 64 + 1;
    }
    bit += (words[bit / 64] >> (bit % 64)).trailing_zeros() as usize;
    while bit < leaves {
        bit = 64 * bit + words[bit].trailing_zeros() as usize;
    }
    bit
}

/// Sets or clears a bit, and its parents as words fill or empty.
#[inline(always)]
fn flip(words: &mut [u64], mut bit: usize) {
    loop {
        let mask = 1 << (bit % 64);
        bit /= 64;
        words[bit] ^= mask;
        if words[bit] & !mask != 0 {
            return;
        }
    }
}
