//! Finding the likeliest possible cube, and the stickers that are in doubt.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::assignment::{Excesses, assign};
use super::laws::{Placing, PlacingSearch};
use super::model::{Scan, Sums};
use super::pieces::{DBL, HOLDS, URF, centre, held, opposite};
use super::{Calibration, Colours, Costs, FACES, NONE};
use crate::message::Message;
use crate::model::cube::face::Face;
use crate::model::cube::misreads::sticker_name;

/// The most times that colours are fitted again, and the first guesses that are followed up.
const ROUNDS: usize = 6;
const STARTS: usize = 3;
/// What obeying the laws of parity, twist and flip may cost.
const LAW_SLACK: i32 = 24;
/// How far behind the best cube the next must be, with calibration and without.
const CALIBRATED_LEAD: i32 = 20;
const UNCALIBRATED_LEAD: i32 = 24;
const LONGEST_LEAD: i32 = 48;
/// A sticker is overruled if another colour is cheaper by this much.
const OVERRULED: i32 = 24;
/// A sticker is unclear unless its colour is the cheapest by this much. Each unclear sticker
/// beyond the first few lengthens the lead by as much again.
const CLEAR: i32 = 8;
const FEW_UNCLEAR: usize = 10;

/// A cube that a scan leaves in no doubt.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Resolved {
    /// Its stickers in the order URFDLB. Each colour has the letter of its centre's face, or on a
    /// 2x2x2 of the face that it fills if the DBL corner stays.
    pub facelets: String,
    /// The chance of this cube against the next likeliest, by the fitted colours: at least 0.99.
    pub confidence: f64,
}

/// A guess, while it is being improved.
struct Guess<'a> {
    scan: &'a Scan,
    known: Option<[Sums; FACES]>,
    colours: Colours,
    costs: Costs,
    excesses: Vec<Excesses>,
    cost: i32,
}

/// The cube that a guess ends in.
struct Candidate {
    colours: Colours,
    cost: i32,
    /// How far behind the next cube must be, and how far it is.
    lead: i32,
    gap: i32,
    doubts: BTreeSet<usize>,
    is_lawless: bool,
}

impl Scan {
    /// The likeliest possible cube, or a message with the stickers to read again.
    pub fn resolve(&self, calibration: &Calibration) -> Result<Resolved, Message> {
        let mut cubes = Vec::new();
        if !calibration.is_empty() || self.size() == 3 {
            cubes.push(Guess::by_faces(self, calibration).refined());
        }
        if calibration.is_empty() && cubes.first().is_none_or(|cube| !cube.doubts.is_empty()) {
            let guesses = (3..HOLDS).map(|far| Guess::by_corners(self, far));
            let cheapest = guesses.sorted_by_key(|guess| guess.cost).take(STARTS - cubes.len());
            cubes.extend(cheapest.map(Guess::refined));
        }
        cubes.sort_by_key(|cube| cube.cost);
        let mut best = cubes.remove(0);
        for rival in cubes.iter().filter(|rival| rival.colours != best.colours) {
            best.gap = best.gap.min(rival.cost - best.cost);
            let differing =
                (0..best.colours.len()).filter(|&at| rival.colours[at] != best.colours[at]);
            best.doubts.extend(differing.filter(|_| rival.cost - best.cost < best.lead));
        }
        if best.doubts.is_empty() {
            // A lead that is just long enough stands for the same odds, however long it must be.
            let log_odds = f64::from(CALIBRATED_LEAD * best.gap) / f64::from(4 * best.lead);
            let confidence = (1e4 / (1.0 + (-log_odds).exp())).floor() / 1e4;
            let facelets = best.colours.iter().map(|&colour| Face::ALL[colour].letter()).collect();
            return Ok(Resolved { facelets, confidence });
        }
        let doubtful = best.doubts.iter().map(|&at| sticker_name(self.size(), at)).collect_vec();
        let names = match doubtful.len() > self.pieces.stickers() / 2 {
            true => "the whole cube".to_owned(),
            false => doubtful.join(", "),
        };
        let mut message = Message::from(match best.is_lawless {
            true => format!(
                "no solvable cube fits this scan: a piece may be twisted, flipped or swapped, \
                     or a face may have been read turned; read again {names}"
            ),
            false => format!("this scan is in doubt; read again {names}"),
        });
        message.details.get_or_insert_default().doubtful = doubtful;
        Err(message)
    }
}

