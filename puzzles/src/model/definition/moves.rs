//! A definition's moves: working out the derived ones, and choosing those that solutions use.

use itertools::Itertools;

use super::rotations::rotations;
use crate::message::quote;
use crate::model::algebra::{Action, Generator, Layout, Perm, Spelling, Turn};
use crate::model::error::{Result, at_most, malformed, too_large};
use crate::model::kind::Block;
use crate::model::names::Names;
use crate::model::powers::independent;
use crate::notation::{self, MAX_MOVES, Step, is_spacing};

const LONGEST_DERIVATION: usize = 1000;
/// A move of higher order is only ever turned one step at a time.
const HIGHEST_POWER: usize = 64;

pub struct Moves {
    /// Each name as a turn whose generator is its place in `perms`.
    names: Names,
    perms: Vec<(String, Perm)>,
}

/// What a definition's names stand for.
pub struct MoveNames {
    pub names: Names,
    /// Each move that is not spelt as a power of another, as it would be on its own.
    pub defined: Vec<Generator>,
    pub rotations: Vec<String>,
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

    /// Makes a generator of each move that is no power of another. The others become names for those.
    pub fn generators(
        &self,
        layout: &Layout,
        has_rotation_name: fn(&str) -> bool,
    ) -> Result<(Action, Vec<Generator>, MoveNames)> {
        let (mut own, mut spelt) = (Vec::new(), Vec::new());
        for (name, perm) in &self.perms {
            match self.as_power(name, perm) {
                Some(power) => spelt.push((name, power)),
                None => own.push((self.generator(name, perm)?, perm.clone())),
            }
        }
        // Rotations come last, so that no other move becomes a name for one.
        let is_rotation = rotations(&own, has_rotation_name);
        let first_rotation = is_rotation.iter().filter(|&is| !is).count();
        let own = own.into_iter().zip(is_rotation).sorted_by_key(|&(_, is_rotation)| is_rotation);
        let mut own = own.map(|(own, _)| own).collect_vec();
        let defined = own.iter().map(|(generator, _)| generator.clone()).collect_vec();
        let (kept, turns) = independent(&mut own, first_rotation);

        let mut action = Action::new(layout.clone(), kept.len());
        kept.iter().enumerate().for_each(|(place, &index)| action.add(place, &own[index].1, 0));
        let generators = kept.iter().map(|&index| own[index].0.clone()).collect_vec();
        let names = defined.iter().map(|generator| generator.name.clone());
        let rotations = names.clone().skip(first_rotation).collect();
        let mut names = names.zip(turns.into_iter().map(Vec::from_iter)).collect_vec();
        // A base's name is shorter than its power's, so it is known by then.
        for (name, (base, times)) in spelt.into_iter().sorted_by_key(|(name, _)| name.len()) {
            let turns = names.iter().filter(|(name, _)| name == base).flat_map(|(_, turns)| turns);
            let power = |&Turn { generator, amount }: &Turn| {
                let base = &generators[generator];
                let amount = i64::from(amount) * i64::from(times) % i64::from(base.order);
                Turn::new(generator, base.reduce(amount as i32))
            };
            let turns = turns.map(power).filter(|turn| turn.amount != 0).collect();
            names.push((name.clone(), turns));
        }
        Ok((action, generators, MoveNames { names: Names::new(names), defined, rotations }))
    }

    /// The move and the amount that a name such as `R2` spells, if that is what `perm` does.
    fn as_power(&self, name: &str, perm: &Perm) -> Option<(&str, i32)> {
        let bases = self.perms.iter().filter(|(base, _)| base != name && name.starts_with(base));
        bases.sorted_by_key(|(base, _)| base.len()).find_map(|(base, base_perm)| {
            let steps = notation::parse(&Names::new([(base.clone(), Vec::new())]), name).ok()?;
            let amount = steps.into_iter().exactly_one().ok()?.amount;
            (base_perm.power(amount) == *perm).then_some((base.as_str(), amount))
        })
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
        let mut candidates = spellings.map(|spelling| Generator::new(name, order as i32, spelling));
        candidates.find(reads_back).ok_or_else(|| {
            malformed(format_args!("move {name}' must undo move {name}; rename one of them"))
        })
    }
}

fn check_names(names: &[String]) -> Result<()> {
    let reserved =
        |c: char| is_spacing(c) || crate::message::is_unprintable(c) || "()[],:#".contains(c);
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
