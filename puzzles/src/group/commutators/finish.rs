//! Solves one orbit with pure 3-cycles and twists.
//!
//! Most steps can put two pieces home, and there are many to choose from. A beam search keeps the
//! shortest few ways to reach each number of unsolved pieces, counting the moves that cancel.

use foldhash::HashMap;
use itertools::Itertools;

use super::{Effect, Toolkit};
use crate::model::algebra::{Colour, Motion, Perm, Tally};
use crate::model::orbit::Orbit;
use crate::watch::{Stopped, Watch};

/// Steps of each gain whose cancellations are worked out.
const BRANCHES: usize = 6;
/// With this few pieces left, a step that solves only one may still be the best.
const ENDGAME: usize = 6;

/// Steps that turn `colours` into `goal`, given that parity and total twist allow it.
/// A larger `width` takes longer and gives fewer moves.
pub fn finish(
    orbit: &Orbit,
    toolkit: &Toolkit,
    colours: Vec<Colour>,
    goal: &[Colour],
    width: usize,
    watch: &Watch,
) -> Result<Vec<Effect>, Stopped> {
    let start = Path { colours, effects: Vec::new(), tally: Tally::default() };
    let mut path = Beam::new(toolkit, goal, width).run(start, watch)?;
    if path.colours != goal {
        // What is left needs identical pieces to change places first. Numbering them shows how.
        path.colours = orbit.even_matching(&path.colours, goal).inverse().0;
        path = Beam::new(toolkit, &Perm::identity(goal.len()).0, width).run(path, watch)?;
    }
    Ok(path.effects)
}

#[derive(Clone)]
struct Path {
    colours: Vec<Colour>,
    effects: Vec<Effect>,
    tally: Tally,
}

struct Beam<'a> {
    toolkit: &'a Toolkit,
    motion: &'a Motion,
    goal: &'a [Colour],
    /// The points where each colour belongs.
    homes: HashMap<Colour, Vec<usize>>,
    width: usize,
}

impl<'a> Beam<'a> {
    fn new(toolkit: &'a Toolkit, goal: &'a [Colour], width: usize) -> Beam<'a> {
        let mut homes = HashMap::<_, Vec<_>>::default();
        for (point, &colour) in goal.iter().enumerate() {
            homes.entry(colour).or_default().push(point);
        }
        Beam { toolkit, motion: &toolkit.catalogue.motion, goal, homes, width }
    }

    /// The shortest path among those that leave the fewest pieces unsolved.
    fn run(&self, start: Path, watch: &Watch) -> Result<Path, Stopped> {
        let mut best = start.clone();
        let mut by_unsolved = vec![Vec::new(); self.unsolved(&start.colours).len()];
        by_unsolved.push(vec![start]);
        while let Some(paths) = by_unsolved.pop() {
            let shortest = paths.into_iter().sorted_by_key(|path| path.tally.length);
            let kept =
                shortest.unique_by(|path| path.colours.clone()).take(self.width).collect_vec();
            for path in &kept {
                watch.check()?;
                for (gain, effect) in self.steps(&path.colours) {
                    let left = by_unsolved.len() - gain;
                    by_unsolved[left].push(self.extend(path, effect));
                }
            }
            best = kept.into_iter().next().unwrap_or(best);
        }
        Ok(best)
    }

    fn extend(&self, path: &Path, effect: Effect) -> Path {
        let Toolkit { catalogue, alphabet, .. } = self.toolkit;
        let word = catalogue.alg(effect, alphabet).word(alphabet);
        Path {
            colours: effect.apply(self.motion, &path.colours),
            effects: [&path.effects[..], &[effect]].concat(),
            tally: path.tally.extended(&word, alphabet),
        }
    }

    /// The first point of each unsolved slot.
    fn unsolved(&self, colours: &[Colour]) -> Vec<usize> {
        let firsts = (0..colours.len()).step_by(self.motion.twists);
        firsts.filter(|&point| colours[point] != self.goal[point]).collect()
    }

    /// The shortest few steps for each number of pieces that one step can solve.
    fn steps(&self, colours: &[Colour]) -> Vec<(usize, Effect)> {
        let unsolved = self.unsolved(colours);
        let mut steps =
            self.gainful(colours, self.candidates(colours, &unsolved, unsolved.len() <= ENDGAME));
        if steps.is_empty() {
            steps = self.gainful(colours, self.candidates(colours, &unsolved, true));
        }
        steps.sort_unstable();
        steps.dedup();
        let by_gain = steps.chunk_by(|a, b| a.0 == b.0);
        let shortest = by_gain.flat_map(|steps| steps.iter().take(BRANCHES));
        shortest.map(|&(gain, _, effect)| (gain, effect)).collect()
    }

    /// The effects that solve more pieces than they unsolve, each after that gain and its length.
    fn gainful(&self, colours: &[Colour], effects: Vec<Effect>) -> Vec<(usize, usize, Effect)> {
        let rate = |effect: Effect| {
            let (mut before, mut after) = (0, 0);
            for (from, to) in effect.links(self.motion) {
                before += usize::from(colours[to] == self.goal[to]);
                after += usize::from(colours[from] == self.goal[to]);
            }
            (after > before)
                .then(|| (after - before, self.toolkit.catalogue.length(effect), effect))
        };
        effects.into_iter().filter_map(rate).collect()
    }

    /// Effects that take two pieces home, or with `singly` at least one.
    fn candidates(&self, colours: &[Colour], unsolved: &[usize], singly: bool) -> Vec<Effect> {
        let motion = self.motion;
        let slot = |point: usize| point / motion.twists;
        let homes = |point: usize| self.homes[&colours[point]].iter().copied();
        let spare =
            unsolved.iter().filter(|_| singly).flat_map(|&first| first..first + motion.twists);
        let mut effects = Vec::new();
        for &a in unsolved {
            for b in homes(a).filter(|&b| colours[b] != self.goal[b]) {
                if slot(b) == slot(a) {
                    let partners = (0..motion.slots).filter(|&other| singly && other != slot(a));
                    effects.extend(
                        partners.map(|other| Effect::twist(motion, [slot(a), other], b - a)),
                    );
                } else {
                    let thirds = homes(b)
                        .chain(spare.clone())
                        .filter(|&c| slot(c) != slot(a) && slot(c) != slot(b));
                    effects.extend(thirds.map(|c| Effect::cycle(motion, [a, b, c])));
                }
            }
        }
        effects
    }
}
