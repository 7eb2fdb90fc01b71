//! From a camera's or a colour sensor's readings to a cube.
//!
//! ```
//! use permafrost::scan::Scanner;
//!
//! let paints = [[230, 230, 230], [170, 30, 30], [20, 140, 70], [220, 210, 40], [230, 110, 20], [20, 60, 160]];
//! let rgb: Vec<[u8; 3]> = paints.into_iter().flat_map(|paint| [paint; 4]).collect();
//! assert_eq!(Scanner::default().resolve(&rgb)?.facelets, "UUUURRRRFFFFDDDDLLLLBBBB");
//! # Ok::<(), permafrost::Error>(())
//! ```

use std::path::Path;
use std::slice;

use itertools::Itertools;
pub use permafrost_puzzles::colours::Resolved;
use permafrost_puzzles::colours::{Calibration, Rgb, Scan};
use permafrost_puzzles::message::quote;
use permafrost_puzzles::model::{self, FaceOrder};
use serde_json::Value;

use crate::Error;
use crate::input::{about, read_text, without_comments};

/// The order in which rubiks-color-resolver numbers the faces.
const RESOLVER_ORDER: &str = "ULFRBD";

/// Turns the 54 readings of a 3x3x3, or the 24 of a 2x2x2, into the likeliest possible cube.
#[derive(Clone, Debug, Default)]
pub struct Scanner {
    order: FaceOrder,
    calibration: Calibration,
}

impl Scanner {
    /// A scanner for readings whose faces come in this order.
    pub fn new(order: FaceOrder) -> Scanner {
        Scanner { order, calibration: Calibration::default() }
    }

    /// Learns a robot's colours from a scan of a known cube, given as its stickers or its scramble.
    pub fn learn(&mut self, rgb: &[[u8; 3]], cube: &str) -> Result<(), Error> {
        let scan = Scan::new(rgb, self.order)?;
        Ok(self.calibration.learn(&scan, &self.stickers_of(&scan, cube)?)?)
    }

    /// Learns from a file of JSON scans, each with `rgb` and with `facelets` or `scramble`.
    pub fn learn_file(&mut self, path: &Path) -> Result<(), Error> {
        let (text, name) = (without_comments(read_text(path)?), quote(&path.to_string_lossy()));
        let values = serde_json::Deserializer::from_str(&text).into_iter();
        let values: Vec<Value> =
            values.try_collect().map_err(|error| about(damaged(error), &name))?;
        let records =
            values.iter().flat_map(|it| it.as_array().map_or(slice::from_ref(it), Vec::as_slice));
        let mut count = 0;
        for record in records {
            count += 1;
            self.learn_record(record)
                .map_err(|error| about(error, &format!("{name}, scan {count}")))?;
        }
        (count > 0).then_some(()).ok_or_else(|| Error::bad_input(format!("{name} has no scan")))
    }

    /// The cube with these readings. If it is in doubt, the error is [`Error::NoSolution`], and
    /// [`Message::doubtful`](crate::Message::doubtful) names the stickers to read again.
    pub fn resolve(&self, rgb: &[[u8; 3]]) -> Result<Resolved, Error> {
        Scan::new(rgb, self.order)?.resolve(&self.calibration).map_err(Error::NoSolution)
    }

    /// As [`Scanner::resolve`], for JSON: a list of readings, or rubiks-color-resolver's object.
    pub(crate) fn resolve_json(&self, json: &str) -> Result<Resolved, Error> {
        let scan = self.scan(&serde_json::from_str(json).map_err(damaged)?)?;
        scan.resolve(&self.calibration).map_err(Error::NoSolution)
    }

    pub(crate) fn is_calibrated(&self) -> bool {
        !self.calibration.is_empty()
    }

    fn learn_record(&mut self, record: &Value) -> Result<(), Error> {
        let field = |name: &str| {
            let mut fields = record.as_object().into_iter().flatten();
            fields.find(|(key, _)| key.eq_ignore_ascii_case(name)).map_or(&Value::Null, |it| it.1)
        };
        let cube = ["facelets", "scramble"].into_iter().find_map(|name| field(name).as_str());
        let cube = cube.ok_or_else(|| {
            Error::bad_input("a known scan needs `facelets` or `scramble`, as one string")
        })?;
        let scan = self.scan(field("rgb"))?;
        let stickers = self.stickers_of(&scan, cube)?;
        Ok(self.calibration.learn(&scan, &stickers)?)
    }

    /// A known cube's stickers, unless its scan plainly shows another: that would spoil every scan after.
    fn stickers_of(&self, scan: &Scan, cube: &str) -> Result<String, Error> {
        let name = format!("{0}x{0}x{0}", scan.size());
        let puzzle = model::Puzzle::named(&name).expect("cubes are built in")?;
        let state = puzzle
            .read_line_in(cube, self.order)
            .map_err(|error| Error::BadInput(error.message()))?;
        let stickers = puzzle.stickers(&state).expect("it is a cube");
        match scan.resolve(&Calibration::default()) {
            Ok(Resolved { facelets, .. }) if facelets != stickers => {
                Err(Error::bad_input(format_args!(
                    "these readings show {facelets}, not the cube that is given with them; \
                 check the scramble, and the order of the readings"
                )))
            }
            _ => Ok(stickers),
        }
    }

    fn scan(&self, json: &Value) -> Result<Scan, Error> {
        let (readings, order) = match json {
            Value::Array(list) => (list.iter().collect_vec(), self.order),
            Value::Object(map) => {
                let numbered = (1..=map.len()).map(|number| &json[number.to_string()]);
                (numbered.collect(), RESOLVER_ORDER.parse().expect("it is an order"))
            }
            _ => {
                return Err(Error::bad_input(
                    "a scan needs `rgb`: a list such as [[200, 30, 25], ...]",
                ));
            }
        };
        let read = |(index, value): (usize, &Value)| {
            reading(value).ok_or_else(|| {
                Error::bad_input(format_args!(
                    "reading {} is not three numbers from 0 to 255",
                    index + 1
                ))
            })
        };
        let rgb: Vec<Rgb> = readings.into_iter().enumerate().map(read).try_collect()?;
        let scan = Scan::new(&rgb, order)?;
        match rgb.iter().flatten().all(|&channel| channel <= 1) {
            true => Err(Error::bad_input("no reading is above 1; scale them to run from 0 to 255")),
            false => Ok(scan),
        }
    }
}

/// A mean over some pixels need not be whole.
fn reading(value: &Value) -> Option<Rgb> {
    let channel =
        |it: &Value| it.as_f64().filter(|it| (0.0..=255.0).contains(it)).map(|it| it.round() as u8);
    value.as_array()?.iter().map(channel).collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn damaged(error: serde_json::Error) -> Error {
    Error::bad_input(format_args!("damaged JSON: {error}"))
}
