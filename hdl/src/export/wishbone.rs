//! A core as a Wishbone B4 slave: classic cycles, 32 bits wide, with 32-bit granularity.

use super::registers::{self, MOST_MOVES};
use super::{CorePuzzle, Verdict, solver_core::Core};
use crate::prelude::*;

/// Acknowledges every cycle on its second clock. While a search runs, only `CONTROL` is written.
#[derive(LogicBlock)]
pub struct Wishbone {
    pub clk_i: Signal<In, Clock>,
    pub rst_i: Signal<In, Bit>,
    pub wb_cyc_i: Signal<In, Bit>,
    pub wb_stb_i: Signal<In, Bit>,
    pub wb_we_i: Signal<In, Bit>,
    /// Counts words.
    pub wb_adr_i: Signal<In, Bits<8>>,
    pub wb_dat_i: Signal<In, Bits<32>>,
    pub wb_dat_o: Signal<Out, Bits<32>>,
    pub wb_ack_o: Signal<Out, Bit>,

    // As the core has them
    pub flash_cs_o: Vec<Signal<Out, Bit>>,
    pub flash_clock_o: Vec<Signal<Out, Bit>>,
    pub flash_data_o: Vec<Signal<Out, Bit>>,
    pub flash_data_i: Vec<Signal<In, Bit>>,

    core: Core,
    move_buffer: Ram<8, 8>,
    /// The state, highest word first.
    words: Vec<Reg<Bits<32>>>,
    max_length: Reg<Bits<8>>,
    max_nodes: Reg<Bits<32>>,
    acknowledged: Reg<Bit>,
    busy: Reg<Bit>,
    offering: Reg<Bit>,
    cancelling: Reg<Bit>,
    length: Reg<Bits<8>>,
    outcome: Reg<Bits<2>>,
    selected: Signal<Local, Bit>,
    writing: Signal<Local, Bit>,
    setting: Signal<Local, Bit>,
    command: Signal<Local, Bits<2>>,
    state: Bus<Local>,
    word_addresses: Vec<Const<Bits<8>>>,
    at_control: Const<Bits<8>>,
    at_busy: Const<Bits<8>>,
    at_result: Const<Bits<8>>,
    at_length: Const<Bits<8>>,
    at_max_length: Const<Bits<8>>,
    at_max_nodes: Const<Bits<8>>,
    at_moves: Const<Bits<8>>,
    start: Const<Bits<2>>,
    cancel: Const<Bits<2>>,
    gave_up: Const<Bits<2>>,
    any_length: Const<Bits<8>>,
    any_nodes: Const<Bits<32>>,
}

impl Wishbone {
    pub fn new(core: Core, puzzle: &CorePuzzle) -> Self {
        let words = puzzle.state_bits().div_ceil(32);
        let pin = || Vec::from_iter(core.flash_cs_o.iter().map(|_| Signal::default()));
        Self {
            clk_i: Signal::default(),
            rst_i: Signal::default(),
            wb_cyc_i: Signal::default(),
            wb_stb_i: Signal::default(),
            wb_we_i: Signal::default(),
            wb_adr_i: Signal::default(),
            wb_dat_i: Signal::default(),
            wb_dat_o: Signal::default(),
            wb_ack_o: Signal::default(),
            flash_cs_o: pin(),
            flash_clock_o: pin(),
            flash_data_o: pin(),
            flash_data_i: core.flash_data_i.iter().map(|_| Signal::default()).collect(),
            core,
            move_buffer: Ram::new(MOST_MOVES),
            words: (0..words).map(|_| Reg::default()).collect(),
            max_length: Reg::new(Bits::mask()),
            max_nodes: Reg::new(Bits::mask()),
            acknowledged: Reg::default(),
            busy: Reg::default(),
            offering: Reg::default(),
            cancelling: Reg::default(),
            length: Reg::default(),
            outcome: Reg::new((Verdict::GaveUp as u8).to_bits()),
            selected: Signal::default(),
            writing: Signal::default(),
            setting: Signal::default(),
            command: Signal::default(),
            state: Bus::new(32 * words),
            word_addresses: constants((0..words).rev().map(|word| registers::STATE.word() + word)),
            at_control: constant(registers::CONTROL.word()),
            at_busy: constant(registers::BUSY.word()),
            at_result: constant(registers::RESULT.word()),
            at_length: constant(registers::LENGTH.word()),
            at_max_length: constant(registers::MAX_LENGTH.word()),
            at_max_nodes: constant(registers::MAX_NODES.word()),
            at_moves: constant(registers::MOVES.word()),
            start: constant(registers::START),
            cancel: constant(registers::CANCEL),
            gave_up: constant(Verdict::GaveUp as u8),
            any_length: constant(u8::MAX),
            any_nodes: constant(u32::MAX),
        }
    }
}

