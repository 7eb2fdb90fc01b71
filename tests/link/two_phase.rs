//! The 3x3x3's engine beside its reference model, on whole solves.

use std::sync::Arc;

use permafrost::Chip;
use permafrost_hdl::board::BOARDS;
use permafrost_hdl::cube3::TwoPhase;
use permafrost_hdl::design::Design;
use permafrost_hdl::protocol::cube3 as wire;
use permafrost_puzzles::cube2::Face;
use permafrost_puzzles::cube3::reference::{
    ChipMetric, Ending, LONGEST, Outcome, ReferenceModel, Request,
};
use permafrost_puzzles::cube3::{Cubie, FaceTurn};
use permafrost_sim::{SimulatedBoard, Simulator};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

const USUAL: Request = Request { wanted: 21, longest: LONGEST, budget: 4_000_000 };

fn design() -> Design {
    Design::of(&BOARDS[0], 12_000_000, vec![Arc::new(TwoPhase::default())]).unwrap()
}

fn chip() -> Chip {
    Chip::connect(SimulatedBoard::start(&design(), Simulator::Verilator, None).unwrap()).unwrap()
}

fn cube(turns: &str) -> Cubie {
    let turn = |name| FaceTurn::named(name).unwrap();
    Cubie::SOLVED.after(&Vec::from_iter(turns.split(' ').map(turn)))
}

/// The chip's own reply, or the flaw that it finds in the cube.
fn search(chip: &mut Chip, cube: &Cubie, request: Request) -> Result<Outcome, String> {
    let payload = wire::encode_request(request, Some(cube));
    let (reply, _) = chip.request(wire::SOLVE.0, &payload).unwrap();
    wire::decode_reply(request, &reply).unwrap().map_err(|flaw| flaw.to_string())
}

/// The solution must solve the cube, and be the reference model's after as many nodes.
fn length(chip: &mut Chip, cube: &Cubie, request: Request) -> (Ending, usize) {
    let outcome = search(chip, cube, request).unwrap();
    assert_eq!(outcome, ReferenceModel::new(ChipMetric::FaceTurns, cube, None).run(request));
    let Outcome { ending, solution, .. } = outcome;
    assert_eq!(cube.after(solution.as_ref().unwrap()), Cubie::SOLVED);
    (ending, solution.unwrap().len())
}

#[test]
fn random_cubes_take_the_nodes_of_the_reference_model() {
    let (mut chip, mut rng) = (chip(), ChaCha8Rng::seed_from_u64(1));
    for cube in (0..4).map(|_| Cubie::random(&mut rng)) {
        assert!(matches!(length(&mut chip, &cube, USUAL), (Ending::Reached, ..=21)));
    }
}

#[test]
fn symmetric_patterns_and_cubes_of_phase_2_are_solved() {
    let mut chip = chip();
    // The checkerboard, six spots, four spots, the cube in a cube, and two cubes of phase 2.
    for turns in [
        "U2 D2 R2 L2 F2 B2",
        "U D' R L' F B' U D'",
        "F2 B2 U D' R2 L2 U D'",
        "F L F U' R U F2 L2 U' L' B D' B' L2 U",
        "R2 U F2 D' L2 U2 B2 D R2",
        "U R2 D' F2 U2 L2 D B2 U' R2 F2 D2 L2 U B2 D' R2 U2 F2 D L2 U' B2",
    ] {
        let (ending, length) = length(&mut chip, &cube(turns), USUAL);
        let most = Some(turns.split(' ').count()).filter(|&count| count <= 8).unwrap_or(21);
        assert!(ending != Ending::Spent && length <= most, "{turns}: {length}");
    }
}

#[test]
fn a_search_of_five_faces_goes_on_as_the_reference_model_does() {
    let (mut chip, cube) = (chip(), Cubie::random(&mut ChaCha8Rng::seed_from_u64(2)));
    let mut model = ReferenceModel::new(ChipMetric::FaceTurns, &cube, Some(Face::L));
    let request = Request { wanted: 24, longest: 24, ..USUAL };
    for (opcode, sent) in [(wire::solve_without(Some(Face::L)), Some(&cube)), (wire::NEXT, None)] {
        let (reply, _) = chip.request(opcode.0, &wire::encode_request(request, sent)).unwrap();
        let outcome = wire::decode_reply(request, &reply).unwrap().unwrap();
        assert_eq!((&outcome, outcome.ending), (&model.run(request), Ending::Reached));
    }
}

/// All its views are one cube, so only two lanes of the twelve do new work.
#[test]
fn the_superflip_gets_the_best_that_its_budget_allows() {
    let superflip = Cubie { flips: [1; 12], ..Cubie::SOLVED };
    let best = length(&mut chip(), &superflip, Request { wanted: 20, ..USUAL });
    assert!(matches!(best, (Ending::Spent, 21..=23)), "{best:?}");
}

#[test]
fn the_chip_itself_says_why_a_cube_is_impossible() {
    let twisted = Cubie { twists: [1; 8], ..Cubie::SOLVED };
    let refusal = search(&mut chip(), &twisted, USUAL).unwrap_err();
    assert!(refusal.contains("twisted"), "{refusal}");
}

#[test]
fn it_is_ready_soon_after_power_up_with_no_host() {
    let design = design();
    let flash = design.flash_contents(&[]);
    let board = SimulatedBoard::power_up(&design, Simulator::Verilator, None, &flash);
    let mut chip = Chip::connect(board.unwrap()).unwrap();
    chip.provide_tables(wire::SOLVE.0 >> 4, || panic!("the flash has them")).unwrap();
    println!("ready {:?} after power-up", chip.elapsed());
    assert!(chip.elapsed().as_millis() < 100);
    assert_eq!(length(&mut chip, &cube("R U' B2"), USUAL), (Ending::Exhausted, 3));
}
