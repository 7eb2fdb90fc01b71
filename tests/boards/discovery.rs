//! Finding boards on USB: `devices`, `doctor`, `--device usb`, and which board `flash` would use.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::Command;

use serde_json::{Value, json};

use crate::served::Served;
use crate::support::{self, Run};
use crate::usb_tree::{FT232H, FT2232H, ICELINK, UsbTree};

fn one_of_each() -> UsbTree {
    let tree = UsbTree::new();
    tree.attach("1-1", 10, FT2232H, &["ttyUSB0", "ttyUSB1"]);
    tree.attach("1-2", 11, FT232H, &["ttyUSB2"]);
    tree.attach("1-3", 12, ICELINK, &["ttyACM0"]);
    tree.attach("1-4", 13, "0403:6001", &["ttyUSB3"]);
    tree
}

fn statuses(doctor: &Run, check: &str) -> Vec<Value> {
    let findings = doctor.records().into_iter().filter(|finding| finding["check"] == check);
    findings.map(|finding| finding["status"].clone()).collect()
}

#[test]
fn candidates_are_listed_by_id_and_interface_and_sent_nothing() {
    let tree = one_of_each();
    let listed = tree.run("devices --json").records();
    let ports = ["ttyUSB1", "ttyUSB2", "ttyACM0"].map(|name| tree.path("dev").join(name));
    assert_eq!(json!(Vec::from_iter(listed.iter().map(|usb| &usb["port"]))), json!(ports));
    assert_eq!(listed[1]["boards"], json!(["upduino"]));

    tree.run("doctor");
    tree.run("info --device usb").assert_failure(2, "several boards");
    assert!(ports.iter().all(|port| fs::read(port).unwrap().is_empty()));
}

#[test]
fn usb_is_the_second_port_of_the_only_board() {
    let tree = UsbTree::new();
    tree.run("info --device usb").assert_failure(3, "no board is attached");
    assert_eq!(tree.run("devices").code, 0);

    let board = Served::start("--engines line");
    tree.attach("1-1", 10, FT2232H, &["ttyUSB0", "ttyUSB1"]);
    tree.link("ttyUSB1", &board.port);
    assert_eq!(tree.run("info --device usb --json").records()[0]["engines"], json!(["line"]));
}

#[test]
fn the_doctor_tells_absent_forbidden_and_busy_apart() {
    let tree = one_of_each();
    fs::remove_file(tree.path("dev/ttyUSB1")).unwrap();
    let _holder = File::open(tree.path("dev/ttyUSB2")).unwrap();
    let doctor = tree.run("doctor --json");
    assert_eq!(statuses(&doctor, "port"), ["absent", "busy", "ok"]);
    assert_eq!(doctor.code, 3);

    let node = tree.path("dev/bus/usb/001/010");
    fs::set_permissions(node, Permissions::from_mode(0o444)).unwrap();
    let doctor = support::finish(without_privilege(&tree, tree.command("doctor --json")), "");
    assert_eq!(statuses(&doctor, "USB device")[0], "forbidden");
    assert!(doctor.stderr.contains("doctor --udev-rule"), "{doctor:?}");
}

/// Nothing is forbidden to root, so under root a copy of the binary is run as `nobody`.
fn without_privilege(tree: &UsbTree, command: Command) -> Command {
    if !rustix::process::geteuid().is_root() {
        return command;
    }
    let copy = tree.path("permafrost");
    let copied = Command::new("cp").arg(command.get_program()).arg(&copy).status();
    assert!(copied.unwrap().success());
    fs::set_permissions(tree.path(""), Permissions::from_mode(0o755)).unwrap();
    let mut unprivileged = Command::new(copy);
    unprivileged.args(command.get_args()).uid(65534).gid(65534).env_clear();
    unprivileged.env("PERMAFROST_USB_ROOT", tree.path(""));
    unprivileged
}

#[test]
fn the_doctor_notices_old_and_missing_tools() {
    let tree = UsbTree::new();
    crate::script(&tree.path("yosys"), "echo 'Yosys 0.9 (git sha1 1979e0b)'");
    let mut command = tree.command("doctor --json");
    command.env("PATH", tree.path("")).env_remove("PERMAFROST_YOSYS");
    command.env_remove("PERMAFROST_ICEPACK");
    let doctor = support::finish(command, "");
    assert_eq!(statuses(&doctor, "yosys"), ["old"]);
    assert_eq!(statuses(&doctor, "icepack"), ["missing"]);
    doctor.assert_failure(3, "icepack");
}

#[test]
fn a_dry_run_addresses_one_device_in_each_programmers_own_way() {
    let tree = one_of_each();
    for (options, command) in [
        ("icestick --programmer iceprog", "iceprog -d d:001/010 icestick.bin"),
        ("hx8k --programmer iceprog --sram", "iceprog -d d:001/010 -S hx8k.bin"),
        ("hx8k --programmer openFPGALoader --sram", "ice40_generic --busdev-num 1:10 -m hx8k.bin"),
        (
            "upduino --programmer openFPGALoader",
            "-c ft232 --busdev-num 1:11 -f --verify upduino.bin",
        ),
        ("icesugar", "icesprog icesugar.bin"),
    ] {
        let mut flash = tree.command(&format!("flash --dry-run --engines line --board {options}"));
        let loader =
            concat!(env!("CARGO_MANIFEST_DIR"), "/tests/boards/programmers/openFPGALoader");
        flash.env("PERMAFROST_OPENFPGALOADER", loader);
        let run = support::finish(flash, "");
        assert!(run.code == 0 && run.stdout.contains(command), "{run:?}");
    }
}

