//! Layout searches and their checker, against plain backtracking on small boards.

mod arguments;
mod own_rules;

use std::collections::BTreeSet;

use fastrand::Rng;
use gridproof_check::certificate::{Accepted, Problem as _};
use gridproof_check::grid::{BLANK, Board, Cell, Lattice, NEW_SYMBOLS, Size, Tile};
use gridproof_check::verdict::Verdict;
use itertools::Itertools;

use super::faults::faults;
use super::questions::{DominoSet, Find};
use super::rules::{CoverRule, NumberedRules, SetRules};
use super::*;
use crate::base::watch::Limits;
use crate::engine::question::Question;
use crate::engine::solvers::Solver;
use crate::engine::solvers::testing::{all_solvers, checked, context};
use crate::engine::testing::{Searched, by_tree, fingerprint, searched};
use crate::problems::domino::Barrier;
use crate::problems::shape;

pub fn rules(board: &Board, symbols: usize, times: usize) -> LayoutRules {
    let symbols = NEW_SYMBOLS[..symbols].to_owned();
    LayoutRules { board: board.clone(), set: SetRules::plain(symbols, times) }
}

fn ask(problem: &Problem, count: usize, solver: Solver) -> Searched<Problem> {
    searched(problem, solver, |context| search::search(problem, count, context))
}

/// So many cells from a small patch of the lattice. They need not hang together.
fn random_shape(lattice: Lattice, cells: usize, rng: &mut Rng) -> Board {
    let (height, width) = match lattice {
        Lattice::Square => (4, if cells > 10 { 5 } else { 4 }),
        Lattice::Hex => (4, rng.usize(7..=10)),
        _ => (3, 5 + cells / 10),
    };
    let room = Size { height, width }.cells();
    let room = room.filter(|&cell| lattice.are_aligned(Cell::new(0, 0), cell));
    Board::of_cells(lattice, rng.choose_multiple(room, cells))
}

/// A blank shape on which the numbers of cells and pairs work out.
fn random_rules(lattice: Lattice, rng: &mut Rng) -> LayoutRules {
    let choices: &[_] = match lattice {
        Lattice::Square => {
            &[(2, 6, 2), (2, 8, 3), (3, 6, 1), (3, 9, 2), (3, 12, 2), (2, 10, 3), (2, 10, 4)]
        }
        Lattice::Hex => &[(2, 6, 2), (2, 8, 3), (3, 6, 1), (3, 9, 2), (2, 10, 3), (2, 10, 5)],
        _ => &[(2, 6, 1), (2, 8, 2), (2, 8, 2), (3, 9, 1), (2, 10, 3), (2, 12, 4)],
    };
    let (symbols, cells, times) = choices[rng.usize(..choices.len())];
    let shapes = std::iter::repeat_with(|| random_shape(lattice, cells, rng));
    let fits = |rules: &LayoutRules| rules.board.pairs().count() == rules.set.pairs();
    shapes.map(|shape| rules(&shape, symbols, times)).find(fits).unwrap()
}

/// Runs each of these functions as a test for each lattice.
macro_rules! on_each_lattice {
    ($($test:ident),*) => {$(
        mod $test {
            use gridproof_check::grid::Lattice;

            #[test]
            fn squares() {
                super::$test(Lattice::Square);
            }

            #[test]
            fn hexagons() {
                super::$test(Lattice::Hex);
            }

            #[test]
            fn triangles() {
                super::$test(Lattice::Triangle);
            }
        }
    )*};
}
use on_each_lattice;

on_each_lattice!(
    every_engine_counts_as_brute_force_does,
    a_search_tree_and_an_estimate_count_as_brute_force_does,
    find_gives_truly_different_boards_or_all_that_there_are,
    repairs_change_as_few_cells_as_brute_force,
    repairs_under_further_rules_change_as_few_cells_as_brute_force,
    the_marked_cells_leave_no_layout_on_any_engine,
    a_design_lists_every_board_on_every_shape,
    false_layouts_are_rejected_for_the_right_reason
);

