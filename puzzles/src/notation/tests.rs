use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

struct Names(&'static [&'static str]);

impl Vocabulary for Names {
    type Move = &'static str;

    fn recognise(&self, text: &str) -> Result<(&'static str, usize), Refusal> {
        let matching = self.0.iter().filter(|name| text.starts_with(**name));
        let name = matching.max_by_key(|name| name.len());
        name.map(|name| (*name, name.len())).ok_or(Refusal::Unknown)
    }
}

const NAMES: Names = Names(&["R", "U", "F", "x", "y", "Rw", "3Rw", "1H", "2H", "M0,1,-1"]);

fn flat(text: &str) -> String {
    let steps = parse(&NAMES, text).unwrap_or_else(|error| panic!("{text}: {error}"));
    let name = |step: &Step<&str>| format!("{}{}", step.base, step.amount);
    steps.iter().map(name).join(" ")
}

fn fault(text: &str) -> String {
    parse(&NAMES, text).unwrap_err().to_string()
}

#[test]
fn amounts_and_primes_come_in_every_dialect() {
    assert_eq!(flat("R' R’ R´ R` Rʼ R′ Ri R-"), ["R-1"; 8].join(" "));
    assert_eq!(flat("R2' R'2 R² R3 R1 R0 F+"), "R-2 R-2 R2 R3 R1 R0 F1");
    assert_eq!(flat("U1 R3 (2f)"), "U1 R3");
}

#[test]
fn spacing_is_free() {
    assert_eq!(flat("RU2R'Fi"), "R1 U2 R-1 F-1");
    assert_eq!(flat("\u{feff}R\tU\u{a0}F\r\nx . y"), "R1 U1 F1 x1 y1");
    assert_eq!(flat("R// U\rF # U\n(x)(y)"), "R1 F1 x1 y1");
    assert_eq!(flat("1H2H"), "1H1 2H1");
}

#[test]
fn brackets_expand() {
    assert_eq!(flat("(R U)2'"), "U-1 R-1 U-1 R-1");
    assert_eq!(flat("[F: [R, U]]"), "F1 R1 U1 R-1 U-1 F-1");
    assert_eq!(flat("[R, U]2"), flat("R U R' U' R U R' U'"));
    assert_eq!(flat("F (R U)0 [x]"), "F1 x1");
    assert_eq!(flat("[M0,1,-1,U]"), "M0,1,-11 U1 M0,1,-1-1 U-1");
}

#[test]
fn a_conjugate_needs_no_outer_brackets() {
    assert_eq!(flat("F: [R, U]"), flat("[F: [R, U]]"));
    assert_eq!(flat("F' U2:(R U)2 // corners"), flat("[F' U2: (R U)2]"));
    for text in ["F: R U", "UF: [R, U]", "F: [R, U] F"] {
        assert!(fault(text).contains("may be a name or set-up moves"), "{text}");
    }
}

#[test]
fn faults_have_a_place_and_a_reason() {
    assert_eq!(fault("R’ (U/U')"), "column 6: unexpected `/`");
    assert_eq!(fault("R\r\nU Q2"), "line 2, column 3: `Q2` is not a move");
    assert_eq!(fault("R (U"), "column 3: this `(` is never closed");
    assert_eq!(fault("[R, U)"), "column 6: expected `]`, not `)`");
    assert!(fault("y3Rw").contains("add a space"));
    assert!(fault("(R U)x3").contains("(R U)3"));
    assert!(fault("(R U) x2").ends_with("write `(R U)2`, and for the rotation `x2'`"));
    assert!(fault("https://example.org/?alg=R_U").contains("this is a link"));
    assert!(fault("(R U)*3").contains("(R U)3"));
}

#[test]
fn limits_are_exact() {
    let nested = |depth| format!("{}R{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(flat(&nested(MAX_DEPTH)), "R1");
    assert!(fault(&nested(MAX_DEPTH + 1)).contains("100 deep"));
    assert_eq!(parse(&NAMES, "((R)1000)1000").unwrap().len(), MAX_MOVES);
    let doubling = format!("{}R{}", "[".repeat(60), ", U]".repeat(60));
    for text in ["((R)1000)1000 U", "((R)999999)0 (R)2", &doubling] {
        assert!(fault(text).contains("more than 1000000 moves"), "{text}");
    }
    assert!(fault("(R)99999999999999999999999").contains("at most 1000000"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn no_text_panics(text in r"([RUxiwH123'’²+\-()\[\],:/# \r\n]|\PC){0,30}") {
        if let Err(error) = parse(&NAMES, &text) {
            prop_assert!(error.column <= text.chars().count() + 1);
        }
    }

    #[test]
    fn two_inverses_cancel(text in r"([RUF]['2]? ?){0,20}") {
        prop_assert_eq!(flat(&format!("(({text})')'")), flat(&text));
    }
}