#[test]
fn a_dry_run_says_what_would_be_erased() {
    let tree = one_of_each();
    for (options, range) in [
        ("icebreaker --puzzle 3x3x3", [0, 256 << 10]),
        ("icebreaker", [0, 128 << 10]),
        ("upduino --puzzle 3x3x3", [0, 128 << 10]),
        ("pico-ice", [0, 104 << 10]),
        ("hx8k --sram", [0, 0]),
    ] {
        let run = tree.run(&format!("flash --dry-run --json --board {options}"));
        assert_eq!(run.records()[0]["erases"], json!(range), "{options}");
    }
    let run = tree.run("flash --dry-run --board tinyfpga-bx --engines line");
    run.assert_failure(0, "--force");
    assert!(
        run.stdout.contains("from 0x28000 to 0x49000") && !tree.path("data").exists(),
        "{run:?}"
    );
}

#[test]
fn a_product_name_of_another_board_is_refused_and_a_stock_name_says_nothing() {
    let tree = one_of_each();
    let robot = tree.path("robot.toml");
    let copy = tree.run("board show icebreaker").stdout.replace("usb_names", "# usb_names");
    fs::write(&robot, copy.replace(r#""icebreaker""#, r#""robot""#)).unwrap();
    for (product, board, code) in [
        ("iCEBreaker V1.0e", "icestick", 2),
        ("iCEBreaker V1.0e", "icestick --usb 1-1 --force", 2),
        ("iCEBreaker V1.0e", "icebreaker", 0),
        ("iCEBreaker V1.0e", robot.to_str().unwrap(), 0),
        ("Lattice FTUSB Interface Cable", "icebreaker", 2),
        ("Lattice FTUSB Interface Cable", "hx8k", 0),
        ("Dual RS232-HS", "alchitry-cu", 0),
    ] {
        fs::write(tree.path("sys/bus/usb/devices/1-1/product"), product).unwrap();
        let run = tree.run(&format!("flash --dry-run --engines line --board {board}"));
        run.assert_failure(code, if code == 2 { product } else { "" });
    }
}

#[test]
fn a_report_is_written_and_replaced_even_when_the_doctor_finds_a_fault() {
    let (tree, board) = (UsbTree::new(), Served::start("--engines line"));
    let path = tree.path("report.txt");
    let report = |device: &str| {
        let run = tree.run(&format!("doctor --device {device} --report {}", path.display()));
        (run.code, fs::read_to_string(&path).unwrap())
    };
    let (_, text) = report(&board.port);
    let parts = [env!("CARGO_PKG_VERSION"), "yosys", "build ID", "tables: built", "oscillator_mhz"];
    assert!(parts.iter().all(|part| text.contains(part)), "{text}");
    let (code, text) = report("usb");
    assert!(code == 3 && text.contains("no board is attached"), "{text}");
    fs::write(&path, "my notes").unwrap();
    assert_eq!(report("usb"), (2, "my notes".into()));
}

#[test]
fn flash_never_guesses_and_refuses_what_cannot_work() {
    let tree = one_of_each();
    tree.attach("1-5", 14, FT2232H, &["ttyUSB4", "ttyUSB5"]);
    tree.attach("1-6", 15, ICELINK, &["ttyACM1"]);
    let flash = |options: &str| tree.run(&format!("flash --engines line --board {options}"));
    let on = |port: &str| format!("--device {}", tree.path("dev").join(port).display());
    for (options, advice) in [
        ("icebreaker", "several boards"),
        ("icebreaker --usb 1-2", "none of the attached boards"),
        (&format!("icebreaker {}", on("ttyUSB3")), "none of the attached boards"),
        (&format!("icebreaker --usb 1-1 {}", on("ttyUSB5")), "another board"),
        ("icesugar --usb 1-3", "unplug the others"),
        ("icesugar --usb 1-3 --programmer iceprog", "use --programmer icesprog"),
        ("icestick --usb 1-1 --sram", "not wired to load its SRAM"),
        ("upduino --sram --programmer iceprog", "cut off its UART"),
    ] {
        flash(options).assert_failure(2, advice);
    }
    let chosen = flash(&format!("icebreaker --dry-run --programmer iceprog {}", on("ttyUSB5")));
    assert!(chosen.stdout.contains("d:001/014"), "{chosen:?}");

    // Off Linux there is only a serial number to go by, which openFPGALoader would ignore.
    fs::remove_file(tree.path("sys/bus/usb/devices/1-5/busnum")).unwrap();
    fs::write(tree.path("sys/bus/usb/devices/1-5/serial"), "ib12").unwrap();
    let by_serial = |name| flash(&format!("icebreaker --dry-run --usb 1-5 --programmer {name}"));
    assert!(by_serial("iceprog").stdout.contains("s:0x0403:0x6010:ib12"));
    by_serial("openFPGALoader").assert_failure(2, "unplug the others");
}
