//! Stickers that make no cube: filling in the unknown ones, and finding the likely slip.

use itertools::Itertools;

use super::face::Face;
use super::geometry::Geometry;
use super::text::{FaceOrder, WILDCARD, Written};
use crate::model::error::{Error, ErrorKind, Result, malformed};

/// Guesses at a slip that are worth naming.
const MOST_GUESSES: usize = 3;
/// The most unknown stickers that are filled in.
const MOST_UNKNOWN: usize = 12;
/// How a face was read, by the quarter turns clockwise that put it right.
const TURNED: [&str; 4] =
    ["", "a quarter turn anticlockwise", "upside down", "a quarter turn clockwise"];

/// For a row and a column of a face, the row and the column that its sticker comes from.
type Source<'a> = &'a dyn Fn(usize, usize) -> (usize, usize);

/// The name of a sticker: `U3` is the third of U.
pub(crate) fn sticker_name(size: usize, index: usize) -> String {
    format!("{}{}", Face::ALL[index / (size * size)], index % (size * size) + 1)
}

impl Geometry {
    /// The labels with each `?` replaced, if just one solvable cube has the others.
    pub(crate) fn fill_in(&self, mut labels: Vec<char>) -> Result<Vec<char>> {
        let unknown = labels.iter().filter(|&&label| label == WILDCARD).count();
        if unknown == 0 {
            return Ok(labels);
        }
        let known = labels.iter().copied().filter(|&label| label != WILDCARD);
        let colours = known.unique().collect_vec();
        if self.size > 3 || unknown > MOST_UNKNOWN || colours.len() != Face::ALL.len() {
            return Err(malformed(format_args!(
                "`?` is filled in for at most {MOST_UNKNOWN} stickers of a 2x2x2 or a 3x3x3, \
                 whose other stickers have six colours"
            )));
        }
        let mut cubes = Vec::new();
        self.complete(&mut labels, &colours, &mut cubes);
        match &cubes[..] {
            [only] => Ok(only.clone()),
            [] => Err(ErrorKind::Stickers
                .because("no colours for `?` make a solvable cube, so another sticker is wrong")),
            [first, second, ..] => {
                let differing = (0..labels.len()).filter(|&index| first[index] != second[index]);
                let names = differing.map(|index| sticker_name(self.size, index)).join(", ");
                Err(malformed(format_args!(
                    "more than one cube has these stickers; give the colour of one of {names}"
                )))
            }
        }
    }

    /// Collects up to two solvable cubes, trying each colour at the first unknown sticker.
    fn complete(&self, labels: &mut [char], colours: &[char], cubes: &mut Vec<Vec<char>>) {
        let Some(open) = self.stickers.iter().find(|it| labels[it.index] == WILDCARD) else {
            return cubes.extend(self.is_solvable(labels).then(|| labels.to_vec()));
        };
        for &colour in colours {
            let is_left = labels.iter().filter(|&&it| it == colour).count() < self.size * self.size;
            labels[open.index] = colour;
            if cubes.len() < 2 && is_left && self.has_distinct_pieces(labels, colours) {
                self.complete(labels, colours, cubes);
            }
            labels[open.index] = WILDCARD;
        }
    }

    /// Whether no piece has a colour twice, and no two known pieces have the same colours.
    fn has_distinct_pieces(&self, labels: &[char], colours: &[char]) -> bool {
        let mut seen = 0_u64;
        (0..self.layout.slots()).all(|slot| {
            let shown = self.of(slot).iter().map(|sticker| labels[sticker.index]);
            let known = shown.filter_map(|label| colours.iter().position(|&it| it == label));
            let (set, count) = known.fold((0_u32, 0), |(set, n), it| (set | 1 << it, n + 1));
            let piece = u64::from(count as usize == self.of(slot).len()) << set;
            let is_new = seen & piece == 0;
            seen |= piece;
            set.count_ones() == count && is_new
        })
    }

