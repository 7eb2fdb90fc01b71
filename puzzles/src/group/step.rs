//! The steps that explain a solution.

use itertools::{Either, Itertools};
use serde::Serialize;

use super::commutators::{Effect, Toolkit};
use super::placing::Target;
use super::structure::Structure;
use crate::model::Puzzle;
use crate::model::algebra::Turn;
use crate::model::orbit::Orbit;

/// What a step is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum StepKind {
    /// A shortest solution, found by search.
    Search,
    /// Fixes a parity or a total twist.
    Parity,
    /// Places a piece of an orbit that has no 3-cycles.
    Chain,
    /// Places a piece directly.
    Place,
    /// Cycles three pieces and moves nothing else.
    ThreeCycle,
    /// Twists two pieces in opposite directions and moves nothing else.
    Twist,
}

/// One step of a solution.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// What it is for.
    pub kind: StepKind,
    /// Its moves, in bracket notation.
    pub alg: String,
    /// How many moves that is, before any cancel with the steps around it.
    pub length: usize,
    /// What it does.
    pub effect: String,
}

impl Step {
    pub(super) fn plain(
        puzzle: &Puzzle,
        kind: StepKind,
        word: &[Turn],
        effect: String,
    ) -> (Step, Vec<Turn>) {
        let alphabet = &puzzle.alphabet;
        let step = Step { kind, alg: alphabet.spell(word), length: alphabet.length(word), effect };
        (step, word.to_vec())
    }

    /// A word that reaches all its targets, and is of the first one's kind.
    pub(super) fn opening(
        group: &Structure,
        targets: &[Target],
        word: &[Turn],
    ) -> (Step, Vec<Turn>) {
        let (markers, slots): (Vec<_>, Vec<_>) =
            targets.iter().partition_map(|&target| match target {
                Target::Marker(marker) => Either::Left(marker.describe(&group.orbits)),
                Target::Rigid(slot) | Target::Slot(slot) => {
                    Either::Right(group.puzzle.slots[slot].name.clone())
                }
            });
        let clause = |(verb, objects): (&str, Vec<String>)| match objects.split_last()? {
            (only, []) => Some(format!("{verb} {only}")),
            (last, others) => Some(format!("{verb} {} and {last}", others.join(", "))),
        };
        let effect =
            [("fixes", markers), ("solves", slots)].into_iter().filter_map(clause).join("; ");
        let kind = match targets[0] {
            Target::Marker(_) => StepKind::Parity,
            Target::Rigid(_) => StepKind::Chain,
            Target::Slot(_) => StepKind::Place,
        };
        Step::plain(&group.puzzle, kind, word, effect)
    }

    pub(super) fn commutator(
        puzzle: &Puzzle,
        orbit: &Orbit,
        toolkit: &Toolkit,
        effect: Effect,
    ) -> (Step, Vec<Turn>) {
        let name = |slot: usize| &puzzle.slots[orbit.slots[slot]].name;
        let alg = toolkit.catalogue.alg(effect, &toolkit.alphabet);
        let (kind, effect) = match effect {
            Effect::Cycle(points) => {
                let slots = points.iter().map(|point| name(point / orbit.motion.twists));
                (StepKind::ThreeCycle, format!("cycles {}", { slots }.join(" -> ")))
            }
            Effect::Twist { slots: [a, b], by } => {
                (StepKind::Twist, format!("twists {} by +{by} and {} by -{by}", name(a), name(b)))
            }
        };
        let word = toolkit.word(&alg);
        let length = puzzle.alphabet.length(&word);
        (Step { kind, alg: alg.spell(&toolkit.alphabet), length, effect }, word)
    }
}
