//! Cases spelled out, which also pin down what the model must say.

use judge_io::{Error, ErrorKind, Reader, Usize1};
use std::fmt::Debug;
use std::io::{self, Read};
use std::net::Ipv4Addr;
use std::panic::{catch_unwind, resume_unwind, AssertUnwindSafe};

fn reader(text: &str) -> Reader<&[u8]> {
    Reader::new(text.as_bytes())
}

fn message<T: Debug>(result: Result<T, Error>) -> String {
    result.unwrap_err().to_string()
}

#[test]
fn every_kind_of_value() {
    let mut input = reader("-7 2.5 é word raw 10.0.0.1 inf\n1 a 2 b\n3 4 5\nlast line\n");
    assert_eq!(
        input.read::<(i128, f32, char, String)>(),
        (-7, 2.5, 'é', "word".into())
    );
    assert_eq!(input.bytes(), b"raw");
    assert_eq!(input.parse::<Ipv4Addr>(), Ipv4Addr::new(10, 0, 0, 1));
    assert_eq!(input.parse::<f64>(), f64::INFINITY);
    assert_eq!(input.vec::<(u8, char)>(2), [(1, 'a'), (2, 'b')]);
    assert_eq!(input.read_in::<u8>(3..4), 3);
    assert_eq!(input.values::<f64>(2).sum::<f64>(), 9.0);
    assert!(!input.at_end());
    assert_eq!(input.line_bytes(), b"last line");
    assert!(input.at_end());
}

#[test]
fn messy_files_read_as_the_clean_one() {
    for text in [
        "5 -6\n7\n",
        "5 -6\r\n7\r\n",
        "5 -6\r7\r",
        "\n\n5\t\t-6 \n\n\n7",
        "\u{FEFF}5 -6\n7\x1A",
        "5 -6\r\n7\r\n\x1A",
        "+5 -0006\n000000000000000000000000000000000000000000007\n",
    ] {
        let mut input = reader(text);
        assert_eq!(input.vec::<i8>(3), [5, -6, 7], "{:?}", text);
        assert!(input.at_end(), "{:?}", text);
    }
}

#[test]
fn errors_give_the_line_and_what_was_expected_and_found() {
    let long = "9".repeat(1000);
    let cut = format!("line 1: expected u8, found \"{}\"...", &long[..40]);
    for (text, expected) in [
        ("\n\r\n\r12x", r#"line 4: expected u8, found "12x""#),
        ("256", r#"line 1: expected u8, found "256""#),
        ("-1", r#"line 1: expected u8, found "-1""#),
        (
            "\x1B[0m\"é",
            r#"line 1: expected u8, found "\x1b[0m\"\xc3\xa9""#,
        ),
        (" \n", "line 2: expected u8, found the end of the input"),
        (&long, &cut),
    ] {
        assert_eq!(message(reader(text).try_read::<u8>()), expected);
    }
    let outside = message(reader("4").try_read_in(1..=3));
    assert_eq!(outside, r#"line 1: expected a value in 1..=3, found "4""#);
}

#[test]
fn utf_16_is_an_error_even_a_byte_at_a_time() {
    for text in ["12 3\n", "\u{FEFF}12 3\n", "\n12 3\n", "1"] {
        for encode in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<_> = text.encode_utf16().flat_map(encode).collect();
            assert!(message(Reader::new(&bytes[..]).try_word()).contains("UTF-16"));
            let (first, rest) = bytes.split_at(1);
            assert!(Reader::new(first.chain(rest)).try_read::<u32>().is_err());
        }
    }
}

#[test]
fn a_failed_read_is_an_error_and_not_the_end_of_a_token() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("no disk"))
        }
    }
    let mut input = Reader::new(b"1\n23".chain(Broken));
    assert_eq!(input.read::<u8>(), 1);
    assert_eq!(
        message(input.try_read::<u8>()),
        "line 2: cannot read: no disk"
    );
    let later = input.try_at_end().unwrap_err();
    assert_eq!(later.kind(), &ErrorKind::Io("no disk".into()));
}

#[test]
fn a_stream_uses_up_its_values_however_it_ends() {
    type Stream<'a> = Box<dyn Iterator<Item = (u16, char)> + 'a>;
    let endings: [fn(Stream); 7] = [
        |_| (),
        |mut values| assert!(values.any(|value| value.0 == 3)),
        |mut values| assert_eq!(values.find(|value| value.0 == 99), Some((99, 'x'))),
        |values| assert_eq!(values.take(40).last(), Some((39, 'x'))),
        |values| assert_eq!(values.zip(0..5).count(), 5),
        |values| assert_eq!(values.take_while(|value| value.0 < 7).count(), 7),
        |values| assert_eq!(values.peekable().peek(), Some(&(0, 'x'))),
    ];
    let text: String = (0..=100).map(|value| format!("{} x\n", value)).collect();
    for ending in endings {
        let mut input = reader(&text);
        ending(Box::new(input.values(100)));
        assert_eq!(input.read::<u8>(), 100);
    }
}

