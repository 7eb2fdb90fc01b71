//! The grammar of conditions, from the loosest binding to the tightest.

use std::fmt;

use super::formula::{Claim, Term};
use super::number::Number;
use super::number::Operator::{self, Add, Divide, Modulo, Multiply, Power, Subtract};
use super::token::{Token, token};
use crate::notation::{MAX_DEPTH, NotationError, is_spacing};

type Parsed<T> = Result<T, NotationError>;

/// Brackets may hold either, so which one is known only once they have been read.
enum Node {
    Term(Term),
    Claim(Claim),
}

struct Parser<'a> {
    text: &'a str,
    /// What is still to be read. It never starts with a space.
    rest: &'a str,
    letters: usize,
    depth: usize,
}

/// The claim that `text` makes about the first `letters` letters.
pub fn parse(text: &str, letters: usize) -> Parsed<Claim> {
    let mut parser = Parser { text, rest: text.trim_start_matches(is_spacing), letters, depth: 0 };
    let node = parser.any()?;
    match parser.rest {
        "" => parser.as_claim(node),
        _ => Err(parser.expected("an operator")),
    }
}

impl<'a> Parser<'a> {
    fn any(&mut self) -> Parsed<Node> {
        self.joined(Token::Or, Self::all, Claim::Any)
    }

    fn all(&mut self) -> Parsed<Node> {
        self.joined(Token::And, Self::comparison, Claim::All)
    }

    fn joined(
        &mut self,
        word: Token,
        part: fn(&mut Self) -> Parsed<Node>,
        join: fn(Vec<Claim>) -> Claim,
    ) -> Parsed<Node> {
        let first = part(self)?;
        if self.peek() != Some(word) {
            return Ok(first);
        }
        let mut claims = vec![self.as_claim(first)?];
        while self.accept(word) {
            let next = part(self)?;
            claims.push(self.as_claim(next)?);
        }
        Ok(Node::Claim(join(claims)))
    }

    /// `a < b < c` is `a < b and b < c`.
    fn comparison(&mut self) -> Parsed<Node> {
        let mut left = self.sum()?;
        let mut claims = Vec::new();
        while let Some(Token::Relation(relation)) = self.peek() {
            let first = self.as_term(left)?;
            self.skip();
            let second = self.term(Self::sum)?;
            left = Node::Term(second.clone());
            claims.push(Claim::Compare(first, relation, second));
        }
        match claims.is_empty() {
            true => Ok(left),
            false => Ok(Node::Claim(Claim::All(claims))),
        }
    }

    fn sum(&mut self) -> Parsed<Node> {
        let first = self.product()?;
        let mut rest = Vec::new();
        while let Some(Token::Operator(operator @ (Add | Subtract))) = self.peek() {
            self.skip();
            rest.push((operator, self.term(Self::product)?));
        }
        self.chain(first, rest)
    }

    fn product(&mut self) -> Parsed<Node> {
        let first = self.signed()?;
        let mut rest = Vec::new();
        loop {
            let operator = match self.peek() {
                Some(Token::Operator(operator @ (Multiply | Divide | Modulo))) => {
                    self.skip();
                    operator
                }
                Some(Token::Letter(_) | Token::Open) => match rest.last() {
                    Some((Divide | Modulo, _)) => {
                        return Err(self.fault("`a/bc` is ambiguous; write `a/(bc)` or `a/b*c`"));
                    }
                    _ => Multiply,
                },
                _ => return self.chain(first, rest),
            };
            rest.push((operator, self.term(Self::signed)?));
        }
    }

    fn signed(&mut self) -> Parsed<Node> {
        let Some(Token::Operator(sign @ (Add | Subtract))) = self.peek() else {
            return self.power();
        };
        self.skip();
        let size = self.term(|parser| parser.nested(Self::signed))?;
        self.chain(Node::Term(Term::Constant(Number::ZERO)), vec![(sign, size)])
    }

    fn power(&mut self) -> Parsed<Node> {
        let base = self.atom()?;
        if !self.accept(Token::Operator(Power)) {
            return Ok(base);
        }
        let exponent = self.term(|parser| parser.nested(Self::signed))?;
        self.chain(base, vec![(Power, exponent)])
    }

    fn atom(&mut self) -> Parsed<Node> {
        let term = match self.peek() {
            Some(Token::Digits(digits)) => Number::parse(digits)
                .map(Term::Constant)
                .ok_or_else(|| self.fault("this number is malformed or too long"))?,
            Some(Token::Letter(letter)) => self.letter(letter)?,
            Some(Token::Open) => return self.bracket(),
            _ => return Err(self.expected("a number, a letter or `(`")),
        };
        self.skip();
        Ok(Node::Term(term))
    }

    fn bracket(&mut self) -> Parsed<Node> {
        self.skip();
        let inside = self.nested(Self::any)?;
        match self.accept(Token::Close) {
            true => Ok(inside),
            false => Err(self.expected("`)`")),
        }
    }

    fn letter(&self, letter: char) -> Parsed<Term> {
        let position = letter as usize - 'a' as usize;
        if position < self.letters {
            return Ok(Term::Letter(position));
        }
        Err(self.fault(format_args!(
            "`{letter}` stands for chosen item {}, but each arrangement takes {}",
            position + 1,
            self.letters
        )))
    }

    fn nested(&mut self, rule: fn(&mut Self) -> Parsed<Node>) -> Parsed<Node> {
        if self.depth == MAX_DEPTH {
            return Err(self.fault(format_args!("a condition may nest at most {MAX_DEPTH} deep")));
        }
        self.depth += 1;
        let node = rule(self)?;
        self.depth -= 1;
        Ok(node)
    }

    fn chain(&self, first: Node, rest: Vec<(Operator, Term)>) -> Parsed<Node> {
        if rest.is_empty() {
            return Ok(first);
        }
        let first = Box::new(self.as_term(first)?);
        Ok(Node::Term(Term::Chain(first, rest)))
    }

    fn term(&mut self, rule: fn(&mut Self) -> Parsed<Node>) -> Parsed<Term> {
        let node = rule(self)?;
        self.as_term(node)
    }

    fn as_term(&self, node: Node) -> Parsed<Term> {
        match node {
            Node::Term(term) => Ok(term),
            Node::Claim(_) => Err(self.fault("a comparison stands where a number belongs")),
        }
    }

    fn as_claim(&self, node: Node) -> Parsed<Claim> {
        match node {
            Node::Claim(claim) => Ok(claim),
            Node::Term(_) => Err(self.expected("a comparison such as `= 5`")),
        }
    }

    fn peek(&self) -> Option<Token<'a>> {
        token(&mut { self.rest }).ok()
    }

    fn skip(&mut self) {
        if token(&mut self.rest).is_ok() {
            self.rest = self.rest.trim_start_matches(is_spacing);
        }
    }

    fn accept(&mut self, wanted: Token) -> bool {
        let found = self.peek() == Some(wanted);
        if found {
            self.skip();
        }
        found
    }

    fn expected(&self, what: &str) -> NotationError {
        match self.rest.chars().next() {
            Some(c) => self.fault(format_args!("expected {what}, not {c:?}")),
            None => self.fault(format_args!("expected {what} at the end")),
        }
    }

    fn fault(&self, reason: impl fmt::Display) -> NotationError {
        NotationError::at(self.text, self.text.len() - self.rest.len(), reason)
    }
}
