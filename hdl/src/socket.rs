//! A place for an engine that is chosen at run time.

use rust_hdl::prelude::*;

use crate::engine::{Engine, EnginePort};
use crate::primitives::count_changes;

/// More passes than any engine needs to settle; reaching it means a combinational loop.
const MAX_PASSES: usize = 200;

/// Holds any engine. It adds no hardware: in the Verilog, the engine stands in its place.
///
/// In simulation it settles the engine by itself, and only when something happens to it. An
/// engine that one clock edge left unchanged is at rest until its inputs change.
pub struct Socket<P = EnginePort> {
    pub clock: Signal<In, Clock>,
    pub port: P,
    engine: Box<dyn Engine<P>>,
    powered: bool,
    at_rest: bool,
}

impl<P: Default + LogicLink> Socket<P> {
    pub fn new(engine: Box<dyn Engine<P>>) -> Self {
        Self {
            clock: Signal::default(),
            port: P::default(),
            engine,
            powered: false,
            at_rest: false,
        }
    }

    fn settle(&mut self) {
        self.port.link(self.engine.pins().1);
        let settled = (0..MAX_PASSES).any(|_| {
            self.engine.update_all();
            !self.engine.has_changed()
        });
        assert!(settled, "an engine has a combinational loop");
        self.port.link(self.engine.pins().1);
    }

    fn tick(&mut self) {
        self.engine.pins().0.next = true.into();
        self.engine.update_all();
        self.engine.pins().0.next = false.into();
        self.settle();
    }
}

impl<P: LogicLink> Logic for Socket<P> {
    fn update(&mut self) {}

    fn connect(&mut self) {
        let (clock, port) = self.engine.pins();
        clock.connect();
        port.link_connect_dest();
    }
}

impl<P: Block + Default + LogicLink> Block for Socket<P> {
    fn connect_all(&mut self) {
        self.connect();
        self.engine.connect_all();
    }

    fn update_all(&mut self) {
        self.clock.update_all();
        if self.clock.pos_edge() && !self.at_rest {
            self.at_rest = count_changes(|| self.tick()) == 0;
        }
        self.port.update_all();
        if self.port.has_changed() || !self.powered {
            self.settle();
            (self.powered, self.at_rest) = (true, false);
        }
    }

    fn has_changed(&self) -> bool {
        self.port.has_changed()
    }

    fn accept(&self, name: &str, probe: &mut dyn Probe) {
        self.engine.accept(name, probe);
    }
}
