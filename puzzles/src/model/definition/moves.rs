//! A definition's moves: working out the derived ones, and choosing those that solutions use.

use foldhash::HashMap;
use itertools::Itertools;

use crate::message::quote;
use crate::model::algebra::{Action, Generator, Layout, Perm, Spelling, Turn};
use crate::model::error::{Result, at_most, malformed, too_large};
use crate::model::kind::Block;
use crate::model::names::Names;
use crate::notation::{self, MAX_MOVES, Step, is_spacing};

const LONGEST_DERIVATION: usize = 1000;
/// A move of higher order is only ever turned one step at a time.
const HIGHEST_POWER: usize = 64;

pub struct Moves {
    /// Each name as a turn whose generator is its place in `perms`.
    names: Names,
    perms: Vec<(String, Perm)>,
}

impl Moves {
    pub fn new(given: Vec<(String, Perm)>, derived: &[(String, String)]) -> Result<Moves> {
        let listed = given.iter().map(|(name, _)| name.clone());
        let listed = listed.chain(derived.iter().map(|(name, _)| name.clone())).collect_vec();
        check_names(&listed)?;
        let turns = (0..).map(|index| vec![Turn::new(index, 1)]);
        let names = Names::new(listed.iter().cloned().zip(turns));
        let points = given[0].1.0.len();
        let mut perms = given.into_iter().map(|(_, perm)| Some(perm)).collect_vec();
        let mut waiting = Vec::new();
        for (name, text) in derived {
            let steps = notation::parse(&names, text)
                .map_err(|error| malformed(format_args!("move {name}: {error}")))?;
            at_most(
                LONGEST_DERIVATION,
                steps.len(),
                format_args!("moves in the definition of {name}"),
            )?;
            waiting.push((perms.len(), steps));
            perms.push(None);
        }
        while let Some(&(stuck, _)) = waiting.first() {
            let before = waiting.len();
            waiting.retain(|(index, steps)| {
                perms[*index] = product(steps, points, |index| perms[index].as_ref());
                perms[*index].is_none()
            });
            if waiting.len() == before {
                return Err(malformed(format_args!(
                    "move {} has a circular definition",
                    listed[stuck]
                )));
            }
        }
        let perms = listed.into_iter().zip(perms.into_iter().flatten());
        Ok(Moves { names, perms: perms.collect() })
    }

    /// Makes a generator of each move that does something new. The others become names for those.
    pub fn generators(
        &self,
        layout: &Layout,
        is_rotation: fn(&str) -> bool,
    ) -> Result<(Action, Vec<Generator>, Names)> {
        let mut known = HashMap::from_iter([(Perm::identity(layout.points()), Vec::new())]);
        let (mut generators, mut perms, mut names) = (Vec::new(), Vec::new(), Vec::new());
        // Rotations come last, so that no other move becomes a name for one.
        for (name, perm) in self.perms.iter().sorted_by_key(|(name, _)| is_rotation(name)) {
            if !known.contains_key(perm) {
                let generator = self.generator(name, perm)?;
                for amount in generator.amounts() {
                    let turn = Turn::new(generators.len(), amount);
                    known.entry(perm.power(amount)).or_insert(vec![turn]);
                }
                generators.push(generator);
                perms.push(perm);
            }
            names.push((name.clone(), known[perm].clone()));
        }
        let mut action = Action::new(layout.clone(), perms.len());
        for (index, perm) in perms.into_iter().enumerate() {
            action.add(index, perm, 0);
        }
        Ok((action, generators, Names::new(names)))
    }

    /// Spells a move's powers as `R2` and `R'`, as far as those are not other moves' names.
    fn generator(&self, name: &str, perm: &Perm) -> Result<Generator> {
        let too_high = || {
            too_large(format_args!(
                "move {name} repeats only after more than {MAX_MOVES} turns, which is the limit"
            ))
        };
        let order = perm.order_up_to(MAX_MOVES).ok_or_else(too_high)?;
        let reads_back = |generator: &Generator| {
            generator.amounts().all(|amount| {
                let steps = notation::parse(&self.names, &generator.spell(amount)).ok();
                let read = steps.and_then(|steps| {
                    product(&steps, perm.0.len(), |index| Some(&self.perms[index].1))
                });
                read == Some(perm.power(amount))
            })
        };
        let spellings = (order <= HIGHEST_POWER)
            .then_some(Spelling::Powers)
            .into_iter()
            .chain([Spelling::Steps(format!("{name}'"))]);
        let mut candidates = spellings.map(|spelling| Generator {
            name: name.into(),
            order: order as i32,
            spelling,
        });
        candidates.find(reads_back).ok_or_else(|| {
            malformed(format_args!("move {name}' must undo move {name}; rename one of them"))
        })
    }
}

fn check_names(names: &[String]) -> Result<()> {
    let reserved = |c: char| is_spacing(c) || c.is_control() || "()[],:#".contains(c);
    let unusable = |name: &&String| {
        name.is_empty()
            || quote(name) != **name
            || name.contains(reserved)
            || name.starts_with('.')
            || name.starts_with("//")
    };
    if let Some(name) = names.iter().find(unusable) {
        return Err(malformed(format_args!(
            "`{}` cannot be a move's name: it is too long, or sequences use its punctuation",
            quote(name)
        )));
    }
    match names.iter().duplicates().next() {
        Some(name) => Err(malformed(format_args!("move {name} is defined twice"))),
        None => Ok(()),
    }
}

/// What `steps` do, if `perm` knows all their moves.
fn product<'a>(
    steps: &[Step<Block>],
    points: usize,
    perm: impl Fn(usize) -> Option<&'a Perm>,
) -> Option<Perm> {
    let factors = steps.iter().map(|step| perm(step.base[0].generator));
    let factors: Vec<&Perm> = factors.collect::<Option<_>>()?;
    let mut product = Perm::identity(points);
    for (factor, step) in factors.into_iter().zip(steps) {
        product = product.then(&factor.power(step.amount));
    }
    Some(product)
}
