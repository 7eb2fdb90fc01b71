//! A compiled puzzle's register machine and engine, against the puzzle's model.

use std::sync::Arc;

use permafrost_hdl::board::Board;
use permafrost_hdl::compiled::{Compiled, PuzzleMachine};
use permafrost_hdl::design::Design;
use permafrost_hdl::protocol::compiled::{self as wire, LOAD, RESET, SOLVE, SOLVE_REGISTER, TURN};
use permafrost_hdl::protocol::{Opcode, Request, Status};
use permafrost_puzzles::model::{Mechanism, Piece, Puzzle};
use permafrost_puzzles::search::chip::{
    self, Limits, Packing, Plan, ReferenceModel, SearchSpace, Word,
};
use permafrost_puzzles::watch::Watch;
use rand::{Rng, seq::IteratorRandom};

use super::{Failure, Outcome, Session, Setup, benches, check, seeded};
use crate::Circuit;
use crate::circuit::{Words, pins};

pins!(PuzzleMachine, clk_i, [rst_i, cmd_i, load_i, state_i, state_o, done_o]);

/// Identical pieces, a twist that is ignored, and a place where one piece may not rest.
const SAMPLE: &str = include_str!("sample.tws");
/// So few words that the sample's tables are crowded, and its searches branch.
const SAMPLE_WORDS: usize = 64;
const CLOCKS: usize = 2000;
/// The engine gets a scramble of each length, until one would take it more nodes than this.
const LONGEST_SCRAMBLE: usize = 20;
const NODES: u32 = 5000;

benches! {
    /// a machine compiled from a sample definition follows the model, clock by clock
    "compiled-machine" => sample_machine,
    /// its engine matches the reference model's answers and cycles, and keeps to its limits
    "compiled-engine" => sample_engine,
}

fn sample_machine(setup: &Setup) -> Outcome {
    let (mechanism, space) = sample();
    machine(setup, &mechanism, space.packing())
}

fn sample_engine(setup: &Setup) -> Outcome {
    let (mechanism, space) = sample();
    let plan = Plan::choose(&space, SAMPLE_WORDS, &Watch::default()).expect("nothing stops it");
    engine(setup, &mechanism, Arc::new(Compiled::new("sample", space, plan)))
}

fn sample() -> (Mechanism, SearchSpace) {
    let mechanism = Puzzle::defined_by(SAMPLE).expect("the sample is well formed").mechanism();
    let space = Packing::new(&mechanism).and_then(SearchSpace::new).expect("the sample is small");
    (mechanism, space)
}

/// The model of a register: what a code makes of these pieces.
fn after(mechanism: &Mechanism, pieces: &[Piece], code: usize) -> Vec<Piece> {
    let is_move = (1..=mechanism.moves.len()).contains(&code);
    let is_legal = |turned: &Vec<Piece>| {
        mechanism.illegal.iter().all(|illegal| turned[illegal.slot].kind != illegal.kind)
    };
    is_move.then(|| mechanism.turned(pieces, code - 1)).filter(is_legal).unwrap_or(pieces.to_vec())
}

/// Drives a puzzle's register machine with random codes, loads and resets.
pub fn machine(setup: &Setup, mechanism: &Mechanism, packing: &Packing) -> Outcome {
    setup.with(PuzzleMachine::new(packing), |circuit: &mut dyn Circuit| {
        let mut rng = seeded(0);
        let mut seen = vec![mechanism.goal.clone()];
        let mut words = [0; Word::BITS / 32];
        for clock in 0..CLOCKS {
            let pieces = &seen[clock];
            circuit.read(circuit.port("state_o"), &mut words);
            let (state, done) = (Word::from_words(&words), circuit.get("done_o") == 1);
            check!(packing.unpack(state).as_ref() == Some(pieces), "clock {clock}: {state:?}");
            check!(done == packing.goals().contains(&state), "clock {clock}: done_o is {done}");

            let (reset, load) = (rng.random_ratio(1, 100), rng.random_ratio(1, 20));
            let code = rng.random_range(0..1 << packing.code_bits());
            let loaded = &seen[rng.random_range(0..=clock)];
            packing.pack(loaded).to_words(&mut words);
            circuit.write(circuit.port("state_i"), &words);
            circuit.set("rst_i", reset.into());
            circuit.set("load_i", load.into());
            circuit.set("cmd_i", code as u128);
            circuit.tick();
            seen.push(match (reset, load) {
                (true, _) => mechanism.goal.clone(),
                (_, true) => loaded.clone(),
                _ => after(mechanism, pieces, code),
            });
        }
        Ok(format!("{CLOCKS} clocks of {} moves, loads and resets", mechanism.moves.len()))
    })
}

