//! Turns request bytes, or the register's stickers, into checked corners for a search.

use permafrost_puzzles::cube2::{Corner, MOVABLE};

use crate::board::Fpga;
use crate::prelude::*;
use crate::protocol::cube2::COLOURS;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Feed {
    Idle,
    Bits,
    Stickers,
    Seventh,
    Settle,
    Judge,
    Submit,
}

#[derive(LogicBlock, Default)]
pub struct Feeder {
    pub clock: Signal<In, Clock>,
    /// The feeder is empty, and the last cube reached the search at least two clocks ago.
    pub idle: Signal<Out, Bit>,

    // From a request
    pub data: Signal<In, Bits<8>>,
    pub valid: Signal<In, Bit>,
    pub take: Signal<Out, Bit>,

    // From the register; see `StickerShifter`
    /// Asks for the register's cube. Hold it until `submit`.
    pub from_register: Signal<In, Bit>,
    pub front: Signal<In, Bits<9>>,
    pub step: Signal<Out, Bit>,

    // To the search; see `SearchPort`
    pub accepting: Signal<In, Bit>,
    pub corner: Signal<Out, Bits<5>>,
    pub push: Signal<Out, Bit>,
    pub submit: Signal<Out, Bit>,
    pub impossible: Signal<Out, Bit>,

    state: Reg<Feed>,
    was_idle: Reg<Bit>,
    octet: Reg<Bits<8>>,
    holding: Reg<Bit>,
    /// The bit of the word; or for stickers, the corner times four plus the step within it.
    position: Reg<Bits<5>>,
    gathered: Reg<Bits<5>>,
    pushing: Reg<Bit>,
    seen: Reg<Bits<8>>,
    /// The XOR of the pieces so far. All seven give 7.
    pieces: Reg<Bits<3>>,
    /// The twist that would bring the sum so far to zero; 3 once a twist was out of range.
    owed: Reg<Bits<2>>,
    faulty: Reg<Bit>,
    piece: Signal<Local, Bits<3>>,
    corner_of_colours: SmallRom<5, 9>,
    owed_after: Lookup<2, 4>,
    /// A bit for each position of the word that completes a corner.
    corner_ends: Const<Bits<32>>,
}

/// The corner that shows three colours, or else piece 7, which no cube has among its movable ones.
fn corner_code(colours: usize) -> u8 {
    let corner = || {
        let [a, b, c] = [0, 3, 6].map(|shift| COLOURS.get(colours >> shift & 7).copied());
        Corner::from_colours([a?, b?, c?])
    };
    corner().map_or(7, |corner| corner.twist << 3 | corner.piece)
}

impl Feeder {
    pub fn new(fpga: Fpga) -> Self {
        let owed_after = |address: u8| match (address & 3, address >> 2) {
            (3, _) | (_, 3) => 3,
            (owed, twist) => (owed + 3 - twist) % 3,
        };
        Self {
            corner_of_colours: SmallRom::new(fpga, (0..512).map(corner_code)),
            owed_after: lookup((0..16).map(owed_after)),
            corner_ends: constant((1..MOVABLE).map(|n| 1 << (5 * n - 1)).sum::<u32>()),
            ..Default::default()
        }
    }
}

impl Logic for Feeder {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, was_idle, octet, holding, position, gathered, pushing);
        dff_setup!(self, clock, seen, pieces, owed, faulty);
        clock!(self, clock, corner_of_colours);
        self.pushing.d.next = false;
        self.step.next = false;
        self.corner_of_colours.address.next = self.front.val();

        self.take.next = !self.holding.q.val() && self.valid.val();
        if !self.holding.q.val() {
            self.octet.d.next = self.data.val();
            self.holding.d.next = self.valid.val();
        }

        self.piece.next = bit_cast::<3, 5>(self.gathered.q.val());
        self.owed_after.address.next =
            (self.gathered.q.val().get_bits::<4>(1) & 12) | bit_cast::<4, 2>(self.owed.q.val());
        if self.pushing.q.val() {
            self.seen.d.next = self.seen.q.val().replace_bit(self.piece.val().index(), true);
            self.pieces.d.next = self.pieces.q.val() ^ self.piece.val();
            self.owed.d.next = self.owed_after.data.val();
        }

        match self.state.q.val() {
            Feed::Idle => {
                self.position.d.next = 0.into();
                self.seen.d.next = 0.into();
                self.pieces.d.next = 0.into();
                self.owed.d.next = 0.into();
                self.faulty.d.next = false;
                if self.accepting.val() && self.holding.q.val() {
                    self.state.d.next = Feed::Bits;
                } else if self.accepting.val() && self.from_register.val() {
                    self.state.d.next = Feed::Stickers;
                }
            }
            Feed::Bits => {
                if self.holding.q.val() {
                    self.position.d.next = self.position.q.val() + 1;
                    self.octet.d.next = self.octet.q.val() >> 1;
                    self.holding.d.next = (self.position.q.val() & 7) != 7;
                    self.gathered.d.next =
                        (self.gathered.q.val() >> 1).replace_bit(4, self.octet.q.val().get_bit(0));
                    self.pushing.d.next =
                        self.corner_ends.val().get_bit(self.position.q.val().index());
                    if self.position.q.val().all() {
                        self.state.d.next = Feed::Seventh;
                    }
                }
            }
            Feed::Stickers => {
                self.position.d.next = self.position.q.val() + 1;
                self.gathered.d.next = self.corner_of_colours.data.val();
                self.pushing.d.next = (self.position.q.val() & 3) == 1;
                self.step.next = (self.position.q.val() & 3) != 3;
                if self.position.q.val() == 27 {
                    self.state.d.next = Feed::Judge;
                }
            }
            Feed::Seventh => {
                // The word's two spare bits came in last, and must be zero.
                self.faulty.d.next = (self.gathered.q.val() & 24).any();
                self.gathered.d.next = (bit_cast::<5, 2>(self.owed.q.val()) << 3)
                    | bit_cast::<5, 3>(self.pieces.q.val() ^ 7);
                self.pushing.d.next = true;
                self.state.d.next = Feed::Settle;
            }
            Feed::Settle => self.state.d.next = Feed::Judge,
            Feed::Judge => {
                self.faulty.d.next = self.faulty.q.val()
                    || ((self.seen.q.val() & 0x7f) != 0x7f)
                    || self.owed.q.val().any();
                self.state.d.next = Feed::Submit;
            }
            _ => self.state.d.next = Feed::Idle,
        }

        self.was_idle.d.next = (self.state.q.val() == Feed::Idle) && !self.holding.q.val();
        self.idle.next = self.was_idle.q.val();
        self.corner.next = self.gathered.q.val();
        self.push.next = self.pushing.q.val();
        self.submit.next = self.state.q.val() == Feed::Submit;
        self.impossible.next = self.faulty.q.val();
    }
}
