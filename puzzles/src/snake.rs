//! The snake: `a + 13b/c + d + 12e - f - 11 + gh/i - 10 = target`, over the digits 1 to 9.

use std::fmt;

use crate::arrange::Arrangements;

/// The digits, each of which is used once.
pub const DIGITS: [u8; 9] = [1, 2, 3, 4, 5, 6, 7, 8, 9];
/// The target of the puzzle as it was first set.
pub const CLASSIC_TARGET: i64 = 66;
/// The factor of `b/c`.
pub const FACTOR_OF_B: u8 = 13;
/// The factor of `e`.
pub const FACTOR_OF_E: u8 = 12;
/// What the two constants take away.
pub const CONSTANTS: i64 = 11 + 10;

/// The values of a to i: each of the digits 1 to 9 once. It displays as `126478359`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Snake([u8; 9]);

impl Snake {
    /// The snake with these values of a to i, if they are the digits 1 to 9.
    pub fn new(digits: [u8; 9]) -> Option<Snake> {
        let complete = DIGITS.iter().all(|digit| digits.contains(digit));
        complete.then_some(Snake(digits))
    }

    /// The values of a to i.
    pub fn digits(self) -> [u8; 9] {
        self.0
    }

    /// What the left side comes to, if that is a whole number.
    pub fn value(self) -> Option<i64> {
        let [a, b, c, d, e, f, g, h, i] = self.0;
        Some(fractions([b, c, g, h, i])? + other_terms([a, d, e, f]))
    }
}

impl fmt::Display for Snake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|digit| write!(f, "{digit}"))
    }
}

/// A division by a digit, rounded to a whole number. The gateware's tables are made of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quotient {
    /// The result.
    pub whole: u32,
    /// Which fraction the rounding gained or lost: its place among the 28 that digits can leave.
    pub rounding: u32,
}

impl Quotient {
    /// Rounds down. `None` unless the divisor is a digit.
    pub fn down(dividend: u32, divisor: u32) -> Option<Quotient> {
        let rounding = fraction_number(dividend.checked_rem(divisor)?, divisor)?;
        let whole = dividend / divisor;
        Some(Quotient { whole, rounding })
    }

    /// Rounds up. `None` unless the divisor is a digit.
    pub fn up(dividend: u32, divisor: u32) -> Option<Quotient> {
        let excess = dividend.checked_next_multiple_of(divisor)? - dividend;
        let rounding = fraction_number(excess, divisor)?;
        let whole = dividend.div_ceil(divisor);
        Some(Quotient { whole, rounding })
    }
}

/// The place of `above/below` among the reduced proper fractions with a digit for denominator.
fn fraction_number(above: u32, below: u32) -> Option<u32> {
    if !DIGITS.map(u32::from).contains(&below) {
        return None;
    }
    let denominators = DIGITS.map(u32::from).into_iter();
    let fractions = denominators.flat_map(|d| (0..d).map(move |n| (n, d)));
    let mut reduced = fractions.filter(|&(n, d)| (2..=d).all(|k| n % k != 0 || d % k != 0));
    let place = reduced.position(|(n, d)| n * below == above * d)?;
    Some(place as u32)
}

/// Every snake that comes to `target`, in ascending order, found on the CPU.
pub fn solve(target: i64) -> Vec<Snake> {
    let mut solutions = Vec::new();
    let mut choices = Arrangements::permutations(DIGITS, 5);
    while let Some(choice) = choices.advance() {
        let [b, c, g, h, i] = std::array::from_fn(|k| choice.chosen[k]);
        let Some(whole) = fractions([b, c, g, h, i]) else {
            continue;
        };
        let mut rests = Arrangements::permutations(choice.remnant, 4);
        while let Some(rest) = rests.advance() {
            let [a, d, e, f] = std::array::from_fn(|k| *rest.chosen[k]);
            if whole + other_terms([a, d, e, f]) == target {
                solutions.push(Snake([a, b, c, d, e, f, g, h, i]));
            }
        }
    }
    solutions.sort();
    solutions
}

/// `13b/c + gh/i`, if that is a whole number.
fn fractions(digits: [u8; 5]) -> Option<i64> {
    let [b, c, g, h, i] = digits.map(i64::from);
    let numerator = i64::from(FACTOR_OF_B) * b * i + g * h * c;
    (numerator % (c * i) == 0).then(|| numerator / (c * i))
}

fn other_terms(digits: [u8; 4]) -> i64 {
    let [a, d, e, f] = digits.map(i64::from);
    a + d + i64::from(FACTOR_OF_E) * e - f - CONSTANTS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sixty_six_has_136_solutions() {
        let solutions: Vec<_> = solve(CLASSIC_TARGET).iter().map(Snake::to_string).collect();
        assert_eq!(solutions.len(), 136);
        assert_eq!(solutions[0], "126478359");
        // 104/3 + 12/9 is 36, which floating point misses.
        assert!(solutions.contains(&"183745269".to_owned()));
    }

    #[test]
    fn a_snake_needs_every_digit_and_may_have_no_whole_value() {
        assert_eq!(Snake::new([1, 1, 3, 4, 5, 6, 7, 8, 9]), None);
        assert_eq!(Snake::new(DIGITS).unwrap().value(), None);
    }
}
