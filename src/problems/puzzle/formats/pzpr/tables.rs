//! The tables that the pzprv3 file of each genre has, in their order.

use crate::problems::puzzle::formats::link::Form;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Table {
    /// A line with the names of variants, which is mostly empty.
    Variants,
    /// A line with the number of stars.
    Quota,
    /// A 1 for each border.
    Borders,
    /// A line with the number of rooms, and then the room of each cell.
    Rooms,
    Clues,
    /// The clues, with the marks of [`Table::Shading`] in the other cells.
    CluesAndShading,
    /// `#` for a cell that is shaded or has a light or a star, and `+` for one that is not.
    Shading,
    /// The numbers that the player has written.
    Entries,
    /// The player's lines between the middles of cells.
    Lines,
    /// The player's lines along the sides of cells.
    Edges,
    /// The player's borders. Fillomino's given ones are among them.
    Cuts,
    /// Colours and ticks on cells, which say nothing of the answer.
    CellAids,
    /// The same between cells.
    LineAids,
}

impl Table {
    pub fn has_givens(self) -> bool {
        use Table::*;
        matches!(self, Variants | Quota | Borders | Rooms | Clues | CluesAndShading)
    }
}

/// The version that the editor writes now: the `2` of `pzprv3.2`.
pub fn latest_version(form: &Form) -> u32 {
    match form.name {
        "country" => 2,
        "heyawake" | "lits" | "norinori" | "slither" => 1,
        _ => 0,
    }
}

pub fn tables_of(form: &Form, version: u32) -> &'static [Table] {
    use Table::*;
    match (form.name, version) {
        ("country", 0) => &[Rooms, Clues, Lines, CellAids],
        ("country", 1) => &[Variants, Rooms, Clues, Lines, CellAids],
        ("country", _) => &[Variants, Borders, Clues, Lines, CellAids],
        ("fillomino", _) => &[Clues, Entries, Cuts],
        ("hashi" | "mashu", _) => &[Clues, Lines],
        ("heyawake", 0) => &[Rooms, Clues, Shading, LineAids],
        ("heyawake", _) => &[Borders, Clues, Shading, LineAids],
        ("lightup", _) => &[CluesAndShading, CellAids],
        ("lits" | "norinori", 0) => &[Rooms, Shading, LineAids],
        ("lits" | "norinori", _) => &[Borders, Shading, LineAids],
        ("nurikabe" | "tapa", _) => &[CluesAndShading, LineAids],
        ("shikaku", _) => &[Clues, Cuts],
        ("slither", 0) => &[Clues, Edges],
        ("slither", _) => &[Clues, CellAids, Edges],
        ("starbattle", _) => &[Quota, Rooms, Shading],
        ("sudoku", _) => &[Clues, Entries],
        ("yajilin", _) => &[Clues, Shading, Lines],
        _ => &[Clues, Shading, LineAids],
    }
}
