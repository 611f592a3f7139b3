//! The writer against `format!`.

#[path = "model/writer.rs"]
mod model;

use fastrand::Rng;
use judge_io::{Fixed, Print, Show, Writer};
use model::{check, Item};
use std::io::BufWriter;

const BUFFER: usize = 1 << 18;

fn text(value: impl Print) -> String {
    let mut text = Vec::new();
    Writer::new(&mut text).put(value);
    String::from_utf8(text).unwrap()
}

#[test]
fn sequences_have_spaces_between_their_items() {
    assert_eq!(text([1, -2, 3]), "1 -2 3");
    assert_eq!(text(&[7_u8; 33][31..]), "7 7");
    assert_eq!(text(vec!['a', 'é']), "a é");
    assert_eq!(text(vec![vec![(1, "x")], vec![(2, "y")]]), "1 x 2 y");
    assert_eq!(text((2, [Fixed(0.5, 2); 2])), "2 0.50 0.50");
    assert_eq!(text(Vec::<u8>::new()), "");
}

#[test]
fn display_types_and_format_args_are_values_too() {
    let address = std::net::Ipv4Addr::LOCALHOST;
    assert_eq!(text((Show(address), Show(true))), "127.0.0.1 true");
    assert_eq!(text((format_args!("Case {:02}:", 3), 4)), "Case 03: 4");
}

#[test]
#[cfg_attr(miri, ignore)]
fn every_short_integer() {
    let values = (-110_000..=110_000).collect();
    check(&[Item::Joined(values, "\n".into())], usize::MAX);
}

/// Batches with nothing above 999 have a kernel of their own, which looks at four lengths at once.
#[test]
#[cfg_attr(miri, ignore)]
fn integers_of_up_to_three_digits_in_every_order() {
    let mut rng = Rng::with_seed(4);
    let mut items = vec![Item::Joined(
        (0..1000).cycle().take(3000).collect(),
        " ".into(),
    )];
    for count in (0..40).chain([20_000]) {
        let values = (0..count).map(|_| rng.i64(0..1000) / 10_i64.pow(rng.u32(..3)));
        items.extend([Item::Flush, Item::Joined(values.collect(), ",".into())]);
    }
    check(&items, usize::MAX);
}

/// A division by a reciprocal is least exact just below a multiple of the divisor.
#[test]
#[cfg_attr(miri, ignore)]
fn every_group_of_four_digits_in_every_place() {
    for scale in [4, 8, 12, 14].map(|zeros| 10_i64.pow(zeros)) {
        let values = (0..10_000).flat_map(|four| [four * scale, four * scale + scale - 1]);
        check(&[Item::Joined(values.collect(), "\n".into())], usize::MAX);
    }
}

/// Integers are converted in batches, by code chosen for the batch's widest.
#[test]
#[cfg_attr(miri, ignore)]
fn batches_of_every_width_with_text_of_every_length_between() {
    let mut rng = Rng::with_seed(2);
    for widest in 1..=18 {
        let greatest = 10_i64.pow(widest) - rng.i64(0..2);
        let run = |length: usize| {
            let value = |_| rng.i64(-greatest..=greatest) >> rng.u32(..4 * widest.min(16));
            let mut values: Vec<_> = (0..250 + length).map(value).collect();
            values[length] = greatest;
            Item::Joined(values, "-,x ".repeat(10)[..length].into())
        };
        check(&(0..=34).map(run).collect::<Vec<_>>(), usize::MAX);
    }
}

/// Each of the kernel's paths, on few enough values for Miri.
#[test]
fn batches_of_each_kind() {
    for widest in [
        999,
        1000,
        1023,
        1024,
        99_999_999,
        100_000_000,
        10_i64.pow(16),
        i64::MAX,
    ] {
        let values: Vec<_> = (0..9).map(|step| widest >> (7 * step)).collect();
        let signed = values.iter().map(|value| 1 - value).collect();
        let long = "more than sixteen bytes";
        let items = [
            Item::Joined(values.clone(), long.into()),
            Item::Flush,
            Item::Joined(signed, ", ".into()),
        ];
        check(&items, usize::MAX);
        let words: Vec<_> = values.iter().map(i64::to_string).collect();
        assert_eq!(text((&values, "")), words.join(" ") + " ");
    }
}

#[test]
#[cfg_attr(miri, ignore)]
fn integers_around_every_power_of_two_and_ten() {
    let powers = (0..128)
        .map(|bits| 1_i128 << bits)
        .chain((0..39).map(|zeros| 10_i128.pow(zeros)));
    let near = powers.flat_map(|power| [-1, 0, 1].map(|offset| power.wrapping_add(offset)));
    let items: Vec<_> = near
        .flat_map(|value| [value, value.wrapping_neg()])
        .map(Item::Integer)
        .collect();
    check(&items, usize::MAX);
}

