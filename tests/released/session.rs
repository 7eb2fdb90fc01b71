//! Every request that the first release's `Chip` makes, with its known answer.

use permafrost::cube::{Cube, Solution, Turn};
use permafrost::lights::{Grid, Mode};
use permafrost::line::Line;
use permafrost::{Answer, BuildId, Chip, Counters, EngineKind, Error, Identity};
use permafrost::{cube, lights, line};

pub fn run(chip: &mut Chip) -> Result<(), Error> {
    let Identity { protocol, build_id, board, clock_hz, baud, buffer_bytes, engines, .. } =
        chip.identity().clone();
    let BuildId(id) = build_id;
    assert_eq!(build_id.to_string(), format!("{id:08x}"));
    assert_eq!(
        (protocol, &*board, baud, &*engines),
        (1, "icebreaker", 12_000_000, EngineKind::ALL)
    );
    assert!(clock_hz > baud && buffer_bytes > 255);

    chip.on_busy(|_done: u8, _total: u8| panic!("the table is in place"));
    cubes(chip)?;
    boards(chip)?;
    lines(chip)?;
    let snakes = chip.solve_snake(66)?.solution;
    assert_eq!((snakes.len(), snakes[0].to_string()), (136, "126478359".into()));

    let Counters { framing_errors, bad_frames, overruns, .. } = chip.counters()?;
    assert_eq!((framing_errors, bad_frames, overruns, chip.retries()), (0, 0, 0, 0));
    assert!(!chip.elapsed().is_zero());
    Ok(())
}

fn cubes(chip: &mut Chip) -> Result<(), Error> {
    let cube: Cube = "R U2 F'".parse().unwrap();
    let Answer::<Solution> { solution, cycles, .. } = chip.solve_cube(&cube)?;
    assert_eq!((solution.to_string(), cycles > 0.0), ("F U2 R'".into(), true));

    let mut lengths = Vec::new();
    chip.solve_cubes::<Error>(&[Cube::SOLVED, cube.inverse()], |answer| {
        lengths.push(answer.solution.len());
        Ok(())
    })?;
    assert_eq!(lengths, [0, 3]);

    let cube::Register { facelets, done, .. } = chip.load_cube(&cube)?;
    assert_eq!((facelets, done), (cube.facelets(), false));
    assert_eq!(chip.solve_cube_register()?.solution, solution);
    assert_eq!(chip.turn_cube(&Turn::ALL)?.facelets, cube.after(&Turn::ALL).facelets());
    assert!(chip.reset_cube()?.done && chip.read_cube()?.done);
    Ok(())
}

fn boards(chip: &mut Chip) -> Result<(), Error> {
    let grid = |text: &str| text.parse::<Grid>().unwrap();
    assert_eq!(chip.max_lights_side(), 16);
    let corner = grid("110/100/000");
    assert_eq!(chip.solve_lights(&corner, Mode::Classic)?.solution, Ok(grid("100/000/000")));

    let mut presses = Vec::new();
    let boards = [grid("011/011/000"), grid("100/000/000")];
    chip.solve_lights_boards::<Error>(&boards, Mode::RowColumn, |answer| {
        presses.push(answer.solution.ok().map(|presses| presses.count()));
        Ok(())
    })?;
    assert_eq!(presses, [Some(2), None]);

    let lights::Register { lights, mode, done, .. } = chip.load_lights(&corner, Mode::Classic)?;
    assert_eq!((lights, mode, done), (corner, Mode::Classic, false));
    assert_eq!(chip.solve_lights_register()?.solution, Ok(grid("100/000/000")));
    assert!(chip.press_lights(&[(0, 0)])?.done && chip.read_lights()?.done);
    Ok(())
}

fn lines(chip: &mut Chip) -> Result<(), Error> {
    let [even, odd] = ["1 3 2 6 5 4", "2 1 3 4 5 6"].map(|text| text.parse::<Line>().unwrap());
    assert_eq!(*chip.solve_line(even)?.solution.unwrap(), [1, 2, 1]);

    let mut solvable = Vec::new();
    chip.solve_lines::<Error>(&[odd, even], |answer| {
        solvable.push(answer.solution.is_ok());
        Ok(())
    })?;
    assert_eq!(solvable, [false, true]);

    let line::Register { line, done, .. } = chip.load_line(even)?;
    assert_eq!((line, done), (even, false));
    assert_eq!(chip.solve_line_register()?.solution.unwrap().to_string(), "1 2 1");
    assert!(!chip.move_line(&[1, 2])?.done);
    assert!(chip.reset_line()?.done && chip.read_line()?.done);
    Ok(())
}
