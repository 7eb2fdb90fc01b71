//! Exact fractions: machine integers while they fit, big integers from there on.

use std::{borrow::Cow, cmp::Ordering};

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Pow, Signed, ToPrimitive, Zero};

/// The widest numerator or denominator. Without a limit, `9^9^9` would fill the memory.
const MAX_BITS: u64 = 4096;

/// A rational number.
#[derive(Clone, Debug)]
pub struct Number(Fraction);

#[derive(Clone, Debug)]
enum Fraction {
    /// A numerator and a positive denominator. Reducing them would cost more than it saves.
    Small(i64, i64),
    Big(Box<BigRational>),
}

/// A result that exists but cannot be computed exactly, which must stop a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Inexact {
    /// A number is beyond the limit on size.
    #[error("a number overflows the limit of {MAX_BITS} bits")]
    Overflow,
    /// A root, which is seldom rational.
    #[error("an exponent is not a whole number; raise both sides to a power instead")]
    FractionalExponent,
}

/// Why an operation has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undefined {
    DivisionByZero,
    Inexact(Inexact),
}

const OVERFLOW: Undefined = Undefined::Inexact(Inexact::Overflow);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Power,
}

impl Number {
    pub(super) const ZERO: Number = Number(Fraction::Small(0, 1));

    /// Reads `12`, `-0.25` or `2/3`. Anything else, and a number beyond the limit, gives `None`.
    pub fn parse(text: &str) -> Option<Number> {
        let (sign, size) = match text.strip_prefix(['-', '−']) {
            Some(size) => (Operator::Subtract, size),
            None => (Operator::Add, text.strip_prefix('+').unwrap_or(text)),
        };
        let (above, below) = size.split_once('/').unwrap_or((size, "1"));
        let size = decimal(above)?.apply(Operator::Divide, &decimal(below)?);
        Number::ZERO.apply(sign, &size.ok()?).ok()
    }

    pub(super) fn apply(&self, operator: Operator, other: &Number) -> Result<Number, Undefined> {
        if let (&Fraction::Small(a, b), &Fraction::Small(c, d)) = (&self.0, &other.0)
            && let Some(result) = apply_small(operator, [a, b, c, d].map(i128::from))
        {
            return Ok(Number(result));
        }
        Number::from_big(apply_big(operator, &self.big(), &other.big())?)
    }

    pub(super) fn compare(&self, other: &Number) -> Ordering {
        match (&self.0, &other.0) {
            (&Fraction::Small(a, b), &Fraction::Small(c, d)) => {
                (i128::from(a) * i128::from(d)).cmp(&(i128::from(c) * i128::from(b)))
            }
            _ => self.big().cmp(&other.big()),
        }
    }

    fn big(&self) -> Cow<'_, BigRational> {
        match &self.0 {
            &Fraction::Small(a, b) => Cow::Owned(BigRational::new(a.into(), b.into())),
            Fraction::Big(big) => Cow::Borrowed(big),
        }
    }

    fn from_big(big: BigRational) -> Result<Number, Undefined> {
        match (big.numer().to_i64(), big.denom().to_i64()) {
            (Some(a), Some(b)) => Ok(Number(Fraction::Small(a, b))),
            _ if bits(&big) <= MAX_BITS => Ok(Number(Fraction::Big(Box::new(big)))),
            _ => Err(OVERFLOW),
        }
    }
}

impl Default for Number {
    fn default() -> Number {
        Number::ZERO
    }
}

fn decimal(text: &str) -> Option<Number> {
    let (whole, decimals) = text.split_once('.').unwrap_or((text, ""));
    let digits = [whole, decimals].concat();
    if digits.len() as u64 > MAX_BITS || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let scale = BigInt::from(10).pow(decimals.len());
    Number::from_big(BigRational::new(digits.parse().ok()?, scale)).ok()
}

/// `a/b` and `c/d` combined, or `None` to leave the case to big integers.
fn apply_small(operator: Operator, [a, b, c, d]: [i128; 4]) -> Option<Fraction> {
    let (above, below) = match operator {
        Operator::Add => (a * d + c * b, b * d),
        Operator::Subtract => (a * d - c * b, b * d),
        Operator::Multiply => (a * c, b * d),
        Operator::Divide if c != 0 => (a * d * c.signum(), b * c.abs()),
        Operator::Modulo if c > 0 => ((a * d).rem_euclid(c * b), b * d),
        Operator::Power if d == 1 => {
            let exponent = u32::try_from(c).ok()?;
            (a.checked_pow(exponent)?, b.checked_pow(exponent)?)
        }
        _ => return None,
    };
    Some(Fraction::Small(above.try_into().ok()?, below.try_into().ok()?))
}

fn apply_big(op: Operator, x: &BigRational, y: &BigRational) -> Result<BigRational, Undefined> {
    match op {
        Operator::Add => Ok(x + y),
        Operator::Subtract => Ok(x - y),
        Operator::Multiply => Ok(x * y),
        Operator::Divide | Operator::Modulo if y.is_zero() => Err(Undefined::DivisionByZero),
        Operator::Divide => Ok(x / y),
        Operator::Modulo => Ok(x - y * (x / y).floor()),
        Operator::Power => power(x, y),
    }
}

fn power(base: &BigRational, exponent: &BigRational) -> Result<BigRational, Undefined> {
    if !exponent.is_integer() {
        return Err(Undefined::Inexact(Inexact::FractionalExponent));
    }
    let exponent = exponent.numer();
    if base.is_zero() && exponent.is_negative() {
        return Err(Undefined::DivisionByZero);
    }
    // Powers of -1, 0 and 1 stay small, however large the exponent.
    if exponent.abs() * (bits(base) - 1) > BigInt::from(MAX_BITS) {
        return Err(OVERFLOW);
    }
    Ok(Pow::pow(base, exponent))
}

fn bits(number: &BigRational) -> u64 {
    number.numer().bits().max(number.denom().bits())
}
