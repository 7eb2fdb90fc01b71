//! Sends each puzzle to the chip if its engine can take it, and otherwise to the CPU.

use std::collections::btree_map::{BTreeMap, Entry};
use std::collections::{HashSet, VecDeque};

use permafrost_hdl::board::Fpga;
use permafrost_hdl::protocol::Identity;
use permafrost_puzzles::message::Message;
use permafrost_puzzles::watch::Stopped;

use super::device::Device;
use super::question::{Found, Question};
use super::settings::Settings;
use crate::engines::EngineId;
use crate::error::Error;
use crate::input::{Entries, Origin};
use crate::link::{Chip, Transport};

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
    /// A real board or a chip that was handed over. It serves every question.
    only_chip: Option<Chip>,
    /// Otherwise each engine is simulated by itself.
    simulated: BTreeMap<EngineId, Chip>,
    /// The reasons for using the CPU that have been announced.
    announced: HashSet<String>,
    called_slow: bool,
}

/// A solver on a chip that is connected already. It keeps the chip's [`Watch`](crate::Watch).
impl From<Chip> for Solver {
    fn from(chip: Chip) -> Solver {
        let settings = Settings::new(Device::Transport).watch(chip.watch().clone());
        Solver { only_chip: Some(chip), ..Solver::new(settings) }
    }
}

impl Solver {
    /// A solver on the device that `settings` name.
    pub fn new(settings: Settings) -> Solver {
        let (only_chip, simulated, announced, called_slow) = Default::default();
        Solver { settings, only_chip, simulated, announced, called_slow }
    }

    /// A solver on the chip at the other end of `transport`, whatever engines it holds. It fails
    /// if no chip answers. For notices and progress, use [`Chip::connect_watched`] and
    /// [`Solver::from`].
    ///
    /// ```no_run
    /// use permafrost::solve::{Options, Search};
    /// use permafrost::{SerialPort, Solver};
    ///
    /// let mut solver = Solver::over(SerialPort::open("/dev/ttyUSB1", 3_000_000)?)?;
    /// let mut search = Search::new(&"3x3x3".parse()?, Options::default())?;
    /// let cube = search.state("R U F' D2")?;
    /// println!("{}", solver.solve(&mut search, cube)?.solution.best.moves());
    /// # Ok::<(), permafrost::Error>(())
    /// ```
    pub fn over(transport: impl Transport + 'static) -> Result<Solver, Error> {
        Chip::connect(transport).map(Solver::from)
    }

    /// The chip, for its identity and counters: the one that was handed over, or a real board
    /// once it has been opened.
    pub fn chip(&mut self) -> Option<&mut Chip> {
        self.only_chip.as_mut()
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
        let (mut answered, mut next_report) = (0, 0);
        let mut deliver_in_order = |verdict: Option<Verdict<Q>>| -> Result<(), E> {
            if let Some(verdict) = verdict {
                deliver(verdict)?;
                answered += 1;
            }
            while refusals.front().is_some_and(|(before, _)| *before == answered) {
                refusals.pop_front().map_or(Ok(()), |(_, error)| deliver(Err(error)))?;
            }
            if count > 1 && answered < count && answered == next_report {
                next_report += count.div_ceil(REPORTS);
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
            return question.on_cpu(puzzles, &watch, &mut |solved, by| {
                deliver(solved.map(|solution| Found::new(solution, by, &Device::Cpu)))
            });
        }
        let fpga = self.fpga();
        let for_chip = puzzles.iter().filter(|puzzle| question.unsupported(puzzle, None).is_none());
        self.warn_if_slow(|| for_chip.map(|puzzle| question.cycles(puzzle, fpga)).sum());
        while let [first, ..] = puzzles {
            watch.check()?;
            let chip = self.chip_for(&*question, |chip| question.unsupported(first, chip))?;
            let identity = chip.as_deref().map(Chip::identity);
            let reason = question.unsupported(first, identity);
            let alike = puzzles.iter().take_while(|p| question.unsupported(p, identity) == reason);
            // Once an open chip has refused one puzzle, only it can speak for the next.
            let count = match (identity, &reason) {
                (None, None) => 1,
                _ => alike.count(),
            };
            let run;
            (run, puzzles) = puzzles.split_at(count);

            let signed = &mut |solved: Result<_, _>, by| {
                deliver(solved.map(|solution| Found::new(solution, by, &asked)))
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
        question: &impl Question,
        unsupported: impl Fn(Option<&Identity>) -> Option<String>,
    ) -> Result<Option<&mut Chip>, Error> {
        match self.why_not_chip(question, unsupported)? {
            Some(reason) => self.announce_cpu(&reason),
            None if self.settings.device != Device::Cpu => return self.open(question).map(Some),
            None => {}
        }
        Ok(None)
    }

    /// Why the chip cannot serve, if there is to be one. It is opened only if it may.
    pub(super) fn why_not_chip(
        &mut self,
        question: &impl Question,
        unsupported: impl Fn(Option<&Identity>) -> Option<String>,
    ) -> Result<Option<String>, Error> {
        Ok(match unsupported(None) {
            _ if self.settings.device == Device::Cpu => None,
            None => unsupported(Some(self.connect(question)?.identity())),
            reason => reason,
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

    /// Tells the watch, once for each reason, that the CPU stands in for the device.
    pub fn announce_cpu(&mut self, reason: &str) {
        let Settings { device, vcd, watch, .. } = &self.settings;
        if *device != Device::Cpu && self.announced.insert(reason.to_owned()) {
            let waveform = vcd.as_ref().map_or("", |_| ", and writes no waveform");
            watch.notice(format!("{reason}, so this runs on the CPU{waveform}"));
        }
    }

    /// The chip, unless it lacks the question's engine.
    fn open(&mut self, question: &impl Question) -> Result<&mut Chip, Error> {
        let chip = self.connect(question)?;
        question.engine().number_on(chip.identity())?;
        Ok(chip)
    }

    /// The chip for the question, which is called the first time.
    fn connect(&mut self, question: &impl Question) -> Result<&mut Chip, Error> {
        let Solver { settings, only_chip, simulated, .. } = self;
        let engine = question.engine();
        let connect = || settings.connect(&settings.design_holding(question)?);
        Ok(match only_chip {
            Some(chip) => chip,
            None if !settings.device.is_simulated() => only_chip.insert(connect()?),
            None => match simulated.entry(engine) {
                Entry::Occupied(open) => open.into_mut(),
                Entry::Vacant(slot) => slot.insert(connect()?),
            },
        })
    }
}
