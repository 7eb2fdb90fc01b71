//! Any permutation puzzle.

use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use permafrost_puzzles::cube2::{CubeParser, Form};
use permafrost_puzzles::message::quote;
use permafrost_puzzles::model::{self, FaceOrder, NamedState, State, View};

use crate::input::{Entries, Entry, Origin, read_text};
use crate::{Error, Watch};

pub(crate) type NamedEntry<T> = (Option<String>, Entry<T>);

/// A cube of any size, the pyraminx, the skewb, a Twiddle, or a puzzle from a `.tws` or KPuzzle definition.
///
/// ```
/// let cube: permafrost::Puzzle = "4x4x4".parse()?;
/// let state = cube.state("Rw U2")?;
/// assert!(cube.after(&state, "U2 Rw'")?.is_solved());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Puzzle(pub(crate) Arc<model::Puzzle>);

impl Puzzle {
    /// The puzzle with this name or Twiddle ID, or else the one that this file defines.
    pub fn open(name: &str) -> Result<Puzzle, Error> {
        let is_file = name == "-" || Path::new(name).exists();
        match model::Puzzle::named(name) {
            Some(puzzle) if puzzle.is_ok() || !is_file => Ok(Puzzle::wrap(puzzle?)),
            _ if is_file => model::Puzzle::defined_by(&read_text(Path::new(name))?)
                .map(Puzzle::wrap)
                .map_err(|error| Error::BadInput(error.message().about(quote(name)))),
            _ => Err(Error::bad_input(format_args!(
                "no puzzle or file is called {}; give {}",
                quote(name),
                Puzzle::NAMES
            ))),
        }
    }

    /// What [`Puzzle::open`] takes, in words for a help text.
    pub const NAMES: &str = "NxNxN, pyraminx, skewb, a Twiddle ID, or a .tws or KPuzzle file";

    /// Reads the text of a `.tws` or KPuzzle definition.
    pub fn defined_by(text: &str) -> Result<Puzzle, Error> {
        Ok(Puzzle::wrap(model::Puzzle::defined_by(text)?))
    }

    pub(crate) fn wrap(puzzle: model::Puzzle) -> Puzzle {
        Puzzle(Arc::new(puzzle))
    }

    /// Its name, without any state.
    pub fn name(&self) -> &str {
        self.0.name()
    }

    /// Says which moves of a definition are taken for rotations, and so are left out of answers.
    pub fn rotation_notice(&self) -> Option<crate::Message> {
        self.0.rotation_notice()
    }

    /// The number of layers, if it is a cube.
    pub fn cube_size(&self) -> Option<usize> {
        self.0.cube_size()
    }

    /// The state that a Twiddle ID carries. Other puzzles start solved.
    pub fn start(&self) -> &State {
        self.0.start()
    }

    /// The state that a text gives: a scramble, or a cube's stickers or net.
    pub fn state(&self, text: &str) -> Result<State, Error> {
        Ok(self.0.read_line(text)?)
    }

    /// As [`Puzzle::state`], with the faces of stickers in this order.
    pub fn state_in(&self, text: &str, order: FaceOrder) -> Result<State, Error> {
        Ok(self.0.read_line_in(text, order)?)
    }

    /// The state that a text of this form gives, as every command reads it.
    pub fn read(&self, text: &str, form: Form, order: FaceOrder) -> Result<State, Error> {
        match form {
            _ if self.cube_size() == Some(2) => {
                Ok(self.0.with_faces(&CubeParser::new(form, order).parse(text)?.cube.facelets().0))
            }
            Form::Either => self.state_in(text, order),
            Form::Scramble => self.after(self.start(), text),
            Form::Stickers => self.with_stickers(text, order),
        }
    }

    /// A cube as a net, or as stickers face by face and row by row, in any six letters.
    pub fn with_stickers(&self, stickers: &str, order: FaceOrder) -> Result<State, Error> {
        Ok(self.0.with_stickers(stickers, order)?)
    }

    /// The states in the text of a state file, each with its name: `.tws` scrambles, a KPuzzle
    /// pattern or a cube's stickers.
    pub fn states(
        &self,
        text: &str,
        order: FaceOrder,
        watch: &Watch,
    ) -> Result<Vec<NamedEntry<State>>, Error> {
        let entry = |NamedState { name, line, state, notice, .. }| {
            notice.into_iter().for_each(|notice| watch.notice(notice));
            let origin = Origin { line: Some(line), ..Origin::default() };
            (name, Entry { origin, puzzle: state.map_err(Error::from) })
        };
        Ok(self.0.read_states(text, order)?.into_iter().map(entry).collect())
    }

    /// A cube's stickers in URFDLB order, each as the letter of the face that its colour will fill.
    pub fn stickers(&self, state: &State) -> Option<String> {
        self.0.stickers(state)
    }

    /// The solved puzzle.
    pub fn solved(&self) -> State {
        self.0.start().solved()
    }

    /// A state as stickers or pieces, to draw.
    pub fn view(&self, state: &State) -> Result<View, Error> {
        Ok(self.0.view(state)?)
    }

    /// The name of each of its moves, and of that move's inverse. Further powers are left out.
    pub fn move_names(&self) -> Vec<[String; 2]> {
        self.0.move_names()
    }

    /// The moves that undo a sequence.
    pub fn undoing(&self, moves: &str) -> Result<String, Error> {
        Ok(self.0.undoing(moves)?)
    }

    /// `state` after a sequence of moves.
    pub fn after(&self, state: &State, moves: &str) -> Result<State, Error> {
        Ok(self.0.after(state, moves)?)
    }
}

impl Entries<(Puzzle, State)> {
    /// States of `puzzle`, and Twiddle IDs, which need no puzzle to be named.
    pub fn puzzles(
        path: &Path,
        puzzle: Option<Puzzle>,
        form: Form,
        order: FaceOrder,
        watch: &Watch,
    ) -> Result<Self, Error> {
        let name = puzzle.as_ref().map_or("", Puzzle::name).to_owned();
        let parse = move |text: &str| {
            let id = text.split_whitespace().next().filter(|word| word.contains([':', '#']));
            match (id.and_then(model::Puzzle::named).transpose()?, &puzzle) {
                (Some(own), _) => Ok((Puzzle::wrap(own.clone()), own.start().clone())),
                (None, Some(puzzle)) => Ok((puzzle.clone(), puzzle.read(text, form, order)?)),
                _ => Err(Error::bad_input("not a Twiddle ID; for scrambles, name the puzzle too")),
            }
        };
        Entries::twisty(path, &name, form, parse, watch)
    }
}

/// Reads a name such as `3x3x3`, or a Twiddle ID.
impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(name: &str) -> Result<Puzzle, Error> {
        let unknown = || Error::bad_input(format_args!("no puzzle is called {}", quote(name)));
        Ok(Puzzle::wrap(model::Puzzle::named(name).ok_or_else(unknown)??))
    }
}

impl From<model::Error> for Error {
    fn from(error: model::Error) -> Error {
        match error.is_unsolvable() {
            true => Error::NoSolution(error.message()),
            false => Error::BadInput(error.message()),
        }
    }
}
