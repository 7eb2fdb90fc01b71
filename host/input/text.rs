//! From a file or a pipe to text whose lines end in `\n`, as it arrives.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek, SeekFrom};
use std::path::Path;
use std::{iter, mem};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, Encoding, UTF_8};
use permafrost_puzzles::message::is_unprintable;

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
    decoder: Decoder,
    ended: bool,
    /// Decoded, but not yet handed out.
    pending: String,
    /// How many `\r` the text so far ends in.
    returns: usize,
}

impl Text {
    /// Opens a file; `-` is standard input.
    pub fn open(path: &Path) -> Result<Text, Error> {
        let is_standard = path == Path::new("-");
        let name = path.to_string_lossy().replace(is_unprintable, "?");
        let name = if is_standard {
            "standard input".into()
        } else {
            String::from_iter(name.chars().take(MAX_NAME))
        };
        let file = if is_standard { standard_input() } else { File::open(path) };
        let mut file = file.map_err(|error| unreadable(&name, error))?;
        if file.metadata().is_ok_and(|about| about.is_file()) {
            let (encoding, size) = survey(&mut file).map_err(|error| unreadable(&name, error))?;
            Ok(Text { size: Some(size), decoder: encoding.new_decoder(), ..Text::new(&name, file) })
        } else if is_standard {
            Ok(Text { interactive: file.is_terminal(), ..Text::new(&name, io::stdin()) })
        } else {
            Ok(Text::new(&name, file))
        }
    }

    /// A stream, which is UTF-8 unless it has a byte order mark.
    pub fn new(name: &str, source: impl Read + Send + 'static) -> Text {
        Text {
            name: name.to_owned(),
            size: None,
            position: 0,
            interactive: false,
            source: Box::new(source),
            buffer: vec![0; READ_BYTES],
            decoded: String::new(),
            decoder: UTF_8.new_decoder(),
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

    fn read_more(&mut self, held: &str) -> Result<(), Error> {
        let length = match self.source.read(&mut self.buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            read => read.map_err(|error| unreadable(&self.name, error))?,
        };
        self.position += length as u64;
        self.ended = length == 0;
        let mut fresh = mem::take(&mut self.decoded);
        fresh.clear();
        fresh.reserve(self.decoder.max_utf8_buffer_length(length).expect("one read is small"));
        // With that much room, all the bytes are taken.
        let _ = self.decoder.decode_to_string(&self.buffer[..length], &mut fresh, self.ended);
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

/// The encoding that `chardetng` finds in the rest of a file, and that rest's length.
fn survey(file: &mut File) -> io::Result<(&'static Encoding, u64)> {
    let (start, mut buffer) = (file.stream_position()?, vec![0; READ_BYTES]);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    loop {
        let length = file.read(&mut buffer)?;
        detector.feed(&buffer[..length], length == 0);
        if length == 0 {
            break;
        }
    }
    let size = file.stream_position()? - start;
    file.seek(SeekFrom::Start(start))?;
    Ok((detector.guess(None, Utf8Detection::Allow), size))
}

/// Standard input, which may be a file that the shell has opened.
fn standard_input() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    handle.map(File::from)
}

fn unreadable(name: &str, error: io::Error) -> Error {
    Error::bad_input(format_args!("cannot read {name}: {error}"))
}
