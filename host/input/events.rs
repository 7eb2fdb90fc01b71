//! The names that files give to kinds of puzzle: the WCA's, csTimer's and people's own.

use std::sync::LazyLock;

use itertools::Itertools;

use super::record::plain_name;

/// No puzzle's name is longer.
const LONGEST_NAME: usize = 40;

/// How the names of other puzzles begin. The first that fits counts.
const FAMILIES: [&[&str]; 16] = [
    &["prc", "pyraminx crystal"],
    &["mpyr", "master pyr"],
    &["pyr"],
    &["skewb", "skb"],
    &["mega", "minx", "mgm", "mlsll"],
    &["square-1", "square 1", "square1", "squareone", "square one", "squan", "sq1", "sq-1", "sqr"],
    &["clock", "clk"],
    &["fto"],
    &["kilo", "klm"],
    &["giga"],
    &["redi"],
    &["ivy"],
    &["dino"],
    &["gear"],
    &["heli"],
    &["magic", "mmagic"],
];

/// Names that do not begin with their cube's size, for each size.
const CUBES: [(usize, &str); 6] = [
    (2, "2223,2226,pocket cube"),
    (3, "3bld,mbld,rubik's cube,mrbl,nocache_333bldspec,nocache_333patspec,r3,r3ni"),
    (4, "4bld,4edge,rruu"),
    (5, "5bld,5edge"),
    (6, "6edge"),
    (7, "7edge"),
];

/// Ways to practise that csTimer and the WCA mean for the 3x3x3. Elsewhere they may be any cube's.
const PRACTICE: &str = "edges corners pll oll lsll lsll2 ll zbll coll cll ell 2gll zzll zbls eols \
    wvls vls f2l eoline eocross easyc easyxc sbrx cmll lse lsemu mt3qb mteole mttdr mt6cp mtcdrll \
    mtl5ep ttll 2gen 2genl 3gen_f 3gen_l rru roux half oh bld fmc";

#[derive(PartialEq)]
enum Family {
    Cube(usize),
    Cuboid(String),
    Other(usize),
}

fn is_practice(name: &str) -> bool {
    static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| PRACTICE.split(' ').collect());
    let name = name.trim();
    NAMES.iter().any(|it| it.eq_ignore_ascii_case(name))
}

fn family(name: &str) -> Option<Family> {
    // Every key of a JSON document comes here, so the lists are split only once.
    static LISTED: LazyLock<Vec<(&str, usize)>> = LazyLock::new(|| {
        CUBES.iter().flat_map(|&(size, names)| names.split(',').map(move |it| (it, size))).collect()
    });
    let name = Some(name.trim()).filter(|name| name.len() <= LONGEST_NAME)?;
    let name = name.to_lowercase().replace('×', "x");
    let listed = LISTED.iter().find(|&&(listed, _)| listed == name);
    let size = listed.map(|&(_, size)| size).or(cube_size(&name));
    let is_cuboid = || name.split('x').count() == 3 && name.split('x').all(is_number);
    let other = || FAMILIES.iter().position(|starts| starts.iter().any(|it| name.starts_with(it)));
    (size.or_else(|| is_practice(&name).then_some(3)).map(Family::Cube))
        .or_else(|| other().map(Family::Other))
        .or_else(|| is_cuboid().then(|| Family::Cuboid(name.clone())))
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The size of the cube that a name such as `3x3x3`, `3x3 OH`, `333` or `222so` stands for.
pub fn cube_size(name: &str) -> Option<usize> {
    let sides = &name[..name.find(|c: char| !c.is_ascii_digit() && c != 'x').unwrap_or(name.len())];
    if sides.contains('x') {
        let is_twiddle = name[sides.len()..].starts_with('n');
        return sides.split('x').all_equal_value().ok().filter(|_| !is_twiddle)?.parse().ok();
    }
    let side = &sides[..sides.len() / 3];
    side.parse().ok().filter(|&size| size > 0 && side.len() <= 2 && side.repeat(3) == sides)
}

pub fn is_known(event: &str) -> bool {
    family(event).is_some()
}

/// Whether a scramble of `event` is for `puzzle`. `None` if the event is no name that we know.
pub fn is_for(puzzle: &str, event: &str) -> Option<bool> {
    match (family(puzzle), family(event)) {
        (None, _) if event.to_lowercase().starts_with(&puzzle.to_lowercase()) => Some(true),
        (_, None) => None,
        (wanted, named) => Some(wanted == named),
    }
}

/// How surely a column or a field holds kinds of puzzle, by its name. The surest comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Label {
    Event,
    /// Such as `Category`, which may hold `3x3` or `Morning`.
    Vague,
    Other,
}

impl Label {
    pub fn of(name: &str) -> Label {
        let name = plain_name(name);
        let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
        if has(&["event", "puzzle", "cube", "scrambler", "scrambletype", "scrtype"]) {
            Label::Event
        } else if has(&["type", "category", "session", "kind", "discipline", "size"]) {
            Label::Vague
        } else {
            Label::Other
        }
    }

    /// Whether a value under this label names a kind of puzzle that we know.
    pub fn names_a_puzzle(self, value: &str) -> bool {
        match self {
            Label::Event => is_known(value),
            Label::Vague => is_known(value) && !is_practice(value),
            Label::Other => !value.trim().contains(' ') && Label::Vague.names_a_puzzle(value),
        }
    }

    /// Whether a whole column does. Solve numbers pass through 222, so numbers need a majority.
    pub fn names_puzzles(self, values: impl Iterator<Item = impl AsRef<str>>) -> bool {
        let (mut all, mut naming) = (0, 0);
        for value in values {
            let names = self.names_a_puzzle(value.as_ref());
            if names && self != Label::Other && !is_number(value.as_ref().trim()) {
                return true;
            }
            (all, naming) = (all + 1, naming + usize::from(names));
        }
        2 * naming > all
    }

    /// The event that a value states, in a column that holds events.
    pub fn event(self, value: &str) -> Option<&str> {
        let is_stated = self == Label::Event && !value.is_empty() || self.names_a_puzzle(value);
        is_stated.then_some(value)
    }
}
