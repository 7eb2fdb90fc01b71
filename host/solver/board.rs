//! Finding a board by its name or its file.

use std::path::Path;

use itertools::Itertools;
use permafrost_hdl::board::{BOARDS, Board};
use permafrost_puzzles::message::quote;

use crate::error::Error;
use crate::input::read_text;

/// Board files and constraints are far smaller. Whatever is larger was named by mistake.
const MAX_BYTES: u64 = 1 << 20;

pub fn open(name: &str) -> Result<&'static Board, Error> {
    if let Some(board) = Board::named(name) {
        return Ok(board);
    }
    let path = Path::new(name);
    if path.extension().is_none() && path.components().count() < 2 && !path.is_file() {
        let (name, known) = (quote(name), BOARDS.iter().map(|board| board.name).join(", "));
        let cause = format!("there is no board `{name}`; give a board file, or one of {known}");
        return Err(Error::bad_input(cause));
    }
    let text = read(path).map_err(Error::bad_input)?;
    let board = Board::parse(text.leak(), |pcf| read(&path.with_file_name("").join(pcf)));
    let board = board.map_err(|fault| Error::bad_input(format!("{}: {fault}", path.display())))?;
    Ok(Box::leak(Box::new(board)))
}

fn read(path: &Path) -> Result<String, String> {
    match path.metadata() {
        Ok(file) if !file.is_file() || file.len() > MAX_BYTES => {
            Err(format!("{} is not a text file of at most 1 MiB", path.display()))
        }
        Ok(_) => read_text(path).map_err(|error| error.to_string()),
        Err(cause) => Err(format!("cannot read {}: {cause}", path.display())),
    }
}
