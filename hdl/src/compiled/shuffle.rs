//! A packed puzzle as the fields and commands from which its Verilog is written.

use std::collections::BTreeMap;

use permafrost_puzzles::model::{Illegal, Move, OrbitShape};
use permafrost_puzzles::search::chip::{self, Packing, Word};

use crate::listing::{Change, Command, Field, Forbidden, Shuffle, Source, Step, identifier};

/// A move with more powers than this would need too wide a multiplexer.
const MOST_WIRED_POWERS: usize = 11;

pub fn shuffle(packing: &Packing) -> Shuffle {
    let (names, fields) = (orbit_names(packing), packing.fields());
    let field = |(slot, field): (usize, &chip::Field)| {
        let orbit = &packing.orbits()[field.orbit];
        let name = format!("{}_{}", names[field.orbit], slot - orbit.slots.start);
        Field { name, width: field.width(), about: about(field), fixed: false }
    };

    let (mut changes, mut numbers) = (Vec::new(), BTreeMap::new());
    let mut twist = |field: &chip::Field, by: usize| {
        let OrbitShape { periods, .. } = &packing.orbits()[field.orbit];
        periods.iter().any(|period| !by.is_multiple_of(*period)).then(|| {
            *numbers.entry((field.orbit, by)).or_insert_with(|| {
                let kept =
                    if periods.iter().all(|&p| p == periods[0]) { field.kind_bits } else { 0 };
                let after = |high: usize| packing.twisted(field, high << kept, by) >> kept;
                let values = (0..1 << (field.width() - kept)).map(after).collect();
                let name = format!("{}_plus{by}", names[field.orbit]);
                changes.push(Change { name, width: field.width(), kept, values });
                changes.len() - 1
            })
        })
    };
    let mut commands = Vec::new();
    for (code, made) in (1..).zip(packing.moves()) {
        let sources = made
            .sources
            .iter()
            .map(|from| Source { field: from.slot, change: twist(&fields[from.slot], from.twist) });
        commands.push(Command { code, name: made.name.clone(), sources: sources.collect() });
    }

    let values = |&goal: &Word| (0..fields.len()).map(|slot| packing.value(goal, slot)).collect();
    let forbidden = |&Illegal { slot, kind }: &Illegal| Forbidden {
        field: slot,
        width: fields[slot].kind_bits,
        value: kind.into(),
    };
    Shuffle {
        fields: fields.iter().enumerate().map(field).collect(),
        changes,
        command_bits: packing.code_bits(),
        commands,
        steps: steps(packing),
        goals: packing.goals().iter().map(values).collect(),
        forbidden: packing.illegal().iter().map(forbidden).collect(),
    }
}

/// Makes the powers of each long move as a barrel shifter does: from its 1st, 2nd, 4th and so on.
pub fn steps(packing: &Packing) -> Vec<Step> {
    let moves = Vec::from_iter(packing.moves().iter().enumerate());
    let families = moves.chunk_by(|(_, a), (_, b)| a.generator == b.generator);
    let mut steps = Vec::new();
    for family in families.filter(|family| family.len() > MOST_WIRED_POWERS) {
        let order = family.len() as i32 + 1;
        let power = |made: &Move| made.amount.rem_euclid(order);
        let parts = family.iter().filter(|(_, made)| power(made).count_ones() == 1);
        let is_part = |part: &Move, made: &Move| power(made) & power(part) != 0;
        // A goal that ignores some pieces can leave a family without all of its powers.
        let is_sum = |made: &Move| {
            let own = parts.clone().map(|&(_, part)| part).filter(|part| is_part(part, made));
            is_product(packing, Vec::from_iter(own), made)
        };
        if family.iter().all(|(_, made)| is_sum(made)) {
            steps.extend(parts.map(|&(command, part)| {
                let holders = family.iter().filter(|(_, made)| is_part(part, made));
                Step { command, codes: holders.map(|(index, _)| index + 1).collect() }
            }));
        }
    }
    steps
}

/// Whether `parts`, one after another, do what `made` does.
fn is_product(packing: &Packing, parts: Vec<&Move>, made: &Move) -> bool {
    made.sources.iter().enumerate().all(|(slot, source)| {
        let (from, twist) = parts.iter().rfold((slot, 0), |(slot, twist), part| {
            (part.sources[slot].slot, twist + part.sources[slot].twist)
        });
        let twists = packing.orbits()[packing.fields()[slot].orbit].twists;
        from == source.slot && twist % twists == source.twist % twists
    })
}

/// An identifier for each orbit, no two alike.
fn orbit_names(packing: &Packing) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for (at, orbit) in packing.orbits().iter().enumerate() {
        let mut name = identifier(&orbit.name);
        while names.contains(&name) {
            name += &format!("_orbit{at}");
        }
        names.push(name);
    }
    names
}

fn about(field: &chip::Field) -> String {
    match (field.kind_bits, field.twist_bits) {
        (_, 0) => "the piece in this slot".into(),
        (0, _) => "the twist in this slot".into(),
        (1, _) => "the piece in the low bit, and its twist above".into(),
        (bits, _) => format!("the piece in the low {bits} bits, and its twist above"),
    }
}
