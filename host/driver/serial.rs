//! A serial port as a transport.

use std::io::{self, Read, Write};
use std::time::{Duration, Instant};

use super::{Error, Transport};

/// An FTDI bridge holds a short reply for up to 16 ms, and the scheduler adds its own.
const LATENCY: Duration = Duration::from_millis(50);
const WRITE_TIMEOUT: Duration = Duration::from_secs(2);

/// A serial port, set to 8N1 with no flow control.
pub struct SerialPort {
    port: Box<dyn serialport::SerialPort>,
    baud: u32,
    opened: Instant,
}

impl SerialPort {
    /// Opens the port at `path`.
    pub fn open(path: &str, baud: u32) -> Result<SerialPort, Error> {
        let port = serialport::new(path, baud)
            .open()
            .map_err(|cause| Error::Open {
                path: path.to_owned(),
                reason: cause.to_string(),
            })?;
        Ok(SerialPort {
            port,
            baud,
            opened: Instant::now(),
        })
    }
}

impl Transport for SerialPort {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.port.set_timeout(WRITE_TIMEOUT)?;
        self.port.write_all(bytes)
    }

    fn receive(&mut self, bytes: &mut Vec<u8>, timeout: Duration) -> io::Result<()> {
        let mut buffer = [0; 4096];
        self.port.set_timeout(timeout)?;
        match self.port.read(&mut buffer) {
            Ok(0) => return Err(io::ErrorKind::UnexpectedEof.into()),
            Ok(count) => bytes.extend(&buffer[..count]),
            Err(e)
                if matches!(
                    e.kind(),
                    io::ErrorKind::TimedOut | io::ErrorKind::Interrupted
                ) => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn elapsed(&self) -> Duration {
        self.opened.elapsed()
    }

    fn baud(&self) -> u32 {
        self.baud
    }

    fn latency(&self) -> Duration {
        LATENCY
    }
}
