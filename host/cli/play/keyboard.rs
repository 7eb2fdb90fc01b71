//! Keys, which are still read during a long search so that it can be quit.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{io, thread};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use permafrost::Watch;

/// How soon the listener notices that the work has ended.
const GLANCE: Duration = Duration::from_millis(10);

pub struct Keyboard {
    watch: Watch,
    typed_ahead: VecDeque<KeyEvent>,
}

pub fn is_quit(key: KeyEvent) -> bool {
    let control = key.modifiers.contains(KeyModifiers::CONTROL);
    matches!(
        (control, key.code),
        (true, KeyCode::Char('c' | 'd')) | (_, KeyCode::Char('q' | 'Q') | KeyCode::Esc)
    )
}

fn read() -> io::Result<Option<KeyEvent>> {
    Ok(match event::read()? {
        Event::Key(key) if key.kind != KeyEventKind::Release => Some(key),
        _ => None,
    })
}

impl Keyboard {
    pub fn new(watch: Watch) -> Keyboard {
        Keyboard { watch, typed_ahead: VecDeque::new() }
    }

    /// Whether something happens within `time`.
    pub fn has_event(&self, time: Duration) -> io::Result<bool> {
        Ok(!self.typed_ahead.is_empty() || event::poll(time)?)
    }

    /// Waits for a key. `None` is another event, such as a change of size.
    pub fn next(&mut self) -> io::Result<Option<KeyEvent>> {
        self.typed_ahead.pop_front().map_or_else(read, |key| Ok(Some(key)))
    }

    /// Runs `work`. A key that quits cancels the watch meanwhile, since raw mode has no Ctrl-C.
    pub fn while_busy<T>(&mut self, work: impl FnOnce() -> T) -> T {
        /// Ends the listener even if the work panics.
        struct Done<'a>(&'a AtomicBool);
        impl Drop for Done<'_> {
            fn drop(&mut self) {
                self.0.store(true, Ordering::Relaxed);
            }
        }
        let is_done = AtomicBool::new(false);
        thread::scope(|scope| {
            // A terminal that fails here fails again at the next key, and is reported then.
            scope.spawn(|| -> io::Result<()> {
                while !is_done.load(Ordering::Relaxed) {
                    if let Some(key) = event::poll(GLANCE)?.then(read).transpose()?.flatten() {
                        self.typed_ahead.push_back(key);
                        if is_quit(key) {
                            self.watch.cancel();
                        }
                    }
                }
                Ok(())
            });
            let _done = Done(&is_done);
            work()
        })
    }
}
