//! What the check assumes of a module's inputs: in words for the skeleton, and in gates.

use permafrost_hdl::cube2::sticker_offset;
use permafrost_hdl::protocol::cube2::colour_code;
use permafrost_puzzles::cube2::{MOVABLE, corner_faces, corner_stickers};
use permafrost_puzzles::line::LENGTH;
use permafrost_puzzles::search::chip::Packing;

use super::Specification;
use super::miter::Ports;
use crate::formal::formula::{Formula, Literal, constant};

impl Specification {
    /// The last part of the skeleton's header. Nothing else is assumed.
    pub(super) fn promises(&self) -> String {
        let own = match self {
            Specification::Cube => {
                "  - While load_i is high, state_i is a cube that turns can reach. So its DBL corner
    (d2, b3 and l2) is at home."
            }
            Specification::Lights => {
                "  - mode_i, last_row_i and last_column_i change only while rst_i is high. The outputs
    are not read in a clock in which they change."
            }
            Specification::Line => {
                "  - While load_i is high, state_i has each of the numbers 1 to 6 once."
            }
            Specification::Compiled(..) => {
                "  - While load_i is high, each slot of state_i has a piece and a twist that occur in
    its set."
            }
        };
        let fewer = match self {
            Specification::Lights => {
                "\nSuch a module plays the classic 5x5 game, and presses at every clock."
            }
            _ => "",
        };
        format!(
            "You may rely on this
  - The first clock is a reset, and asks for nothing else. The outputs are not read before
    it, so registers need no initial values.
{own}

Use flip-flops on the rising edge of clk_i, a synchronous reset, and no latches.
To start small, keep only clk_i, rst_i, cmd_i and done_o, with or without state_o.{fewer}"
        )
    }

    /// Whether a state may be loaded.
    pub(super) fn may_load(&self, formula: &mut Formula, state: &[Literal]) -> Literal {
        match self {
            Specification::Cube => is_cube(formula, state),
            Specification::Lights => Literal::TRUE,
            Specification::Line => is_line(formula, state),
            Specification::Compiled(_, packing) => has_real_pieces(formula, packing, state),
        }
    }

    /// What always holds of our machine's `state_o`, as long as the promises are kept. The proofs
    /// take it as given, and a test proves it.
    pub(super) fn invariant(
        &self,
        formula: &mut Formula,
        inputs: &Ports,
        state: &[Literal],
    ) -> Literal {
        let Specification::Lights = self else { return self.may_load(formula, state) };
        let below = formula.less(&inputs["last_row_i"], &inputs["cmd_i"][4..]);
        let mut is_stray = |(column, &light): (usize, &Literal)| {
            let beside = formula.less(&inputs["last_column_i"], &constant(column, 4));
            let off_board = formula.any([below, beside]);
            formula.and(off_board, light)
        };
        let strays: Vec<_> = state.iter().enumerate().map(&mut is_stray).collect();
        !formula.any(strays)
    }
}

/// DBL is at home, each other piece is somewhere, and the twists sum to zero.
fn is_cube(formula: &mut Formula, state: &[Literal]) -> Literal {
    let shows = |formula: &mut Formula, position: usize, piece: usize, twist: usize| {
        let stickers = [0, 1, 2].map(|side| {
            let offset = sticker_offset(corner_stickers()[position][(side + twist) % 3]);
            formula.is(&state[offset..][..3], colour_code(corner_faces(piece)[side]).into())
        });
        formula.all(stickers)
    };
    let mut rules = vec![shows(formula, MOVABLE, MOVABLE, 0)];
    let mut places = vec![Vec::new(); MOVABLE];
    // One-hot, which SAT solvers follow far better than a binary sum.
    let mut sum = [Literal::TRUE, Literal::FALSE, Literal::FALSE];
    for position in 0..MOVABLE {
        let twisted = [0, 1, 2].map(|twist| {
            let pieces = (0..MOVABLE).map(|piece| shows(formula, position, piece, twist));
            let pieces: Vec<_> = pieces.collect();
            places.iter_mut().zip(&pieces).for_each(|(places, &here)| places.push(here));
            formula.any(pieces)
        });
        sum = [0, 1, 2].map(|total| {
            let ways = [0, 1, 2].map(|by| formula.and(twisted[by], sum[(total + 3 - by) % 3]));
            formula.any(ways)
        });
    }
    rules.extend(places.into_iter().map(|places| formula.any(places)));
    rules.push(sum[0]);
    formula.all(rules)
}

fn is_line(formula: &mut Formula, state: &[Literal]) -> Literal {
    let mut is_present = |number: usize| {
        let places = state.chunks(state.len() / LENGTH).map(|place| formula.is(place, number));
        let places: Vec<_> = places.collect();
        formula.any(places)
    };
    let numbers: Vec<_> = (1..=LENGTH).map(&mut is_present).collect();
    formula.all(numbers)
}

