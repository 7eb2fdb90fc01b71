//! The walk through all choices of some items from a list.

/// One choice, borrowed from the [`Arrangements`] that made it.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Arrangement<'a, T> {
    /// The items that were chosen, in the order of choosing.
    pub chosen: &'a [T],
    /// All other items, in the order of the list.
    pub remnant: &'a [T],
    /// How many chosen items, from the first on, are as in the arrangement before this one.
    pub unchanged: usize,
}

/// The permutations or combinations of some items from a list, each with its remnant.
///
/// They come one at a time, in dictionary order of the items' places in the list; equal items in
/// different places count as different. The items are rearranged in place, so memory stays
/// constant and nothing is cloned. That is also why this is no [`Iterator`]: each arrangement
/// borrows from the walk.
///
/// A search nests by arranging the remnant, and prunes by not doing so:
///
/// ```
/// # use permafrost_puzzles::arrange::Arrangements;
/// // Two of the numbers 1 to 5 add up to 5, and one of the rest is just below their product.
/// let mut found = Vec::new();
/// let mut pairs = Arrangements::combinations(1..=5, 2);
/// while let Some(pair) = pairs.advance() {
///     let (a, b) = (pair.chosen[0], pair.chosen[1]);
///     if a + b != 5 {
///         continue;
///     }
///     let mut thirds = Arrangements::permutations(pair.remnant, 1);
///     while let Some(third) = thirds.advance() {
///         if *third.chosen[0] == a * b - 1 {
///             found.push([a, b, *third.chosen[0]]);
///         }
///     }
/// }
/// assert_eq!(found, [[1, 4, 3], [2, 3, 5]]);
/// ```
#[derive(Clone, Debug)]
pub struct Arrangements<T> {
    /// The chosen items, then the remnant.
    items: Vec<T>,
    /// Where each of `items` stood in the list. The remnant's places always ascend.
    places: Vec<usize>,
    take: usize,
    kind: Kind,
    progress: Progress,
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Permutations,
    Combinations,
}

#[derive(Clone, Copy, Debug)]
enum Progress {
    Fresh,
    /// The next arrangement must differ within this many leading items.
    MustChange(usize),
    Finished,
}

impl<T> Arrangements<T> {
    /// Every ordered choice of `take` items. There is none if the list is shorter than that.
    pub fn permutations(items: impl IntoIterator<Item = T>, take: usize) -> Self {
        Self::new(items, take, Kind::Permutations)
    }

    /// Every set of `take` items, in the order of the list. There is none if the list is shorter.
    pub fn combinations(items: impl IntoIterator<Item = T>, take: usize) -> Self {
        Self::new(items, take, Kind::Combinations)
    }

    fn new(items: impl IntoIterator<Item = T>, take: usize, kind: Kind) -> Self {
        let items = Vec::from_iter(items);
        Arrangements {
            places: (0..items.len()).collect(),
            progress: match take <= items.len() {
                true => Progress::Fresh,
                false => Progress::Finished,
            },
            items,
            take,
            kind,
        }
    }

    /// The next arrangement, or `None` for ever once all have been visited.
    pub fn advance(&mut self) -> Option<Arrangement<'_, T>> {
        let changed = match self.progress {
            Progress::Fresh => Some(0),
            Progress::MustChange(prefix) => self.change_within(prefix),
            Progress::Finished => None,
        };
        self.progress = changed.map_or(Progress::Finished, |_| Progress::MustChange(self.take));
        let unchanged = changed?;
        let (chosen, remnant) = self.items.split_at(self.take);
        Some(Arrangement { chosen, remnant, unchanged })
    }

    /// Skips all further arrangements that start with the same `prefix` items as the last one.
    pub fn prune(&mut self, prefix: usize) {
        if let Progress::MustChange(within) = &mut self.progress {
            *within = prefix.min(*within);
        }
    }

    /// Gives chosen items back, the last first, until one within `prefix` can be exchanged for a
    /// later item. Returns its position.
    fn change_within(&mut self, prefix: usize) -> Option<usize> {
        for position in (0..self.take).rev() {
            let next = position + 1;
            let place = self.places[position];
            let successor = next + self.places[next..].partition_point(|&other| other < place);
            // A combination goes on with the items right after the successor.
            let needed = match self.kind {
                Kind::Permutations => 1,
                Kind::Combinations => self.take - position,
            };
            if position < prefix && successor + needed <= self.items.len() {
                self.items.swap(position, successor);
                self.places.swap(position, successor);
                if needed > 1 {
                    self.rotate(next..successor + needed, successor - position);
                }
                return Some(position);
            }
            self.rotate(position..successor, 1);
        }
        None
    }

    fn rotate(&mut self, range: std::ops::Range<usize>, left: usize) {
        self.items[range.clone()].rotate_left(left);
        self.places[range].rotate_left(left);
    }
}
