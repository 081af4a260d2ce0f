//! Shape searches and their checker, against a list of all small shapes of each lattice.

use std::collections::BTreeSet;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use fastrand::Rng;
use gridproof_check::certificate::Accepted;
use gridproof_check::grid::{BLANK, Board, Cell, GAP, Hull, Lattice, Size, Symmetry, line_ranges};
use gridproof_check::model::Lit;
use gridproof_check::proof::tree::Plan;
use gridproof_check::proof::{Checker, Rejection};
use gridproof_check::verdict::Verdict;
use itertools::{Itertools, iproduct};

use super::rules::{FREE, free_template};
use super::variables::SquareVariables;
use super::*;
use crate::base::watch::{Limits, Stop};
use crate::engine::solvers;
use crate::engine::solvers::testing::{all_solvers, context};
use crate::engine::solvers::{Solver, Start};
use crate::engine::testing::{Searched, by_tree, fingerprint, searched};

/// For each lattice, by number of cells, every shape up to turning and mirroring.
static SHAPES: LazyLock<[Vec<BTreeSet<Board>>; 3]> = LazyLock::new(|| Lattice::ALL.map(all_shapes));

fn all_shapes(lattice: Lattice) -> Vec<BTreeSet<Board>> {
    let one = Board::of_cells(lattice, [Cell::new(0, 0)]);
    let mut all = vec![BTreeSet::new(), BTreeSet::from([one])];
    for cells in 1..most_listed(lattice) {
        let grown = all[cells].iter().flat_map(|shape| {
            let more = shape.cells().flat_map(|cell| lattice.neighbours(cell));
            let more = more.filter(|&other| !shape.has(other)).unique();
            more.map(|more| Board::of_cells(lattice, shape.cells().chain([more])).canonical())
        });
        all.push(grown.collect());
    }
    all
}

fn most_listed(lattice: Lattice) -> usize {
    match lattice {
        Lattice::Square => 9,
        Lattice::Hex => 7,
        _ => 10,
    }
}

pub(super) fn shapes(lattice: Lattice, cells: usize) -> &'static BTreeSet<Board> {
    &SHAPES[lattice as usize][cells]
}

/// Every way to lay a shape on a rectangle.
pub(super) fn placings(shape: &Board, size: Size) -> Vec<Board> {
    let lattice = shape.lattice();
    // An image of triangles may have an empty first column.
    let corners = iproduct!(0..size.height as i32, -1..size.width as i32)
        .filter(|&(down, right)| lattice.allows_shift(down, right));
    let images = shape.images().into_iter().unique().collect_vec();
    let placed = iproduct!(corners, &images).filter_map(|((down, right), image)| {
        let cells = || image.cells().map(|cell| cell.step(down, right));
        cells().all(|cell| size.holds(cell)).then(|| {
            let mut board = Board::empty(lattice, size);
            cells().for_each(|cell| board.set(cell, BLANK));
            board
        })
    });
    placed.collect()
}

pub(super) fn brute_force(rules: &ShapeRules) -> Vec<&'static Board> {
    let anywhere = ShapeRules { template: None, ..rules.clone() };
    let is_on_template = |shape: &&Board| {
        rules.template.as_ref().is_none_or(|template| {
            placings(shape, template.size()).iter().any(|placed| rules.fault(placed).is_none())
        })
    };
    let all = shapes(rules.lattice, rules.cells).iter();
    all.filter(|shape| anywhere.fault(shape).is_none()).filter(is_on_template).collect()
}

/// Hexagons have far more shapes of a size, so they get two cells fewer.
pub(super) fn random_rules(rng: &mut Rng, most_cells: usize) -> ShapeRules {
    let lattice = Lattice::ALL[rng.usize(..3)];
    let most_cells = most_cells - if lattice == Lattice::Hex { 2 } else { 0 };
    let cells = rng.usize(1..=most_cells).max(rng.usize(1..=most_cells));
    let symmetries = Symmetry::of_lattice(lattice).collect_vec();
    let size = |rng: &mut Rng| Size { height: rng.usize(2..=4), width: rng.usize(2..=5) };
    let template = (rng.u8(..4) == 0).then(|| {
        let Size { height, width } = size(rng);
        let size = Size { height, width: width + if lattice.is_square() { 0 } else { 2 } };
        let mut template = free_template(lattice, size, Cell::new(0, rng.usize(..2)));
        for cell in template.cells().collect_vec() {
            template.set(cell, *[GAP, BLANK].get(rng.usize(..14)).unwrap_or(&FREE));
        }
        template
    });
    // The larger symmetries have few small shapes.
    let symmetry = symmetries[rng.usize(..symmetries.len()).min(rng.usize(..symmetries.len()))];
    ShapeRules {
        lattice,
        cells,
        pairs: rng.bool().then(|| cells - 1 + rng.usize(..3)),
        symmetry,
        fits: (rng.u8(..3) == 0).then(|| size(rng)),
        no_holes: rng.u8(..3) == 0,
        no_tips: rng.u8(..5) == 0,
        template,
        ..ShapeRules::default()
    }
}

