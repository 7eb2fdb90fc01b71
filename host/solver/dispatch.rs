//! Sends each puzzle to the chip if its engine can take it, and otherwise to the CPU.

use std::collections::btree_map::{BTreeMap, Entry as Slot};
use std::collections::{HashSet, VecDeque};

use permafrost_hdl::board::Fpga;
use permafrost_hdl::protocol::Identity;
use permafrost_puzzles::message::Message;
use permafrost_puzzles::watch::Stopped;

use super::device::Device;
use super::question::{Found, Question};
use super::settings::Settings;
use super::wanted::Wanted;
use crate::error::Error;
use crate::input::{Entries, Origin};
use crate::link::Chip;

/// How many times a batch reports its progress, at most.
const REPORTS: usize = 1000;

/// `sim` steps through this many clock cycles in a few seconds.
const SLOW_ON_SIM: u64 = 200_000;
/// Roughly what the shortest session puts on the wire, and the clock that it runs at.
const SESSION_BITS: u64 = 1_000;
const USUAL_HZ: u64 = 36_000_000;

/// What became of one puzzle.
type Verdict<Q> = Result<Found<<Q as Question>::Solution>, Error>;

/// Answers any [`Question`] on any [`Device`]. It can move to another thread.
///
/// The device is opened when it is first needed. What its engine cannot do runs on the CPU, with a
/// notice to the settings' [`Watch`](crate::Watch).
///
/// ```
/// use permafrost::cube::{Cube, Search};
/// use permafrost::{Device, Settings, Solver};
///
/// let mut solver = Solver::new(Settings::new(Device::Cpu));
/// let cube: Cube = "R U2 F'".parse()?;
///
/// let worker = std::thread::spawn(move || solver.solve(&mut Search::default(), cube));
/// assert_eq!(worker.join().unwrap()?.solution.best.to_string(), "F U2 R'");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    pub(crate) settings: Settings,
    /// A simulated chip for each engine, or the one real chip.
    chips: BTreeMap<Option<u64>, Connected>,
    excuses: HashSet<String>,
    called_slow: bool,
}

/// A chip from [`Settings::connect`].
struct Connected(Chip);

// SAFETY: a `Chip` is kept to one thread only by its transport and its busy callback, which any
// caller may supply. `Settings::connect` supplies a serial port or a simulated board, and a
// callback that holds a `Watch`. Those are `Send`, and no code outside this crate gets the chip.
#[allow(unsafe_code)]
unsafe impl Send for Connected {}

const _: () = {
    const fn is_send<T: Send>() {}
    is_send::<crate::link::SerialPort>();
    #[cfg(feature = "sim")]
    is_send::<super::recorded::Recorded>();
};

impl Solver {
    /// A solver on the device that `settings` name.
    pub fn new(settings: Settings) -> Solver {
        Solver { settings, chips: BTreeMap::new(), excuses: HashSet::new(), called_slow: false }
    }

    /// Answers one puzzle.
    pub fn solve<Q: Question>(
        &mut self,
        question: &mut Q,
        puzzle: impl Into<Q::Puzzle>,
    ) -> Verdict<Q> {
        let mut answer = None;
        self.solve_all(question, [puzzle.into()], |verdict| verdict.map(|v| answer = Some(v)))?;
        Ok(answer.expect("every puzzle gets a verdict"))
    }

    /// Answers many puzzles, as fast as the wire or the cores allow, and hands `deliver` each
    /// verdict in order. A puzzle that fails does not end the batch; a device that fails does.
    pub fn solve_all<Q: Question, E: From<Error>>(
        &mut self,
        question: &mut Q,
        puzzles: impl IntoIterator<Item = Q::Puzzle>,
        mut deliver: impl FnMut(Verdict<Q>) -> Result<(), E>,
    ) -> Result<(), E> {
        let task = self.settings.watch.task("solving");
        let progress = |done, total| task.progress(done, total);
        self.batch(question, puzzles.into_iter().map(Ok), &progress, &mut deliver)
    }

