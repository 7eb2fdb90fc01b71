//! From bytes in any common encoding to text whose lines end in `\n`.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How files that are not text begin, and what to tell the user about them.
const NOT_TEXT: [(&[u8], &str); 8] = [
    (b"\xff\xfe\0\0", "UTF-32; save it as UTF-8"),
    (b"\0\0\xfe\xff", "UTF-32; save it as UTF-8"),
    (b"\x1f\x8b", "compressed with gzip; unpack it first"),
    (b"\xfd7zXZ", "compressed with xz; unpack it first"),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd; unpack it first"),
    (b"PK\x03\x04", "a zip archive or an office document; unpack it, or save it as plain text"),
    (b"%PDF-", "a PDF; save it as plain text"),
    (b"{\\rtf", "rich text; save it as plain text"),
];

pub struct Decoder {
    /// `None` for 8-bit text: UTF-8, with any bytes that are not UTF-8 read as Windows-1252.
    utf16: Option<encoding_rs::Decoder>,
    /// The start of a UTF-8 character whose end has not arrived.
    incomplete: Vec<u8>,
    after_carriage_return: bool,
}

impl Decoder {
    /// A decoder for the file that begins with `start`, and the length of its byte order mark.
    /// The error says what the file is instead.
    pub fn recognise(start: &[u8]) -> Result<(Decoder, usize), &'static str> {
        if let Some((_, kind)) = NOT_TEXT.iter().find(|(magic, _)| start.starts_with(magic)) {
            return Err(kind);
        }
        let is_zero = |index| start.get(index) == Some(&0);
        let unmarked = match [0, 1, 2, 3].map(is_zero) {
            [false, true, false, _] => UTF_16LE,
            [true, false, _, false] => UTF_16BE,
            _ => UTF_8,
        };
        let (encoding, mark) = Encoding::for_bom(start).unwrap_or((unmarked, 0));
        if encoding == UTF_8 && start.iter().take(16).any(|&byte| byte == 0) {
            return Err("binary data, not text");
        }
        let decoder = Decoder {
            utf16: (encoding != UTF_8).then(|| encoding.new_decoder_without_bom_handling()),
            incomplete: Vec::new(),
            after_carriage_return: false,
        };
        Ok((decoder, mark))
    }

    /// Appends the text of the next `bytes`. At the end of the file, `last` flushes what is left.
    pub fn decode(&mut self, bytes: &[u8], last: bool, text: &mut String) {
        let start = text.len();
        if let Some(utf16) = &mut self.utf16 {
            text.reserve(utf16.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
            let _ = utf16.decode_to_string(bytes, text, last);
        } else if let (true, Ok(valid)) = (self.incomplete.is_empty(), str::from_utf8(bytes)) {
            text.push_str(valid);
        } else {
            self.decode_mixed(bytes, last, text);
        }
        if self.after_carriage_return || text[start..].contains('\r') {
            let fresh = text.split_off(start);
            self.append_with_newlines(&fresh, text);
        }
    }

    fn decode_mixed(&mut self, bytes: &[u8], last: bool, text: &mut String) {
        let bytes = [&std::mem::take(&mut self.incomplete), bytes].concat();
        let mut pieces = bytes.utf8_chunks().peekable();
        while let Some(piece) = pieces.next() {
            text.push_str(piece.valid());
            if pieces.peek().is_none() && !last {
                self.incomplete = piece.invalid().to_vec();
            } else {
                text.push_str(&WINDOWS_1252.decode_without_bom_handling(piece.invalid()).0);
            }
        }
    }

    /// A `\r` ends its line at once, so that nobody waits to see whether `\n` follows.
    fn append_with_newlines(&mut self, fresh: &str, text: &mut String) {
        for piece in fresh.split_inclusive('\r') {
            let second_half = piece.strip_prefix('\n');
            let piece = second_half.filter(|_| self.after_carriage_return).unwrap_or(piece);
            self.after_carriage_return = piece.ends_with('\r');
            text.push_str(piece.trim_end_matches('\r'));
            if self.after_carriage_return {
                text.push('\n');
            }
        }
    }
}
