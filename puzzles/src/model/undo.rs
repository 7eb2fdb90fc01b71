//! A scramble undone, in the moves that answers may use.

use itertools::Itertools;

use super::algebra::Turn;
use super::cube::face::{Face, anticlockwise};
use super::cube::moves::layer;
use super::puzzle::Puzzle;
use super::state::State;
use crate::notation;

impl Puzzle {
    /// The turns that undo the scramble that made `state`, with nothing cancelled yet. `None` if
    /// it came from no scramble, or if answers may not make those moves. A cube's rotations are
    /// left out, and the later moves renamed to suit.
    pub(crate) fn unscrambling(&self, state: &State) -> Option<Vec<Turn>> {
        let steps = notation::parse(&self.script.kind, state.scramble.as_ref()?).ok()?;
        let (mut word, mut faces) = (Vec::with_capacity(steps.len()), Face::ALL);
        for step in steps.iter().rev() {
            let block = self.normal_form(step.base.iter().copied(), -step.amount);
            word.extend(match self.cube_size() {
                Some(size) => self.without_rotation(size, &block, &mut faces)?,
                None => self.allowed_turns(&block)?,
            });
        }
        Some(word)
    }

    /// Commuting turns of the script, done `times` times, in a form that can be compared.
    fn normal_form(&self, block: impl Iterator<Item = Turn>, times: i32) -> Vec<Turn> {
        let power = |Turn { generator, amount }| {
            let order = self.script.alphabet.generators[generator].order;
            let amount = (i64::from(amount) * i64::from(times)).rem_euclid(order.into());
            (amount != 0).then_some(Turn::new(generator, amount as i32))
        };
        block.filter_map(power).sorted_by_key(|turn| turn.generator).collect()
    }

    /// A block in normal form as one turn of an allowed move, or else as one for each of its parts.
    fn allowed_turns(&self, block: &[Turn]) -> Option<Vec<Turn>> {
        let whole = |block: &[Turn]| {
            let fits = |word: &Vec<Turn>| {
                word.len() == block.len() && word.iter().any(|t| t.generator == block[0].generator)
            };
            self.words.iter().positions(fits).find_map(|generator| {
                let power = |n| self.normal_form(self.words[generator].iter().copied(), n);
                let order = self.alphabet.generators[generator].order;
                let mut amounts = [block[0].amount].into_iter().chain(1..order);
                amounts.find(|&n| power(n) == block).map(|n| Turn::new(generator, n))
            })
        };
        whole(block).map(|turn| vec![turn]).or_else(|| block.chunks(1).map(whole).collect())
    }

    /// The fewest allowed turns that do what a cube's `block` does, but for a rotation. `faces`
    /// says where each face is after the rotations that were left out, and is brought up to date.
    fn without_rotation(
        &self,
        size: usize,
        block: &[Turn],
        faces: &mut [Face; 6],
    ) -> Option<Vec<Turn>> {
        let Some(first) = block.first() else { return Some(Vec::new()) };
        let face = faces[first.generator / size];
        let (axis, is_reversed) = (face as usize % 3, face as usize >= 3);
        let sign = |generator| if layer(size, generator).is_near() { 1 } else { -1 };
        // Each layer's quarter turns, counted as the axis's near face turns.
        let mut quarters = vec![0; size];
        for &Turn { generator, amount } in block {
            let (depth, amount) = (generator % size, amount * sign(generator));
            match is_reversed {
                true => quarters[size - 1 - depth] = -amount,
                false => quarters[depth] = amount,
            }
        }
        let less = |rotation: i32| {
            let layers = (axis * size..).zip(&quarters);
            let turns = layers.map(|(g, amount)| Turn::new(g, (amount - rotation) * sign(g)));
            Some((rotation, self.allowed_turns(&self.normal_form(turns, 1))?))
        };
        let (rotation, turns) = match less(0) {
            Some(plain) if plain.1.len() == 1 => plain,
            _ => (0..4).filter_map(less).min_by_key(|(_, turns)| turns.len())?,
        };
        for _ in 0..rotation {
            let normals = faces.map(|face| anticlockwise(Face::ALL[axis].normal(), face.normal()));
            let facing = |normal| Face::ALL.into_iter().find(|face| face.normal() == normal);
            *faces = normals.map(|normal| facing(normal).expect("a rotation keeps the faces"));
        }
        Some(turns)
    }
}
