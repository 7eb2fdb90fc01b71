//! `--calibration`, for every command that reads scans.

use std::path::PathBuf;

use anyhow::Result;
use permafrost::cube::FaceOrder;
use permafrost::scan::Scanner;

#[derive(clap::Args)]
pub struct Calibration {
    /// Learn the colours from these scans, each with its `facelets` or `scramble`
    #[arg(long, value_name = "KNOWN", requires = "file")]
    calibration: Option<PathBuf>,
}

impl Calibration {
    pub fn scanner(&self, order: FaceOrder) -> Result<Scanner> {
        let mut scanner = Scanner::new(order);
        self.calibration.iter().try_for_each(|path| scanner.learn_file(path))?;
        Ok(scanner)
    }
}
