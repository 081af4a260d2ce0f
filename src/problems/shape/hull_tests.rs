//! What is particular to shapes of hexagons and triangles: hulls, trays and their encodings.

use std::collections::BTreeSet;

use fastrand::Rng;
use gridproof_check::grid::{Board, Cell, Hull, Lattice, Size, Symmetry};
use gridproof_check::verdict::Verdict;
use itertools::{Itertools, iproduct};

use super::tests::ask;
use super::*;
use crate::base::watch::Limits;
use crate::engine::solvers::Solver;
use crate::engine::testing::fingerprint;

/// Shapes that are too large to list, with every symmetry about every kind of centre.
#[test]
fn every_shape_of_hexagons_or_triangles_is_in_a_frame() {
    let mut rng = Rng::with_seed(10);
    for lattice in [Lattice::Hex, Lattice::Triangle] {
        for (symmetry, _) in iproduct!(Symmetry::of_lattice(lattice), 0..25) {
            let shape = symmetric_shape(lattice, symmetry, &mut rng);
            let Size { height, width } = Size::around(shape.cells()).1;
            let tight = Size { height, width: width.div_ceil(tray::columns_per_cell(lattice)) };
            let rules = ShapeRules {
                lattice,
                symmetry,
                fits: rng.bool().then_some(tight),
                ..ShapeRules::of(shape.cells().count(), shape.pairs().count())
            };
            assert_eq!((rules.fault(&shape), arguments::argument(&rules)), (None, None), "{shape}");
            let images = shape.images().iter().map(Hull::around).collect_vec();
            let is_solution = |frame: Frame| {
                let mut here = images.iter().filter(|(hull, _)| frame.hull == Some(*hull));
                here.any(|(_, image)| frame.admits(&rules, image))
            };
            assert!(frame::frames(&rules).any(is_solution), "{symmetry:?}\n{shape}");
        }
    }
}

/// A hull about any centre, with gaps that keep the symmetry.
fn symmetric_shape(lattice: Lattice, symmetry: Symmetry, rng: &mut Rng) -> Board {
    let shapes = std::iter::repeat_with(|| {
        let turns = rng.choice(symmetry.ways(lattice))?;
        let hull = Hull::all(lattice, [rng.i32(3..7); 3].map(|span| span + rng.i32(0..5) / 4));
        let hull = rng
            .choice(hull.filter(|hull| turns.iter().all(|&x| hull.is_kept_by(x))).collect_vec())?;
        let frame = Frame { corner: Cell::new(0, 0), size: hull.size(), way: 0, hull: Some(hull) };
        let gaps = frame.cells().filter(|_| rng.usize(..4 * symmetry.order()) == 0);
        let gaps = gaps.flat_map(|cell| frame.orbit(&turns, cell)).collect_vec();
        let cells = Board::of_cells(lattice, frame.cells().filter(|cell| !gaps.contains(cell)));
        let piece = cells.pieces().into_iter().max_by_key(BTreeSet::len)?;
        Some(Board::of_cells(lattice, piece))
    });
    shapes.flatten().find(|shape| symmetry.holds_for(shape)).unwrap()
}

#[test]
fn a_hull_has_the_cells_and_the_symmetries_that_its_numbers_say() {
    for (lattice, a, b, c) in iproduct!([Lattice::Hex, Lattice::Triangle], 1..6, 1..6, 1..6) {
        for hull in Hull::all(lattice, [a, b, c]) {
            let shape = Board::of_cells(lattice, hull.size().cells().filter(|&x| hull.holds(x)));
            assert_eq!((Hull::around(&shape).0, shape.cells().count()), (hull, hull.area()));
            assert!(Hull::fewest_lines(lattice, hull.area()) <= hull.lines());
            for &turn in lattice.turns() {
                assert_eq!(hull.is_kept_by(turn), shape.turned(turn) == shape, "{hull:?}");
            }
        }
    }
}

