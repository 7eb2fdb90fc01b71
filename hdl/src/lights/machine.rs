//! The register machine: a board in flip-flops that takes one press a clock.

use super::{axis::Axis, bounds::Bounds};
use crate::listing::{Listing, Port};
use crate::prelude::*;
use crate::protocol::lights::MAX_SIDE;
use crate::verilog::generate;

/// A board of up to `SIDE` by `SIDE` lights, whose size and mode are inputs. It powers up
/// dark.
///
/// `cmd_i` names a cell. `press_i` presses it; `state_o` shows its row and `load_i` replaces that
/// row. Going row by row keeps each light to one logic cell.
///
/// ```
/// use permafrost_hdl::lights::LightsMachine;
/// use rust_hdl::prelude::*;
///
/// let mut machine = LightsMachine::<16>::default();
/// machine.connect_all();
/// machine.last_row_i.next = bits(4);
/// machine.last_column_i.next = bits(4);
/// machine.cmd_i.next = bits(0x21);
/// machine.press_i.next = true;
/// for level in [false, true] {
///     machine.clk_i.next = level.into();
///     assert!(simulate(&mut machine, 10));
/// }
/// assert_eq!(machine.state_o.val().to_u32(), 0b00111);
/// assert!(!machine.done_o.val());
/// ```
#[derive(LogicBlock)]
pub struct LightsMachine<const SIDE: usize> {
    /// The clock.
    pub clk_i: Signal<In, Clock>,
    /// Synchronous: puts every light out. Raise it when the board shrinks.
    pub rst_i: Signal<In, Bit>,
    /// 0 for classic rules, 1 for row-and-column.
    pub mode_i: Signal<In, Bit>,
    /// The number of rows, less one.
    pub last_row_i: Signal<In, Bits<4>>,
    /// The number of columns, less one.
    pub last_column_i: Signal<In, Bits<4>>,
    /// A cell: its row in the high nibble and its column in the low one, both from 0.
    pub cmd_i: Signal<In, Bits<8>>,
    /// Presses the cell, if it is on the board.
    pub press_i: Signal<In, Bit>,
    /// Replaces the cell's row with `state_i`, if the cell is on the board. It overrides `press_i`.
    pub load_i: Signal<In, Bit>,
    /// The row to load, with the left cell in bit 0. Bits beyond the board are ignored.
    pub state_i: Signal<In, Bits<SIDE>>,
    /// The cell's row. Combinational.
    pub state_o: Signal<Out, Bits<SIDE>>,
    /// Every light is out. Combinational.
    pub done_o: Signal<Out, Bit>,

    /// One register for each column, with the top light in bit 0.
    lights: Vec<Reg<Bits<SIDE>>>,
    rows: Axis<SIDE>,
    columns: Axis<SIDE>,
    bounds: Bounds,
    trusting: Const<Bit>,
    /// A literal would reach the Verilog 32 bits wide, and lint would object.
    none: Const<Bits<SIDE>>,
    column: Vec<Const<Bits<SIDE>>>,
    enabled: Signal<Local, Bits<SIDE>>,
    marked: Signal<Local, Bits<SIDE>>,
    pressed_rows: Signal<Local, Bits<SIDE>>,
    written: Signal<Local, Bits<SIDE>>,
    toggled: Signal<Local, Bits<SIDE>>,
    picked: Signal<Local, Bits<SIDE>>,
}

/// The largest machine as a module of this name, under a comment that explains it.
pub fn machine_verilog(module: &str) -> String {
    machine_listing().comment() + &generate(module, LightsMachine::<MAX_SIDE>::default())
}

/// That module's ports and comment. Its body is rust-hdl's to write.
pub fn machine_listing() -> Listing {
    const RULES: &str = "\
What a press does
  It toggles the cell. In mode 0 it also toggles the cells above, below, left and right of it.
  In mode 1 it toggles every other cell of its row and of its column.
  Lights beyond the board's last row or column stay out, whatever is pressed or loaded.";
    let ports = [
        ("clk_i", 1, "Everything happens on its rising edge."),
        ("rst_i", 1, "Puts every light out, as power-up does. Raise it when the board shrinks."),
        ("mode_i", 1, "0: a press toggles its neighbours too. 1: its whole row and column."),
        ("last_row_i", 4, "The number of rows, less one."),
        ("last_column_i", 4, "The number of columns, less one."),
        ("cmd_i", 8, "A cell. One that is off the board is neither pressed nor loaded."),
        ("press_i", 1, "Presses the cell."),
        ("load_i", 1, "Replaces the cell's row with state_i. It overrides press_i."),
        ("state_i", MAX_SIDE, "The row to load."),
        ("state_o", MAX_SIDE, "The cell's row, without a clock's delay."),
        ("done_o", 1, "Every light is out, without a clock's delay."),
    ];
    let row = |key: &str, about: &str| (key.to_owned(), about.to_owned());
    Listing {
        about: vec!["Lights Out on a board of up to 16x16: one press a clock.".into()],
        ports: ports.map(|(name, width, about)| Port { name, width, about }).into(),
        commands: vec![row("[7:4]", "the row, from 0"), row("[3:0]", "the column, from 0")],
        layout: vec![row("[n]", "the light in column n of the row; 1 is lit")],
        rules: RULES.into(),
        body: String::new(),
    }
}

