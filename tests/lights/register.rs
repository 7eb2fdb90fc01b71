use permafrost::{Chip, EngineKind, Error};
use permafrost_puzzles::lights::{Grid, Mode};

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
    let mut chip = Chip::simulate(EngineKind::Lights).unwrap();
    let all_on: Grid = "1111/1111/1111/1111".parse().unwrap();
    assert!(!chip.load_lights(&all_on, Mode::Classic).unwrap().done);
    let presses = chip.solve_lights_register().unwrap().solution.unwrap();
    assert_eq!(presses.count(), 4);
    let mut cells: Vec<_> = presses.cells().collect();
    cells.extend([(4, 0), (0, 99)]);
    assert!(chip.press_lights(&cells).unwrap().done);

    let too_wide = "1".repeat(17).parse().unwrap();
    let refusal = chip.solve_lights(&too_wide, Mode::Classic);
    assert!(matches!(refusal, Err(Error::Refused(_))));
}