fn ways_to_lay(board: &Board, tiles: &[Tile], used: &[Cell]) -> usize {
    let Some((tile, rest)) = tiles.split_first() else { return 1 };
    let free = board
        .pairs()
        .filter(|pair| board.tile(*pair) == *tile && !pair.iter().any(|cell| used.contains(cell)));
    free.map(|pair| ways_to_lay(board, rest, &[used, &pair].concat())).sum()
}

/// Every layout, with none taken for the same as another.
fn brute_force(LayoutRules { board, set }: &LayoutRules) -> Vec<Board> {
    let mut boards = vec![board.clone()];
    let share = board.cells().count() / set.size();
    for cell in board.cells().filter(|&cell| board.get(cell) == BLANK) {
        let filled =
            boards.iter().cartesian_product(set.alphabet()).filter_map(|(board, symbol)| {
                let mut board = board.clone();
                board.set(cell, symbol);
                let has_room = board.given().filter(|given| given.1 == symbol).count() <= share;
                (has_room && board.places().values().all(|places| places.len() <= set.times))
                    .then_some(board)
            });
        boards = filled.collect();
    }
    let tiles = Tile::full_set(&set.alphabet());
    boards.retain(|board| faults(board, set).is_empty());
    boards.retain(|board| match set.cover {
        None => true,
        Some(CoverRule::Any) => ways_to_lay(board, &tiles, &[]) > 0,
        Some(_) => ways_to_lay(board, &tiles, &[]) == 1,
    });
    boards
}

/// Counts up to the turns that keep the given cells, and up to renaming the other symbols.
fn classes(rules: &LayoutRules) -> usize {
    let turns = rules.board.lattice().turns().iter().copied();
    let turns = turns.filter(|&turn| rules.board.turned(turn) == rules.board).collect_vec();
    let given = rules.board.symbols();
    let form = |board: Board| {
        let met = board
            .given()
            .map(|given| given.1)
            .unique()
            .filter(|mark| !given.contains(mark))
            .collect_vec();
        board.renamed(|mark| {
            met.iter()
                .position(|&other| other == mark)
                .map_or(mark, |at| char::from(b'a' + at as u8))
        })
    };
    brute_force(rules)
        .iter()
        .map(|board| turns.iter().map(|&turn| form(board.turned(turn))).min())
        .unique()
        .count()
}

fn with_random_demands(mut rules: LayoutRules, rng: &mut Rng) -> LayoutRules {
    let number = rng.usize(..4);
    for cell in rng.choose_multiple(rules.board.cells(), number) {
        rules.board.set(cell, rng.choice(rules.set.alphabet()).unwrap());
    }
    rules.set.cover = [CoverRule::Any, CoverRule::Unique].get(rng.usize(..5)).copied();
    rules.set.tetromino = rules.set.times == 3 && rng.bool();
    rules
}

fn every_engine_counts_as_brute_force_does(lattice: Lattice) {
    let mut rng = Rng::with_seed(1);
    let mut solvable = 0;
    for solver in all_solvers().cycle().take(240) {
        let rules = with_random_demands(random_rules(lattice, &mut rng), &mut rng);
        if solver == Solver::Ilp && rules.board.cells().count() > 9 {
            continue;
        }
        let count = classes(&rules);
        solvable += usize::from(count > 0);
        let expected = if count == 0 { Verdict::None } else { Verdict::Counted(count) };
        assert_eq!(
            ask(&Problem::Count(rules.clone()), 1, solver).proved.verdict,
            expected,
            "{rules:?}"
        );
    }
    assert!(solvable > 30, "only {solvable} cases had a layout");
}

fn count_by_tree(rules: &LayoutRules, rng: &mut Rng) -> Accepted<Problem> {
    let blanks = rules.board.cells().positions(|cell| rules.board.get(cell) == BLANK);
    by_tree(&Problem::Count(rules.clone()), (counting::METHOD, blanks.collect()), rng)
}

/// What a sample gives that has room for all its drafts.
fn count_by_sample(rules: &LayoutRules, rng: &mut Rng) -> usize {
    let numbered = NumberedRules::with_rules(rules, &Limits::none()).unwrap();
    let sampler = estimate::Sampler::new(&numbered).unwrap();
    let sample = sampler.sample(usize::MAX, rng, &Limits::none()).unwrap();
    assert!(sample.is_exact);
    sample.log.exp().round() as usize
}

