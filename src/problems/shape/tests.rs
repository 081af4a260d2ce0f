//! Shape searches and their checker, against a list of all small polyominoes.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use fastrand::Rng;
use gridproof_check::grid::{BLANK, Board, Cell, GAP, Lattice, Size, Symmetry};
use gridproof_check::model::Lit;
use gridproof_check::verdict::Verdict;
use itertools::{Itertools, iproduct};

use super::rules::FREE;
use super::variables::SquareVariables;
use super::*;
use crate::base::watch::Limits;
use crate::engine::solvers;
use crate::engine::solvers::testing::{all_solvers, context};
use crate::engine::solvers::{Solver, Start};
use crate::engine::testing::{Searched, fingerprint, searched};

/// By number of cells, every shape up to turning and mirroring.
static POLYOMINOES: LazyLock<Vec<BTreeSet<Board>>> = LazyLock::new(|| {
    let mut all = vec![BTreeSet::new(), BTreeSet::from([Board::of("#")])];
    for cells in 1..9 {
        let grown = all[cells].iter().flat_map(|shape| {
            let more = shape
                .cells()
                .flat_map(|cell| Lattice::Square.neighbours(cell))
                .filter(|&other| !shape.has(other));
            more.map(|more| {
                Board::of_cells(Lattice::Square, shape.cells().chain([more])).canonical()
            })
        });
        all.push(grown.collect());
    }
    all
});

/// Every way to lay a shape on a rectangle.
fn placings(shape: &Board, size: Size) -> Vec<Board> {
    let placed = iproduct!(shape.images(), size.cells()).filter_map(|(image, corner)| {
        let cells = image.cells().map(|cell| cell.step(corner.row, corner.column)).collect_vec();
        let mut board = Board::filled(size, GAP);
        cells.iter().all(|&cell| size.holds(cell)).then(|| {
            cells.into_iter().for_each(|cell| board.set(cell, BLANK));
            board
        })
    });
    placed.collect()
}

fn brute_force(rules: &ShapeRules) -> Vec<&'static Board> {
    let is_good = |shape: &&Board| match &rules.template {
        Some(template) => {
            placings(shape, template.size()).iter().any(|placed| rules.fault(placed).is_none())
        }
        None => rules.fault(shape).is_none(),
    };
    POLYOMINOES[rules.cells].iter().filter(is_good).collect()
}

fn random_rules(rng: &mut Rng, most_cells: usize) -> ShapeRules {
    let cells = rng.usize(1..=most_cells).max(rng.usize(1..=most_cells));
    let symmetries: [Symmetry; 7] = Symmetry::ALL[..7].try_into().unwrap();
    let size = |rng: &mut Rng| Size { height: rng.usize(2..=4), width: rng.usize(2..=5) };
    let template = (rng.u8(..4) == 0).then(|| {
        let mut template = Board::filled(size(rng), FREE);
        for cell in template.size().cells() {
            template.set(cell, *[GAP, BLANK].get(rng.usize(..14)).unwrap_or(&FREE));
        }
        template
    });
    ShapeRules {
        lattice: Lattice::Square,
        cells,
        pairs: rng.bool().then(|| cells - 1 + rng.usize(..3)),
        or_more: false,
        symmetry: *symmetries.get(rng.usize(..symmetries.len() + 3)).unwrap_or(&Symmetry::None),
        fits: (rng.u8(..3) == 0).then(|| size(rng)),
        no_holes: rng.u8(..3) == 0,
        no_tips: rng.u8(..5) == 0,
        template,
    }
}

fn verdict_for(count: usize) -> Verdict {
    if count == 0 { Verdict::None } else { Verdict::Counted(count) }
}

fn ask(problem: &Problem, count: usize, solver: Solver) -> Searched<Problem> {
    searched(problem, solver, |context| search::search(problem, count, context))
}

#[test]
fn the_brute_force_list_has_the_published_sizes() {
    // OEIS A000105, and A000104 for those without holes.
    assert_eq!(
        POLYOMINOES.iter().map(BTreeSet::len).collect_vec(),
        [0, 1, 1, 2, 5, 12, 35, 108, 369, 1285]
    );
    assert_eq!(
        brute_force(&ShapeRules { cells: 9, no_holes: true, ..ShapeRules::default() }).len(),
        1248
    );
}

