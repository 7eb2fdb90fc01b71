//! One image: a board, a baud rate and a set of engines.

use rust_hdl::prelude::Block;

use crate::board::Board;
use crate::engine::Engine;
use crate::protocol::{BuildId, EngineKind, Identity, VERSION};
use crate::top::Top;
use crate::{cube, lights, line, snake, verilog};

/// Everything that decides what gateware is built.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Design {
    /// The board that it runs on.
    pub board: &'static Board,
    /// The UART's speed, which divides the board's clock.
    pub baud: u32,
    /// The engines behind the link.
    pub engines: Vec<EngineKind>,
}

impl Design {
    /// The design at the top baud rate, where a simulation spends the fewest cycles on the wire.
    pub fn fastest(board: &'static Board, engines: &[EngineKind]) -> Design {
        Design {
            board,
            baud: board.baud_rates().next().unwrap_or(board.default_baud),
            engines: engines.to_vec(),
        }
    }

    /// What the chip builds in its SPRAM after power-up. Simulators start with it in place.
    pub fn spram_image(&self) -> Vec<u16> {
        match self.engines.contains(&EngineKind::Cube) {
            true => cube::spram_image(self.board),
            false => Vec::new(),
        }
    }

    /// What the chip says about itself.
    pub fn identity(&self) -> Identity {
        let anonymous = Identity {
            protocol: VERSION,
            build_id: BuildId(0),
            board: self.board.name.to_owned(),
            clock_hz: self.board.clock_hz(),
            baud: self.baud,
            buffer_bytes: self.board.buffer_bytes(),
            engines: self.engines.clone(),
        };
        Identity {
            build_id: BuildId(verilog::digest(&self.assemble(&anonymous, &[]))),
            ..anonymous
        }
    }

    /// The top level. A simulation of it starts with `spram` in the UP5K's SPRAM.
    pub fn top(&self, spram: &[u16]) -> Top {
        self.assemble(&self.identity(), spram)
    }

    /// The top level as Verilog, in a module named `top`.
    pub fn verilog(&self) -> String {
        verilog::generate("top", self.top(&[]))
    }

    fn assemble(&self, identity: &Identity, spram: &[u16]) -> Top {
        let engine = |&kind: &EngineKind| -> (EngineKind, Box<dyn Engine>) {
            let engine = match kind {
                EngineKind::Cube => cube::engine(self.board, spram),
                EngineKind::Lights => lights::engine(self.board),
                EngineKind::Line => line::engine(),
                EngineKind::Snake => snake::engine(),
            };
            (kind, engine)
        };
        let engines = self.engines.iter().map(engine).collect();
        let mut top = Top::new(self.board, identity, engines);
        top.connect_all();
        top
    }
}
