//! Timing a chip, and the figures that come of it.

use std::time::Duration;

use permafrost_hdl::design::Design;
use serde::Serialize;

use crate::toolchain::{Effort, Image};
use crate::{Chip, Error, Settings};

/// What a bench has measured.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Throughput {
    /// The states that were solved.
    pub count: usize,
    /// Wall time or, for a simulated chip, its cycles over its clock.
    pub seconds: f64,
    /// The one over the other.
    pub solves_per_second: f64,
    /// Absent for a program.
    #[serde(flatten)]
    pub chip: Option<ChipFigures>,
    /// Where states were sent one at a time.
    #[serde(flatten)]
    pub latency: Option<Latency>,
    /// From power-up to the first answer, where a simulated chip loads tables from its flash.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ready_seconds: Option<f64>,
}

impl Throughput {
    pub(super) fn of(count: usize, time: Duration, chip: Option<ChipFigures>) -> Throughput {
        let seconds = time.as_secs_f64();
        let solves_per_second = count as f64 / seconds;
        Throughput { count, seconds, solves_per_second, chip, latency: None, ready_seconds: None }
    }
}

/// The conditions of a chip's [`Throughput`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ChipFigures {
    /// The board's name.
    pub board: String,
    /// Its clock.
    pub clock_mhz: f64,
    /// The link's speed.
    pub baud: u32,
    /// Cycles for which the engine computed.
    pub cycles_per_solve: f64,
    /// Frames that were sent again.
    pub retries: u64,
    /// Where a simulated design closes timing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fmax_mhz: Option<f64>,
    /// The USB delay that a simulation was given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub round_trip_ms: Option<f64>,
}

/// How long single solves take, from the first byte of the request to the last of the reply.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Latency {
    /// The mean.
    pub mean_ms: f64,
    /// The 99th percentile.
    pub p99_ms: f64,
    /// The longest.
    pub worst_ms: f64,
    /// The mean length of the answers.
    pub mean_length: f64,
}

impl Latency {
    pub(super) fn of(mut times: Vec<Duration>, lengths: &[usize]) -> Option<Latency> {
        times.sort();
        let (count, ms) = (times.len(), |time: &Duration| time.as_secs_f64() * 1e3);
        Some(Latency {
            worst_ms: ms(times.last()?),
            mean_ms: times.iter().map(ms).sum::<f64>() / count as f64,
            p99_ms: ms(&times[(count * 99).div_ceil(100) - 1]),
            mean_length: lengths.iter().sum::<usize>() as f64 / count as f64,
        })
    }
}

/// A chip that is being timed.
pub(crate) struct Timed {
    pub chip: Chip,
    fmax_mhz: Option<f64>,
    round_trip: Option<Duration>,
}

impl Timed {
    pub fn open(
        settings: &Settings,
        design: &Design,
        round_trip: Option<Duration>,
    ) -> Result<Timed, Error> {
        if !settings.device.is_simulated() {
            return Ok(Timed { chip: settings.connect(design)?, fmax_mhz: None, round_trip: None });
        }
        let image = Image::build(design, Effort::default(), &settings.watch)?;
        let mut board = settings.simulate(design)?;
        board.set_round_trip(round_trip.unwrap_or_default());
        Ok(Timed {
            chip: Chip::connect(board)?,
            fmax_mhz: Some(image.report().fmax_mhz),
            round_trip,
        })
    }

    /// The figures for `count` solves since `started`, on which the engine spent `cycles` in all.
    pub fn throughput(&self, started: Duration, count: usize, cycles: f64) -> Throughput {
        let identity = self.chip.identity();
        let figures = ChipFigures {
            board: identity.board.clone(),
            clock_mhz: f64::from(identity.clock_hz) / 1e6,
            baud: identity.baud,
            cycles_per_solve: cycles / count as f64,
            retries: self.chip.retries(),
            fmax_mhz: self.fmax_mhz,
            round_trip_ms: self.round_trip.map(|time| time.as_secs_f64() * 1e3),
        };
        Throughput::of(count, self.chip.elapsed() - started, Some(figures))
    }
}
