//! The design that needs no host: buttons turn the cube, and LEDs give a hint.
//!
//! ```text
//! buttons -> Debouncer -> StickerShifter (the machine) -> done_o -> LEDs
//!                             |                                     ^
//!                           Feeder -> IDA* search -> FirstTurn -----+
//! ```
//!
//! `docs/guides/tutorial.md` walks through it.

mod debouncer;
mod first_turn;

use permafrost_puzzles::cube2::Turn;

use super::{feeder::Feeder, ida, search::SearchPort, shifter::StickerShifter};
use crate::board::Board;
use crate::prelude::*;
use crate::primitives::{LedDriver, Pll};
use crate::protocol::cube2::{FIRST_TURN, command};
use crate::socket::Socket;
use {debouncer::Debouncer, first_turn::FirstTurn};

/// U, R, F and the hint.
const BUTTONS: usize = 4;
/// With this many LEDs, each has one meaning.
const ALL_LEDS: usize = 7;
/// With fewer, a hint is its code for `cmd_i`, in binary.
const FEW_LEDS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Activity {
    Waiting,
    Feeding,
    Searching,
}

/// The whole chip. [`Board::pin_of`] gives its ports their pins.
#[derive(LogicBlock)]
pub struct Buttons {
    /// The board's oscillator.
    pub clk_i: Signal<In, Clock>,
    /// U, R, F and the hint.
    pub button_i: Vec<Signal<In, Bit>>,
    /// Busy and `done_o`, and then a hint's face (U, R, F) and its quarter turns (1, 2).
    pub led_o: Vec<Signal<Out, Bit>>,
    /// The pins that the board file holds at one level.
    pub hold_o: Vec<Signal<Out, Bit>>,

    pll: Pll,
    held_levels: Vec<Const<Bit>>,
    clock: Signal<Local, Clock>,
    debouncers: Vec<Debouncer>,
    command: Signal<Local, Bits<4>>,
    shifter: StickerShifter,
    feeder: Feeder,
    search: Socket<SearchPort>,
    first_turn: FirstTurn,
    activity: Reg<Activity>,
    /// What [`FirstTurn`] found, or 0 for no hint.
    hint: Reg<Bits<5>>,
    lit: Reg<Bits<7>>,
    hint_leds: Lookup<7, 5>,
    leds: LedDriver,
    quarter_turns: Vec<Const<Bits<4>>>,
    pressed_levels: Vec<Const<Bit>>,
    lit_levels: Vec<Const<Bit>>,
}

impl Buttons {
    /// Fails, with the reason, if this board cannot take the design.
    pub fn check(board: &Board) -> Result<(), String> {
        let (buttons, leds) = (board.buttons.len(), board.leds.len());
        (buttons >= BUTTONS && leds >= FEW_LEDS).then_some(()).ok_or(format!(
            "the buttons design needs {BUTTONS} buttons and {FEW_LEDS} LEDs, and {} has {buttons} \
             and {leds}; wire some to spare pins, and list them in a board file",
            board.name
        ))
    }

    /// The design for a board that passes [`Buttons::check`].
    pub fn new(board: &Board) -> Self {
        let leds = if board.leds.len() >= ALL_LEDS { ALL_LEDS } else { FEW_LEDS };
        let pattern = |turn: Turn| match leds {
            ALL_LEDS => 4 << turn.face() as usize | turn.quarters() << 5,
            _ => command(turn).into(),
        };
        let quarter_turns = Turn::ALL.into_iter().filter(|turn| turn.quarters() == 1);
        let no_turns = [0; FIRST_TURN as usize].into_iter();
        Self {
            clk_i: Signal::default(),
            button_i: (0..BUTTONS).map(|_| Signal::default()).collect(),
            led_o: (0..leds).map(|_| Signal::default()).collect(),
            hold_o: board.held.iter().map(|_| Signal::default()).collect(),
            held_levels: board.held.iter().map(|held| Const::new(held.active)).collect(),
            pll: Pll::new(board.pll),
            clock: Signal::default(),
            debouncers: (0..BUTTONS).map(|_| Debouncer::new(board.clock_hz())).collect(),
            command: Signal::default(),
            shifter: StickerShifter::new(board.fpga),
            feeder: Feeder::new(board.fpga),
            search: Socket::new(ida::search(board)),
            first_turn: FirstTurn::new(),
            activity: Reg::default(),
            hint: Reg::default(),
            lit: Reg::default(),
            hint_leds: lookup(no_turns.chain(Turn::ALL.map(pattern))),
            leds: LedDriver::new((0..leds).map(|led| board.rgb_channel(led)).collect()),
            quarter_turns: constants(quarter_turns.map(command)),
            pressed_levels: board.buttons.iter().map(|button| Const::new(button.active)).collect(),
            lit_levels: (0..leds).map(|led| Const::new(board.led_on(led))).collect(),
        }
    }
}

