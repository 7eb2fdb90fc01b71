//! A serial port as a transport.

use std::io::{self, Read, Write};
use std::time::{Duration, Instant};

use itertools::Itertools;
use permafrost_hdl::board::USUAL_BAUD;
use permafrost_hdl::protocol::{Decoder, Identity, Opcode, Received, Request};
use serialport::{ClearBuffer, DataBits, FlowControl, Parity, SerialPort as _, StopBits};

use super::{Error, Transport};

/// An FTDI bridge holds a short reply for up to 16 ms, and the scheduler adds its own.
const LATENCY: Duration = Duration::from_millis(50);
const WRITE_TIMEOUT: Duration = Duration::from_secs(2);

/// The rates that an image is most likely to have been built for. The other usual ones follow.
const LIKELY_BAUD: [u32; 4] = [12_000_000, 3_000_000, 115_200, 1_000_000];
/// How long each of them is given.
const PROBE_TIME: Duration = Duration::from_millis(50);
/// While bytes keep coming, the search waits for them, but no longer than this in all.
const SEARCH_TIME: Duration = Duration::from_secs(3);

#[cfg(unix)]
type NativePort = serialport::TTYPort;
#[cfg(windows)]
type NativePort = serialport::COMPort;

/// A serial port, set to 8N1 with no flow control. Nobody else can open it meanwhile.
pub struct SerialPort {
    port: NativePort,
    baud: u32,
    opened: Instant,
}

impl SerialPort {
    /// Opens the port at `path`.
    pub fn open(path: &str, baud: u32) -> Result<SerialPort, Error> {
        let open_at = |baud| {
            serialport::new(path, baud)
                .data_bits(DataBits::Eight)
                .parity(Parity::None)
                .stop_bits(StopBits::One)
                .flow_control(FlowControl::None)
                .dtr_on_open(false)
                .open_native()
        };
        let opened = match open_at(baud) {
            // macOS refuses to set a rate on a pseudo-terminal; 0 asks for none.
            Err(_) if cfg!(target_os = "macos") && path.starts_with("/dev/ttys") => open_at(0),
            opened => opened,
        };
        let mut port = opened
            .map_err(|cause| Error::Open { path: path.to_owned(), reason: explain(&cause) })?;
        // The gateware needs none of these, and a pseudo-terminal has no modem lines or timer.
        let _ = port.write_request_to_send(false);
        let _ = port.clear(ClearBuffer::Input);
        #[cfg(target_os = "linux")]
        let _ = lower_latency(&port);
        Ok(SerialPort { port, baud, opened: Instant::now() })
    }

    /// Calls the board at each of the likely rates, and gives the one that it was built for, if
    /// it answers. A silent port takes a second.
    pub fn find_baud(mut self) -> Option<u32> {
        let (mut decoder, give_up_at) = (Decoder::default(), self.elapsed() + SEARCH_TIME);
        let call = Request { sequence: 0, opcode: Opcode::IDENTIFY, payload: &[] };
        for baud in LIKELY_BAUD.into_iter().chain(USUAL_BAUD).unique() {
            if self.port.set_baud_rate(baud).is_err() {
                continue;
            }
            self.send(&call.encode()).ok()?;
            let mut deadline = self.elapsed() + PROBE_TIME;
            while let Some(left) = deadline.checked_sub(self.elapsed()) {
                let mut bytes = Vec::new();
                self.receive(&mut bytes, left).ok()?;
                if !bytes.is_empty() {
                    deadline = give_up_at.min(self.elapsed() + 10 * PROBE_TIME);
                }
                for received in bytes.into_iter().filter_map(|byte| decoder.push(byte)) {
                    if let Received::Reply(reply) = received
                        && reply.sequence == call.sequence
                    {
                        return Some(Identity::decode(&reply.payload)?.baud);
                    }
                }
            }
        }
        None
    }
}

/// Closing would otherwise wait up to half a minute for a wedged bridge to take the last bytes.
impl Drop for SerialPort {
    fn drop(&mut self) {
        let _ = self.port.clear(ClearBuffer::Output);
    }
}

/// Tells absent, forbidden and busy apart, and says what to do about each.
fn explain(cause: &serialport::Error) -> String {
    use serialport::ErrorKind::{Io, NoDevice};
    match cause.kind() {
        Io(io::ErrorKind::NotFound) => {
            "there is no such port; `permafrost devices` lists the attached boards".into()
        }
        Io(io::ErrorKind::PermissionDenied) => {
            "permission is denied; `permafrost doctor` shows how to get it".into()
        }
        NoDevice if cfg!(unix) => "it is busy; close the other program that has it open".into(),
        _ => format!("{cause}; check that it is a serial port, and that nothing else has it open"),
    }
}

/// Has the FTDI driver hand over a short reply after 1 ms instead of 16. It needs no privilege.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn lower_latency(port: &NativePort) -> rustix::io::Result<()> {
    use std::os::fd::{AsRawFd, BorrowedFd};

    use rustix::ioctl::{Updater, ioctl};

    /// Room for the kernel's `serial_struct`, which begins with five `int`s.
    #[repr(C, align(8))]
    struct Settings([i32; 32]);
    const FLAGS: usize = 4;
    const ASYNC_LOW_LATENCY: i32 = 1 << 13;

    let mut settings = Settings([0; 32]);
    // SAFETY: the descriptor is open, and `settings` is larger than what either call touches.
    unsafe {
        let port = BorrowedFd::borrow_raw(port.as_raw_fd());
        ioctl(port, Updater::<{ libc::TIOCGSERIAL as _ }, _>::new(&mut settings))?;
        settings.0[FLAGS] |= ASYNC_LOW_LATENCY;
        ioctl(port, Updater::<{ libc::TIOCSSERIAL as _ }, _>::new(&mut settings))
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
            Err(e) if matches!(e.kind(), io::ErrorKind::TimedOut | io::ErrorKind::Interrupted) => {}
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
