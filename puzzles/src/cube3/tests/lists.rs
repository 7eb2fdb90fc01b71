//! More than one solution of a cube.

use std::ops::ControlFlow;

use itertools::{Itertools, iproduct};

use super::{AXIAL, HALF, QUARTER, check, random_cubes, scrambled, turns};
use crate::cube2::Face;
use crate::cube3::{
    Cubie, FaceTurn, Phase1, Request, Size, Solution, Solutions, Tables, Visitor, enumerate, solve,
};
use crate::model::Metric;
use crate::watch::{Stopped, Watch};

fn listed(cube: &Cubie, request: Request) -> Vec<Solution> {
    let answer = solve(cube, &request, &HALF.0, &Watch::default()).unwrap();
    let all = [answer.best].into_iter().chain(answer.others).collect_vec();
    all.iter().for_each(|solution| check(cube, solution, &request, Metric::HalfTurns));
    assert!(all.iter().map(Solution::counted).all_unique());
    assert!(all.is_sorted_by_key(|solution| solution.length));
    all
}

#[test]
fn several_solutions_are_distinct_and_the_shortest_come_first() {
    let several = |solutions| Request { solutions, ..Request::default() };
    let all = listed(&random_cubes(1).next().unwrap(), several(5));
    assert!(all.len() == 5 && all[4].length <= 20);
    // The three axes of the checkerboard may come in any order.
    let all = listed(&scrambled("U2 D2 F2 B2 L2 R2"), several(7));
    assert_eq!(all.iter().filter(|solution| solution.length == 6).count(), 6);
    assert_eq!(listed(&Cubie::SOLVED, several(3)).len(), 1);
    assert_eq!(listed(&scrambled("R"), Request { max_length: Some(4), ..several(3) }).len(), 1);
    assert_eq!(
        listed(&scrambled("R U R' U R U2 R'"), Request { auf: true, ..several(4) }).len(),
        4
    );
}

#[test]
fn the_iterator_gives_distinct_short_solutions_until_it_is_stopped() {
    let (cube, watch) = (random_cubes(1).next().unwrap(), Watch::default());
    let request = Request { max_length: Some(21), ..Request::default() };
    let mut solutions = Solutions::new(&cube, &request, &HALF.0, &watch).unwrap();
    let some: Vec<_> = solutions.by_ref().take(50).try_collect().unwrap();
    some.iter().for_each(|solution| check(&cube, solution, &request, Metric::HalfTurns));
    assert!(some.iter().map(|solution| &solution.turns).all_unique());
    assert!(some.len() == 50 && some.iter().all(|solution| solution.length <= 21));
    watch.cancel();
    assert_eq!(solutions.last(), Some(Err(Stopped::Cancelled)));
}

#[test]
fn under_a_small_limit_the_iterator_gives_every_solution() {
    let request = Request { max_length: Some(4), ..Request::default() };
    let all = Solutions::new(&scrambled("R2 L2 U2 D2"), &request, &HALF.0, &Watch::default());
    let all = all.unwrap().map(|solution| solution.unwrap().turns).collect_vec();
    assert_eq!(all, [turns("U2 D2 R2 L2"), turns("R2 L2 U2 D2")]);
}

/// Keeps what it is shown, and checks each solution against its phase 1.
#[derive(Default)]
struct Collector {
    max_length: usize,
    only_axis: Option<Face>,
    lowers: bool,
    wanted: usize,
    ends: [Vec<FaceTurn>; 2],
    axis: Option<Face>,
    found: Vec<Solution>,
}

impl Visitor for Collector {
    fn max_length(&self) -> usize {
        self.max_length
    }

    fn longest_phase2(&mut self, phase1: &Phase1<'_>) -> Option<usize> {
        (self.ends, self.axis) = ([phase1.head(), phase1.tail()], Some(phase1.axis()));
        self.only_axis.is_none_or(|axis| axis == phase1.axis()).then_some(usize::MAX)
    }

    fn visit(&mut self, turns: &[FaceTurn], length: usize) -> ControlFlow<()> {
        assert!(
            length <= self.max_length && self.only_axis.is_none_or(|axis| Some(axis) == self.axis)
        );
        let [head, tail] = self.ends.each_ref().map(|end| FaceTurn::undoing(end));
        let phase2 = FaceTurn::merged([&head, turns, &tail].concat());
        assert!(phase2.iter().all(|turn| Some(turn.axis()) == self.axis || turn.quarters() == 2));
        self.found.push(Solution { turns: turns.to_vec(), length, free: [false; 2] });
        self.max_length = if self.lowers { length - 1 } else { self.max_length };
        if self.found.len() == self.wanted {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

fn collect(
    unused: Option<Face>,
    tables: &Tables,
    nodes: u64,
    mut collector: Collector,
) -> (u64, Vec<Solution>) {
    let cube = random_cubes(1).next().unwrap();
    let spent = enumerate(&cube, unused, tables, nodes, &Watch::default(), &mut collector).unwrap();
    let request = Request { unused, ..Request::default() };
    collector.found.iter().for_each(|solution| check(&cube, solution, &request, tables.metric));
    assert!(collector.found.iter().map(|solution| &solution.turns).all_unique());
    (spent, collector.found)
}

#[test]
fn a_visitor_gets_distinct_solutions_in_every_metric() {
    for (tables, unused) in iproduct!([&HALF.0, &QUARTER.0, &AXIAL.0], [None, Some(Face::L)]) {
        let collector = Collector { max_length: 40, wanted: 30, ..Collector::default() };
        assert_eq!(collect(unused, tables, u64::MAX, collector).1.len(), 30);
    }
}

#[test]
fn a_visitor_can_lower_the_limit_and_refuse_a_phase_1() {
    let collector = Collector {
        max_length: 23,
        lowers: true,
        only_axis: Some(Face::F),
        ..Collector::default()
    };
    let (_, found) = collect(None, &HALF.0, 10_000, collector);
    assert!(found.len() > 1 && found.is_sorted_by(|a, b| a.length > b.length));
}

#[test]
fn a_budget_of_nodes_buys_the_same_solutions_with_any_tables() {
    let mut smaller = Tables::load(Metric::HalfTurns, Size::Small, &HALF.1).unwrap();
    smaller.pruning1.filters.pop();
    smaller.pruning2.filters.pop();
    let run =
        |tables| collect(None, tables, 3000, Collector { max_length: 22, ..Collector::default() });
    let (spent, found) = run(&HALF.0);
    assert!((3000..3010).contains(&spent) && found.len() > 10);
    assert_eq!(run(&smaller), (spent, found));
}
