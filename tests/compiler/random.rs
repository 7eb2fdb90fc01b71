//! Small random definitions on the simulated chip and on its generated Verilog, against a
//! breadth-first search that shares no code with the product.

use std::collections::{HashMap, VecDeque};

use itertools::Itertools;
use permafrost::solve::{Options, Search};
use permafrost::{Device, Puzzle, Settings, Solver};
use rand::{Rng, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

const DEFINITIONS: u64 = 24;
const STATES: usize = 6;
const NAMES: [&str; 3] = ["A", "B", "C"];

/// Each slot's piece and twist. `None` is a twist that is ignored.
type State = Vec<(usize, Option<usize>)>;

struct Definition {
    twists: usize,
    solved: State,
    /// For each slot, where its piece comes from and the twist that the piece gains.
    generators: Vec<Vec<(usize, usize)>>,
    /// A slot and a piece.
    illegal: Option<(usize, usize)>,
}

impl Definition {
    fn random(rng: &mut impl Rng) -> Definition {
        let (slots, twists) = (rng.random_range(3..=5), rng.random_range(1..=3));
        // The last kind of piece may come several times, and have its twist ignored.
        let (kinds, ignores) = (rng.random_range(2..=slots), twists > 1 && rng.random());
        let piece =
            |slot: usize| (slot.min(kinds - 1), Some(0).filter(|_| !ignores || slot + 1 < kinds));
        let solved = (0..slots).map(piece).collect();
        let illegal = rng.random_ratio(1, 3).then_some((slots - 1, 0));
        let generators = (0..rng.random_range(2..=NAMES.len())).map(|index| {
            // The first piece always moves, and twists add up to whole turns, to keep orders small.
            let mut cycle = (1..slots).collect_vec();
            cycle.shuffle(rng);
            cycle.truncate(rng.random_range(1..slots));
            cycle.extend((index == 0 || cycle.len() == 1).then_some(0));
            let mut sources = (0..slots).map(|slot| (slot, 0)).collect_vec();
            cycle.iter().circular_tuple_windows().for_each(|(&to, &from)| sources[to].0 = from);
            let twist = rng.random_range(0..twists);
            (sources[cycle[0]].1, sources[cycle[1]].1) = (twist, (twists - twist) % twists);
            sources
        });
        Definition { twists, solved, generators: generators.collect(), illegal }
    }

    /// A move's twists are listed by the slot that the piece leaves.
    fn text(&self) -> String {
        let pieces = self.solved.iter().map(|(piece, _)| piece + 1).join(" ");
        let twists = self.solved.iter().map(|(_, twist)| twist.map_or("?", |_| "0")).join(" ");
        let (slots, count) = (self.solved.len(), self.twists);
        let mut text =
            format!("Name random\nSet P {slots} {count}\nSolved\nP\n{pieces}\n{twists}\nEnd\n");
        for (name, sources) in NAMES.iter().zip(&self.generators) {
            let slots = sources.iter().map(|(slot, _)| slot + 1).join(" ");
            let twists = sources.iter().sorted().map(|(_, twist)| twist).join(" ");
            text += &format!("Move {name}\nP\n{slots}\n{twists}\nEnd\n");
        }
        text.extend(
            self.illegal.map(|(slot, piece)| format!("Illegal P {} {}\n", slot + 1, piece + 1)),
        );
        text
    }

    /// Each state that one power of one generator leads to, with that move's name.
    fn neighbours(&self, state: &State) -> Vec<(String, State)> {
        let mut found = Vec::new();
        for (name, sources) in NAMES.iter().zip(&self.generators) {
            let mut turned = state.clone();
            for power in 1..=self.solved.len() {
                let arrive = |&(slot, by): &(usize, usize)| {
                    (turned[slot].0, turned[slot].1.map(|twist| (twist + by) % self.twists))
                };
                turned = sources.iter().map(arrive).collect();
                if self.illegal.is_none_or(|(slot, piece)| turned[slot].0 != piece) {
                    found.push((format!("{name}{power}"), turned.clone()));
                }
            }
        }
        found
    }

    /// A shortest scramble of every state, the longest last.
    fn scrambles(&self) -> Vec<Vec<String>> {
        let mut known = HashMap::from([(self.solved.clone(), Vec::new())]);
        let (mut queue, mut scrambles) = (VecDeque::from([self.solved.clone()]), Vec::new());
        while let Some(state) = queue.pop_front() {
            let scramble = known[&state].clone();
            for (name, next) in self.neighbours(&state) {
                known.entry(next).or_insert_with_key(|next| {
                    queue.push_back(next.clone());
                    [&scramble[..], &[name]].concat()
                });
            }
            scrambles.push(scramble);
        }
        scrambles
    }
}

fn agrees_with_breadth_first_search(seed: u64, device: Device) {
    let definition = Definition::random(&mut ChaCha8Rng::seed_from_u64(seed));
    let (text, scrambles) = (definition.text(), definition.scrambles());
    let puzzle = Puzzle::defined_by(&text).unwrap();
    let mut search = Search::new(&puzzle, Options::default()).unwrap();
    let board = if seed.is_multiple_of(4) { "icebreaker" } else { "hx8k" };
    let mut solver = Solver::new(Settings::new(device.clone()).board(board).unwrap());

    for scramble in scrambles.iter().rev().step_by(scrambles.len().div_ceil(STATES)) {
        let state = search.state(&scramble.join(" ")).unwrap();
        let found = solver.solve(&mut search, state.clone()).unwrap();
        let best = found.solution.best;
        assert_eq!((&found.device, best.length()), (&device, scramble.len()), "{text}{scramble:?}");
        let end = puzzle.after(&state.state(&puzzle), best.moves()).unwrap();
        assert!(end.is_solved(), "{text}{scramble:?}");
    }
}

#[test]
fn the_chip_agrees_with_breadth_first_search() {
    (0..DEFINITIONS).for_each(|seed| agrees_with_breadth_first_search(seed, Device::Sim));
}

/// Verilator compiles each definition anew, so this takes just one, which has every feature.
#[cfg(feature = "tool-tests")]
#[test]
fn the_generated_verilog_agrees_too() {
    let has_every_feature = |&seed: &u64| {
        let definition = Definition::random(&mut ChaCha8Rng::seed_from_u64(seed));
        definition.illegal.is_some()
            && definition.solved.iter().any(|(_, twist)| twist.is_none())
            && !definition.solved.iter().all_unique()
            && definition.scrambles().len() > 2 * STATES
    };
    agrees_with_breadth_first_search((0..).find(has_every_feature).unwrap(), Device::Verilator);
}

#[cfg(feature = "tool-tests")]
#[test]
#[ignore = "it compiles a Verilator model for each definition"]
fn the_generated_verilog_agrees_on_every_definition() {
    (0..DEFINITIONS).for_each(|seed| agrees_with_breadth_first_search(seed, Device::Verilator));
}
