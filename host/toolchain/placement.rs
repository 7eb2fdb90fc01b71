//! nextpnr and icepack: one attempt, with one seed, to place and route a netlist.

use std::collections::BTreeMap;
use std::fs;

use permafrost_hdl::board::{Board, Fpga};
use permafrost_sim::cache;
use permafrost_sim::tools::{ICEPACK, NEXTPNR, Workspace};
use regex::Regex;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::synthesis::{NETLIST, Netlist};
use crate::{Error, Watch};

pub const CONSTRAINTS: &str = "top.pcf";
pub const TIMING: &str = "timing.json";
pub const IMAGE: &str = "top.bin";
const ROUTED: &str = "top.asc";
const PLACED: &str = "placed.json";
pub const SPRAM_SITES: &str = "spram.json";

/// nextpnr rounds a clock's period, so its constraint is a hair off the true frequency.
const CONSTRAINT_TOLERANCE: f64 = 0.002;

/// What a placed design uses, and how fast it can run.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The logic cells in use.
    pub cells: u32,
    /// Those that the chip has.
    pub cells_available: u32,
    /// The flip-flops in use.
    pub flip_flops: u32,
    /// The block RAMs in use.
    pub block_rams: u32,
    /// The SPRAMs in use.
    pub sprams: u32,
    /// The clock that it runs at.
    pub clock_mhz: f64,
    /// The fastest clock that it could run at.
    pub fmax_mhz: f64,
    /// The seed that it was placed with.
    pub seed: u32,
    /// The version of Yosys.
    pub yosys: String,
    /// The version of nextpnr.
    pub nextpnr: String,
}

/// A placed and routed design.
pub struct Placement {
    /// Holds the logs, [`CONSTRAINTS`], [`TIMING`] and, only if timing was met, [`IMAGE`].
    pub files: Workspace,
    pub report: Report,
}

/// The parts of nextpnr's `--report` that matter here.
#[derive(Deserialize)]
struct Timing {
    utilization: BTreeMap<String, Use>,
    fmax: BTreeMap<String, Clock>,
}

#[derive(Clone, Copy, Default, Deserialize)]
struct Use {
    used: u32,
    available: u32,
}

#[derive(Deserialize)]
struct Clock {
    achieved: f64,
    constraint: f64,
}

/// Places and routes `netlist` on the board's chip, with the pins and clock that `pcf` gives.
pub fn place(
    netlist: &Netlist,
    (board, pcf): (&Board, &str),
    seed: u32,
    watch: &Watch,
) -> Result<Placement, Error> {
    let nextpnr = NEXTPNR.version(watch)?;
    let clock_mhz = f64::from(board.clock_hz()) / 1e6;
    // The HX1K's images leave the placer no room to spread cells out.
    let density = if board.fpga == Fpga::Hx1k { " --placer-heap-beta 1.0" } else { "" };
    let options = format!(
        "--{} --package {} --seed {seed} --json {NETLIST} --pcf {CONSTRAINTS} --asc {ROUTED} \
         --write {PLACED} --report {TIMING} --timing-allow-fail{density}",
        board.part, board.package,
    );
    let cells = netlist.files.read(NETLIST)?;
    let inputs = [&cells, pcf.as_bytes(), options.as_bytes(), nextpnr.as_bytes()];
    let step = format!("{}: placing and routing with nextpnr, seed {seed}", board.name);
    let files = cache::folder(("placement", &inputs), (watch, &step), |files| {
        files.write(NETLIST, &cells)?;
        files.write(CONSTRAINTS, pcf)?;
        let args: Vec<&str> = options.split_whitespace().collect();
        files
            .run(NEXTPNR, &args)
            .map_err(|error| overflow(files, board).unwrap_or(error.into()))?;
        if read_json::<Timing>(files, TIMING)?.fmax_mhz(clock_mhz)? >= clock_mhz {
            files.run(ICEPACK, &[ROUTED, IMAGE])?;
            files.write(SPRAM_SITES, spram_sites(&read_json(files, PLACED)?).to_string())?;
        }
        let mut bulky = [NETLIST, ROUTED, PLACED].into_iter();
        bulky.try_for_each(|name| fs::remove_file(files.path(name))).map_err(Error::tool)
    })?;

    let timing: Timing = read_json(&files, TIMING)?;
    let usage = |kind| timing.utilization.get(kind).copied();
    let cells =
        usage("ICESTORM_LC").ok_or_else(|| Error::tool("nextpnr counted no logic cells"))?;
    let report = Report {
        cells: cells.used,
        cells_available: cells.available,
        flip_flops: netlist.flip_flops,
        block_rams: usage("ICESTORM_RAM").unwrap_or_default().used,
        sprams: usage("ICESTORM_SPRAM").unwrap_or_default().used,
        clock_mhz,
        fmax_mhz: timing.fmax_mhz(clock_mhz)?,
        seed,
        yosys: netlist.yosys.clone(),
        nextpnr,
    };
    Ok(Placement { files, report })
}

