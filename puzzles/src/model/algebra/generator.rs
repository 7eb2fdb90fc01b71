//! A move and its powers: what they are called, and what each counts in a metric.

use std::collections::VecDeque;
use std::iter::repeat_n;

use itertools::Itertools;

use crate::model::Metric;

/// How a generator's powers are written. Each token counts as one move.
#[derive(Clone, Debug)]
pub enum Spelling {
    /// Any power is one token: `R`, `R2`, `R'`.
    Powers,
    /// Only single steps are tokens: the name goes forwards, and this goes back.
    Steps(String),
}

/// A move whose powers are moves too.
#[derive(Clone, Debug)]
pub struct Generator {
    /// The name of its first power.
    pub name: String,
    /// How many turns bring it full circle.
    pub order: i32,
    pub(crate) spelling: Spelling,
    /// Powers that have a name of their own, such as `flip` for `A3`. Each is one quarter turn.
    pub(crate) aliases: Vec<(String, i32)>,
    /// Whether it is itself spelt as a power, such as `R2`, of a move that is not allowed.
    pub(crate) is_power: bool,
}

impl Generator {
    pub(crate) fn new(name: impl Into<String>, order: i32, spelling: Spelling) -> Generator {
        Generator { name: name.into(), order, spelling, aliases: Vec::new(), is_power: false }
    }

    pub(crate) fn is_stepwise(&self) -> bool {
        matches!(self.spelling, Spelling::Steps(_))
    }

    /// The amount nearest to zero that does the same.
    pub(crate) fn reduce(&self, amount: i32) -> i32 {
        let amount = amount.rem_euclid(self.order);
        if 2 * amount > self.order { amount - self.order } else { amount }
    }

    /// The amounts that are written as one token.
    pub(crate) fn amounts(&self) -> impl Iterator<Item = i32> {
        let most = if self.is_stepwise() { 1 } else { self.order / 2 };
        (1..=most).flat_map(|n| [n, self.reduce(-n)]).dedup()
    }

    /// Whether a reduced amount counts as one move in `metric`.
    pub(crate) fn is_step(&self, amount: i32, metric: Metric) -> bool {
        match (amount.abs(), metric) {
            (0, _) => false,
            (1, _) => true,
            (_, Metric::QuarterTurns) => self.alias(amount).is_some(),
            _ => !self.is_stepwise(),
        }
    }

    /// The fewest steps that add up to `amount`. Of several, the first in the order of the amounts.
    pub(crate) fn route(&self, amount: i32, metric: Metric) -> Vec<i32> {
        let amount = self.reduce(amount);
        if self.is_step(amount, metric) {
            return vec![amount];
        } else if self.aliases.is_empty() {
            return vec![amount.signum(); amount.unsigned_abs() as usize];
        }
        let steps = self.amounts().filter(|&step| self.is_step(step, metric)).collect_vec();
        let (mut queue, mut seen) = (VecDeque::from([(0, Vec::new())]), vec![0]);
        loop {
            let (sum, route) = queue.pop_front().expect("single turns reach every power");
            if sum == amount {
                return route;
            }
            for &step in &steps {
                let next = self.reduce(sum + step);
                if !seen.contains(&next) {
                    seen.push(next);
                    queue.push_back((next, [&route[..], &[step]].concat()));
                }
            }
        }
    }

    /// The name of a reduced amount, if that power or its inverse has a name of its own.
    pub(crate) fn alias(&self, amount: i32) -> Option<String> {
        let named = |amount| self.aliases.iter().find(|alias| alias.1 == amount);
        let forwards = named(amount).map(|(name, _)| name.clone());
        forwards.or_else(|| named(-amount).map(|(name, _)| format!("{name}'")))
    }

    /// The moves that turn it by `amount`.
    pub fn spell(&self, amount: i32) -> String {
        let (name, amount) = (&self.name, self.reduce(amount));
        let count = amount.unsigned_abs() as usize;
        let prime = if amount < 0 { "'" } else { "" };
        match &self.spelling {
            Spelling::Powers if count == 1 => format!("{name}{prime}"),
            Spelling::Powers => format!("{name}{count}{prime}"),
            Spelling::Steps(back) if amount < 0 => repeat_n(back, count).join(" "),
            Spelling::Steps(_) => repeat_n(name, count).join(" "),
        }
    }
}
