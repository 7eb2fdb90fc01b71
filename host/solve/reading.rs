//! From a user's text to the state that is to be solved.

use std::borrow::Cow;
use std::path::Path;

use permafrost_puzzles::cube2::{Cube, CubeParser, Facelets, Form, Held};
use permafrost_puzzles::model::FaceOrder;
use permafrost_puzzles::model::cube::hold::{FACE_LETTERS, Scheme};

use super::Search;
use crate::input::{Entries, Entry};
use crate::puzzle::NamedEntry;
use crate::scan::Scanner;
use crate::{Error, Puzzle, State, Watch};

/// A state to solve. One that was read from a text also knows what its colours are called.
#[derive(Clone, Debug)]
pub struct Start(Given);

#[derive(Clone, Debug)]
enum Given {
    /// A 2x2x2 takes no allocation, which keeps its batches fast.
    Cube2(Held),
    Any(Box<Written>),
}

#[derive(Clone, Debug)]
struct Written {
    state: State,
    /// A cube's text, and the order of its faces.
    text: Option<(Box<str>, FaceOrder)>,
}

impl From<State> for Start {
    fn from(state: State) -> Start {
        Start(Given::Any(Box::new(Written { state, text: None })))
    }
}

impl From<Held> for Start {
    fn from(held: Held) -> Start {
        Start(Given::Cube2(held))
    }
}

impl From<Cube> for Start {
    fn from(cube: Cube) -> Start {
        Held::from(cube).into()
    }
}

impl Start {
    /// The state, as the model of `puzzle` holds it.
    pub fn state(&self, puzzle: &Puzzle) -> Cow<'_, State> {
        match &self.0 {
            Given::Cube2(held) => Cow::Owned(puzzle.0.with_faces(&held.cube.facelets().0)),
            Given::Any(written) => Cow::Borrowed(&written.state),
        }
    }

    /// Whether it is a 2x2x2's pieces already, and so known to be solvable.
    pub(super) fn is_held(&self) -> bool {
        matches!(self.0, Given::Cube2(_))
    }

    /// The pieces of a 2x2x2, or why no turns can solve it.
    #[inline]
    pub(crate) fn held(&self, puzzle: &Puzzle) -> Result<Held, Error> {
        match &self.0 {
            Given::Cube2(held) => Ok(*held),
            Given::Any(written) => {
                puzzle.0.owns(&written.state)?;
                let faces = puzzle.0.faces(&written.state).try_into();
                let faces = faces.map_err(|_| Error::bad_input("the puzzle is no 2x2x2"))?;
                Ok(Facelets(faces).held()?)
            }
        }
    }

    /// What its owner calls a cube's colours.
    pub(super) fn scheme(&self, puzzle: &Puzzle) -> Scheme {
        match &self.0 {
            Given::Cube2(held) => held.labels.scheme(),
            Given::Any(written) => (written.text.as_ref()).map_or(FACE_LETTERS, |(text, order)| {
                puzzle.0.scheme_of(text, *order, &written.state)
            }),
        }
    }

    fn written(state: State, text: &str, order: FaceOrder) -> Start {
        Start(Given::Any(Box::new(Written { state, text: Some((text.into(), order)) })))
    }
}

impl Search {
    /// The state that a scramble gives, or a cube's stickers.
    pub fn state(&self, text: &str) -> Result<Start, Error> {
        self.parser()(text)
    }

    /// The states in the text of a state file, each with its name: `.tws` scrambles, a KPuzzle
    /// pattern or a cube's stickers.
    pub fn states(&self, text: &str, watch: &Watch) -> Result<Vec<NamedEntry<Start>>, Error> {
        let (puzzle, order) = (self.puzzle(), self.options().order);
        let entry = |(name, Entry { origin, puzzle: state }): NamedEntry<State>| {
            let start = match puzzle.cube_size() {
                Some(2) => Ok(CubeParser::new(Form::Stickers, order).parse(text)?.into()),
                Some(_) => state.map(|state| Start::written(state, text, order)),
                None => state.map(Start::from),
            };
            Ok((name, Entry { origin, puzzle: start }))
        };
        puzzle.states(text, order, watch)?.into_iter().map(entry).collect()
    }

    /// The states of a list, a table or a timer's export.
    pub fn entries(&self, path: &Path, watch: &Watch) -> Result<Entries<Start>, Error> {
        let (name, options) = (self.puzzle().name(), self.options());
        let entries = Entries::twisty(path, name, options.form, self.parser(), watch)?;
        Ok(entries.scanner(Scanner::new(options.order)))
    }

    fn parser(&self) -> impl FnMut(&str) -> Result<Start, Error> + Clone + Send + Sync + use<> {
        let (puzzle, form, order) =
            (self.puzzle().clone(), self.options().form, self.options().order);
        let (size, mut cubes) = (puzzle.cube_size(), CubeParser::new(form, order));
        move |text| {
            if size == Some(2) {
                return Ok(cubes.parse(text)?.into());
            }
            let state = puzzle.read(text, form, order)?;
            Ok(if size.is_some() { Start::written(state, text, order) } else { state.into() })
        }
    }
}
