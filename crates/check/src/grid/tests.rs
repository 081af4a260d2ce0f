//! The tables of each lattice against its geometry in the plane.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::*;

/// Cells on both sides of the origin, with hexagons in even or in odd positions.
fn patch(lattice: Lattice, first: Cell) -> Vec<Cell> {
    let square = Size { height: 7, width: 9 }.cells().map(|cell| cell.step(-3, -4));
    square.filter(|&cell| lattice.are_aligned(cell, first)).collect()
}

fn patches() -> impl Iterator<Item = (Lattice, Vec<Cell>)> {
    let firsts = [Cell::new(0, 0), Cell::new(0, 1)];
    Lattice::ALL.into_iter().cartesian_product(firsts).map(|(l, first)| (l, patch(l, first)))
}

fn apart(lattice: Lattice, one: Cell, other: Cell) -> f64 {
    let ([x, y], [u, v]) = (lattice.middle(one), lattice.middle(other));
    (x - u).hypot(y - v)
}

fn is_near(a: f64, b: f64) -> bool {
    (a - b).abs() < 1e-9
}

#[test]
fn neighbours_are_one_apart_and_share_a_side() {
    for (lattice, cells) in patches() {
        for (&one, &other) in cells.iter().cartesian_product(&cells) {
            let touches = lattice.neighbours(one).contains(&other);
            assert_eq!(touches, is_near(apart(lattice, one, other), 1.0));
            let side = |a, b| lattice.sides_of(a).into_iter().find(|side| side.neighbour == b);
            assert_eq!(touches, side(one, other).is_some());
            if let (Some(Side { ends: [a, b], .. }), Some(back)) =
                (side(one, other), side(other, one))
            {
                assert_eq!(back.ends, [b, a]);
                assert!(lattice.is_black(one).is_none_or(|is| lattice.is_black(other) != Some(is)));
            }
        }
    }
}

#[test]
fn the_distance_is_the_fewest_steps() {
    for (lattice, cells) in patches() {
        let mut reached = BTreeSet::from([cells[0]]);
        for steps in 0..6 {
            for &cell in &cells {
                assert_eq!(reached.contains(&cell), lattice.distance(cells[0], cell) <= steps);
            }
            reached.extend(reached.clone().into_iter().flat_map(|cell| lattice.neighbours(cell)));
        }
    }
}

#[test]
fn a_line_goes_on_to_the_neighbour_that_is_on_it() {
    for (lattice, cells) in patches() {
        for (&cell, axis) in cells.iter().cartesian_product(0..lattice.axes()) {
            let is_on_line =
                |other: &Cell| lattice.lines(*other)[axis] == lattice.lines(cell)[axis];
            let beside = [lattice.previous(cell, axis), lattice.next(cell, axis)];
            assert!(lattice.neighbours(cell).filter(is_on_line).eq(beside.into_iter().sorted()));
            assert_eq!(lattice.previous(beside[1], axis), cell);
        }
    }
}

#[test]
fn turns_differ_and_keep_all_lengths_and_mirrors_reverse_the_hand() {
    for (lattice, cells) in patches() {
        let image = |turn: &Turn| cells.iter().map(|&cell| turn.about_origin(cell)).collect_vec();
        assert!(lattice.turns().iter().map(image).all_unique());
        let hand = |cells: &[Cell]| {
            let [a, b, c] = [0, 2, 20].map(|at| lattice.middle(cells[at]));
            (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0])
        };
        for turn in lattice.turns() {
            let image = image(turn);
            assert_eq!(turn.is_mirror(), hand(&image) != hand(&cells));
            for (a, b) in (0..cells.len()).cartesian_product(0..cells.len()) {
                let before = apart(lattice, cells[a], cells[b]);
                assert!(is_near(before, apart(lattice, image[a], image[b])));
            }
        }
    }
}

