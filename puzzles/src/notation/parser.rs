//! The grammar. Brackets are expanded as they close, so no tree is ever built.

use std::{fmt, ops::Range};

use super::{
    MAX_DEPTH, MAX_MOVES, NotationError, Refusal, Step, Vocabulary, asides, is_spacing, suffix,
};
use crate::message::is_unprintable;

type Parsed<T = ()> = Result<T, NotationError>;

pub struct Parser<'a, V: Vocabulary> {
    vocabulary: &'a V,
    text: &'a str,
    rest: &'a str,
    steps: &'a mut Vec<Step<V::Move>>,
    /// Steps that an amount of 0 took back. They count toward the limit, which so bounds the work.
    dropped: usize,
}

impl<'a, V: Vocabulary> Parser<'a, V> {
    pub fn new(vocabulary: &'a V, text: &'a str, steps: &'a mut Vec<Step<V::Move>>) -> Self {
        Parser { vocabulary, text, rest: text, steps, dropped: 0 }
    }

    pub fn run(mut self) -> Parsed {
        match self.sequence(0)? {
            None => Ok(()),
            Some(':') if !self.steps.is_empty() => self.bare_conjugate(),
            Some(c @ (',' | ':')) => Err(self.fault(format_args!(
                "`{c}` belongs inside square brackets, as in `[A{c} B]`; part moves with spaces"
            ))),
            Some(c) => Err(self.fault(format_args!("`{c}` closes nothing"))),
        }
    }

    /// Reads the rest of `A: [B, C]`, which blindfold solvers write for `[A: [B, C]]`.
    fn bare_conjugate(&mut self) -> Parsed {
        let (setup, colon) = (0..self.steps.len(), self.rest);
        let written = self.text[..self.text.len() - colon.len()].trim_matches(is_spacing);
        // They also name each case by its letters, as in `UB: [R, U]`.
        let is_name = setup.len() > 1 && written.chars().all(char::is_alphabetic);
        self.rest = colon[1..].trim_start_matches(is_spacing);
        if !is_name && self.rest.starts_with(['[', '(']) {
            self.bracket(0)?;
            let length = self.steps.len();
            if self.sequence(0)?.is_none() && self.steps.len() == length {
                return self.append_inverse(setup);
            }
        }
        self.rest = colon;
        Err(self.fault(
            "what stands before `:` may be a name or set-up moves; leave a name out, \
             and write set-up moves as `[A: B]`",
        ))
    }

    /// Reads up to the end, or up to the punctuation that ends a sequence, which it returns.
    fn sequence(&mut self, depth: usize) -> Parsed<Option<char>> {
        loop {
            self.usual_steps();
            match self.rest.chars().next() {
                Some(c) if c.is_ascii_alphanumeric() => self.step()?,
                Some(c) if c == '.' || is_spacing(c) => self.skip(c.len_utf8()),
                Some('(' | '[') => self.bracket(depth)?,
                end @ (None | Some(')' | ']' | ',' | ':')) => return Ok(end),
                Some(c) if c == '#' || self.rest.starts_with("//") => {
                    self.rest = self.rest.trim_start_matches(|c| c != '\n' && c != '\r');
                }
                Some(_) => self.step()?,
            }
        }
    }

    /// Takes as many moves like `R ` and `U2 ` as follow, which in a scramble is all but the last.
    fn usual_steps(&mut self) {
        let (mut rest, mut room) = (self.rest, self.room());
        while room > 0
            && rest.as_bytes().first().is_some_and(u8::is_ascii_uppercase)
            && let Ok((base, name)) = self.vocabulary.recognise(rest)
            && let Some((amount, ending)) = suffix::read_usual(&rest.as_bytes()[name..])
        {
            self.steps.push(Step { base, amount });
            (rest, room) = (&rest[name + ending..], room - 1);
        }
        self.rest = rest;
    }

    fn step(&mut self) -> Parsed {
        let (base, length) = match self.vocabulary.recognise(self.rest) {
            Ok(found) => found,
            Err(refusal) => return Err(self.refused(refusal)),
        };
        self.reserve(1)?;
        self.skip(length);
        let amount = self.amount()?;
        self.steps.push(Step { base, amount });

        Ok(())
    }

    fn bracket(&mut self, depth: usize) -> Parsed {
        if self.skip_length_note() {
            return Ok(());
        }
        if let Some((base, amount, after)) = asides::old_rotation(self.vocabulary, self.rest) {
            self.reserve(1)?;
            self.steps.push(Step { base, amount });
            self.rest = after;
            return self.repeat(self.steps.len() - 1);
        }
        if depth == MAX_DEPTH {
            return Err(self.fault(format_args!("brackets may nest at most {MAX_DEPTH} deep")));
        }
        let opening = self.rest;
        let (open, close) = match opening.starts_with('(') {
            true => ('(', ')'),
            false => ('[', ']'),
        };
        let start = self.steps.len();
        self.skip(1);
        let mut end = self.sequence(depth + 1)?;
        if let ('[', Some(operator @ (',' | ':'))) = (open, end) {
            let middle = self.steps.len();
            self.skip(1);
            end = self.sequence(depth + 1)?;
            let second = middle..self.steps.len();
            self.append_inverse(start..middle)?;
            if operator == ',' {
                self.append_inverse(second)?;
            }
        }
        match end {
            Some(c) if c == close => self.skip(1),
            Some(c) => return Err(self.fault(format_args!("expected `{close}`, not `{c}`"))),
            None => {
                self.rest = opening;
                return Err(self.fault(format_args!("this `{open}` is never closed")));
            }
        }
        self.repeat(start)
    }

