//! The terminal view of the `play` commands: undo, scramble, hint and an animated solve.

mod screen;

use std::io::{self, IsTerminal};
use std::time::Duration;

use anyhow::Result;
use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use permafrost::{Contents, Machine, Register};

use super::failure::bad_input;
use super::options::Options;
use super::output::printable;
use screen::Screen;

const SHARED_KEYS: &str = "Backspace undo   s scramble   h hint   Enter solve   q quit";
/// The pause between the moves of an animated solve.
const PACE: Duration = Duration::from_millis(350);

/// The keys and the picture of a puzzle.
pub trait Game<M: Machine> {
    fn title(&self) -> String;

    /// Help for the game's own keys.
    fn keys(&self) -> String;

    /// The move that a key stands for. A key may also just move a cursor.
    fn key(&mut self, key: KeyCode) -> Option<M::Move>;

    /// Hears of every move, so that a cursor can follow.
    fn made(&mut self, _step: M::Move) {}

    fn name(step: M::Move) -> String;

    /// The move that takes one back.
    fn inverse(step: M::Move) -> M::Move {
        step
    }

    /// A random state that can be solved, and the moves that make it, if they are worth showing.
    fn scramble(&self) -> (M::State, Option<String>);

    /// What to say to a letter that does nothing.
    fn unknown_key(letter: char) -> String {
        format!("{letter} does nothing here.")
    }

    /// The moves of a solution, or why there is none.
    fn moves(solution: M::Solution) -> Result<Vec<M::Move>, String>;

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

/// Plays until the user quits.
pub fn run<M: Machine>(game: impl Game<M>, mut register: Register<M>) -> Result<()> {
    // The device's notices belong on the ordinary screen.
    register.read()?;
    let mut play = Play {
        game,
        register,
        screen: Screen::open()?,
        scramble: String::new(),
        history: Vec::new(),
        to_animate: Vec::new(),
        message: String::new(),
    };
    loop {
        play.draw()?;
        if !play.to_animate.is_empty() && !event::poll(PACE)? {
            play.animate()?;
            continue;
        }
        let key = match event::read()? {
            Event::Key(key) if key.kind != KeyEventKind::Release => key,
            _ => continue,
        };
        play.to_animate.clear();
        play.message.clear();
        match (key.modifiers.contains(KeyModifiers::CONTROL), key.code) {
            (true, KeyCode::Char('c' | 'd')) | (_, KeyCode::Char('q' | 'Q') | KeyCode::Esc) => {
                return Ok(());
            }
            (true, KeyCode::Char('z')) => play.screen.suspend()?,
            (true, KeyCode::Char('h')) => play.press(KeyCode::Backspace)?,
            (true, _) => {}
            (false, code) => play.press(code)?,
        }
    }
}

struct Play<'a, G, M: Machine> {
    game: G,
    register: Register<'a, M>,
    screen: Screen,
    /// The line that shows the last scramble.
    scramble: String,
    history: Vec<M::Move>,
    /// The rest of an animated solve, last move first.
    to_animate: Vec<M::Move>,
    message: String,
}

impl<G: Game<M>, M: Machine> Play<'_, G, M> {
    fn press(&mut self, key: KeyCode) -> Result<()> {
        if let Some(step) = self.game.key(key) {
            return self.make(step);
        }
        match key {
            KeyCode::Backspace | KeyCode::Delete => match self.history.pop() {
                Some(step) => {
                    self.send(G::inverse(step))?;
                    self.message = format!("Took back {}.", G::name(step));
                }
                None => self.message = "Nothing to undo.".into(),
            },
            KeyCode::Char('s') => {
                let (state, moves) = self.game.scramble();
                self.register.load(state)?;
                self.scramble = moves.map_or(String::new(), |moves| format!("Scramble: {moves}\n"));
                self.history.clear();
            }
            KeyCode::Char('h' | '?') => {
                if let solution @ [next, ..] = self.solution()?.as_slice() {
                    self.message = format!("Try {}: {} to go.", G::name(*next), solution.len());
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

    fn make(&mut self, step: M::Move) -> Result<()> {
        self.history.push(step);
        self.send(step)
    }

    fn send(&mut self, step: M::Move) -> Result<()> {
        self.game.made(step);
        Ok(self.register.make(&[step])?)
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

    fn solution(&mut self) -> Result<Vec<M::Move>> {
        let moves = match self.register.solve() {
            Err(permafrost::Error::NoSolution(why)) => Err(why.text),
            found => G::moves(found?.solution),
        };
        Ok(moves.map_err(|why_none| self.message = why_none).unwrap_or_default())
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
            moves = itertools::join(recent.iter().copied().map(G::name), " "),
            solved = if done { "Solved. " } else { "" },
            message = self.message,
            keys = self.game.keys(),
        );
        Ok(self.screen.draw(&text)?)
    }
}