/// The counts are from OEIS A000105, A000228 and A000577.
#[test]
fn canonical_forms_give_the_known_numbers_of_shapes() {
    for (lattice, known) in [
        (Lattice::Square, [1, 2, 5, 12, 35, 108]),
        (Lattice::Hex, [1, 3, 7, 22, 82, 333]),
        (Lattice::Triangle, [1, 1, 3, 4, 12, 24]),
    ] {
        let mut shapes = BTreeSet::from([Board::of_cells(lattice, [Cell::new(0, 0)])]);
        for expected in known {
            let mut larger = BTreeSet::new();
            for shape in &shapes {
                let beside = shape.cells().flat_map(|cell| lattice.neighbours(cell));
                for more in beside.filter(|&cell| !shape.has(cell)) {
                    larger
                        .insert(Board::of_cells(lattice, shape.cells().chain([more])).canonical());
                }
            }
            assert_eq!(larger.len(), expected, "{lattice}");
            shapes = larger;
        }
    }
}

#[test]
fn each_symmetry_is_told_from_the_others() {
    use Symmetry::*;
    for (rows, expected) in [
        ("###/#..", vec![None]),
        ("###/.#.", vec![None, Mirror]),
        ("#./##/#.", vec![None, Mirror]),
        ("##/.#", vec![None, Diagonal]),
        ("##./.##", vec![None, Rot2]),
        ("###", vec![None, Mirror, Rot2, D2]),
        (".#../.###/###./..#.", vec![None, Rot2, C4]),
        (".#./###/.#.", vec![None, Mirror, Diagonal, Rot2, D2, C4, D4]),
        ("hex:#.#.#./.....#", vec![None]),
        ("hex:#.#./...#", vec![None, Mirror]),
        ("hex:#.#.../...#.#", vec![None, Rot2]),
        ("hex:.#/#.", vec![None, Mirror, Rot2, D2]),
        ("hex:#.#/.#.", vec![None, Mirror, C3, D3]),
        ("hex:.#.#./#...#/.#.#.", vec![None, Mirror, Rot2, D2, C3, D3, C6, D6]),
        ("triangle:###", vec![None, Mirror]),
        ("triangle:####", vec![None, Rot2]),
        ("triangle:..#../.###.", vec![None, Mirror, C3, D3]),
        ("triangle:###/###", vec![None, Mirror, Rot2, D2, C3, D3, C6, D6]),
    ] {
        let board = Board::of(rows);
        let held = Symmetry::ALL.into_iter().filter(|symmetry| symmetry.holds_for(&board));
        assert_eq!(held.collect_vec(), expected, "{rows}");
        let ways = Graph::of(&board).symmetries().len();
        let most = expected.iter().map(|symmetry| symmetry.order()).max();
        assert_eq!(Some(ways), most, "{rows}");
    }
}

#[test]
fn a_hole_is_closed_off_by_sides_on_every_lattice() {
    for (rows, holes) in [
        ("hex:.#.#./#...#/.#.#.", 1),
        ("hex:.#.#./#...#/.#...", 0),
        ("hex:.#.#./#.#.#/.#.#.", 0),
        ("triangle:#.#/.#.", 0),
        ("triangle:.#.#/..#.", 1),
    ] {
        assert_eq!(Board::of(rows).holes().len(), holes, "{rows}");
    }
}

#[test]
fn a_board_keeps_its_lattice_in_text_and_json() {
    let board = Board::of("hex:.0.1/2.#.");
    assert_eq!(board.to_string(), "// lattice: hex\n.0.1\n2.#.");
    assert_eq!(board.to_string().parse(), Ok(board.clone()));
    let json = serde_json::to_string(&board).unwrap();
    assert_eq!(json, r#"{"lattice":"hex","rows":[".0.1","2.#."]}"#);
    assert_eq!(serde_json::from_str::<Board>(&json).unwrap(), board);
    let shifted = serde_json::from_str::<Board>(r#"{"lattice":"hex","rows":["0.1","2.."]}"#);
    assert!(shifted.unwrap_err().to_string().contains("(2,1) is in the wrong column"));
}
