//! The files that cubers bring: lists, tables, and the exports of csTimer and TNoodle.

mod exports;
mod line;
mod list;
mod table;

use std::path::Path;

use anyhow::Result;
use permafrost_puzzles::cube::{CubeParser, Held};

use crate::cli::batch::{self, Answers, Entry};
use crate::cli::failure::bad_input;
use crate::cli::input::Input;
use crate::cli::output::Output;

/// Tells the kind of file from its contents, and hands its cubes to `solve` in file order.
pub fn solve<P>(
    path: &Path,
    mut parser: CubeParser,
    mut prepare: impl FnMut(Held) -> Result<P>,
    output: &mut Output,
    solve: impl FnMut(&[P], &mut Answers) -> Result<()>,
) -> Result<()> {
    let mut input = Input::open(path)?;
    let start = input.peek()?;
    let entries = if exports::begins(start) {
        exports::read(&input.read_to_end()?, &mut parser)
    } else if let Some(header) = table::find_header(start, parser.form()) {
        table::read(&input.read_to_end()?, &header, &mut parser)
    } else {
        return batch::solve_file(input, list::List::new(parser, prepare), output, solve);
    };
    let entries = entries.map_err(|error| error.context(input.name().to_owned()))?;
    if entries.is_empty() {
        let name = input.name();
        return Err(bad_input(format_args!("{name} has no 2x2x2 scrambles")));
    }
    let prepared = entries
        .into_iter()
        .map(|Entry { line, puzzle }| Entry { line, puzzle: puzzle.and_then(&mut prepare) });
    batch::solve_entries(prepared.collect(), output, solve)
}

#[cfg(test)]
mod tests {
    use permafrost_puzzles::cube::Form;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const PIECES: &str = r#"(1\.|E2|3\.45|R’|UUUU|Round|[:;,"@#{}\[\] \t\n\u{a0}-]|\PC){0,12}"#;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn no_file_panics(text in PIECES) {
            let parser = &mut CubeParser::default();
            for line in text.lines() {
                line::read(line, parser);
            }
            let _ = exports::read(&text, parser);

            let rows = format!("id;scramble\n{text}");
            let header = table::find_header(&rows, Form::Either).unwrap();
            let lines = 2..=rows.lines().count();
            for entry in table::read(&rows, &header, parser).unwrap() {
                prop_assert!(lines.contains(&entry.line.unwrap()));
            }
        }
    }
}
