//! Every testbench, on both simulators: the two can disagree silently.

use permafrost_sim::Simulator;
use permafrost_sim::testbench::{self, Setup};

fn run(area: &str, simulator: Simulator) {
    let benches = testbench::all();
    let chosen: Vec<_> = benches.iter().filter(|b| b.name.starts_with(area)).collect();
    assert!(!chosen.is_empty(), "no testbench for {area}");
    for bench in chosen {
        match (bench.run)(&Setup { simulator, vcd: None }) {
            Ok(account) => println!("{}: {account}", bench.name),
            Err(failure) => panic!("{}: {failure}", bench.name),
        }
    }
}

macro_rules! areas {
    ($($area:ident),+) => {
        #[test]
        fn every_testbench_is_in_an_area() {
            for bench in testbench::all() {
                assert!([$(stringify!($area)),+].iter().any(|area| bench.name.starts_with(area)));
            }
        }

        $(mod $area {
            #[test]
            fn rust_hdl() {
                super::run(stringify!($area), super::Simulator::RustHdl);
            }

            #[cfg(feature = "tool-tests")]
            #[test]
            fn verilator() {
                super::run(stringify!($area), super::Simulator::Verilator);
            }
        })+
    };
}

areas!(cube, buttons, lights, line, snake, link, tables, twophase, compiled);
