//! Asking a chip where its tables came from.

use std::fmt;

use permafrost_hdl::board::{Board, Fpga};
use permafrost_hdl::protocol::tables as wire;
use permafrost_hdl::protocol::{Opcode, Status};

use super::{Chip, Error};

/// How a chip got the tables that it searches with. A simulated one says what its board would.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableSource {
    /// It loaded them from its flash.
    Flash,
    /// A host sent them.
    Host {
        /// It should have loaded them from its flash.
        flash_failed: bool,
    },
    /// It has none, and waits for a host to send them.
    Missing {
        /// It should have loaded them from its flash.
        flash_failed: bool,
    },
    /// Any that it needs are a part of the image, or it builds them by itself.
    Built,
    /// It has them, but an image of release 0.1 does not say from where.
    Unknown,
}

impl TableSource {
    /// `flash`, `host`, `missing` or `built`, if it is known.
    pub fn name(self) -> Option<&'static str> {
        match self {
            TableSource::Flash => Some("flash"),
            TableSource::Host { .. } => Some("host"),
            TableSource::Missing { .. } => Some("missing"),
            TableSource::Built => Some("built"),
            TableSource::Unknown => None,
        }
    }

    /// Whether the chip should have loaded them from its flash, and did not. It then needs a PC.
    pub fn flash_failed(self) -> bool {
        matches!(
            self,
            TableSource::Host { flash_failed: true } | TableSource::Missing { flash_failed: true }
        )
    }
}

impl fmt::Display for TableSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            TableSource::Flash => "loaded from the flash",
            TableSource::Host { .. } => "sent by a host",
            TableSource::Missing { flash_failed: true } => "missing",
            TableSource::Missing { .. } => {
                "missing until a host sends them, before its first search"
            }
            TableSource::Built => "built by the chip, or a part of its image",
            TableSource::Unknown => "loaded, but this image is too old to say from where",
        })?;
        if self.flash_failed() {
            f.write_str(
                ": the chip did not load them from its flash, so it cannot search without a PC; \
                 check the flash's pins with `permafrost board show`, and flash it again",
            )?;
        }
        Ok(())
    }
}

impl Chip {
    /// Asks where the chip's tables came from. It waits while they load, and sends none.
    pub fn table_source(&mut self) -> Result<TableSource, Error> {
        let Some(puzzle) = self.identity().puzzles.first() else { return Ok(TableSource::Built) };
        self.source_of(wire::opcode(puzzle.engine))
    }

    pub(super) fn source_of(&mut self, opcode: Opcode) -> Result<TableSource, Error> {
        let is_present = self.query(opcode, &[])?.status == Some(Status::Done);
        let flags = match self.query(opcode, &wire::ASK_SOURCE) {
            Ok(reply) => reply.payload.first().copied(),
            Err(Error::Refused(_)) => None,
            Err(error) => return Err(error),
        };
        let Some(flags) = flags else {
            return Ok(inferred(Board::named(&self.identity().board), is_present));
        };
        let has = |flag| flags & flag != 0;
        let flash_failed = has(wire::READS_FLASH);
        Ok(match has(wire::PRESENT) {
            false => TableSource::Missing { flash_failed },
            true if has(wire::BUILT_IN) => TableSource::Built,
            true if has(wire::FROM_FLASH) => TableSource::Flash,
            true => TableSource::Host { flash_failed },
        })
    }
}

/// What its board's name tells of an image that cannot be asked.
fn inferred(board: Option<&Board>, is_present: bool) -> TableSource {
    match board {
        _ if !is_present => {
            TableSource::Missing { flash_failed: board.is_some_and(Board::reads_flash) }
        }
        Some(board) if board.fpga != Fpga::Up5k => TableSource::Built,
        Some(board) if !board.reads_flash() => TableSource::Host { flash_failed: false },
        _ => TableSource::Unknown,
    }
}
