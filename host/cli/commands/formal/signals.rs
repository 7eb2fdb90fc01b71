//! Ending on a signal without leaving a solver behind.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use anyhow::Result;
use permafrost_sim::formal::Limits;
use signal_hook::{consts, flag, low_level};

/// Holds back the signals that end a program while tools run, so that none is left behind.
pub struct Signals {
    caught: Arc<AtomicUsize>,
    idle: Arc<AtomicBool>,
}

impl Signals {
    pub fn watch(limits: &Limits) -> Result<Signals> {
        let signals = Signals { caught: Arc::default(), idle: Arc::new(true.into()) };
        #[cfg(unix)]
        let others = [consts::SIGHUP];
        #[cfg(not(unix))]
        let others = [];
        for &signal in consts::TERM_SIGNALS.iter().chain(&others) {
            flag::register_conditional_default(signal, signals.idle.clone())?;
            flag::register_usize(signal, signals.caught.clone(), signal as usize)?;
            flag::register(signal, limits.interrupted.clone())?;
        }
        Ok(signals)
    }

    /// Does `work`. If a signal cuts it short, the program ends once `work` has cleared up.
    pub fn deferred<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.idle.store(false, Ordering::SeqCst);
        let outcome = work();
        self.idle.store(true, Ordering::SeqCst);
        match self.caught.load(Ordering::SeqCst) {
            0 => {}
            signal => low_level::emulate_default_handler(signal as i32)?,
        }
        outcome
    }
}