/// Asks a puzzle's engine for all that it does, through the iCEBreaker's pins.
pub fn engine(setup: &Setup, mechanism: &Mechanism, compiled: Arc<Compiled>) -> Outcome {
    let board = Board::named("icebreaker").expect("it is built in");
    let design = Design::of(board, board.default_baud, vec![compiled.clone()]);
    setup.with_session(&design.map_err(crate::Error::Other)?.at_top_baud(), |session| {
        let mut bench = EngineBench { session, mechanism, compiled: &compiled };
        let scrambles = bench.scrambles();
        let (codes, state) = scrambles.last().expect("the solved state costs next to nothing");
        bench.register(codes, *state)?;
        bench.refusals()?;
        bench.abandon()?;
        let states: Vec<Word> = scrambles.iter().map(|&(_, state)| state).collect();
        let cycles = bench.searches(&states)?;
        Ok(format!("scrambles of up to {} moves in the reference's {cycles} cycles", codes.len()))
    })
}

struct EngineBench<'a> {
    session: &'a mut Session,
    mechanism: &'a Mechanism,
    compiled: &'a Compiled,
}

fn opcode(operation: u8) -> Opcode {
    Opcode::of(wire::ENGINE, operation)
}

impl<'a> EngineBench<'a> {
    fn packing(&self) -> &'a Packing {
        self.compiled.space().packing()
    }

    fn reference(&self) -> ReferenceModel<'a> {
        let plan = self.compiled.plan();
        ReferenceModel::new(self.compiled.space(), plan.banks.each_ref(), plan.deepest)
    }

    /// Each prefix of one scramble, with the state that the model gives it.
    fn scrambles(&self) -> Vec<(Vec<u8>, Word)> {
        let (mut rng, reference) = (seeded(0), self.reference());
        let (mut codes, mut pieces) = (Vec::new(), self.mechanism.goal.clone());
        let longer = |_| {
            let scramble = (codes.clone(), self.packing().pack(&pieces));
            let generator = |code: usize| self.mechanism.moves[code - 1].generator;
            let last = codes.last().map(|&code: &u8| generator(code.into()));
            let others =
                (1..=self.mechanism.moves.len()).filter(|&code| Some(generator(code)) != last);
            let code = others.choose(&mut rng).unwrap_or(1);
            pieces = after(self.mechanism, &pieces, code);
            codes.push(code as u8);
            scramble
        };
        let is_quick = |(_, state): &(_, Word)| {
            let run = reference.solve(state.low(), Limits { nodes: NODES, ..Limits::NONE });
            matches!(run.outcome, chip::Outcome::Solved(_))
        };
        (0..=LONGEST_SCRAMBLE).map(longer).take_while(is_quick).collect()
    }

    /// It leaves `state` in the register.
    fn register(&mut self, codes: &[u8], state: Word) -> Result<(), Failure> {
        let (packing, solved) = (self.packing(), self.packing().goals()[0]);
        let bytes = state.bytes(packing.bytes());
        for (operation, payload, expected) in
            [(TURN, codes, state), (RESET, &[], solved), (LOAD, &bytes, state)]
        {
            let expected = Some((expected, packing.goals().contains(&expected)));
            let reply = self.session.ask(opcode(operation), payload)?;
            let repeated = self.session.repeat(opcode(operation), payload)?;
            for reply in [reply, repeated] {
                let found = wire::decode_register(packing, &reply.payload);
                check!(found == expected, "operation {operation} gave {found:?}");
            }
        }
        Ok(())
    }

    fn refusals(&mut self) -> Result<(), Failure> {
        for (operation, length, status) in [
            (SOLVE, wire::LIMIT_BYTES - 1, Status::BadPayload),
            (SOLVE_REGISTER, wire::LIMIT_BYTES + 1, Status::BadPayload),
            (LOAD, self.packing().bytes() + 1, Status::BadPayload),
            (RESET, 1, Status::BadPayload),
            (RESET + 1, 0, Status::NoOperation),
        ] {
            let reply = self.session.exchange(opcode(operation), &vec![0; length])?;
            check!(reply.status == Some(status), "operation {operation} gave {reply:?}");
        }
        Ok(())
    }

    /// Gives up a batch at several moments. The searches that follow show that no harm was done.
    fn abandon(&mut self) -> Result<(), Failure> {
        let (_, state) = self.scrambles().pop().unwrap_or_default();
        let states = vec![state; wire::states_per_request(self.packing())];
        let payload = &wire::encode_search(self.packing(), Limits::NONE, &states);
        for delay in [0, 7, 29] {
            let board = &mut self.session.board;
            board.send(&Request { sequence: 250, opcode: opcode(SOLVE), payload }.encode());
            while board.is_sending() {
                board.run(1);
            }
            board.run(delay);
            board.send(&Request { sequence: 251, opcode: Opcode::ABANDON, payload: &[] }.encode());
            for status in [Status::Abandoned, Status::Done] {
                let reply = self.session.next_reply()?;
                check!(reply.status == Some(status), "abandoned after {delay} cycles: {reply:?}");
            }
        }
        Ok(())
    }

    /// The last state is the register's too. It gives the cycles for them all.
    fn searches(&mut self, states: &[Word]) -> Result<u64, Failure> {
        let mut all_cycles = 0;
        for states in states.chunks(wire::states_per_request(self.packing())) {
            let runs: Vec<_> =
                states.iter().map(|s| self.reference().solve(s.low(), Limits::NONE)).collect();
            let (answers, cycles) = self.ask(SOLVE, Limits::NONE, states)?;
            check!(answers.iter().eq(runs.iter().map(|run| &run.outcome)), "it gave {answers:?}");
            let expected: u64 = runs.iter().map(|run| run.cycles).sum();
            check!(cycles == expected, "it took {cycles} cycles, and the reference {expected}");
            states
                .iter()
                .zip(&answers)
                .try_for_each(|(&state, answer)| self.replay(state, answer))?;
            all_cycles += cycles;
        }

        let run = self.reference().solve(states[states.len() - 1].low(), Limits::NONE);
        let mut cases = vec![(Limits { longest: run.bound as u8, ..Limits::NONE }, run.outcome)];
        if run.bound > 1 {
            let short = Limits { longest: run.bound as u8 - 1, ..Limits::NONE };
            let poor = Limits { nodes: run.nodes as u32 / 3, ..Limits::NONE };
            cases.splice(
                ..0,
                [(short, chip::Outcome::NoneSoShort), (poor, chip::Outcome::OutOfNodes)],
            );
        }
        for (limits, expected) in cases {
            let (answers, _) = self.ask(SOLVE_REGISTER, limits, &[])?;
            check!(answers == [expected], "under {limits:?} it gave {answers:?}");
        }
        Ok(all_cycles)
    }

    fn ask(
        &mut self,
        operation: u8,
        limits: Limits,
        states: &[Word],
    ) -> Result<(Vec<chip::Outcome>, u64), Failure> {
        let payload = wire::encode_search(self.packing(), limits, states);
        let reply = self.session.ask(opcode(operation), &payload)?;
        let answers = wire::decode_answers(self.packing(), &reply.payload).unwrap_or_default();
        Ok((answers, reply.cycles.into()))
    }

    fn replay(&self, state: Word, answer: &chip::Outcome) -> Result<(), Failure> {
        let (packing, mask) = (self.packing(), self.compiled.space().mask());
        let (mut pieces, mut codes) = (packing.unpack(state).unwrap_or_default(), &[][..]);
        if let chip::Outcome::Solved(solution) = answer {
            codes = solution;
        }
        codes.iter().for_each(|&code| pieces = after(self.mechanism, &pieces, code));
        let end = packing.pack(&pieces).low();
        let is_home = packing.goals().iter().any(|goal| (goal.low() ^ end) & mask == 0);
        check!(is_home, "{answer:?} does not solve {state:?}");
        Ok(())
    }
}
