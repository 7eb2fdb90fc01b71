//! Skipping the UART's waits changes nothing at the pins.

use permafrost_hdl::board::Board;
use permafrost_hdl::design::Design;
use permafrost_hdl::protocol::{EngineKind, Opcode, line};
use permafrost_sim::Simulator;
use permafrost_sim::testbench::Setup;

/// Three requests from a host that is 1% fast: the replies, the cycles, and those skipped.
fn converse(setup: Setup, baud: u32) -> (Vec<u8>, u64, u64) {
    let design = Design::new(Board::named("icebreaker").unwrap(), baud, &[EngineKind::Line]);
    let outcome = setup.with_session(&design, |session| {
        session.board.set_host_baud(1.01 * f64::from(baud));
        let mut replies = session.ask(line::MOVE, &[0, 1])?.payload;
        replies.extend(session.ask(line::SOLVE_REGISTER, &[])?.payload);
        replies.extend(session.ask(Opcode::COUNTERS, &[0x00, 0xff, 0x55, 0x7e])?.payload);
        Ok((replies, session.board.cycles(), session.board.skipped_cycles()))
    });
    outcome.unwrap()
}

const BLOCKS: Setup = Setup { simulator: Simulator::RustHdl, vcd: None };

#[test]
fn a_slow_link_takes_few_more_steps_than_the_fastest() {
    let (replies, fastest, _) = converse(BLOCKS, 12_000_000);
    let (slow_replies, cycles, skipped) = converse(BLOCKS, 9_600);
    assert_eq!(slow_replies, replies);
    assert!(cycles - skipped < 3 * fastest, "{} steps against {fastest}", cycles - skipped);
}

#[cfg(feature = "tool-tests")]
#[test]
fn verilator_takes_the_same_cycles_one_by_one() {
    let (replies, cycles, skipped) = converse(BLOCKS, 250_000);
    let verilator = Setup { simulator: Simulator::Verilator, vcd: None };
    assert!(skipped > cycles / 2);
    assert_eq!(converse(verilator, 250_000), (replies, cycles, 0));
}
