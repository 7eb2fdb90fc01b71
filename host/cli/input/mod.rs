//! Reading users' files: any common encoding and line ending, whole or as a stream of lines.

mod decode;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::Result;

use super::failure::bad_input;
use decode::Decoder;

/// The longest line of a stream: room for a million moves.
const MAX_LINE_BYTES: usize = 4 << 20;
/// The largest file that is read whole.
const MAX_WHOLE_BYTES: usize = 128 << 20;
const READ_BYTES: usize = 256 << 10;

/// A file, or standard input.
pub struct Input {
    name: String,
    source: Box<dyn Read>,
    size: Option<u64>,
    interactive: bool,
    position: u64,
    buffer: Vec<u8>,
    decoder: Option<Decoder>,
    ended: bool,
    /// Decoded, but not yet handed out.
    pending: String,
    next_line: usize,
    skipping_long_line: bool,
}

/// The whole lines that had arrived when they were asked for.
pub struct Chunk {
    first_line: usize,
    /// `None` stands for one line that was too long to keep.
    text: Option<String>,
}

/// A line without its ending.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    text: Option<&'a str>,
}

impl<'a> Line<'a> {
    /// Fails if the line is over the limit.
    pub fn text(&self) -> Result<&'a str> {
        self.text.ok_or_else(|| {
            let limit = MAX_LINE_BYTES >> 20;
            bad_input(format_args!("a line may be at most {limit} MiB long"))
        })
    }
}

impl Chunk {
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        let kept = self.text.as_deref().unwrap_or_default();
        let too_long = self.text.is_none().then_some(None);
        let texts = kept.split_terminator('\n').map(Some).chain(too_long);
        (self.first_line..).zip(texts).map(|(number, text)| Line { number, text })
    }
}

impl Input {
    /// Opens a file; `-` is standard input.
    pub fn open(path: &Path) -> Result<Input> {
        if path == Path::new("-") {
            let mut input = Input::new("standard input", io::stdin());
            input.interactive = io::stdin().is_terminal();
            return Ok(input);
        }
        let name = path.display();
        let file = File::open(path)
            .map_err(|error| bad_input(format_args!("cannot read {name}: {error}")))?;
        let size = file.metadata().ok().filter(|about| about.is_file());
        Ok(Input { size: size.map(|about| about.len()), ..Input::new(&name.to_string(), file) })
    }

    fn new(name: &str, source: impl Read + 'static) -> Input {
        Input {
            name: name.to_owned(),
            source: Box::new(source),
            size: None,
            interactive: false,
            position: 0,
            buffer: vec![0; READ_BYTES],
            decoder: None,
            ended: false,
            pending: String::new(),
            next_line: 1,
            skipping_long_line: false,
        }
    }

    /// What to call the input in a message.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The length in bytes, unless the input is a stream.
    pub fn size(&self) -> Option<u64> {
        self.size
    }

    /// The bytes read so far.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// Whether someone is typing the input.
    pub fn is_interactive(&self) -> bool {
        self.interactive
    }

    /// The coming text, without consuming it: at least one line that is not blank, if there is one.
    pub fn peek(&mut self) -> Result<&str> {
        while !self.ended
            && self.pending.len() <= MAX_LINE_BYTES
            && !self.pending.trim_start().contains('\n')
        {
            self.read_more()?;
        }
        Ok(&self.pending)
    }

    /// All the remaining text.
    pub fn read_to_end(&mut self) -> Result<String> {
        while !self.ended {
            self.read_more()?;
            if self.pending.len() > MAX_WHOLE_BYTES {
                let (name, limit) = (&self.name, MAX_WHOLE_BYTES >> 20);
                return Err(bad_input(format_args!(
                    "{name} is over {limit} MiB, the limit for this kind of file"
                )));
            }
        }
        Ok(std::mem::take(&mut self.pending))
    }

    /// The lines that are ready, waiting only while there is none. `None` at the end.
    pub fn next_chunk(&mut self) -> Result<Option<Chunk>> {
        let mut searched = 0;
        loop {
            let newline = self.pending[searched..].find('\n').map(|at| searched + at);
            if self.skipping_long_line {
                self.pending.drain(..newline.map_or(self.pending.len(), |at| at + 1));
                self.skipping_long_line = newline.is_none();
                if newline.is_some() {
                    continue;
                }
            } else if newline.unwrap_or(self.pending.len()) > MAX_LINE_BYTES {
                self.skipping_long_line = true;
                return Ok(Some(self.number(None)));
            } else if let Some(last) = newline.and_then(|_| self.pending.rfind('\n')) {
                let rest = self.pending.split_off(last + 1);
                let text = std::mem::replace(&mut self.pending, rest);
                return Ok(Some(self.number(Some(text))));
            }
            searched = self.pending.len();
            match (self.ended, self.pending.is_empty()) {
                (false, _) => self.read_more()?,
                (true, false) => self.pending.push('\n'),
                (true, true) => return Ok(None),
            }
        }
    }

    fn number(&mut self, text: Option<String>) -> Chunk {
        let first_line = self.next_line;
        self.next_line += text.as_deref().map_or(1, count_newlines);
        Chunk { first_line, text }
    }

    fn read_more(&mut self) -> Result<()> {
        let mut length = self.read_at(0)?;
        // A byte order mark may arrive in pieces; no line of text is so short without a newline.
        while self.decoder.is_none()
            && !self.ended
            && length < 4
            && !self.buffer[..length].contains(&b'\n')
        {
            length += self.read_at(length)?;
        }
        let bytes = &self.buffer[..length];
        let (decoder, mark) = match self.decoder.take() {
            Some(decoder) => (decoder, 0),
            None => Decoder::recognise(bytes)
                .map_err(|kind| bad_input(format_args!("{} is {kind}", self.name)))?,
        };
        let decoder = self.decoder.insert(decoder);
        decoder.decode(&bytes[mark..], self.ended, &mut self.pending);
        Ok(())
    }

    fn read_at(&mut self, offset: usize) -> Result<usize> {
        loop {
            match self.source.read(&mut self.buffer[offset..]) {
                Ok(length) => {
                    self.position += length as u64;
                    self.ended = length == 0;
                    return Ok(length);
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => {
                    let name = &self.name;
                    return Err(bad_input(format_args!("cannot read {name}: {error}")));
                }
            }
        }
    }
}

/// Sums in bytes, which the compiler adds many at a time.
fn count_newlines(text: &str) -> usize {
    let in_block = |block: &[u8]| block.iter().map(|&b| u8::from(b == b'\n')).sum::<u8>();
    let blocks = text.as_bytes().chunks(128);
    blocks.map(|block| usize::from(in_block(block))).sum()
}
