//! Our `solve` and a peer, on the same states of any puzzle.

use std::path::Path;

use itertools::Itertools;
use permafrost_puzzles::cube3::Cubie;
use permafrost_puzzles::group::Reach;
use permafrost_puzzles::message::quote;
use permafrost_puzzles::model::Mechanism;
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use super::definition::definition;
use super::programs::{DEFINITION, Run, TWSEARCH};
use super::timing::Throughput;
use crate::input::read_text;
use crate::solve::{Options, chip::cube3::USUAL_LENGTH};
use crate::{Error, Puzzle, State, Watch};

const SCRAMBLE_LENGTH: usize = 100;
/// Of a puzzle with more states than this, few are solved.
const SMALL: u64 = 10_000_000;
const LARGEST: u64 = 10_000_000_000;

/// Random states, on which whole programs are timed with one thread. Every answer is replayed.
///
/// The whole 3x3x3's peer takes the greatest length as its argument, and for each line of URFDLB
/// stickers prints a line of moves. Any other puzzle's is twsearch.
///
/// ```no_run
/// use permafrost::{Watch, bench::Race, solve::Options};
///
/// let race = Race::new("skewb", &Options::default(), None, 0)?;
/// let twsearch = Some("twsearch".as_ref());
/// let (ours, theirs) = race.run("permafrost".as_ref(), twsearch, &Watch::default())?;
/// println!("{:.1} times as fast", theirs.unwrap().seconds / ours.seconds);
/// # Ok::<(), permafrost::Error>(())
/// ```
pub struct Race {
    puzzle: Puzzle,
    /// What follows `permafrost solve`.
    arguments: Vec<String>,
    /// The file of a puzzle that has one, and what twsearch is given.
    files: [String; 2],
    /// Set for the whole 3x3x3. Other puzzles' answers are optimal.
    max_length: Option<usize>,
    lines: String,
    states: Vec<State>,
}

impl Race {
    /// Takes a puzzle as [`Puzzle::open`] does, and of the options the moves, the goal and the
    /// greatest length. Without a `count`, there are enough states for some seconds.
    pub fn new(
        name: &str,
        options: &Options,
        count: Option<u32>,
        seed: u64,
    ) -> Result<Race, Error> {
        let is_named = name.parse::<Puzzle>().is_ok();
        let file = if is_named { String::new() } else { read_text(name.as_ref())? };
        let whole = if is_named { Puzzle::open(name)? } else { Puzzle::defined_by(&file)? };
        let (puzzle, is_cut) =
            (options.cut(&whole)?, options.moves.is_some() || options.goal.is_some());
        let is_rubik = puzzle.0.cube_size() == Some(3) && !is_cut;
        let size = Reach::new(&puzzle.0)?.count();
        if !is_rubik && (options.max_length.is_some() || size > LARGEST.into()) {
            return Err(Error::bad_input(
                "only the whole 3x3x3 is timed to a length; other puzzles are timed on optimal \
                 answers, and may have at most 10^10 states",
            ));
        }
        let max_length = is_rubik.then(|| options.max_length.unwrap_or(USUAL_LENGTH.into()));
        let arguments = [
            Some(if is_named { name } else { "puzzle" }.to_owned()),
            options.moves.as_ref().map(|moves| format!("--moves={moves}")),
            options.goal.map(|goal| format!("--goal={}", goal.name())),
            max_length.map(|most| format!("--max-length={most}")),
        ];

        let (mechanism, mut rng) = (puzzle.0.mechanism(), ChaCha8Rng::seed_from_u64(seed));
        let count = count.unwrap_or(match size {
            _ if is_rubik => 5_000,
            size if size > SMALL.into() => 2_000,
            _ => 100_000,
        });
        let draw = |_| match is_rubik {
            true => puzzle.0.stickers(&puzzle.0.with_cubies(&Cubie::random(&mut rng).into())),
            false => scramble(&mechanism, &mut rng),
        };
        let lines: Option<Vec<_>> = (0..count).map(draw).collect();
        let lines = lines.ok_or_else(|| Error::bad_input("no move changes this puzzle"))?;
        let is_theirs = !is_named && !is_cut && !file.trim_start().starts_with('{');
        let theirs = if is_theirs { file.clone() } else { definition(&mechanism) };
        Ok(Race {
            states: lines.iter().map(|line| puzzle.state(line)).try_collect()?,
            lines: lines.join("\n") + "\n",
            arguments: arguments.into_iter().flatten().collect(),
            files: [file, theirs],
            max_length,
            puzzle,
        })
    }

