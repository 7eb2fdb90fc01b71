//! What a board may be, and why some text is none.

use super::Mode;

/// The most rows, and the most columns, that a board may have.
pub const MAX_SIDE: usize = 4096;

/// Why some text is not a Lights Out puzzle. Rows and cells count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its own description")]
pub enum ParseError {
    #[error("the board is empty: write its rows with / between them, as in 110/100/000")]
    Empty,
    #[error(
        "row {row}, cell {cell}: {found:?} is not a light: write off and on as 0 1, . # or - x"
    )]
    Character { row: usize, cell: usize, found: char },
    #[error("row {row}, cell {cell}: {found:?} mixes digits with symbols: write 0 1, . # or - x")]
    Mixed { row: usize, cell: usize, found: char },
    #[error("row {row}, cell {cell} is empty: write 0 for a light that is off")]
    EmptyCell { row: usize, cell: usize },
    #[error("rows must be equally long, but row 1 has {expected} cells and row {row} has {found}")]
    Ragged { row: usize, found: usize, expected: usize },
    #[error("a board has 1 to {MAX_SIDE} rows and 1 to {MAX_SIDE} columns, as in 5x5")]
    Size,
    #[error("the modes are classic and row-column")]
    Mode,
    #[error(
        "this is a Flip random seed, which only Flip's own generator can expand: \
         use the game ID, from Game > Specific, which has a colon in place of the #"
    )]
    FlipSeed,
    #[error("a Flip ID may have at most {most} cells")]
    FlipSize { most: usize },
    #[error("the Flip ID has no comma: it should read WxH:MATRIX,GRID")]
    FlipComma,
    #[error("the Flip ID's {part} holds {found:?}, which is not a hexadecimal digit")]
    FlipDigit { part: &'static str, found: char },
    #[error(
        "the Flip ID's {part} has {found} digits where its size needs {expected}: copy it whole"
    )]
    FlipLength { part: &'static str, found: usize, expected: usize },
    #[error("the Flip ID has rules of its own, which are not {0}: leave the mode out")]
    FlipMode(Mode),
    #[error("these brackets do not hold one board: write a list of rows, as in [[1,1,0],[1,0,0]]")]
    Brackets,
}
