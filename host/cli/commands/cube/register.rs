//! The cube register: a chip's, or for `--device cpu` one in memory.

use anyhow::Result;
use permafrost::{Chip, EngineKind, Error};
use permafrost_puzzles::cube::search::Solver;
use permafrost_puzzles::cube::{Cube, Facelets, Solution, Turn};

use crate::cli::{device, options::Options};

pub enum Register {
    Chip(Box<Chip>),
    Software(Cube),
}

pub struct Contents {
    pub facelets: Facelets,
    pub done: bool,
}

impl Register {
    pub fn open(options: &Options) -> Result<Register> {
        Ok(match device::open(options, EngineKind::Cube)? {
            Some(chip) => Register::Chip(Box::new(chip)),
            None => Register::Software(Cube::SOLVED),
        })
    }

    pub fn read(&mut self) -> Result<Contents> {
        let (facelets, done) = match self {
            Register::Chip(chip) => chip.read_cube().map(|read| (read.facelets, read.done))?,
            Register::Software(cube) => (cube.facelets(), *cube == Cube::SOLVED),
        };
        Ok(Contents { facelets, done })
    }

    pub fn cube(&mut self) -> Result<Cube> {
        let facelets = self.read()?.facelets;
        Ok(Cube::from_home_facelets(&facelets).ok_or(Error::ImpossibleRegister)?)
    }

    pub fn turn(&mut self, turns: &[Turn]) -> Result<()> {
        match self {
            Register::Chip(chip) => _ = chip.turn_cube(turns)?,
            Register::Software(cube) => *cube = cube.after(turns),
        }
        Ok(())
    }

    pub fn load(&mut self, state: &Cube) -> Result<()> {
        match self {
            Register::Chip(chip) => _ = chip.load_cube(state)?,
            Register::Software(cube) => *cube = *state,
        }
        Ok(())
    }

    pub fn reset(&mut self) -> Result<()> {
        match self {
            Register::Chip(chip) => _ = chip.reset_cube()?,
            Register::Software(cube) => *cube = Cube::SOLVED,
        }
        Ok(())
    }

    pub fn solve(&mut self) -> Result<Solution> {
        Ok(match self {
            Register::Chip(chip) => chip.solve_cube_register()?.solution,
            Register::Software(cube) => Solver::default().solve(&[*cube])[0],
        })
    }
}
