//! The terminal in raw mode, put back as it was however the program ends.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::style::{Print, ResetColor};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{execute, queue};

static TAKEN: AtomicBool = AtomicBool::new(false);

pub struct Screen(());

impl Screen {
    pub fn open() -> io::Result<Screen> {
        // The message of a panic must reach the ordinary screen, so this cannot wait for `drop`.
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report_panic(panic);
        }));
        #[cfg(unix)]
        restore_on_signals()?;
        let screen = Screen(());
        take()?;
        Ok(screen)
    }

    /// Replaces what is shown. Lines are cut off at the terminal's edges.
    pub fn draw(&self, text: &str) -> io::Result<()> {
        let rows = match terminal::size()? {
            (_, 0) => u16::MAX,
            (_, rows) => rows,
        };
        let mut frame = Vec::new();
        for (row, line) in (0..rows).zip(text.lines()) {
            let wipe = Clear(ClearType::UntilNewLine);
            queue!(frame, MoveTo(0, row), Print(line), wipe)?;
        }
        queue!(frame, Clear(ClearType::FromCursorDown))?;
        let mut stdout = io::stdout().lock();
        stdout.write_all(&frame)?;
        stdout.flush()
    }

    /// Goes back to the shell until `fg`, as Ctrl-Z does outside raw mode.
    pub fn suspend(&self) -> io::Result<()> {
        restore();
        #[cfg(unix)]
        signal_hook::low_level::raise(signal_hook::consts::SIGTSTP)?;
        take()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

fn take() -> io::Result<()> {
    TAKEN.store(true, Ordering::SeqCst);
    terminal::enable_raw_mode()?;
    let no_wrap = terminal::DisableLineWrap;
    execute!(io::stdout(), EnterAlternateScreen, Hide, no_wrap)
}

fn restore() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        // These fail only if the terminal has gone.
        let wrap = terminal::EnableLineWrap;
        let _ = execute!(io::stdout(), ResetColor, wrap, Show, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

#[cfg(unix)]
fn restore_on_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::{iterator::Signals, low_level::emulate_default_handler};

    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    std::thread::spawn(move || {
        for signal in &mut signals {
            let _no_more_frames = io::stdout().lock();
            restore();
            let _ = emulate_default_handler(signal);
        }
    });
    Ok(())
}