pub(super) fn verdict_for(count: usize) -> Verdict {
    if count == 0 { Verdict::None } else { Verdict::Counted(count) }
}

pub(super) fn ask(problem: &Problem, count: usize, solver: Solver) -> Searched<Problem> {
    searched(problem, solver, |context| search::search(problem, count, context))
}

#[test]
fn the_brute_force_list_has_the_published_sizes() {
    // OEIS A000105, A000228 and A000577, and A000104 for squares without holes.
    let sizes = SHAPES.each_ref().map(|all| all.iter().map(BTreeSet::len).collect_vec());
    assert_eq!(sizes[0], [0, 1, 1, 2, 5, 12, 35, 108, 369, 1285]);
    assert_eq!(sizes[1], [0, 1, 1, 3, 7, 22, 82, 333]);
    assert_eq!(sizes[2], [0, 1, 1, 1, 3, 4, 12, 24, 66, 160, 448]);
    assert_eq!(
        brute_force(&ShapeRules { cells: 9, no_holes: true, ..ShapeRules::default() }).len(),
        1248
    );
}

#[test]
fn every_engine_counts_as_brute_force_does() {
    let mut rng = Rng::with_seed(1);
    for solver in all_solvers() {
        let (rounds, most_cells) = if solver == Solver::Ilp { (36, 5) } else { (90, 8) };
        for _ in 0..rounds {
            let rules = random_rules(&mut rng, most_cells);
            let proved = ask(&Problem::Count(rules.clone()), 1, solver).proved;
            assert_eq!(proved.verdict, verdict_for(brute_force(&rules).len()), "{rules:?}");
        }
    }
}

/// The shapes that a search tree counts, each as the least of its images.
pub(super) fn shapes_by_tree(rules: &ShapeRules, rng: &mut Rng) -> Vec<Board> {
    let counted = by_tree(&Problem::Count(rules.clone()), (counting::METHOD, Vec::new()), rng);
    let shown = counted.shown().iter().filter_map(|shown| shown.board());
    shown.map(Board::canonical).sorted().collect()
}

#[test]
fn a_search_tree_has_the_shapes_of_brute_force() {
    let mut rng = Rng::with_seed(7);
    let any = Lattice::ALL.into_iter().flat_map(|lattice| {
        let of_size = move |cells| ShapeRules { lattice, cells, ..ShapeRules::default() };
        (1..=most_listed(lattice)).map(of_size)
    });
    let chosen = (0..300).map(|_| ShapeRules { template: None, ..random_rules(&mut rng, 8) });
    for rules in any.chain(chosen).collect_vec() {
        let expected = brute_force(&rules).into_iter().cloned().collect_vec();
        assert_eq!(shapes_by_tree(&rules, &mut rng), expected, "{rules:?}");
    }
}

#[test]
fn a_search_tree_that_runs_out_of_time_says_how_far_it_came() {
    let polls = AtomicUsize::new(0);
    let limits = Limits::new(move || match polls.fetch_add(1, Ordering::Relaxed) {
        ..20 => Ok(()),
        _ => Err(Stop::TimeLimit),
    });
    let problem = Problem::Count(ShapeRules { cells: 8, ..ShapeRules::default() });
    let plan = Plan { method: counting::METHOD.into(), order: Vec::new(), depth: 4 };
    let context = context(Solver::Auto, 1);
    let counted =
        Accepted::by_counting(&problem, plan, Checker::new(&mut *context.proofs(), limits));
    let Err(Rejection::Stopped(stop)) = counted else { panic!("it was not stopped") };
    let words = stop.to_string();
    assert!(words.contains("% of the search tree done") && !words.contains(" 0%"), "{words}");
}

#[test]
fn no_symmetric_shape_is_lost_to_the_arguments_about_room_and_parity() {
    for lattice in Lattice::ALL {
        let symmetries = Symmetry::of_lattice(lattice).skip(1);
        for (symmetry, cells) in iproduct!(symmetries, 1..=most_listed(lattice)) {
            let any = ShapeRules { lattice, cells, symmetry, ..ShapeRules::default() };
            let exist = brute_force(&any).into_iter().counts_by(|shape| shape.pairs().count());
            for pairs in cells - 1..=arguments::most_pairs(lattice, cells) + 1 {
                let rules = ShapeRules { pairs: Some(pairs), ..any.clone() };
                let proved = ask(&Problem::Count(rules.clone()), 1, Solver::Auto).proved;
                let expected = verdict_for(exist.get(&pairs).copied().unwrap_or(0));
                assert_eq!(proved.verdict, expected, "{rules:?}");
            }
        }
    }
}

