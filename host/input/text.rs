//! From a file or a pipe to text whose lines end in `\n`, as it arrives.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::{iter, mem};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Decoder;

use crate::Error;

/// The most that is held at once: one line of a list, or a file that is read whole.
const MAX_BYTES: usize = 128 << 20;
/// The most of a path that a message quotes.
const MAX_NAME: usize = 400;
const READ_BYTES: usize = 256 << 10;

/// A file, or standard input.
pub struct Text {
    /// What to call it in a message.
    pub name: String,
    /// The length in bytes, unless it is a stream.
    pub size: Option<u64>,
    /// The bytes read so far.
    pub position: u64,
    pub interactive: bool,
    source: Box<dyn Read + Send>,
    buffer: Vec<u8>,
    /// The text of `buffer`.
    decoded: String,
    /// `None` while all is ASCII, which tells nothing of the encoding.
    decoder: Option<Decoder>,
    ended: bool,
    /// Decoded, but not yet handed out.
    pending: String,
    /// How many `\r` the text so far ends in.
    returns: usize,
}

impl Text {
    /// Opens a file; `-` is standard input.
    pub fn open(path: &Path) -> Result<Text, Error> {
        if path == Path::new("-") {
            let interactive = io::stdin().is_terminal();
            return Ok(Text { interactive, ..Text::new("standard input", io::stdin()) });
        }
        let name = path.to_string_lossy().replace(char::is_control, "?");
        let name = String::from_iter(name.chars().take(MAX_NAME));
        let file = File::open(path).map_err(|error| unreadable(&name, error))?;
        let size = file.metadata().ok().filter(|about| about.is_file());
        Ok(Text { size: size.map(|about| about.len()), ..Text::new(&name, file) })
    }

    pub fn new(name: &str, source: impl Read + Send + 'static) -> Text {
        Text {
            name: name.to_owned(),
            size: None,
            position: 0,
            interactive: false,
            source: Box::new(source),
            buffer: vec![0; READ_BYTES],
            decoded: String::new(),
            decoder: None,
            ended: false,
            pending: String::new(),
            returns: 0,
        }
    }

    /// The whole lines that are ready, waiting only while there is none. `None` at the end.
    pub fn lines(&mut self) -> Result<Option<String>, Error> {
        while !self.ended {
            let searched = self.pending.len();
            self.read_more("a line")?;
            if let Some(last) = self.pending[searched..].rfind('\n') {
                let rest = self.pending.split_off(searched + last + 1);
                return Ok(Some(mem::replace(&mut self.pending, rest)));
            }
        }
        Ok(Some(mem::take(&mut self.pending)).filter(|last| !last.is_empty()))
    }

    /// `start`, followed by all the remaining text.
    pub fn rest(&mut self, start: String) -> Result<String, Error> {
        self.pending = start + &self.pending;
        while !self.ended {
            self.read_more("this kind of file")?;
        }
        Ok(mem::take(&mut self.pending))
    }

    /// The one answer to whatever is not plain text.
    pub fn not_text(&self) -> Error {
        Error::bad_input(format_args!("{} is not plain text; save it as UTF-8 text", self.name))
    }

    fn read_more(&mut self, held: &str) -> Result<(), Error> {
        let length = match self.source.read(&mut self.buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            read => read.map_err(|error| unreadable(&self.name, error))?,
        };
        self.position += length as u64;
        self.ended = length == 0;
        let mut fresh = mem::take(&mut self.decoded);
        decode(&mut self.decoder, &self.buffer[..length], &mut fresh)
            .ok_or_else(|| self.not_text())?;
        self.append(&fresh);
        self.decoded = fresh;
        if self.pending.len() > MAX_BYTES {
            let (name, limit) = (&self.name, MAX_BYTES >> 20);
            return Err(Error::bad_input(format!("{name}: {held} may be at most {limit} MiB")));
        }
        Ok(())
    }

    /// A `\r` ends its line at once, so that nobody waits to see whether `\n` follows. If it does,
    /// all the `\r` before it were that one line end: Python's csv writes two on Windows.
    fn append(&mut self, fresh: &str) {
        for piece in fresh.split_inclusive('\r') {
            let mut line = piece.trim_end_matches('\r');
            if self.returns > 0 && !line.is_empty() {
                match line.strip_prefix('\n') {
                    Some(rest) => line = rest,
                    None => self.pending.extend(iter::repeat_n('\n', self.returns - 1)),
                }
                self.returns = 0;
            }
            self.pending.push_str(line);
            if piece.ends_with('\r') {
                self.pending.extend((self.returns == 0).then_some('\n'));
                self.returns += 1;
            }
        }
    }
}

/// Makes `text` that of the next bytes, of which there are none at the end. `None` if they are not text.
fn decode(settled: &mut Option<Decoder>, bytes: &[u8], text: &mut String) -> Option<()> {
    let telling = settled.is_some() || !bytes.is_ascii();
    let guessed = || {
        // Moves are no language, so the detector needs hints: a curly prime and a space, which
        // no double-byte encoding can hold, and a domain where Windows-1252 is at home.
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed("’ ".as_bytes(), false);
        detector.feed(if telling { bytes } else { &[] }, false);
        detector.guess(Some(b"uk"), Utf8Detection::Allow).new_decoder()
    };
    let mut decoder = settled.take().unwrap_or_else(guessed);
    text.clear();
    text.reserve(decoder.max_utf8_buffer_length(bytes.len())?);
    let (.., malformed) = decoder.decode_to_string(bytes, text, bytes.is_empty());
    *settled = telling.then_some(decoder);
    (!malformed && !text.contains('\0')).then_some(())
}

fn unreadable(name: &str, error: io::Error) -> Error {
    Error::bad_input(format_args!("cannot read {name}: {error}"))
}
