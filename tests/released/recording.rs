//! Recorded exchanges, and a board that plays them back.

use std::io;
use std::time::Duration;

use crc::{CRC_32_ISO_HDLC, CRC_64_XZ, Crc};
use permafrost::{Chip, Solver, Transport, Watch};
use permafrost_hdl::protocol::cube3;
use permafrost_hdl::protocol::{Decoder, Opcode, Received, Reply, Request, Status};

const FLAG: u8 = 0x7e;
const ESCAPE: u8 = 0x7d;
/// The link's own opcodes, which a host may send at any time.
pub const LAST_OF_THE_LINK: u8 = 0x0f;
/// The low nibble of the opcode that sends tables.
const TABLES: u8 = 0x0f;
const ROW_BYTES: usize = 8;

/// One released image.
pub struct Recording {
    text: &'static str,
    /// The length and the CRC-64/XZ of the table image that the release sent it.
    tables: Option<(usize, u64)>,
}

pub const BUILT_IN: Recording = Recording { text: include_str!("protocol-1.txt"), tables: None };
pub const HX1K: Recording = Recording { text: include_str!("protocol-1-hx1k.txt"), tables: None };
pub const SKEWB: Recording = Recording {
    text: include_str!("protocol-1-skewb.txt"),
    tables: Some((131_080, 0x474e_17f7_1806_6350)),
};
pub const CUBE3: Recording = Recording {
    text: include_str!("protocol-1-3x3x3.txt"),
    tables: Some((120_968, 0x7688_83ea_f445_efac)),
};

impl Recording {
    /// Each request and its reply, as on the wire.
    pub fn exchanges(&self) -> Vec<[Vec<u8>; 2]> {
        let bytes = |hex: &str| {
            let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
            (0..hex.len()).step_by(2).map(byte).collect()
        };
        let rows = self.text.lines().filter(|row| !row.starts_with('#'));
        rows.map(|row| <[&str; 2]>::from(row.split_once(' ').unwrap()).map(bytes)).collect()
    }

    /// Today's host, on a board that knows only the recorded requests and waits for its tables.
    pub fn solver(&self) -> Solver {
        self.watched_solver(&Watch::default())
    }

    pub fn watched_solver(&self, watch: &Watch) -> Solver {
        let (unused, wanted) = (self.exchanges(), self.tables);
        let board = ReleasedBoard { unused, wanted, ..ReleasedBoard::default() };
        Solver::from(Chip::connect_watched(board, watch).unwrap())
    }
}

pub fn unframed(frame: &[u8]) -> Vec<u8> {
    let mut bytes = frame.iter().copied().filter(|&byte| byte != FLAG);
    let next = || match bytes.next()? {
        ESCAPE => bytes.next().map(|byte| byte ^ 0x20),
        byte => Some(byte),
    };
    std::iter::from_fn(next).collect()
}

pub fn reply_in(bytes: &[u8]) -> Option<Reply> {
    let mut decoder = Decoder::default();
    match bytes.iter().find_map(|&byte| decoder.push(byte))? {
        Received::Reply(reply) => Some(reply),
        Received::Damaged => panic!("damaged: {bytes:02x?}"),
    }
}

#[derive(Default)]
struct ReleasedBoard {
    unused: Vec<[Vec<u8>; 2]>,
    /// The tables that it lacks, and what has come of them.
    wanted: Option<(usize, u64)>,
    received: Vec<u8>,
    replies: Vec<u8>,
    elapsed: Duration,
}

impl ReleasedBoard {
    /// A chip takes no other tables than those whose CRC it was built with.
    fn take_rows(&mut self, payload: &[u8]) -> (Status, Vec<u8>) {
        let Some((length, crc)) = self.wanted else { return (Status::Done, Vec::new()) };
        self.received.extend(payload.iter().skip(2));
        if self.received.len() < length {
            return (
                Status::NoTables,
                ((self.received.len() / ROW_BYTES) as u16).to_le_bytes().into(),
            );
        }
        assert_eq!(Crc::<u64>::new(&CRC_64_XZ).checksum(&self.received), crc, "other tables");
        self.wanted = None;
        (Status::Done, Vec::new())
    }

    fn recorded(&mut self, opcode: u8, payload: &[u8]) -> Reply {
        let is_same = |[recorded, _]: &[Vec<u8>; 2]| {
            let (sequence, opcode) = (unframed(recorded)[1], Opcode(opcode));
            opcode == Opcode::IDENTIFY
                || Request { sequence, opcode, payload }.encode() == *recorded
        };
        let at = self.unused.iter().position(is_same);
        let at = at.unwrap_or_else(|| panic!("not recorded: {opcode:02x} {payload:02x?}"));
        let mut reply = reply_in(&self.unused[at][1]).unwrap();
        match opcode {
            0 => _ = reply.payload.splice(..4, payload.iter().copied()),
            1..=LAST_OF_THE_LINK => {}
            _ => _ = self.unused.remove(at),
        }
        reply
    }
}

impl Transport for ReleasedBoard {
    fn send(&mut self, frame: &[u8]) -> io::Result<()> {
        let [_, sequence, opcode, ref payload @ .., _, _, _, _] = unframed(frame)[..] else {
            panic!("not a request: {frame:02x?}");
        };
        let (status, payload, cycles) = if opcode > LAST_OF_THE_LINK && opcode & 0xf == TABLES {
            let (status, payload) = self.take_rows(payload);
            (status, payload, 0)
        } else if Opcode(opcode) == cube3::NEXT {
            (Status::NoOperation, Vec::new(), 0)
        } else if Opcode(opcode) == cube3::SOLVE && self.wanted.is_some() {
            (Status::NoTables, vec![0, 0], 0)
        } else {
            assert!(opcode <= LAST_OF_THE_LINK || self.wanted.is_none(), "no tables were sent");
            let Reply { status, payload, cycles, .. } = self.recorded(opcode, payload);
            (status.unwrap(), payload, cycles)
        };
        let mut body = [&[sequence][..], &payload, &cycles.to_le_bytes()].concat();
        body.extend([status as u8, (body.len() + 1) as u8]);
        body.extend(Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(&body).to_le_bytes());
        self.replies.extend(body.into_iter().flat_map(|byte| match byte {
            FLAG | ESCAPE => vec![ESCAPE, byte ^ 0x20],
            _ => vec![byte],
        }));
        self.replies.push(FLAG);
        Ok(())
    }

    fn receive(&mut self, bytes: &mut Vec<u8>, timeout: Duration) -> io::Result<()> {
        self.elapsed += if self.replies.is_empty() { timeout } else { Duration::from_micros(1) };
        bytes.append(&mut self.replies);
        Ok(())
    }

    fn elapsed(&self) -> Duration {
        self.elapsed
    }

    fn baud(&self) -> u32 {
        12_000_000
    }

    fn latency(&self) -> Duration {
        Duration::ZERO
    }
}
