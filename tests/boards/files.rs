//! A user's own board, from a file.

use std::fs;

use serde_json::json;

use crate::support::{record, records, run};
use crate::usb_tree::{FT232H, UsbTree};
use crate::words;

/// Only what is required: no LEDs, no flash and no bridge.
const PLAIN: &str = r#"version = 1
name = "my-board"
fpga = "up5k"
package = "sg48"
oscillator_mhz = 16

[pins]
clk = "20"
rx = "4"
tx = "3"
"#;

/// Saves a board file, and gives its path.
fn saved(tree: &UsbTree, bytes: impl AsRef<[u8]>) -> String {
    fs::write(tree.path("board.toml"), bytes).unwrap();
    tree.path("board.toml").display().to_string()
}

#[test]
fn a_shown_board_is_the_same_board_however_it_is_saved() {
    let tree = UsbTree::new();
    let verilog = |board: &str| record(&["verilog", "--engines", "line", "--board", board]);
    let shown = run(&["board", "show", "upduino"]).stdout;
    let notepad = format!("\u{feff}{}", shown.replace('\n', "\r\n"));
    let utf16: Vec<u8> = notepad.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let built_in = verilog("upduino");
    for bytes in [shown.into_bytes(), notepad.into_bytes(), utf16] {
        assert!(verilog(&saved(&tree, bytes)) == built_in);
    }
    assert_eq!(records(&["board", "list"]).len(), 9);
}

#[test]
fn a_plain_board_answers_at_a_microcontrollers_rate() {
    let tree = UsbTree::new();
    let board = saved(&tree, PLAIN);
    let info = record(&words(&format!("info --engines line --baud 115200 --board {board}")));
    let said = json!([info["board"], info["clock_mhz"], info["baud"], info["retries"]]);
    assert_eq!(said, json!(["my-board", 36.0, 115_200, 0]));
}

#[test]
fn the_link_is_clean_at_the_edges_of_what_is_accepted() {
    let tree = UsbTree::new();
    let board = saved(&tree, PLAIN);
    // Three and four clocks a bit, with the host nearly 2% slow and 2% fast.
    for baud in [11_770_000, 12_240_000, 8_830_000, 9_180_000] {
        let info = record(&words(&format!("info --engines line --baud {baud} --board {board}")));
        assert_eq!(json!([info["retries"], info["framing_errors"]]), json!([0, 0]), "{baud}");
    }
}

#[test]
fn a_fault_is_named_with_its_file_and_line_before_any_tool_runs() {
    let tree = UsbTree::new();
    let board = saved(&tree, PLAIN.replace(r#"rx = "4""#, r#"rx = "7""#));
    let mut build = tree.command(&format!("build --board {board}"));
    build.env("PATH", "");
    crate::support::finish(build, "").assert_failure(2, "board.toml: line 9: the sg48 package");
    run(&["board", "show", "no/such.toml"]).assert_failure(2, "cannot read no/such.toml");
    run(&["info", "--board", "/dev/zero"]).assert_failure(2, "not a text file");
}

#[test]
fn a_pcf_is_found_beside_the_board_file() {
    let tree = UsbTree::new();
    let (chip, _) = PLAIN.split_once("[pins]").unwrap();
    let board = saved(&tree, format!("{chip}pcf = 'maker.pcf'"));
    run(&["board", "show", &board]).assert_failure(2, "line 7: cannot read");
    fs::write(tree.path("maker.pcf"), "set_io CLK 35\nset_io RX 6\nset_io TX 9\n").unwrap();
    assert_eq!(record(&["board", "show", &board])["name"], "my-board");
}

#[test]
fn a_board_without_a_bridge_is_written_only_through_a_named_programmer() {
    let tree = UsbTree::new();
    let board = saved(&tree, PLAIN);
    let flash = |more| {
        tree.run(&format!("flash --engines line --programmer iceprog --board {board} {more}"))
    };
    flash("--dry-run --usb 1-2").assert_failure(2, "no programmer is attached");
    tree.attach("1-2", 11, FT232H, &["ttyUSB0"]);
    for more in ["", "--dry-run", "--force"] {
        flash(more).assert_failure(2, "--usb");
    }
    let run = flash("--dry-run --usb 1-2");
    assert!(run.stdout.contains("iceprog -d d:001/011 my-board.bin"), "{run:?}");
}

#[test]
fn every_pin_is_shown_as_it_was_resolved() {
    let tree = UsbTree::new();
    let (chip, _) = PLAIN.split_once("[pins]").unwrap();
    let board = saved(&tree, format!("{chip}pcf = 'maker.pcf'\nbridge = 'ft2232h'"));
    fs::write(tree.path("maker.pcf"), "set_io CLK 35\nset_io RX 9\nset_io TX 6\n").unwrap();
    for line in ["board show", "flash --dry-run --engines line"] {
        let run = tree.run(&format!("{line} --board {board}"));
        assert!(words(&run.stdout).join(" ").contains("rx 9 in"), "{run:?}");
        let pins = &tree.run(&format!("{line} --board {board} --json")).records()[0]["pins"];
        assert_eq!(
            json!([pins[2]["name"], pins[2]["pin"], pins[2]["direction"]]),
            json!(["tx", "6", "out"])
        );
    }
    let mut build = tree.command(&format!("build --engines line --board {board} --out"));
    build.arg(tree.path("out")).env("PATH", "");
    crate::support::finish(build, "").assert_failure(3, "pin 9 is the FPGA's input");

    // A shown file that is shown again has one list of its pins.
    let shown = run(&["board", "show", "pico-ice"]).stdout;
    assert_eq!(run(&["board", "show", &saved(&tree, &shown)]).stdout, shown);
}

#[cfg(feature = "tool-tests")]
#[test]
fn the_packages_have_the_pins_of_icestorms_database() {
    use permafrost_hdl::board::Fpga;
    use std::collections::BTreeSet;
    use std::io::Read;

    let up5k = permafrost_sim::bitstream::chip_database().unwrap();
    for (fpga, die, count) in [(Fpga::Hx1k, "1k", 11), (Fpga::Hx8k, "8k", 7), (Fpga::Up5k, "5k", 2)]
    {
        let (file, mut start) = (up5k.with_file_name(format!("chipdb-{die}.txt")), String::new());
        fs::File::open(file).unwrap().take(80_000).read_to_string(&mut start).unwrap();
        let sections =
            start.split("\n\n").filter_map(|text| text.strip_prefix(".pins ")?.split_once('\n'));
        let known: Vec<_> =
            sections.filter(|(package, _)| !fpga.pins(package).is_empty()).collect();
        assert_eq!(known.len(), count, "{die}");
        for (package, rows) in known {
            let pins = rows.lines().map(|row| row.split(' ').next().unwrap().to_owned());
            assert_eq!(BTreeSet::from_iter(fpga.pins(package)), pins.collect(), "{package}");
        }
    }
}

#[cfg(feature = "tool-tests")]
#[test]
fn the_bytes_of_an_image_with_no_leds_and_an_inexact_rate_answer() {
    let tree = UsbTree::new();
    let small = PLAIN.replace("up5k", "hx1k").replace("sg48", "tq144").replace("20", "21");
    let board = saved(&tree, small.replace("= 16", "= 25"));
    let options = format!("--board {board} --engines line --baud 921600");
    assert_eq!(crate::build::build(&options).0["clock_mhz"], 71.875);
    let selftest = format!("selftest --device bitstream {options}");
    assert_eq!(crate::build::exclusively(|| record(&words(&selftest)))["passed"], true);
}
