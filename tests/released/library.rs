//! A program that uses every item of the first release's library. `session` has `Chip`'s requests.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io;

use permafrost::arrange::{Arrangement, Arrangements};
use permafrost::cube::{self, Corner, Cube, Face, Facelets, ParseCubeError, Solution, Turn};
use permafrost::lights::{self, Grid, Mode, ParseError, Size};
use permafrost::line::{self, Line, LineError, Moves};
use permafrost::machines::{CubeMachine, LightsMachine, LineMachine};
use permafrost::snake::Snake;
use permafrost::{Answer, BuildId, Chip, Counters, EngineKind, Error, Identity, SerialPort};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rust_hdl::prelude::*;

macro_rules! keep_traits {
    ($($($kept:path),+ => $($type:ty),+;)+) => {$(const _: () = {
        const fn has<T: $($kept +)+ Send + Sync + Debug>() {}
        $(has::<$type>();)+
    };)+};
}

keep_traits! {
    Copy, Ord, Hash, Display => Face, Turn, Line, Snake;
    Copy, Eq, Hash, Display => Facelets, Solution, Mode, Size;
    Copy, Eq, Hash => Corner, Cube;
    Copy, Ord, Display => EngineKind;
    Copy, Eq => BuildId, Counters, cube::Register, line::Register, line::Unsolvable;
    Copy, PartialEq => Answer<Solution>;
    Clone, Eq => Identity, lights::Register;
    Clone, Eq, Hash, Display => Grid, Moves;
    Clone => Arrangements<u8>;
    Eq => Arrangement<u8>;
    Clone, Eq, std::error::Error => ParseCubeError, ParseError, LineError;
    Clone, Eq, std::error::Error => lights::Unsolvable, line::Unsolvable;
    std::error::Error => Error;
}

#[test]
fn the_cube() {
    let turn = Turn::new(Face::R, 1).unwrap();
    assert_eq!((turn.face(), turn.quarters(), turn.inverse().name()), (Face::R, 1, "R'"));
    assert_eq!((Turn::ALL[turn.index()], Face::U.opposite().letter()), (turn, 'D'));
    assert_eq!(Face::ALL, [Face::U, Face::R, Face::F, Face::D, Face::L, Face::B]);

    let turned = Facelets::solved().turned(Face::R, 1);
    assert_eq!(turned.to_string(), "UFUFRRRRFDFDDBDBLLLLUBUB");
    assert!(Facelets(Facelets::solved().0).rotated(Face::U, 1).is_solved());
    assert_eq!(Cube::from_home_facelets(&turned), Some(Cube::SOLVED.turned(turn)));

    let cube = Cube::random(&mut ChaCha8Rng::seed_from_u64(1));
    assert_eq!(Cube::from_ranks(cube.permutation_rank(), cube.twist_rank()), cube);
    assert_eq!(Cube::from_corners(*cube.corners()), Some(cube));
    assert_eq!(cube.then(&cube.inverse()), Cube::SOLVED);
    let corner = Corner { piece: 1, twist: 2 };
    assert_eq!(Corner::from_colours(corner.colours()), Some(corner));

    assert_eq!(*Solution::EMPTY.with(turn).unwrap(), [turn]);
    assert!("UUUFURRRFRFFDDDDLLLLBBBB".parse::<Cube>().unwrap_err().is_unsolvable());
}

#[test]
fn lights_out() {
    let size = Size::new(2, 3).unwrap();
    assert_eq!((size.rows(), size.columns(), size.cells(), size.longer_side()), (2, 3, 6, 3));
    assert_eq!("3x2".parse(), Ok(size.transposed()));

    let mut grid = Grid::empty(size);
    grid.toggle(0, 2);
    assert_eq!(
        (grid.get(0, 2), grid.count(), grid.overlap(&grid), grid.size()),
        (true, 1, 1, size)
    );
    assert_eq!(grid.transposed().cells().collect::<Vec<_>>(), [(2, 0)]);
    assert_eq!(Mode::default().effect(&grid).to_string(), "011/001");
    grid ^= &Grid::from_fn(size, |row, column| (row, column) == (0, 2));
    assert!(grid.is_empty());

    assert_eq!(Mode::ALL.map(|mode| mode.name().parse()), [Ok(Mode::Classic), Ok(Mode::RowColumn)]);
    assert_eq!(Mode::Classic.nullity("5".parse().unwrap()), 2);
    assert!(!Mode::Classic.random_board(size, &mut ChaCha8Rng::seed_from_u64(1)).is_empty());
    let ragged = ParseError::Ragged { row: 2, found: 2, expected: 3 };
    assert_eq!("110/10".parse::<Grid>(), Err(ragged));
}