    /// As [`Solver::solve_all`] for a file or a pipe, whose puzzles are answered as they arrive.
    /// `deliver` is also told where each stood, and whether it is the last that has arrived.
    pub fn solve_entries<Q: Question, E: From<Error>>(
        &mut self,
        question: &mut Q,
        mut entries: Entries<Q::Puzzle>,
        mut deliver: impl FnMut(Origin, Verdict<Q>, bool) -> Result<(), E>,
    ) -> Result<(), E> {
        let task = (!entries.is_interactive()).then(|| self.settings.watch.task("solving"));
        let mut start = 0;
        while let Some(arrived) = entries.next() {
            let (origins, puzzles): (Vec<_>, Vec<_>) =
                arrived?.into_iter().map(|entry| (entry.origin, entry.puzzle)).unzip();
            let read = entries.progress();
            let progress = |done: u64, count: u64| {
                if let (Some(task), Some((end, total))) = (&task, read) {
                    task.progress(start + (end - start) * done / count, total);
                }
            };
            let mut origins = origins.into_iter();
            self.batch(question, puzzles, &progress, &mut |verdict| {
                deliver(origins.next().unwrap_or_default(), verdict, origins.len() == 0)
            })?;
            start = read.map_or(0, |(end, _)| end);
        }
        Ok(())
    }

    /// Takes the entries that are refused out of the batch, and puts them back in their places.
    fn batch<Q: Question, E: From<Error>>(
        &mut self,
        question: &mut Q,
        entries: impl IntoIterator<Item = Result<Q::Puzzle, Error>>,
        progress: &dyn Fn(u64, u64),
        deliver: &mut dyn FnMut(Verdict<Q>) -> Result<(), E>,
    ) -> Result<(), E> {
        // Each refusal has the number of puzzles that go before it.
        let (mut puzzles, mut refusals) = (Vec::new(), VecDeque::new());
        for entry in entries {
            match entry.and_then(|puzzle| question.screen(&puzzle).map(|()| puzzle)) {
                Ok(puzzle) => puzzles.push(puzzle),
                Err(error) => refusals.push_back((puzzles.len(), error)),
            }
        }
        let (count, watch) = (puzzles.len(), self.settings.watch.clone());
        let mut answered = 0;
        let mut deliver_in_order = |verdict: Option<Verdict<Q>>| -> Result<(), E> {
            if let Some(verdict) = verdict {
                deliver(verdict)?;
                answered += 1;
            }
            while refusals.front().is_some_and(|(before, _)| *before == answered) {
                refusals.pop_front().map_or(Ok(()), |(_, error)| deliver(Err(error)))?;
            }
            if count > 1 && answered < count && answered % count.div_ceil(REPORTS) == 0 {
                progress(answered as u64, count as u64);
                watch.check().map_err(Error::from)?;
            }
            Ok(())
        };
        deliver_in_order(None)?;
        // The caller's error cannot pass through the question, so it waits here.
        let mut interruption = None;
        let ended = self.dispatch(question, &puzzles, &mut |verdict| {
            interruption = deliver_in_order(Some(verdict)).err();
            interruption.as_ref().map_or(Ok(()), |_| Err(Stopped::Cancelled.into()))
        });
        interruption.map_or(ended.map_err(E::from), Err)
    }

