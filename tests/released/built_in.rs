//! Today's host, on a released board with the built-in engines.

use permafrost::cube::{self, Cube, Turn};
use permafrost::lights::{self, Grid, Mode};
use permafrost::line::{self, Line};
use permafrost::{
    Counters, Device, EngineKind, Error, Identity, Question, Register, Solver, snake,
};

use crate::recording::BUILT_IN;

#[test]
fn every_kind_of_request_gets_its_known_answer() -> Result<(), Error> {
    let solver = &mut BUILT_IN.solver();
    let Identity { protocol, board, baud, engines, .. } = solver.chip().unwrap().identity();
    assert_eq!((*protocol, &**board, *baud), (1, "icebreaker", 12_000_000));
    assert_eq!(engines, EngineKind::ALL);

    cubes(solver)?;
    boards(solver)?;
    lines(solver)?;
    let snakes = solver.solve(&mut snake::Search::default(), 66)?.solution;
    assert_eq!((snakes.len(), snakes[0].to_string()), (136, "126478359".into()));

    let chip = solver.chip().unwrap();
    let Counters { framing_errors, bad_frames, overruns, .. } = chip.counters()?;
    assert_eq!((framing_errors, bad_frames, overruns, chip.retries()), (0, 0, 0, 0));
    Ok(())
}

/// Each puzzle's solution from the chip, or `None` if it has none.
fn batch<Q: Question>(
    solver: &mut Solver,
    mut question: Q,
    puzzles: impl IntoIterator<Item = impl Into<Q::Puzzle>>,
) -> Result<Vec<Option<Q::Solution>>, Error> {
    let mut solutions = Vec::new();
    solver.solve_all(&mut question, puzzles.into_iter().map(Into::into), |found| {
        solutions.push(match found {
            Ok(found) if found.device == Device::Transport => Some(found.solution),
            Ok(found) => panic!("{} answered", found.device),
            Err(Error::NoSolution(_)) => None,
            Err(error) => return Err(error),
        });
        Ok(())
    })?;
    Ok(solutions)
}

fn cubes(solver: &mut Solver) -> Result<(), Error> {
    let cube: Cube = "R U2 F'".parse().unwrap();
    let found = solver.solve(&mut cube::Search::default(), cube)?;
    assert_eq!(found.solution.best.moves(), "F U2 R'");
    assert!(found.by.cycles() > Some(0.0));

    let found = batch(solver, cube::Search::default(), [Cube::SOLVED, cube.inverse()])?;
    assert!(found.iter().flatten().map(|found| found.best.moves()).eq(["", "R U2 F'"]));

    let mut register = Register::new(solver, cube::Search::default());
    register.load(cube.facelets())?;
    assert_eq!(register.solve()?.solution.best.moves(), "F U2 R'");
    register.make(&Turn::ALL)?;
    register.load(Cube::SOLVED.facelets())?;
    assert!(register.read()?.done);
    Ok(())
}

fn boards(solver: &mut Solver) -> Result<(), Error> {
    let board = |text: &str, mode| lights::Puzzle::new(text.parse::<Grid>().unwrap(), mode);
    let corner = board("110/100/000", Mode::Classic);
    let found = solver.solve(&mut lights::Search::default(), corner.clone())?;
    assert_eq!(found.solution.presses.to_string(), "100/000/000");

    let boards = ["011/011/000", "100/000/000"].map(|text| board(text, Mode::RowColumn));
    let found = batch(solver, lights::Search::default(), boards)?;
    assert!(found.into_iter().map(|found| Some(found?.presses.count())).eq([Some(2), None]));

    let mut register = Register::new(solver, lights::Search::default());
    register.load(corner)?;
    assert_eq!(register.solve()?.solution.presses.to_string(), "100/000/000");
    register.make(&[(0, 0)])?;
    assert!(register.read()?.done);
    Ok(())
}

fn lines(solver: &mut Solver) -> Result<(), Error> {
    let [line, sorted] = ["1 3 2 6 5 4", "1 2 3 4 5 6"].map(|text| text.parse::<Line>().unwrap());
    assert_eq!(*solver.solve(&mut line::Search::default(), line)?.solution, [1, 2, 1]);

    let mut register = Register::new(solver, line::Search::default());
    register.load(line)?;
    assert_eq!(*register.solve()?.solution, [1, 2, 1]);
    register.make(&[1, 2])?;
    register.load(sorted)?;
    assert!(register.read()?.done);
    Ok(())
}
