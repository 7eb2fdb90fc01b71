//! What a measurement gives.

use std::time::Duration;

use serde::Serialize;

use crate::{Device, Identity};

/// What a bench has measured. It serializes without the device, the chip, the plans and what is absent.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Throughput {
    /// The states that were solved.
    pub count: usize,
    /// Wall time or, for a simulated chip, its cycles over its clock.
    pub seconds: f64,
    /// The one over the other.
    pub solves_per_second: f64,
    /// Who searched for a robot's plans: the CPU, if it had to stand in.
    #[serde(skip)]
    pub device: Option<Device>,
    /// The chip that was timed.
    #[serde(skip)]
    pub chip: Option<Identity>,
    /// The mean cycles for which a chip's engine computed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cycles_per_solve: Option<f64>,
    /// The frames that were sent to a chip again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub retries: Option<u64>,
    /// Where a simulated design closes timing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fmax_mhz: Option<f64>,
    /// How long single solves took, where states were sent one at a time. On a chip that is from
    /// the first byte of the request to the last of the reply.
    #[serde(flatten)]
    pub latency: Option<Latency>,
    /// How long a robot takes to perform its plans, whose lengths are in actions.
    #[serde(skip)]
    pub plans: Option<Latency>,
    /// From power-up to the first answer, where a simulated chip loads tables from its flash.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ready_seconds: Option<f64>,
}

impl Throughput {
    pub(super) fn of(count: usize, time: Duration) -> Throughput {
        let seconds = time.as_secs_f64();
        Throughput { count, seconds, solves_per_second: count as f64 / seconds, ..Self::default() }
    }
}

/// The times and the lengths of many answers.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Latency {
    /// The mean time.
    pub mean_ms: f64,
    /// The 99th percentile.
    pub p99_ms: f64,
    /// The longest time.
    pub worst_ms: f64,
    /// The mean length.
    pub mean_length: f64,
    /// The greatest length.
    pub worst_length: usize,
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
            worst_length: *lengths.iter().max()?,
        })
    }
}
