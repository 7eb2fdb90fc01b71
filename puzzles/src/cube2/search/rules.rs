//! Which turns a solution may use, and what each one costs.

use std::ops::{Add, Mul};
use std::{fmt, str::FromStr};

use itertools::Itertools;

use super::coordinates::TURNS;
use crate::cube2::{Scramble, Turn};
use crate::model::Metric;

/// A search makes one pass over all states for each multiple of the cheapest cost.
const MAX_COST_RATIO: u32 = 1000;
const MAX_COST: Cost = Cost(1000 * Cost::ONE_MOVE.0);

/// A price, exact to three decimal places.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cost(pub(super) u32);

impl Cost {
    /// What a move costs unless it has a price of its own.
    pub const ONE_MOVE: Cost = Cost(1000);

    /// The cost of so many plain moves.
    pub fn of_moves(count: usize) -> Cost {
        Cost::ONE_MOVE * count
    }

    /// The cost as a number.
    pub fn value(self) -> f64 {
        f64::from(self.0) / f64::from(Cost::ONE_MOVE.0)
    }
}

impl Add for Cost {
    type Output = Cost;

    fn add(self, other: Cost) -> Cost {
        Cost(self.0 + other.0)
    }
}

impl Mul<usize> for Cost {
    type Output = Cost;

    fn mul(self, times: usize) -> Cost {
        Cost(self.0 * times as u32)
    }
}

impl FromStr for Cost {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Cost, RulesError> {
        let scaled = text.parse::<f64>().unwrap_or(f64::NAN) * f64::from(Cost::ONE_MOVE.0);
        let exact = (scaled - scaled.round()).abs() < 1e-6;
        (exact && (0.0..=f64::from(MAX_COST.0)).contains(&scaled))
            .then_some(Cost(scaled.round() as u32))
            .ok_or_else(|| {
                RulesError(format!(
                    "`{text}` is not a number from 0 to {MAX_COST} with at most three decimals"
                ))
            })
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value().fmt(f)
    }
}

/// What some turns cost, as in `U=1,F=2.5,F2=4`. The price of a clockwise quarter turn stands for
/// one move of that face, until a turn has its own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Prices(Vec<(Turn, Cost)>);

impl FromStr for Prices {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Prices, RulesError> {
        read_costs(text).map(Prices)
    }
}

/// What is wrong with a list of prices.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RulesError(String);

/// The cheapest way to turn one face by some amount. If U2 is dear, that may be U U.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Way {
    cost: Cost,
    turns: Vec<Turn>,
}

/// The turns that are allowed, with their costs. The default is all nine, at one move each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    ways: [Option<Way>; TURNS],
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::from_prices([Some(Cost::ONE_MOVE); TURNS])
    }
}

impl Rules {
    /// The `allowed` turns and all their multiples, at these prices or else as `metric` counts.
    pub fn new(
        metric: Metric,
        allowed: &[Turn],
        prices: Option<&Prices>,
    ) -> Result<Rules, RulesError> {
        let named = prices.map_or(&[][..], |prices| &prices.0);
        let price_of = |turn| named.iter().find(|(t, _)| Some(*t) == turn).map(|(_, cost)| *cost);
        let prices = Turn::ALL.map(|turn| {
            let generates =
                |by: &Turn| by.face() == turn.face() && (by.quarters() != 2 || *by == turn);
            let unit = price_of(Turn::new(turn.face(), 1)).unwrap_or(Cost::ONE_MOVE);
            let price = price_of(Some(turn)).unwrap_or(unit * turn.length(metric));
            allowed.iter().any(generates).then_some(price)
        });
        let rules = Rules::from_prices(prices);
        let cheapest = rules.cheapest();
        let too_dear = rules.turns().find(|(_, cost)| cost.0 > cheapest.0 * MAX_COST_RATIO);
        match too_dear {
            Some((turn, _)) => Err(RulesError(format!(
                "{turn} costs over {MAX_COST_RATIO} times as much as the cheapest move, \
                 which is the limit; to do without a move, leave it out of the allowed moves"
            ))),
            None => Ok(rules),
        }
    }

    fn from_prices(prices: [Option<Cost>; TURNS]) -> Rules {
        let way = |turns: Vec<Turn>| {
            let cost = (turns.iter()).try_fold(Cost(0), |sum, t| Some(sum + prices[t.index()]?))?;
            Some(Way { cost, turns })
        };
        let ways = Turn::ALL.map(|whole| {
            let parts = Turn::ALL.into_iter().filter(|t| t.face() == whole.face());
            (1..=3)
                .flat_map(|count| parts.clone().combinations_with_replacement(count))
                .filter(|turns| {
                    turns.iter().map(|t| t.quarters()).sum::<usize>() % 4 == whole.quarters()
                })
                .filter_map(way)
                .min_by_key(|way| way.cost)
        });
        Rules { ways }
    }

    /// Each turn that can be made, with the cost of the cheapest way to make it.
    pub(super) fn turns(&self) -> impl Iterator<Item = (Turn, Cost)> {
        let ways = Turn::ALL.into_iter().zip(&self.ways);
        ways.filter_map(|(turn, way)| Some((turn, way.as_ref()?.cost)))
    }

    /// The cost of the cheapest turn.
    pub fn cheapest(&self) -> Cost {
        let costs = self.turns().map(|(_, cost)| cost);
        costs.min().expect("some turn is allowed")
    }

    /// The cheapest way to make these allowed turns, and its cost.
    pub fn spell(&self, turns: &[Turn]) -> (Vec<Turn>, Cost) {
        let ways = turns.iter().flat_map(|turn| &self.ways[turn.index()]);
        let spelled = ways.clone().flat_map(|way| way.turns.iter().copied());
        let cost = ways.fold(Cost(0), |sum, way| sum + way.cost);
        (spelled.collect(), cost)
    }
}

fn read_turns(text: &str) -> Result<Vec<Turn>, RulesError> {
    let names = text.replace([',', '<', '>'], " ").to_uppercase();
    let turns = Scramble::parse(&names).map(|moves| moves.turns().collect::<Option<Vec<_>>>());
    match turns {
        Ok(Some(turns)) if !turns.is_empty() => Ok(turns),
        _ => Err(RulesError(format!(
            "`{text}` does not name turns of U, R or F, the only faces that a solution turns"
        ))),
    }
}

fn read_costs(text: &str) -> Result<Vec<(Turn, Cost)>, RulesError> {
    let text = text.split(['=', ':']).map(str::trim).join("=");
    let mut costs: Vec<(Turn, Cost)> = Vec::new();
    for item in text.split([',', ';', ' ', '\t', '\n']).filter(|item| !item.is_empty()) {
        let (names, cost) = item.split_once('=').ok_or_else(|| {
            RulesError(format!("`{item}` has no cost; write costs as U=1,F=2.5,F2=4"))
        })?;
        let cost: Cost = cost.parse()?;
        for turn in read_turns(names)? {
            if cost == Cost(0) {
                return Err(RulesError(format!("{turn} must cost more than 0")));
            }
            if costs.iter().any(|&(other, _)| other == turn) {
                return Err(RulesError(format!("{turn} has two costs")));
            }
            costs.push((turn, cost));
        }
    }
    Ok(costs)
}
