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
    /// The engines that were made for one puzzle each.
    pub puzzles: Vec<HeldPuzzle>,
}

/// An engine that was made for one puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HeldPuzzle {
    /// The high nibble of its opcodes.
    pub engine: u8,
    /// Tells this puzzle, with its moves, goal and tables, from any other.
    pub hash: u64,
    /// The start of its name, in printable ASCII.
    pub name: String,
}

impl HeldPuzzle {
    pub(crate) fn new(engine: u8, hash: u64, name: &str) -> HeldPuzzle {
        let printable = |c: char| if matches!(c, ' '..='~') { c } else { '?' };
        HeldPuzzle { engine, hash, name: name.chars().take(24).map(printable).collect() }
    }

    fn encode(&self) -> Vec<u8> {
        let name = self.name.as_bytes();
        [&self.hash.to_le_bytes()[..], &[name.len() as u8], name].concat()
    }

    fn take(engine: u8, bytes: &mut &[u8]) -> Option<HeldPuzzle> {
        let hash = u64::from_le_bytes(bytes.split_off(..8)?.try_into().ok()?);
        let length = usize::from(*bytes.split_off_first()?);
        Some(HeldPuzzle::new(engine, hash, &String::from_utf8_lossy(bytes.split_off(..length)?)))
    }
}

impl Identity {
    pub(crate) fn encode(&self) -> Vec<u8> {
        let built_in = self.engines.iter().map(|&kind| kind as u8);
        let engines: u16 =
            built_in.chain(self.puzzles.iter().map(|p| p.engine)).map(|n| 1 << n).sum();
        [
            &[self.protocol][..],
            &self.build_id.0.to_le_bytes(),
            &self.clock_hz.to_le_bytes(),
            &self.baud.to_le_bytes(),
            &self.buffer_bytes.to_le_bytes(),
            &engines.to_le_bytes(),
            &[self.board.len() as u8],
            self.board.as_bytes(),
            &self.puzzles.iter().flat_map(HeldPuzzle::encode).collect::<Vec<u8>>(),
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
        let (board, mut bytes) = bytes.split_at_checked(name_length.into())?;
        let present = |number: u8| u16::from_le_bytes(engines) >> number & 1 == 1;
        let others = (EngineKind::ALL.len() as u8 + 1..16).filter(|&number| present(number));
        Some(Identity {
            protocol,
            build_id: BuildId(u32::from_le_bytes(build_id)),
            board: board.escape_ascii().to_string(),
            clock_hz: u32::from_le_bytes(clock_hz),
            baud: u32::from_le_bytes(baud),
            buffer_bytes: u16::from_le_bytes(buffer_bytes),
            engines: EngineKind::ALL.iter().copied().filter(|&kind| present(kind as u8)).collect(),
            puzzles: others.map_while(|number| HeldPuzzle::take(number, &mut bytes)).collect(),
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
