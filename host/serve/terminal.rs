//! A pseudo-terminal that stands in for a USB serial port.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::OwnedFd;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, OptionalActions};

pub struct Terminal {
    /// The port that clients open.
    pub path: String,
    master: File,
    /// Held open, or the master would fail between one client and the next.
    slave: OwnedFd,
    /// Has an event to read for each time that the port is opened.
    openings: Option<File>,
}

impl Terminal {
    /// A raw terminal, set to `baud` for clients that set nothing.
    pub fn open(baud: u32) -> io::Result<Terminal> {
        let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
        pty::grantpt(&master)?;
        pty::unlockpt(&master)?;
        rustix::fs::fcntl_setfl(&master, OFlags::NONBLOCK)?;
        let path = pty::ptsname(&master, [])?.to_string_lossy().into_owned();
        let slave = rustix::fs::open(&path, OFlags::RDWR | OFlags::NOCTTY, Mode::empty())?;

        let mut settings = termios::tcgetattr(&slave)?;
        settings.make_raw();
        if cfg!(target_os = "linux") {
            settings.set_speed(baud)?;
        }
        termios::tcsetattr(&slave, OptionalActions::Now, &settings)?;
        Ok(Terminal { openings: watch_openings(&path), path, master: master.into(), slave })
    }

    /// Waits up to `timeout` for bytes from the client.
    pub fn wait(&self, timeout: Duration) -> io::Result<()> {
        // A client that is killed leaves the port marked exclusive, and it would stay so for good.
        // Its advisory lock, which does end with it, still keeps a second client out.
        termios::ioctl_tiocnxcl(&self.slave)?;
        let mut readable = [PollFd::new(&self.master, PollFlags::IN)];
        match poll(&mut readable, timeout.try_into().ok().as_ref()) {
            Ok(_) | Err(Errno::INTR) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }

    /// What the client has written, as far as it fits.
    pub fn read<'a>(&mut self, buffer: &'a mut [u8]) -> io::Result<&'a [u8]> {
        let count = unless_blocked(self.master.read(buffer))?;
        Ok(&buffer[..count])
    }

    /// Like a bridge, it drops what a client leaves unread for too long.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        unless_blocked(self.master.write(bytes)).map(drop)
    }

    /// The rate that the client has set, on systems where it can set one.
    pub fn baud(&self) -> Option<u32> {
        let baud = termios::tcgetattr(&self.slave).ok()?.output_speed();
        (cfg!(target_os = "linux") && baud > 0).then_some(baud)
    }

    /// Whether anyone has opened the port since the last call.
    pub fn newly_opened(&mut self) -> bool {
        (self.openings.as_mut()).is_some_and(|events| events.read(&mut [0; 1024]).is_ok())
    }
}

fn unless_blocked(result: io::Result<usize>) -> io::Result<usize> {
    match result {
        Err(e) if matches!(e.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => Ok(0),
        other => other,
    }
}

#[cfg(target_os = "linux")]
fn watch_openings(path: &str) -> Option<File> {
    use rustix::fs::inotify::{self, CreateFlags, WatchFlags};
    let events = inotify::init(CreateFlags::NONBLOCK).ok()?;
    inotify::add_watch(&events, path, WatchFlags::OPEN).ok()?;
    Some(events.into())
}

#[cfg(not(target_os = "linux"))]
fn watch_openings(_: &str) -> Option<File> {
    None
}
