//! Every integer type against std's `parse`.

use crate::model::{check, Manner, Step, INTEGER_TYPES};
use crate::{digits, for_seeds, SHORT_READS};

/// Reads `text` as every type and in every manner. A single read after a bulk one takes the bad
/// token that stopped it.
fn check_every_way(text: &[u8]) {
    for integer in 0..INTEGER_TYPES {
        for manner in [
            Manner::One,
            Manner::Vec(50),
            Manner::Next(50),
            Manner::Fold(5000),
        ] {
            let script = [manner, Manner::One].map(|manner| Step::Integers(integer, manner));
            check(text, SHORT_READS, &script);
        }
    }
}

#[test]
fn values_around_every_power_of_two_and_ten() {
    let powers = (0..128)
        .map(|bits| 1_u128 << bits)
        .chain((0..39).map(|zeros| 10_u128.pow(zeros)));
    let mut values: Vec<_> = powers
        .flat_map(|power| [power - 1, power, power + 1])
        .collect();
    // The first three of nineteen digits decide between the vector code and std.
    values.extend((920..=924).flat_map(|top| [0, 1].map(|less| top * 10_u128.pow(16) - less)));
    values.push(u128::MAX);
    values.sort();
    for prefix in ["", "-", "+", "0", "-00"] {
        let tokens: Vec<_> = values
            .iter()
            .map(|value| format!("{}{}", prefix, value))
            .collect();
        let beyond_128_bits = " 340282366920938463463374607431768211456";
        check_every_way((tokens.join(" ") + beyond_128_bits).as_bytes());
    }
}

/// The vector code picks its kernel by the widest token and by whether it has met a sign.
#[test]
fn runs_of_every_width_with_and_without_signs() {
    for_seeds(1, |rng| {
        for widest in 1..=21 {
            for (narrowest, signed) in [(widest, false), (1, false), (widest, true), (1, true)] {
                let mut text = String::new();
                for _ in 0..100 {
                    let length = rng.usize(narrowest..=widest);
                    text += if signed && rng.bool() { "-" } else { "" };
                    text += &(digits(rng, length) + " ");
                }
                check_every_way(text.as_bytes());
            }
        }
    });
}

#[test]
fn every_byte_at_every_place_of_a_number() {
    for first in ["1", "-1"] {
        for length in [1, 2, 4, 7, 8, 9, 15, 16, 17, 19, 20] {
            let mut text = format!("{}\n", first).into_bytes();
            for place in 0..length {
                for byte in 0..=255 {
                    let mut token = b"12345678901234567890"[..length].to_vec();
                    token[place] = byte;
                    text.extend(token);
                    text.push(b' ');
                }
            }
            check(&text, SHORT_READS, &[Step::Integers(0, Manner::One)]);
        }
    }
}

/// Single-spaced single characters have a kernel of their own.
#[test]
fn every_byte_among_single_digits() {
    for byte in 0..=255 {
        let mut text = b"1 2 3 4 5 6 7 8 9 0 ".repeat(10);
        text[2 + byte as usize % 190] = byte;
        let script = [Manner::Fold(100), Manner::One].map(|manner| Step::Integers(7, manner));
        check(&text, SHORT_READS, &script);
    }
}

#[test]
fn signs_without_a_proper_number() {
    let tokens = "- + -0 +0 -00000000 --1 +-1 -+1 1- 1+ 1-1 -1- 1.0 1e3 0x1 1_0 \u{2212}1 \u{661} ";
    check_every_way(format!("{0} -1 {0}", tokens).as_bytes());
}
