//! `flash` destroys nothing: it says what it erases, keeps that, and can put it back.

use std::fs;

use serde_json::json;

use crate::flash::Desk;
use crate::usb_tree::{FT2232H, ICELINK};

/// Fills the stand-ins' flash with someone's data.
fn owners_data(desk: &Desk) -> Vec<u8> {
    let data = Vec::from_iter((0..1 << 19).map(|at: u32| (at.wrapping_mul(40_503) >> 7) as u8));
    fs::write(desk.tree.path("flash.bin"), &data).unwrap();
    data
}

fn contents(desk: &Desk) -> Vec<u8> {
    fs::read(desk.tree.path("flash.bin")).unwrap()
}

#[test]
fn only_the_stated_range_changes_and_the_printed_command_undoes_it() {
    let sugar = Desk::new("--board icesugar --baud 2000000", ICELINK, &["ttyACM0"]);
    let stick = Desk::icestick();
    for (desk, programmer, end) in [
        (&stick, "openFPGALoader", 0x1_0000),
        (&stick, "iceprog", 0x1_0000),
        (&sugar, "icesprog", 0x1_a000),
    ] {
        let before = owners_data(desk);
        let run = desk.flash(&format!("--json --programmer {programmer}"), "ok");
        let record = &run.records()[0];
        assert_eq!(
            json!([record["erases"], record["tables"]]),
            json!([[0, end], "built"]),
            "{run:?}"
        );
        let after = contents(desk);
        assert!(after.starts_with(&desk.image) && after[end..] == before[end..]);
        assert!(
            record["backup"]
                .as_str()
                .unwrap()
                .starts_with(desk.tree.path("data").to_str().unwrap())
        );

        // What was there need not be an image that starts.
        let undo =
            run.stderr.lines().find_map(|line| line.trim().strip_prefix("permafrost ")).unwrap();
        let restored = desk.run(undo, "unstarted");
        assert!(restored.code == 0 && contents(desk) == before, "{restored:?}");
    }
}

#[test]
fn a_write_that_fails_has_named_its_backup_and_only_that_boards_whole_backup_is_restored() {
    let desk = Desk::icestick();
    let serial = desk.tree.path("sys/bus/usb/devices/1-1/serial");
    fs::write(&serial, "first").unwrap();
    let run = desk.flash("", "unverified");
    let backup = run.stderr.split_whitespace().find(|word| word.ends_with(".backup")).unwrap();
    let restore = |more| desk.run(&format!("flash --restore {backup} {more}"), "ok");
    restore("--board hx8k").assert_failure(2, "a backup of icestick");
    fs::write(&serial, "second").unwrap();
    restore("").assert_failure(2, "--force");
    assert_eq!(restore("--force").code, 0);

    let mut bytes = fs::read(backup).unwrap();
    bytes[100] ^= 1;
    fs::write(backup, &bytes).unwrap();
    restore("--force").assert_failure(2, "is damaged");
    fs::write(backup, &bytes[..5000]).unwrap();
    restore("--force").assert_failure(2, "not a whole backup");
}

#[test]
fn with_no_backup_nothing_is_written_but_by_force() {
    let desk = Desk::icestick();
    let before = owners_data(&desk);
    desk.flash("", "unread").assert_failure(3, "--force");
    fs::remove_dir_all(desk.tree.path("data")).unwrap();
    fs::write(desk.tree.path("data"), "a file where the folder should be").unwrap();
    desk.flash("", "ok").assert_failure(3, "PERMAFROST_DATA");
    assert!(contents(&desk) == before);
    desk.flash("--force", "unread").assert_failure(0, "there is no backup");
    assert!(contents(&desk).starts_with(&desk.image));
}

#[test]
fn a_board_files_own_commands_are_shown_and_reach_no_shell() {
    let mut desk = Desk::new("--board icestick --baud 12000000", FT2232H, &["ttyUSB0", "ttyUSB1"]);
    let before = owners_data(&desk);
    let board = desk.tree.run("board show icestick").stdout
        + r#"[programmer]
        write = ["tests/boards/programmers/icesprog", "; touch $PORT.oops", "-o", "{offset}", "{file}"]
        read = ["tests/boards/programmers/icesprog", "-r", "-l", "{length}", "-o", "{offset}", "{file}"]
        erase_kib = 4"#;
    let path = desk.tree.path("own.toml");
    fs::write(&path, board).unwrap();
    desk.options = desk.options.replace("icestick", path.to_str().unwrap());
    let run = desk.flash("", "ok");
    run.assert_failure(
        0,
        r#"running: tests/boards/programmers/icesprog "; touch $PORT.oops" -o 0 "#,
    );
    assert!(
        contents(&desk)[0x8000..] == before[0x8000..] && contents(&desk).starts_with(&desk.image)
    );
    assert!(!desk.tree.path("dev/ttyUSB1.oops").exists());
}

#[test]
fn the_tinyfpgas_bootloader_stays() {
    let desk = Desk::new("--board tinyfpga-bx", FT2232H, &["ttyUSB0", "ttyUSB1"]);
    let before = owners_data(&desk);
    desk.flash("", "ok").assert_failure(2, "--force");
    desk.flash("--force --usb 1-1 --programmer iceprog", "ok").assert_failure(2, "below 0x28000");
    let run = desk.flash(&format!("--force --json --device {}", desk.new.port), "ok");
    assert_eq!(run.records()[0]["erases"], json!([0x2_8000, 0x4_9000]), "{run:?}");
    let after = contents(&desk);
    assert!(after[..0x2_8000] == before[..0x2_8000] && after[0x4_9000..] == before[0x4_9000..]);
    assert!(after[0x2_8000..].starts_with(&desk.image));
}