    /// Times the `permafrost` command at `program`, and then the peer.
    pub fn run(
        &self,
        program: &Path,
        peer: Option<&Path>,
        watch: &Watch,
    ) -> Result<(Throughput, Option<Throughput>), Error> {
        let files = [("puzzle", &*self.files[0]), (DEFINITION, &*self.files[1])];
        let time = |name, program, arguments: &[&str]| {
            Run { name, program, arguments, files: &files, input: &self.lines }.time(watch)
        };
        let rest = "--device cpu --threads 1 --json --file -".split(' ');
        let arguments = self.arguments.iter().map(String::as_str);
        let arguments = ["solve"].into_iter().chain(arguments).chain(rest).collect_vec();
        if self.max_length.is_some() {
            // This run fills the cache.
            time("permafrost", program, &arguments)?;
        }
        let (ours, printed) = time("permafrost", program, &arguments)?;
        let moves = |line| {
            Some(
                serde_json::from_str::<serde_json::Value>(line).ok()?["moves"].as_str()?.to_owned(),
            )
        };
        let lengths = self.lengths("permafrost", &printed.lines().filter_map(moves).join("\n"))?;
        let rate = |time| Throughput::of(self.states.len(), time, None);
        let Some(peer) = peer else { return Ok((rate(ours), None)) };

        let (theirs, printed) = match self.max_length {
            Some(most) => time("peer", peer, &[&most.to_string()])?,
            None => time("twsearch", peer, &TWSEARCH)?,
        };
        let peers = self.lengths("the peer", &printed)?;
        let pairs = || peers.iter().zip(&lengths).filter(|_| self.max_length.is_none());
        if let Some((index, (theirs, ours))) = pairs().find_position(|(theirs, ours)| theirs < ours)
        {
            return Err(Error::tool(format!(
                "the peer takes {theirs} moves for state {}, but permafrost takes {ours}",
                index + 1
            )));
        }
        // Ours have been replayed, so the fault is the peer's.
        match pairs().filter(|(theirs, ours)| theirs > ours).count() {
            0 => {}
            count => watch.notice(format!("{count} of the peer's answers are not shortest")),
        }
        Ok((rate(ours), Some(rate(theirs))))
    }

    /// An answer is a line of nothing but moves. Whatever else a program says is passed over.
    fn lengths(&self, who: &str, printed: &str) -> Result<Vec<usize>, Error> {
        let length = |line: &str| {
            line.split_whitespace().filter(|word| !word.starts_with(['(', '.'])).count()
        };
        let mut lines = printed.lines().filter(|line| length(line) > 0);
        let checked = |(state, number): (&State, usize)| {
            let fault =
                |what: String| Error::tool(format!("for state {number}, {who} gave {what}"));
            let answer = lines.find_map(|line| Some((line, self.puzzle.after(state, line).ok()?)));
            match answer.ok_or_else(|| fault("no answer".into()))? {
                (line, end) if !self.puzzle.0.is_solved(&end) => {
                    Err(fault(format!("{}, which does not solve it", quote(line))))
                }
                (line, _) if self.max_length.is_some_and(|most| length(line) > most) => {
                    Err(fault(format!("{} moves, which is too many", length(line))))
                }
                (line, _) => Ok(length(line)),
            }
        };
        self.states.iter().zip(1..).map(checked).collect()
    }
}

/// Legal moves that leave the puzzle unsolved, since twsearch prints nothing for a solved one.
fn scramble(mechanism: &Mechanism, rng: &mut impl Rng) -> Option<String> {
    let (mut pieces, mut path) = (mechanism.goal.clone(), Vec::new());
    // A length of one parity would never reach half of some puzzles' states.
    let length = SCRAMBLE_LENGTH + usize::from(rng.random::<bool>());
    let moves = (0..mechanism.moves.len()).collect_vec();
    for _ in 0..100 * SCRAMBLE_LENGTH {
        let index = *moves.choose(rng)?;
        let next = mechanism.turned(&pieces, index);
        if !mechanism.illegal.iter().any(|illegal| next[illegal.slot].kind == illegal.kind) {
            pieces = next;
            path.push(index);
        }
        if path.len() >= length && pieces != mechanism.goal {
            return Some(mechanism.spell(&path));
        }
    }
    None
}
