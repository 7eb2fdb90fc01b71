//! Blocks from inside the engines, each alone, with software in place of its neighbours.

use std::collections::VecDeque;

use permafrost_hdl::cube2::ida::walker::Walker;
use permafrost_hdl::cube2::table::checker::{Checker, LATENCY, WORDS};
use permafrost_hdl::cube2::table::{classifier::Classifier, job::Note, picker::PROBE_STAGES};
use permafrost_hdl::cube2::table::{packed::Packed, ring::Ring};
use permafrost_hdl::lights::press_counter::PressCounter;
use permafrost_puzzles::cube2::patterns::{BOUNDS, tilted};
use permafrost_puzzles::cube2::{Corner, Cube, PERMUTATIONS, Turn, table};
use rand::Rng;
use rust_hdl::prelude::Bits;

use super::{Failure, Outcome, Setup, benches, check, check_shortest, cube::distance, seeded};
use crate::Circuit;
use crate::circuit::{pins, struct_words};

benches! {
    /// the classifier takes an arrangement every clock, and gives the CPU's class for all 5,040
    "cube-classifier" => |setup| setup.with(Classifier::new(), classifier),
    /// the power-up check passes the table, and fails it for one wrong bit in its last word
    "cube-checker" => checker,
    /// the ring, given true distances, walks three cubes at once and notes shortest solutions
    "cube-ring" => |setup| setup.with(Ring::new(), ring),
    /// the walker steers a software cube to a shortest solution, and gives up where there is none
    "cube-walker" => |setup| setup.with(Walker::new(), walker),
    /// the press counter picks the lightest candidate, against trying every set of rows to invert
    "lights-weigher" => press_counter,
}

struct_words!(Packed { pieces, twists });
struct_words!(Note { write, ticket, step, value, replace, append, last });
pins!(Checker, clock, [awake, address, word, done, intact]);
pins!(Classifier, clock, [pieces, column, symmetry, place]);
pins!(Ring, clock, [waiting, newcomer, ticket, admit, note, probe, entry]);
pins!(
    Walker,
    clock,
    [start, found, exhausted, turn, tilt, solved, level, earlier, later, digit, is_first, is_last]
);
pins!(
    PressCounter,
    clock,
    [
        row_column, last_column, restart, found, start, presses, fresh, end_of_rows, odd_total,
        weighed, lighter
    ]
);

fn classifier(block: &mut dyn Circuit) -> Outcome {
    const STAGES: usize = 4;
    for clock in 0..PERMUTATIONS + STAGES {
        if let Some(rank) = clock.checked_sub(STAGES) {
            let class = table::classes()[rank];
            let seen = ["column", "symmetry", "place"].map(|port| block.get(port) as usize);
            let expected = [class.column, class.symmetry, 2 * class.digit + class.byte];
            check!(seen == expected, "arrangement {rank} gives {seen:?}, not {expected:?}");
        }
        let shown = Packed::from(Cube::from_ranks(clock % PERMUTATIONS, 0));
        block.set("pieces", shown.pieces.to_u128());
        block.tick();
    }
    Ok(format!("{PERMUTATIONS} arrangements"))
}

fn checker(setup: &Setup) -> Outcome {
    let mut words = table::words();
    for intact in [true, false] {
        setup.with(Checker::new(&[]), |block| {
            let mut read = VecDeque::from([0; LATENCY]);
            block.set("awake", 1);
            for _ in 0..WORDS + 8 {
                read.push_back(words.get(block.get("address") as usize).map_or(1, |&w| w.into()));
                block.set("word", read.pop_front().unwrap_or(0));
                block.tick();
            }
            let seen = ["done", "intact"].map(|port| block.get(port) == 1);
            check!(seen == [true, intact], "done and intact are {seen:?}, not true and {intact}");
            Ok(())
        })?;
        words[WORDS - 1] ^= 0x8000;
    }
    Ok(format!("{WORDS} words, twice"))
}

fn ring(block: &mut dyn Circuit) -> Outcome {
    let mut rng = seeded(6);
    let mut cubes = vec![Cube::SOLVED, Cube::SOLVED.turned(Turn::ALL[0])];
    cubes.resize_with(8, || Cube::random(&mut rng));
    let (mut words, mut admitted, mut ended) = ([0; 8], 0, 0);
    let mut entries = VecDeque::from([0; PROBE_STAGES]);
    // Three rounds overlap, and a solve may need two more than it has turns.
    let limit: usize = cubes.iter().map(|cube| 6 * (distance(cube) + 2)).sum::<usize>() + 12 * 12;
    for clock in 0..limit {
        let newcomer = Bits::from(Packed::from(cubes[admitted % 8])).to_u128();
        block.drive(&[("waiting", (admitted < 8).into()), ("ticket", admitted as u128 % 8)]);
        block.drive(&[("newcomer", newcomer), ("entry", entries.pop_front().unwrap_or(0))]);
        let probe = block.get("probe");
        let corner = |at| Corner {
            piece: (probe >> (3 * at) & 7) as u8,
            twist: (probe >> (21 + 2 * at) & 3) as u8,
        };
        let probed = Cube::from_corners(std::array::from_fn(corner));
        entries.push_back(probed.map_or(0, |cube| distance(&cube) as u128 % 3));
        admitted += block.get("admit") as usize;

        let note: Note = crate::circuit::Words::from_words(&[block.get("note") as u32]);
        let (ticket, value) = (note.ticket.index(), note.value.to_u32());
        if note.write && note.replace {
            words[ticket] = value;
        } else if note.write && note.append {
            words[ticket] = 6 * words[ticket] + value;
        }
        if note.write && note.last {
            check_shortest(&cubes[ticket], words[ticket])?;
            ended += 1;
        }
        if ended == cubes.len() {
            return Ok(format!("{ended} cubes in {clock} clocks"));
        }
        block.tick();
    }
    Err(Failure::Mismatch(format!("{ended} cubes ended in {limit} clocks")))
}

