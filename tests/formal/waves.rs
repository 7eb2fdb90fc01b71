//! Reads back the waveforms that the binary writes.

use std::fs;
use std::path::Path;

use tempfile::TempPath;
use vcd::{Command, Parser, Value};

pub fn scratch_file() -> (TempPath, String) {
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let name = path.to_str().unwrap().to_owned();
    (path, name)
}

/// Each value that a signal takes in turn. `signal` is its path, as in `top.cmd_i`.
pub fn values(file: impl AsRef<Path>, signal: &str) -> Vec<u128> {
    let text = fs::read(file).unwrap();
    let mut parser = Parser::new(&text[..]);
    let header = parser.parse_header().unwrap();
    let path: Vec<&str> = signal.split('.').collect();
    let wanted = header.find_var(&path).expect(signal).code;
    let number = |bits: &[Value]| {
        (bits.iter()).fold(0, |number, &bit| number << 1 | u128::from(bit == Value::V1))
    };
    let changes = parser.filter_map(|command| match command.unwrap() {
        Command::ChangeScalar(id, bit) if id == wanted => Some(number(&[bit])),
        Command::ChangeVector(id, bits) if id == wanted => Some(number(&bits)),
        _ => None,
    });
    changes.collect()
}
