//! Game IDs of Simon Tatham's Flip: `WxH:MATRIX,GRID`, in hexadecimal with the high bit first.

use super::{Grid, MAX_SIDE, Mode, ParseError, Rules, Size, ToggleMatrix};

/// Whether `text` starts as a Flip game ID or seed does, such as `5x5:` or `5x5c#`.
pub fn looks_like_flip_id(text: &str) -> bool {
    split(text).is_some()
}

/// Width and height, the mark after them, and the rest.
fn split(text: &str) -> Option<(&str, char, &str)> {
    let text = text.trim_matches(|c: char| c.is_whitespace() || "\"\u{feff}".contains(c));
    let (parameters, rest) = text.split_at(text.find([':', '#'])?);
    let size = parameters.trim_end_matches(['c', 'r', 'C', 'R']);
    let (width, height) = size.split_once(['x', 'X'])?;
    let is_number = |side: &str| !side.is_empty() && side.bytes().all(|b| b.is_ascii_digit());
    (is_number(width) && is_number(height)).then(|| (size, rest.as_bytes()[0].into(), &rest[1..]))
}

pub fn parse(text: &str, asked: Option<Mode>) -> Result<(Grid, Rules), ParseError> {
    let Some((size, ':', description)) = split(text) else {
        return Err(ParseError::FlipSeed);
    };
    let size = size.parse::<Size>()?.transposed();
    let cells = size.cells();
    let square = Size::new(cells, cells).map_err(|_| ParseError::FlipSize { most: MAX_SIDE })?;
    let (matrix, grid) = description.split_once(',').ok_or(ParseError::FlipComma)?;
    let matrix = ToggleMatrix { toggles: unpack(matrix, square, "matrix")? };
    let lights = unpack(grid, size, "grid")?;
    let follows = |mode: &Mode| matrix.follows(*mode, size);
    let rules = match asked {
        Some(mode) if follows(&mode) => Rules::Mode(mode),
        Some(mode) => return Err(ParseError::FlipMode(mode)),
        None => match Mode::ALL.into_iter().find(follows) {
            Some(mode) => Rules::Mode(mode),
            None => Rules::Matrix(matrix),
        },
    };
    Ok((lights, rules))
}

fn unpack(hex: &str, size: Size, part: &'static str) -> Result<Grid, ParseError> {
    let digit = |found: char| found.to_digit(16).ok_or(ParseError::FlipDigit { part, found });
    let digits: Vec<u32> = hex.trim().chars().map(digit).collect::<Result<_, _>>()?;
    let (found, expected) = (digits.len(), size.cells().div_ceil(4));
    if found != expected {
        return Err(ParseError::FlipLength { part, found, expected });
    }
    Ok(Grid::from_fn(size, |row, column| {
        let bit = row * size.columns() + column;
        digits[bit / 4] & (8 >> (bit % 4)) != 0
    }))
}
