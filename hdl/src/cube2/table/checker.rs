//! Reads the whole table at power-up, and says whether it is the right one.
//!
//! SPRAM outlives a reconfiguration, which saves building the table again. But another design may
//! have written to any word of it meanwhile.

use crc::Crc;
use permafrost_puzzles::cube2::{TWISTS, table::COLUMNS};

use crate::prelude::*;
use crate::protocol::CRC;

/// The words of the table. The check takes a clock for each.
pub const WORDS: usize = TWISTS * COLUMNS;
/// Clocks from an address to its word.
pub const LATENCY: usize = 2;
/// The CRC-32 of those words, low bytes first. A test holds it to the CPU's table.
const CHECKSUM: u32 = 0x696b_cf25;

#[derive(LogicBlock, Default)]
pub struct Checker {
    pub clock: Signal<In, Clock>,
    /// Starts the check, and stays high.
    pub awake: Signal<In, Bit>,
    pub address: Signal<Out, Bits<16>>,
    pub word: Signal<In, Bits<16>>,
    pub done: Signal<Out, Bit>,
    /// Valid with `done`.
    pub intact: Signal<Out, Bit>,

    position: Reg<Bits<16>>,
    all_asked: Reg<Bit>,
    /// Bit n: an address went out n + 1 clocks ago.
    asked: Reg<Bits<3>>,
    fetched: Reg<Bits<16>>,
    remainder: Reg<Bits<32>>,
    finished: Reg<Bit>,
    matched: Reg<Bit>,
    asking: Signal<Local, Bit>,
    leaving: Signal<Local, Bits<16>>,
    tapped: Signal<Local, Bits<16>>,
    feedback: Signal<Local, Bits<32>>,
    /// For each bit of the remainder, which of the sixteen bits that leave it are added there.
    taps: Vec<Const<Bits<16>>>,
    last: Const<Bits<16>>,
    expected: Const<Bits<32>>,
}

fn checksum(spram: &[u16]) -> u32 {
    let bytes: Vec<u8> = spram.iter().take(WORDS).flat_map(|word| word.to_le_bytes()).collect();
    Crc::<u32>::new(&CRC).checksum(&bytes)
}

impl Checker {
    /// A simulation that starts with the right table in `spram` starts with the check passed.
    pub fn new(spram: &[u16]) -> Self {
        let step =
            |remainder: u32, _| (remainder >> 1) ^ ((remainder & 1) * CRC.poly.reverse_bits());
        let added_by = |leaving: u32| (0..16).fold(1 << leaving, step);
        let taps = |bit: u32| {
            (0..16).map(|leaving| (added_by(leaving) >> bit & 1) << leaving).sum::<u32>()
        };
        let passed = checksum(spram) == CHECKSUM;
        let expected = CHECKSUM ^ CRC.xorout;
        Self {
            all_asked: Reg::new(passed),
            remainder: Reg::new(if passed { expected } else { CRC.init }.to_bits()),
            taps: constants((0..32).map(taps)),
            last: constant(WORDS - 1),
            expected: constant(expected),
            ..Default::default()
        }
    }
}

impl Logic for Checker {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, position, all_asked, asked, fetched, remainder, finished, matched);
        self.asking.next = self.awake.val() && !self.all_asked.q.val();
        self.asked.d.next = (self.asked.q.val() << 1).replace_bit(0, self.asking.val());
        if self.asking.val() {
            self.position.d.next = self.position.q.val() + 1;
            self.all_asked.d.next = self.position.q.val() == self.last.val();
        }
        self.fetched.d.next = self.word.val();

        self.leaving.next = bit_cast::<16, 32>(self.remainder.q.val()) ^ self.fetched.q.val();
        self.tapped.next = 0.into();
        self.feedback.next = 0.into();
        if self.asked.q.val().get_bit(2) {
            for i in 0..32 {
                self.tapped.next = self.leaving.val() & self.taps[i].val();
                self.feedback.next = self.feedback.val().replace_bit(i, self.tapped.val().xor());
            }
            self.remainder.d.next = (self.remainder.q.val() >> 16) ^ self.feedback.val();
        }

        self.finished.d.next = self.all_asked.q.val() && !self.asked.q.val().any();
        self.matched.d.next = self.remainder.q.val() == self.expected.val();
        self.address.next = self.position.q.val();
        self.done.next = self.finished.q.val();
        self.intact.next = self.matched.q.val();
    }
}

#[cfg(test)]
#[test]
fn the_checksum_is_that_of_the_table() {
    let actual = checksum(&permafrost_puzzles::cube2::table::words());
    assert_eq!(actual, CHECKSUM, "{actual:#x}");
}