impl Logic for Buttons {
    #[hdl_gen]
    fn update(&mut self) {
        for i in 0..self.hold_o.len() {
            self.hold_o[i].next = self.held_levels[i].val();
        }
        self.pll.reference.next = self.clk_i.val();
        self.clock.next = self.pll.clock.val();
        dff_setup!(self, clock, activity, hint, lit);
        clock!(self, clock, shifter, feeder, search, first_turn);

        // No press counts for some milliseconds after PLL lock, and by then block RAM is ready.
        for i in 0..4 {
            self.debouncers[i].clock.next = self.clock.val();
            self.debouncers[i].contact.next =
                self.pll.locked.val() && (self.button_i[i].val() == self.pressed_levels[i].val());
            self.debouncers[i].take.next = false;
        }

        self.command.next = 0.into();
        match self.activity.q.val() {
            Activity::Waiting => {
                for i in 0..3 {
                    // Of two presses at once, the second waits a clock.
                    if self.debouncers[i].pressed.val()
                        && !self.shifter.busy.val()
                        && !self.command.val().any()
                    {
                        self.debouncers[i].take.next = true;
                        self.command.next = self.quarter_turns[i].val();
                        self.hint.d.next = 0.into();
                    }
                }
                if self.debouncers[3].pressed.val() && !self.command.val().any() {
                    self.debouncers[3].take.next = true;
                    self.activity.d.next = Activity::Feeding;
                }
            }
            Activity::Feeding => {
                if self.feeder.submit.val() {
                    self.activity.d.next = Activity::Searching;
                }
            }
            _ => {
                if self.first_turn.found.val() {
                    self.hint.d.next = self.first_turn.turn.val();
                    self.activity.d.next = Activity::Waiting;
                }
            }
        }

        self.shifter.command.next = self.command.val();
        self.shifter.reset.next = false;
        self.shifter.replace.next = false;
        self.shifter.replacement.next = 0.into();
        self.shifter.step.next = self.feeder.step.val();
        self.feeder.from_register.next = self.activity.q.val() == Activity::Feeding;
        self.feeder.front.next = self.shifter.front.val();
        self.feeder.data.next = 0.into();
        self.feeder.valid.next = false;
        self.feeder.accepting.next = self.search.port.accepting.val();
        self.search.port.awake.next = true;
        self.search.port.hurry.next = false;
        self.search.port.corner.next = self.feeder.corner.val();
        self.search.port.push.next = self.feeder.push.val();
        self.search.port.submit.next = self.feeder.submit.val();
        self.search.port.impossible.next = self.feeder.impossible.val();
        self.search.port.answer_take.next = true;
        self.first_turn.data.next = self.search.port.answer.val();
        self.first_turn.valid.next = self.search.port.answer_valid.val();

        self.hint_leds.address.next = self.hint.q.val();
        self.lit.d.next = self.hint_leds.data.val();
        if self.activity.q.val() != Activity::Waiting {
            self.lit.d.next = 1.into();
        } else if self.shifter.done.val() {
            self.lit.d.next = 2.into();
        }
        for i in 0..self.led_o.len() {
            self.leds.level[i].next = self.lit.q.val().get_bit(i) == self.lit_levels[i].val();
            self.led_o[i].next = self.leds.pin[i].val();
        }
    }
}
