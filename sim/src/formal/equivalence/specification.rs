//! The machines that a module can be checked against, and what their inputs mean.

use permafrost_hdl::compiled::PuzzleMachine;
use permafrost_hdl::listing::{Listing, label};
use permafrost_hdl::protocol::cube2::command;
use permafrost_hdl::protocol::lights::MAX_SIDE;
use permafrost_hdl::{cube2, lights, line};
use permafrost_puzzles::cube2::Turn;
use permafrost_puzzles::line::Puzzle;
use permafrost_puzzles::search::chip::Packing;

use super::miter::Ports;
use crate::formal::formula::{Formula, Literal};

/// The inputs of Lights Out that choose the game. They change only in a reset.
pub const SETTINGS: [&str; 3] = ["mode_i", "last_row_i", "last_column_i"];

/// One of our register machines.
#[derive(Clone, Debug)]
pub enum Specification {
    /// The 2x2x2 cube's.
    Cube,
    /// That of Lights Out.
    Lights,
    /// That of the 1D Rubik.
    Line,
    /// A compiled puzzle's, with the puzzle's name.
    Compiled(String, Packing),
}

impl Specification {
    pub(super) fn listing(&self) -> Listing {
        match self {
            Specification::Cube => cube2::machine_listing(),
            Specification::Lights => lights::machine_listing(),
            Specification::Line => line::machine_listing(),
            Specification::Compiled(name, packing) => PuzzleMachine::new(packing).listing(name),
        }
    }

    /// Our machine, as `permafrost verilog` prints it.
    pub(super) fn verilog(&self, module: &str) -> String {
        match self {
            Specification::Lights => lights::machine_verilog(module),
            _ => self.listing().module(module),
        }
    }

    /// A module with the machine's ports and no body, under its whole specification.
    pub fn skeleton(&self, module: &str) -> String {
        self.listing().skeleton(module, &self.promises())
    }

    /// The code and the name of each move. Those of Lights Out depend on the board's size.
    pub(super) fn moves(&self) -> Vec<(usize, String)> {
        match self {
            Specification::Cube => {
                Turn::ALL.map(|turn| (command(turn).into(), turn.to_string())).into()
            }
            Specification::Lights => Vec::new(),
            Specification::Line => {
                Puzzle::CLASSIC.moves().map(|start| (start.into(), start.to_string())).collect()
            }
            Specification::Compiled(_, packing) => {
                (1..).zip(packing.moves().iter().map(|made| label(&made.name))).collect()
            }
        }
    }

    /// The lowest code that is a move.
    pub(super) fn first_move(&self) -> usize {
        self.moves().into_iter().map(|(code, _)| code).min().unwrap_or(0)
    }

    /// Whether `cmd_i` names a move.
    pub(super) fn is_move(&self, formula: &mut Formula, inputs: &Ports) -> Literal {
        let code = &inputs["cmd_i"];
        if let Specification::Lights = self {
            let below = formula.less(&inputs["last_row_i"], &code[4..]);
            let beside = formula.less(&inputs["last_column_i"], &code[..4]);
            return formula.and(!below, !beside);
        }
        let moves: Vec<_> = self.moves().iter().map(|&(n, _)| formula.is(code, n)).collect();
        formula.any(moves)
    }

    /// The value of an input that asks for nothing. Those of the settings are the classic 5x5 game.
    pub(super) fn idle(&self, port: &str) -> usize {
        match (self, port) {
            (Specification::Line, "cmd_i") => line::HOLD.into(),
            (Specification::Lights, "cmd_i") => 0xff,
            (_, "last_row_i" | "last_column_i") => 4,
            _ => 0,
        }
    }

    /// The values of `cmd_i` under which `state_o` shows the whole state, part by part.
    pub(super) fn views(&self) -> Vec<usize> {
        match self {
            Specification::Lights => (0..MAX_SIDE).map(|row| row << 4).collect(),
            _ => vec![self.idle("cmd_i")],
        }
    }
}
