//! The cube's register.

use permafrost_hdl::protocol::Identity;
use permafrost_puzzles::cube2::{Cube, Facelets, Turn};

use super::search::Search;
use crate::engines::cube2 as engine;
use crate::error::Error;
use crate::link::Chip;
use crate::solve::{Answer, Start};
use crate::solver::{ComputedBy, Machine, Operate};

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