#[test]
fn find_gives_as_many_as_are_wanted_or_all_that_there_are() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..60 {
        let rules = random_rules(&mut rng, 9);
        let Answer::Shapes(listing) = ask(&Problem::Find(rules.clone()), 5, Solver::Auto).answer
        else {
            panic!("not a list");
        };
        let exist = brute_force(&rules).len();
        assert_eq!((listing.shapes.len(), listing.no_more.is_some()), (exist.min(5), exist < 5));
    }
}

#[test]
fn the_most_pairs_are_those_of_brute_force() {
    let mut rng = Rng::with_seed(3);
    for solver in all_solvers().cycle().take(60) {
        let rules = ShapeRules {
            pairs: None,
            ..random_rules(&mut rng, if solver == Solver::Ilp { 5 } else { 9 })
        };
        let most = brute_force(&rules).iter().map(|shape| shape.pairs().count()).max();
        let proved = ask(&Problem::MaxPairs(rules.clone()), 1, solver).proved;
        assert_eq!(proved.verdict, most.map_or(Verdict::None, Verdict::Optimal), "{rules:?}");
    }
}

#[test]
fn repairs_move_as_few_cells_as_brute_force() {
    let mut rng = Rng::with_seed(4);
    for (solver, round) in all_solvers().cycle().zip(0..120) {
        let lattice = Lattice::ALL[rng.usize(..3)];
        let most = if lattice == Lattice::Hex { 6 } else { 7 };
        let cells = rng.usize(2..=if solver == Solver::Ilp { 4 } else { most });
        let size = Size { height: 3, width: if lattice.is_square() { 3 } else { 5 } };
        let mut shape = Board::empty(lattice, size);
        let places = free_template(lattice, size, Cell::new(0, round % 2));
        rng.choose_multiple(places.cells(), cells).into_iter().for_each(|x| shape.set(x, BLANK));
        let most_pairs = arguments::most_pairs(lattice, cells) + rng.usize(..4) / 3;
        let pairs = rng.usize(cells - 1..=most_pairs);
        let repair = Repair { shape: shape.clone(), pairs, rules: Default::default() };
        let images = brute_force(&repair.rules()).into_iter().flat_map(Board::images).unique();
        let shifts = iproduct!(-2..7, -4..11).filter(|&(a, b)| lattice.allows_shift(a, b));
        let old = shape.cells().collect_vec();
        let kept = iproduct!(images, shifts).map(|(image, (down, right))| {
            old.iter().filter(|cell| image.has(cell.step(down, right))).count()
        });
        let expected = kept.max().map_or(Verdict::None, |kept| Verdict::Optimal(cells - kept));
        assert_eq!(
            ask(&Problem::Repair(repair.clone()), 1, solver).proved.verdict,
            expected,
            "{repair:?}"
        );
    }
}

fn exporting(breaks_symmetry: bool) -> crate::engine::question::Exporting {
    crate::engine::question::Exporting { bound: None, breaks_symmetry, limits: Limits::none() }
}

#[test]
fn without_symmetry_breaking_the_exported_model_has_each_shape_in_every_turn() {
    let mut rng = Rng::with_seed(6);
    for _ in 0..40 {
        let rules = ShapeRules { template: None, ..random_rules(&mut rng, 6) };
        let (model, variables, _) = export::whole_model(&rules, &exporting(false)).unwrap();
        assert_eq!(model.symmetry_breaking, None);
        for image in brute_force(&rules).into_iter().flat_map(Board::images).unique() {
            let image = if rules.lattice.is_square() { image } else { Hull::around(&image).1 };
            let mut model = model.clone();
            for cell in variables.size.cells().chain(image.cells()) {
                model.clause([variables.get(cell).is(image.has(cell))]);
            }
            let context = context(Solver::Auto, 1);
            let found = solvers::solve_once(model, Start::Anywhere, &context, |_| ()).unwrap();
            assert!(found.is_ok(), "{rules:?} lacks {image:?}");
        }
    }
}