impl<const SIDE: usize> Default for LightsMachine<SIDE> {
    fn default() -> Self {
        Self {
            clk_i: Signal::default(),
            rst_i: Signal::default(),
            mode_i: Signal::default(),
            last_row_i: Signal::default(),
            last_column_i: Signal::default(),
            cmd_i: Signal::default(),
            press_i: Signal::default(),
            load_i: Signal::default(),
            state_i: Signal::default(),
            state_o: Signal::default(),
            done_o: Signal::default(),
            lights: (0..SIDE).map(|_| Reg::default()).collect(),
            rows: Axis::new(),
            columns: Axis::new(),
            bounds: Bounds::default(),
            trusting: Const::new(false),
            none: Const::default(),
            column: constants((0..SIDE).map(|column| 1_u32 << column)),
            enabled: Signal::default(),
            marked: Signal::default(),
            pressed_rows: Signal::default(),
            written: Signal::default(),
            toggled: Signal::default(),
            picked: Signal::default(),
        }
    }
}

impl<const SIDE: usize> LightsMachine<SIDE> {
    /// A machine that takes every cell to be on the board. That check is its longest path, and the
    /// engine can make it a clock earlier.
    pub(super) fn trusting() -> Self {
        Self { trusting: Const::new(true), ..Self::default() }
    }
}

impl<const SIDE: usize> Logic for LightsMachine<SIDE> {
    #[hdl_gen]
    fn update(&mut self) {
        self.rows.index.next = self.cmd_i.val().get_bits::<4>(4);
        self.rows.last.next = self.last_row_i.val();
        self.rows.whole_line.next = self.mode_i.val();
        self.columns.index.next = self.cmd_i.val().get_bits::<4>(0);
        self.columns.last.next = self.last_column_i.val();
        self.columns.whole_line.next = self.mode_i.val();
        self.bounds.address.next = self.cmd_i.val();
        self.bounds.last_row.next = self.last_row_i.val();
        self.bounds.last_column.next = self.last_column_i.val();

        // A light's next value has four inputs: itself, `marked` from its column, and `here` and
        // `pressed_rows` from its row. `enabled` goes to the flip-flops' own enable pins.
        self.enabled.next = self.columns.reach.val();
        self.marked.next = self.columns.here.val();
        self.pressed_rows.next = self.rows.reach.val();
        if self.load_i.val() {
            self.enabled.next = self.columns.present.val();
            self.marked.next = self.state_i.val();
            self.pressed_rows.next = self.none.val();
        }
        if !((self.load_i.val() || self.press_i.val())
            && (self.trusting.val() || self.bounds.on_board.val()))
        {
            self.enabled.next = self.none.val();
        }

        self.state_o.next = self.none.val();
        self.done_o.next = true;
        for c in 0..SIDE {
            if self.marked.val().get_bit(c) {
                self.written.next = self.lights[c].q.val() | self.rows.here.val();
                self.toggled.next = !self.lights[c].q.val();
            } else {
                self.written.next = self.lights[c].q.val() & !self.rows.here.val();
                self.toggled.next = self.lights[c].q.val() ^ self.rows.here.val();
            }
            self.lights[c].clock.next = self.clk_i.val();
            self.lights[c].d.next = self.lights[c].q.val();
            if self.enabled.val().get_bit(c) || self.rst_i.val() {
                self.lights[c].d.next = (self.toggled.val() & self.pressed_rows.val())
                    | (self.written.val() & !self.pressed_rows.val());
                // The iCE40's reset acts only under its enable, so this shape costs no extra gate.
                if self.rst_i.val() {
                    self.lights[c].d.next = self.none.val();
                }
            }

            self.picked.next = self.lights[c].q.val() & self.rows.here.val();
            if self.picked.val().any() {
                self.state_o.next = self.state_o.val() | self.column[c].val();
            }
            self.done_o.next = self.done_o.val() && !self.lights[c].q.val().any();
        }
    }
}
