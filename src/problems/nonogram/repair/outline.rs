//! How an edit looks. One along the outline hardly shows, and one apart from it is a speck.

use gridproof_check::grid::{Cell, Lattice};
use itertools::iproduct;

use crate::problems::nonogram::rules::{Colour, Pixels};
use crate::problems::nonogram::{Edits, RepairProblem};

/// Beyond the picture there is background.
fn colour_at(picture: &Pixels, cell: Cell) -> Colour {
    if picture.size.holds(cell) { picture.get(cell) } else { 0 }
}

/// Whether no side neighbour has the colour.
pub fn is_speck(picture: &Pixels, (cell, colour): (Cell, Colour)) -> bool {
    Lattice::Square.neighbours(cell).all(|near| colour_at(picture, near) != colour)
}

/// How many of the cells around have another colour. Those at a side count twice.
pub fn roughness(picture: &Pixels, (cell, colour): (Cell, Colour)) -> usize {
    let around = iproduct!(-1..=1, -1..=1).filter(|&step| step != (0, 0));
    let others =
        around.filter(|&(down, right)| colour_at(picture, cell.step(down, right)) != colour);
    others.map(|(down, right)| if down * right == 0 { 2 } else { 1 }).sum()
}

/// The places among the edits of those that are specks. A revealed cell is none.
pub fn specks(repair: &RepairProblem, edits: &Edits) -> Vec<usize> {
    let picture = repair.after(edits).1;
    (0..edits.len()).filter(|&at| !repair.reveal && is_speck(&picture, edits[at])).collect()
}
