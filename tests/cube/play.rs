//! `cube play` and `play` on a pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::OwnedFd;
use std::process::Child;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};

use crate::support;

const LEAVE_ALTERNATE_SCREEN: &str = "\x1b[?1049l";

struct Player {
    child: Child,
    keyboard: File,
    terminal: OwnedFd,
    unread: String,
}

impl Player {
    fn start(device: &str) -> Player {
        Player::of(&["cube", "play", "--device", device])
    }

    fn of(arguments: &[&str]) -> Player {
        let size = Winsize { ws_row: 30, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 };
        let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        pty::grantpt(&master).and_then(|()| pty::unlockpt(&master)).unwrap();
        let path = pty::ptsname(&master, []).unwrap();
        let slave = rustix::fs::open(path, OFlags::RDWR | OFlags::NOCTTY, Mode::empty()).unwrap();
        tcsetwinsize(&slave, size).unwrap();
        let mut command = support::command();
        command.args(arguments).env("NO_COLOR", "1");
        command.stdin(slave.try_clone().unwrap());
        command.stdout(slave.try_clone().unwrap());
        let mut player = Player {
            child: command.spawn().unwrap(),
            keyboard: master.into(),
            terminal: slave,
            unread: String::new(),
        };
        player.press("", "Solved.");
        player
    }

    /// Types `keys`, and waits until `words` are drawn.
    fn press(&mut self, keys: &str, words: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        while !self.unread.contains(words) {
            let mut screen = [PollFd::new(&self.keyboard, PollFlags::IN)];
            match poll(&mut screen, Some(&Timespec { tv_sec: 60, tv_nsec: 0 })) {
                // The children of other tests end at any time.
                Err(Errno::INTR) => continue,
                ready => assert_eq!(ready, Ok(1), "no {words:?} in {:?}", self.unread),
            }
            let mut bytes = [0; 4096];
            let length = self.keyboard.read(&mut bytes).unwrap();
            self.unread += &String::from_utf8_lossy(&bytes[..length]);
        }
        self.unread = self.unread.split_once(words).unwrap().1.to_owned();
    }

    fn is_raw(&self) -> bool {
        let flags = tcgetattr(&self.terminal).unwrap().local_modes;
        !flags.contains(LocalModes::ICANON | LocalModes::ECHO)
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[test]
fn keys_turn_undo_hint_and_solve() {
    let mut player = Player::start("cpu");
    player.press("r", "Moves (1): R");
    player.press("Uf", "Moves (3): R U' F");
    player.press("\x7f", "Took back F.");
    player.press("h", "Try U: 2 to go.");
    player.press("\r", "Moves (4): R U' U R'");
    player.press("", "Solved.");
    player.press("d", "d does nothing: the register keeps DBL still");
    player.press("s", "Scramble: ");
    player.press("h", " to go.");
    player.press("q", LEAVE_ALTERNATE_SCREEN);
    assert!(player.child.wait().unwrap().success());
    assert!(!player.is_raw());
}

#[test]
fn the_picture_is_what_the_chip_reports() {
    let mut player = Player::start("sim");
    player.press("r", "| L  L | F  D | R  R | U  B |");
    player.press("h", "Try R': 1 to go.");
}

#[test]
fn a_compiled_puzzle_turns_on_the_chip_and_refuses_illegal_moves() {
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/sim/src/testbench/sample.tws");
    let mut player = Player::of(&["play", sample, "--device", "sim"]);
    player.press("B", "piece 1 1 2 5 3 4");
    player.press("A", "illegal");
    player.press("h", "Try B: 1 to go.");
    player.press("\r", "Moves (2): B' B");
    player.press("", "Solved.");
    player.press("s", "Scramble: ");
    player.press("q", LEAVE_ALTERNATE_SCREEN);
    assert!(player.child.wait().unwrap().success());
}

#[test]
fn the_3x3x3_and_the_pyraminx_have_keys_for_every_move() {
    let mut player = Player::of(&["play", "3x3x3", "--device", "cpu"]);
    player.press("r", "| L  L  L | F  F  D | R  R  R | U  B  B |");
    player.press("udlfB", "Moves (6): R U D L F B'");
    player.press("\x7f", "Took back B'.");

    let mut player = Player::of(&["play", "pyraminx", "--device", "cpu"]);
    player.press("uaA", "Moves (3): U u u'");
}

#[test]
fn a_long_search_can_be_quit() {
    let mut player = Player::of(&["play", "3x3x3", "--moves", "R,U,F,D", "--device", "cpu"]);
    player.press(&"rufdRudFrUUfd".repeat(3), "Moves (39)");
    player.press("h", "Searching...");
    player.press("q", LEAVE_ALTERNATE_SCREEN);
    assert!(player.child.wait().unwrap().success());
}

#[test]
fn a_signal_restores_the_terminal() {
    let mut player = Player::start("cpu");
    assert!(player.is_raw());
    kill_process(Pid::from_child(&player.child), Signal::TERM).unwrap();
    player.press("", LEAVE_ALTERNATE_SCREEN);
    assert!(!player.child.wait().unwrap().success());
    assert!(!player.is_raw());
}

#[test]
fn play_refuses_a_pipe() {
    support::run(&["cube", "play"]).assert_failure(2, "needs a terminal");
}
