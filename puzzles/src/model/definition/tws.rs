//! twsearch's `.tws` definitions and scramble files, which ksolve's `.def` files are a form of.

use std::fmt::Display;

use itertools::Itertools;

use super::pieces::{Pattern, Piece, Pieces, Set, Transformation};
use super::{Definition, MOST_MOVES, check_sets};
use crate::message::quote;
use crate::model::error::{Error, Result, at_most, malformed};
use crate::model::kind::{Entry, Given};
use crate::notation::is_spacing;

/// Commands of twsearch and ksolve that would change the answer, and that we do not implement.
const UNSUPPORTED: [&str; 8] = [
    "Ignore", "Block", "ForbiddenPairs", "ForbiddenGroups", "ParallelMoves", "MoveLimits",
    "RandomScramble", "CPOS",
];
/// What ksolve's scramble files say about how to search. No state depends on them.
const HINTS: [&str; 4] = ["Slack", "MaxDepth", "QTM", "HTM"];

/// A line that is not blank, without its comment.
struct Line<'a> {
    number: usize,
    words: Vec<&'a str>,
}

/// What a block says about one set.
#[derive(Clone, Default)]
struct Rows {
    /// Counted from 0.
    pieces: Option<Vec<usize>>,
    /// `None` stands for `?`.
    twists: Option<Vec<Option<usize>>>,
}

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let lines = text.lines().zip(1..).map(|(line, number)| {
        let content = line.split('#').next().unwrap_or_default();
        Line { number, words: content.split(is_spacing).filter(|word| !word.is_empty()).collect() }
    });
    lines.filter(|line| !line.words.is_empty())
}

pub fn definition(text: &str) -> Result<Definition> {
    let mut lines = lines(text);
    let (mut name, mut illegal) = ("Unnamed".to_owned(), Vec::new());
    let (mut sets, mut solved, mut moves, mut derived) = (Vec::new(), None, Vec::new(), Vec::new());
    while let Some(line) = lines.next() {
        match line.words[..] {
            ["Name", ..] => name = line.words[1..].join(" "),
            ["Set", name, pieces, orientations] if solved.is_none() && moves.is_empty() => {
                let (pieces, orientations) =
                    (line.number_from(pieces)?, line.number_from(orientations)?);
                sets.push(Set { name: name.into(), pieces, orientations });
                check_sets(&sets)?;
            }
            [command @ ("Solved" | "StartState")] if solved.is_none() => {
                let rows = read_rows(&line.block(&mut lines)?, &sets, command == "Solved")?;
                solved = Some(pattern(rows, &sets, sets.iter().map(Set::in_order).collect()));
            }
            [command @ ("Move" | "MoveTransformation"), name] => {
                let rows = read_rows(&line.block(&mut lines)?, &sets, command == "Move")?;
                let moved = transformation(rows, &sets, command == "Move");
                moves.push((name.into(), moved.map_err(|reason| line.fault(reason))?));
                at_most(MOST_MOVES, moves.len(), "moves")?;
            }
            ["Illegal", set, slot, _, ..] => {
                let index = sets.iter().position(|known| known.name == set);
                let index = index
                    .ok_or_else(|| line.fault(format_args!("no set is called {}", quote(set))))?;
                let slot = line.piece(slot, true)?;
                if slot >= sets[index].pieces {
                    return Err(line.fault(format_args!("{set} has no slot {}", slot + 1)));
                }
                for word in &line.words[3..] {
                    illegal.push([index, slot, line.piece(word, true)?]);
                }
            }
            ["MoveAlias", name, _] | ["MoveSequence", name, _, ..] => {
                derived.push((name.into(), line.words[2..].join(" ").replace(',', " ")));
            }
            _ => {
                let expected = "`Name`, `Set NAME PIECES ORIENTATIONS`, then one `Solved` and each `Move NAME`";
                return Err(line.unexpected(expected));
            }
        }
    }
    let solved = solved.ok_or_else(|| malformed("a .tws definition needs a `Solved` block"))?;
    Ok(Definition { name, sets, first_slot: 1, solved, moves, derived, illegal, has_rotation_name })
}

/// As in twsearch: `x`, `y` or `z`, or capitals and then a `v`.
fn has_rotation_name(name: &str) -> bool {
    let is_axis =
        |axis: &str| !axis.is_empty() && axis.chars().all(|c| c == '_' || c.is_ascii_uppercase());
    matches!(name.strip_suffix(['2', '\'']).unwrap_or(name), "x" | "y" | "z")
        || name.strip_suffix('v').is_some_and(is_axis)
}

pub fn states(pieces: &Pieces, text: &str) -> Result<Vec<Entry>> {
    let mut lines = lines(text);
    let (mut states, mut hints) = (Vec::new(), Vec::new());
    while let Some(line) = lines.next() {
        let given = match line.words[0] {
            hint if HINTS.contains(&hint) => {
                hints.push(hint);
                continue;
            }
            "ScrambleAlg" => {
                let block = line.block(&mut lines)?;
                Ok(Given::Moves(block.iter().flat_map(|line| &line.words).join(" ")))
            }
            command @ ("Scramble" | "ScrambleState" | "StartState") => {
                let rows = read_rows(&line.block(&mut lines)?, &pieces.sets, command == "Scramble");
                let pattern = rows.map(|rows| pattern(rows, &pieces.sets, pieces.solved.clone()));
                pattern.and_then(|pattern| pieces.state(&pattern)).map(Given::State)
            }
            _ => return Err(line.unexpected("`Scramble NAME` or `ScrambleAlg NAME`")),
        };
        let name = (line.words.len() > 1).then(|| quote(&line.words[1..].join(" ")));
        let skipped = hints.drain(..).unique().join(", ");
        let notice = (!skipped.is_empty())
            .then(|| format!("skipped the file's hints for ksolve: {skipped}").into());
        states.push(Entry { name, line: line.number, given, notice });
    }
    Ok(states)
}

