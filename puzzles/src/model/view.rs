//! A state as a person sees it: the stickers of a net, or the pieces of each set.

use itertools::Itertools;

use super::algebra::Colour;
use super::cube::face::Face;
use super::error::Result;
use super::puzzle::Puzzle;
use super::state::State;

/// A puzzle's state, ready to be drawn.
///
/// A sticker is the face that it belongs on, or `None` if the goal leaves it out. Each face's
/// stickers are in reading order, as the net has them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// The faces in URFDLB order.
    Cube(Vec<Option<Face>>),
    /// The same faces, each with two corners, its centre, and two more corners.
    Skewb(Vec<Option<Face>>),
    /// L, F, R and D, with nine stickers each. F stands on its base, and the others on their tips.
    Pyraminx(Vec<Option<Face>>),
    /// Each set's name, and for each of its slots the piece there and its twist. Pieces are counted
    /// as a definition of that kind counts them. A twist that does not count is `None`.
    Pieces(Vec<(String, Vec<Occupant>)>),
}

/// A piece's number and its twist.
type Occupant = (usize, Option<usize>);

/// Where a puzzle's points lie in its net.
#[derive(Clone)]
pub struct Net {
    /// The variant of [`View`].
    pub shape: fn(Vec<Option<Face>>) -> View,
    /// For each point, its face and its place among all the stickers.
    pub places: Vec<(Face, usize)>,
}

impl Puzzle {
    /// What there is to see of `state`.
    pub fn view(&self, state: &State) -> Result<View> {
        self.owns(state)?;
        Ok(match self.net() {
            Some(net) => self.on_net(&net, state),
            None => View::Pieces(self.sets(state)),
        })
    }

    /// The name of each move that answers may use, and of its inverse. Further powers are left out.
    pub fn move_names(&self) -> Vec<[String; 2]> {
        let names = |generator: &super::Generator| [1, -1].map(|amount| generator.spell(amount));
        self.generators().iter().map(names).collect()
    }

    pub(super) fn net(&self) -> Option<Net> {
        let cube = self.cube().map(|cube| Net {
            shape: View::Cube,
            places: cube.stickers.iter().map(|sticker| (sticker.face, sticker.index)).collect(),
        });
        cube.or_else(|| self.script.kind.net())
    }

    fn on_net(&self, net: &Net, state: &State) -> View {
        let seen = |&colour: &Colour| {
            self.mask
                .as_ref()
                .and_then(|mask| mask.get(usize::from(colour)).copied())
                .unwrap_or(colour)
        };
        let faces = self.start.goal.iter().map(seen).zip(net.places.iter().map(|place| place.0));
        // A colour that the goal gives to stickers of several faces shows none of them.
        let faces = faces.into_grouping_map().aggregate(|known, _, face| {
            Some(Some(face).filter(|_| known.is_none_or(|known| known == Some(face))))
        });
        let mut stickers = vec![None; net.places.len()];
        for (colour, &(_, place)) in state.colours.iter().zip(&net.places) {
            stickers[place] = faces.get(&seen(colour)).copied().flatten();
        }
        (net.shape)(stickers)
    }

    fn sets(&self, state: &State) -> Vec<(String, Vec<Occupant>)> {
        let layout = &self.action.layout;
        let sets = (0..layout.slots()).chunk_by(|&slot| &self.slots[slot].set);
        let set = |(name, slots): (&String, Vec<usize>)| {
            // A piece is known by its lowest colour, and its twist is the place of that colour.
            let lowest =
                |colours: &[Colour], slot| colours[layout.points_of(slot)].iter().copied().min();
            let pieces = slots.iter().map(|&slot| lowest(&state.goal, slot)).sorted().dedup();
            let (pieces, first) =
                (pieces.collect_vec(), usize::from(!self.slots[slots[0]].name.ends_with("[0]")));
            let occupant = |&slot: &usize| {
                let sides = &state.colours[layout.points_of(slot)];
                let number = pieces.partition_point(|&piece| piece < lowest(&state.colours, slot));
                (first + number, sides.iter().position_min().filter(|_| !sides.iter().all_equal()))
            };
            (name.clone(), slots.iter().map(occupant).collect())
        };
        sets.into_iter().map(|(name, slots)| set((name, slots.collect()))).collect()
    }
}
