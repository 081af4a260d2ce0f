//! Boards in the terminal with lines between their cells.
//!
//! ```text
//!  squares      hexagons     triangles
//!  ┌───┬───┐    ┌───┬───┐       ·─────·
//!  │ 0 │ 1 │    │ 0 │ 1 │      ╱ ╲ 1 ╱
//!  │   ├───┘    └─┐ └─┬─┘     ╱ 0 ╲ ╱
//!  │ 2 │          │ 2 │      ·─────·
//!  └───┘          └───┘
//! ```

use std::collections::{BTreeMap, BTreeSet};

use gridproof_check::grid::{Cell, Corner, Lattice};

use super::Figure;
use crate::output::style::{faint, width_of};

/// A line and a column of the terminal.
pub type Spot = (i32, i32);

/// The ways in which a wall may leave a spot, in the order of the bits that choose its character.
const ARMS: [Spot; 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];
pub const JOINTS: &str = " ╵╶└╷│┌├╴┘─┴┐┤┬┼";

/// Hexagons become the bricks of a wall, which touch in just the same way.
pub fn spot_of(lattice: Lattice, Corner { y, x }: Corner) -> Spot {
    match lattice {
        Lattice::Hex => (2 * y.div_euclid(3), 2 * x),
        Lattice::Triangle => (3 * y, 3 * x),
        _ => (2 * y, 4 * x),
    }
}

/// The board with a line round each domino. `face` gives a cell, three columns wide.
pub fn walled(figure: &Figure, face: impl Fn(Cell) -> String) -> Vec<String> {
    let lattice = figure.board.lattice();
    let partners: BTreeSet<[Cell; 2]> =
        figure.tiles.iter().flat_map(|&[a, b]| [[a, b], [b, a]]).collect();
    let covered: BTreeSet<Cell> = figure.tiles.concat().into_iter().collect();
    let mut texts = BTreeMap::new();
    let mut arms = BTreeMap::new();
    // The walls of dominoes come last, as they are drawn over the others.
    let bare = figure.board.cells().filter(|cell| !covered.contains(cell));
    for cell in bare.chain(covered.iter().copied()) {
        let is_covered = covered.contains(&cell);
        let sides = lattice.sides_of(cell).into_iter();
        for side in sides.filter(|side| !partners.contains(&[cell, side.neighbour])) {
            let ends = side.ends.map(|corner| spot_of(lattice, corner));
            // Only its own walls show which way a triangle points.
            if lattice == Lattice::Triangle {
                let shaded = |text: &str| if is_covered { text.into() } else { faint(text) };
                texts.extend(slanting(ends).map(|(spot, text)| (spot, shaded(text))));
            } else if is_covered {
                add_arms(&mut arms, ends);
            }
        }
    }
    let joint = |bits: usize| JOINTS.chars().nth(bits).unwrap_or(' ').to_string();
    texts.extend(arms.into_iter().map(|(spot, bits)| (spot, joint(bits))));
    for cell in figure.shown() {
        let spots = lattice.corners(cell).into_iter().map(|corner| spot_of(lattice, corner));
        let (line, column) = spots.fold((0, 0), |sum, spot| (sum.0 + spot.0, sum.1 + spot.1));
        let sides = lattice.sides() as i32;
        texts.insert((line / sides, column / sides - 1), face(cell));
    }
    let mut lines = lines_of(texts);
    if lattice.is_square() {
        lines.resize(2 * figure.board.size().height + 1, String::new());
    }
    lines
}

/// The step along a wall, and the spots from its start to its end.
fn along([from, to]: [Spot; 2]) -> (Spot, impl Iterator<Item = Spot>) {
    let step = ((to.0 - from.0).signum(), (to.1 - from.1).signum());
    let length = (to.0 - from.0).abs().max((to.1 - from.1).abs());
    (step, (0..=length).map(move |at| (from.0 + at * step.0, from.1 + at * step.1)))
}

pub fn slanting(ends: [Spot; 2]) -> impl Iterator<Item = (Spot, &'static str)> {
    let (step, spots) = along(ends);
    let stroke = match step.0 * step.1 {
        0 => "─",
        1 => "╲",
        _ => "╱",
    };
    spots.map(move |spot| (spot, if ends.contains(&spot) { "·" } else { stroke }))
}

pub fn add_arms(arms: &mut BTreeMap<Spot, usize>, [from, to]: [Spot; 2]) {
    for ends in [[from, to], [to, from]] {
        let (step, spots) = along(ends);
        let bit = ARMS.iter().position(|arm| *arm == step).map_or(0, |at| 1 << at);
        for spot in spots.filter(|spot| *spot != ends[1]) {
            *arms.entry(spot).or_default() |= bit;
        }
    }
}

/// Lines with each text at its spot.
pub fn lines_of(texts: BTreeMap<Spot, String>) -> Vec<String> {
    let (mut lines, mut reached) = (Vec::<String>::new(), 0);
    for ((line, column), text) in texts {
        let (Ok(line), Ok(column)) = (usize::try_from(line), usize::try_from(column)) else {
            continue;
        };
        if lines.len() <= line {
            lines.resize(line + 1, String::new());
            reached = 0;
        }
        lines[line] += &(" ".repeat(column.saturating_sub(reached)) + &text);
        reached = column + width_of(&text);
    }
    lines
}

#[cfg(test)]
mod tests {
    use gridproof_check::grid::Board;
    use itertools::Itertools;

    use super::*;
    use crate::output::draw::Picture;

    fn drawn(board: &str, tile: [(usize, usize); 2]) -> Vec<String> {
        let tiles = vec![tile.map(|(row, column)| Cell::new(row, column))];
        let lines = Figure { tiles, ..Figure::of(&Board::of(board)) }.lines(true);
        let plain = |line: &String| anstream::adapter::strip_str(line).to_string();
        lines.iter().map(|line| plain(line).trim_end().to_owned()).collect_vec()
    }

    #[test]
    fn a_domino_has_a_wall_round_it_and_none_inside() {
        assert_eq!(
            drawn("01/2.", [(0, 0), (1, 0)]),
            ["┌───┐", "│ 0 │ 1", "│   │", "│ 2 │", "└───┘"]
        );
        assert_eq!(
            drawn("hex:0.1/.2.", [(0, 0), (1, 1)]),
            ["┌───┐", "│ 0 │ 1", "└─┐ └─┐", "  │ 2 │", "  └───┘"]
        );
        assert_eq!(
            drawn("triangle:012", [(0, 0), (0, 1)]),
            ["   ·─────·", "  ╱   1 ╱ ╲", " ╱ 0   ╱ 2 ╲", "·─────·─────·"]
        );
    }
}
