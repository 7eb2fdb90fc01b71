//! Tables that the host has to send.

use std::sync::Arc;

use permafrost::Chip;
use permafrost_hdl::board::Board;
use permafrost_hdl::design::Design;
use permafrost_hdl::{peek::Peek, tables::Tables};
use permafrost_sim::{SimulatedBoard, Simulator};

use crate::wire::{Wire, recording_progress};

const ENGINE: u8 = Peek::ROW.0 >> 4;

fn tables(rows: u16, step: u16) -> Tables {
    Tables::new([0, 1, 2, 3].map(|k| (0..rows).map(|row| row.wrapping_mul(step) ^ k).collect()))
}

fn power_up(board: &str, tables: &Tables, simulator: Simulator, flash: &[u8]) -> Wire {
    let board = Board::named(board).unwrap();
    let design = Design::of(board, 12_000_000, vec![Arc::new(Peek(tables.clone()))]).unwrap();
    Wire::to(SimulatedBoard::power_up(&design, simulator, None, flash).unwrap())
}

#[test]
fn only_the_right_tables_are_taken_and_only_once() {
    let (right, wrong) = (tables(100, 77), tables(100, 79));
    let wire = power_up("upduino", &right, Simulator::RustHdl, &[]);
    wire.add_noise(300, 1);
    let (watch, reports) = recording_progress();
    let mut chip = Chip::connect_watched(wire.clone(), &watch).unwrap();
    let refusal = chip.provide_tables(ENGINE, || Ok(wrong.image())).unwrap_err();
    assert!(refusal.to_string().contains("permafrost flash"), "{refusal}");

    chip.provide_tables(ENGINE, || Ok(right.image())).unwrap();
    assert!(chip.retries() > 0 && reports.lock().unwrap().last().unwrap().1 == 101);
    wire.connect().provide_tables(ENGINE, || panic!("they were sent")).unwrap();
}

#[cfg(feature = "tool-tests")]
#[test]
fn all_of_the_spram_is_filled_from_the_flash_or_else_by_the_host() {
    let tables = tables(16_384, 40_503);
    for (flash, within) in [(tables.after(&[]), 0.2), (Vec::new(), 0.8)] {
        let wire = power_up("icebreaker", &tables, Simulator::Verilator, &flash);
        let (mut chip, mut sent) = (wire.connect(), false);
        let lend = || {
            sent = true;
            Ok(tables.image())
        };
        chip.provide_tables(ENGINE, lend).unwrap();
        println!("ready {:?} after power-up", chip.elapsed());
        assert!(chip.elapsed().as_secs_f64() < within && sent == flash.is_empty());
        assert!(wire.board().spram_image() == Some(tables.spram()));
    }
}