fn a_search_tree_and_an_estimate_count_as_brute_force_does(lattice: Lattice) {
    let (mut rng, mut solvable) = (Rng::with_seed(9), 0);
    for _ in 0..300 {
        let mut rules = with_random_demands(random_rules(lattice, &mut rng), &mut rng);
        rules.set.cover = None;
        let (counted, good) = (count_by_tree(&rules, &mut rng), brute_force(&rules));
        let shown = counted.shown().iter().filter_map(|shown| shown.board()).collect_vec();
        assert!(shown.iter().all_unique() && shown.iter().all(|it| good.contains(it)), "{rules:?}");
        let count = classes(&rules);
        let Answer::Tree(tree) = counted.answer().clone() else { panic!("not a tree") };
        let none = Answer::Layouts(Listing {
            no_more: Some(NoMore::Tree(tree.plan)),
            ..Listing::default()
        });
        let find = Problem::Find(rules.clone());
        match checked(&context(Solver::Auto, 1), |checker| find.verify(&none, checker)) {
            Ok(proved) => assert_eq!((proved.verdict, count), (Verdict::None, 0), "{rules:?}"),
            Err(why) => assert!(count > 0 && why.to_string() == "the search tree has a layout"),
        }
        assert_eq!((shown.len(), count_by_sample(&rules, &mut rng)), (count, count), "{rules:?}");
        solvable += usize::from(count > 0);
    }
    assert!(solvable > 50, "only {solvable} cases had a layout");
}

fn find_gives_truly_different_boards_or_all_that_there_are(lattice: Lattice) {
    let mut rng = Rng::with_seed(2);
    for solver in [Solver::Auto, Solver::Varisat].repeat(if lattice.is_square() { 60 } else { 25 })
    {
        let rules = with_random_demands(random_rules(lattice, &mut rng), &mut rng);
        let exist: BTreeSet<Board> = brute_force(&rules).iter().map(Board::canonical).collect();
        let Answer::Layouts(listing) = ask(&Problem::Find(rules.clone()), 4, solver).answer else {
            panic!("not a list");
        };
        let found: BTreeSet<Board> =
            listing.layouts.iter().map(|layout| layout.board.canonical()).collect();
        assert_eq!(
            (found.len(), listing.no_more.is_some()),
            (exist.len().min(4), exist.len() < 4),
            "{rules:?}"
        );
    }
}

fn repairs_change_as_few_cells_as_brute_force(lattice: Lattice) {
    let mut rng = Rng::with_seed(3);
    for solver in all_solvers().cycle().take(if lattice.is_square() { 80 } else { 40 }) {
        let mut rules = random_rules(lattice, &mut rng);
        if solver == Solver::Ilp && rules.board.cells().count() > 8 {
            continue;
        }
        let layouts = brute_force(&rules);
        for cell in rules.board.cells().collect_vec() {
            rules.board.set(cell, rng.choice(rules.set.alphabet()).unwrap());
        }
        let changes = layouts.iter().map(|layout| {
            layout.given().filter(|&(cell, mark)| rules.board.get(cell) != mark).count()
        });
        let expected = changes.min().map_or(Verdict::None, Verdict::Optimal);
        assert_eq!(
            ask(&Problem::Repair(rules.clone()), 1, solver).proved.verdict,
            expected,
            "{rules:?}"
        );
    }
}

