//! Domino searches, deductions and their checker, against plain backtracking.

use std::collections::BTreeSet;

use fastrand::Rng;
use gridproof_check::grid::{Board, Cell, Graph, Lattice, NEW_SYMBOLS, Size, Symmetry, Tile};
use gridproof_check::verdict::Verdict;
use itertools::Itertools;

use super::deduce::{Candidates, Deduction, Tier, explain};
use super::generate::{GenerationPlan, Method};
use super::questions::{Check, Count, DominoPuzzle, Duel, Fairness, Generate, Pack, PuzzleShape};
use super::search::Deal;
use super::*;
use crate::base::watch::{Stop, Watch};
use crate::engine::matching;
use crate::engine::question::{Checked, Question};
use crate::engine::solvers::testing::{all_solvers, context};
use crate::engine::solvers::{Attempt, Solver};
use crate::engine::testing::{by_tree, fingerprint, searched};

fn checked<T>(question: impl Question<Answer = Checked<T>>, solver: Solver) -> Checked<T> {
    let outcome = question.answer(1, &context(solver, 1)).unwrap();
    assert_eq!(outcome.stopped(), None);
    outcome.answer.unwrap()
}

/// So many rows of so many cells.
fn block(lattice: Lattice, size: Size) -> Board {
    let width = if lattice == Lattice::Hex { 2 * size.width } else { size.width };
    let cells = Size { width, ..size }.cells();
    Board::of_cells(lattice, cells.filter(|&cell| lattice.are_aligned(Cell::new(0, 0), cell)))
}

/// Tiles laid on a random part of a block.
fn random_puzzle(rng: &mut Rng, block: &Board, symbols: usize, may_repeat: bool) -> Puzzle {
    let graph = Graph::of(block);
    let mut set = Tile::full_set(&NEW_SYMBOLS.chars().take(symbols).collect_vec());
    rng.shuffle(&mut set);
    let mut pairs = matching::random_tiling(&graph, rng);
    pairs.truncate((pairs.len() - rng.usize(..2)).max(1).min(if may_repeat {
        usize::MAX
    } else {
        set.len()
    }));
    let hand = (0..pairs.len())
        .map(|at| set[if may_repeat { rng.usize(..set.len()) } else { at }])
        .collect_vec();
    let mut cells = Vec::new();
    for (pair, tile) in pairs.into_iter().zip(&hand) {
        let mut pair = graph.cells_of(pair);
        rng.shuffle(&mut pair);
        cells.extend(pair.into_iter().zip(tile.symbols()));
    }
    Puzzle {
        board: Board::tight(block.lattice(), cells),
        hand: hand.into_iter().sorted().collect(),
    }
}

/// Often with two cells swapped or a tile changed, so that there may be no cover.
fn small_puzzle(rng: &mut Rng) -> Puzzle {
    let (size, symbols) =
        (Size { height: rng.usize(2..=4), width: rng.usize(2..=4) }, rng.usize(1..=4));
    let block = block(rng.choice(Lattice::ALL).unwrap(), size);
    let mut puzzle = random_puzzle(rng, &block, symbols, true);
    let cells = rng.choose_multiple(puzzle.board.given(), 2);
    match rng.u8(..6) {
        0 | 1 => (0..2).for_each(|at| puzzle.board.set(cells[at].0, cells[1 - at].1)),
        2 => puzzle.hand[0] = Tile::new(cells[0].1, cells[1].1),
        _ => {}
    }
    puzzle
}

/// Every way to lay tiles on the `free` cells. Unless some `may_stay_bare`, all must be covered.
fn layings(board: &Board, free: &[Cell], hand: &[Tile], may_stay_bare: bool) -> Vec<Cover> {
    let Some((&cell, rest)) = free.split_first() else {
        return Vec::from_iter((may_stay_bare || hand.is_empty()).then(Vec::new));
    };
    let mut all = if may_stay_bare { layings(board, rest, hand, true) } else { Vec::new() };
    for &other in rest.iter().filter(|&&other| board.lattice().distance(other, cell) == 1) {
        let Some(at) = hand.iter().position(|&tile| tile == board.tile([cell, other])) else {
            continue;
        };
        let free = rest.iter().copied().filter(|&cell| cell != other).collect_vec();
        let more = layings(board, &free, &[&hand[..at], &hand[at + 1..]].concat(), may_stay_bare);
        all.extend(more.into_iter().map(|laid| [vec![[cell, other]], laid].concat()));
    }
    all
}

