//! The GTKWave save file beside a waveform.

use std::fs;
use std::path::Path;

use permafrost_hdl::protocol::EngineKind;
use permafrost_sim::Simulator;
use permafrost_sim::testbench::Setup;

/// Records a handshake with the cube's engine, and gives the save file.
fn record(simulator: Simulator, vcd: &Path) -> String {
    Setup { simulator, vcd: Some(vcd) }.on("icestick", EngineKind::Cube, |_| Ok(())).unwrap();
    fs::read_to_string(vcd.with_extension("gtkw")).unwrap()
}

fn check(simulator: Simulator) {
    let folder = tempfile::tempdir().unwrap();
    let vcd = folder.path().join("run.vcd");
    let saved = record(simulator, &vcd);
    let text = fs::read(&vcd).unwrap();
    let header = vcd::Parser::new(&text[..]).parse_header().unwrap();

    let traces: Vec<&str> = saved.lines().filter(|line| line.starts_with(['+', '#'])).collect();
    assert!((20..40).contains(&traces.len()), "{saved}");
    for trace in traces {
        let name = trace.rsplit([' ', ')']).next().unwrap().split('[').next().unwrap();
        assert!(header.find_var(&name.split('.').collect::<Vec<_>>()).is_some(), "no {name}");
    }
    let tables = saved.lines().filter_map(|line| line.strip_prefix('^')?.split_once(' '));
    let names: String = tables.map(|(_, path)| fs::read_to_string(path).unwrap()).collect();
    for entry in ["B R'\n", "10 Solve cubes\n", "5 Run\n", "240 UUFF\n"] {
        assert!(names.contains(entry), "no {entry}");
    }
}

#[test]
fn it_shows_signals_that_are_there_with_values_by_name() {
    check(Simulator::RustHdl);
}

#[cfg(feature = "tool-tests")]
#[test]
fn it_does_so_under_verilators_names_too() {
    check(Simulator::Verilator);
}

#[test]
fn one_that_the_user_saved_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("run.gtkw"), "[*]\nmine").unwrap();
    assert_eq!(record(Simulator::RustHdl, &folder.path().join("run.vcd")), "[*]\nmine");
}
