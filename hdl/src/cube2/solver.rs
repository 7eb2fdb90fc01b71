//! The cube's search on its own, for designs that have no use for the link.

use super::{feeder::Feeder, ida, search::SearchPort};
use crate::board::Board;
use crate::prelude::*;
use crate::socket::Socket;
use crate::verilog::generate;

const HEADER: &str = "\
// cube_solver: shortest solutions of the 2x2x2 cube in U, R and F, by IDA*. Made by permafrost.
// It needs no other file, and no reset: every register and memory has an initial value.
//
// clk_i                                          everything happens on its rising edge
// cube_i[31:0], cube_valid_i, cube_ready_o       a cube goes in when valid and ready are both high
// answer_o[31:0], answer_valid_o, answer_ready_i answers come out likewise, in the same order
//
// A cube is held with DBL at home. The other corners, and their pieces, are URF 0, UFL 1, ULB 2,
// UBR 3, DRB 4, DFR 5 and DLF 6. For position p from 0 to 5, bits 5p to 5p+2 are the piece there,
// and the next two its twist: the place, clockwise from 0, of its U or D colour among the stickers
// as the position names them. Bits 30 and 31 are zero.
//
// An answer is 0 if the cube is solved, and 1 if no cube has that state. Otherwise number the faces
// U 0, R 1, F 2, and the amounts clockwise 0, half 1, anticlockwise 2. The word starts as
// 9 + 3 * face + amount for the first turn. Each later turn multiplies it by 6 and adds
// 2 * amount + k, where its face is (previous face + 1 + k) mod 3.
//
// On an iCE40, offer no cube for 1,024 clocks after configuration, while block RAM reads zeros.
";

/// The module `cube_solver`, with tables that suit the block RAM of `board`.
pub fn cube_solver_verilog(board: &Board) -> String {
    let solver = CubeSolver {
        clk_i: Signal::default(),
        cube_i: Signal::default(),
        cube_valid_i: Signal::default(),
        cube_ready_o: Signal::default(),
        answer_o: Signal::default(),
        answer_valid_o: Signal::default(),
        answer_ready_i: Signal::default(),
        feeder: Feeder::new(board.fpga),
        search: Socket::new(ida::search(board)),
        cube_word: Reg::default(),
        answer_word: Reg::default(),
        cube_bytes: Reg::default(),
        answer_bytes: Reg::default(),
    };
    format!("{HEADER}{}", generate("cube_solver", solver))
}

/// Passes words to the feeder, and from the search, a byte at a time.
#[derive(LogicBlock)]
struct CubeSolver {
    pub clk_i: Signal<In, Clock>,
    pub cube_i: Signal<In, Bits<32>>,
    pub cube_valid_i: Signal<In, Bit>,
    pub cube_ready_o: Signal<Out, Bit>,
    pub answer_o: Signal<Out, Bits<32>>,
    pub answer_valid_o: Signal<Out, Bit>,
    pub answer_ready_i: Signal<In, Bit>,

    feeder: Feeder,
    search: Socket<SearchPort>,
    cube_word: Reg<Bits<32>>,
    answer_word: Reg<Bits<32>>,
    /// A bit for each byte of those that is in use, from the lowest and from the highest.
    cube_bytes: Reg<Bits<4>>,
    answer_bytes: Reg<Bits<4>>,
}

impl Logic for CubeSolver {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clk_i, cube_word, answer_word, cube_bytes, answer_bytes);
        self.feeder.clock.next = self.clk_i.val();
        self.search.clock.next = self.clk_i.val();

        self.cube_ready_o.next = !self.cube_bytes.q.val().get_bit(0);
        self.feeder.valid.next = self.cube_bytes.q.val().get_bit(0);
        self.feeder.data.next = bit_cast::<8, 32>(self.cube_word.q.val());
        if self.cube_ready_o.val() && self.cube_valid_i.val() {
            self.cube_word.d.next = self.cube_i.val();
            self.cube_bytes.d.next = 0b1111.into();
        } else if self.feeder.take.val() {
            self.cube_word.d.next = self.cube_word.q.val() >> 8;
            self.cube_bytes.d.next = self.cube_bytes.q.val() >> 1;
        }

        self.feeder.from_register.next = false;
        self.feeder.front.next = 0.into();
        self.feeder.accepting.next = self.search.port.accepting.val();
        self.search.port.awake.next = true;
        self.search.port.hurry.next = false;
        self.search.port.corner.next = self.feeder.corner.val();
        self.search.port.push.next = self.feeder.push.val();
        self.search.port.submit.next = self.feeder.submit.val();
        self.search.port.impossible.next = self.feeder.impossible.val();

        self.answer_o.next = self.answer_word.q.val();
        self.answer_valid_o.next = self.answer_bytes.q.val().get_bit(0);
        self.search.port.answer_take.next = !self.answer_valid_o.val();
        if self.answer_valid_o.val() {
            if self.answer_ready_i.val() {
                self.answer_bytes.d.next = 0.into();
            }
        } else if self.search.port.answer_valid.val() {
            self.answer_word.d.next = (self.answer_word.q.val() >> 8)
                | (bit_cast::<32, 8>(self.search.port.answer.val()) << 24);
            self.answer_bytes.d.next = (self.answer_bytes.q.val() >> 1) | 0b1000;
        }
    }
}