#[test]
fn the_exported_model_has_a_solution_exactly_when_a_shape_exists() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..80 {
        let rules = random_rules(&mut rng, 8);
        let (model, variables, _) = export::whole_model(&rules, &exporting(true)).unwrap();
        let found =
            solvers::solve_once(model, Start::Anywhere, &context(Solver::Auto, 1), |solution| {
                let size = rules.template.as_ref().map_or(variables.size, Board::size);
                let mut shape = Board::empty(rules.lattice, size);
                size.cells()
                    .filter(|&cell| solution.holds(variables.get(cell)))
                    .for_each(|cell| shape.set(cell, BLANK));
                rules.fault(&shape)
            });
        let expected = (!brute_force(&rules).is_empty()).then_some(None);
        assert_eq!(found.unwrap().ok(), expected, "{rules:?}");
    }
}

/// A mutant with a bad cut also needs a new proof, so mutants alone cannot show this.
#[test]
fn no_cut_that_is_accepted_rules_out_a_good_shape() {
    let (mut rng, mut accepted) = (Rng::with_seed(7), [[0, 0]; 3]);
    for (lattice, _) in iproduct!(Lattice::ALL, 0..40) {
        let hulls = iproduct!(2..=3, 3..=4).flat_map(|(a, b)| Hull::all(lattice, [a, b, 3]));
        let hull = rng.choice(hulls.collect_vec()).filter(|_| !lattice.is_square());
        let size = Size { height: rng.usize(2..=3), width: rng.usize(3..=4) };
        let size = hull.map_or(size, Hull::size);
        let frame = Frame { corner: Cell::new(0, 0), size, way: 0, hull };
        let squares = frame.cells().collect_vec();
        let (cells, spanning) = (rng.usize(4..most_listed(lattice)), rng.bool());
        let no_holes = rng.bool();
        let mut variables = SquareVariables::new(lattice, size, cells, spanning).unwrap();
        squares.iter().zip(2..).for_each(|(&cell, variable)| variables.set(cell, Lit(variable)));
        let good = shapes(lattice, cells).iter();
        let good = good.filter(|shape| !no_holes || shape.holes().is_empty());
        let spans = |shape: &Board| {
            line_ranges(lattice, shape.cells()) == line_ranges(lattice, frame.cells())
        };
        let good = good.flat_map(|shape| placings(shape, size));
        let good = good.filter(|shape| shape.cells().all(|cell| frame.holds(cell)));
        let good = good.filter(|shape| !spanning || spans(shape)).collect_vec();
        for _ in 0..100 {
            let (inside, thirds) = (squares[rng.usize(..squares.len())], rng.u8(..=3));
            let wall =
                frame.cells().filter(|&cell| cell != inside && rng.u8(..3) < thirds).collect();
            let is_hole = rng.bool();
            let cut =
                if is_hole { Cut::Hole { inside, wall } } else { Cut::Island { inside, wall } };
            let Ok(clauses) = variables.clauses(&cut, no_holes) else { continue };
            let clauses: Vec<_> = clauses.collect();
            accepted[lattice as usize][usize::from(is_hole)] += 1;
            for (shape, clause) in iproduct!(&good, &clauses) {
                let holds = |literal: &Lit| {
                    shape.has(squares[literal.variable() - 2]) == literal.is_positive()
                };
                assert!(clause.iter().any(holds), "{cut:?} rules out {shape:?}");
            }
        }
    }
    assert!(accepted.iter().all(|[islands, holes]| *islands > 300 && *holes > 5), "{accepted:?}");
}

#[test]
fn false_lists_are_rejected_for_the_right_reason() {
    let problem = Problem::Count(ShapeRules::of(6, 5));
    let asked = ask(&problem, 1, Solver::Auto);
    let Answer::Shapes(honest) = &asked.answer else { panic!("not a list") };
    let reject = |reason, forge: &dyn Fn(&mut Listing)| {
        let mut listing = honest.clone();
        forge(&mut listing);
        asked.assert_rejects(&problem, &Answer::Shapes(listing), reason);
    };
    type Frames = Vec<(Frame, CutProof)>;
    let with_frames = |listing: &mut Listing, forge: &dyn Fn(&mut Frames)| {
        let Some(NoMore::Frames(frames)) = &mut listing.no_more else { panic!("no frames") };
        forge(frames);
    };
    reject(".lrat: ", &|listing| drop(listing.shapes.pop()));
    reject("is like an earlier one", &|listing| {
        listing.shapes.push(listing.shapes[0].images()[5].clone())
    });
    reject("it has 7 pairs", &|listing| listing.shapes.push(Board::of("###/###")));
    reject("it is not connected", &|listing| listing.shapes.push(Board::of("##.#/##.#")));
    reject("a count needs a proof", &|listing| listing.no_more = None);
    reject("argument does not apply", &|listing| {
        listing.no_more = Some(NoMore::Argument(Argument::NoRoom))
    });
    reject("no proof for the bounding box", &|listing| {
        with_frames(listing, &|frames| drop(frames.pop()))
    });
    reject("is for the encoding", &|listing| {
        with_frames(listing, &|frames| frames[0].1.proof.encoding = "shape/0".into())
    });
    let (inside, wall) = (Cell::new(0, 0), BTreeSet::new());
    for (cut, reason) in [
        (Cut::Island { inside, wall: wall.clone() }, "leaves room for a whole shape"),
        (Cut::Island { inside, wall: [inside].into() }, "starts outside its region"),
        (Cut::Hole { inside, wall }, "holes are allowed"),
    ] {
        reject(reason, &|listing| {
            with_frames(listing, &|frames| frames[0].1.cuts.push(cut.clone()))
        });
    }
}