impl Logic for Wishbone {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clk_i, max_length, max_nodes, acknowledged, busy, offering, cancelling);
        dff_setup!(self, clk_i, length, outcome);
        self.selected.next = self.wb_cyc_i.val() && self.wb_stb_i.val();
        self.acknowledged.d.next =
            self.selected.val() && !self.acknowledged.q.val() && !self.rst_i.val();
        self.wb_ack_o.next = self.selected.val() && self.acknowledged.q.val();
        self.writing.next = self.selected.val() && self.wb_we_i.val() && !self.acknowledged.q.val();
        self.setting.next = self.writing.val() && !self.busy.q.val();

        self.state.next = 0.into();
        for i in 0..self.words.len() {
            self.words[i].clock.next = self.clk_i.val();
            self.words[i].d.next = self.words[i].q.val();
            if self.setting.val() && (self.wb_adr_i.val() == self.word_addresses[i].val()) {
                self.words[i].d.next = self.wb_dat_i.val();
            }
            self.state.next = (self.state.val() << 32) | self.words[i].q.val().index();
        }
        if self.setting.val() && (self.wb_adr_i.val() == self.at_max_length.val()) {
            self.max_length.d.next = bit_cast::<8, 32>(self.wb_dat_i.val());
        }
        if self.setting.val() && (self.wb_adr_i.val() == self.at_max_nodes.val()) {
            self.max_nodes.d.next = self.wb_dat_i.val();
        }

        self.core.clk_i.next = self.clk_i.val();
        self.core.rst_i.next = self.cancelling.q.val();
        self.core.state_i.next = self.state.val();
        self.core.max_length_i.next = self.max_length.q.val();
        self.core.max_nodes_i.next = self.max_nodes.q.val();
        self.core.state_valid_i.next = self.offering.q.val();
        self.core.move_ready_i.next = true;
        for i in 0..self.flash_cs_o.len() {
            self.flash_cs_o[i].next = self.core.flash_cs_o[i].val();
            self.flash_clock_o[i].next = self.core.flash_clock_o[i].val();
            self.flash_data_o[i].next = self.core.flash_data_o[i].val();
            self.core.flash_data_i[i].next = self.flash_data_i[i].val();
        }
        self.move_buffer.clock.next = self.clk_i.val();
        self.move_buffer.write.next = self.core.move_valid_o.val();
        self.move_buffer.write_address.next = self.length.q.val();
        self.move_buffer.write_data.next = self.core.move_o.val().index().to_bits();
        self.move_buffer.read_address.next = self.wb_adr_i.val() - self.at_moves.val();

        if self.core.state_ready_o.val() {
            self.offering.d.next = false;
        }
        if self.core.move_valid_o.val() {
            if self.core.last_o.val() {
                self.outcome.d.next = self.core.result_o.val();
                self.busy.d.next = false;
            } else {
                self.length.d.next = self.length.q.val() + 1;
            }
        }
        self.command.next = 0.into();
        if self.writing.val() && (self.wb_adr_i.val() == self.at_control.val()) {
            self.command.next = bit_cast::<2, 32>(self.wb_dat_i.val());
        }
        self.cancelling.d.next = false;
        if self.rst_i.val() || (self.command.val() == self.cancel.val()) {
            self.cancelling.d.next = true;
            self.offering.d.next = false;
            self.busy.d.next = false;
            self.length.d.next = 0.into();
            self.outcome.d.next = self.gave_up.val();
        } else if (self.command.val() == self.start.val()) && !self.busy.q.val() {
            self.offering.d.next = true;
            self.busy.d.next = true;
            self.length.d.next = 0.into();
        }
        if self.rst_i.val() {
            self.max_length.d.next = self.any_length.val();
            self.max_nodes.d.next = self.any_nodes.val();
        }

        self.wb_dat_o.next = 0.into();
        if self.wb_adr_i.val() >= self.at_moves.val() {
            self.wb_dat_o.next = bit_cast::<32, 8>(self.move_buffer.read_data.val());
        } else if self.wb_adr_i.val() == self.at_busy.val() {
            self.wb_dat_o.next = bit_cast::<32, 1>(self.busy.q.val().into());
        } else if self.wb_adr_i.val() == self.at_result.val() {
            self.wb_dat_o.next = bit_cast::<32, 2>(self.outcome.q.val());
        } else if self.wb_adr_i.val() == self.at_length.val() {
            self.wb_dat_o.next = bit_cast::<32, 8>(self.length.q.val());
        } else if self.wb_adr_i.val() == self.at_max_length.val() {
            self.wb_dat_o.next = bit_cast::<32, 8>(self.max_length.q.val());
        } else if self.wb_adr_i.val() == self.at_max_nodes.val() {
            self.wb_dat_o.next = self.max_nodes.q.val();
        }
    }
}
