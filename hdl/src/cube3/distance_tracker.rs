//! Makes lower bounds of a cube's entries, and compares them with the steps that are left.

use permafrost_puzzles::cube3::reference::ChipMetric;

use crate::prelude::*;

/// Phase 1's entries stand for bounds. Phase 2's tables give distances modulo 3, so there it keeps
/// both distances for each level of a lane's stack, and follows how they change.
#[derive(LogicBlock, Default)]
pub struct DistanceTracker {
    pub clock: Signal<In, Clock>,
    /// Stage 7: the level that the lane turns from, modulo 16, above the lane.
    pub parent: Signal<In, Bits<8>>,

    /// Stage 8: see [`TableReader`](super::TableReader).
    pub entries: Signal<In, Bits<8>>,
    pub filtered: Signal<In, Bits<2>>,
    pub second_phase: Signal<In, Bit>,
    /// A bit for each of phase 2's distances that is known to be `measured`.
    pub known: Signal<In, Bits<2>>,
    pub measured: Signal<In, Bits<4>>,
    /// An [unpromising](ChipMetric::is_unpromising) cube counts as too far.
    pub selective: Signal<In, Bit>,

    /// Stage 9: the least distance that is too far.
    pub limit: Signal<In, Bits<5>>,

    /// Stage 10, for each of phase 2's tables: the step leads downhill.
    pub closer: Signal<Out, Bits<2>>,
    /// The turned cube is too far.
    pub too_far: Signal<Out, Bit>,
    /// It is further still, so that its neighbours are too far as well.
    pub hopeless: Signal<Out, Bit>,
    /// Keeps its entries and distances, at a place like `parent`.
    pub keep: Signal<In, Bit>,
    pub child: Signal<In, Bits<8>>,

    /// For each of phase 2's tables, a distance above an entry.
    readings: Ram<12, 8>,
    /// For a new entry above an old one, what the distance gains, modulo 16.
    changes: Vec<Lookup<4, 4>>,
    /// The greater bound of two entries: phase 1's tables, its filters, and phase 2's filters.
    first_bounds: Vec<Lookup<4, 4>>,
    second_bound: Lookup<5, 2>,
    /// For a distance, the limit at which it is unpromising, or else zero.
    tight_limits: Lookup<5, 4>,

    /// The new reading, in stages 9 and 10. In phase 1 it holds bounds in place of distances.
    fresh: Reg<Bits<12>>,
    kept: Reg<Bits<12>>,
    filter_bound: Reg<Bits<5>>,
    /// The cube may be unpromising: in phase 1 its two tables agree, or it is in phase 2.
    suspect_first: Reg<Bit>,
    suspect_second: Reg<Bit>,
    falls: Reg<Bits<2>>,
    fell: Reg<Bits<2>>,
    far: Reg<Bit>,
    beyond: Reg<Bit>,

    entry: Signal<Local, Bits<2>>,
    old: Signal<Local, Bits<6>>,
    distance: Signal<Local, Bits<4>>,
    bound: Signal<Local, Bits<5>>,
    reading: Signal<Local, Bits<12>>,
    flags: Signal<Local, Bits<2>>,
}

impl DistanceTracker {
    pub fn new(metric: ChipMetric) -> Self {
        let change = |both: usize| [0_u8, 1, 15][(3 + both / 4 - both % 4) % 3];
        let (first, [low, high]) = (metric.first_phase_bounds(), metric.second_phase_bounds());
        let greater = |bank: usize| {
            lookup((0..16).map(|both| first[bank][both % 4].max(first[bank + 1][both / 4])))
        };
        Self {
            readings: Ram::new(256),
            changes: (0..2).map(|_| lookup((0..16).map(change))).collect(),
            first_bounds: vec![greater(0), greater(2)],
            second_bound: lookup([0, low, high, low.max(high)]),
            tight_limits: lookup((0..16).map(|d| if metric.is_unpromising(d) { d + 1 } else { 0 })),
            ..Default::default()
        }
    }
}

impl Logic for DistanceTracker {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, readings, fresh, kept, filter_bound, falls, fell, far, beyond);
        clock!(self, clock, suspect_first, suspect_second);
        self.readings.read_address.next = self.parent.val();

        self.reading.next = 0.into();
        self.flags.next = 0.into();
        for k in 0..2 {
            self.entry.next = self.entries.val().get_bits::<2>(4 + 2 * k);
            self.old.next = self.readings.read_data.val().get_bits::<6>(6 * k);
            self.changes[k].address.next =
                (bit_cast::<4, 2>(self.entry.val()) << 2) | (self.old.val().get_bits::<4>(0) & 3);
            self.first_bounds[k].address.next = self.entries.val().get_bits::<4>(4 * k);
            self.distance.next = self.old.val().get_bits::<4>(2) + self.changes[k].data.val();
            if !self.second_phase.val() {
                self.distance.next = self.first_bounds[k].data.val();
            } else if self.known.val().get_bit(k) {
                self.distance.next = self.measured.val();
            }
            self.reading.next = (self.reading.val() >> 6)
                | (bit_cast::<12, 4>(self.distance.val()) << 8)
                | (bit_cast::<12, 2>(self.entry.val()) << 6);
            self.flags.next =
                self.flags.val().replace_bit(k, self.changes[k].data.val().get_bit(3));
        }
        self.fresh.d.next = self.reading.val();
        self.falls.d.next = self.flags.val();
        self.second_bound.address.next = self.filtered.val();
        self.filter_bound.d.next = 0.into();
        if self.second_phase.val() {
            self.filter_bound.d.next = self.second_bound.data.val();
        }
        self.suspect_second.d.next = self.selective.val() && self.second_phase.val();
        self.suspect_first.d.next = self.selective.val()
            && !self.second_phase.val()
            && (self.entries.val().get_bits::<2>(0) == self.entries.val().get_bits::<2>(2));

        self.far.d.next = self.filter_bound.q.val() >= self.limit.val();
        self.beyond.d.next = self.filter_bound.q.val() > self.limit.val();
        for k in 0..2 {
            self.distance.next = self.fresh.q.val().get_bits::<4>(6 * k + 2);
            self.bound.next = bit_cast::<5, 4>(self.distance.val());
            if self.bound.val() >= self.limit.val() {
                self.far.d.next = true;
            }
            if self.bound.val() > self.limit.val() {
                self.beyond.d.next = true;
            }
        }
        self.tight_limits.address.next = self.fresh.q.val().get_bits::<4>(2);
        if (self.tight_limits.data.val() == self.limit.val())
            && (self.suspect_first.q.val()
                || (self.suspect_second.q.val()
                    && (self.fresh.q.val().get_bits::<4>(2)
                        == self.fresh.q.val().get_bits::<4>(8))))
        {
            self.far.d.next = true;
        }
        self.fell.d.next = self.falls.q.val();
        self.kept.d.next = self.fresh.q.val();

        self.closer.next = self.fell.q.val();
        self.too_far.next = self.far.q.val();
        self.hopeless.next = self.beyond.q.val();
        self.readings.write.next = self.keep.val();
        self.readings.write_address.next = self.child.val();
        self.readings.write_data.next = self.kept.q.val();
    }
}