    /// Gives each run of puzzles to the chip or to the CPU.
    fn dispatch<Q: Question>(
        &mut self,
        question: &mut Q,
        mut puzzles: &[Q::Puzzle],
        deliver: &mut dyn FnMut(Verdict<Q>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (asked, watch) = (self.settings.device.clone(), self.settings.watch.clone());
        if asked == Device::Cpu {
            return question.on_cpu(puzzles, &watch, &mut |solved, cycles| {
                deliver(solved.map(|solution| Found { solution, device: Device::Cpu, cycles }))
            });
        }
        let fpga = self.fpga();
        let for_chip = puzzles.iter().filter(|puzzle| question.obstacle(puzzle, None).is_none());
        self.warn_if_slow(|| for_chip.map(|puzzle| question.cycles(puzzle, fpga)).sum());
        while let [first, ..] = puzzles {
            watch.check()?;
            let chip = self.chip_for(&question.engine(), |chip| question.obstacle(first, chip))?;
            let identity = chip.as_deref().map(Chip::identity);
            let obstacle = question.obstacle(first, identity);
            let alike = puzzles.iter().take_while(|p| question.obstacle(p, identity) == obstacle);
            // Once an open chip has refused one puzzle, only it can speak for the next.
            let count = match (identity, &obstacle) {
                (None, None) => 1,
                _ => alike.count(),
            };
            let run;
            (run, puzzles) = puzzles.split_at(count);

            let signed = &mut |solved: Result<_, _>, cycles: Option<f64>| {
                let device = if cycles.is_some() { &asked } else { &Device::Cpu };
                deliver(solved.map(|solution| Found { solution, device: device.clone(), cycles }))
            };
            match chip {
                Some(chip) => question.on_chip(chip, run, &watch, signed)?,
                None => question.on_cpu(run, &watch, signed)?,
            }
        }
        Ok(())
    }

    /// The chip, unless the CPU was asked for or has to stand in.
    pub(super) fn chip_for(
        &mut self,
        engine: &Wanted,
        obstacle: impl Fn(Option<&Identity>) -> Option<String>,
    ) -> Result<Option<&mut Chip>, Error> {
        match self.excuse(engine, obstacle)? {
            Some(excuse) => self.announce_cpu(&excuse),
            None if self.settings.device != Device::Cpu => return self.chip(engine).map(Some),
            None => {}
        }
        Ok(None)
    }

    /// Why the chip cannot serve, if there is to be one. It is opened only if it may.
    pub(super) fn excuse(
        &mut self,
        engine: &Wanted,
        obstacle: impl Fn(Option<&Identity>) -> Option<String>,
    ) -> Result<Option<String>, Error> {
        Ok(match obstacle(None) {
            _ if self.settings.device == Device::Cpu => None,
            None => obstacle(Some(self.chip(engine)?.identity())),
            excuse => excuse,
        })
    }

    pub(super) fn fpga(&self) -> Fpga {
        self.settings.board.map_or(Fpga::Up5k, |board| board.fpga)
    }

    /// Says once that `sim` is about to spend a long time on so many clock cycles.
    pub(super) fn warn_if_slow(&mut self, cycles: impl FnOnce() -> u64) {
        let Settings { device, baud, vcd, .. } = &self.settings;
        // A waveform has every clock, even those in which the UART only waits.
        let waiting = vcd
            .as_ref()
            .and(*baud)
            .map_or(0, |baud| SESSION_BITS * USUAL_HZ / u64::from(baud.max(1)));
        if *device == Device::Sim && !self.called_slow && cycles() + waiting > SLOW_ON_SIM {
            self.called_slow = true;
            let cause = Message::from("this will be slow on sim, which steps through every clock");
            self.settings
                .watch
                .notice(cause.remedy("device", "cpu, or verilator for the gateware"));
        }
    }

    /// Says once that the CPU stands in, unless it was asked to.
    #[doc(hidden)]
    pub fn announce_cpu(&mut self, excuse: &str) {
        let Settings { device, vcd, watch, .. } = &self.settings;
        if *device != Device::Cpu && self.excuses.insert(excuse.to_owned()) {
            let waveform = vcd.as_ref().map_or("", |_| ", and writes no waveform");
            watch.notice(format!("{excuse}, so this runs on the CPU{waveform}"));
        }
    }

    fn chip(&mut self, engine: &Wanted) -> Result<&mut Chip, Error> {
        let settings = &self.settings;
        let Connected(chip) =
            match self.chips.entry(settings.device.is_simulated().then_some(engine.key())) {
                Slot::Occupied(open) => open.into_mut(),
                Slot::Vacant(slot) => {
                    slot.insert(Connected(settings.connect(&settings.design_holding(engine)?)?))
                }
            };
        if let Wanted::Made(recipe) = engine {
            recipe.check(chip.identity())?;
        }
        Ok(chip)
    }
}
