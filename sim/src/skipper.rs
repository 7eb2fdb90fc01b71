//! Simulates the top level, and skips the clocks in which only the UART's timers run.

use permafrost_hdl::{count_changes, top::Top};

use crate::stepper::Stepper;
use crate::{Circuit, Error};

/// At the pins it is the same as stepping every clock.
pub struct Skipper {
    stepper: Stepper<Top>,
    /// Clocks that may still be skipped, and skipped clocks not yet added to the timers.
    idle: u32,
    owed: u32,
    skipped: u64,
}

impl Skipper {
    pub fn new(stepper: Stepper<Top>) -> Skipper {
        Skipper { stepper, idle: 0, owed: 0, skipped: 0 }
    }
}

impl Circuit for Skipper {
    fn ports(&self) -> &'static [&'static str] {
        self.stepper.ports()
    }

    fn write(&mut self, port: usize, value: &[u32]) {
        self.idle = 0;
        self.stepper.write(port, value);
    }

    fn read(&mut self, port: usize, value: &mut [u32]) {
        self.stepper.read(port, value);
    }

    fn tick(&mut self) {
        if self.idle > 0 {
            (self.idle, self.owed, self.skipped) = (self.idle - 1, self.owed + 1, self.skipped + 1);
            return;
        }
        if self.owed > 0 {
            self.stepper.block_mut().skip(std::mem::take(&mut self.owed));
        }
        let changes = count_changes(|| self.stepper.tick());
        self.idle = self.stepper.block().idle_clocks(changes);
    }

    fn finish(&mut self) -> Result<(), Error> {
        self.stepper.finish()
    }

    fn skipped_cycles(&self) -> u64 {
        self.skipped
    }
}
