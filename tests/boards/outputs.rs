//! The one rule for outputs: only an empty file or one of ours is replaced, and never an input.

use std::fs;
use std::path::Path;

use crate::support::{self, Run};
use crate::words;

fn run_in(folder: &Path, line: &str) -> Run {
    let mut command = support::command();
    command.args(words(line)).current_dir(folder);
    support::finish(command, "")
}

#[test]
fn a_file_is_replaced_only_if_it_is_empty_or_ours_or_by_force() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("out");
    for line in ["line solve 132654 --device cpu --svg out", "testbench line-machine --vcd out"] {
        let run = |more| run_in(folder.path(), &format!("{line} {more}"));
        fs::write(&file, "<svg>my drawing</svg>").unwrap();
        let refused = run("");
        refused.assert_failure(2, "--force");
        assert_eq!(refused.stdout, "");
        assert_eq!(fs::read_to_string(&file).unwrap(), "<svg>my drawing</svg>");

        assert_eq!([run("--force").code, run("").code], [0, 0]);
        fs::write(&file, "").unwrap();
        assert_eq!(run("").code, 0);
        assert!(fs::read(&file).unwrap().len() > 100);
    }
}

#[test]
fn a_command_that_fails_leaves_the_earlier_waveform() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run_in(folder.path(), "line solve 132654 --vcd w.vcd").code, 0);
    let earlier = fs::read(folder.path().join("w.vcd")).unwrap();
    run_in(folder.path(), "line solve 642531 --vcd w.vcd --svg no/such/folder.svg")
        .assert_failure(2, "w.vcd is left as it was");
    assert!(fs::read(folder.path().join("w.vcd")).unwrap() == earlier);
}

#[test]
fn build_keeps_the_users_files_and_even_by_force_its_inputs() {
    for name in ["top.v", "top.pcf", "icebreaker.bin", "build.json", "yosys.log"] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), "{}").unwrap();
        let refused = run_in(folder.path(), "build --engines line --out .");
        refused.assert_failure(2, "--force");
        assert!(refused.stderr.contains(name) && !refused.stderr.contains("synthesising"));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    let folder = tempfile::tempdir().unwrap();
    let board = "version = 1\nname = 'b'\nfpga = 'up5k'\npackage = 'sg48'\noscillator_mhz = 12\n\
                 pcf = 'top.pcf'\npins = { rx = 6, tx = 9 }";
    fs::write(folder.path().join("b.toml"), board).unwrap();
    fs::write(folder.path().join("top.pcf"), "set_io clk 35\n").unwrap();
    for line in ["build --out .", "info --engines line --vcd top.pcf", "info --vcd b.toml"] {
        run_in(folder.path(), &format!("{line} --board b.toml --force"))
            .assert_failure(2, "an input");
    }
}