fn repairs_under_further_rules_change_as_few_cells_as_brute_force(lattice: Lattice) {
    let mut rng = Rng::with_seed(7);
    let (mut optimal, mut unproved, mut only_further) = (0, 0, 0);
    for solver in [Solver::Auto, Solver::Varisat].repeat(if lattice.is_square() { 150 } else { 45 })
    {
        let mut rules = random_rules(lattice, &mut rng);
        let balanced = brute_force(&rules);
        rules.set.cover = [CoverRule::Any, CoverRule::Unique].get(rng.usize(..3)).copied();
        rules.set.tetromino = rules.set.times == 3 && rng.bool();
        let good = brute_force(&rules);
        let mut any_cover = rules.clone();
        any_cover.set.cover = rules.set.cover.and(Some(CoverRule::Any));
        let in_model = brute_force(&any_cover);

        let Some(start) = rng.choice(&balanced) else { continue };
        rules.board = start.clone();
        for cell in rng.choose_multiple(start.cells(), 2).into_iter().take(rng.usize(..3)) {
            rules.board.set(cell, rng.choice(rules.set.alphabet()).unwrap());
        }
        let changes = |board: &Board| {
            board.given().filter(|&(cell, symbol)| rules.board.get(cell) != symbol).count()
        };
        let fewest = |boards: &[Board]| boards.iter().map(changes).min();
        let repaired = ask(&Problem::Repair(rules.clone()), 1, solver);
        let Answer::Repaired { layout, .. } = &repaired.answer else {
            assert_eq!((repaired.proved.verdict, good.len()), (Verdict::None, 0), "{rules:?}");
            continue;
        };
        let least = fewest(&good).unwrap();
        assert!(good.contains(&layout.board) && changes(&layout.board) == least, "{rules:?}");
        only_further += usize::from(fewest(&balanced) == Some(0) && least > 0);
        if fewest(&in_model) == Some(least) {
            assert_eq!(repaired.proved.verdict, Verdict::Optimal(least), "{rules:?}");
            optimal += 1;
        } else {
            assert_eq!(repaired.proved.verdict, Verdict::Found, "{rules:?}");
            unproved += 1;
        }
    }
    assert!(optimal > 15 && only_further > 0, "{optimal} {only_further}");
    // That case is rare, and has nothing to do with the lattice.
    assert!(unproved > 0 || !lattice.is_square());
}

fn the_marked_cells_leave_no_layout_on_any_engine(lattice: Lattice) {
    let mut rng = Rng::with_seed(8);
    let (mut marked, mut by_degrees) = (0, 0);
    for solver in all_solvers().cycle().take(300) {
        let mut rules = with_random_demands(random_rules(lattice, &mut rng), &mut rng);
        // Blockers are a cause in another sense.
        rules.set.cover = None;
        if solver == Solver::Ilp && rules.board.cells().count() > 8 {
            continue;
        }
        let SetRules { symbols, times, cover, tetromino, .. } = rules.set.clone();
        let find = Find::new(
            rules.board.clone(),
            DominoSet { symbols, times, cover, tetromino, rules: Default::default() },
        );
        let checked = find.answer(1, &context(solver, 1)).unwrap().answer.unwrap();
        let Some(cause) = &checked.value().cause else { continue };
        let cells = cause.cells.iter().copied().collect_vec();
        assert_eq!(brute_force(&rules.keeping(&cells)), [], "{rules:?}");
        marked += usize::from(!cells.is_empty());
        by_degrees += usize::from(!cells.is_empty() && checked.proved().reason.contains("shared"));
    }
    assert!(marked > 15 && by_degrees > 0, "{marked} {by_degrees}");
}

#[test]
fn the_degree_argument_holds_only_for_cells_that_are_a_cause() {
    let rules = rules(&Board::of("0##0"), 2, 1);
    let problem = Problem::Find(rules.clone());
    let none = ask(&problem, 1, Solver::Auto);
    let with = |cells: Vec<Cell>| {
        let argument = Argument::Degrees { sum: 3, given: Some(cells) };
        Answer::Layouts(Listing { no_more: Some(NoMore::Argument(argument)), ..Listing::default() })
    };
    assert_eq!(none.answer, with(rules.given_cells()));
    none.assert_rejects(&problem, &with(vec![Cell::new(0, 0)]), "argument does not apply");
}

fn a_design_lists_every_board_on_every_shape(lattice: Lattice) {
    let larger = if lattice == Lattice::Hex { (2, 6, 3) } else { (2, 8, 3) };
    for (symbols, cells, times) in [(2, 6, 2), (3, 6, 1), larger, (2, 4, 1), (2, 7, 2)] {
        let set = rules(&Board::of("#"), symbols, times).set;
        let shape = shape::ShapeRules { lattice, ..shape::ShapeRules::of(cells, set.pairs()) };
        let design = DesignRules { shape, set };
        let context = context(Solver::Auto, 1);
        let shapes = shape::search::list(&design.shape, None, &context).answer.shapes;
        let layouts = shapes.iter().map(|shape| brute_force(&design.rules_on(shape))).collect_vec();
        let boards = layouts.iter().flatten().map(Board::canonical).unique().count();
        let filled = layouts.iter().filter(|layouts| !layouts.is_empty()).count();

        let statement = ask(&Problem::Design(design.clone()), 500, Solver::Auto).proved.statement;
        let expected =
            if boards == 0 { "There is no ".into() } else { format!(" exactly {boards} ") };
        assert!(statement.contains(&expected), "{statement}");
        let expected = if filled == 0 { Verdict::None } else { Verdict::Counted(filled) };
        assert_eq!(ask(&Problem::Census(design), 1, Solver::Varisat).proved.verdict, expected);
    }
}

