//! Each piece of counting by itself, on shapes of every kind, against trying everything.

use fastrand::Rng;
use gridproof_check::grid::{Board, Graph, Lattice};
use gridproof_check::verdict::Verdict;
use itertools::Itertools;

use super::{ask, brute_force, classes, on_each_lattice, random_rules, random_shape, rules};
use crate::engine::solvers::Solver;
use crate::problems::domino::Barrier;
use crate::problems::layout::degrees::cannot_be_shared;
use crate::problems::layout::faults::{Fault, faults};
use crate::problems::layout::repair::least_changes;
use crate::problems::layout::rules::{CoverRule, NumberedRules};
use crate::problems::layout::{Answer, Argument, Listing, NoMore, Problem};

on_each_lattice!(
    degrees_cannot_be_shared_just_when_no_filling_shares_them,
    blockers_and_barriers_hold_only_if_too_few_dominoes_fit,
    a_tetromino_is_four_cells_that_hang_together_with_three_pairs,
    one_change_can_mend_a_place_on_every_side,
    symmetric_shapes_are_counted_as_brute_force_does
);

/// Whether the cells from `next` on can give each symbol just the cells and neighbours it `lacks`.
fn can_share(numbered: &NumberedRules, next: usize, lacks: &mut [(usize, usize)]) -> bool {
    let Some(neighbours) = numbered.graph.neighbours.get(next) else {
        return lacks.iter().all(|lack| *lack == (0, 0));
    };
    (0..lacks.len()).any(|symbol| {
        let (cells, sum) = lacks[symbol];
        let is_barred = numbered.given[next].is_some_and(|given| given != symbol);
        if is_barred || cells == 0 || sum < neighbours.len() {
            return false;
        }
        lacks[symbol] = (cells - 1, sum - neighbours.len());
        let works = can_share(numbered, next + 1, lacks);
        lacks[symbol] = (cells, sum);
        works
    })
}

fn degrees_cannot_be_shared_just_when_no_filling_shares_them(lattice: Lattice) {
    let mut rng = Rng::with_seed(1);
    let (mut outcomes, mut highest) = ([0, 0], 0);
    while outcomes.iter().any(|&cases| cases < 100) {
        let (symbols, cells) = [(2, 8), (2, 12), (3, 9), (3, 12)][rng.usize(..4)];
        let mut rules = rules(&random_shape(lattice, cells, &mut rng), symbols, 1);
        let pairs = rules.board.pairs().count();
        rules.set.times = pairs / rules.set.tiles();
        if pairs != rules.set.pairs() {
            continue;
        }
        for cell in rng.choose_multiple(rules.board.cells(), 6).into_iter().take(rng.usize(..7)) {
            rules.board.set(cell, rng.choice(rules.set.alphabet()).unwrap());
        }
        let numbered = NumberedRules::new(&rules);
        let mut lacks = vec![(cells / symbols, 2 * pairs / symbols); symbols];
        let works = can_share(&numbered, 0, &mut lacks);
        assert_eq!(cannot_be_shared(&numbered), !works, "{rules:?}");
        outcomes[usize::from(works)] += 1;
        highest = numbered.graph.neighbours.iter().map(Vec::len).fold(highest, usize::max);
    }
    assert_eq!(highest, lattice.sides());
}

fn most_dominoes(pairs: &[[usize; 2]]) -> usize {
    let Some((first, rest)) = pairs.split_first() else { return 0 };
    let apart = rest.iter().copied().filter(|pair| !pair.iter().any(|cell| first.contains(cell)));
    most_dominoes(rest).max(1 + most_dominoes(&apart.collect_vec()))
}

fn blockers_and_barriers_hold_only_if_too_few_dominoes_fit(lattice: Lattice) {
    let mut rng = Rng::with_seed(2);
    let mut too_few = 0;
    for _ in 0..60 {
        let mut rules = rules(&random_shape(lattice, rng.usize(6..=7), &mut rng), 2, 1);
        let graph = Graph::of(&rules.board);
        let lacks_room = most_dominoes(&graph.pairs) < rules.set.tiles();
        too_few += usize::from(lacks_room);
        for cover in [None, Some(CoverRule::Any)] {
            rules.set.cover = cover;
            let numbered = NumberedRules::new(&rules);
            let one_holds = |argument: fn(_) -> Argument| {
                let mut sets = graph.cells.iter().copied().powerset();
                sets.any(|cells| argument(cells.into_iter().collect()).holds(&numbered))
            };
            let expected = lacks_room && cover.is_some();
            assert_eq!(one_holds(|cells| Argument::Barrier(Barrier(cells))), expected, "{rules:?}");
            // Hexagons can lack room and have no blockers.
            let has_blockers = one_holds(Argument::Blockers);
            assert!(has_blockers == expected || (lattice == Lattice::Hex && expected), "{rules:?}");
        }
    }
    assert!((5..55).contains(&too_few), "{too_few}");
}

