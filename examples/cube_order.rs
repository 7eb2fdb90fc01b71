//! The cube machine inside another rust-hdl design: it counts how often `R U` must be repeated
//! before the cube is solved again. `cube_order.v` does the same in Verilog.
//!
//!     cargo run --example cube_order

use permafrost::machines::CubeMachine;
use rust_hdl::prelude::*;

#[derive(LogicBlock, Default)]
struct OrderCounter {
    pub clock: Signal<In, Clock>,
    pub repeats: Signal<Out, Bits<8>>,
    pub finished: Signal<Out, Bit>,

    cube: CubeMachine,
    count: DFF<Bits<8>>,
    half_way: DFF<Bit>,
}

impl Logic for OrderCounter {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, count, half_way);
        self.cube.clk_i.next = self.clock.val();
        self.cube.rst_i.next = false;
        self.cube.load_i.next = false;
        self.cube.state_i.next = 0.into();

        self.repeats.next = self.count.q.val();
        self.finished.next = self.cube.done_o.val() && self.count.q.val().any();
        if self.finished.val() {
            self.cube.cmd_i.next = 0.into(); // hold
        } else if self.half_way.q.val() {
            self.cube.cmd_i.next = 13.into(); // U
            self.half_way.d.next = false;
            self.count.d.next = self.count.q.val() + 1;
        } else {
            self.cube.cmd_i.next = 9.into(); // R
            self.half_way.d.next = true;
        }
    }
}

/// Simulates the design until it has finished.
pub fn repeats() -> Option<usize> {
    let mut design = OrderCounter::default();
    design.connect_all();
    (0..500).find_map(|_| {
        for level in [false, true] {
            design.clock.next = level.into();
            simulate(&mut design, 100);
        }
        design.finished.val().then(|| design.repeats.val().index())
    })
}

/// The whole design as Verilog, ready for synthesis.
pub fn verilog() -> String {
    let mut design = OrderCounter::default();
    design.connect_all();
    generate_verilog(&design)
}

/// Prints the count or, given `--verilog`, the design.
pub fn main() {
    if std::env::args().any(|argument| argument == "--verilog") {
        print!("{}", verilog());
    } else {
        println!("R U has order {}", repeats().expect("it is below 250"));
    }
}