/// Stands in for the search cube and for an exact estimator until the walk ends. True if the walker
/// finds a solution.
fn walk(block: &mut dyn Circuit, mut cube: Cube, distance: fn(&Cube) -> usize) -> Option<bool> {
    let mut shown = [distance(&cube); 2];
    (0..100_000).find_map(|clock| {
        let level = BOUNDS.iter().rposition(|&bound| usize::from(bound) <= shown[0])?;
        block.drive(&[("start", (clock == 0).into()), ("level", level as u128)]);
        block.set("solved", (shown[1] == 0).into());
        shown = [shown[1], distance(&cube)];
        let [turn, tilt, found, exhausted] =
            ["turn", "tilt", "found", "exhausted"].map(|port| block.get(port) == 1);
        cube = if turn { cube.turned(Turn::ALL[2]) } else { cube };
        cube = if tilt { tilted(&cube) } else { cube };
        block.tick();
        (found || exhausted).then_some(found)
    })
}

fn walker(block: &mut dyn Circuit) -> Outcome {
    let pulse = |block: &mut dyn Circuit, port| {
        for level in [1, 0] {
            block.set(port, level);
            block.tick();
        }
    };
    let mut cube = Cube::SOLVED;
    for turn in [4, 0, 8, 3, 1, 6, 5, 2] {
        cube = cube.turned(Turn::ALL[turn]);
        check!(walk(block, cube, distance) == Some(true), "nothing for {}", cube.facelets());
        block.tick();
        for _ in 1..distance(&cube) {
            pulse(block, "earlier");
        }
        check!(block.get("is_first") == 1, "{} got too many turns", cube.facelets());
        let word = (0..distance(&cube)).fold(0, |word, _| {
            let digit = block.get("digit") as u32;
            pulse(block, "later");
            6 * word + digit
        });
        check_shortest(&cube, word)?;
    }
    check!(walk(block, cube, |_| usize::MAX) == Some(false), "a hopeless walk did not give up");
    Ok("8 walks found, and 1 given up".into())
}

fn press_counter(setup: &Setup) -> Outcome {
    let mut rng = seeded(7);
    setup.with(PressCounter::new(16), |block| {
        for (width, row_column) in (1..=16).flat_map(|width| [(width, false), (width, true)]) {
            let (free, mut best) = (row_column && width % 2 == 1, None);
            block.drive(&[("row_column", row_column.into()), ("last_column", width as u128 - 1)]);
            for candidate in 0..8 {
                // Where rows are free, an odd one spoils the candidate; most are made even.
                let rows: [u32; 4] = std::array::from_fn(|_| rng.random_range(0..1 << width));
                let evened = free && candidate % 4 != 0;
                let rows = rows.map(|row| row ^ u32::from(evened && row.count_ones() % 2 == 1));
                let odd = (0..4).map(|n| (rows[n].count_ones() % 2) << n).sum::<u32>();
                let forced = if row_column { odd } else { 0 };
                let parity = if free { rng.random_range(0..2) } else { forced.count_ones() % 2 };
                let allowed = |set: &u32| match free {
                    true => odd == 0 && set.count_ones() % 2 == parity,
                    false => *set == forced,
                };
                let flipped = |set: u32, n: usize| rows[n] ^ ((set >> n & 1) * ((1 << width) - 1));
                let weight = |set| (0..4).map(|n| flipped(set, n).count_ones()).sum::<u32>();
                let least = (0..16).filter(allowed).map(weight).min();

                block.set("odd_total", parity.into());
                for clock in 0..11 {
                    block.set("restart", (clock == 0 && candidate == 0).into());
                    block.drive(&[
                        ("start", (clock == 0).into()),
                        ("fresh", (1..5).contains(&clock).into()),
                    ]);
                    block.drive(&[
                        ("presses", rows[clock % 4].into()),
                        ("end_of_rows", (clock == 5).into()),
                    ]);
                    block.tick();
                }
                let lighter = least.is_some_and(|least| best.is_none_or(|best| least < best));
                let seen = ["weighed", "lighter"].map(|port| block.get(port) == 1);
                check!(
                    seen == [true, lighter],
                    "{rows:?} of width {width} after {best:?}: {seen:?}"
                );
                best = if lighter { least } else { best };
                block.tick();
                check!((block.get("found") == 1) == best.is_some(), "found is wrong for {rows:?}");
            }
        }
        Ok("8 candidates at each width and in each mode".into())
    })
}
