//! Floats against std's `parse`, to the last bit.

use crate::model::{check, Step};
use crate::{cases, digits, SHORT_READS};

fn check_floats(text: &[u8]) {
    check(text, SHORT_READS, &[Step::Float]);
    let mut input = judge_io::Reader::new(text);
    for token in String::from_utf8_lossy(text).split_ascii_whitespace() {
        let expected = token.parse::<f32>().ok().filter(|value| value.is_finite());
        let read = input.try_read().ok();
        assert_eq!(read.map(f32::to_bits), expected.map(f32::to_bits));
    }
}

#[test]
fn odd_spellings_and_the_limits_of_the_short_way() {
    check_floats(b"0 -0 -0.0 .5 5. . -. .. - +1.5 -.5 1e3 1E-3 1e 1e999 1e-999 inf -inf NaN 1,5 1..2 1.2.3 --1");
    check_floats(b"9007199254740993 9999999999999999 0.9007199254740993 .999999999999999 999999999999999. -.000000000000001");
}

#[test]
fn decimals_with_the_point_at_every_place() {
    let (mut rng, mut text) = (fastrand::Rng::with_seed(0), String::new());
    for case in cases(20_000) {
        let [whole, fraction] = [case % 20, case / 20 % 25].map(|n| digits(&mut rng, n));
        text += &format!("{}{}.{} {1} ", ["", "-"][rng.usize(..2)], whole, fraction);
    }
    check_floats(text.as_bytes());
}

#[test]
fn every_byte_at_every_place_of_a_decimal() {
    for decimal in ["7", "1.5", "-12345678.1234567"] {
        let mut text = b"1\n".to_vec();
        for case in cases(256 * decimal.len()) {
            let mut token = decimal.as_bytes().to_vec();
            token[case / 256] = case as u8;
            text.extend(token);
            text.push(b' ');
        }
        check(&text, SHORT_READS, &[Step::Float]);
    }
}
