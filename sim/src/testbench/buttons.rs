//! The buttons design at its pins, with contacts that bounce.

use permafrost_hdl::board::Board;
use permafrost_hdl::cube2::Buttons;
use permafrost_puzzles::cube2::{Cube, Turn, search::HalfTurnSolver};
use rand::Rng;
use rand_chacha::ChaCha8Rng;

use super::{Failure, Outcome, Setup, benches, check, seeded};
use crate::circuit::pins;
use crate::{Circuit, Pins, Simulator};

pins!(
    Buttons,
    clk_i,
    [
        button_i[0], button_i[1], button_i[2], button_i[3], led_o[0], led_o[1], led_o[2], led_o[3],
        led_o[4], led_o[5], led_o[6],
    ]
);

benches! {
    /// a bouncing button makes one turn, a spike makes none, and two at once make both
    "buttons-bounce" => |setup| play(setup, bounce),
    /// each hint is the first turn of a shortest solution, until the cube is solved
    "buttons-hints" => |setup| play(setup, hints),
}

const HINT: usize = 3;
const FIRST_LED: usize = 4;
const BUSY: usize = 1;
const DONE: usize = 2;
/// The rust-hdl simulator gets a board with this clock, so that a millisecond is few cycles.
const SLOW_HZ: u32 = 50_000;

/// Presses an iCEBreaker's buttons, and reads its LEDs.
struct Player<'a> {
    chip: &'a mut dyn Circuit,
    board: Board,
    rng: ChaCha8Rng,
}

fn play(setup: &Setup, game: fn(&mut Player) -> Outcome) -> Outcome {
    let mut board = *Board::named("icebreaker").expect("it is built in");
    if setup.simulator == Simulator::RustHdl {
        board = Board { oscillator_hz: SLOW_HZ, pll: None, ..board };
    }
    setup.with(Buttons::new(&board), |chip| {
        let mut player = Player { chip, board, rng: seeded(4) };
        player.set(&[0, 1, 2, HINT], false);
        player.wait(1000);
        player.expect(DONE, "at power-up")?;
        game(&mut player)
    })
}

impl Player<'_> {
    fn set(&mut self, buttons: &[usize], closed: bool) {
        for &button in buttons {
            let level = closed == self.board.buttons[button].active;
            self.chip.set(Buttons::PORTS[button], level.into());
        }
    }

    fn wait(&mut self, microseconds: u64) {
        let cycles = microseconds * u64::from(self.board.clock_hz()) / 1_000_000;
        (0..cycles).for_each(|_| self.chip.tick());
    }

    /// Closes the contacts and opens them. Each time they chatter for about 3 ms.
    fn press(&mut self, buttons: &[usize]) {
        for closed in [true, false] {
            for level in [closed, !closed].repeat(5) {
                self.set(buttons, level);
                let pause = self.rng.random_range(20..600);
                self.wait(pause);
            }
            self.set(buttons, closed);
            self.wait(6000);
        }
    }

    /// A bit for each LED that is lit.
    fn leds(&mut self) -> usize {
        let lit = |(index, port)| {
            usize::from((self.chip.get(port) == 1) == self.board.led_on(index)) << index
        };
        Buttons::PORTS[FIRST_LED..].iter().copied().enumerate().map(lit).sum()
    }

    fn expect(&mut self, leds: usize, when: &str) -> Result<(), Failure> {
        let lit = self.leds();
        check!(lit == leds, "{when} the LEDs show {lit:07b}, not {leds:07b}");
        Ok(())
    }

    /// Asks for a hint, and reads it as a person would.
    fn hint(&mut self) -> Option<Turn> {
        self.press(&[HINT]);
        for _ in 0..10_000 {
            if self.leds() != BUSY {
                break;
            }
            self.wait(1000);
        }
        let lit = self.leds();
        Turn::ALL.into_iter().find(|turn| lit == 4 << turn.face() as usize | turn.quarters() << 5)
    }

    fn make(&mut self, turn: Turn) {
        (0..turn.quarters()).for_each(|_| self.press(&[turn.face() as usize]));
    }
}

fn bounce(player: &mut Player) -> Outcome {
    for presses in 1..=4 {
        player.press(&[1]);
        player.expect(if presses == 4 { DONE } else { 0 }, &format!("after {presses} presses"))?;
    }
    player.set(&[0], true);
    player.wait(4000);
    player.set(&[0], false);
    player.wait(6000);
    player.expect(DONE, "after a spike of 4 ms")?;
    player.press(&[HINT]);
    player.expect(DONE, "after a hint for the solved cube")?;

    player.press(&[0, 2]);
    let hint = player.hint().map(|turn| turn.name());
    check!(hint == Some("F'"), "after U and F at once the hint is {hint:?}");
    Ok("4 presses, a spike, and 2 presses at once".into())
}

fn hints(player: &mut Player) -> Outcome {
    // R U2 F R2 U F', whose answers take several divisions to read.
    let scramble = [3, 1, 6, 4, 0, 8].map(|index| Turn::ALL[index]);
    let (mut cube, solver) = (Cube::SOLVED, &mut HalfTurnSolver::default());
    for turn in scramble {
        player.make(turn);
        cube = cube.turned(turn);
    }
    let (distance, mut followed) = (solver.solve(&[cube])[0].len(), Vec::new());
    for left in (0..distance).rev() {
        let Some(turn) = player.hint() else {
            return Err(Failure::Mismatch(format!("no hint for {}", cube.facelets())));
        };
        cube = cube.turned(turn);
        check!(solver.solve(&[cube])[0].len() == left, "the hint {turn} leads no closer");
        player.make(turn);
        player.expect(if left == 0 { DONE } else { 0 }, "after following a hint")?;
        followed.push(turn.name());
    }
    Ok(format!("solved by {}", followed.join(" ")))
}