/// Reads a block's lines: for each set that it mentions, the name, pieces and perhaps twists.
fn read_rows(block: &[Line], sets: &[Set], from_one: bool) -> Result<Vec<Rows>> {
    let mut rows = vec![Rows::default(); sets.len()];
    let mut lines = block.iter().peekable();
    let is_row = |line: &&Line| line.words[0].starts_with(|c: char| c == '?' || c.is_ascii_digit());
    while let Some(heading) = lines.next() {
        let index = sets.iter().position(|set| heading.words == [set.name.as_str()]);
        let index = index.ok_or_else(|| heading.unexpected("a set's name or `End`"))?;
        let (set, rows) = (&sets[index], &mut rows[index]);
        let line = lines.next_if(is_row).filter(|_| rows.pieces.is_none());
        let line = line.ok_or_else(|| {
            heading.fault(format_args!("{} must come once, with its pieces below", set.name))
        })?;
        rows.pieces = Some(line.row(set, |word| line.piece(word, from_one))?);
        if let Some(line) = lines.next_if(is_row) {
            rows.twists = Some(line.row(set, |word| line.twist(word, set))?);
        }
    }
    Ok(rows)
}

/// A state's twists are listed by slot. A set that is left out stays as in `default`.
fn pattern(rows: Vec<Rows>, sets: &[Set], mut default: Pattern) -> Pattern {
    for (Rows { pieces, twists }, set, slots) in itertools::izip!(rows, sets, &mut default) {
        for (slot, number) in pieces.into_iter().flatten().enumerate() {
            let twist = twists.as_ref().map_or(Some(0), |twists| twists[slot]);
            let modulus = if twist.is_some() { set.orientations } else { 1 };
            slots[slot] = Piece { number, twist: twist.unwrap_or(0), modulus };
        }
    }
    default
}

/// A `Move` lists each twist under the slot that the piece leaves, not the one that it reaches.
fn transformation(
    rows: Vec<Rows>,
    sets: &[Set],
    by_source: bool,
) -> Result<Transformation, String> {
    let moved = |(Rows { pieces, twists }, set): (Rows, &Set)| {
        let Some(sources) = pieces else {
            return Ok(set.unmoved());
        };
        set.check_permutation(&sources)?;
        let twists =
            twists.map_or(Some(vec![0; set.pieces]), |twists| twists.into_iter().collect());
        let twists = twists.ok_or("a move cannot have `?` for an orientation")?;
        let twist = |slot: usize| twists[if by_source { sources[slot] } else { slot }];
        Ok((0..set.pieces).map(|slot| (sources[slot], twist(slot))).collect())
    };
    rows.into_iter().zip(sets).map(moved).collect()
}

impl<'a> Line<'a> {
    fn fault(&self, reason: impl Display) -> Error {
        malformed(format_args!("line {}: {reason}", self.number))
    }

    fn unexpected(&self, expected: &str) -> Error {
        match self.words[0] {
            command if UNSUPPORTED.contains(&command) => {
                self.fault(format_args!("`{command}` is not supported"))
            }
            word => self.fault(format_args!("unexpected `{}`; expected {expected}", quote(word))),
        }
    }

    /// The lines after this one, up to its `End`.
    fn block(&self, lines: &mut impl Iterator<Item = Line<'a>>) -> Result<Vec<Line<'a>>> {
        let mut block = Vec::new();
        for line in lines {
            if line.words == ["End"] {
                return Ok(block);
            }
            block.push(line);
        }
        Err(self.fault(format_args!("this `{}` has no `End`", self.words[0])))
    }

    fn row<T>(&self, set: &Set, read: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
        set.check_length(self.words.len()).map_err(|reason| self.fault(reason))?;
        self.words.iter().map(|word| read(word)).collect()
    }

    fn number_from(&self, word: &str) -> Result<usize> {
        word.parse()
            .map_err(|_| self.fault(format_args!("`{}` is not a usable number", quote(word))))
    }

    fn piece(&self, word: &str, from_one: bool) -> Result<usize> {
        if word.starts_with('?') {
            return Err(self.fault(
                "`?` for a piece is not supported; give such pieces one number in `Solved`",
            ));
        }
        let number = self.number_from(word)?.checked_sub(from_one.into());
        number.ok_or_else(|| self.fault("pieces are numbered from 1 here"))
    }

    fn twist(&self, word: &str, set: &Set) -> Result<Option<usize>> {
        match word {
            "?" => Ok(None),
            _ => set
                .check_twist(self.number_from(word)?)
                .map(Some)
                .map_err(|reason| self.fault(reason)),
        }
    }
}
