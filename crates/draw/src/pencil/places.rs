//! Where the sign of a place goes: in a cell, on an edge, or beside the board.

use gridproof_check::grid::{Board, Cell, Lattice};
use gridproof_check::rules::tree::{Kind, Type};
use gridproof_check::rules::{Instance, Thing};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::sketch::{Spot, pair};

/// What all the places of a layer are. A region that happens to be a row is thus no row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Cells,
    /// These two include lists of them.
    Edges,
    Corners,
    Regions,
    /// Of neighbours.
    Pairs,
    /// Whole rows, columns, diagonals or lines of the lattice.
    Lines,
    /// Any other lists of cells.
    Areas,
}

/// A direction in which lines cross the board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Way {
    Axis(usize),
    /// So many rows down and columns right.
    Step(i32, i32),
}

/// The places of one layer.
pub struct Places<'a> {
    board: &'a Board,
    pub setting: Setting,
    /// A line of one cell runs every way, so the ways that most lines take come first.
    ways: Vec<Way>,
}

impl<'a> Places<'a> {
    pub fn of(instance: &'a Instance, layer: usize) -> Self {
        let (board, places) = (&instance.board, &instance.layers[layer].places);
        let declared = &instance.rules.layers[layer];
        let mut member = &declared.place_type;
        while let Type::List(inner) = member {
            member = inner;
        }
        let mut found = Places { board, setting: Setting::Areas, ways: Way::all(board.lattice()) };
        let layers = instance.rules.layers.iter().zip(&instance.layers);
        let regions = layers.filter(|(other, _)| matches!(other.kind, Kind::Regions));
        let regions: FxHashSet<&Thing> = regions.flat_map(|(_, it)| it.places.iter()).collect();
        let is_pair = |place: &Thing| matches!(place.cells()[..], [one, other] if board.lattice().neighbours(one).contains(&other));
        found.setting = match (&declared.kind, member) {
            (Kind::Regions, _) => Setting::Regions,
            (Kind::Piece { .. }, _) => Setting::Areas,
            (_, Type::Edge) => Setting::Edges,
            (_, Type::Corner) => Setting::Corners,
            _ if declared.place_type == Type::Cell => Setting::Cells,
            _ if places.iter().all(|it| regions.contains(&it.as_place())) => Setting::Regions,
            // On a tiny board all pairs are lines too. There, only a clue is taken for a line's.
            (Kind::Unknown, _) if places.iter().all(is_pair) => Setting::Pairs,
            _ if places.iter().all(|it| found.way_of(&it.cells()).is_some()) => Setting::Lines,
            _ if places.iter().all(is_pair) => Setting::Pairs,
            _ => Setting::Areas,
        };
        if found.setting == Setting::Lines {
            let others =
                |way: &Way| places.iter().filter(|it| !way.has_line(board, &it.cells())).count();
            found.ways.sort_by_cached_key(others);
        }
        found
    }

    fn way_of(&self, cells: &[Cell]) -> Option<Way> {
        self.ways.iter().copied().find(|way| way.has_line(self.board, cells))
    }

    /// An empty list has no spot.
    pub fn spot_of(&self, place: &Thing) -> Option<Spot> {
        let (lattice, cells) = (self.board.lattice(), place.cells());
        match (place, self.setting) {
            (Thing::Cell(cell), _) => Some(Spot::Middle(*cell)),
            (Thing::Edge(cells), _) => Some(Spot::Edge(*cells)),
            (Thing::Corner(round), _) => {
                let is_shared =
                    |corner: &_| round.iter().all(|&it| lattice.corners(it).contains(corner));
                lattice.corners(*round.first()?).into_iter().find(is_shared).map(Spot::Corner)
            }
            (Thing::List(members), Setting::Edges | Setting::Corners) => {
                self.spot_of(members.first()?)
            }
            (_, Setting::Pairs) => Some(Spot::Edge(pair(cells[0], cells[1]))),
            (_, Setting::Lines) => self.beside(&cells),
            _ => cells.into_iter().min().map(Spot::Nook),
        }
    }

    /// Before the line's first cell, so that a reversed row has its sign on the right.
    fn beside(&self, cells: &[Cell]) -> Option<Spot> {
        let (lattice, way) = (self.board.lattice(), self.way_of(cells)?);
        let (first, last) = (*cells.first()?, *cells.last()?);
        let is_reversed = way.position(first) > way.position(last);
        let mut outside = way.step(lattice, first, is_reversed);
        // Squares have theirs in a straight row, whatever the shape of the board.
        while lattice.is_square() && self.board.size().holds(outside) {
            outside = way.step(lattice, outside, is_reversed);
        }
        let inside = way.step(lattice, outside, !is_reversed);
        Some(Spot::Beside([outside, inside, way.step(lattice, inside, !is_reversed)]))
    }
}

impl Way {
    fn all(lattice: Lattice) -> Vec<Way> {
        let others = match lattice {
            Lattice::Square => vec![Way::Step(1, 1), Way::Step(1, -1)],
            Lattice::Hex => vec![Way::Step(2, 0)],
            _ => vec![Way::Step(1, 0)],
        };
        (0..lattice.axes()).map(Way::Axis).chain(others).collect()
    }

    /// Whether the cells are all that the board has on one line.
    fn has_line(self, board: &Board, cells: &[Cell]) -> bool {
        let line = |cell: Cell| match self {
            Way::Axis(axis) => board.lattice().lines(cell)[axis],
            Way::Step(down, right) => down * cell.column - right * cell.row,
        };
        cells.iter().map(|&cell| line(cell)).all_equal_value().is_ok_and(|own| {
            board.cells().filter(|&cell| line(cell) == own).eq(cells.iter().copied().sorted())
        })
    }

    /// It grows along a line. The third axis runs to the left within a row of triangles.
    fn position(self, Cell { row, column }: Cell) -> (i32, i32) {
        (row, if self == Way::Axis(2) { -column } else { column })
    }

    fn step(self, lattice: Lattice, cell: Cell, is_onward: bool) -> Cell {
        match (self, is_onward) {
            (Way::Axis(axis), true) => lattice.next(cell, axis),
            (Way::Axis(axis), false) => lattice.previous(cell, axis),
            (Way::Step(down, right), true) => cell.step(down, right),
            (Way::Step(down, right), false) => cell.step(-down, -right),
        }
    }
}
