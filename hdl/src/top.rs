//! The top level: clock, power-on delay, link and LEDs.

use crate::board::Board;
use crate::link::Link;
use crate::prelude::*;
use crate::primitives::{LedDriver, Pll, TristatePad};
use crate::protocol::Identity;
use crate::tables::FlashReader;

/// Clocks between PLL lock and the first work. Block RAM reads zeros for a few microseconds
/// after configuration, which no simulator shows.
pub const WAKE_CYCLES: u32 = 1024;

/// The whole chip. [`Board::pin_of`] gives its ports their pins.
///
/// There is no reset net. Every register powers up idle, and stays so until `awake` lets the
/// first input in, so an unsteady clock before PLL lock changes nothing.
#[derive(LogicBlock, Default)]
pub struct Top {
    /// The board's oscillator.
    pub clk_i: Signal<In, Clock>,
    /// UART, from the host.
    pub rx_i: Signal<In, Bit>,
    /// UART, to the host.
    pub tx_o: Signal<Out, Bit>,
    /// Lit while the chip serves a request or builds its table.
    pub led_busy_o: Signal<Out, Bit>,
    /// Lit while every register machine is solved, but never while the flash is read.
    pub led_done_o: Signal<Out, Bit>,
    /// The flash's select, in an image that reads tables from it, which releases it afterwards. It
    /// is also there, and held high, on a board whose UART is on the flash's pins.
    pub flash_cs_o: Vec<Signal<Out, Bit>>,
    /// The flash's clock, in an image that reads tables from it.
    pub flash_clock_o: Vec<Signal<Out, Bit>>,
    /// Its data input, likewise.
    pub flash_data_o: Vec<Signal<Out, Bit>>,
    /// Its data output, likewise.
    pub flash_data_i: Vec<Signal<In, Bit>>,
    /// The pins that the board file holds at one level.
    pub hold_o: Vec<Signal<Out, Bit>>,

    pll: Pll,
    link: Link,
    flash: Vec<FlashReader>,
    cs_pad: Vec<TristatePad>,
    clock_pad: Vec<TristatePad>,
    data_pad: Vec<TristatePad>,
    held_levels: Vec<Const<Bit>>,
    loading: Signal<Local, Bit>,
    shows_busy: Signal<Local, Bit>,
    shows_done: Signal<Local, Bit>,
    busy_selects_psram: Const<Bit>,
    locked: Reg<Bit>,
    waited: Reg<Bits<10>>,
    awake: Reg<Bit>,
    last_wait: Const<Bits<10>>,
    busy_lit: Const<Bit>,
    done_lit: Const<Bit>,
    leds: LedDriver,
}

impl Top {
    pub(crate) fn new(
        board: &Board,
        identity: &Identity,
        engines: Vec<(u8, Box<dyn Engine>)>,
        flash: Option<FlashReader>,
    ) -> Self {
        let reads = flash.is_some();
        Self {
            flash_cs_o: Vec::from_iter((reads || board.uart_shares_flash).then(Signal::default)),
            flash_clock_o: Vec::from_iter(reads.then(Signal::default)),
            flash_data_o: Vec::from_iter(reads.then(Signal::default)),
            flash_data_i: Vec::from_iter(reads.then(Signal::default)),
            flash: Vec::from_iter(flash),
            cs_pad: Vec::from_iter(reads.then(TristatePad::default)),
            clock_pad: Vec::from_iter(reads.then(TristatePad::default)),
            data_pad: Vec::from_iter(reads.then(TristatePad::default)),
            hold_o: board.held.iter().map(|_| Signal::default()).collect(),
            held_levels: board.held.iter().map(|held| Const::new(held.active)).collect(),
            busy_selects_psram: Const::new(board.may_select_psram(0)),
            pll: Pll::new(board.pll),
            link: Link::new(board.fpga, identity, engines),
            last_wait: constant(WAKE_CYCLES - 1),
            busy_lit: Const::new(board.led_on(0)),
            done_lit: Const::new(board.led_on(1)),
            leds: LedDriver::new(vec![board.rgb_channel(0), board.rgb_channel(1)]),
            ..Default::default()
        }
    }

    /// For a simulation whose last clock made so many `changes`. If those were only the UART's
    /// timers counting, this many more clocks will do the same, unless an input changes.
    pub fn idle_clocks(&self, changes: u64) -> u32 {
        self.link.idle_clocks(changes)
    }

    /// Has the effect of that many idle clocks, or fewer.
    pub fn skip(&mut self, clocks: u32) {
        self.link.skip(clocks);
    }
}

impl Logic for Top {
    #[hdl_gen]
    fn update(&mut self) {
        self.pll.reference.next = self.clk_i.val();
        self.locked.clock.next = self.pll.clock.val();
        self.waited.clock.next = self.pll.clock.val();
        self.awake.clock.next = self.pll.clock.val();
        self.link.clock.next = self.pll.clock.val();

        self.locked.d.next = self.pll.locked.val();
        self.waited.d.next = 0.into();
        if self.locked.q.val() && !self.awake.q.val() {
            self.waited.d.next = self.waited.q.val() + 1;
        }
        self.awake.d.next = self.awake.q.val() || (self.waited.q.val() == self.last_wait.val());

        self.link.awake.next = self.awake.q.val();
        self.link.rx.next = self.rx_i.val() || !self.awake.q.val();
        self.tx_o.next = self.link.tx.val();
        for i in 0..self.hold_o.len() {
            self.hold_o[i].next = self.held_levels[i].val();
        }
        self.loading.next = false;
        for i in 0..self.flash_cs_o.len() {
            self.flash_cs_o[i].next = true;
        }
        self.link.flash_bit.next = false;
        self.link.flash_valid.next = false;
        for i in 0..self.flash.len() {
            self.flash[i].clock.next = self.pll.clock.val();
            self.flash[i].awake.next = self.awake.q.val();
            self.flash[i].from_flash.next = self.flash_data_i[i].val();
            self.flash[i].wanted.next = self.link.flash_wanted.val();
            self.cs_pad[i].level.next = self.flash[i].chip_select.val();
            self.clock_pad[i].level.next = self.flash[i].serial_clock.val();
            self.data_pad[i].level.next = self.flash[i].to_flash.val();
            self.cs_pad[i].enable.next = self.flash[i].driving.val();
            self.clock_pad[i].enable.next = self.flash[i].driving.val();
            self.data_pad[i].enable.next = self.flash[i].driving.val();
            self.flash_cs_o[i].next = self.cs_pad[i].pin.val();
            self.flash_clock_o[i].next = self.clock_pad[i].pin.val();
            self.flash_data_o[i].next = self.data_pad[i].pin.val();
            self.link.flash_bit.next = self.flash[i].data.val();
            self.link.flash_valid.next = self.flash[i].valid.val();
            self.loading.next = self.link.flash_wanted.val() || self.flash[i].driving.val();
        }

        // On the iCEBreaker V1.1a, lighting the green LED selects a PSRAM on the flash's bus.
        self.shows_done.next = self.link.solved.val() && !self.loading.val();
        self.shows_busy.next =
            self.link.busy.val() && !(self.loading.val() && self.busy_selects_psram.val());
        self.leds.level[0].next = self.shows_busy.val() == self.busy_lit.val();
        self.leds.level[1].next = self.shows_done.val() == self.done_lit.val();
        self.led_busy_o.next = self.leds.pin[0].val();
        self.led_done_o.next = self.leds.pin[1].val();
    }
}
