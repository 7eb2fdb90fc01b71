//! The terminal view of the `play` commands: undo, scramble, hint and an animated solve.

mod screen;

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::time::Duration;

use anyhow::Result;
use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};

use super::failure::{Exit, bad_input};
use super::options::Options;
use super::output::printable;
use screen::Screen;

const SHARED_KEYS: &str = "Backspace undo   s scramble   h hint   Enter solve   q quit";
/// The pause between the moves of an animated solve.
const PACE: Duration = Duration::from_millis(350);

/// A puzzle in a register.
pub trait Game {
    type Move: Display;

    /// The puzzle, and the device that holds it.
    fn title(&self) -> String;

    /// Help for the game's own keys.
    fn keys(&self) -> String;

    /// The move that a key stands for. A key may also just move a cursor.
    fn key(&mut self, key: KeyCode) -> Option<Self::Move>;

    /// Sends a move to the register.
    fn make(&mut self, step: &Self::Move) -> Result<()>;

    /// Takes back the last move made.
    fn undo(&mut self, step: &Self::Move) -> Result<()>;

    /// Loads a random state that can be solved.
    fn scramble(&mut self) -> Result<()>;

    /// Moves that solve the register's state. A `no_solution` failure is shown, and play goes on.
    fn solution(&mut self) -> Result<Vec<Self::Move>>;

    /// Reads the register back.
    fn view(&mut self) -> Result<View>;
}

/// What the register reports.
pub struct View {
    /// Lines of text, coloured if [`super::output::use_colour`] says so.
    pub picture: String,
    pub done: bool,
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
pub fn run<G: Game>(game: G) -> Result<()> {
    let mut play = Play {
        game,
        screen: Screen::open()?,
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

struct Play<G: Game> {
    game: G,
    screen: Screen,
    history: Vec<G::Move>,
    /// The rest of an animated solve, last move first.
    to_animate: Vec<G::Move>,
    message: String,
}

impl<G: Game> Play<G> {
    fn press(&mut self, key: KeyCode) -> Result<()> {
        if let Some(step) = self.game.key(key) {
            return self.make(step);
        }
        match key {
            KeyCode::Backspace | KeyCode::Delete => match self.history.pop() {
                Some(step) => {
                    self.game.undo(&step)?;
                    self.message = format!("Took back {step}.");
                }
                None => self.message = "Nothing to undo.".into(),
            },
            KeyCode::Char('s') => {
                self.game.scramble()?;
                self.history.clear();
            }
            KeyCode::Char('h' | '?') => {
                if let solution @ [next, ..] = self.solution()?.as_slice() {
                    self.message = format!("Try {next}: {} to go.", solution.len());
                }
            }
            KeyCode::Enter => {
                self.to_animate = self.solution()?;
                self.to_animate.reverse();
                self.animate()?;
            }
            _ => {}
        }
        Ok(())
    }

    fn make(&mut self, step: G::Move) -> Result<()> {
        self.game.make(&step)?;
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

    fn solution(&mut self) -> Result<Vec<G::Move>> {
        match self.game.solution() {
            Err(error) if Exit::of(&error) == Exit::NoSolution => {
                self.message = printable(&format!("{error:#}"));
                Ok(Vec::new())
            }
            solution => solution,
        }
    }

    fn draw(&mut self) -> Result<()> {
        const MOVES_SHOWN: usize = 12;
        let View { picture, done } = self.game.view()?;
        let recent = &self.history[self.history.len().saturating_sub(MOVES_SHOWN)..];
        let text = format!(
            "{title}\n\n{picture}\n\nMoves ({count}): {moves}\n{solved}{message}\n\n{keys}\n{SHARED_KEYS}",
            title = printable(&self.game.title()),
            picture = picture.trim_end_matches('\n'),
            count = self.history.len(),
            moves = itertools::join(recent, " "),
            solved = if done { "Solved. " } else { "" },
            message = self.message,
            keys = self.game.keys(),
        );
        Ok(self.screen.draw(&text)?)
    }
}
