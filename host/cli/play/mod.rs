//! The terminal view of the `play` commands: undo, scramble, hint and an animated solve.

mod keyboard;
mod screen;

use std::io::{self, IsTerminal};
use std::time::Duration;

use anyhow::Result;
use crossterm::event::{KeyCode, KeyModifiers};
use permafrost::{Contents, Error, Machine, Register, Stopped, Watch};

use super::failure::bad_input;
use super::options::Options;
use super::output::printable;
use keyboard::{Keyboard, is_quit};
use screen::Screen;

const SHARED_KEYS: &str = "Backspace undo   s scramble   h hint   Enter solve   q quit";
/// The pause between the moves of an animated solve.
const PACE: Duration = Duration::from_millis(350);

/// The keys and the picture of a puzzle.
pub trait Game<M: Machine> {
    /// One move.
    type Step: Clone;

    fn title(&self) -> String;

    /// Help for the game's own keys.
    fn keys(&self) -> String;

    /// The move that a key stands for. A key may also just move a cursor.
    fn key(&mut self, key: KeyCode) -> Option<Self::Step>;

    /// Makes a move in the register.
    fn make(&mut self, register: &mut Register<M>, step: Self::Step) -> Result<(), Error>;

    fn name(step: Self::Step) -> String;

    /// The move that takes one back.
    fn inverse(step: Self::Step) -> Self::Step {
        step
    }

    /// A random state that can be solved, and the moves that make it, if they are worth showing.
    fn scramble(&self) -> Result<(M::State, Option<String>), Error>;

    /// What to say to a letter that does nothing.
    fn unknown_key(letter: char) -> String {
        format!("{letter} does nothing here.")
    }

    /// The moves of a solution, or why there is none.
    fn moves(&self, solution: M::Solution) -> Result<Vec<Self::Step>, String>;

    /// Lines of text, coloured if [`super::output::use_colour`] says so.
    fn picture(&self, state: &M::State) -> String;
}

/// Fails unless a person can play here. Call it before opening a device, which takes time.
pub fn require_terminal(options: &Options) -> Result<()> {
    if options.json {
        return Err(bad_input("play has no JSON output; leave out --json"));
    }
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return Err(bad_input("play needs a terminal for input and output"));
    }
    Ok(())
}

/// Plays until the user quits. Quitting during a search cancels `watch`.
pub fn run<M: Machine>(game: impl Game<M>, mut register: Register<M>, watch: Watch) -> Result<()> {
    // The device's notices belong on the ordinary screen.
    register.read()?;
    let mut play = Play {
        game,
        register,
        screen: Screen::open()?,
        keyboard: Keyboard::new(watch),
        scramble: String::new(),
        history: Vec::new(),
        to_animate: Vec::new(),
        message: String::new(),
    };
    loop {
        play.draw()?;
        let outcome = if !play.to_animate.is_empty() && !play.keyboard.has_event(PACE)? {
            play.animate()
        } else {
            let Some(key) = play.keyboard.next()? else { continue };
            play.to_animate.clear();
            play.message.clear();
            match (key.modifiers.contains(KeyModifiers::CONTROL), key.code) {
                _ if is_quit(key) => return Ok(()),
                (true, KeyCode::Char('z')) => Ok(play.screen.suspend()?),
                (true, KeyCode::Char('h')) => play.press(KeyCode::Backspace),
                (true, _) => Ok(()),
                (false, code) => play.press(code),
            }
        };
        // An illegal move, or a state that has no solution, does not end the game.
        match outcome.as_ref().err().and_then(|error| error.downcast_ref()) {
            Some(Error::Stopped(Stopped::Cancelled)) => return Ok(()),
            Some(Error::BadInput(why) | Error::NoSolution(why)) => {
                play.to_animate.clear();
                play.message = printable(&why.text);
            }
            _ => outcome?,
        }
    }
}

struct Play<'a, G: Game<M>, M: Machine> {
    game: G,
    register: Register<'a, M>,
    screen: Screen,
    keyboard: Keyboard,
    /// The line that shows the last scramble.
    scramble: String,
    history: Vec<G::Step>,
    /// The rest of an animated solve, last move first.
    to_animate: Vec<G::Step>,
    message: String,
}

impl<G: Game<M>, M: Machine> Play<'_, G, M> {
    fn press(&mut self, key: KeyCode) -> Result<()> {
        if let Some(step) = self.game.key(key) {
            return self.make(step);
        }
        match key {
            KeyCode::Backspace | KeyCode::Delete => match self.history.last().cloned() {
                Some(step) => {
                    self.game.make(&mut self.register, G::inverse(step.clone()))?;
                    self.history.pop();
                    self.message = format!("Took back {}.", G::name(step));
                }
                None => self.message = "Nothing to undo.".into(),
            },
            KeyCode::Char('s') => {
                self.announce("Scrambling...")?;
                let (state, moves) = self.keyboard.while_busy(|| self.game.scramble())?;
                self.register.load(state)?;
                self.scramble = moves.map_or(String::new(), |moves| format!("Scramble: {moves}\n"));
                self.history.clear();
            }
            KeyCode::Char('h' | '?') => {
                if let solution @ [next, ..] = self.solution()?.as_slice() {
                    let (next, left) = (G::name(next.clone()), solution.len());
                    self.message = format!("Try {next}: {left} to go.");
                }
            }
            KeyCode::Enter => {
                self.to_animate = self.solution()?;
                self.to_animate.reverse();
                self.animate()?;
            }
            KeyCode::Char(letter) => self.message = printable(&G::unknown_key(letter)),
            _ => {}
        }
        Ok(())
    }

    fn make(&mut self, step: G::Step) -> Result<()> {
        self.game.make(&mut self.register, step.clone())?;
        self.history.push(step);
        Ok(())
    }

    fn animate(&mut self) -> Result<()> {
        let Some(step) = self.to_animate.pop() else {
            return Ok(());
        };
        self.message = match self.to_animate.len() {
            0 => String::new(),
            left => format!("Solving: {left} to go. Any key stops."),
        };
        self.make(step)
    }

    fn solution(&mut self) -> Result<Vec<G::Step>> {
        self.announce("Searching...")?;
        let found = self.keyboard.while_busy(|| self.register.solve())?;
        let moves = self.game.moves(found.solution);
        Ok(moves.map_err(|why_none| self.message = why_none).unwrap_or_default())
    }

    /// Shows a message until the next drawing.
    fn announce(&mut self, work: &str) -> Result<()> {
        self.message = work.into();
        let drawn = self.draw();
        self.message.clear();
        drawn
    }

    fn draw(&mut self) -> Result<()> {
        const MOVES_SHOWN: usize = 12;
        let Contents { state, done, device, .. } = self.register.read()?;
        let recent = &self.history[self.history.len().saturating_sub(MOVES_SHOWN)..];
        let text = format!(
            "{title}\n\n{picture}\n\n{scramble}Moves ({count}): {moves}\n{solved}{message}\n\n{keys}\n{SHARED_KEYS}",
            title = printable(&format!("{} on {device}", self.game.title())),
            picture = self.game.picture(&state).trim_end_matches('\n'),
            scramble = self.scramble,
            count = self.history.len(),
            moves = itertools::join(recent.iter().cloned().map(G::name), " "),
            solved = if done { "Solved. " } else { "" },
            message = self.message,
            keys = self.game.keys(),
        );
        Ok(self.screen.draw(&text)?)
    }
}
