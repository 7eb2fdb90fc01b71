//! A simulated board on a pseudo-terminal, for as long as a test needs it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::{support, words};

pub struct Served {
    pub server: Child,
    pub port: String,
}

impl Served {
    pub fn start(options: &str) -> Served {
        let mut command = support::command();
        command.arg("serve").args(words(options));
        let mut server = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(server.stdout.take().unwrap()).lines();
        let port = lines.next().expect("serve printed no port").unwrap();
        Served { server, port }
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.server), signal).unwrap();
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}
