use permafrost::{Chip, EngineKind, Error};
use permafrost_puzzles::line::{Line, Unsolvable};
use serde_json::json;

use crate::support::{record, run};
use crate::words;

#[test]
fn each_command_reads_the_register_back() {
    for device in ["sim", "cpu"] {
        for (command, state, done) in [
            ("show", "1 2 3 4 5 6", true),
            ("reset", "1 2 3 4 5 6", true),
            ("load 2 1 3 4 5 6", "2 1 3 4 5 6", false),
            ("move 1 2 1", "1 3 2 6 5 4", false),
            ("move [1: 2] --from 132654", "1 2 3 4 5 6", true),
        ] {
            assert_eq!(
                record(&words(&format!("--device {device} line {command}"))),
                json!({"state": state, "done": done, "device": device})
            );
        }
    }
    assert_eq!(record(&words("line solve"))["length"], 0);
}

#[test]
fn bad_moves_are_refused_with_their_place() {
    run(&words("line move 0 3")).assert_failure(2, "column 3: there is no move 3");
    run(&words("line move ((0 1)1000)1000")).assert_failure(2, "more than 1000000 moves");
    run(&words("line load 2 1 3")).assert_failure(2, "holds 6 numbers");
    run(&words("line play")).assert_failure(2, "needs a terminal");
}

#[test]
fn the_driver_keeps_a_register_and_checks_what_it_is_given() -> Result<(), Error> {
    let line = |text: &str| text.parse::<Line>().unwrap();
    let mut chip = Chip::simulate(EngineKind::Line)?;
    // More moves than one frame holds: `0 2` has order 3.
    let register = chip.move_line(&[0, 2].repeat(3 * 43 + 1))?;
    assert_eq!(*chip.solve_line_register()?.solution.unwrap(), [2, 0]);
    assert_eq!(chip.read_line()?, register);

    chip.load_line(line("1 2 3 4 6 5"))?;
    assert_eq!(chip.solve_line_register()?.solution, Err(Unsolvable::Odd));
    assert!(chip.reset_line()?.done);

    assert!(matches!(chip.move_line(&[0, 4]), Err(Error::Refused(_))));
    assert!(matches!(chip.solve_line(line("2 1")), Err(Error::Refused(_))));
    let absent = chip.solve_snake(66).unwrap_err().to_string();
    assert!(absent.contains("no snake engine"), "{absent}");
    Ok(())
}
