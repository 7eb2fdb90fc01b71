//! Today's host, on released boards that hold one puzzle each.

use permafrost::lights::{self, Mode};
use permafrost::solve::{MoveSet, Options, Search};
use permafrost::{Device, Error, Event, Register, Solver, Watch};

use crate::recording::{CUBE3, HX1K, SKEWB};

/// Solves a scramble, and then the register after some moves. Gives both answers.
fn session(solver: &mut Solver, mut search: Search, [scramble, moves]: [&str; 2]) -> [String; 2] {
    let start = search.state(scramble).unwrap();
    let given = solver.solve(&mut search, start).unwrap();
    let mut register = Register::new(solver, search);
    assert!(!register.apply(moves).unwrap().done);
    [given, register.solve().unwrap()].map(|found| {
        assert_eq!(found.device, Device::Transport);
        found.solution.best.moves().into()
    })
}

#[test]
fn a_released_skewb_takes_its_tables_and_solves() -> Result<(), Error> {
    let search = Search::new(&"skewb".parse()?, Options::default())?;
    assert_eq!(session(&mut SKEWB.solver(), search, ["R U L'", "R U"]), ["L U' R'", "U' R'"]);
    Ok(())
}

#[test]
fn a_released_3x3x3_takes_its_tables_and_solves() -> Result<(), Error> {
    let (mut solver, mut options) = (CUBE3.solver(), Options::default());
    options.max_length = Some(21);
    let search = Search::new(&"3x3x3".parse()?, options)?;
    assert_eq!(session(&mut solver, search.clone(), ["R U' B2", "F D'"]), ["B2 U R'", "D F'"]);
    // A rotation has no code, so the register is loaded.
    assert!(!Register::new(&mut solver, search).apply("y")?.done);
    Ok(())
}

#[test]
fn a_released_3x3x3_leaves_five_faces_and_lists_to_the_cpu_with_a_notice() -> Result<(), Error> {
    let (sender, notices) = std::sync::mpsc::channel();
    let mut solver = CUBE3.watched_solver(&Watch::new(move |event| {
        if let Event::Notice(message) = event {
            sender.send(message.to_string()).unwrap();
        }
    }));
    let puzzle = "3x3x3".parse()?;
    let (mut five_faces, mut two_solutions) = (Options::default(), Options::default());
    five_faces.moves = Some(MoveSet::new(&puzzle, "URFDL")?);
    two_solutions.solutions = 2.try_into().ok();
    for options in [five_faces, two_solutions] {
        let mut search = Search::new(&puzzle, options)?;
        let start = search.state("R U F")?;
        let found = solver.solve(&mut search, start)?;
        assert_eq!((found.device, found.solution.best.moves()), (Device::Cpu, "F' U' R'"));
    }
    let notices = Vec::from_iter(notices.try_iter());
    let count = |words: &str| notices.iter().filter(|notice| notice.contains(words)).count();
    assert_eq!((count("first release"), count("runs on the CPU")), (1, 2), "{notices:?}");
    Ok(())
}

#[test]
fn a_released_hx1k_of_any_name_leaves_an_8x8_to_the_cpu() -> Result<(), Error> {
    let mut solver = HX1K.solver();
    let large = ["11111111"; 8].join("/");
    for (board, device, presses) in
        [(&*large, Device::Cpu, 40), ("110/100/000", Device::Transport, 1)]
    {
        let puzzle = lights::Puzzle::new(board.parse().unwrap(), Mode::Classic);
        let found = solver.solve(&mut lights::Search::default(), puzzle)?;
        assert_eq!((found.device, found.solution.presses.count()), (device, presses));
    }
    Ok(())
}
