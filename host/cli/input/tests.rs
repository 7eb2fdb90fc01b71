use std::io::Cursor;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// Hands out at most `step` bytes a read, as a slow pipe would.
struct Trickle {
    bytes: Cursor<Vec<u8>>,
    step: usize,
}

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.step);
        self.bytes.read(&mut buffer[..length])
    }
}

fn lines(bytes: impl Into<Vec<u8>>, step: usize) -> Result<Vec<String>> {
    let bytes = Cursor::new(bytes.into());
    let mut input = Input::new("the file", Trickle { bytes, step });
    let mut lines = Vec::new();
    while let Some(chunk) = input.next_chunk()? {
        for line in chunk.lines() {
            assert_eq!(line.number, lines.len() + 1);
            lines.push(line.text().unwrap_or("too long").to_owned());
        }
    }
    Ok(lines)
}

#[test]
fn every_saving_gives_the_same_lines() {
    let text = "R’ U\r\n\r\nF\rU2\nR";
    let marked = format!("\u{feff}{text}");
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let savings: [Vec<u8>; 7] = [
        text.into(),
        marked.as_str().into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(text, u16::to_le_bytes),
        utf16(text, u16::to_be_bytes),
        b"R\x92 U\r\n\r\nF\rU2\nR".into(),
    ];
    for bytes in savings {
        for step in [1, 2, 3, 1000] {
            let lines = lines(bytes.clone(), step).unwrap();
            assert_eq!(lines, ["R’ U", "", "F", "U2", "R"], "{bytes:?} by {step}");
        }
    }
}

#[test]
fn an_overlong_line_spoils_only_itself() {
    let text = format!("R\n{}\nU\n", "F".repeat(2 * MAX_LINE_BYTES));
    assert_eq!(lines(text, usize::MAX).unwrap(), ["R", "too long", "U"]);
}

#[test]
fn other_files_are_named() {
    let refusal = |bytes: &[u8]| lines(bytes, 100).unwrap_err().to_string();
    assert!(refusal(b"\x1f\x8b\x08\0").contains("gzip"));
    assert!(refusal(b"\xff\xfe\0\0R\0\0\0").contains("UTF-32"));
    assert!(refusal(&[0; 64]).contains("binary"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn the_size_of_reads_changes_nothing(tail in any::<Vec<u8>>(), step in 1..9usize) {
        let bytes = [b"some plain text first".as_slice(), &tail].concat();
        prop_assert_eq!(lines(bytes.clone(), step).unwrap(), lines(bytes, 1000).unwrap());
    }
}
