//! Reading a line as people write it.

use std::str::FromStr;

use super::{Line, LineError};
use crate::notation::is_spacing;

impl FromStr for Line {
    type Err = LineError;

    fn from_str(text: &str) -> Result<Line, LineError> {
        let comment = [text.find('#'), text.find("//")].into_iter().flatten();
        let text = &text[..comment.min().unwrap_or(text.len())];
        let stray = |&(_, c): &(usize, char)| !c.is_ascii_digit() && !is_separator(c);
        if let Some((index, found)) = text.chars().enumerate().find(stray) {
            let column = index + 1;
            return Err(LineError::Unexpected { column, found });
        }
        let mut words: Vec<_> = text.split(is_separator).filter(|w| !w.is_empty()).collect();
        if let [digits] = words[..] {
            words = digits.split_inclusive(|_| true).collect();
        }
        let numbers = words.iter().map(|word| {
            word.parse().map_err(|_| LineError::OutOfRange {
                number: format!("{word:.20}"),
                length: words.len(),
            })
        });
        Line::new(&numbers.collect::<Result<Vec<u8>, _>>()?)
    }
}

/// Spreadsheets and programming languages put these between and around numbers.
fn is_separator(c: char) -> bool {
    is_spacing(c) || ",;|[](){}\"'".contains(c)
}
