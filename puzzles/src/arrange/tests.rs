use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Arrangements, Conditions, Inexact};

type Split = (Vec<usize>, Vec<usize>);

fn collect(mut arrangements: Arrangements<usize>) -> Vec<Split> {
    let mut all: Vec<Split> = Vec::new();
    while let Some(next) = arrangements.advance() {
        let before = all.last().map_or(&[][..], |(chosen, _)| chosen);
        let same = before.iter().zip(next.chosen).take_while(|(a, b)| a == b);
        assert_eq!(next.unchanged, same.count());
        all.push((next.chosen.to_vec(), next.remnant.to_vec()));
    }
    assert_eq!(arrangements.advance(), None);
    all
}

#[test]
fn order_and_remnants_agree_with_itertools() {
    for (length, take) in (0..=6).cartesian_product(0..=7) {
        let split = |chosen: Vec<usize>| {
            let remnant = (0..length).filter(|item| !chosen.contains(item)).collect();
            (chosen, remnant)
        };
        assert_eq!(
            collect(Arrangements::permutations(0..length, take)),
            (0..length).permutations(take).map(split).collect_vec()
        );
        assert_eq!(
            collect(Arrangements::combinations(0..length, take)),
            (0..length).combinations(take).map(split).collect_vec()
        );
    }
}

#[test]
fn pruning_leaves_the_first_arrangement_of_each_prefix() {
    let kinds = [Arrangements::permutations, Arrangements::combinations];
    for (start, prefix) in kinds.into_iter().cartesian_product(0..=4) {
        let all = collect(start(0..7, 4)).into_iter();
        let expected = all.unique_by(|(chosen, _)| chosen[..prefix].to_vec());
        let mut arrangements = start(0..7, 4);
        for (chosen, remnant) in expected {
            let next = arrangements.advance().unwrap();
            assert_eq!((next.chosen, next.remnant), (&chosen[..], &remnant[..]));
            arrangements.prune(prefix);
        }
        assert_eq!(arrangements.advance(), None);
    }
}

/// How many permutations satisfy the condition, and how many were looked at.
fn search(items: &str, take: usize, condition: &str) -> Result<(usize, usize), Inexact> {
    let items = Vec::from_iter(items.split(' '));
    let mut conditions = Conditions::new(&items, take).unwrap();
    conditions.add(condition).unwrap();
    let mut arrangements = Arrangements::permutations(0..items.len(), take);
    let (mut found, mut visited) = (0, 0);
    while let Some(next) = arrangements.advance() {
        visited += 1;
        match conditions.failing_prefix(&next)? {
            Some(prefix) => arrangements.prune(prefix),
            None => found += 1,
        }
    }
    Ok((found, visited))
}

fn holds(condition: &str) -> Result<bool, Inexact> {
    search("0", 0, condition).map(|(found, _)| found == 1)
}

fn refusal(condition: &str) -> String {
    Conditions::new(&[], 3).unwrap().add(condition).unwrap_err().to_string()
}

#[test]
fn arithmetic_is_exact_and_follows_school_rules() {
    for truth in [
        "0.1 + 0.2 = 0.3",
        "1/3 + 1/6 == 1/2",
        "2 + 3 * 4 = 14",
        "8 - 3 - 2 = 3 and 8 / 4 / 2 = 1",
        "-2^2 = -4, 2^3^2 = 512; 2**-2 = .25",
        "2(3 + 4) = 14",
        "-7 % 3 = 2 && 7 % -3 = -2 && 7/2 % 1 = 1/2",
        "1 / -2 < 0",
        "6 ÷ 4 × 2 − 1 ≥ 2",
        "1 < 2 <= 2 != 3",
        "1 = 1 or 1 = 2 and 1 = 3",
        "9223372036854775807 + 1 = 2^63",
        "-9223372036854775808 / -1 = 2^63",
        "2^200 + 1 > 2^200",
        "(-1)^(10^30 + 1) = -1",
    ] {
        assert_eq!(holds(truth), Ok(true), "{truth}");
    }
    for lie in ["1 < 3 < 2", "(1 = 1 or 1 = 2) and 1 = 3", "2^64 = 0"] {
        assert_eq!(holds(lie), Ok(false), "{lie}");
    }
}

#[test]
fn division_by_zero_rejects_only_that_candidate() {
    assert_eq!(search("0 1 2", 2, "a/b != 7"), Ok((4, 6)));
    assert_eq!(search("0 1 2", 2, "b = 0 or a/b = 2"), Ok((3, 6)));
    assert_eq!(holds("1 % 0 = 0"), Ok(false));
    assert_eq!(holds("0^-1 = 0"), Ok(false));
}

#[test]
fn what_cannot_be_exact_is_an_error() {
    assert_eq!(holds("9^9^9 > 0"), Err(Inexact::Overflow));
    assert_eq!(holds("2^4000 * 2^4000 > 0"), Err(Inexact::Overflow));
    assert_eq!(holds("4^0.5 = 2"), Err(Inexact::FractionalExponent));
}

#[test]
fn each_condition_is_tested_once_its_letters_are_bound() {
    let items = (1..=20).join(" ");
    let ascending = ('a'..='t').join(" < ");
    let (found, visited) =
        search(&items, 20, &format!("j = 10, a = 1, c = 3, e = 5, g = 7, {ascending}")).unwrap();
    assert_eq!(found, 1);
    assert!(visited < 100_000, "{visited}");
    assert_eq!(search(&items, 20, "1 = 2"), Ok((0, 1)));
}

#[test]
fn the_snake_loses_no_solution_to_rounding() {
    let snake = "a + 13b/c + d + 12e - f - 11 + gh/i - 10 = 66";
    assert_eq!(search("1 2 3 4 5 6 7 8 9", 9, snake), Ok((136, 362_880)));
}

#[test]
fn refusals_name_the_place_and_the_cause() {
    for (condition, words) in [
        ("a + d = 1", "column 5: `d` stands for chosen item 4"),
        ("a + b", "column 6: expected a comparison"),
        ("a + = 1", "column 5: expected a number"),
        ("(a = 1", "expected `)`"),
        ("a = 1 2", "column 7: expected an operator"),
        ("a = 1.2.3", "column 5: this number is malformed"),
        ("a/bc = 1", "column 4: `a/bc` is ambiguous"),
        ("(a < b) + 1 = 2", "where a number belongs"),
        (&"(".repeat(100_000), "at most 100 deep"),
        (&"-".repeat(100_000), "at most 100 deep"),
    ] {
        assert!(refusal(condition).contains(words), "{}", refusal(condition));
    }
}

#[test]
fn a_long_sum_needs_no_deep_stack() {
    assert_eq!(holds(&("1 + ".repeat(20_000) + "1 = 20001")), Ok(true));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), ..Default::default() })]

    #[test]
    fn no_condition_panics(text in r"([abc0-9.()]|[-+*/%^<=,]|or| |\PC){0,12}") {
        if Conditions::new(&[], 2).unwrap().add(&text).is_ok() {
            let _ = search("0 -1/2 3", 2, &text);
        }
    }

    #[test]
    fn no_arithmetic_panics(text in r"(-?[ab09][-+*/%^]){1,8}[ab][<=]0") {
        let _ = search("0 -1/2 9223372036854775807 -9223372036854775808", 2, &text);
    }

    #[test]
    fn identities_survive_any_size(a: i64, b: i64, c in 1..=i64::MAX) {
        let claim = format!("({a} + {b})({a} - {b})/{c} = ({a})^2/{c} - ({b})^2/{c}");
        prop_assert_eq!(holds(&claim), Ok(true));
    }
}