#[test]
#[cfg_attr(miri, ignore)]
fn the_longest_integer_at_every_offset_from_a_full_buffer() {
    // The text of a batch, and the bytes for one write.
    for full in [1 << 14, BUFFER] {
        for before in full - 48..full + 3 {
            let filler = Item::Joined(vec![0, 0], "x".repeat(before));
            check(
                &[
                    filler,
                    Item::Repeated(i64::MIN, 3),
                    Item::Integer(i128::MIN),
                ],
                usize::MAX,
            );
        }
    }
}

/// The texts are those of C's `printf`, but for zero and NaN.
#[test]
fn fixed_rounds_as_printf_does() {
    for (value, places, expected) in [
        (0.5, 0, "0"),
        (1.5, 0, "2"),
        (2.5, 0, "2"),
        (-0.5, 0, "-0"),
        (0.125, 2, "0.12"),
        (0.375, 2, "0.38"),
        (0.15, 1, "0.1"),
        (0.9995, 3, "1.000"),
        (9.05, 4, "9.0500"),
        (-1e-9, 2, "-0.00"),
        (-0.0, 2, "0.00"),
        (-0.0, 20, "0.00000000000000000000"),
        (1.0 / 2097152.0, 20, "0.00000047683715820312"),
        (3.0 / 2097152.0, 20, "0.00000143051147460938"),
        (1e22, 1, "10000000000000000000000.0"),
        (f64::NEG_INFINITY, 2, "-inf"),
        (f64::NAN, 2, "NaN"),
    ] {
        assert_eq!(text(Fixed(value, places)), expected);
    }
}

#[test]
fn a_float_has_no_exponent_and_a_zero_no_sign() {
    assert_eq!(text([0.5, -2.0, -0.0, 3.05]), "0.5 -2 0 3.05");
    assert_eq!(text((0.1_f32, -0.0_f32)), "0.1 0");
    assert_eq!(text([1e21, 1e-10]), "1000000000000000000000 0.0000000001");
}

#[test]
#[cfg_attr(miri, ignore)]
fn floats_of_every_kind_are_written_as_std_does() {
    let mut rng = Rng::with_seed(3);
    let mut items = Vec::new();
    for _ in 0..4000 {
        let integer = (rng.i64(..) >> rng.u32(..64)) as f64;
        let decimal = integer / 10_f64.powi(rng.i32(0..20));
        let neighbour = f64::from_bits(decimal.to_bits() ^ 1);
        let places = rng.u8(..25);
        let half = (integer % 1e9 * 2.0 + 1.0) / 2_f64.powi(places as i32 + 1);
        let any = f64::from_bits(rng.u64(..));
        items.extend([decimal, neighbour, half, any].map(|value| Item::Float(value, places)));
    }
    for edge in [
        1.0,
        1e6,
        1e9,
        1e13,
        1e18,
        f64::MIN_POSITIVE,
        f64::MAX,
        f64::INFINITY,
    ] {
        let near = [-1, 0, 1].map(|step| (edge.to_bits() as i64 + step) as u64);
        for places in [0, 1, 18, 19, 255] {
            items.extend(near.map(|bits| Item::Float(-f64::from_bits(bits), places)));
        }
    }
    check(&items, usize::MAX);
}

fn item(rng: &mut Rng) -> Item {
    let integer = |rng: &mut Rng| rng.i64(..) >> rng.u32(..64);
    let text = |rng: &mut Rng| (0..rng.usize(..4)).map(|_| rng.char(..'\u{100}')).collect();
    match rng.u32(..1000) {
        0 => Item::Flush,
        1 => Item::Text("long".repeat(rng.usize(..BUFFER))),
        2 => Item::Repeated(integer(rng), rng.u16(..10_000)),
        3..=99 => Item::Text(text(rng)),
        100..=199 => Item::Tuple(rng.u32(..), rng.char(..), rng.i8(..)),
        200..=299 => Item::Formatted(integer(rng) as i32),
        300..=499 => Item::Float(integer(rng) as f64 / 1e6, rng.u8(..12)),
        500..=699 => Item::Integer(rng.i128(..) >> rng.u32(..128)),
        _ => Item::Joined(
            (0..rng.usize(..20)).map(|_| integer(rng)).collect(),
            text(rng),
        ),
    }
}

#[test]
#[cfg_attr(miri, ignore)]
fn mixed_items_into_a_sink_that_takes_little_at_a_time() {
    let mut rng = Rng::with_seed(1);
    for piece in [usize::MAX, 4096, 7] {
        let items: Vec<_> = (0..5000).map(|_| item(&mut rng)).collect();
        check(&items, piece);
    }
}

#[test]
fn flush_and_drop_reach_through_a_buffered_sink() {
    let mut sink = BufWriter::new(Vec::new());
    let mut output = Writer::new(&mut sink);
    output.line(1).flush();
    output.line(2);
    drop(output);
    assert_eq!(sink.get_ref(), b"1\n2\n");
}
