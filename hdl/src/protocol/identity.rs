//! What the link says about itself.

use std::fmt;

use super::EngineKind;

/// A hash of the gateware, with its board, baud rate and engines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuildId(pub u32);

impl fmt::Display for BuildId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08x}", self.0)
    }
}

/// What a chip is and what it holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Identity {
    /// The version of the wire protocol.
    pub protocol: u8,
    /// Tells one image from another.
    pub build_id: BuildId,
    /// The name of the board that the image was built for.
    pub board: String,
    /// The gateware's clock.
    pub clock_hz: u32,
    /// The UART's speed.
    pub baud: u32,
    /// Bytes of unanswered requests that the chip can hold.
    pub buffer_bytes: u16,
    /// The engines in the image, as far as this release knows them.
    pub engines: Vec<EngineKind>,
}

impl Identity {
    pub(crate) fn encode(&self) -> Vec<u8> {
        let engines: u16 = self.engines.iter().map(|&kind| 1 << kind as u8).sum();
        [
            &[self.protocol][..],
            &self.build_id.0.to_le_bytes(),
            &self.clock_hz.to_le_bytes(),
            &self.baud.to_le_bytes(),
            &self.buffer_bytes.to_le_bytes(),
            &engines.to_le_bytes(),
            &[self.board.len() as u8],
            self.board.as_bytes(),
        ]
        .concat()
    }

    /// Reads the payload of a reply. Bytes after the known fields are for later releases.
    #[doc(hidden)]
    pub fn decode(bytes: &[u8]) -> Option<Identity> {
        let (&protocol, bytes) = bytes.split_first()?;
        let (&build_id, bytes) = bytes.split_first_chunk()?;
        let (&clock_hz, bytes) = bytes.split_first_chunk()?;
        let (&baud, bytes) = bytes.split_first_chunk()?;
        let (&buffer_bytes, bytes) = bytes.split_first_chunk()?;
        let (&engines, bytes) = bytes.split_first_chunk()?;
        let (&name_length, bytes) = bytes.split_first()?;
        let present = |kind: &EngineKind| u16::from_le_bytes(engines) >> *kind as u8 & 1 == 1;
        Some(Identity {
            protocol,
            build_id: BuildId(u32::from_le_bytes(build_id)),
            board: bytes.get(..name_length.into())?.escape_ascii().to_string(),
            clock_hz: u32::from_le_bytes(clock_hz),
            baud: u32::from_le_bytes(baud),
            buffer_bytes: u16::from_le_bytes(buffer_bytes),
            engines: EngineKind::ALL.iter().copied().filter(present).collect(),
        })
    }
}

/// Faults that the chip has seen since power-up. Each count stops at 255.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// Bytes without a stop bit: noise, a line break or a wrong baud rate.
    pub framing_errors: u8,
    /// Frames that failed the length check or the CRC.
    pub bad_frames: u8,
    /// Frames dropped because the buffer was full.
    pub overruns: u8,
}

impl Counters {
    /// Reads the payload of a reply. Bytes after the known fields are for later releases.
    #[doc(hidden)]
    pub fn decode(bytes: &[u8]) -> Option<Counters> {
        let &[framing_errors, bad_frames, overruns] = bytes.first_chunk()?;
        Some(Counters { framing_errors, bad_frames, overruns })
    }
}
