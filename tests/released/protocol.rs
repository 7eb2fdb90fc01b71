//! Both ends against `protocol-1.txt`, the bytes of the first release's host and gateware.

use std::io;
use std::time::Duration;

use crc::{CRC_32_ISO_HDLC, Crc};
use permafrost::{EngineKind, Identity, Solver, Transport};
use permafrost_hdl::board::Board;
use permafrost_hdl::design::Design;
use permafrost_hdl::protocol::{Decoder, Opcode, Received, Reply, Request};
use permafrost_sim::{SimulatedBoard, Simulator};

const FLAG: u8 = 0x7e;
const ESCAPE: u8 = 0x7d;
/// The link's own opcodes, which a host may send at any time.
const LAST_OF_THE_LINK: u8 = 0x0f;

/// Each request and its reply, as on the wire.
fn recording() -> Vec<[Vec<u8>; 2]> {
    let bytes = |hex: &str| {
        let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
        (0..hex.len()).step_by(2).map(byte).collect()
    };
    let rows = include_str!("protocol-1.txt").lines().filter(|row| !row.starts_with('#'));
    rows.map(|row| <[&str; 2]>::from(row.split_once(' ').unwrap()).map(bytes)).collect()
}

fn unframed(frame: &[u8]) -> Vec<u8> {
    let mut bytes = frame.iter().copied().filter(|&byte| byte != FLAG);
    let next = || match bytes.next()? {
        ESCAPE => bytes.next().map(|byte| byte ^ 0x20),
        byte => Some(byte),
    };
    std::iter::from_fn(next).collect()
}

fn reply_in(bytes: &[u8]) -> Option<Reply> {
    let mut decoder = Decoder::default();
    match bytes.iter().find_map(|&byte| decoder.push(byte))? {
        Received::Reply(reply) => Some(reply),
        Received::Damaged => panic!("damaged: {bytes:02x?}"),
    }
}

#[test]
fn the_gateware_answers_a_released_host() {
    let design = Design::fastest(Board::named("icebreaker").unwrap(), EngineKind::ALL);
    let mut board = SimulatedBoard::start(&design, Simulator::RustHdl, None).unwrap();
    for [request, recorded] in recording() {
        let (mut bytes, mut expected) = (Vec::new(), reply_in(&recorded).unwrap());
        board.send(&request);
        while reply_in(&bytes).is_none() {
            assert!(board.elapsed() < Duration::from_millis(20), "no reply to {request:02x?}");
            board.receive(&mut bytes, Duration::from_micros(100));
        }
        let reply = reply_in(&bytes).unwrap();
        match unframed(&request)[..] {
            [nonce, _, 0, ..] => {
                let identity = |reply: &Reply| Identity::decode(&reply.payload[nonce.into()..]);
                let (now, mut then) = (identity(&reply).unwrap(), identity(&expected).unwrap());
                then.build_id = now.build_id;
                assert_eq!(now, then);
            }
            // Only a later host sends the link's other opcodes.
            [_, _, 2..=LAST_OF_THE_LINK, ..] => {}
            _ => {
                assert!(reply.cycles <= expected.cycles, "{request:02x?} has become slower");
                expected.cycles = reply.cycles;
                assert_eq!(reply, expected, "{request:02x?}");
            }
        }
    }
}

/// A board that knows only the recorded requests.
struct ReleasedBoard {
    unused: Vec<[Vec<u8>; 2]>,
    replies: Vec<u8>,
    elapsed: Duration,
}

impl Transport for ReleasedBoard {
    fn send(&mut self, frame: &[u8]) -> io::Result<()> {
        let [_, sequence, opcode, ref payload @ .., _, _, _, _] = unframed(frame)[..] else {
            panic!("not a request: {frame:02x?}");
        };
        let is_same = |[recorded, _]: &[Vec<u8>; 2]| {
            let (sequence, opcode) = (unframed(recorded)[1], Opcode(opcode));
            opcode == Opcode::IDENTIFY
                || Request { sequence, opcode, payload }.encode() == *recorded
        };
        let at = self.unused.iter().position(is_same).expect("the release knew this request");
        let reply = reply_in(&self.unused[at][1]).unwrap();
        let mut body = [&[sequence][..], &reply.payload, &reply.cycles.to_le_bytes()].concat();
        match opcode {
            0 => _ = body.splice(1..5, payload.iter().copied()),
            1..=LAST_OF_THE_LINK => {}
            _ => _ = self.unused.remove(at),
        }
        body.extend([reply.status.unwrap() as u8, (body.len() + 1) as u8]);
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

#[test]
fn the_host_drives_a_released_board() {
    let board = ReleasedBoard { unused: recording(), replies: Vec::new(), elapsed: Duration::ZERO };
    super::session::built_in(&mut Solver::over(board).unwrap()).unwrap();
}
