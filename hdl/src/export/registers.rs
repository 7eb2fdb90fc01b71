//! The Wishbone wrapper's registers. The gateware, the C header and the page are made from these.

/// A 32-bit register, or the first of several.
pub struct BusRegister {
    /// Its name in the C header.
    pub name: &'static str,
    /// Its byte offset.
    pub offset: usize,
    /// `R`, `W` or `RW`.
    pub access: &'static str,
    /// What it means.
    pub about: &'static str,
}

impl BusRegister {
    /// Its address on `wb_adr_i`.
    pub(super) fn word(&self) -> usize {
        self.offset / 4
    }
}

macro_rules! registers {
    ($($name:ident at $offset:literal, $access:literal, $about:literal;)+) => {
        $(pub(super) const $name: BusRegister =
            BusRegister { name: stringify!($name), offset: $offset, access: $access, about: $about };)+

        /// The whole map, by offset.
        pub const ALL: &[BusRegister] = &[$($name),+];
    };
}

registers! {
    CONTROL at 0x00, "W", "START begins a search, unless one is running. CANCEL ends it.";
    BUSY at 0x04, "R", "1 from START until the answer is complete, and otherwise 0.";
    RESULT at 0x08, "R", "How the last search ended, as on result_o. A cancelled one gave up.";
    LENGTH at 0x0c, "R", "The number of moves in the answer.";
    MAX_LENGTH at 0x10, "RW", "As max_length_i. A reset gives 255.";
    MAX_NODES at 0x14, "RW", "As max_nodes_i. A reset gives 0xffffffff.";
    STATE at 0x20, "W", "The words of state_i, lowest first.";
    MOVES at 0x200, "R", "The codes of the answer's moves in order, a word each.";
}

/// Written to `CONTROL`, it begins a search.
pub const START: u8 = 1;
/// Written to `CONTROL`, it ends one.
pub const CANCEL: u8 = 2;
/// The words from `MOVES` on. No answer has as many.
pub const MOST_MOVES: usize = 128;
