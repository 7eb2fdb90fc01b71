//! The image's SPRAMs, which icebox_vlog silently leaves out.
//!
//! Its comments list the wire segments of every net, and IceStorm's chip database says which
//! segment each pin of an SPRAM is on. Together they give the missing instances.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::{env, fs};

use super::pattern;
use crate::Error;
use crate::tools::ICEBOX_VLOG;

const SETTING: &str = "PERMAFROST_CHIPDB";
const DATABASE: &str = "chipdb-5k.txt";
/// Where Debian and IceStorm's own installer put it, from the folder above their programs.
const FOLDERS: [&str; 2] = ["share/fpga-icestorm/chipdb", "share/icebox"];

const PORTS: [(&str, usize); 10] = [
    ("CLOCK", 1),
    ("WREN", 1),
    ("CHIPSELECT", 1),
    ("STANDBY", 1),
    ("SLEEP", 1),
    ("POWEROFF", 1),
    ("ADDRESS", 14),
    ("MASKWREN", 4),
    ("DATAIN", 16),
    ("DATAOUT", 16),
];

/// From a name to a wire segment, or from a wire segment to a net. A segment is `X Y NAME`.
type Map = HashMap<String, String>;

/// Where IceStorm's description of the UP5K is.
pub fn chip_database() -> Result<PathBuf, Error> {
    let folders: Vec<PathBuf> = match env::var_os(SETTING).filter(|path| !path.is_empty()) {
        Some(folder) => vec![folder.into()],
        None => {
            let program = ICEBOX_VLOG.find()?;
            let paths = [fs::canonicalize(&program).unwrap_or_default(), program];
            let prefixes = paths.iter().filter_map(|path| path.ancestors().nth(2));
            prefixes.flat_map(|p| FOLDERS.map(|f| p.join(f))).collect()
        }
    };
    let mut candidates = folders.iter().map(|folder| folder.join(DATABASE));
    candidates.find(|path| path.is_file()).ok_or_else(|| {
        Error::Other(format!(
            "IceStorm's {DATABASE} is missing; install it with `sudo apt install \
             fpga-icestorm-chipdb`, or name its folder in {SETTING}"
        ))
    })
}

/// Verilog for an SPRAM at each site. The instances' names sort in the order of `sites`.
pub fn instances(unpacked: &str, sites: &[String]) -> Result<String, Error> {
    if sites.is_empty() {
        return Ok(String::new());
    }
    let nets = nets_by_segment(unpacked);
    let mut verilog = String::new();
    for (bank, site) in sites.iter().enumerate() {
        let segments = segments_by_pin(site)?;
        let net = |pin: &str| segments.get(pin).and_then(|segment| nets.get(segment));
        let connections = PORTS.map(|(port, width)| {
            let bit = |bit| match net(&format!("{port}_{bit}")).or_else(|| net(port)) {
                Some(net) => net.clone(),
                None if port == "DATAOUT" => format!("unread{bank}[{bit}]"),
                // An input that nothing is routed to reads low.
                None => "1'b0".into(),
            };
            let bits: Vec<String> = (0..width).rev().map(bit).collect();
            format!(".{port}({{{}}})", bits.join(", "))
        });
        verilog += &format!(
            "wire [15:0] unread{bank};\nSB_SPRAM256KA bank{bank}({});\n",
            connections.join(", ")
        );
    }
    Ok(verilog)
}

/// A net's declaration is followed by a comment like `// (0, 2, 'lutff_0/in_1')` per segment.
fn nets_by_segment(unpacked: &str) -> Map {
    let (mut nets, mut net) = (Map::new(), "");
    for line in unpacked.lines() {
        if let Some(declared) = line.strip_prefix("wire ").or(line.strip_prefix("reg ")) {
            net = declared.split([' ', ';']).next().unwrap_or_default();
        } else if let Some(segment) = line.strip_prefix("// (") {
            nets.insert(segment.replace([',', '\'', ')'], ""), net.to_owned());
        }
    }
    nets
}

/// nextpnr's `X0/Y0/spram_1` is the database's `.extra_cell 0 0 1 SPRAM`.
fn segments_by_pin(site: &str) -> Result<Map, Error> {
    let numbers: Vec<&str> = pattern(r"\d+").find_iter(site).map(|n| n.as_str()).collect();
    let heading = format!(".extra_cell {} SPRAM", numbers.join(" "));
    let path = chip_database()?;
    let lines = BufReader::new(File::open(&path).map_err(Error::file(&path))?).lines();
    let entry = lines.map_while(Result::ok).skip_while(|line| *line != heading);
    let pins: Map = (entry.skip(1))
        .map_while(|line| line.split_once(' ').map(|(pin, at)| (pin.into(), at.into())))
        .collect();
    match pins.is_empty() {
        true => Err(Error::Other(format!("{} has no SPRAM at {site}", path.display()))),
        false => Ok(pins),
    }
}