impl<'a> Guess<'a> {
    /// Takes the colours from the calibration, or else from the centres.
    fn by_faces(scan: &'a Scan, calibration: &Calibration) -> Guess<'a> {
        let mut colours = vec![FACES; scan.pieces.stickers()];
        if calibration.is_empty() {
            (0..FACES).for_each(|face| colours[centre(face)] = face);
        }
        Guess::new(scan, calibration.0, colours)
    }

    /// Takes the colours from the first corner and one that may have the other three: `far` is its
    /// slot and its twist.
    fn by_corners(scan: &'a Scan, far: usize) -> Guess<'a> {
        let (mut colours, corners) = (vec![FACES; scan.pieces.stickers()], &scan.pieces.orbits[0]);
        corners.paint(0, 3 * URF, &mut colours);
        corners.paint(far / 3, 3 * DBL + far % 3, &mut colours);
        Guess::new(scan, None, colours)
    }

    fn new(scan: &'a Scan, known: Option<[Sums; FACES]>, colours: Colours) -> Guess<'a> {
        let mut guess =
            Guess { scan, known, colours, costs: Vec::new(), excesses: Vec::new(), cost: 0 };
        guess.improve();
        guess
    }

    /// Prices the stickers by their colours so far, and chooses again.
    fn improve(&mut self) {
        self.costs = self.scan.costs(&self.colours, self.known.as_ref());
        if self.scan.size() == 3 {
            self.place_centres();
        }
        let orbits = self.scan.pieces.orbits.iter();
        self.excesses = orbits.map(|orbit| assign(orbit, &self.costs, &mut self.colours)).collect();
        self.cost = self.costs.iter().zip(&self.colours).map(|(costs, &it)| costs[it]).sum();
    }

    /// Renames the colours so that the centres are at home.
    fn place_centres(&mut self) {
        let cost = |hold: &[usize; FACES]| -> i32 {
            (0..FACES).map(|face| self.costs[centre(face)][hold[face]]).sum()
        };
        let hold = (0..HOLDS).map(held).min_by_key(cost).expect("there are holds");
        self.costs.iter_mut().for_each(|costs| *costs = hold.map(|colour| costs[colour]));
        self.known = self.known.map(|known| hold.map(|colour| known[colour]));
        (0..FACES).for_each(|face| self.colours[centre(face)] = face);
    }

    fn refined(mut self) -> Candidate {
        for round in 0..ROUNDS {
            let before = self.cost;
            self.improve();
            if round > 0 && self.cost == before {
                break;
            }
        }
        let mut cube = self.judge();
        if self.scan.size() == 2 {
            let mut names = [0; FACES];
            for (sticker, face) in self.scan.pieces.orbits[0].painted(DBL, 3 * DBL) {
                names[cube.colours[sticker]] = face;
                names[opposite(cube.colours[sticker])] = opposite(face);
            }
            cube.colours.iter_mut().for_each(|colour| *colour = names[*colour]);
        }
        cube
    }

    fn search(&self, orbit: usize, limits: [i32; 2]) -> (Vec<Placing>, bool) {
        let (orbits, excesses) = (&self.scan.pieces.orbits, &self.excesses[orbit]);
        PlacingSearch { orbit: &orbits[orbit], excesses, parities: orbits.len() }.below(limits)
    }

    fn count_unclear(&self, colours: &[usize]) -> usize {
        let is_unclear = |&(costs, &colour): &(&[i32; FACES], &usize)| {
            costs.iter().filter(|&&cost| cost < costs[colour] + CLEAR).count() > 1
        };
        self.costs.iter().zip(colours).filter(is_unclear).count()
    }

    /// How far behind this cube the next must be.
    fn lead(&self, colours: &[usize], regrets: &[i32]) -> i32 {
        let unclear = self.count_unclear(colours);
        // Colours that are fitted to this scan alone are trusted less, the more it resists them.
        let least = match self.known {
            Some(_) => CALIBRATED_LEAD,
            None => UNCALIBRATED_LEAD + regrets.iter().sum::<i32>() / 2,
        };
        LONGEST_LEAD.min(least + CLEAR * unclear.saturating_sub(FEW_UNCLEAR) as i32)
    }

    /// Moves to the cheapest cube that obeys the laws, and finds the stickers that are in doubt.
    fn judge(&self) -> Candidate {
        let (orbits, reach) = (&self.scan.pieces.orbits, LAW_SLACK + LONGEST_LEAD);
        // With so many ties, as from a dead sensor, a search would be long and settle nothing.
        if 4 * self.count_unclear(&self.colours) > 3 * self.colours.len() {
            let doubts = orbits.iter().flat_map(|orbit| &orbit.stickers).copied().collect();
            let (colours, cost) = (self.colours.clone(), self.cost);
            return Candidate {
                colours,
                cost,
                lead: LONGEST_LEAD,
                gap: 0,
                doubts,
                is_lawless: false,
            };
        }
        let placings =
            (0..orbits.len()).map(|orbit| self.search(orbit, [reach; 2]).0).collect_vec();
        let cheapest = |orbit: usize, parity: usize| {
            placings[orbit].iter().filter(|it| it.parity == parity).min_by_key(|it| it.excess)
        };
        let least = |orbit: usize, parity| cheapest(orbit, parity).map_or(NONE, |it| it.excess);
        let of_other =
            |orbit: usize, parity| if orbits.len() == 2 { least(1 - orbit, parity) } else { 0 };
        let total = |parity| least(0, parity) + of_other(0, parity);
        let parity = usize::from(total(1) < total(0));
        let (excess, mut colours) = (total(parity), self.colours.clone());
        for (index, orbit) in orbits.iter().enumerate().filter(|_| excess <= LAW_SLACK) {
            let choices = cheapest(index, parity).into_iter().flat_map(|it| &it.choices);
            choices.enumerate().for_each(|(slot, &choice)| orbit.paint(slot, choice, &mut colours));
        }

        let regret = |(costs, &colour): (&[i32; FACES], &usize)| {
            costs[colour] - costs.iter().min().unwrap_or(&0)
        };
        let regrets = self.costs.iter().zip(&colours).map(regret).collect_vec();
        let lead = self.lead(&colours, &regrets);
        // A 3x3x3's pieces may overrule one sticker, such as a logo.
        let overruled = regrets.iter().positions(|&regret| regret >= OVERRULED).collect_vec();
        let mut doubts = BTreeSet::from_iter(
            overruled.iter().copied().filter(|_| overruled.len() >= orbits.len()),
        );

        let (mut gap, is_lawless) = (LONGEST_LEAD, excess > LAW_SLACK);
        for (index, orbit) in orbits.iter().enumerate() {
            let differences = |placing: &Placing| {
                let painted = placing
                    .choices
                    .iter()
                    .enumerate()
                    .flat_map(|(slot, &it)| orbit.painted(slot, it));
                painted
                    .filter(|&(at, colour)| colours[at] != colour)
                    .map(|(at, _)| at)
                    .collect_vec()
            };
            let behind = |it: &Placing| it.excess + of_other(index, it.parity) - excess;
            let rivals =
                placings[index].iter().filter(|it| !is_lawless && behind(it) < LONGEST_LEAD);
            gap = rivals.filter(|it| !differences(it).is_empty()).map(behind).fold(gap, i32::min);
            let limits = [0, 1].map(|parity| excess + lead - of_other(index, parity));
            match (excess < NONE).then(|| self.search(index, limits)) {
                Some((close, true)) => doubts.extend(close.iter().flat_map(differences)),
                _ => doubts.extend(&orbit.stickers),
            }
        }
        let cost = self.cost + if excess < NONE { excess } else { reach };
        Candidate { colours, cost, lead, gap, doubts, is_lawless }
    }
}