#[test]
fn a_design_takes_no_board_of_another_lattice() {
    // A row of cells is the same text, and has the same pairs, as squares and as triangles.
    let set = rules(&Board::of("#"), 2, 1).set;
    let squares = DesignRules { shape: shape::ShapeRules::of(4, 3), set };
    let mut triangles = squares.clone();
    triangles.shape.lattice = Lattice::Triangle;
    for count in [1, 500] {
        let found = ask(&Problem::Design(squares.clone()), count, Solver::Auto);
        found.assert_rejects(&Problem::Design(triangles.clone()), &found.answer, "of squares");
    }
}

#[test]
fn a_clash_names_given_cells_that_clash_and_none_to_spare() {
    let mut rng = Rng::with_seed(4);
    let mut clashes = 0;
    for _ in 0..100 {
        let mut rules = with_random_demands(random_rules(Lattice::Square, &mut rng), &mut rng);
        rules.set.cover = None;
        let answer = ask(&Problem::Find(rules.clone()), 1, Solver::Varisat).answer;
        if let Answer::Layouts(Listing { no_more: Some(NoMore::Clash { cells, .. }), .. }) = answer
        {
            clashes += usize::from(!cells.is_empty());
            assert_eq!(brute_force(&rules.keeping(&cells)), []);
            for fewer in
                cells.iter().copied().combinations(cells.len().max(1) - 1).take(cells.len())
            {
                assert_ne!(brute_force(&rules.keeping(&fewer)), [], "{rules:?}");
            }
        }
    }
    assert!(clashes > 3, "only {clashes} cases had a clash");
}

fn false_layouts_are_rejected_for_the_right_reason(lattice: Lattice) {
    let mut rng = Rng::with_seed(5);
    let rich = |rules: &LayoutRules| rules.board.cells().count() > 8 && classes(rules) > 1;
    let mut candidates = std::iter::repeat_with(|| {
        let mut rules = random_rules(lattice, &mut rng);
        rules.set.cover = Some(CoverRule::Any);
        rules
    });
    let rules = candidates.find(rich).unwrap();
    let problem = Problem::Count(rules.clone());
    let found = ask(&problem, 1, Solver::Auto);
    let Answer::Layouts(honest) = &found.answer else { panic!("not a list") };
    let reject = |reason, forge: &dyn Fn(&mut Listing)| {
        let mut listing = honest.clone();
        forge(&mut listing);
        found.assert_rejects(&problem, &Answer::Layouts(listing), reason);
    };
    let first = rules.board.cells().next().unwrap();
    reject(".lrat: ", &|list| drop(list.layouts.pop()));
    reject("is like an earlier one", &|list| list.layouts.push(list.layouts[0].clone()));
    reject("another shape", &|list| list.layouts[0].board = Board::of("0").on(lattice).unwrap());
    reject("another lattice", &|list| {
        let other = if lattice.is_square() { Lattice::Triangle } else { Lattice::Square };
        list.layouts[0].board = list.layouts[0].board.clone().on(other).unwrap();
    });
    reject("no symbol on 1 cell", &|list| list.layouts[0].board.set(first, BLANK));
    reject("Symbol 0 fills", &|list| list.layouts[0].board.set(first, '1'));
    reject("not the whole set", &|list| _ = list.layouts[0].cover.pop());
    reject("overlap", &|list| list.layouts[0].cover[0] = list.layouts[0].cover[1]);
    reject("not on a pair", &|list| list.layouts[0].cover[0] = [first, first]);
    for argument in [
        Argument::Degrees { sum: NumberedRules::new(&rules).degree_sum(), given: None },
        Argument::Blockers([first].into()),
        Argument::Barrier(Barrier([first].into())),
        Argument::Pairs { has: 1, needs: rules.set.pairs() },
        Argument::SymbolTooOften { symbol: '0', share: 0, cells: vec![first] },
    ] {
        let none = Listing { no_more: Some(NoMore::Argument(argument)), ..Listing::default() };
        reject("argument does not apply", &|list| *list = none.clone());
    }

    let mut given = rules.clone();
    given.board.set(first, '1');
    found.assert_rejects(&Problem::Count(given), &found.answer, "changes the given cell");
    let full = LayoutRules {
        board: honest.layouts[0].board.clone(),
        set: SetRules { cover: None, ..rules.set },
    };
    found.assert_rejects(
        &Problem::Check(full.clone()),
        &Answer::Balanced(false),
        "the board is balanced",
    );
    let layout = Layout::new(honest.layouts[1].board.clone(), Vec::new());
    let needless =
        Answer::Repaired { layout, no_fewer: Some(NoFewer::Counting { least: 2 }), lemmas: vec![] };
    found.assert_rejects(&Problem::Repair(full), &needless, "counting allows fewer changes");
}

