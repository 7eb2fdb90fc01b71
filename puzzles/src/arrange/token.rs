//! The words and signs of a condition.

use std::cmp::Ordering::{Equal, Greater, Less};

use winnow::combinator::alt;
use winnow::token::{one_of, take_while};
use winnow::{Parser, Result};

use super::formula::Relation;
use super::number::Operator;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Digits(&'a str),
    Letter(char),
    Operator(Operator),
    Relation(Relation),
    And,
    Or,
    Open,
    Close,
}

/// Takes the token that starts `text`.
pub fn token<'a>(text: &mut &'a str) -> Result<Token<'a>> {
    let letter = one_of(|c: char| c.is_ascii_alphabetic());
    alt((
        take_while(1.., ('0'..='9', '.')).map(Token::Digits),
        alt(("and", "AND", "&&", ",", ";")).value(Token::And),
        alt(("or", "OR", "||")).value(Token::Or),
        letter.map(|c: char| Token::Letter(c.to_ascii_lowercase())),
        relation.map(Token::Relation),
        operator.map(Token::Operator),
        '('.value(Token::Open),
        ')'.value(Token::Close),
    ))
    .parse_next(text)
}

fn relation(text: &mut &str) -> Result<Relation> {
    alt((
        alt(("==", "=")).value(&[Equal][..]),
        alt(("!=", "<>", "≠")).value(&[Less, Greater][..]),
        alt(("<=", "≤")).value(&[Less, Equal][..]),
        alt((">=", "≥")).value(&[Greater, Equal][..]),
        "<".value(&[Less][..]),
        ">".value(&[Greater][..]),
    ))
    .parse_next(text)
}

fn operator(text: &mut &str) -> Result<Operator> {
    alt((
        alt(("^", "**")).value(Operator::Power),
        '+'.value(Operator::Add),
        one_of(['-', '−', '–']).value(Operator::Subtract),
        one_of(['*', '×', '·']).value(Operator::Multiply),
        one_of(['/', '÷', ':']).value(Operator::Divide),
        '%'.value(Operator::Modulo),
    ))
    .parse_next(text)
}
