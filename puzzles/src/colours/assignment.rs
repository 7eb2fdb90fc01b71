//! Giving each slot a piece at the least cost, by the Hungarian method. It ignores the laws.

use super::pieces::Orbit;
use super::{Costs, NONE};

/// What each choice costs in each slot, above the assignment's dual values. No excess is negative,
/// and their sum over any placing is what it costs above the cheapest.
pub type Excesses = Vec<Vec<i32>>;

/// Paints the orbit's cheapest placing.
pub fn assign(orbit: &Orbit, costs: &Costs, colours: &mut [usize]) -> Excesses {
    let (count, mut costs) = (orbit.pieces(), orbit.choice_costs(costs));
    let best_choice = |slot: usize, piece: usize| {
        let choices = piece * orbit.sides..(piece + 1) * orbit.sides;
        choices.min_by_key(|&choice| costs[slot][choice]).expect("a piece has sides")
    };
    // Slots and pieces count from 1 here. Piece 0 holds the slot that is being added.
    let (mut slot_price, mut piece_price) = (vec![0; count + 1], vec![0; count + 1]);
    let (mut slot_of, mut previous) = (vec![0; count + 1], vec![0; count + 1]);
    for added in 1..=count {
        let (mut slack, mut visited) = (vec![NONE; count + 1], vec![false; count + 1]);
        let mut piece = 0;
        slot_of[0] = added;
        while slot_of[piece] != 0 {
            let (slot, mut step, mut next) = (slot_of[piece], NONE, 0);
            visited[piece] = true;
            for other in (1..=count).filter(|&other| !visited[other]) {
                let cost = costs[slot - 1][best_choice(slot - 1, other - 1)];
                let cost = cost - slot_price[slot] - piece_price[other];
                if cost < slack[other] {
                    (slack[other], previous[other]) = (cost, piece);
                }
                if slack[other] < step {
                    (step, next) = (slack[other], other);
                }
            }
            for other in 0..=count {
                if visited[other] {
                    slot_price[slot_of[other]] += step;
                    piece_price[other] -= step;
                } else {
                    slack[other] -= step;
                }
            }
            piece = next;
        }
        while piece != 0 {
            slot_of[piece] = slot_of[previous[piece]];
            piece = previous[piece];
        }
    }
    for (piece, slot) in slot_of[1..].iter().enumerate() {
        orbit.paint(slot - 1, best_choice(slot - 1, piece), colours);
    }
    for (row, slot_price) in costs.iter_mut().zip(&slot_price[1..]) {
        for (choice, cost) in row.iter_mut().enumerate() {
            *cost -= slot_price + piece_price[choice / orbit.sides + 1];
        }
    }
    costs
}