#[test]
fn false_optima_are_rejected_for_the_right_reason() {
    let problem = Problem::MaxPairs(ShapeRules { cells: 6, ..ShapeRules::default() });
    let asked = ask(&problem, 1, Solver::Auto);
    let Answer::Best { no_better, .. } = asked.answer.clone() else { panic!("no best") };
    let worse = Answer::Best { shape: Board::of("######"), no_better };
    asked.assert_rejects(&problem, &worse, "argument does not apply");

    let problem =
        Problem::Repair(Repair { shape: Board::of("##/##"), pairs: 3, rules: Default::default() });
    let moves = |removed: &[(usize, usize)], added: &[(usize, usize)]| {
        let cells =
            |cells: &[(usize, usize)]| cells.iter().map(|&(r, c)| Cell::new(r, c)).collect();
        let moves = MovedCells { removed: cells(removed), added: cells(added) };
        Answer::Moved { no_fewer: Some(NoFewer::Counting { least: removed.len() }), moves }
    };
    asked.assert_rejects(
        &problem,
        &moves(&[(1, 0), (1, 1)], &[(0, 2), (0, 3)]),
        "counting allows fewer",
    );
    asked.assert_rejects(&problem, &moves(&[(5, 5)], &[(0, 2)]), "was never there");
    asked.assert_rejects(&problem, &moves(&[(1, 1)], &[(0, 0)]), "was there before");
    asked.assert_rejects(&problem, &moves(&[], &[]), "it has 4 pairs");
}

/// Saved certificates depend on every clause. A change needs a new version beside the old one.
#[test]
fn the_encodings_never_change() {
    let rules = [
        ShapeRules { symmetry: Symmetry::D4, ..ShapeRules::of(56, 84) },
        ShapeRules {
            no_tips: true,
            symmetry: Symmetry::Mirror,
            ..ShapeRules::of(10, 11).with_at_least(11)
        },
        ShapeRules { cells: 5, template: Some(Board::of("#??/?.?/???")), ..ShapeRules::default() },
    ];
    let models = rules.iter().flat_map(|rules| {
        frame::frames(rules).map(|frame| encode::encode(rules, &frame).unwrap().0)
    });
    assert_eq!(fingerprint(models), "1e332a48ea2b00ba");
    let repair = Repair { shape: Board::of("###/###/#.#"), pairs: 7, rules: Default::default() };
    assert_eq!(fingerprint([repair.encode(2, &Limits::none()).unwrap().0]), "86abf85dbf1ad19d");
}

#[test]
fn the_marked_squares_of_a_template_are_a_cause_and_each_is_needed() {
    let mut rng = Rng::with_seed(9);
    let all_rules = std::iter::repeat_with(|| random_rules(&mut rng, 6));
    let impossible =
        all_rules.filter(|rules| rules.template.is_some() && brute_force(rules).is_empty());
    let mut marked = 0;
    for rules in impossible.take(40) {
        let problem = Problem::Find(rules.clone());
        let cells = cause::NoShape::of(&problem, &context(Solver::Auto, 1)).cells;
        let has_shape = |freed: Option<&Cell>| {
            let mut template = rules.template.clone().unwrap();
            let anchor = template.cells().next().unwrap_or(Cell::new(0, 0));
            for square in free_template(rules.lattice, template.size(), anchor).cells() {
                if !cells.contains(&square) || Some(&square) == freed {
                    template.set(square, FREE);
                }
            }
            !brute_force(&ShapeRules { template: Some(template), ..rules.clone() }).is_empty()
        };
        assert!(!has_shape(None) && cells.iter().map(Some).all(has_shape), "{rules:?}");
        marked += usize::from(!cells.is_empty());
    }
    assert!(marked > 0);
}