    /// `fault`, with each likely way in which a good cube came to be written so.
    pub(crate) fn with_causes(&self, fault: Error, written: &Written, order: FaceOrder) -> Error {
        let labels = written.arranged(order);
        // Where every piece exists, a rare order or a turned face that fits does so by chance.
        let has_false_pieces = fault.kind() == ErrorKind::Stickers;
        let fits =
            |&other: &FaceOrder| other != order && self.is_solvable(&written.arranged(other));
        let reordered = match fault.kind() {
            ErrorKind::Stickers => FaceOrder::all().find(fits),
            ErrorKind::Unsolvable => FaceOrder::usual().find(fits),
            _ => None,
        };
        let misheld =
            has_false_pieces.then(|| self.mirrored(&labels).or_else(|| self.turned(&labels)));
        let slips = if reordered.is_none() { self.slips(&labels) } else { Vec::new() };
        let causes = misheld.flatten().into_iter().chain(slips).collect_vec();
        let fault = match &causes[..] {
            [] => fault,
            all => {
                let words = all.iter().map(|cause| &cause.words).join(", or ");
                fault.kind().because(format_args!("{fault}; likely mis-scanned: {words}"))
            }
        };
        match (reordered, &causes[..]) {
            (Some(other), []) => {
                fault.advise("these stickers are valid in another order", "order", other)
            }
            (Some(other), _) => fault.advise(
                "or else they are another cube's, listed in another order",
                "order",
                other,
            ),
            (None, [only]) => fault.repaired(order.list(&only.mended, self.size)),
            (None, _) => fault,
        }
    }

    fn move_face(&self, labels: &mut [char], face: Face, source: Source) {
        let area = self.size * self.size;
        let stickers = &mut labels[face as usize * area..][..area];
        let before = stickers.to_vec();
        for (index, sticker) in stickers.iter_mut().enumerate() {
            let (row, column) = source(index / self.size, index % self.size);
            *sticker = before[row * self.size + column];
        }
    }

    fn mirrored(&self, labels: &[char]) -> Option<Cause> {
        let last = self.size - 1;
        let mirrors: [(&str, Source); 3] = [
            ("each face is a mirror image, so reverse each row", &|r, c| (r, last - c)),
            ("each face is a mirror image, so reverse its rows' order", &|r, c| (last - r, c)),
            ("each face is listed by columns, so list it by rows", &|r, c| (c, r)),
        ];
        mirrors.into_iter().find_map(|(words, source)| {
            let mut mended = labels.to_vec();
            Face::ALL.into_iter().for_each(|face| self.move_face(&mut mended, face, source));
            self.is_solvable(&mended).then(|| Cause { words: words.into(), mended })
        })
    }

    /// The fewest faces that were read turned. Only a 3x3x3 is searched for more than one.
    fn turned(&self, labels: &[char]) -> Option<Cause> {
        let most = if self.size == 3 { Face::ALL.len() } else { 1 };
        let choices = (1..=most).flat_map(|count| Face::ALL.into_iter().combinations(count));
        let each = |face| (1..4).map(move |quarters| (face, quarters));
        let mut turnings =
            choices.flat_map(|faces| faces.into_iter().map(each).multi_cartesian_product());
        turnings.find_map(|turning| {
            let mut mended = labels.to_vec();
            for &(face, quarters) in &turning {
                (0..quarters).for_each(|_| {
                    self.move_face(&mut mended, face, &|r, c| (self.size - 1 - c, r))
                });
            }
            let say = |&(face, quarters): &(Face, usize)| {
                format!("the {face} face was read {}", TURNED[quarters])
            };
            self.is_solvable(&mended).then(|| {
                let words = turning.iter().map(say).join(", and ");
                Cause { words, mended }
            })
        })
    }

    /// The changes of one sticker, or swaps of two, that would mend a small cube, if they are few.
    fn slips(&self, labels: &[char]) -> Vec<Cause> {
        if self.size > 3 {
            return Vec::new();
        }
        let name = |index| sticker_name(self.size, index);
        let mend = |changes: &[(usize, char)]| {
            let mut mended = labels.to_vec();
            changes.iter().for_each(|&(index, label)| mended[index] = label);
            self.is_solvable(&mended).then_some(mended)
        };
        let cause = |mended, words| Cause { words, mended };
        let counts = labels.iter().counts();
        let causes = match labels.iter().find(|label| counts[label] == self.size * self.size - 1) {
            Some(&lacking) => (0..labels.len())
                .filter_map(|at| {
                    let mended = mend(&[(at, lacking)])?;
                    Some(cause(mended, format!("sticker {} should be {lacking}", name(at))))
                })
                .collect_vec(),
            None => (0..labels.len())
                .tuple_combinations()
                .filter(|_| counts.len() == Face::ALL.len())
                .filter_map(|(a, b)| {
                    let mended = mend(&[(a, labels[b]), (b, labels[a])])?;
                    Some(cause(mended, format!("stickers {} and {} are swapped", name(a), name(b))))
                })
                .collect_vec(),
        };
        if causes.len() <= MOST_GUESSES { causes } else { Vec::new() }
    }
}

/// A way in which a good cube may have been misread.
struct Cause {
    words: String,
    /// The labels of that cube.
    mended: Vec<char>,
}
