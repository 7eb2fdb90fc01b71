//! Telling a definition's rotations from moves that only have a rotation's name.

use itertools::Itertools;

use crate::model::algebra::{Generator, Perm};
use crate::model::powers::Powers;

/// For each move, whether it turns the whole puzzle. It does if it is named like a rotation, moves
/// a piece that an ordinary move does, and maps every ordinary move onto an ordinary move.
pub fn rotations(moves: &[(Generator, Perm)], has_rotation_name: fn(&str) -> bool) -> Vec<bool> {
    let mut is_rotation = moves.iter().map(|(own, _)| has_rotation_name(&own.name)).collect_vec();
    // A move that fails is an ordinary one, which the others must then map too.
    while is_rotation.contains(&true) {
        let ordinary = is_rotation.iter().positions(|is| !is).collect_vec();
        let mut powers = Powers::default();
        ordinary.iter().for_each(|&index| powers.add(index, &moves[index].0, &moves[index].1));
        let perms = || ordinary.iter().map(|&index| &moves[index].1).filter(|p| !p.is_identity());
        let passes = |rotation: &Perm| {
            let undo = rotation.inverse();
            let both_move = |perm: &Perm, at| perm.source(at) != at && rotation.source(at) != at;
            perms().any(|perm| (0..perm.0.len()).any(|point| both_move(perm, point)))
                && perms().all(|perm| powers.find(&undo.then(perm).then(rotation)).is_some())
        };
        let passed = moves.iter().zip(&is_rotation).map(|((_, perm), &is)| is && passes(perm));
        let passed = passed.collect_vec();
        if passed == is_rotation {
            break;
        }
        is_rotation = passed;
    }
    is_rotation
}
