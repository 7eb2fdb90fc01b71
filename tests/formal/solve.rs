use crate::support::{command, finish};

const REFERENCE: &str = "LBUFULFDBRLDURDBFRLFUDRB";

#[test]
fn impossible_states_are_refused_before_any_tool_is_needed() {
    for (state, code, words) in [
        ("UUUFURRRFRFFDDDDLLLLBBBB", 1, "twist"),
        ("2 1 3 4 5 6", 1, "odd"),
        ("1 2 3 4 5", 2, "6 numbers"),
        ("R Q", 2, "Q"),
        (REFERENCE, 3, "apt install"),
    ] {
        let mut command = command();
        command.args(["formal", "solve", state]).env("PATH", "");
        finish(command, "").assert_failure(code, words);
    }
}

#[cfg(feature = "tool-tests")]
mod with_tools {
    use super::*;
    use crate::support::{record, run_with_input};
    use crate::waves::{scratch_file, values};

    #[test]
    fn the_reference_cube_takes_its_nine_moves() {
        let (_keep, vcd) = scratch_file();
        let answer = record(&["formal", "solve", REFERENCE, "--vcd", &vcd]);
        assert_eq!(answer["moves"], "R F U' F' U F' R2 U2 F'");
        assert_eq!(answer["length"], 9);
        assert_eq!(values(&vcd, "top.cmd_i"), [0, 9, 5, 15, 7, 13, 7, 10, 14, 7, 0]);
        assert_eq!(values(&vcd, "top.done_o"), [1, 0, 1]);
        assert_eq!(values(&vcd, "top.load_i"), [1, 0]);
        assert_eq!(values(&vcd, "top.rst_i"), [0]);
    }

    #[test]
    fn answers_are_as_short_as_those_of_the_other_solvers() {
        let states = [
            ("cube", "R R'"),
            ("cube", "x L2"),
            ("cube", "R U2 F' R2 D B"),
            ("line", "123456"),
            ("line", "1 3 2 6 5 4"),
            ("line", "[2, 1, 3, 4, 6, 5]"),
        ];
        let file = states.map(|(_, state)| state).join("\n") + "\n# odd:\n213456\n";
        let run = run_with_input(&["formal", "solve", "--file", "-", "--json"], file);
        run.assert_failure(1, "line 8");
        let answers = run.records();
        assert_eq!(answers.len(), states.len() + 1);
        for ((puzzle, state), answer) in states.into_iter().zip(answers) {
            let other = record(&[puzzle, "solve", state, "--device", "cpu"]);
            assert_eq!(answer["length"], other["length"], "{state}");
        }
    }
}

/// A stand-in for Yosys that never answers, and has a child as a wrapper script would.
#[cfg(target_os = "linux")]
mod stuck_tool {
    use std::os::unix::{fs::PermissionsExt, process::ExitStatusExt};
    use std::path::Path;
    use std::process::Command;
    use std::{fs, thread, time::Duration};

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;

    fn solving_in(folder: &Path) -> Command {
        let tool = folder.join("tool");
        let script = "#!/bin/sh\nsleep 600 &\necho $! > \"$TMPDIR/../pid\"\nwait\n";
        fs::write(&tool, script).unwrap();
        fs::set_permissions(&tool, fs::Permissions::from_mode(0o755)).unwrap();
        fs::create_dir(folder.join("work")).unwrap();
        let mut command = command();
        command
            .args(["formal", "solve", "1 3 2 6 5 4"])
            .envs([("PERMAFROST_YOSYS", &tool), ("PERMAFROST_CADICAL", &tool)])
            .env("TMPDIR", folder.join("work"));
        command
    }

    fn eventually(condition: impl Fn() -> bool) -> bool {
        let check_later = |_| {
            thread::sleep(Duration::from_millis(50));
            condition()
        };
        (0..600).any(check_later)
    }

    fn assert_nothing_is_left(folder: &Path) {
        let pid = fs::read_to_string(folder.join("pid")).unwrap();
        let status = || fs::read_to_string(format!("/proc/{}/stat", pid.trim()));
        assert!(eventually(|| !status().is_ok_and(|s| !s.contains(") Z"))));
        assert_eq!(fs::read_dir(folder.join("work")).unwrap().count(), 0);
    }

    #[test]
    fn a_timeout_ends_it() {
        let folder = tempfile::tempdir().unwrap();
        let mut command = solving_in(folder.path());
        command.args(["--timeout", "3"]);
        finish(command, "").assert_failure(3, "timed out");
        assert_nothing_is_left(folder.path());
    }

    #[test]
    fn a_signal_ends_it() {
        let folder = tempfile::tempdir().unwrap();
        let mut child = solving_in(folder.path()).spawn().unwrap();
        let pid = || fs::read(folder.path().join("pid"));
        assert!(eventually(|| pid().is_ok_and(|pid| !pid.is_empty())));
        kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(Signal::TERM.as_raw()));
        assert_nothing_is_left(folder.path());
    }
}
