//! One image: a board, a baud rate and a set of engines.

use std::sync::Arc;

use permafrost_puzzles::message::quote;
use rust_hdl::prelude::Block;

use crate::board::{Board, Fpga};
use crate::engine::EngineSpec;
use crate::protocol::{BuildId, EngineKind, HeldPuzzle, Identity, VERSION};
use crate::tables::{FLASH_OFFSET, FlashReader, Tables};
use crate::top::Top;
use crate::{cube2, lights, line, snake, verilog};

impl EngineKind {
    /// The built-in engine of this kind.
    #[doc(hidden)]
    pub fn spec(self) -> Arc<dyn EngineSpec> {
        let built_in: [Arc<dyn EngineSpec>; 4] = [
            Arc::new(cube2::CubeSpec),
            Arc::new(lights::SPEC),
            Arc::new(line::SPEC),
            Arc::new(snake::SPEC),
        ];
        built_in.into_iter().find(|e| e.number() == self as u8).expect("every kind is built in")
    }
}

/// Everything that decides what gateware is built: a board, a baud rate and what the image holds.
#[derive(Clone, Debug)]
pub struct Design {
    /// The board that it runs on, with the PLL set for the clock that the engines need.
    pub board: &'static Board,
    /// The UART's speed, which the board [makes](Board::makes).
    pub baud: u32,
    /// The engines behind the link, in the order of their numbers, so that a set has one build ID.
    #[doc(hidden)]
    pub engines: Vec<Arc<dyn EngineSpec>>,
    /// The image is the buttons design, in place of the link and its engines.
    pub buttons: bool,
}

impl Design {
    /// The names of the engines in the image.
    pub fn engine_names(&self) -> Vec<&str> {
        self.engines.iter().map(|engine| engine.name()).collect()
    }

    /// What the chip will call this image.
    pub fn build_id(&self) -> BuildId {
        self.identity().build_id
    }

    /// The top level as Verilog, in a module named `top`.
    pub fn verilog(&self) -> String {
        match self.buttons {
            true => verilog::generate("top", cube2::Buttons::new(self.board)),
            false => self.verilog_over(&[]),
        }
    }
}

#[doc(hidden)]
impl Design {
    /// A design of built-in engines.
    pub fn new(board: &'static Board, baud: u32, engines: &[EngineKind]) -> Design {
        let chosen = EngineKind::ALL.iter().filter(|kind| engines.contains(kind));
        Design { board, baud, engines: chosen.map(|kind| kind.spec()).collect(), buttons: false }
    }

    /// A design of any engines, or why they cannot be in one image on this board.
    pub fn of(
        mut board: &'static Board,
        baud: u32,
        mut engines: Vec<Arc<dyn EngineSpec>>,
    ) -> Result<Design, String> {
        engines.sort_by_key(|engine| engine.number());
        let needs = engines.iter().map(|e| e.needs(board)).collect::<Result<Vec<_>, _>>()?;
        if board.holds_one_engine() && engines.len() > 1 {
            return Err(format!("{} has room for one engine in an image", board.name));
        }
        for (a, b) in (0..engines.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
            if needs[a].spram && needs[b].spram || engines[a].number() == engines[b].number() {
                let (a, b) = (engines[a].name(), engines[b].name());
                return Err(format!("{a} and {b} cannot share an image"));
            }
        }
        if let Some(hz) = needs.iter().filter_map(|needs| needs.clock_hz).min() {
            let retuned = board.at_clock(hz).ok_or(format!("{} cannot run at {hz} Hz", board.name));
            board = Box::leak(Box::new(retuned?));
        }
        Ok(Design { board, baud, engines, buttons: false })
    }

    /// The design that needs no host, or why this board cannot take it.
    pub fn of_buttons(board: &'static Board) -> Result<Design, String> {
        cube2::Buttons::check(board)?;
        Ok(Design { buttons: true, ..Design::new(board, board.default_baud, &[]) })
    }

    /// As [`Design::new`], [at the top rate](Design::at_top_baud).
    pub fn fastest(board: &'static Board, engines: &[EngineKind]) -> Design {
        Design::new(board, board.default_baud, engines).at_top_baud()
    }

    /// The design at the top baud rate, where a simulation spends the fewest cycles on the wire.
    pub fn at_top_baud(self) -> Design {
        Design { baud: self.board.baud_rates().next().unwrap_or(self.baud), ..self }
    }

    /// Fails, without synthesis, if an engine is sure to be too large for the chip.
    pub fn check_size(&self) -> Result<(), String> {
        self.engines.iter().try_for_each(|engine| {
            let named = |cause| format!("{}: {cause}", quote(engine.name()));
            engine.check_size(self.board).map_err(named)
        })
    }

    /// Whether the image has this built-in engine.
    pub fn holds(&self, kind: EngineKind) -> bool {
        self.engines.iter().any(|engine| engine.number() == kind as u8)
    }

