use std::io::{self, Cursor, Read};

use permafrost_puzzles::cube2::CubeParser;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// Hands out at most so many bytes a read, as a slow pipe would.
struct Trickle(Cursor<Vec<u8>>, usize);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

fn file(bytes: impl Into<Vec<u8>>, step: usize) -> Text {
    Text::new("the file", Trickle(Cursor::new(bytes.into()), step))
}

#[test]
fn every_saving_gives_the_same_text() {
    let text = "R’ U\r\n\r\nF\r\rU2\r\r\nR";
    let marked = format!("\u{feff}{text}");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    let savings: [Vec<u8>; 4] =
        [text.into(), marked.as_str().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)];
    for (bytes, step) in itertools::iproduct!(savings, [1, 2, 3, 1000]) {
        let read = file(bytes.clone(), step).rest(String::new()).unwrap();
        assert_eq!(read, "R’ U\n\nF\n\nU2\nR", "{bytes:?} by {step}");
    }
}

#[test]
fn windows_1252_is_read_however_late_it_shows() {
    let lines = [
        "R´ U´ F2\nF´ R U´",
        "F’",
        "R’U’F’",
        "R\u{a0}U\u{a0}F",
        "R´ U²",
        "• R U",
        "Übung – März\nR’",
        "1\u{a0}0",
    ];
    for (line, before) in itertools::iproduct!(lines, [0, 200_000]) {
        let text = format!("{}{line}\n", "R\n".repeat(before));
        let (bytes, ..) = encoding_rs::WINDOWS_1252.encode(&text);
        let saved = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&saved, bytes).unwrap();
        let read = read_text(saved.path()).unwrap();
        assert_eq!(read[2 * before..], text[2 * before..]);
    }
}

#[test]
fn what_is_not_text_gets_one_message() {
    for bytes in [&b"\x1f\x8b\x08\0"[..], b"\xff\xfe\0\0R\0\0\0", b"R\0\n\0", b"{\\rtf1 R}"] {
        let error =
            Entries::new(file(bytes, 100), line::Lines::default(), &Watch::default()).next();
        assert!(error.unwrap().unwrap_err().to_string().ends_with("save it as UTF-8 text"));
    }
}

#[test]
fn an_endless_line_is_refused() {
    let error = Text::new("the file", io::repeat(b'R')).lines().unwrap_err();
    assert_eq!(error.to_string(), "the file: a line may be at most 128 MiB");
}

const PIECES: &str = r#"(1\.|E2|3\.45|R’|UUUU|Round|[:;,"@#{}\[\] \t\n\u{a0}-]|\PC){0,12}"#;

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn every_entry_has_a_line_of_the_file(start in "|id;scramble\n|\\[\"", rest in PIECES) {
        let text = start + &rest;
        let parse = |text: &str| Ok(CubeParser::default().parse(text)?);
        let cubes = Twisty::new("2x2x2", None, parse);
        for entry in Entries::new(file(&*text, 7), cubes, &Watch::default()).flatten().flatten() {
            prop_assert!((1..=text.lines().count()).contains(&entry.origin.line.unwrap()));
        }
    }
}
