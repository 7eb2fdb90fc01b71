//! Follows each lane's two distances, from entries that give them only modulo 3.

use crate::prelude::*;

/// Works in the pipeline's stages 7 to 11.
#[derive(LogicBlock, Default)]
pub struct DistanceTracker {
    pub clock: Signal<In, Clock>,
    /// Stage 7: the lane.
    pub lane: Signal<In, Bits<4>>,
    /// Stage 8: the turned cube's entry in each of the four tables.
    pub entries: Signal<In, Bits<8>>,
    /// Stage 9: the least distance that is too far.
    pub limit: Signal<In, Bits<5>>,

    /// Stage 10, for each of the phase's tables: the turn leads downhill.
    pub closer: Signal<Out, Bits<2>>,
    /// The turned cube is too far.
    pub too_far: Signal<Out, Bits<2>>,
    /// In some table it is further still, so that its neighbours are too far as well.
    pub hopeless: Signal<Out, Bit>,

    /// Stage 11: that lane again.
    pub writing_lane: Signal<In, Bits<4>>,
    /// It took the step.
    pub keep: Signal<In, Bit>,
    /// With `keep`, the distances that count from zero instead.
    pub zero: Signal<In, Bits<2>>,
    /// Its entries and distances are all zero.
    pub clear: Signal<In, Bit>,
    /// Its phase from now on.
    pub second_phase: Signal<In, Bit>,

    /// For each table an entry and a distance, and above them the phase.
    readings: Ram<13, 4>,
    /// For a new entry above an old one, what the distance gains, modulo 16.
    changes: Vec<Lookup<4, 4>>,
    /// The new reading in stages 9, 10 and 11.
    fresh: [Reg<Bits<12>>; 3],
    falls: Reg<Bits<2>>,
    fell: Reg<Bits<2>>,
    far: Reg<Bits<2>>,
    beyond: Reg<Bit>,

    phase_entries: Signal<Local, Bits<4>>,
    entry: Signal<Local, Bits<2>>,
    old: Signal<Local, Bits<6>>,
    distance: Signal<Local, Bits<4>>,
    wide: Signal<Local, Bits<5>>,
    reading: Signal<Local, Bits<12>>,
    flags: Signal<Local, Bits<2>>,
    kept: Signal<Local, Bits<13>>,
}

impl DistanceTracker {
    pub fn new() -> Self {
        let change = |both: usize| [0_u8, 1, 15][(3 + both / 4 - both % 4) % 3];
        Self {
            readings: Ram::new(16),
            changes: (0..2).map(|_| lookup((0..16).map(change))).collect(),
            ..Default::default()
        }
    }
}

impl Logic for DistanceTracker {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, readings, falls, fell, far, beyond);
        for stage in 0..3 {
            self.fresh[stage].clock.next = self.clock.val();
        }
        self.readings.read_address.next = self.lane.val();

        self.phase_entries.next = self.entries.val().get_bits::<4>(0);
        if self.readings.read_data.val().get_bit(12) {
            self.phase_entries.next = self.entries.val().get_bits::<4>(4);
        }
        self.reading.next = 0.into();
        self.flags.next = 0.into();
        for k in 0..2 {
            self.entry.next = self.phase_entries.val().get_bits::<2>(2 * k);
            self.old.next = self.readings.read_data.val().get_bits::<6>(6 * k);
            self.changes[k].address.next =
                (bit_cast::<4, 2>(self.entry.val()) << 2) | (self.old.val().get_bits::<4>(0) & 3);
            self.distance.next = self.old.val().get_bits::<4>(2) + self.changes[k].data.val();
            self.reading.next = (self.reading.val() >> 6)
                | (bit_cast::<12, 4>(self.distance.val()) << 8)
                | (bit_cast::<12, 2>(self.entry.val()) << 6);
            self.flags.next =
                self.flags.val().replace_bit(k, self.changes[k].data.val().get_bit(3));
        }
        self.fresh[0].d.next = self.reading.val();
        self.falls.d.next = self.flags.val();

        self.beyond.d.next = false;
        for k in 0..2 {
            self.distance.next = self.fresh[0].q.val().get_bits::<4>(6 * k + 2);
            self.wide.next = bit_cast::<5, 4>(self.distance.val());
            self.flags.next = self.flags.val().replace_bit(k, self.wide.val() >= self.limit.val());
            if self.wide.val() > self.limit.val() {
                self.beyond.d.next = true;
            }
        }
        self.far.d.next = self.flags.val();
        self.fell.d.next = self.falls.q.val();
        self.fresh[1].d.next = self.fresh[0].q.val();

        self.closer.next = self.fell.q.val();
        self.too_far.next = self.far.q.val();
        self.hopeless.next = self.beyond.q.val();
        self.fresh[2].d.next = self.fresh[1].q.val();

        self.kept.next = bit_cast::<13, 12>(self.fresh[2].q.val());
        if self.zero.val().get_bit(0) {
            self.kept.next = self.kept.val() & 0b1111_1100_0011;
        }
        if self.zero.val().get_bit(1) {
            self.kept.next = self.kept.val() & 0b0000_1111_1111;
        }
        if self.clear.val() {
            self.kept.next = 0.into();
        }
        self.readings.write.next = self.keep.val() || self.clear.val();
        self.readings.write_address.next = self.writing_lane.val();
        self.readings.write_data.next = self.kept.val().replace_bit(12, self.second_phase.val());
    }
}
