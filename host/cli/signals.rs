//! Letting work clear up before a signal ends the program.

use std::io;
use std::thread::{self, JoinHandle};

use permafrost::Watch;

/// Waits for a signal.
pub struct Listener(JoinHandle<()>);

/// The first signal cancels `watch`. If the program is still there after a second, it ends it.
#[cfg(unix)]
pub fn cancel(watch: &Watch) -> io::Result<Listener> {
    use signal_hook::consts::{SIGHUP, TERM_SIGNALS};
    let mut signals = signal_hook::iterator::Signals::new(TERM_SIGNALS.iter().chain(&[SIGHUP]))?;
    let watch = watch.clone();
    Ok(Listener(thread::spawn(move || {
        for signal in signals.forever() {
            watch.cancel();
            thread::park_timeout(std::time::Duration::from_secs(1));
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })))
}

/// The console ends the program and its tools at once.
#[cfg(not(unix))]
pub fn cancel(_: &Watch) -> io::Result<Listener> {
    Ok(Listener(thread::spawn(|| ())))
}

impl Listener {
    /// Has the signal that came end the program now.
    pub fn obey(self) {
        self.0.thread().unpark();
        let _ = self.0.join();
    }
}
