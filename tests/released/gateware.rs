//! Today's gateware, on the requests of a released host.

use std::time::Duration;

use permafrost::solve::{Options, Search};
use permafrost::{Design, Device, EngineKind, Identity, Settings};
use permafrost_hdl::protocol::{Reply, cube3};
use permafrost_sim::{SimulatedBoard, Simulator};

use crate::recording::{self, LAST_OF_THE_LINK, Recording, reply_in, unframed};

/// The 3x3x3's reply has a count of nodes between its length and its turns, which may change.
const NODES_LEFT: std::ops::Range<usize> = 2..7;

fn replay(recording: &Recording, design: Design) {
    let mut board = SimulatedBoard::start(&design.at_top_baud(), Simulator::RustHdl, None).unwrap();
    for [request, recorded] in recording.exchanges() {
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
                // A host is told these, and relies on no particular value.
                (then.build_id, then.clock_hz, then.baud) = (now.build_id, now.clock_hz, now.baud);
                assert_eq!(now, then);
            }
            // Only a later host sends the link's other opcodes.
            [_, _, 2..=LAST_OF_THE_LINK, ..] => {}
            [_, _, opcode, ..] if opcode == cube3::SOLVE.0 => {
                expected.payload[NODES_LEFT].copy_from_slice(&reply.payload[NODES_LEFT]);
                assert_eq!((reply.status, reply.payload), (expected.status, expected.payload));
            }
            _ => {
                assert!(reply.cycles <= expected.cycles, "{request:02x?} has become slower");
                expected.cycles = reply.cycles;
                assert_eq!(reply, expected, "{request:02x?}");
            }
        }
    }
}

fn design_of(puzzle: &str) -> Design {
    let search = Search::new(&puzzle.parse().unwrap(), Options::default()).unwrap();
    search.design(&Settings::new(Device::Sim)).unwrap()
}

#[test]
fn the_built_in_engines_answer_a_released_host() {
    replay(&recording::BUILT_IN, Settings::new(Device::Sim).design(EngineKind::ALL).unwrap());
}

#[test]
fn a_compiled_puzzle_answers_a_released_host() {
    replay(&recording::SKEWB, design_of("skewb"));
}

#[test]
fn the_3x3x3_answers_a_released_host() {
    replay(&recording::CUBE3, design_of("3x3x3"));
}