#[test]
fn a_stream_that_a_panic_stopped_gives_no_leftovers() {
    let mut input = reader("1 2 3 4\n");
    let stopped = || input.values::<u8>(3).for_each(|value| assert_ne!(value, 2));
    assert!(catch_unwind(AssertUnwindSafe(stopped)).is_err());
    assert_eq!(
        input.try_read::<u8>().unwrap_err().kind(),
        &ErrorKind::BrokenStream
    );
    assert!(input.try_at_end().is_err() && input.try_line().is_err());
}

#[test]
fn the_shapes_of_problems() {
    let mut input = reader("1 2\n3 4\n#.é ab hé\n1 3\n2 5 6\n0\n1 2 3 4\nfalse true\n");
    assert_eq!(input.read::<[[i8; 2]; 2]>(), [[1, 2], [3, 4]]);
    assert_eq!(input.read::<Vec<u8>>(), "#.é".as_bytes());
    assert_eq!(input.vec::<Vec<char>>(2), [['a', 'b'], ['h', 'é']]);
    assert_eq!(input.read::<[Usize1; 2]>(), [Usize1(0), Usize1(2)]);
    assert_eq!(input.counted_vec::<u64>(), [5, 6]);
    assert_eq!(input.counted_vec::<u64>(), []);
    assert_eq!(input.matrix::<u8>(2, 2), [[1, 2], [3, 4]]);
    assert_eq!(input.parse_vec::<bool>(2), [false, true]);
    assert!(input.try_read::<Vec<u8>>().unwrap_err().is_end());
    assert!(input.try_read::<Vec<char>>().unwrap_err().is_end());
    assert!(input.try_read::<[u8; 32]>().unwrap_err().is_end());
    let zero = message(reader("0").try_read::<Usize1>());
    assert_eq!(
        zero,
        r#"line 1: expected a number counted from 1, found "0""#
    );
}

#[test]
fn a_run_of_integers_stops_before_a_value_that_does_not_fit() {
    for (good, bad) in [("255", "256"), ("0", "-1"), ("7", "x")] {
        let text = format!("{0}{1} {0}", format!("{} ", good).repeat(40), bad);
        let mut input = reader(&text);
        let error = format!("line 1: expected u8, found {:?}", bad);
        assert_eq!(message(input.try_vec::<u8>(81)), error);
        assert_eq!(input.vec::<u8>(40), [good.parse().unwrap(); 40]);
    }
}

#[test]
fn a_reader_borrows_like_its_source() {
    fn first() -> u8 {
        let text = String::from("7");
        Reader::new(text.as_bytes()).read()
    }
    assert_eq!(first(), 7);
    let mut input = reader("8");
    assert_eq!(
        std::thread::spawn(move || input.read::<u8>())
            .join()
            .unwrap(),
        8
    );
}

#[test]
#[cfg_attr(miri, ignore = "too long")]
fn blank_lines_that_at_end_dropped_are_not_skipped_silently() {
    let text = "\n".repeat(3 << 20) + "x\ny";
    let mut input = reader(&text);
    assert!(!input.at_end());
    assert!(message(input.try_line()).contains("1 MiB of blanks"));
    assert_eq!(input.try_read::<u8>().unwrap_err().line(), (3 << 20) + 1);
    assert_eq!(input.line(), "y");
}

#[test]
#[cfg_attr(miri, ignore = "too long")]
fn a_million_blank_lines_are_scanned_once() {
    let text = "\n".repeat(1_000_000) + "x";
    let (mut input, mut lines) = (reader(&text), 0);
    while !input.at_end() {
        input.line();
        lines += 1;
    }
    assert_eq!(lines, 1_000_001);
}

#[test]
fn an_error_tells_the_end_from_junk() {
    let mut input = reader("the end of the input");
    assert!(!input.try_read::<u8>().unwrap_err().is_end());
    input.line();
    assert!(input.try_read::<u8>().unwrap_err().is_end());
    assert!(input.try_line().unwrap_err().is_end());
}

#[test]
fn a_source_that_panics_leaves_no_stale_token() {
    struct Scribbler;
    impl Read for Scribbler {
        fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
            room.fill(0xFF);
            resume_unwind(Box::new(()))
        }
    }
    let mut input = Reader::new(b"first second\nab c".chain(Scribbler));
    assert_eq!(input.word(), "first");
    assert_eq!(input.line(), "second");
    assert!(catch_unwind(AssertUnwindSafe(|| input.line().len())).is_err());
    assert_eq!(input.word(), "ab");
}

#[test]
fn a_reader_crosses_catch_unwind_if_its_source_does() {
    let mut input = Reader::new(&b"1 2"[..]);
    assert_eq!(input.read::<u8>(), 1);
    assert_eq!(catch_unwind(|| input.unexpected("2").line()).ok(), Some(1));
    assert_eq!(catch_unwind(move || input.read::<u8>()).ok(), Some(2));
}
