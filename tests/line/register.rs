use permafrost::line::{Line, Search};
use permafrost::{Device, EngineKind, Error, Register, Settings, Solver, snake};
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
    let mut solver = Solver::from(Settings::new(Device::Sim).connect_to(&[EngineKind::Line])?);
    let mut register = Register::new(&mut solver, Search::default());
    // More moves than one frame holds: `0 2` has order 3.
    register.make(&[0, 2].repeat(3 * 43 + 1))?;
    let before = register.read()?;
    assert_eq!(*register.solve()?.solution, [2, 0]);
    assert_eq!(register.read()?, before);

    register.load(line("1 2 3 4 6 5"))?;
    assert!(matches!(register.solve(), Err(Error::NoSolution(why)) if why.text.contains("odd")));
    assert!(matches!(register.make(&[0, 4]), Err(Error::BadInput(_))));

    assert_eq!(solver.solve(&mut Search::with_window(2), line("2 1"))?.device, Device::Cpu);
    let absent = solver.solve(&mut snake::Search::default(), 66).unwrap_err().to_string();
    assert!(absent.contains("no snake engine"), "{absent}");
    Ok(())
}
