//! The cube's register.

use permafrost_hdl::protocol::Identity;
use permafrost_puzzles::cube2::{Cube, Facelets, Scramble, Stretch, Turn};

use super::search::Search;
use crate::engines::cube2 as engine;
use crate::error::Error;
use crate::link::Chip;
use crate::solve::{Answer, Start};
use crate::solver::{ComputedBy, Machine, Operate, Register};

/// About what a read and a load put on the wire.
const RELOAD_BYTES: usize = 100;

impl Machine for Search {
    type State = Facelets;
    type Move = Turn;
}

impl Operate<Facelets, Turn> for Search {
    fn power_up(&self) -> Facelets {
        Facelets::solved()
    }

    fn puzzle(facelets: Facelets) -> Result<Start, Error> {
        cube(&facelets).map(Start::from)
    }

    fn unsupported_state(&self, _: &Facelets, _: Option<&Identity>) -> Option<String> {
        None
    }

    fn model(&self, facelets: &Facelets, turns: &[Turn]) -> Result<(Facelets, bool), Error> {
        let cube = cube(facelets)?.after(turns);
        Ok((cube.facelets(), cube == Cube::SOLVED))
    }

    fn make(&self, chip: &mut Chip, turns: &[Turn]) -> Result<(Facelets, bool), Error> {
        engine::turn(chip, turns)
    }

    fn load(&self, chip: &mut Chip, facelets: &Facelets) -> Result<(), Error> {
        engine::load(chip, &cube(facelets)?)
    }

    fn solve_held(
        &mut self,
        chip: &mut Chip,
        start: &Start,
    ) -> Result<Option<(Answer, ComputedBy)>, Error> {
        self.0.solve_held(chip, start)
    }
}

fn cube(facelets: &Facelets) -> Result<Cube, Error> {
    Cube::from_home_facelets(facelets).ok_or(Error::ImpossibleRegister)
}

impl Register<'_, Search> {
    /// Makes moves as people write them. U, R and F go to `cmd_i`. After any other the register is
    /// reloaded with the cube as then held, its colours renamed so that the DBL corner is at home.
    pub fn turn(&mut self, moves: &str) -> Result<(), Error> {
        let scramble = Scramble::parse(moves).map_err(Error::bad_input)?;
        let (task, count) = (self.watch().task("turning"), scramble.stretches().count());
        self.expect_bytes(count * RELOAD_BYTES);
        for (done, stretch) in (1..).zip(scramble.stretches()) {
            match stretch {
                Stretch::Turns(turns) => self.make(&turns)?,
                Stretch::Others(moves) => {
                    let cube = cube(&self.read()?.state)?;
                    self.load(moves.applied_to(&cube).facelets())?;
                }
            }
            task.progress(done, count as u64);
        }
        Ok(())
    }
}
