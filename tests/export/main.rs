//! Exported cores, in tools and beside a processor that are not ours.

#![cfg(feature = "tool-tests")]

mod soc;
#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::process::Command;

use serde_json::Value;
use support::{Run, finish, record, run};
use tempfile::TempDir;

/// Names that would be code if they reached the Verilog, the C or the YAML as they are.
const ODD_NAMES: &str = "Name `x\"*/{{TOP}}
Set P 3 1
Solved
P
1 2 3
End
Move a_b
P
2 3 1
End
Move verilator
P
2 1 3
End
";

/// A folder that `export` has filled.
struct Exported {
    folder: TempDir,
    record: Value,
}

impl Exported {
    fn new(options: &str) -> Exported {
        let folder = tempfile::tempdir().unwrap();
        let out = ["export", "--out", folder.path().to_str().unwrap(), "--puzzle"];
        let record = record(&Vec::from_iter(out.into_iter().chain(options.split(' '))));
        Exported { folder, record }
    }

    fn top(&self) -> &str {
        self.record["top"].as_str().unwrap()
    }

    fn sources(&self) -> String {
        let sources = self.record["sources"].as_array().unwrap();
        Vec::from_iter(sources.iter().map(|name| name.as_str().unwrap())).join(" ")
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.folder.path().join(name), contents).unwrap();
    }

    fn try_tool(&self, line: &str) -> Run {
        let mut words = line.split(' ');
        let mut command = Command::new(words.next().unwrap());
        command.args(words).current_dir(self.folder.path());
        finish(command, "")
    }

    #[track_caller]
    fn tool(&self, line: &str) -> Run {
        let run = self.try_tool(line);
        assert_eq!(run.code, 0, "{line}: {run:?}");
        run
    }

    fn bench(&self, sources: &str) -> Run {
        let bench = self.record["bench"].as_str().unwrap();
        self.tool(&format!("iverilog -s {}_bench -o bench {bench} {sources}", self.top()));
        self.try_tool("vvp bench")
    }

    /// It passes the lint and its bench, and its modules have plain names.
    fn check(&self) {
        let lint = "verilator --lint-only -Wno-WIDTH -Wno-UNOPTFLAT";
        assert_eq!(self.tool(&format!("{lint} {}", self.sources())).stderr, "");
        let verilog = self.read(&format!("{}.v", self.top()));
        let mut modules = verilog.lines().filter_map(|line| line.strip_prefix("module "));
        assert!(modules.all(|line| !line.split('(').next().unwrap().contains('$')));
        assert!(!verilog.contains("lint_off") && !verilog.contains("SB_"));
        let ran = self.bench(&self.sources());
        assert!(ran.code == 0 && ran.stdout.contains("PASS"), "{ran:?}");
    }
}

#[test]
fn the_2x2x2_passes_its_bench() {
    Exported::new("2x2x2").check();
}

#[test]
#[ignore = "Icarus takes up to a minute"]
fn the_3x3x3_passes_its_bench() {
    Exported::new("3x3x3").check();
}

/// Its example is the cube after U, which takes each side face's colour to the next one.
#[test]
fn the_3x3x3s_page_tells_how_to_read_a_real_cube() {
    let page = Exported::new("3x3x3").read("solver_3x3x3.md");
    let rows = page.lines().filter(|line| line.starts_with("| `["));
    let rows = Vec::from_iter(rows.map(|row| Vec::from_iter(row.split('|').map(str::trim))));
    let mut state = 0_u128;
    for (slot, faces) in rows.iter().map(|row| row[3]).enumerate() {
        let turned = |face| "FRBLF".find(face).map_or(face, |at| b"FRBLF"[at + 1].into());
        let colours =
            faces.chars().map(|face| if faces.contains('U') { turned(face) } else { face });
        let colours = Vec::from_iter(colours);
        let is_home =
            |own: &str| own.len() == colours.len() && own.chars().all(|f| colours.contains(&f));
        let home = rows.iter().find(|row| is_home(row[3])).unwrap();
        let twist = home[3].find(colours[0]).unwrap() as u128;
        state |= (home[4].parse::<u128>().unwrap() | twist << (6 - faces.len())) << (5 * slot);
    }
    assert!(page.contains(&format!("after U it is `100'h{state:025x}`")), "{state:x}: {page}");
}