fn brute_force(puzzle: &Puzzle, may_stay_bare: bool) -> Vec<Cover> {
    layings(&puzzle.board, &puzzle.board.cells().collect_vec(), &puzzle.hand, may_stay_bare)
}

#[test]
fn every_engine_checks_counts_and_packs_as_brute_force_does() {
    let mut rng = Rng::with_seed(1);
    let mut met = BTreeSet::new();
    for solver in all_solvers().cycle().take(400) {
        let puzzle = small_puzzle(&mut rng);
        let public = || DominoPuzzle::of(&puzzle);
        let covers = brute_force(&puzzle, false).len();
        let expected = [Verdict::None, Verdict::Unique, Verdict::Multiple][covers.min(2)];
        assert_eq!(checked(Check::new(public()), solver).proved().verdict, expected, "{puzzle:?}");
        assert_eq!(
            checked(Count::new(public()), solver).proved().verdict,
            if covers == 0 { expected } else { Verdict::Counted(covers) }
        );
        let most = brute_force(&puzzle, true).iter().map(Vec::len).max().unwrap();
        assert_eq!(
            checked(Pack::new(public()), solver).proved().verdict,
            Verdict::Optimal(most),
            "{puzzle:?}"
        );
        met.insert((puzzle.board.lattice(), expected.name()));
    }
    assert_eq!(met.len(), 9);
}

#[test]
fn a_search_tree_has_the_covers_of_brute_force() {
    let (mut rng, mut several) = (Rng::with_seed(9), 0);
    for _ in 0..400 {
        let puzzle = small_puzzle(&mut rng);
        let cells = (0..puzzle.board.cells().count()).collect();
        let counted = by_tree(&Problem::Count(puzzle.clone()), (counting::METHOD, cells), &mut rng);
        let shown = counted.shown().iter().filter_map(|shown| Some(shown.cover()?.to_vec()));
        let expected = brute_force(&puzzle, false).into_iter().sorted().collect_vec();
        assert_eq!(shown.sorted().collect_vec(), expected, "{puzzle:?}");
        several += usize::from(expected.len() > 1);
    }
    assert!(several > 100, "only {several} puzzles had several covers");
}

#[test]
fn the_marked_cells_are_a_cause_on_every_engine() {
    let mut rng = Rng::with_seed(4);
    let puzzles = std::iter::repeat_with(|| small_puzzle(&mut rng));
    let impossible = puzzles.filter(|puzzle| brute_force(puzzle, false).is_empty());
    let mut narrowed = 0;
    for (puzzle, solver) in impossible.zip(all_solvers().cycle()).take(400) {
        let answer = checked(Check::new(DominoPuzzle::of(&puzzle)), solver);
        let (cause, board) = (answer.value().cause.clone().unwrap(), &puzzle.board);
        let argument = search::counting_argument(&puzzle);
        assert_eq!(cause.is_checked, solver == Solver::Auto && argument.is_some());
        assert!(!cause.cells.is_empty(), "{puzzle:?}");
        let is_marked = |cell: &Cell| cause.cells.contains(cell);
        let layings = brute_force(&puzzle, true);
        let is_cause = match argument {
            Some(Argument::Symbol { symbol, halves, .. }) => {
                board.given().all(|(cell, shown)| is_marked(&cell) == (shown == symbol))
                    && cause.cells.len() != halves
            }
            Some(Argument::TooFewPlaces { tile, copies, .. }) => {
                let places = board.places().remove(&tile).unwrap_or_default();
                places.len() < copies && places.iter().flatten().all(is_marked)
            }
            Some(Argument::Blockers(_)) => {
                layings.iter().flatten().all(|pair| pair.iter().any(is_marked))
                    && cause.cells.len() < puzzle.hand.len()
            }
            Some(Argument::Barrier(Barrier(cells))) if !cells.is_empty() => cause.cells == cells,
            _ => {
                narrowed +=
                    usize::from(argument.is_none() && !board.cells().all(|cell| is_marked(&cell)));
                let covered = |laid: &Cover| laid.concat().into_iter().filter(is_marked).count();
                layings.iter().all(|laid| covered(laid) < cause.cells.len())
            }
        };
        assert!(is_cause, "{puzzle:?} by {solver:?}: {cause:?}");
    }
    assert!(narrowed > 0);
}