#[test]
fn the_line_the_snake_and_arrangements() {
    let line = Line::new(&[1, 2, 3]).unwrap();
    assert_eq!((line.numbers(), line.is_solved()), (&[1, 2, 3][..], true));
    assert_eq!(Moves::from_iter([1, 2]).len(), 2 + Moves::default().len());

    let snake = Snake::new([1, 8, 3, 7, 4, 5, 2, 6, 9]).unwrap();
    assert_eq!((snake.digits()[1], snake.value()), (8, Some(66)));

    let mut pairs = Arrangements::permutations([1, 2, 3], 2);
    pairs.advance();
    pairs.prune(1);
    let Arrangement { chosen, remnant, unchanged, .. } = pairs.advance().unwrap();
    assert_eq!((chosen, remnant, unchanged), (&[2, 1][..], &[3][..], 0));
    assert_eq!(Arrangements::combinations("ab".chars(), 2).advance().unwrap().chosen, ['a', 'b']);
}

#[test]
fn opening_a_chip() {
    let engine: EngineKind = "line".parse::<EngineKind>().map_err(|why: String| why).unwrap();
    assert_eq!((engine, engine.name(), engine as u8), (EngineKind::Line, "line", 3));
    let missing = Chip::simulate(engine).unwrap().read_cube().unwrap_err();
    assert!(matches!(missing, Error::MissingEngine { engine: EngineKind::Cube, .. }));

    assert!(matches!(Chip::open("/no/such/port", 9600), Err(Error::Open { .. })));
    assert!(SerialPort::open("/no/such/port", 9600).map(SerialPort::find_baud).is_err());
    let _: fn(SerialPort) -> Result<Chip, Error> = Chip::connect;
}

/// Every variant and field, by name and type.
const _: fn(&str, usize, char) = |text, n, found| {
    use {Error::*, LineError as L, ParseError as P};
    let (engine, string) = (EngineKind::Snake, || text.to_owned());
    let _ = [Silent, Garbled, Stalled, Reset, Protocol(2u8), ImpossibleRegister];
    let _ = [Simulator(string()), Refused(string()), WrongAnswer(string())];
    let _ = [Io(io::ErrorKind::Other.into()), Open { path: string(), reason: string() }];
    let _ = MissingEngine { engine, board: string(), baud: 9600u32 };

    let (row, cell, part) = (n, n, "grid");
    let _ = [P::Empty, P::Size, P::Mode, P::FlipSeed, P::FlipComma, P::FlipMode(Mode::Classic)];
    let _ = [P::Character { row, cell, found }, P::Mixed { row, cell, found }];
    let _ = [P::EmptyCell { row, cell }, P::FlipSize { most: n }, P::FlipDigit { part, found }];
    let _ = P::FlipLength { part, found: n, expected: n };
    let _ = |lights::Unsolvable { pattern, overlap, quiet, .. }| (pattern, overlap + n, !quiet);

    let _ = [
        L::Unexpected { column: n, found },
        L::Length(n),
        L::OutOfRange { number: string(), length: n },
    ];
    let _ = L::Repeated { repeated: 1u8, missing: 2u8 };
    let _ = [line::Unsolvable::Odd, line::Unsolvable::OddDistance(1u8)];
    let _ = (line::Unsolvable::Unreachable(n), line::Register::decode([0u8; 3]));
};

/// Holds a machine to the names, directions and types of its ports.
macro_rules! keep_ports {
    ($machine:ty: $($port:ident $direction:ty, $type:ty;)+) => {
        const _: fn() -> Box<dyn Block> = || {
            let machine = <$machine>::default();
            $(let _: &Signal<$direction, $type> = &machine.$port;)+
            Box::new(machine)
        };
    };
}

keep_ports! { CubeMachine:
    clk_i In, Clock; rst_i In, Bit; cmd_i In, Bits<4>; done_o Out, Bit;
    load_i In, Bit; state_i In, Bits<72>; state_o Out, Bits<72>;
}
keep_ports! { LineMachine:
    clk_i In, Clock; rst_i In, Bit; cmd_i In, Bits<2>; done_o Out, Bit;
    load_i In, Bit; state_i In, Bits<18>; state_o Out, Bits<18>;
}
keep_ports! { LightsMachine<5>:
    clk_i In, Clock; rst_i In, Bit; cmd_i In, Bits<8>; press_i In, Bit; done_o Out, Bit;
    mode_i In, Bit; last_row_i In, Bits<4>; last_column_i In, Bits<4>;
    load_i In, Bit; state_i In, Bits<5>; state_o Out, Bits<5>;
}