#[test]
fn a_box_is_so_many_rows_of_so_many_cells_whichever_way_the_shape_is_turned() {
    let fits = |shape: &str, width, height| {
        let shape = Board::of(shape);
        let (lattice, cells) = (shape.lattice(), shape.cells().count());
        let fits = Some(Size { height, width });
        ShapeRules { lattice, cells, fits, ..ShapeRules::default() }.fault(&shape).is_none()
    };
    let (slant, flower) = ("hex:#../.#./..#", "hex:.#.#./#.#.#/.#.#.");
    assert!(fits(slant, 3, 1) && !fits(slant, 2, 2) && fits(slant, 2, 3) && !fits(slant, 1, 9));
    assert!(fits(flower, 3, 3) && !fits(flower, 2, 9) && !fits(flower, 9, 2));
    let (strip, ring) = ("triangle:#./##/.#", "triangle:###/###");
    assert!(fits(strip, 4, 1) && !fits(strip, 3, 1) && fits(strip, 2, 3));
    assert!(fits(ring, 3, 2) && !fits(ring, 2, 9) && !fits(ring, 9, 1));
}

/// Harary and Harborth, "Extremal animals", 1976.
#[test]
fn the_most_pairs_are_the_published_ones_and_are_reached() {
    for cells in 1..=MOST_CELLS {
        let of_hexagons = (3.0 * cells as f64 - (12.0 * cells as f64 - 3.0).sqrt()) as usize;
        let rim = (0..).find(|rim| rim * rim >= 6 * cells && rim % 2 == cells % 2).unwrap();
        for (lattice, most) in
            [(Lattice::Hex, of_hexagons), (Lattice::Triangle, (3 * cells - rim) / 2)]
        {
            assert_eq!(arguments::most_pairs(lattice, cells), most);
            if cells <= 80 || cells % 1000 == 0 {
                let rules = ShapeRules { lattice, cells, ..ShapeRules::default() };
                let proved = ask(&Problem::MaxPairs(rules), 1, Solver::Auto).proved;
                assert_eq!(proved.verdict, Verdict::Optimal(most));
            }
        }
    }
}

#[test]
fn the_encodings_of_hexagons_and_triangles_never_change() {
    let mut prints = Vec::new();
    for (template, broken) in [
        ("hex:.#.?.?/?...?./.?.?.?", "hex:.#.#/#.#./.#.."),
        ("triangle:#????/??.??", "triangle:.###/###."),
    ] {
        let (template, broken) = (Board::of(template), Board::of(broken));
        let plain = ShapeRules { lattice: broken.lattice(), cells: 6, ..ShapeRules::default() };
        let fits = Some(Size { height: 3, width: 4 });
        let rules = [
            ShapeRules { symmetry: Symmetry::D3, cells: 18, pairs: Some(18), ..plain.clone() },
            ShapeRules {
                symmetry: Symmetry::Mirror,
                no_tips: true,
                fits,
                ..plain.with_at_least(6)
            },
            ShapeRules { template: Some(template), ..plain },
        ];
        prints.push(fingerprint(rules.iter().flat_map(|rules| {
            let open = frame::frames(rules).filter(|frame| !frame.is_blocked(rules));
            open.map(|frame| encode::encode(rules, &frame).unwrap().0)
        })));
        let repair = Repair { shape: broken, pairs: 6, rules: Default::default() };
        prints.push(fingerprint([repair.encode(2, &Limits::none()).unwrap().0]));
    }
    assert_eq!(
        prints,
        ["7dd28ecd9babf10b", "d43b71bb21b98890", "f071b1f10a7fb9af", "91f10ef3b233f8a5"]
    );
}

#[test]
fn a_claim_that_mixes_lattices_is_rejected_for_the_right_reason() {
    let rules = ShapeRules { lattice: Lattice::Hex, ..ShapeRules::of(3, 3) };
    let asked = ask(&Problem::Count(rules.clone()), 1, Solver::Auto);
    for (rules, reason) in [
        (ShapeRules { symmetry: Symmetry::C4, ..rules.clone() }, "hexagons have no symmetry c4"),
        (
            ShapeRules { symmetry: Symmetry::C3, ..ShapeRules::of(3, 3) },
            "squares have no symmetry c3",
        ),
        (ShapeRules { lattice: Lattice::Triangle, ..rules.clone() }, "it is of hexagons"),
        (ShapeRules { template: Some(Board::of("???")), ..rules }, "the template is of squares"),
    ] {
        asked.assert_rejects(&Problem::Count(rules), &asked.answer, reason);
    }
}