#[test]
fn a_shape_that_dominoes_cannot_cover_has_cells_with_too_few_neighbours() {
    let mut rng = Rng::with_seed(5);
    for lattice in [Lattice::Square, Lattice::Triangle].repeat(100) {
        let cells = Size { height: 4, width: 4 }.cells().filter(|_| rng.u8(..5) > 0);
        let shape = Board::of_cells(lattice, cells);
        let graph = Graph::of(&shape);
        let is_covered =
            2 * matching::most_pairs(&graph, 0..graph.pairs.len()).len() == graph.cells.len();
        let cells = cause::Cause::of_shape(&shape).map(|cause| cause.cells).unwrap_or_default();
        let around = cells.iter().flat_map(|&cell| shape.neighbours(cell));
        assert_eq!(around.unique().count() < cells.len(), !is_covered, "{shape:?}");
        assert!(cells.iter().map(|&cell| lattice.is_black(cell)).all_equal());
    }
}

/// With a single symbol, only the shape can stand in the way of a cover.
#[test]
fn every_shape_without_a_cover_has_a_counting_argument() {
    let mut rng = Rng::with_seed(7);
    let mut barriers = BTreeSet::new();
    for lattice in Lattice::ALL.repeat(300) {
        let block = block(lattice, Size { height: 4, width: 5 });
        let shape = Board::of_cells(lattice, rng.choose_multiple(block.cells(), 12));
        let board = Board::tight(lattice, shape.cells().map(|cell| (cell, '0')).collect());
        let puzzle = Puzzle { board, hand: vec![Tile::new('0', '0'); 6] };
        let (argument, is_impossible) =
            (search::counting_argument(&puzzle), brute_force(&puzzle, false).is_empty());
        assert_eq!(
            argument.as_ref().map(|argument| argument.holds(&puzzle)),
            is_impossible.then_some(true),
            "{shape}"
        );
        let marked = cause::Cause::of_shape(&shape).map(|cause| !cause.cells.is_empty());
        assert_eq!(marked, is_impossible.then_some(true), "{shape}");
        if let Some(Argument::Barrier(Barrier(cells))) = argument {
            barriers.insert((lattice, cells.is_empty()));
        }
    }
    assert_eq!(barriers, [(Lattice::Hex, false), (Lattice::Hex, true)].into());
}

#[test]
fn a_false_barrier_is_rejected() {
    // Three triangles of hexagons, which hang on the one at (3,5).
    let board = Board::of("hex:..0......./.0.0....../....0.0.0./...0...0../..0.0.....");
    let puzzle = Puzzle { board, hand: vec![Tile::new('0', '0'); 5] };
    let pack = Problem::Pack(puzzle.clone());
    let honest = searched(&pack, Solver::Auto, |context| search::pack(&puzzle, context));
    let Answer::Packed { laid, barrier: Some(middle), .. } = honest.answer.clone() else {
        panic!("no barrier")
    };
    assert_eq!((laid.len(), &middle), (4, &Barrier([Cell::new(2, 4)].into())));
    let packed = |laid: &[_], barrier| Answer::Packed {
        bound: None,
        laid: laid.to_vec(),
        no_better: None,
        barrier: Some(barrier),
    };
    let reason = "argument does not apply";
    honest.assert_rejects(&pack, &packed(&laid[1..], middle.clone()), reason);
    for cells in [vec![], vec![Cell::new(0, 2)], vec![Cell::new(2, 4), Cell::new(2, 5)]] {
        let barrier = Barrier(cells.into_iter().collect());
        honest.assert_rejects(&pack, &packed(&laid, barrier.clone()), reason);
        let no_more = Some(NoMore::Argument(Argument::Barrier(barrier)));
        honest.assert_rejects(
            &Problem::Check(puzzle.clone()),
            &Answer::Covers { covers: vec![], no_more },
            reason,
        );
    }
}

