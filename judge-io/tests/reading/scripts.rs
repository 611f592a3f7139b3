//! Mixed reads of mixed text, however it arrives.

use crate::model::{check, Manner, Step};
use crate::{cases, digits, for_seeds, ARRIVALS};
use fastrand::Rng;

const ODD: [&[u8]; 10] = [
    b"-",
    b"+5",
    b"x",
    b"word",
    b"\xC3\xA9",
    b"\xFF",
    b"\x1A",
    b"\x0B",
    b"\0",
    b"2.5",
];
const BLANKS: [&str; 10] = [
    " ",
    "\n",
    "\r\n",
    "\r",
    "\t",
    "\x0C",
    "  ",
    " \n",
    "\n\n",
    "\r\n\r\n ",
];

/// Each text has its own widths, signs, blanks and share of junk, as real files do.
fn text(rng: &mut Rng, tokens: usize) -> Vec<u8> {
    let widest = [1, 2, 4, 8, 9, 16, 19, 40][rng.usize(..8)];
    let [odd_in_1000, negative_in_1000] = [(); 2].map(|_| [0, 0, 2, 300][rng.usize(..4)]);
    let blanks = &BLANKS[..rng.usize(1..=BLANKS.len())];
    let mut text = Vec::new();
    text.extend(["", "", "\u{FEFF}", "\n"][rng.usize(..4)].bytes());
    for _ in 0..tokens {
        if rng.u32(..1000) < negative_in_1000 {
            text.push(b'-');
        }
        if rng.u32(..1000) < odd_in_1000 {
            text.extend(ODD[rng.usize(..ODD.len())]);
        } else {
            let length = rng.usize(1..=widest);
            text.extend(digits(rng, length).bytes());
        }
        text.extend(blanks[rng.usize(..blanks.len())].bytes());
    }
    text.truncate(text.len().saturating_sub(rng.usize(..2)));
    text.extend(["", "", "\x1A"][rng.usize(..3)].bytes());
    text
}

fn check_random(rng: &mut Rng, most_tokens: usize, pieces: &[usize]) {
    let tokens = rng.usize(..=most_tokens);
    let text = text(rng, tokens);
    let steps = (0..rng.usize(1..8)).map(|_| Step::decode([(); 3].map(|_| rng.u8(..))));
    check(
        &text,
        pieces,
        &steps.chain([Step::Bytes]).collect::<Vec<_>>(),
    );
}

#[test]
fn short_texts_however_they_arrive() {
    for_seeds(500, |rng| {
        ARRIVALS
            .iter()
            .for_each(|pieces| check_random(rng, 60, pieces))
    });
}

#[test]
fn texts_of_several_buffers() {
    for_seeds(30, |rng| {
        let pieces = [rng.usize(1..6000), rng.usize(..500)];
        check_random(rng, if cfg!(miri) { 100 } else { 15_000 }, &pieces);
    });
}

#[test]
fn every_text_of_four_awkward_pieces() {
    let pieces: [&[u8]; 7] = [b"", b"1", b" ", b"\r", b"\n", b"\x1A", b"\xEF\xBB\xBF"];
    let integer = Step::Integers(0, Manner::One);
    let scripts: [&[Step]; 4] = [
        &[integer],
        &[Step::Line],
        &[integer, Step::Line, Step::Line],
        &[Step::AtEnd, Step::Line, Step::Word, Step::AtEnd, Step::Line],
    ];
    for choice in cases(pieces.len().pow(4)) {
        let piece = |place| pieces[choice / pieces.len().pow(place) % pieces.len()];
        let text = [0, 1, 2, 3].map(piece).concat();
        println!("text {}", text.escape_ascii());
        for script in scripts {
            ARRIVALS[..2]
                .iter()
                .for_each(|pieces| check(&text, pieces, script));
        }
    }
}
