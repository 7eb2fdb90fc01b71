use permafrost::lights::{Mode, Puzzle, Search};
use permafrost::{Device, Error, Register, Settings, Solver};

use crate::lights;
use crate::support::{record, run};

#[test]
fn presses_count_from_one_and_follow_the_mode() {
    for device in ["sim", "cpu"] {
        for (words, expected) in [
            ("1 2", "11100/01000/00000/00000/00000"),
            ("2 3 --size 2x4 --mode row-column", "0010/1111"),
            ("1 1 3 3 3 3 --from xx-/x--/---", "000/000/000"),
        ] {
            let seen = record(&lights(&format!("press {words} --device {device}")));
            assert_eq!(seen["lights"], expected);
            assert_eq!(seen["done"], !expected.contains('1'));
            assert_eq!(seen["device"], device);
        }
    }
}

#[test]
fn load_show_and_reset_report_the_register() {
    let loaded = record(&lights("load -x-/xx- --mode row-column"));
    assert_eq!(loaded["lights"], "010/110");
    assert_eq!(loaded["mode"], "row-column");
    assert_eq!(record(&lights("show"))["done"], true);
    assert_eq!(record(&lights("reset --size 2x3"))["lights"], "000/000");
    assert_eq!(record(&lights("solve"))["length"], 0);
}

#[test]
fn bad_usage_is_refused() {
    for (words, cause) in [
        ("press 0 1", "count from 1"),
        ("press 1 6", "not on the 5x5 board"),
        ("press 1 1 2", "no column"),
        ("load", "give the board"),
        ("reset --size 17", "up to 16x16"),
        ("random --size 0x3", "1 to 4096 rows"),
        ("play", "needs a terminal"),
    ] {
        run(&lights(words)).assert_failure(2, cause);
    }
}

#[test]
fn the_library_plays_a_game_to_the_end() {
    let board = |text: &str| Puzzle::new(text.parse().unwrap(), Mode::Classic);
    let mut solver = Solver::new(Settings::new(Device::Sim));
    let mut register = Register::new(&mut solver, Search::default());
    register.load(board("1111/1111/1111/1111")).unwrap();
    let found = register.solve().unwrap();
    assert_eq!((found.solution.presses.count(), found.device), (4, Device::Sim));
    let mut cells: Vec<_> = found.solution.presses.cells().collect();
    cells.extend([(4, 0), (0, 99)]);
    register.make(&cells).unwrap();
    assert!(register.read().unwrap().done);

    assert!(matches!(register.store(board(&"1".repeat(17))), Err(Error::Refused(_))));
}
