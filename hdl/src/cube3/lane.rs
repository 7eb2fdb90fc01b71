//! What a lane remembers between two nodes, apart from its stack.

use crate::prelude::*;

/// A lane with none of the flags set is searching phase 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Lane {
    /// The step to try from the top of the stack. With no quarters, none is left.
    pub step: Bits<6>,
    pub depth: Bits<5>,
    /// The length of phase 1 that is being tried, with its premoves.
    pub phase1_length: Bits<4>,
    pub premoves: Bits<2>,
    /// The last premove's face: R, L, F or B.
    pub premove_face: Bits<2>,
    /// Counts the pieces that are renamed, or the steps downhill.
    pub count: Bits<5>,

    /// It is choosing a premove.
    pub choosing: Bit,
    /// It is making one, by renaming the pieces.
    pub relabeling: Bit,
    /// The last premove has been turned the other way.
    pub reversed: Bit,
    pub second_phase: Bit,
    /// It reads the entries at the start of phase 2. With `measuring`, it has just come back there.
    pub arriving: Bit,
    /// It walks downhill to find a distance: in the corners' table, or with `edges` in theirs.
    pub measuring: Bit,
    pub edges: Bit,
    pub done: Bit,
}

/// Undoes rust-hdl's conversion, which puts the first field lowest. In Verilog both are only wires.
impl From<Bits<32>> for Lane {
    fn from(bits: Bits<32>) -> Lane {
        let at = Lane::default();
        Lane {
            step: bits.get_bits(at.get_my_offset_step()),
            depth: bits.get_bits(at.get_my_offset_depth()),
            phase1_length: bits.get_bits(at.get_my_offset_phase1_length()),
            premoves: bits.get_bits(at.get_my_offset_premoves()),
            premove_face: bits.get_bits(at.get_my_offset_premove_face()),
            count: bits.get_bits(at.get_my_offset_count()),
            choosing: bits.get_bit(at.get_my_offset_choosing()),
            relabeling: bits.get_bit(at.get_my_offset_relabeling()),
            reversed: bits.get_bit(at.get_my_offset_reversed()),
            second_phase: bits.get_bit(at.get_my_offset_second_phase()),
            arriving: bits.get_bit(at.get_my_offset_arriving()),
            measuring: bits.get_bit(at.get_my_offset_measuring()),
            edges: bits.get_bit(at.get_my_offset_edges()),
            done: bits.get_bit(at.get_my_offset_done()),
        }
    }
}

/// Where on a lane's stack its solution is.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Finding {
    /// Its steps are on the levels from 1 to this.
    pub length: Bits<5>,
    pub premoves: Bits<2>,
    pub reversed: Bit,
}
