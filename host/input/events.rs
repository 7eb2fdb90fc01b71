//! Picking one puzzle's scrambles from a file that holds several puzzles'.

use std::collections::BTreeMap;

use itertools::Itertools;
use permafrost_puzzles::message::quote;
use permafrost_puzzles::watch::Watch;

use super::document::counted;

/// The events that a notice lists.
const EVENTS_NAMED: usize = 12;

/// How the names of other puzzles begin, in TNoodle, csTimer and the phone timers.
const FAMILIES: [&[&str]; 9] = [
    &["pyr"],
    &["skewb", "skb"],
    &["mega", "minx", "mgm"],
    &["square", "sq1", "sq-1", "sqr"],
    &["clock", "clk"],
    &["fto"],
    &["kilo", "klm"],
    &["redi"],
    &["ivy"],
];

/// csTimer's trainers for the 3x3x3, whose names do not say so.
const TRAINERS: &str = "edges corners pll oll lsll lsll2 ll zbll coll cll ell 2gll zzll zbls eols \
    wvls vls f2l eoline easyc easyxc sbrx cmll lse lsemu ttll 2gen 2genl 3gen_f 3gen_l roux half";

#[derive(PartialEq)]
enum Family {
    Cube(usize),
    Other(usize),
}

fn is_trainer(name: &str) -> bool {
    TRAINERS.split(' ').any(|trainer| trainer.eq_ignore_ascii_case(name.trim()))
}

fn family(name: &str) -> Option<Family> {
    let name = name.trim().to_lowercase().replace('×', "x");
    let other = FAMILIES.iter().position(|starts| starts.iter().any(|s| name.starts_with(s)));
    cube_size(&name)
        .or(is_trainer(&name).then_some(3))
        .map(Family::Cube)
        .or(other.map(Family::Other))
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

/// Whether a cell names a kind of puzzle. A column headed `Puzzle` may just as well number them,
/// and a category such as `CLL` may be any cube's.
pub fn names_a_puzzle(column: &str, cell: &str) -> bool {
    let is_vague = ["type", "category", "session"].contains(&column) && is_trainer(cell);
    family(cell).is_some() && !is_vague
}

/// What a column or a field that tells the puzzle is called, best first.
pub const EVENT_NAMES: [&str; 12] = [
    "puzzle", "puzzle type", "puzzle_type", "puzzleType", "event", "eventId", "event_id",
    "event name", "cube", "type", "category", "session",
];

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
            let hint = match family(&self.puzzle) {
                None => "; a definition takes the event of its own name, so name it 3x3x3, say",
                Some(_) => "",
            };
            watch.notice(format!("skipped {all} not for the {puzzle}: {named}{more}{hint}"));
        }
    }
}