#[test]
fn a_unique_cover_needs_its_proof_and_a_layout_set_aside_its_second_cover() {
    let mut rules = rules(&Board::of("..#../.###./##.##/.###./..#.."), 3, 2);
    let mut rng = Rng::with_seed(6);
    let (problem, found, honest) = loop {
        rules.set.cover = Some(CoverRule::Unique);
        let problem = Problem::Count(rules);
        let found = ask(&problem, 1, Solver::Auto);
        match found.answer.clone() {
            Answer::Layouts(list) if !list.layouts.is_empty() && !list.ambiguous.is_empty() => {
                break (problem, found, list);
            }
            _ => rules = random_rules(Lattice::Square, &mut rng),
        }
    };
    let reject = |reason, forge: &dyn Fn(&mut Listing)| {
        let mut listing = honest.clone();
        forge(&mut listing);
        found.assert_rejects(&problem, &Answer::Layouts(listing), reason);
    };
    reject("no proof that its cover is the only one", &|list| list.layouts[0].no_other = None);
    reject("layout 1: proof-", &|list| {
        list.layouts[0] =
            Layout { no_other: list.layouts[0].no_other.clone(), ..list.ambiguous[0].0.clone() }
    });
    reject("two covers are the same", &|list| {
        let hidden = list.layouts.remove(0);
        let turned = hidden.cover.iter().rev().map(|&[a, b]| [b, a]).collect();
        list.ambiguous.push((hidden, turned));
    });
    reject("not the whole set", &|list| list.ambiguous[0].1.clear());
}

/// Saved certificates depend on every clause. A change needs a new version beside the old one.
#[test]
fn the_encodings_never_change() {
    let plain = rules(&Board::of("0###/####/##1#/#..."), 3, 3);
    let mut rich = rules(&Board::of("####/##1#/####"), 3, 3);
    (rich.set.cover, rich.set.tetromino) = (Some(CoverRule::Any), true);
    assert_eq!(
        fingerprint(
            [&plain, &rich].map(|rules| encode::encode(
                &NumberedRules::new(rules),
                &Limits::none()
            )
            .unwrap()
            .0)
        ),
        "b587c4b88db74e4f"
    );
    let full = rules(&Board::of("012/12x/20#"), 3, 2);
    assert_eq!(
        fingerprint([encode::encode_repair(&NumberedRules::new(&full), 3, &Limits::none())
            .unwrap()
            .0]),
        "e813aebb2d8d5e14"
    );
    for (board, pinned) in [
        ("hex:#.#.#.#./.#.1.#.#/#.#.#.#.", "7e9a03d16db3e81f"),
        ("triangle:####/##1#/####", "b31b19de581a7842"),
    ] {
        let mut rules = rules(&Board::of(board), 3, 2);
        let plain = encode::encode_repair(&NumberedRules::new(&rules), 1, &Limits::none());
        rules.set = rich.set.clone();
        let further = encode::encode(&NumberedRules::new(&rules), &Limits::none());
        assert_eq!(fingerprint([plain.unwrap().0, further.unwrap().0]), pinned);
    }
}