fn has_real_pieces(formula: &mut Formula, packing: &Packing, state: &[Literal]) -> Literal {
    let is_below = |formula: &mut Formula, bits: &[Literal], limit: usize| match limit >> bits.len()
    {
        0 => formula.less(bits, &constant(limit, bits.len())),
        _ => Literal::TRUE,
    };
    let mut rules = Vec::new();
    for field in packing.fields() {
        let (kind, twist) = state[field.offset..][..field.width()].split_at(field.kind_bits);
        let periods = &packing.orbits()[field.orbit].periods;
        let longest = periods.iter().copied().max().unwrap_or(1);
        rules.extend([is_below(formula, kind, periods.len()), is_below(formula, twist, longest)]);
        for (number, &period) in periods.iter().enumerate().filter(|(_, p)| **p < longest) {
            let cases = [!formula.is(kind, number), is_below(formula, twist, period)];
            rules.push(formula.any(cases));
        }
    }
    formula.all(rules)
}

#[cfg(test)]
mod tests {
    use permafrost_hdl::cube2::register_value;
    use permafrost_puzzles::cube2::{Cube, Face, Facelets};
    use permafrost_puzzles::model::Puzzle;

    use super::*;

    fn may_load(specification: &Specification, state: u128) -> bool {
        let ports = specification.listing().ports;
        let width = ports.iter().find(|port| port.name == "state_i").unwrap().width;
        let bits: Vec<Literal> = (0..width).map(|bit| (state >> bit & 1 == 1).into()).collect();
        specification.may_load(&mut Formula::default(), &bits) == Literal::TRUE
    }

    fn sample() -> Packing {
        let puzzle = Puzzle::defined_by(include_str!("../../testbench/sample.tws")).unwrap();
        Packing::new(&puzzle.mechanism()).unwrap()
    }

    #[test]
    fn only_real_states_may_be_loaded() {
        let is_cube =
            |stickers: &Facelets| may_load(&Specification::Cube, register_value(stickers));
        let mut stickers = "R U2 F' R2 U F".parse::<Cube>().unwrap().facelets();
        assert!(is_cube(&stickers) && is_cube(&Facelets::solved()));
        assert!(!is_cube(&stickers.turned(Face::D, 1)));
        let [a, b, c] = corner_stickers()[0];
        stickers.0.swap(a, b);
        assert!(!is_cube(&stickers), "a mirrored corner");
        stickers.0.swap(b, c);
        assert!(!is_cube(&stickers), "a twisted corner");

        let lines = (0..1 << 18).filter(|state| state & 7 == 3);
        assert_eq!(
            lines
                .filter(|&state| is_line(&mut Formula::default(), &constant(state, 18))
                    == Literal::TRUE)
                .count(),
            120
        );

        let packing = sample();
        let specification = Specification::Compiled("sample".into(), packing.clone());
        for field in packing.fields() {
            for flipped in 0..1 << field.width() {
                let state = packing.goals()[0].low() as usize ^ flipped << field.offset;
                let is_real = packing.unpack(state.into()).is_some();
                assert_eq!(may_load(&specification, state as u128), is_real, "{state:b}");
            }
        }
    }

    /// By induction, with our machine as the module too.
    #[cfg(feature = "tool-tests")]
    #[test]
    #[ignore = "it takes many SAT runs"]
    fn our_machines_keep_their_invariants() {
        use super::super::miter::{Miter, Scope};
        use super::super::{EquivalenceChecker, Submission, frontend};
        use crate::tools::Workspace;

        let workspace = &mut Workspace::temporary(&Default::default()).unwrap();
        let sample = Specification::Compiled("sample".into(), sample());
        for it in [Specification::Cube, Specification::Lights, Specification::Line, sample] {
            let checker = EquivalenceChecker::new(it.clone(), &Default::default()).unwrap();
            let (verilog, ports) = (&it.verilog("ours"), it.listing().ports);
            let ours = Submission { verilog, path: "ours.v".as_ref(), top: None };
            let module = frontend::read(&ours, &ports, workspace).unwrap().unwrap();
            let miter = Miter::new(&it, &checker.reference, &module);
            let holds = |formula: &mut Formula, state: &[Literal]| {
                let views = miter.views(formula, state);
                formula.all(views.iter().map(|view| view.invariant))
            };
            // A case for each move keeps the cube's proof short.
            let codes = it.moves().into_iter().map(|(code, _)| code);
            let cases = codes.clone().map(Some).chain([None]);
            for case in cases {
                let formula = &mut Formula::default();
                let (before, mut choice) = (miter.any_state(formula), miter.any_choice(formula));
                let first = miter.after_reset(formula, &choice);
                let code = choice.get_mut("cmd_i").unwrap();
                match case {
                    Some(value) => *code = constant(value, code.len()),
                    None => codes.clone().for_each(|value| {
                        let is_move = formula.is(code, value);
                        formula.require_any([!is_move]);
                    }),
                }
                let after = miter.clock(formula, Scope::Loads, &before, &choice).next;
                let [first, before, after] = [first, before, after].map(|s| holds(formula, &s));
                let breaks = formula.and(before, !after);
                formula.require_any([!first, breaks]);
                assert!(formula.solve(workspace).unwrap().is_none(), "{it:?}, code {case:?}");
            }
        }
    }
}