    /// What the chip puts in its SPRAM after power-up. Simulators start with it in place.
    pub fn spram_image(&self) -> Vec<u16> {
        self.engines.iter().flat_map(|engine| engine.spram_image(self.board)).collect()
    }

    /// The tables that must reach the chip after each power-up, from the flash or from a host.
    pub fn tables(&self) -> Option<&Tables> {
        let tables = self.engines.iter().find_map(|engine| engine.tables());
        tables.filter(|_| self.board.fpga == Fpga::Up5k)
    }

    /// Those tables, if the chip reads them from the flash.
    pub fn flash_tables(&self) -> Option<&Tables> {
        self.tables().filter(|_| self.board.reads_flash())
    }

    /// What the flash must hold: the packed image, and any tables that the chip reads.
    pub fn flash_contents(&self, packed: &[u8]) -> Vec<u8> {
        self.flash_tables().map_or(packed.to_vec(), |tables| tables.after(packed))
    }

    /// The length of those contents, which is known before the image is built.
    pub fn flash_bytes(&self) -> usize {
        let with_tables = self.flash_tables().map(|tables| FLASH_OFFSET + tables.image_bytes());
        with_tables.unwrap_or(self.board.fpga.bitstream_bytes())
    }

    /// The design for loading into SRAM. The flash holds something else, so a host sends any tables.
    pub fn for_sram(&self) -> Design {
        let without_flash = |_| &*Box::leak(Box::new(Board { flash: None, ..*self.board }));
        Design { board: self.flash_tables().map_or(self.board, without_flash), ..self.clone() }
    }

    /// What the chip says about itself.
    pub fn identity(&self) -> Identity {
        let puzzle =
            |e: &Arc<dyn EngineSpec>| Some(HeldPuzzle::new(e.number(), e.puzzle_hash()?, e.name()));
        let anonymous = Identity {
            protocol: VERSION,
            build_id: BuildId(0),
            board: self.board.name.to_owned(),
            clock_hz: self.board.clock_hz(),
            baud: self.baud,
            buffer_bytes: self.board.buffer_bytes(),
            engines: EngineKind::ALL.iter().copied().filter(|&kind| self.holds(kind)).collect(),
            puzzles: self.engines.iter().filter_map(puzzle).collect(),
        };
        let Board { clk, rx, tx, leds, flash, held, .. } = self.board;
        let pins = format!("{clk} {rx} {tx} {leds:?} {flash:?} {held:?}");
        let build_id = BuildId(verilog::digest(&self.assemble(&anonymous, &[]), pins));
        Identity { build_id, ..anonymous }
    }

    /// The top level. A simulation of it starts with `spram` in the UP5K's SPRAM.
    pub fn top(&self, spram: &[u16]) -> Top {
        self.assemble(&self.identity(), spram)
    }

    /// The Verilog for a simulation that starts with `spram`, where tables in place count as checked.
    pub fn verilog_over(&self, spram: &[u16]) -> String {
        verilog::generate("top", self.top(spram))
    }

    fn assemble(&self, identity: &Identity, spram: &[u16]) -> Top {
        let engines = self.engines.iter().map(|e| (e.number(), e.build(self.board, spram)));
        let address = self.board.flash_offset() + FLASH_OFFSET as u32;
        let flash = self.flash_tables().map(|tables| FlashReader::new(tables, address));
        let mut top = Top::new(self.board, identity, engines.collect(), flash);
        top.connect_all();
        top
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::BOARDS;
    use crate::engine::{Engine, Needs};

    #[derive(Debug)]
    struct Guest(u64);

    impl EngineSpec for Guest {
        fn number(&self) -> u8 {
            9
        }

        fn name(&self) -> &str {
            "guest"
        }

        fn build(&self, board: &Board, spram: &[u16]) -> Box<dyn Engine> {
            line::SPEC.build(board, spram)
        }

        fn needs(&self, _: &Board) -> Result<Needs, String> {
            Ok(Needs { spram: true, clock_hz: Some(48_000_000) })
        }

        fn puzzle_hash(&self) -> Option<u64> {
            Some(self.0)
        }
    }

    #[test]
    fn an_unknown_engine_gets_its_clock_and_is_announced() {
        let beside = |kind: EngineKind, hash| {
            Design::of(&BOARDS[0], 3_000_000, vec![Arc::new(Guest(hash)), kind.spec()])
        };
        let [one, other] = [1, 2].map(|hash| beside(EngineKind::Line, hash).unwrap().identity());
        assert_eq!(one.clock_hz, 48_000_000);
        assert_eq!(one.puzzles, [HeldPuzzle::new(9, 1, "guest")]);
        assert_ne!(one.build_id, other.build_id);
        assert_eq!(Identity::decode(&one.encode()), Some(one));
        assert_eq!(
            beside(EngineKind::Cube, 1).unwrap_err(),
            "cube and guest cannot share an image"
        );
    }
}
