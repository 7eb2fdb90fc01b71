//! `flash`, with stand-in programmers, and with served boards for the old and the new image.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use rustix::process::Signal;

use crate::build::build;
use crate::liar::Liar;
use crate::served::Served;
use crate::support::{self, Run};
use crate::usb_tree::{FT232H, FT2232H, ICELINK, UsbTree};

fn stand_in(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/boards/programmers").join(name)
}

/// A board on USB that runs an old image until a programmer starts the new one.
pub struct Desk {
    pub tree: UsbTree,
    pub options: String,
    port: &'static str,
    old: Served,
    pub new: Served,
    pub image: Vec<u8>,
}

impl Desk {
    pub fn new(options: &str, usb_id: &str, ports: &[&'static str]) -> Desk {
        let tree = UsbTree::new();
        tree.attach("1-1", 10, usb_id, ports);
        Desk {
            tree,
            options: format!("{options} --engines line"),
            port: ports[ports.len() - 1],
            image: build(&format!("{options} --engines line")).1,
            old: Served::start(&format!("{options} --engines snake")),
            new: Served::start(&format!("{options} --engines line")),
        }
    }

    pub fn icestick() -> Desk {
        Desk::new("--board icestick --baud 12000000", FT2232H, &["ttyUSB0", "ttyUSB1"])
    }

    fn command(&self, options: &str, outcome: &str) -> Command {
        self.with_stand_ins(&format!("flash {} {options}", self.options), outcome)
    }

    fn with_stand_ins(&self, line: &str, outcome: &str) -> Command {
        self.tree.link(self.port, &self.old.port);
        let mut command = self.tree.command(line);
        for name in ["iceprog", "openFPGALoader", "icesprog", "tinyprog"] {
            command.env(format!("PERMAFROST_{}", name.to_uppercase()), stand_in(name));
        }
        command.env("OUTCOME", outcome).env("NEW_IMAGE_PORT", &self.new.port);
        command.env("PORT", self.tree.path("dev").join(self.port));
        command
    }

    pub fn run(&self, line: &str, outcome: &str) -> Run {
        support::finish(self.with_stand_ins(line, outcome), "")
    }

    pub fn flash(&self, options: &str, outcome: &str) -> Run {
        support::finish(self.command(options, outcome), "")
    }

    fn programmed(&self) -> Option<Vec<u8>> {
        fs::read(self.tree.path("programmed.bin")).ok()
    }
}

#[test]
fn success_ends_with_a_command_that_works() {
    let go_board = Desk::new("--board go-board", FT2232H, &["ttyUSB0", "ttyUSB1"]);
    for (desk, programmer) in [(Desk::icestick(), "iceprog"), (go_board, "openFPGALoader")] {
        assert_eq!(desk.flash("--dry-run", "ok").code, 0);
        assert_eq!(desk.programmed(), None);

        let run = desk.flash(&format!("--programmer {programmer}"), "ok");
        assert_eq!(run.code, 0, "{run:?}");
        assert!(desk.programmed().unwrap() == desk.image);
        let (_, advice) = run.stdout.rsplit_once("permafrost ").unwrap();
        assert_eq!(desk.tree.run(advice).code, 0, "{advice}");
    }
}

#[test]
fn every_failure_is_one_whatever_the_exit_code() {
    let desk = Desk::icestick();
    for programmer in ["--programmer iceprog", "--programmer openFPGALoader"] {
        for (outcome, cause) in [
            ("unopened", "permafrost doctor"),
            ("unverified", "another programmer"),
            ("unstarted", "did not start"),
            ("unchanged", "still runs another image"),
        ] {
            let run = desk.flash(programmer, outcome);
            run.assert_failure(3, cause);
            let (_, log) = run.stderr.trim().rsplit_once("its log is ").unwrap();
            assert!(Path::new(log).is_file(), "{run:?}");
        }
    }
    desk.flash("--timeout 1", "hung").assert_failure(3, "ran out of time");
    desk.new.signal(Signal::STOP);
    desk.flash("", "ok").assert_failure(3, "the new image does not answer");
}

#[test]
fn an_old_openfpgaloader_is_not_asked_to_verify() {
    let desk = Desk::icestick();
    let flash = |outcome| {
        let mut command = desk.command("--programmer openFPGALoader", outcome);
        command.env("LOADER_VERSION", "0.13.1");
        support::finish(command, "")
    };
    assert_eq!(flash("ok").code, 0);
    flash("unstarted").assert_failure(3, "did not start");
}

#[test]
fn a_uart_on_other_pins_is_confirmed_only_on_a_named_port() {
    let mut desk = Desk::icestick();
    let (path, shown) =
        (desk.tree.path("board.toml"), support::run(&["board", "show", "icestick"]));
    fs::write(&path, format!("uart_on_bridge = false\n{}", shown.stdout)).unwrap();
    desk.options = desk.options.replace("icestick", path.to_str().unwrap());
    let run = desk.flash("", "unchanged");
    assert!(run.code == 0 && run.stderr.contains("unconfirmed"), "{run:?}");
    let adapter = |served: &Served| desk.flash(&format!("--device {}", served.port), "unchanged");
    adapter(&desk.old).assert_failure(3, "still runs another image");
    assert_eq!(adapter(&desk.new).code, 0);
}

#[test]
fn tables_that_did_not_come_from_the_flash_fail_flash_and_selftest() {
    let puzzle = concat!("--puzzle ", env!("CARGO_MANIFEST_DIR"), "/sim/src/testbench/sample.tws");
    build(puzzle);
    let (tree, board) = (UsbTree::new(), Served::start(puzzle));
    // The chip's reply of one byte has the flags that docs/internals/tables.md lists.
    for (flags, source, code) in [(0b111, "flash", 0), (0b101, "host", 3), (0b100, "missing", 3)] {
        let liar = Liar::before(&board.port, 3_000_000, move |reply| {
            if *reply == [0b111] {
                *reply = vec![flags];
            }
        });
        let run = |line: &str| {
            let mut command = tree.command(&format!("{line} --json --device {}", liar.port));
            command.env("PERMAFROST_ICEPROG", stand_in("iceprog")).env("OUTCOME", "unchanged");
            support::finish(command, "")
        };
        assert_eq!(run("info").records()[0]["tables"], source);
        for line in ["selftest", "flash --board icebreaker"] {
            let run = run(&format!("{line} {puzzle}"));
            run.assert_failure(
                code,
                if code == 0 { "" } else { "did not load them from its flash" },
            );
            assert!(code != 0 || run.records()[0]["tables"] == source, "{run:?}");
        }
    }
}

#[test]
fn a_busy_port_is_found_before_anything_is_written() {
    let desk = Desk::icestick();
    let _terminal = fs::File::open(&desk.old.port).unwrap();
    desk.flash("", "ok").assert_failure(3, "is busy");
    assert_eq!(desk.programmed(), None);
}

#[test]
fn an_icesugar_is_confirmed_although_icesprog_verifies_nothing() {
    let desk = Desk::new("--board icesugar --baud 2000000", ICELINK, &["ttyACM0"]);
    desk.flash("", "unopened").assert_failure(3, "could not open the board");
    desk.flash("", "unchanged").assert_failure(3, "still runs another image");
    assert_eq!(desk.flash("", "ok").code, 0);
}

#[test]
fn an_upduino_is_found_again_under_a_new_number_after_the_replug() {
    let desk = Desk::new("--board upduino", FT232H, &["ttyUSB0"]);
    let mut command = desk.command("--programmer iceprog", "ok");
    let mut flash = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut notices = BufReader::new(flash.stderr.take().unwrap()).lines();
    assert!(notices.any(|notice| notice.unwrap().contains("unplug it")));

    desk.tree.link("ttyUSB7", &desk.new.port);
    fs::create_dir(desk.tree.path("sys/bus/usb/devices/1-1/1-1:1.0/ttyUSB7")).unwrap();
    let ended = flash.wait_with_output().unwrap();
    assert!(ended.status.success(), "{:?}", Vec::from_iter(notices));
    assert!(String::from_utf8(ended.stdout).unwrap().contains("--device usb"));
}
