//! Frames as the host writes and reads them.

use crc::{Algorithm, Crc};

use super::{Opcode, Status};

/// Ends a frame.
pub const FLAG: u8 = 0x7e;
/// Precedes a data byte that would be a flag or an escape. Two in a row are a heartbeat.
pub const ESCAPE: u8 = 0x7d;
/// XORed into the byte after an escape.
pub const ESCAPE_MASK: u8 = 0x20;
/// The checksum: the CRC-32 of Ethernet and zlib.
pub const CRC: Algorithm<u32> = crc::CRC_32_ISO_HDLC;

static CHECKSUM: Crc<u32> = Crc::<u32>::new(&CRC);

/// No reply is longer, so a decoder's memory is bounded whatever arrives.
const MAX_REPLY: usize = 4096;

/// A frame from the host.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// Comes back in the reply. The same number twice running marks a repeat.
    pub sequence: u8,
    /// What to do.
    pub opcode: Opcode,
    /// At most [`MAX_PAYLOAD`](super::MAX_PAYLOAD) bytes.
    pub payload: &'a [u8],
}

impl Request<'_> {
    /// Bytes of the chip's buffer that a request holds besides its payload.
    pub const HEADER: usize = 3;

    /// The bytes on the wire. The leading flag ends any garbage that the chip has collected.
    pub fn encode(&self) -> Vec<u8> {
        let length = u8::try_from(self.payload.len()).expect("a payload fits its length byte");
        let mut body = vec![length, self.sequence, self.opcode.0];
        body.extend(self.payload);
        body.extend(CHECKSUM.checksum(&body).to_le_bytes());

        let mut wire = vec![FLAG];
        for byte in body {
            match byte {
                FLAG | ESCAPE => wire.extend([ESCAPE, byte ^ ESCAPE_MASK]),
                _ => wire.push(byte),
            }
        }
        wire.push(FLAG);
        wire
    }
}

/// A frame from the chip.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    /// The request's sequence number.
    pub sequence: u8,
    /// The answer.
    pub payload: Vec<u8>,
    /// Clock cycles for which the engine computed.
    pub cycles: u32,
    /// How the request ended, unless the code is from a later release.
    pub status: Option<Status>,
}

impl Reply {
    fn parse(frame: &[u8]) -> Option<Reply> {
        let (checked, &crc) = frame.split_last_chunk()?;
        let (&length, counted) = checked.split_last()?;
        let (&status, rest) = counted.split_last()?;
        let (rest, &cycles) = rest.split_last_chunk()?;
        let (&sequence, payload) = rest.split_first()?;
        let intact = usize::from(length) == counted.len() % 256
            && u32::from_le_bytes(crc) == CHECKSUM.checksum(checked);
        intact.then(|| Reply {
            sequence,
            payload: payload.to_vec(),
            cycles: u32::from_le_bytes(cycles),
            status: Status::from_byte(status),
        })
    }
}

/// What a flag from the chip has completed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Received {
    /// A frame that passed its checks.
    Reply(Reply),
    /// Bytes that did not.
    Damaged,
}

/// Finds replies in the bytes from the chip.
#[derive(Default)]
pub struct Decoder {
    frame: Vec<u8>,
    escaped: bool,
    /// Heartbeats seen so far.
    pub heartbeats: u64,
}

impl Decoder {
    /// Takes the next byte.
    pub fn push(&mut self, byte: u8) -> Option<Received> {
        let escaped = std::mem::take(&mut self.escaped);
        match byte {
            FLAG if self.frame.is_empty() => {}
            FLAG => {
                let reply = Reply::parse(&self.frame);
                self.frame.clear();
                return Some(reply.map_or(Received::Damaged, Received::Reply));
            }
            ESCAPE if escaped => self.heartbeats += 1,
            ESCAPE => self.escaped = true,
            _ if self.frame.len() == MAX_REPLY => {}
            _ if escaped => self.frame.push(byte ^ ESCAPE_MASK),
            _ => self.frame.push(byte),
        }
        None
    }
}
