//! nextpnr and icepack: one attempt, with one seed, to place and route a netlist.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use permafrost_hdl::board::{Board, Fpga};
use permafrost_sim::tools::{ICEPACK, NEXTPNR};
use permafrost_sim::{Error, cache};
use regex::Regex;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Announce;
use super::synthesis::{NETLIST, Netlist};

pub const CONSTRAINTS: &str = "top.pcf";
pub const TIMING: &str = "timing.json";
pub const IMAGE: &str = "top.bin";
const ROUTED: &str = "top.asc";
const PLACED: &str = "placed.json";
const SPRAM_SITES: &str = "spram.json";

/// nextpnr rounds a clock's period, so its constraint is a hair off the true frequency.
const CONSTRAINT_TOLERANCE: f64 = 0.002;

/// What a placed design uses, and how fast it can run.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub cells: u32,
    pub cells_available: u32,
    pub flip_flops: u32,
    pub block_rams: u32,
    pub sprams: u32,
    pub clock_mhz: f64,
    pub fmax_mhz: f64,
    pub seed: u32,
    pub yosys: String,
    pub nextpnr: String,
}

/// A placed and routed design.
pub struct Placement {
    /// Holds the logs, [`CONSTRAINTS`], [`TIMING`] and, only if timing was met, [`IMAGE`].
    pub folder: PathBuf,
    pub report: Report,
}

/// The parts of nextpnr's `--report` that matter here.
#[derive(Deserialize)]
struct Timing {
    utilization: BTreeMap<String, Use>,
    fmax: BTreeMap<String, Clock>,
}

#[derive(Deserialize)]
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
    announce: Announce,
) -> Result<Placement> {
    let nextpnr = NEXTPNR.version()?;
    let clock_mhz = f64::from(board.clock_hz()) / 1e6;
    // The HX1K's images leave the placer no room to spread cells out.
    let density = if board.fpga == Fpga::Hx1k { " --placer-heap-beta 1.0" } else { "" };
    let options = format!(
        "--{} --package {} --seed {seed} --json {NETLIST} --pcf {CONSTRAINTS} --asc {ROUTED} \
         --write {PLACED} --report {TIMING} --timing-allow-fail{density}",
        board.fpga.name(),
        board.package,
    );
    let netlist_hash = netlist.folder.file_name().unwrap_or_default();
    let inputs = [&*netlist_hash.to_string_lossy(), pcf, &options, &nextpnr].map(str::to_owned);
    let inputs = inputs.each_ref().map(String::as_bytes);
    let folder = cache::folder("placement", &inputs, |folder| -> Result<()> {
        announce(&format!("placing and routing with nextpnr, seed {seed}"));
        fs::copy(netlist.folder.join(NETLIST), folder.join(NETLIST))
            .and_then(|_| fs::write(folder.join(CONSTRAINTS), pcf))
            .map_err(Error::file(folder))?;
        let args: Vec<&str> = options.split_whitespace().collect();
        (NEXTPNR.run(folder, &args)).map_err(|error| explain(error, folder, board))?;

        if Timing::read(folder)?.fmax_mhz(clock_mhz)? >= clock_mhz {
            ICEPACK.run(folder, &[ROUTED, IMAGE])?;
            let sites = serde_json::to_vec(&find_spram_sites(folder)?)?;
            fs::write(folder.join(SPRAM_SITES), sites).map_err(Error::file(folder))?;
        }
        for bulky in [NETLIST, ROUTED, PLACED] {
            fs::remove_file(folder.join(bulky)).map_err(Error::file(folder))?;
        }
        Ok(())
    })?;

    let timing = Timing::read(&folder)?;
    let cells = timing.utilization.get("ICESTORM_LC");
    let cells = cells.context("nextpnr's report counts no logic cells")?;
    let used = |kind| timing.utilization.get(kind).map_or(0, |cells| cells.used);
    let report = Report {
        cells: cells.used,
        cells_available: cells.available,
        flip_flops: netlist.flip_flops,
        block_rams: used("ICESTORM_RAM"),
        sprams: used("ICESTORM_SPRAM"),
        clock_mhz,
        fmax_mhz: timing.fmax_mhz(clock_mhz)?,
        seed,
        yosys: netlist.yosys_version.clone(),
        nextpnr,
    };
    Ok(Placement { folder, report })
}

/// Whether `place` failed although the design has few enough cells.
pub fn is_crowded_out(error: &anyhow::Error) -> bool {
    error.to_string().contains("Unable to find legal placement")
}

impl Placement {
    /// nextpnr's names for where the SPRAMs went, in the order of their instance names.
    pub fn spram_sites(&self) -> Result<Vec<String>> {
        read_json(&self.folder.join(SPRAM_SITES))
    }
}

impl Timing {
    fn read(folder: &Path) -> Result<Timing> {
        read_json(&folder.join(TIMING))
    }

    /// Without a constraint nextpnr assumes 12 MHz, and passes a design that cannot run.
    fn fmax_mhz(&self, clock_mhz: f64) -> Result<f64> {
        for (name, Clock { constraint, .. }) in &self.fmax {
            ensure!(
                (constraint / clock_mhz - 1.0).abs() < CONSTRAINT_TOLERANCE,
                "nextpnr checked {name} against {constraint:.1} MHz, but it runs at {clock_mhz} \
                 MHz; see set_frequency in the board's .pcf"
            );
        }
        let slowest = self.fmax.values().map(|c| c.achieved).reduce(f64::min);
        let slowest = slowest.context("nextpnr's report has no clock in it")?;
        Ok((slowest * 100.0).floor() / 100.0)
    }
}

fn find_spram_sites(folder: &Path) -> Result<Vec<String>> {
    #[derive(Deserialize)]
    struct Placed {
        modules: BTreeMap<String, Module>,
    }
    #[derive(Deserialize)]
    struct Module {
        cells: BTreeMap<String, Cell>,
    }
    #[derive(Deserialize)]
    struct Cell {
        r#type: String,
        attributes: Attributes,
    }
    #[derive(Deserialize)]
    struct Attributes {
        #[serde(rename = "NEXTPNR_BEL", default)]
        site: String,
    }

    let placed: Placed = read_json(&folder.join(PLACED))?;
    let modules = placed.modules.into_values();
    let cells = modules.flat_map(|module| module.cells.into_values());
    let sprams = cells.filter(|cell| cell.r#type == "ICESTORM_SPRAM");
    Ok(sprams.map(|cell| cell.attributes.site).collect())
}

fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let bytes = fs::read(path).map_err(Error::file(path))?;
    serde_json::from_slice(&bytes).with_context(|| format!("cannot read {}", path.display()))
}

/// When a design is too big, nextpnr only names a cell that it could not place.
fn explain(error: Error, folder: &Path, board: &Board) -> anyhow::Error {
    let log = NEXTPNR.log(folder);
    match shortage(&fs::read_to_string(&log).unwrap_or_default()) {
        None => error.into(),
        Some(shortage) => anyhow!(
            "the design does not fit {}: it needs {shortage}; choose fewer --engines\n\
             the log is {}",
            board.name,
            log.display()
        ),
    }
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