#[test]
fn odd_clumps_of_hexagons_rule_out_a_cover_by_a_barrier() {
    let mut rules = rules(&Board::of("hex:#.#...#.#/.#.....#."), 2, 2);
    rules.set.cover = Some(CoverRule::Any);
    let none = ask(&Problem::Find(rules), 1, Solver::Auto);
    let no_more = Some(NoMore::Argument(Argument::Barrier(Barrier([].into()))));
    assert_eq!(none.answer, Answer::Layouts(Listing { no_more, ..Listing::default() }));
    assert!(none.proved.reason.contains("at most 2 of the 3 dominoes"), "{}", none.proved.reason);
}

/// With one symbol the board is the tetromino, so the rule and its encoding meet every one.
fn a_tetromino_is_four_cells_that_hang_together_with_three_pairs(lattice: Lattice) {
    let mut rng = Rng::with_seed(3);
    let shapes = (0..10_000).map(|_| random_shape(lattice, rng.usize(3..=5), &mut rng));
    let mut good = 0;
    for shape in shapes.filter(|shape| shape.pairs().count() >= 3).unique_by(Board::canonical) {
        let has_four = |piece: &std::collections::BTreeSet<_>| piece.len() == 4;
        let expected = shape.pairs().count() == 3 && shape.pieces().iter().any(has_four);
        good += usize::from(expected && shape.pieces().len() == 1);
        let mut rules = rules(&shape, 1, 3);
        rules.set.tetromino = true;
        assert_eq!(brute_force(&rules).len(), usize::from(expected), "{shape}");
        let verdict = ask(&Problem::Count(rules), 1, Solver::Varisat).proved.verdict;
        assert_eq!(verdict, if expected { Verdict::Counted(1) } else { Verdict::None }, "{shape}");
    }
    // Of 5 tetrominoes one has a fourth pair, of 7 tetrahexes two have more, and of 3 tetriamonds none.
    assert_eq!(good, [4, 5, 3][lattice as usize]);
}

#[test]
fn three_hexagons_around_a_corner_are_no_tetromino() {
    let mut rules = rules(&Board::of("hex:0.0/.0."), 1, 3);
    rules.set.tetromino = true;
    let words = faults(&rules.board, &rules.set).iter().map(Fault::in_words).join(" ");
    assert!(words.starts_with("The places of 0-0 join three cells"), "{words}");
}

/// A layout with one cell changed needs one change, however many places that spoils.
fn one_change_can_mend_a_place_on_every_side(lattice: Lattice) {
    let mut rng = Rng::with_seed(4);
    let (board, symbols, times) = match lattice {
        Lattice::Square => (include_str!("../../../../instances/boards/diamond.txt"), 7, 3),
        Lattice::Hex => (include_str!("../../../../instances/boards/hex-56.txt"), 7, 4),
        _ => (include_str!("../../../../instances/boards/triangle-72.txt"), 8, 2),
    };
    let rules = rules(&board.parse().unwrap(), symbols, times);
    let Answer::Layouts(found) = ask(&Problem::Find(rules.clone()), 5, Solver::Auto).answer else {
        panic!("not a list");
    };
    let mut most_spare = 0;
    for layout in found.layouts.iter().cycle().take(300) {
        let mut board = layout.board.clone();
        let cell = rng.choose_multiple(board.cells(), 1)[0];
        board.set(cell, rng.choice(rules.set.alphabet()).unwrap());
        let least = least_changes(&board, &rules.set).0;
        assert_eq!(least, usize::from(board != layout.board), "{board}");
        let spare = board.places().values().map(|places| places.len().saturating_sub(times)).sum();
        most_spare = most_spare.max(spare);
    }
    assert_eq!(most_spare, lattice.sides());
}

fn symmetric_shapes_are_counted_as_brute_force_does(lattice: Lattice) {
    let mut rng = Rng::with_seed(5);
    let is_symmetric = |board: &Board| Graph::of(board).symmetries().len() > 1;
    let all = std::iter::repeat_with(|| random_rules(lattice, &mut rng));
    let mut cases = all.filter(|rules| is_symmetric(&rules.board)).take(15).collect_vec();
    let rings = match lattice {
        Lattice::Square => ["####/#..#/#..#/####", "####/#..#/#..#/###0"],
        Lattice::Hex => [
            "hex:..#.#.#../.#.....#./#.......#/.#.....#./..#.#.#..",
            "hex:...#.#.#../..#.....#./.#.......0/..#.....#./...#.#.#..",
        ],
        _ => ["triangle:###/###", "triangle:##0/###"],
    };
    let times = if lattice == Lattice::Triangle { 2 } else { 4 };
    cases.extend(rings.map(|ring| rules(&Board::of(ring), 2, times)));
    let mut merged = 0;
    for rules in cases {
        let trimmed = super::LayoutRules { board: rules.board.trimmed(), ..rules.clone() };
        let count = classes(&trimmed);
        merged += usize::from(count * rules.set.size() < brute_force(&rules).len());
        let expected = if count == 0 { Verdict::None } else { Verdict::Counted(count) };
        let verdict = ask(&Problem::Count(rules.clone()), 1, Solver::Auto).proved.verdict;
        assert_eq!(verdict, expected, "{rules:?}");
    }
    assert!(merged > 1, "{merged}");
}