#[test]
fn tiles_lie_only_on_the_pairs_of_their_own_lattice() {
    let fault = |board, pair: [(usize, usize); 2]| {
        let laid = vec![pair.map(|(row, column)| Cell::new(row, column))];
        Puzzle::with_full_set(Board::of(board)).laying_fault(&laid).unwrap_or_default()
    };
    for (board, pair, no_pair) in [
        ("triangle:00/00", [(0, 0), (1, 0)], [(0, 1), (1, 1)]),
        ("hex:0.0/.0./0..", [(0, 0), (0, 2)], [(0, 0), (2, 0)]),
        ("000/000", [(0, 1), (1, 1)], [(0, 0), (0, 2)]),
    ] {
        assert_eq!(fault(board, pair), "");
        assert!(fault(board, no_pair).contains("not a pair of the board"), "{board}");
    }
}

#[test]
fn work_on_a_large_board_obeys_a_stop() {
    let puzzle = random_puzzle(
        &mut Rng::with_seed(6),
        &block(Lattice::Square, Size { height: 20, width: 20 }),
        20,
        false,
    );
    let (graph, watch) = (Graph::of(&puzzle.board), Watch::new());
    watch.cancel();
    assert_eq!(explain(&puzzle, true, &watch).err(), Some(Stop::Cancelled));
    let mut coverer = search::Coverer::new(&graph).watched(&watch);
    let deal = Deal::of(&puzzle, &graph).0;
    assert!(!coverer.search(&deal, usize::MAX, |_| panic!("the search went on")));
}