    /// Skips the `(9f)` or `(9 htm)` that follows some sequences. On a cube `(3f)` may be a move,
    /// but not if it ends a text that has three.
    fn skip_length_note(&mut self) -> bool {
        let Some((count, after)) = asides::length_note(self.rest) else {
            return false;
        };
        let note = &self.rest[..self.rest.len() - after.len()];
        let has_unit = note.contains(char::is_alphabetic);
        let is_true = has_unit && count == self.steps.len() && after.chars().all(is_spacing);
        let is_note = is_true || !self.vocabulary.claims_digits(self.rest[1..].trim_start());
        // A bare number is a note only after the moves that it counts.
        let is_note = is_note
            && (has_unit || count == self.steps.len() && count > 0 && !note.contains([',', '/']));
        if is_note {
            self.rest = after;
        }
        is_note
    }

    /// Refuses `(R U)x3` and `(R U) x2`, where `x` may be a repeat or the rotation.
    fn refuse_repeat_sign(&mut self) -> Parsed {
        let next = self.rest.trim_start_matches([' ', '\t', '\u{a0}']);
        let has_x = self.vocabulary.recognise("x").is_ok();
        let is_move = !next.is_empty() && self.vocabulary.recognise(next).is_ok();
        match asides::repeat_count(next) {
            Some(count) if has_x || !is_move => {
                self.rest = next;
                let rotation = ["nothing", "`x`", "`x2'`", "`x'`"][count % 4];
                Err(match is_move {
                    true => self.fault(format_args!(
                        "this is ambiguous: for a repeat write `(R U){count}`, and for the rotation {rotation}"
                    )),
                    false => self.fault(format_args!("write a repeat as `(R U){count}`")),
                })
            }
            _ => Ok(()),
        }
    }

    /// Applies the amount after a bracket to the steps from `start` on.
    fn repeat(&mut self, start: usize) -> Parsed {
        self.refuse_repeat_sign()?;
        let amount = self.amount()?;
        let length = self.steps.len() - start;
        if amount == 0 || length == 0 {
            self.dropped += length;
            self.steps.truncate(start);
            return Ok(());
        }
        if amount < 0 {
            invert(&mut self.steps[start..]);
        }
        let copies = amount.unsigned_abs() as usize - 1;
        self.reserve(length.saturating_mul(copies))?;
        for _ in 0..copies {
            self.steps.extend_from_within(start..start + length);
        }
        Ok(())
    }

    fn append_inverse(&mut self, range: Range<usize>) -> Parsed {
        self.reserve(range.len())?;
        let end = self.steps.len();
        self.steps.extend_from_within(range);
        invert(&mut self.steps[end..]);
        Ok(())
    }

    fn amount(&mut self) -> Parsed<i32> {
        let (amount, length) =
            suffix::read(self.vocabulary, self.rest).map_err(|reason| self.fault(reason))?;
        self.skip(length);
        Ok(amount)
    }

    fn room(&self) -> usize {
        MAX_MOVES - self.steps.len() - self.dropped
    }

    fn reserve(&self, more: usize) -> Parsed {
        if more > self.room() {
            return Err(self.fault(format_args!(
                "this expands to more than {MAX_MOVES} moves, which is the limit"
            )));
        }
        Ok(())
    }

    fn skip(&mut self, bytes: usize) {
        self.rest = &self.rest[bytes..];
    }

    #[cold]
    fn refused(&self, refusal: Refusal) -> NotationError {
        const SHOWN: usize = 20;
        if let Refusal::Because(reason) = refusal {
            return self.fault(reason);
        }
        let word = self.rest.chars().take_while(|c| c.is_alphanumeric());
        let word: String = word.take(SHOWN).collect();
        match self.rest.chars().next() {
            _ if self.rest[word.len()..].starts_with("://") => {
                self.fault("this is a link; give the moves themselves")
            }
            Some(char::REPLACEMENT_CHARACTER) => {
                self.fault("this character could not be decoded; save the text as UTF-8")
            }
            Some(c) if is_unprintable(c) => self.fault(format_args!("unexpected {c:?}")),
            Some(c) if word.is_empty() => self.fault(format_args!("unexpected `{c}`")),
            _ => self.fault(format_args!("`{word}` is not a move")),
        }
    }

    #[cold]
    fn fault(&self, reason: impl fmt::Display) -> NotationError {
        NotationError::at(self.text, self.text.len() - self.rest.len(), reason)
    }
}

fn invert<M>(steps: &mut [Step<M>]) {
    steps.reverse();
    for step in steps {
        step.amount = -step.amount;
    }
}
