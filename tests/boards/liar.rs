//! A relay in front of a served board, which changes its replies and mends their length and CRC.

use std::io::{ErrorKind, Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crc::{CRC_32_ISO_HDLC, Crc};
use serialport::{SerialPort, TTYPort};

const FLAG: u8 = 0x7e;
const ESCAPE: u8 = 0x7d;
/// After a reply's payload come its cycles, status, length and CRC.
const TRAILER: usize = 10;

pub struct Liar {
    pub port: String,
    stop: Arc<AtomicBool>,
    relay: Option<JoinHandle<()>>,
}

impl Liar {
    /// `lie` is given the payload of each reply.
    pub fn before(board: &str, baud: u32, lie: impl Fn(&mut Vec<u8>) + Send + 'static) -> Liar {
        let (mut host, far_end) = TTYPort::pair().unwrap();
        let patience = Duration::from_millis(2);
        host.set_timeout(patience).unwrap();
        let mut board = serialport::new(board, baud).timeout(patience).open_native().unwrap();
        let (port, stop) = (far_end.name().unwrap(), Arc::new(AtomicBool::new(false)));
        let stopped = stop.clone();
        let relay = thread::spawn(move || {
            let (_open, mut frame, mut escaped) = (far_end, Vec::new(), false);
            while !stopped.load(Relaxed) {
                board.write_all(&arrived(&mut host)).unwrap();
                for byte in arrived(&mut board) {
                    // A frame is held back until its end, so heartbeats keep the host waiting.
                    host.write_all(&[ESCAPE; 2]).unwrap();
                    match (byte, std::mem::take(&mut escaped)) {
                        (ESCAPE, false) => escaped = true,
                        (ESCAPE, true) => {}
                        (FLAG, _) => {
                            host.write_all(&forged(std::mem::take(&mut frame), &lie)).unwrap()
                        }
                        (_, is_escaped) => frame.push(byte ^ if is_escaped { 0x20 } else { 0 }),
                    }
                }
            }
        });
        Liar { port, stop, relay: Some(relay) }
    }
}

impl Drop for Liar {
    fn drop(&mut self) {
        self.stop.store(true, Relaxed);
        let _ = self.relay.take().map(JoinHandle::join);
    }
}

fn arrived(port: &mut TTYPort) -> Vec<u8> {
    let mut bytes = [0; 256];
    match port.read(&mut bytes) {
        Err(error) if error.kind() == ErrorKind::TimedOut => Vec::new(),
        count => bytes[..count.unwrap()].to_vec(),
    }
}

fn forged(frame: Vec<u8>, lie: impl Fn(&mut Vec<u8>)) -> Vec<u8> {
    let Some(end) = frame.len().checked_sub(TRAILER).filter(|&end| end > 0) else {
        return vec![FLAG];
    };
    let mut payload = frame[1..end].to_vec();
    lie(&mut payload);
    let length = frame[end + 5].wrapping_add((payload.len() + 1).wrapping_sub(end) as u8);
    let mut frame = [&frame[..1], &payload, &frame[end..end + 5], &[length]].concat();
    frame.extend(Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(&frame).to_le_bytes());
    let escape =
        |byte| if [FLAG, ESCAPE].contains(&byte) { vec![ESCAPE, byte ^ 0x20] } else { vec![byte] };
    frame.into_iter().flat_map(escape).chain([FLAG]).collect()
}
