//! `cube play` on a pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::process::Child;

use nix::errno::Errno;
use nix::poll::{PollFd, PollFlags, poll};
use nix::pty::{Winsize, openpty};
use nix::sys::signal::{Signal, kill};
use nix::sys::termios::{LocalFlags, tcgetattr};
use nix::unistd::Pid;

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
        let size = Winsize { ws_row: 30, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 };
        let pty = openpty(&size, None).unwrap();
        let mut command = support::command();
        command.args(["cube", "play", "--device", device]).env("NO_COLOR", "1");
        command.stdin(pty.slave.try_clone().unwrap());
        command.stdout(pty.slave.try_clone().unwrap());
        let mut player = Player {
            child: command.spawn().unwrap(),
            keyboard: pty.master.into(),
            terminal: pty.slave,
            unread: String::new(),
        };
        player.press("", "Solved.");
        player
    }

    /// Types `keys`, and waits until `words` are drawn.
    fn press(&mut self, keys: &str, words: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        while !self.unread.contains(words) {
            let mut screen = [PollFd::new(self.keyboard.as_fd(), PollFlags::POLLIN)];
            match poll(&mut screen, u16::MAX) {
                // The children of other tests end at any time.
                Err(Errno::EINTR) => continue,
                ready => assert_eq!(ready, Ok(1), "no {words:?} in {:?}", self.unread),
            }
            let mut bytes = [0; 4096];
            let length = self.keyboard.read(&mut bytes).unwrap();
            self.unread += &String::from_utf8_lossy(&bytes[..length]);
        }
        self.unread = self.unread.split_once(words).unwrap().1.to_owned();
    }

    fn is_raw(&self) -> bool {
        let flags = tcgetattr(&self.terminal).unwrap().local_flags;
        !flags.contains(LocalFlags::ICANON | LocalFlags::ECHO)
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
    player.press("sh", " to go.");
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
fn a_signal_restores_the_terminal() {
    let mut player = Player::start("cpu");
    assert!(player.is_raw());
    kill(Pid::from_raw(player.child.id() as i32), Signal::SIGTERM).unwrap();
    player.press("", LEAVE_ALTERNATE_SCREEN);
    assert!(!player.child.wait().unwrap().success());
    assert!(!player.is_raw());
}

#[test]
fn play_refuses_a_pipe() {
    support::run(&["cube", "play"]).assert_failure(2, "needs a terminal");
}