#[test]
fn a_puzzle_with_tips_passes_its_bench_which_fails_with_a_wrong_table() {
    let core = Exported::new("pyraminx --table-kib 8");
    core.check();
    let names = core.record["files"].as_array().unwrap().iter().map(|name| name.as_str().unwrap());
    let banks = Vec::from_iter(names.filter(|name| name.contains("_roms_")));
    let words: usize = banks.iter().map(|name| core.read(name).lines().count()).sum();
    assert!((1..=4096).contains(&words), "{words} words in {banks:?}");

    for name in banks {
        core.write(name, "ffff\n".repeat(core.read(name).lines().count()));
    }
    let ran = core.bench(&core.sources());
    assert!(ran.code != 0 && ran.stdout.contains("FAIL"), "{ran:?}");
}

#[test]
fn fusesoc_runs_the_bench_of_a_definition_with_odd_names() {
    let definition = tempfile::NamedTempFile::with_suffix(".tws").unwrap();
    fs::write(&definition, ODD_NAMES).unwrap();
    let core = Exported::new(&format!("{} --table-kib 1", definition.path().display()));
    core.write("fusesoc.conf", "[main]\ncache_root = cache\n");
    let ran = core.tool(&format!("fusesoc --cores-root . run --target sim {}", core.top()));
    assert!(ran.stdout.contains("PASS"), "{ran:?}");
    core.tool(&format!("gcc -fsyntax-only -Wall -Wextra -Werror -x c {}.h", core.top()));
}

/// Runs the bench on the UP5K's core, whose tables lie `misplaced` bytes from where its page says.
fn bench_with_flash(misplaced: u32) -> Run {
    let core = Exported::new("skewb --table-kib 1 --spram");
    core.write("cells.v", include_str!("../../sim/src/verilator/cells.v"));
    core.write("with_flash.v", include_str!("with_flash.v"));
    let page = core.read("solver_skewb.md");
    let (address, _) = page.split_once("address 0x").unwrap().1.split_once('.').unwrap();
    let address = u32::from_str_radix(address, 16).unwrap() + misplaced;
    core.bench(&format!("-DADDRESS=24'd{address} solver_skewb_up5k.v with_flash.v cells.v"))
}

#[test]
#[ignore = "Icarus takes a quarter of a minute"]
fn the_up5k_version_loads_its_tables_from_a_flash() {
    let ran = bench_with_flash(0);
    assert!(ran.code == 0 && ran.stdout.contains("PASS"), "{ran:?}");
}

#[test]
#[ignore = "Icarus takes minutes"]
fn the_up5k_version_gives_up_on_a_blank_flash() {
    let ran = bench_with_flash(8);
    assert!(ran.stdout.contains("FAIL: the result is 3"), "{ran:?}");
}

#[test]
#[ignore = "it synthesizes three cores for three families"]
fn the_tables_become_block_ram_in_other_fpgas() {
    for puzzle in ["2x2x2", "skewb --table-kib 8", "3x3x3"] {
        let core = Exported::new(puzzle);
        let top = core.top();
        let rams = ["DP16KD", "PDPW16KD", "SP", "SDP", "DP", "RAMB"];
        for script in ["ecp5", "gowin", "xilinx -flatten"] {
            let script =
                format!("read_verilog {top}.v; synth_{script} -top {top}; tee -o cells stat");
            core.write("synth.ys", script);
            core.tool("yosys -q synth.ys");
            let cells = core.read("cells");
            println!("{puzzle}: {cells}");
            let is_ram = |line: &str| rams.iter().any(|ram| line.trim_start().starts_with(ram));
            assert!(cells.lines().any(is_ram), "{cells}");
        }
    }
}

#[test]
fn what_cannot_be_exported_is_refused_and_nothing_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let export = |options: &str| {
        let out = ["export", "--out", folder.path().to_str().unwrap()];
        run(&Vec::from_iter(out.into_iter().chain(options.split_whitespace())))
    };
    for (options, cause) in [
        ("", "name the puzzle"),
        ("--puzzle 3x3x3 --table-kib 8", "one size"),
        ("--puzzle skewb --table-kib 0", "--table-kib 1 to 128"),
        ("--puzzle skewb --spram --board hx8k", "has no SPRAM"),
        ("--puzzle 7x7x7", "bits"),
    ] {
        export(options).assert_failure(2, cause);
    }
    fs::write(folder.path().join("solver_skewb.v"), "mine").unwrap();
    export("--puzzle skewb").assert_failure(2, "--force");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
