//! Permutations of points.

use super::Point;

/// A permutation, held as the point that each point's contents come from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Perm(pub Vec<Point>);

impl Perm {
    pub fn identity(points: usize) -> Perm {
        Perm::from_sources(0..points)
    }

    pub fn from_sources(sources: impl IntoIterator<Item = usize>) -> Perm {
        Perm(sources.into_iter().map(|point| point as Point).collect())
    }

    /// About how much memory one of so many points takes.
    pub fn bytes(points: usize) -> usize {
        2 * size_of::<Perm>() + points * size_of::<Point>()
    }

    /// Where the contents of `point` come from.
    pub fn source(&self, point: usize) -> usize {
        self.0[point].into()
    }

    pub fn is_identity(&self) -> bool {
        (0..self.0.len()).all(|point| self.source(point) == point)
    }

    /// `contents` after this permutation.
    pub fn apply<T: Copy>(&self, contents: &[T]) -> Vec<T> {
        let moved = self.0.iter().map(|&source| contents[usize::from(source)]);
        moved.collect()
    }

    /// This permutation followed by `next`.
    pub fn then(&self, next: &Perm) -> Perm {
        Perm(next.apply(&self.0))
    }

    pub fn inverse(&self) -> Perm {
        let mut sources = vec![0; self.0.len()];
        for (point, &source) in self.0.iter().enumerate() {
            sources[usize::from(source)] = point as Point;
        }
        Perm(sources)
    }

    pub fn power(&self, exponent: i32) -> Perm {
        let mut power = Perm::identity(self.0.len());
        for cycle in self.cycles() {
            let shift = exponent.rem_euclid(cycle.len() as i32) as usize;
            for (i, &point) in cycle.iter().enumerate() {
                power.0[usize::from(cycle[(i + shift) % cycle.len()])] = point;
            }
        }
        power
    }

    /// The cycles of two or more points, each from its lowest point, in the direction of travel.
    pub fn cycles(&self) -> Vec<Vec<Point>> {
        let mut seen = vec![false; self.0.len()];
        let mut cycles = Vec::new();
        for start in 0..self.0.len() {
            if seen[start] || self.source(start) == start {
                continue;
            }
            let mut cycle = Vec::new();
            let mut point = start;
            while !seen[point] {
                seen[point] = true;
                cycle.push(point as Point);
                point = self.source(point);
            }
            cycle[1..].reverse();
            cycles.push(cycle);
        }
        cycles
    }

    /// How many repetitions restore every point, if that is at most `limit`.
    pub fn order_up_to(&self, limit: usize) -> Option<usize> {
        self.cycles().iter().try_fold(1, |order, cycle| {
            Some(num_integer::lcm(order, cycle.len())).filter(|&order| order <= limit)
        })
    }

    /// Its parts on runs of points of these lengths, which it must keep apart.
    pub fn sections(&self, lengths: impl Iterator<Item = usize>) -> Vec<Perm> {
        let runs = lengths.scan(0, |end, length| Some(std::mem::replace(end, *end + length)..*end));
        runs.map(|run| Perm::from_sources(run.clone().map(|p| self.source(p) - run.start)))
            .collect()
    }

    pub fn is_odd(&self) -> bool {
        let swaps: usize = self.cycles().iter().map(|cycle| cycle.len() - 1).sum();
        swaps % 2 == 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_commutator_is_a_b_then_their_inverses() {
        let a = Perm(vec![2, 0, 1, 3, 4]);
        let b = Perm(vec![0, 1, 4, 2, 3]);
        assert_eq!((a.cycles(), b.cycles()), (vec![vec![0, 1, 2]], vec![vec![2, 3, 4]]));
        let commutator = a.then(&b).then(&a.inverse()).then(&b.inverse());
        assert_eq!(commutator.cycles(), [[1, 2, 4]]);
    }

    #[test]
    fn a_power_is_a_repeated_product() {
        let perm = Perm(vec![1, 2, 3, 0, 5, 6, 4]);
        assert_eq!(perm.power(3), perm.then(&perm).then(&perm));
        assert_eq!((perm.order_up_to(12), perm.order_up_to(11)), (Some(12), None));
    }
}
