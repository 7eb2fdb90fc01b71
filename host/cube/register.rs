//! The cube's register.

use permafrost_hdl::protocol::Identity;
use permafrost_puzzles::cube2::{Cube, Facelets, Held, Scramble, Stretch, Turn};
use permafrost_puzzles::notation;

use super::route::{Route, Routes};
use super::search::Search;
use crate::error::Error;
use crate::link::{Answer, Chip};
use crate::solver::{Machine, Register};

/// About what a read and a load put on the wire.
const RELOAD_BYTES: usize = 100;

impl Machine for Search {
    type State = Facelets;
    type Move = Turn;

    fn power_up(&self) -> Facelets {
        Facelets::solved()
    }

    fn puzzle(facelets: Facelets) -> Result<Held, Error> {
        Ok(Cube::from_home_facelets(&facelets).ok_or(Error::ImpossibleRegister)?.into())
    }

    fn misfit(&self, _: &Facelets, _: Option<&Identity>) -> Option<String> {
        None
    }

    fn model(&self, facelets: &Facelets, turns: &[Turn]) -> Result<(Facelets, bool), Error> {
        let cube = Self::puzzle(*facelets)?.cube.after(turns);
        Ok((cube.facelets(), cube == Cube::SOLVED))
    }

    fn make(&self, chip: &mut Chip, turns: &[Turn]) -> Result<(Facelets, bool), Error> {
        let seen = if turns.is_empty() { chip.read_cube() } else { chip.turn_cube(turns) }?;
        Ok((seen.facelets, seen.done))
    }

    fn load(&self, chip: &mut Chip, facelets: &Facelets) -> Result<(), Error> {
        let cube = Self::puzzle(*facelets)?.cube;
        if cube == Cube::SOLVED { chip.reset_cube() } else { chip.load_cube(&cube) }.map(drop)
    }

    fn solve_held(
        &mut self,
        chip: &mut Chip,
        held: &Held,
    ) -> Result<Option<Answer<Routes>>, Error> {
        let job = self.goal.job(held)?;
        if !self.is_usual() || self.slack.is_some() || job.start() != held.cube {
            return Ok(None);
        }
        let Answer { solution, cycles } = chip.solve_cube_register()?;
        Ok(Some(Answer { solution: Route::plain(&job, &solution)?.into(), cycles }))
    }
}

impl Register<'_, Search> {
    /// Makes moves as people write them. U, R and F go to `cmd_i`. After any other the register is
    /// reloaded with the cube as then held, its colours renamed so that the DBL corner is at home.
    pub fn turn(&mut self, moves: &str) -> Result<(), Error> {
        let scramble = Scramble::parse(moves).map_err(Error::bad_input)?;
        notation::remark(moves).into_iter().for_each(|remark| self.watch().notice(remark));
        let (task, count) = (self.watch().task("turning"), scramble.stretches().count());
        self.expect_bytes(count * RELOAD_BYTES);
        for (done, stretch) in (1..).zip(scramble.stretches()) {
            match stretch {
                Stretch::Turns(turns) => self.make(&turns)?,
                Stretch::Others(moves) => {
                    let cube = Search::puzzle(self.read()?.state)?.cube;
                    self.load(moves.applied_to(&cube).facelets())?;
                }
            }
            task.progress(done, count as u64);
        }
        Ok(())
    }
}
