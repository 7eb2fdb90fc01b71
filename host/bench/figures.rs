//! What a measurement gives.

use std::time::Duration;

use serde::Serialize;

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

/// How long single solves take. On a chip that is from the first byte of the request to the last of
/// the reply.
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
