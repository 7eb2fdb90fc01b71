//! Picking one puzzle's scrambles from a file that holds several puzzles'.

use std::collections::BTreeMap;

use itertools::Itertools;
use permafrost_puzzles::message::quote;
use permafrost_puzzles::watch::Watch;

use super::document::counted;

/// The events that a notice lists.
const EVENTS_NAMED: usize = 12;

/// How the names of the WCA's other puzzles begin, in TNoodle, csTimer and the phone timers.
const FAMILIES: [&[&str]; 5] = [
    &["pyr"],
    &["skewb", "skb"],
    &["mega", "minx", "mgm"],
    &["square", "sq1", "sq-1", "sqr"],
    &["clock", "clk"],
];

/// csTimer's trainers for the 3x3x3, whose names do not say so.
const TRAINERS: &str = "edges corners pll oll lsll lsll2 ll zbll coll cll ell 2gll zzll zbls eols \
    wvls vls f2l eoline easyc easyxc sbrx cmll lse lsemu ttll 2gen 2genl 3gen_f 3gen_l roux half";

#[derive(PartialEq)]
enum Family {
    Cube(usize),
    Other(usize),
}

fn family(name: &str) -> Option<Family> {
    let name = name.trim().to_lowercase();
    let is_trainer = TRAINERS.split(' ').contains(&&*name);
    let other = FAMILIES.iter().position(|starts| starts.iter().any(|s| name.starts_with(s)));
    cube_size(&name).or(is_trainer.then_some(3)).map(Family::Cube).or(other.map(Family::Other))
}

/// The size of the cube that a name such as `3x3x3`, `3x3 OH`, `333` or `222so` stands for.
pub fn cube_size(name: &str) -> Option<usize> {
    let sides = &name[..name.find(|c: char| !c.is_ascii_digit() && c != 'x').unwrap_or(name.len())];
    if sides.contains('x') {
        let is_twiddle = name[sides.len()..].starts_with('n');
        return sides.split('x').all_equal_value().ok().filter(|_| !is_twiddle)?.parse().ok();
    }
    let mut sizes = [1, 2].into_iter().filter_map(|digits| sides.get(..digits));
    sizes.find(|size| sides.starts_with(&size.repeat(3)))?.parse().ok()
}

/// Whether a cell names a kind of puzzle. A column headed `Puzzle` may just as well number them.
pub fn names_a_puzzle(cell: &str) -> bool {
    family(cell).is_some()
}

pub struct Events {
    puzzle: String,
    /// Whether each event is wanted, and how many scrambles it has.
    seen: BTreeMap<String, (bool, usize)>,
}

impl Events {
    /// If `puzzle` is empty, every event is wanted.
    pub fn new(puzzle: &str) -> Events {
        Events { puzzle: puzzle.into(), seen: BTreeMap::new() }
    }

    /// Whether a scramble of this event is wanted. If not, it is counted.
    pub fn admit(&mut self, event: &str) -> bool {
        let is_wanted = || match family(&self.puzzle) {
            None => event.to_lowercase().starts_with(&self.puzzle.to_lowercase()),
            known => known == family(event),
        };
        let (wanted, count) = self.seen.entry(event.into()).or_insert_with(|| (is_wanted(), 0));
        *count += 1;
        *wanted
    }

    pub fn tell(self, watch: &Watch) {
        let skipped = self.seen.iter().filter(|(_, (wanted, _))| !wanted);
        let all = skipped.clone().map(|(_, (_, count))| count).sum();
        let mut each = skipped.map(|(event, (_, count))| format!("{} ({count})", quote(event)));
        let named = each.by_ref().take(EVENTS_NAMED).join(", ");
        let more = each.next().map_or("", |_| ", ...");
        if all > 0 {
            let (all, puzzle) = (counted(all, "scramble"), quote(&self.puzzle));
            watch.notice(format!("skipped {all} not for the {puzzle}: {named}{more}"));
        }
    }
}
