//! Every instruction set that this CPU has, against plain loops and std.

use super::cpu::{dispatch, run_portable, Job};
use super::extremes;
use super::stages::Scan;
use super::summaries::Survey;
use crate::bytes::{is_blank, position, PADDING};
use crate::window::{Window, UNDECODED, WINDOW_BYTES};
use fastrand::Rng;

/// Miri is slow, so it takes only some of the cases.
const STRIDE: usize = if cfg!(miri) { 67 } else { 1 };

fn run<J: Job>(is_portable: bool, job: J) -> J::Output {
    if is_portable {
        run_portable(job)
    } else {
        dispatch(job)
    }
}

/// Bytes that look like input, so that a kernel that strays into them gives itself away.
fn noise(rng: &mut Rng, length: usize) -> Vec<u8> {
    let bytes = b"0123456789-- \n\r\t\x0B\x0C";
    (0..length)
        .map(|_| bytes[rng.usize(..bytes.len())])
        .collect()
}

/// Numbers of up to `widest` digits, with a few bytes overwritten.
fn numbers(rng: &mut Rng, length: usize, widest: usize) -> Vec<u8> {
    let (signs, mut text) = (rng.bool(), Vec::new());
    while text.len() < length {
        text.extend(Some(b'-').filter(|_| signs && rng.bool()));
        text.extend((0..rng.usize(1..=widest)).map(|_| rng.u8(b'0'..=b'9')));
        text.push(b' ');
    }
    for _ in 0..rng.usize(..4).min(length) {
        text[rng.usize(..length)] = rng.u8(..);
    }
    text.truncate(length);
    text
}

/// The window is used again and again, so that anything left over in it shows.
fn check_scan(rng: &mut Rng, window: &mut Window, text: &[u8]) {
    let padded = [
        &noise(rng, PADDING - 1),
        &b"\n"[..],
        text,
        &noise(rng, PADDING),
    ]
    .concat();
    let (mut spans, mut start) = (Vec::new(), PADDING);
    for (end, _) in (PADDING..)
        .zip(text)
        .filter(|(_, byte)| byte.is_ascii_whitespace())
    {
        spans.extend(Some(start..end).filter(|_| start < end));
        start = end + 1;
    }
    window.base = PADDING;
    window.signed = rng.bool();
    for is_portable in [false, true] {
        window.values[..=text.len() / 2].fill(-7);
        run(is_portable, Scan(&padded, window));
        let (count, (least, greatest)) = (window.count, window.bounds);
        let found: Vec<_> = (0..count).map(|index| window.span(index)).collect();
        assert_eq!(found, spans, "{}", text.escape_ascii());
        for (span, &value) in found.into_iter().zip(&window.values) {
            let token = String::from_utf8_lossy(&padded[span]);
            let parsed = token.parse::<i64>().unwrap_or(UNDECODED);
            assert!(least <= value && value <= greatest, "{}", token);
            // Leaving a token to std is always right, but for an ordinary number it is slow.
            let is_ordinary = token.len() <= 18
                && (token.bytes().all(|byte| byte.is_ascii_digit()) || window.signed && parsed < 0);
            assert!(
                value == parsed || value == UNDECODED && !is_ordinary,
                "{} gave {}",
                token,
                value
            );
        }
    }
}

#[test]
fn scans_agree_for_every_width_of_token() {
    let (mut rng, mut window) = (Rng::with_seed(1), Window::EMPTY);
    let lengths = (1..=130).chain(WINDOW_BYTES - 2..=WINDOW_BYTES);
    let cases = (1..=26).flat_map(|widest| lengths.clone().map(move |length| (length, widest)));
    for (length, widest) in cases.step_by(2 * STRIDE - 1).chain([(WINDOW_BYTES, 19)]) {
        let text = numbers(&mut rng, length, widest);
        check_scan(&mut rng, &mut window, &text);
    }
}

#[test]
fn scans_agree_on_noise_and_on_the_densest_and_emptiest_text() {
    let (mut rng, mut window) = (Rng::with_seed(2), Window::EMPTY);
    for length in (1..=300)
        .chain(WINDOW_BYTES - 2..=WINDOW_BYTES)
        .step_by(2 * STRIDE - 1)
    {
        let text = noise(&mut rng, length);
        check_scan(&mut rng, &mut window, &text);
        for pattern in ["1 ", " 1", "2\t", "x ", " ", "1"] {
            check_scan(
                &mut rng,
                &mut window,
                &pattern.repeat(length).as_bytes()[..length],
            );
        }
    }
}

#[test]
fn surveys_agree_even_when_every_byte_is_a_break() {
    /// The AVX2 kernel empties its counters after this many bytes.
    const TALLIED: usize = 32 * 254;

    let mut rng = Rng::with_seed(3);
    for length in (1..=500)
        .chain(TALLIED - 2..=TALLIED + 66)
        .chain([2 * TALLIED + 1, 65_537])
        .step_by(3 * STRIDE - 2)
    {
        let mut foreign = noise(&mut rng, length + 1);
        foreign[rng.usize(1..=length)] = rng.u8(128..);
        for text in [
            noise(&mut rng, length),
            foreign,
            vec![b'\n'; length],
            b"\r\n".repeat(length),
        ] {
            let joined = String::from_utf8_lossy(&text).replace("\r\n", "\n");
            let before = matches!(text[0], b'\r' | b'\n') as usize;
            let breaks = joined.matches(['\r', '\n']).count() - before;
            for is_portable in [false, true] {
                let surveyed = run(is_portable, Survey(&text));
                assert_eq!(surveyed, (breaks as u64, text.is_ascii()), "{}", length);
            }
        }
    }
}

#[test]
fn a_byte_is_found_wherever_it_is() {
    for length in (0..150).step_by(STRIDE) {
        for (place, byte) in (0..=length).zip(b" \n\r\t".iter().cycle()) {
            let text = [&vec![0xA0; place][..], &vec![*byte; length - place]].concat();
            assert_eq!(position(&text, is_blank), place);
        }
    }
}

#[test]
fn an_extreme_is_found_wherever_it_is() {
    for place in (0..70).step_by(STRIDE) {
        for (stray, expected) in [(i64::MIN, (i64::MIN, 3)), (1 << 32, (-1, 1 << 32))] {
            let mut values = [-1, 3].repeat(35);
            values[place] = stray;
            assert_eq!(extremes(&values), expected);
        }
    }
}