#[test]
fn every_engine_counts_as_brute_force_does() {
    let mut rng = Rng::with_seed(1);
    for solver in all_solvers() {
        let (rounds, most_cells) = if solver == Solver::Ilp { (25, 5) } else { (60, 8) };
        for _ in 0..rounds {
            let rules = random_rules(&mut rng, most_cells);
            let proved = ask(&Problem::Count(rules.clone()), 1, solver).proved;
            assert_eq!(proved.verdict, verdict_for(brute_force(&rules).len()), "{rules:?}");
        }
    }
}

#[test]
fn no_symmetric_shape_is_lost_to_the_arguments_about_room_and_parity() {
    for (cells, &symmetry) in iproduct!(1..=9, &Symmetry::ALL[1..7]) {
        for pairs in cells - 1..=cells + 3 {
            let rules = ShapeRules { symmetry, ..ShapeRules::of(cells, pairs) };
            let proved = ask(&Problem::Count(rules.clone()), 1, Solver::Auto).proved;
            assert_eq!(proved.verdict, verdict_for(brute_force(&rules).len()), "{rules:?}");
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
    for solver in all_solvers().cycle().take(60) {
        let cells = rng.usize(2..=if solver == Solver::Ilp { 4 } else { 7 });
        let shape = Board::of_cells(
            Lattice::Square,
            rng.choose_multiple(Size { height: 3, width: 3 }.cells(), cells),
        );
        let repair = Repair { shape: shape.clone(), pairs: cells - 1 + rng.usize(..3) };
        let images = brute_force(&repair.rules()).into_iter().flat_map(Board::images);
        let kept = iproduct!(images, -7..7, -7..7).map(|(image, down, right)| {
            shape.cells().filter(|cell| image.has(cell.step(down, right))).count()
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
        for image in brute_force(&rules).into_iter().flat_map(|shape| shape.images()) {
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
                let mut shape = Board::filled(size, GAP);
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
    let (mut rng, mut accepted) = (Rng::with_seed(7), [0, 0]);
    for _ in 0..60 {
        let size = Size { height: rng.usize(2..=3), width: rng.usize(3..=4) };
        let (cells, spanning, no_holes) = (rng.usize(4..=8), rng.bool(), rng.bool());
        let mut variables = SquareVariables::new(size, cells, spanning).unwrap();
        size.cells().zip(2..).for_each(|(cell, variable)| variables.set(cell, Lit(variable)));
        let good = POLYOMINOES[cells].iter().filter(|shape| !no_holes || shape.holes().is_empty());
        let good = good.flat_map(|shape| placings(shape, size));
        let good = good.filter(|shape| !spanning || shape.trimmed().size() == size).collect_vec();
        let squares = size.cells().collect_vec();
        for _ in 0..100 {
            let (inside, thirds) = (squares[rng.usize(..squares.len())], rng.u8(..=3));
            let wall =
                size.cells().filter(|&cell| cell != inside && rng.u8(..3) < thirds).collect();
            let is_hole = rng.bool();
            let cut =
                if is_hole { Cut::Hole { inside, wall } } else { Cut::Island { inside, wall } };
            let Ok(clauses) = variables.clauses(&cut, no_holes) else { continue };
            let clauses: Vec<_> = clauses.collect();
            accepted[usize::from(is_hole)] += 1;
            for (shape, clause) in iproduct!(&good, &clauses) {
                let holds = |literal: &Lit| {
                    shape.has(squares[literal.variable() - 2]) == literal.is_positive()
                };
                assert!(clause.iter().any(holds), "{cut:?} rules out {shape:?}");
            }
        }
    }
    assert!(accepted[0] > 500 && accepted[1] > 10, "{accepted:?}");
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

    let problem = Problem::Repair(Repair { shape: Board::of("##/##"), pairs: 3 });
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
    let repair = Repair { shape: Board::of("###/###/#.#"), pairs: 7 };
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
        let (problem, long) = (Problem::Find(rules.clone()), std::time::Duration::from_secs(600));
        let cells = cause::NoShape::of(&problem, long, &context(Solver::Auto, 1)).cells;
        let has_shape = |freed: Option<&Cell>| {
            let mut template = rules.template.clone().unwrap();
            for square in template.size().cells() {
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