/// Whether `place` failed in a way that another seed may not.
pub fn is_crowded_out(error: &Error) -> bool {
    let signs = ["legal placement", "failed to place", "failed to route", "design failed"];
    signs.iter().any(|sign| error.to_string().to_lowercase().contains(sign))
}

impl Timing {
    /// Without a constraint nextpnr assumes 12 MHz, and passes a design that cannot run.
    fn fmax_mhz(&self, clock_mhz: f64) -> Result<f64, Error> {
        for (name, Clock { constraint, .. }) in &self.fmax {
            if (constraint / clock_mhz - 1.0).abs() >= CONSTRAINT_TOLERANCE {
                return Err(Error::tool(format!(
                    "nextpnr checked {name} against {constraint:.1} MHz, but it runs at \
                     {clock_mhz} MHz"
                )));
            }
        }
        let slowest = self.fmax.values().map(|c| c.achieved).reduce(f64::min);
        let slowest = slowest.ok_or_else(|| Error::tool("nextpnr's report has no clock in it"))?;
        Ok((slowest * 100.0).floor() / 100.0)
    }
}

/// nextpnr's names for where the SPRAMs went, in the order of their instance names.
fn spram_sites(placed: &Value) -> Value {
    let modules = placed["modules"].as_object().into_iter().flatten();
    let cells = modules.filter_map(|(_, module)| module["cells"].as_object()).flatten();
    let sprams: BTreeMap<_, _> =
        cells.filter(|(_, cell)| cell["type"] == "ICESTORM_SPRAM").collect();
    sprams.values().map(|cell| cell["attributes"]["NEXTPNR_BEL"].clone()).collect()
}

pub fn read_json<T: DeserializeOwned>(files: &Workspace, name: &str) -> Result<T, Error> {
    let unreadable =
        |why| Error::tool(format!("cannot read {}: {why}", files.path(name).display()));
    serde_json::from_slice(&files.read(name)?).map_err(unreadable)
}

/// When a design is too big, nextpnr only names a cell that it could not place.
fn overflow(files: &Workspace, board: &Board) -> Option<Error> {
    Some(Error::tool(format!(
        "the design does not fit {}: it needs {}; choose fewer engines, or a smaller puzzle\nthe log is {}",
        board.name,
        shortage(&files.printed(NEXTPNR))?,
        files.log(NEXTPNR).display()
    )))
}

fn shortage(log: &str) -> Option<String> {
    let usage = Regex::new(r"ICESTORM_(LC|RAM): +(\d+)/ *(\d+)").expect("the pattern is valid");
    usage.captures_iter(log).find_map(|line| {
        let (_, [kind, used, available]) = line.extract();
        let what = if kind == "LC" { "logic cells" } else { "block RAMs" };
        (used.parse::<u32>().ok()? > available.parse().ok()?)
            .then(|| format!("{used} {what} of {available}"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn timing(achieved: f64, constraint: f64) -> Timing {
        let clock = Clock { achieved, constraint };
        Timing { utilization: BTreeMap::new(), fmax: [("clock".to_owned(), clock)].into() }
    }

    #[test]
    fn a_pass_against_the_wrong_clock_is_no_pass() {
        let error = timing(55.0, 12.0).fmax_mhz(48.0).unwrap_err();
        assert!(error.to_string().contains("against 12.0 MHz"), "{error}");
    }

    #[test]
    fn a_near_miss_is_not_rounded_up() {
        assert_eq!(timing(47.999, 48.0008).fmax_mhz(48.0).unwrap(), 47.99);
    }

    #[test]
    fn what_ran_out_is_named() {
        let log =
            "Info: \t ICESTORM_LC:  1200/ 1280    93%\nInfo: \t ICESTORM_RAM:    17/   16   106%";
        assert_eq!(shortage(log).unwrap(), "17 block RAMs of 16");
        assert_eq!(shortage(log.lines().next().unwrap()), None);
    }
}
