//! `permafrost bench --puzzle`, on the CPU.

use std::path::Path;

use anyhow::Result;
use permafrost::bench::Race;
use permafrost::solve::Options;
use permafrost::{Device, Watch};
use serde_json::json;

use crate::cli::output::{Output, joined};

/// `draws` are the number of states, and their seed.
pub fn run(
    (puzzle, asked): (&str, &Options),
    (count, seed): (Option<u32>, u64),
    peer: Option<&Path>,
    watch: &Watch,
    output: &mut Output,
) -> Result<()> {
    let race = Race::new(puzzle, asked, count, seed)?;
    let (ours, theirs) = race.run(&std::env::current_exe()?, peer, watch)?;
    let (rate, count, seconds) = (ours.solves_per_second, ours.count, ours.seconds);
    let mut record = joined(json!({"device": Device::Cpu.name(), "simulated": false}), &ours);
    let mut lines = vec![
        format!("{rate:.0} solves a second, in wall time on one CPU core, text in and out"),
        format!("states  {count} random ones in {seconds:.4} s, every answer checked"),
    ];
    if let Some(theirs) = theirs {
        let (peer_rate, ratio) = (theirs.solves_per_second, rate / theirs.solves_per_second);
        record["peer"] = joined(json!(theirs), json!({"ratio": ratio}));
        lines.push(format!("peer    {peer_rate:.0} solves a second, on the same states"));
        lines.push(format!("ratio   {ratio:.2} times the peer"));
    }
    output.result(&record, lines.join("\n"))
}