#[test]
fn a_question_checks_its_own_limits() {
    #[track_caller]
    fn refuses(question: impl Question, cause: &str) {
        let error = question.answer(1, &context(Solver::Auto, 1)).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let board = || Board::of("01/10");
    refuses(Check::new(DominoPuzzle::new(board(), Vec::new())), "a hand has at least 1");
    refuses(Pack::new(DominoPuzzle::with_full_set(Board::of("0#"))), "(1,2) has no symbol");
    refuses(Duel::new(board(), vec![Tile::new('0', '1'); 2]), "has 0-1 twice");
    refuses(Fairness::new(board(), 0), "at most 4 players");
    refuses(Generate::new(PuzzleShape::Dominosa(usize::MAX)), "at most 35");
    let on_hexagons = |shape| Generate { lattice: Some(Lattice::Hex), ..Generate::new(shape) };
    refuses(on_hexagons(PuzzleShape::Dominosa(3)), "on hexagons, ask for --tiles 10 --symbols 4");
    refuses(on_hexagons(PuzzleShape::Given(board())), "is of squares, and not of hexagons");
    refuses(on_hexagons(PuzzleShape::Any { symmetry: Symmetry::C4, fits: None }), "no symmetry c4");
    refuses(Generate { tiles: Some(usize::MAX), ..Generate::default() }, "at most 666 tiles");
    refuses(Generate { symbols: Some(99), ..Generate::default() }, "at most 36 symbols");
}

#[test]
fn no_deduction_rules_out_a_solution_and_every_rule_gets_used() {
    let unused = |lattice, rounds| {
        let used = sound_deductions(lattice, rounds);
        (0..=Deduction::EitherChain as usize).filter(|rule| !used.contains(rule)).collect_vec()
    };
    assert_eq!(unused(Lattice::Square, 1000), [Deduction::Stranding as usize]);
    // On the other lattices it takes too many puzzles to meet each rule of the extreme tier.
    for (lattice, missing) in
        [(Lattice::Triangle, vec![Deduction::Stranding as usize]), (Lattice::Hex, vec![])]
    {
        let (easier, extreme): (Vec<_>, Vec<_>) =
            unused(lattice, 300).into_iter().partition(|&rule| rule <= Deduction::Set as usize);
        assert_eq!(easier, missing, "{lattice}");
        assert!(extreme.len() <= 3, "{lattice} never needs {extreme:?}");
    }
}

/// The rules that were used on random and on hard puzzles, each checked against brute force.
fn sound_deductions(lattice: Lattice, rounds: usize) -> BTreeSet<usize> {
    let mut rng = Rng::with_seed(2);
    let (mut used, watch) = (BTreeSet::new(), Watch::new());
    // Random boards seldom need the hardest rules.
    let source = BoardSource::Given(match lattice {
        Lattice::Triangle => Board::of(
            "triangle:..#######../.#########./###########/###########/.#########./..#######..",
        ),
        _ => block(lattice, formats::dominosa_size(6)),
    });
    let plan = GenerationPlan {
        tier: Some(Tier::Extreme),
        ..default_plan(&Recipe { source, ..recipe(28) })
    };
    let hard =
        generate(&plan, if lattice.is_square() { 30 } else { 5 }).into_iter().map(|new| new.puzzle);
    let random = (0..rounds).map(|round| {
        let symbols = rng.usize(3..=6);
        let size =
            Size { height: symbols.min(if round % 4 == 0 { 4 } else { 6 }), width: symbols + 1 };
        random_puzzle(&mut rng, &block(lattice, size), symbols, round % 4 == 0)
    });
    for puzzle in random.chain(hard) {
        let graph = Graph::of(&puzzle.board);
        let deal = Deal::of(&puzzle, &graph).0;
        let mut candidates = Candidates::new(&graph, &deal, &watch);
        let is_solved = candidates.deduce(Tier::Extreme);
        let covers = brute_force(&puzzle, false);
        for pair in covers.iter().flatten().map(|&pair| graph.pair_of(pair).unwrap()) {
            assert!(candidates.is_open(pair) || candidates.laid.contains(&pair), "{puzzle:?}");
        }
        assert!(!is_solved || covers.len() == 1, "{puzzle:?}");
        let explanation = explain(&puzzle, true, &Watch::new()).unwrap();
        assert_eq!(explanation.tier, is_solved.then_some(candidates.hardest), "{puzzle:?}");
        used.extend(explanation.steps.into_iter().map(|step| step.rule as usize));
    }
    used
}

fn recipe(tiles: usize) -> Recipe {
    recipe_on(Lattice::Square, tiles)
}

fn recipe_on(lattice: Lattice, tiles: usize) -> Recipe {
    let rules = crate::problems::shape::ShapeRules {
        lattice,
        cells: 2 * tiles,
        no_tips: true,
        ..Default::default()
    };
    let (symbols, difficulty) = ("0123456".into(), DifficultyRange::default());
    Recipe {
        hand: Vec::new(),
        source: BoardSource::Shaped(rules),
        symbols,
        allow_one_place: false,
        difficulty,
        rules: Default::default(),
    }
}

fn default_plan(recipe: &Recipe) -> GenerationPlan {
    GenerationPlan {
        recipe: recipe.clone(),
        tier: None,
        forbids_easy_start: false,
        method: Method::Directed,
    }
}

fn generate(plan: &GenerationPlan, count: usize) -> Vec<GeneratedPuzzle> {
    let generation = plan.run(count, &context(Solver::Auto, 1));
    generation.no_more.unwrap();
    let Some((accepted, _)) = generation.puzzles else { return Vec::new() };
    let Answer::Puzzles(puzzles) = accepted.answer().clone() else { panic!("no puzzles") };
    for GeneratedPuzzle { puzzle, cover, .. } in &puzzles {
        assert_eq!(
            (plan.recipe.fault(puzzle), brute_force(puzzle, false)),
            (None, vec![cover.clone()])
        );
    }
    puzzles
}

#[test]
fn generated_puzzles_obey_every_option() {
    let plain = default_plan(&recipe(12));
    assert_eq!(
        generate(&GenerationPlan { method: Method::Random, ..default_plan(&recipe(6)) }, 3).len(),
        3
    );
    for tier in [Tier::Trivial, Tier::Basic, Tier::Hard, Tier::Extreme] {
        let puzzles =
            generate(&GenerationPlan { tier: Some(tier), ..default_plan(&recipe(17)) }, 2);
        assert_eq!(
            puzzles
                .iter()
                .map(|new| explain(&new.puzzle, false, &Watch::new()).unwrap().tier)
                .collect_vec(),
            [Some(tier); 2]
        );
    }
    let mut plan = plain.clone();
    plan.recipe.difficulty = "9,000..1e4".parse().unwrap();
    assert!(
        (9000_u32.into()..=10_000_u32.into()).contains(&generate(&plan, 1)[0].puzzle.difficulty())
    );
    let mut plan = plain.clone();
    plan.recipe.source = BoardSource::Given(Board::of("00##1/#####/##.##/#####/6###5"));
    assert!(generate(&plan, 3).iter().all(|new| new.puzzle.board.rows()[0].starts_with("00")));
    let mut plan = plain;
    let BoardSource::Shaped(rules) = &mut plan.recipe.source else { panic!("no rules") };
    rules.symmetry = Symmetry::C4;
    assert!(generate(&plan, 3).iter().all(|new| Symmetry::C4.holds_for(&new.puzzle.board.shape())));
}

#[test]
fn puzzles_are_generated_on_hexagons_and_triangles_in_every_way() {
    for lattice in [Lattice::Hex, Lattice::Triangle] {
        let plan = |tiles, symmetry, fits| {
            let shape = PuzzleShape::Any { symmetry, fits };
            Generate { lattice: Some(lattice), tiles: Some(tiles), ..Generate::new(shape) }
                .plan()
                .unwrap()
        };
        let mut random = GenerationPlan { method: Method::Random, ..plan(7, Symmetry::None, None) };
        random.recipe.allow_one_place = true;
        for plan in [
            plan(17, Symmetry::None, None),
            plan(14, Symmetry::None, Some(Size { height: 4, width: 10 })),
            plan(15, Symmetry::C3, None),
            GenerationPlan { tier: Some(Tier::Hard), ..plan(17, Symmetry::None, None) },
            random,
        ] {
            let lattices = generate(&plan, 2).into_iter().map(|new| new.puzzle.board.lattice());
            assert_eq!(lattices.collect_vec(), [lattice; 2], "{plan:?}");
        }
    }
}

#[test]
fn small_puzzles_run_out_where_brute_force_says() {
    for (lattice, allow_one_place) in Lattice::ALL.into_iter().cartesian_product([false, true]) {
        let recipe = Recipe { allow_one_place, symbols: "012".into(), ..recipe_on(lattice, 3) };
        // Six cells that each have two neighbours span no more than this.
        let field = block(lattice, Size { height: 4, width: 4 });
        let shapes = field.cells().combinations(6).map(|cells| Board::of_cells(lattice, cells));
        let shapes = shapes.filter(|shape| shape.cells().all(|cell| shape.degree(cell) > 1));
        let mut exist = BTreeSet::new();
        for shape in shapes.unique_by(Board::canonical) {
            for symbols in std::iter::repeat_n("012".chars(), 6).multi_cartesian_product() {
                let board = Board::tight(lattice, shape.cells().zip(symbols).collect());
                for hand in board.places().into_keys().combinations(3) {
                    let puzzle = Puzzle { board: board.clone(), hand };
                    if brute_force(&puzzle, false).len() == 1 && recipe.fault(&puzzle).is_none() {
                        exist.insert(board.canonical());
                    }
                }
            }
        }
        let found = generate(&default_plan(&recipe), 1000)
            .into_iter()
            .map(|new| new.puzzle.board.canonical());
        assert_eq!(exist.is_empty(), !allow_one_place && lattice != Lattice::Hex, "{lattice}");
        assert_eq!(found.collect::<BTreeSet<_>>(), exist, "{lattice}");
    }
}

fn first_wins(board: &Board, hands: [&[Tile]; 2], played: &[[Cell; 2]]) -> bool {
    let is_free = |pair: &[Cell; 2]| {
        played.iter().all(|&other| {
            board.tile(other) != board.tile(*pair) && !other.iter().any(|cell| pair.contains(cell))
        })
    };
    let mut moves =
        board.pairs().filter(|&pair| hands[0].contains(&board.tile(pair))).filter(is_free);
    moves.any(|pair| !first_wins(board, [hands[1], hands[0]], &[played, &[pair]].concat()))
}

#[test]
fn duels_end_as_minimax_says() {
    let mut rng = Rng::with_seed(3);
    for lattice in Lattice::ALL.repeat(150) {
        let (size, symbols) =
            (Size { height: rng.usize(2..=4), width: rng.usize(3..=5) }, rng.usize(2..=6));
        let board = random_puzzle(&mut rng, &block(lattice, size), symbols, true).board;
        let (first, second): (Vec<_>, Vec<_>) =
            Tile::full_set(&board.symbols()).into_iter().partition(|_| rng.bool());
        let best =
            game::player(&board, [&first, &second], 1, &Watch::new()).winning_move(&[]).unwrap();
        assert_eq!(
            best.is_some(),
            first_wins(&board, [&first, &second], &[]),
            "{board:?} {first:?}"
        );
        assert!(best.is_none_or(|best| !first_wins(&board, [&second, &first], &[best])));
    }
    // One tile with more places than a narrow set holds.
    let board = Board::of(&["0".repeat(36), "0".repeat(35) + "1"].join("/"));
    let hands = [[Tile::new('0', '0')], [Tile::new('0', '1')]];
    let best =
        game::player(&board, [&hands[0], &hands[1]], 1, &Watch::new()).winning_move(&[]).unwrap();
    assert_eq!(best.is_some(), first_wins(&board, [&hands[0], &hands[1]], &[]));
}

#[test]
fn the_interval_is_wilsons() {
    // Newcombe (1998), "Two-sided confidence intervals for the single proportion", table II.
    let rounded = |wins, games| game::fairness::wilson(wins, games).map(|end| (end * 1e4).round());
    assert_eq!([rounded(81.0, 263.0), rounded(0.0, 20.0)], [[2553.0, 3662.0], [0.0, 1611.0]]);
}

#[test]
fn false_claims_are_rejected_for_the_right_reason() {
    let puzzle = Puzzle::with_full_set(Board::of("2102/2102/0011"));
    let count = Problem::Count(puzzle.clone());
    let honest = searched(&count, Solver::Auto, |context| search::covers(&puzzle, None, context));
    let Answer::Covers { covers, no_more } = honest.answer.clone() else { panic!("no covers") };
    let reject = |reason, covers: &[Cover], no_more: &Option<NoMore>| {
        let answer = Answer::Covers { covers: covers.to_vec(), no_more: no_more.clone() };
        honest.assert_rejects(&Problem::Check(puzzle.clone()), &answer, reason);
    };
    let turned = covers[0].iter().rev().map(|&[a, b]| [b, a]).collect_vec();
    let with_first = |pair| vec![[&[pair], &covers[0][1..]].concat()];
    reject(".lrat: ", &covers[..1], &no_more);
    reject("like an earlier one", &[covers[0].clone(), turned], &None);
    reject("left over", &[covers[0][1..].to_vec()], &None);
    reject("no tile left", &with_first(covers[0][1]), &None);
    reject("not a pair of the board", &with_first([Cell::new(0, 0), Cell::new(0, 3)]), &None);
    reject("no cover and no proof", &[], &None);
    for argument in [
        Argument::Area { cells: 12, tiles: 5 },
        Argument::Area { cells: 12, tiles: 6 },
        Argument::Symbol { symbol: '0', cells: 4, halves: 4 },
        Argument::Symbol { symbol: '0', cells: 4, halves: 3 },
        Argument::Symbol { symbol: '0', cells: 3, halves: 4 },
        Argument::TooFewPlaces { tile: Tile::new('0', '0'), copies: 1, places: 0 },
        Argument::TooFewPlaces { tile: Tile::new('0', '0'), copies: 3, places: 2 },
        Argument::TooFewPlaces { tile: Tile::new('0', '7'), copies: 0, places: 0 },
        Argument::Stranded(Cell::new(0, 0)),
        Argument::Stranded(Cell::new(9, 9)),
        Argument::Blockers(colours(&puzzle.board).unwrap()[0].clone()),
        Argument::Barrier(Barrier(colours(&puzzle.board).unwrap()[0].clone())),
        Argument::Blockers(puzzle.board.cells().take(5).collect()),
    ] {
        reject("argument does not apply", &[], &Some(NoMore::Argument(argument)));
    }

    let Some(NoMore::Refuted(proof)) = no_more else { panic!("no proof") };
    let pack = Problem::Pack(puzzle.clone());
    let fewer = Answer::Packed {
        laid: covers[0][1..].to_vec(),
        no_better: Some(proof),
        barrier: None,
        bound: None,
    };
    honest.assert_rejects(&pack, &fewer, ".lrat: ");
    let overlap = vec![[Cell::new(0, 0), Cell::new(0, 1)], [Cell::new(0, 0), Cell::new(1, 0)]];
    honest.assert_rejects(
        &pack,
        &Answer::Packed { laid: overlap, no_better: None, barrier: None, bound: None },
        "two tiles lie on (1,1)",
    );

    let mut copy = None;
    let honest = searched(&Problem::Generate(recipe(8)), Solver::Auto, |context| {
        let (accepted, _) = default_plan(&recipe(8)).run(1, context).puzzles.unwrap();
        let Answer::Puzzles(puzzles) = accepted.answer() else { panic!("no puzzles") };
        // A proof serves only once, so a copy of the puzzle needs its own.
        let GeneratedPuzzle { puzzle, cover, .. } = puzzles[0].clone();
        let no_other = search::another(&puzzle, &cover, context).unwrap().unwrap_err();
        copy = Some(GeneratedPuzzle { puzzle, cover, no_other });
        Attempt { answer: accepted.answer().clone(), stop: None }
    });
    let Answer::Puzzles(puzzles) = &honest.answer else { panic!("no puzzles") };
    let as_triangles = puzzles[0].puzzle.board.clone().on(Lattice::Triangle).unwrap();
    for (recipe, reason) in [
        (recipe(9), "it has 16 cells"),
        (recipe_on(Lattice::Triangle, 8), "it is of squares"),
        (Recipe { source: BoardSource::Given(as_triangles), ..recipe(8) }, "it is of squares"),
        (Recipe { hand: vec![Tile::new('0', '0')], ..recipe(8) }, "not the given one"),
        (Recipe { symbols: "0".into(), ..recipe(8) }, "not in the set"),
        (Recipe { difficulty: "..255".parse().unwrap(), ..recipe(8) }, "out of range"),
    ] {
        honest.assert_rejects(&Problem::Generate(recipe), &honest.answer, reason);
    }
    let twice = Answer::Puzzles(vec![puzzles[0].clone(), copy.unwrap()]);
    honest.assert_rejects(&Problem::Generate(recipe(8)), &twice, "like an earlier one");
}

/// Saved certificates depend on every clause. A change needs a new version beside the old one.
#[test]
fn the_encoding_never_changes() {
    let mut puzzle = Puzzle::with_full_set(Board::of("2102/2102/0011"));
    puzzle.hand[0] = puzzle.hand[1];
    assert_eq!(
        fingerprint([Goal::Cover, Goal::Lay(4)].map(|goal| encode::encode(&puzzle, goal).0)),
        "d333dba3707115cb"
    );
    let models = ["hex:2.1.0.2./.2.1.0.2/0.0.1.1.", "triangle:2102/2102/0011"].map(|board| {
        let puzzle = Puzzle::with_full_set(Board::of(board));
        [Goal::Cover, Goal::Lay(4)].map(|goal| encode::encode(&puzzle, goal).0)
    });
    assert_eq!(models.map(fingerprint), ["11e1fb2ad2b499b3", "0227b0e761b74f55"]);
}

#[test]
fn a_bound_on_a_packing_needs_the_proof_against_one_more() {
    let puzzle = Puzzle::with_full_set(Board::of("0000/0000/0001"));
    let pack = Problem::Pack(puzzle.clone());
    let honest = searched(&pack, Solver::Ilp, |context| search::pack(&puzzle, context));
    let Answer::Packed { laid, no_better: Some(proof), .. } = honest.answer.clone() else {
        panic!("there is no proof");
    };
    let bounded = |most| Answer::Packed {
        laid: laid[1..].to_vec(),
        no_better: None,
        barrier: None,
        bound: Some((most, proof.clone())),
    };
    assert!(honest.accept(&pack, &bounded(2)).reason.ends_with("allows at most 2."));
    honest.assert_rejects(&pack, &bounded(1), ".tree: ");
    honest.assert_rejects(&pack, &bounded(3), "the bound says nothing");
}
