//! A board in the look of a pencil puzzle: shading, walls, lines, and signs in and round its cells.
//!
//! A sketch says what is where. The terminal shows it in its own way.

mod scene;
mod stamp;

use std::collections::{BTreeMap, BTreeSet};

use gridproof_check::grid::{Board, Cell, Corner, Lattice, Side};

/// Two cells, the earlier one first. For neighbours it also names the edge between them.
pub type Pair = [Cell; 2];

#[derive(Debug, Clone)]
pub struct Sketch {
    pub board: Board,
    /// Each with whether it is given.
    pub shaded: BTreeMap<Cell, bool>,
    /// By their ranks in the palette.
    pub colours: BTreeMap<Cell, usize>,
    pub pieces: Vec<Piece>,
    /// Pieces to show below the board.
    pub tray: Vec<(Piece, Option<usize>)>,
    /// Areas with a thin line just inside them.
    pub outlines: Vec<BTreeSet<Cell>>,
    pub walls: BTreeSet<Pair>,
    /// Lines along edges.
    pub fences: BTreeMap<Pair, Line>,
    /// Lines from the middle of one cell to that of another.
    pub paths: BTreeMap<Pair, Line>,
    /// Where tubes start.
    pub bulbs: BTreeSet<Cell>,
    pub signs: BTreeMap<Spot, Vec<Sign>>,
    pub ruling: Ruling,
    /// What is given for the whole board.
    pub captions: Vec<String>,
    /// Cells to draw the eye to.
    pub marked: BTreeSet<Cell>,
}

/// How the empty board shows its cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ruling {
    Grid,
    /// At the corners, with no rim, since lines are to be drawn along the edges.
    Dots,
    None,
}

#[derive(Debug, Clone)]
pub struct Piece {
    pub name: char,
    pub colour: usize,
    pub cells: BTreeSet<Cell>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Line {
    pub style: LineStyle,
    pub is_given: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LineStyle {
    Single,
    Double,
    /// Broad and pale, behind the signs.
    Tube,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spot {
    Middle(Cell),
    /// Small, at the top of a cell.
    Nook(Cell),
    Edge(Pair),
    Corner(Corner),
    /// Where a line of cells enters the board: the cell outside it, and the next two.
    Beside([Cell; 3]),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sign {
    pub glyph: Glyph,
    pub is_given: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Glyph {
    Text(String),
    Circle,
    Disc,
    Dot,
    Star,
    Cross,
    /// That a cell or an edge is known to stay empty.
    Nothing,
}

pub fn pair(one: Cell, other: Cell) -> Pair {
    [one.min(other), one.max(other)]
}

impl Sketch {
    pub fn of(board: &Board) -> Self {
        let (shaded, colours, pieces, tray, outlines) = Default::default();
        let (walls, fences, paths, bulbs, signs, marked) = Default::default();
        let (board, ruling, captions) = (board.clone(), Ruling::Grid, Vec::new());
        Sketch {
            board,
            shaded,
            colours,
            pieces,
            tray,
            outlines,
            walls,
            fences,
            paths,
            bulbs,
            signs,
            ruling,
            captions,
            marked,
        }
    }

    pub fn lattice(&self) -> Lattice {
        self.board.lattice()
    }

    /// What an earlier layer shows there is not repeated, and a sign takes the place of a no.
    pub fn add_signs(&mut self, spot: Spot, mut glyphs: Vec<Glyph>, is_given: bool) {
        if glyphs.is_empty() {
            return;
        }
        let signs = self.signs.entry(spot).or_default();
        signs.retain(|sign| sign.glyph != Glyph::Nothing);
        let is_shown = |glyph: &Glyph| signs.iter().any(|sign| sign.glyph == *glyph);
        glyphs.retain(|it| if *it == Glyph::Nothing { signs.is_empty() } else { !is_shown(it) });
        signs.extend(glyphs.into_iter().map(|glyph| Sign { glyph, is_given }));
    }

    pub fn is_dotted(&self) -> bool {
        self.ruling == Ruling::Dots
    }

    /// The edges that have one cell in the area and the other outside it.
    pub fn edges_round(&self, area: &BTreeSet<Cell>) -> Vec<Pair> {
        let outside = |cell| self.lattice().neighbours(cell).filter(|other| !area.contains(other));
        area.iter().flat_map(|&cell| outside(cell).map(move |other| pair(cell, other))).collect()
    }

    /// The side that two cells share, if they are neighbours.
    pub fn side(&self, [one, other]: Pair) -> Option<Side> {
        self.lattice().sides_of(one).into_iter().find(|side| side.neighbour == other)
    }

    pub fn corners(&self) -> BTreeSet<Corner> {
        self.board.cells().flat_map(|cell| self.lattice().corners(cell)).collect()
    }
}

impl Sign {
    pub fn text(&self) -> Option<&str> {
        if let Glyph::Text(text) = &self.glyph { Some(text) } else { None }
    }
}

/// The arrow that points most nearly from one cell to another.
pub fn arrow(lattice: Lattice, from: Cell, to: Cell) -> char {
    let ([from_x, from_y], [x, y]) = (lattice.middle(from), lattice.middle(to));
    let eighths = ((y - from_y).atan2(x - from_x) / std::f64::consts::FRAC_PI_4).round() as i32;
    ['→', '↘', '↓', '↙', '←', '↖', '↑', '↗'][eighths.rem_euclid(8) as usize]
}
