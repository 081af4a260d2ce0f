//! The words that depend only on where the board's cells are.
//!
//! A list has only places on the board, in reading order unless it runs along a line. A single
//! cell may be off the board, as after a step over the rim.

use std::sync::{Arc, LazyLock};

use itertools::{Itertools, iproduct};

use super::groupings::groupings;
use super::tree::{Turning, Type};
use super::{Direction, Thing, number_list, within};
use crate::grid::{Board, Cell, Corner, Lattice, Size};

/// In one list of lists, all together.
const MOST_CELLS_LISTED: usize = 1_000_000;
/// For a range of numbers, a step or a window.
const LONGEST: i64 = 10_000;
/// Where the first of no cells is. No number of steps that a rule can take leads to a board.
pub(super) const NOWHERE: Cell = Cell { row: -100_000_000, column: -100_000_000 };

type Meaning = fn(&Board, &[Thing]) -> Result<Thing, String>;

#[derive(Debug)]
pub struct Word {
    pub name: &'static str,
    pub takes: Vec<Type>,
    pub gives: Type,
    pub(super) meaning: Meaning,
    /// Working it out takes less time than remembering it.
    pub(super) is_quick: bool,
}

const QUICK: [&str; 14] = [
    "width",
    "height",
    "row_number",
    "column_number",
    "inside",
    "distance",
    "cell",
    "offset",
    "edge",
    "left",
    "right",
    "up",
    "down",
    "step",
];

/// One row for each word: its name, its arguments as patterns with their types, and its result.
macro_rules! words {
    ($board:ident; $($name:literal ($($pattern:pat => $takes:expr),*) $gives:expr => $meaning:expr;)*) => {
        vec![$(Word {
            name: $name,
            takes: vec![$($takes),*],
            gives: $gives,
            is_quick: QUICK.contains(&$name),
            meaning: |#[allow(unused)] $board, arguments| match arguments {
                [$($pattern),*] => Ok($meaning),
                _ => unreachable!("the types of the arguments are checked"),
            },
        }),*]
    };
}

pub static WORDS: LazyLock<Vec<Word>> = LazyLock::new(|| {
    use Thing::{Cell as C, Direction as D, Number as N};
    use Type::{Cell, Corner, Direction, Edge, Number, Shape, Truth};
    let (cells, lists) = (|| Cell.list(), || Cell.list().list());
    words! { board;
        "cells" () cells() => Thing::of_cells(board.cells());
        "pairs" () lists() => Thing::list(board.pairs().map(Thing::of_cells));
        "edges" () Edge.list() => edges(board, board.cells());
        "corners" () Corner.list() => corners(board, board.cells());
        "rows" () lists() => split(board, |cell| cell.row);
        "columns" () lists() => split(board, |cell| cell.column);
        "lines" () lists() => lines(board, None);
        "diagonals" () lists() => diagonals(board)?;
        "quarters" () lists() => quarters(board);
        "rectangles" () lists() => rectangles(board)?;
        "windows" (N(width) => Number, N(height) => Number) lists() => windows(board, *width, *height)?;
        "blocks" (N(width) => Number, N(height) => Number) lists() => blocks(board, *width, *height)?;
        "groupings" (among => cells(), sizes => Number.list()) lists() => self::lists(
            groupings(board.lattice(), among.cells(), &number_list::members(sizes))?.into_iter()
        )?;
        "stretches" (N(length) => Number) lists() => stretches(board, *length)?;
        "copies" (shape => cells()) lists() => copies(board, shape, Turning::TurnedAndMirrored)?;
        "shifts" (shape => cells()) lists() => copies(board, shape, Turning::Fixed)?;
        "copies" (shape => cells(), area => cells()) lists() => copies_in(board, shape, area)?;
        "rectangles" (C(cell) => Cell, area => cells(), N(size) => Number) lists()
            => within::rectangles_round(board, *cell, area, Some(*size))?;
        "rectangles" (C(cell) => Cell, area => cells()) lists()
            => within::rectangles_round(board, *cell, area, None)?;
        "inner_pairs" (area => cells()) lists() => within::pairs(board, area, 2);
        "border_pairs" (area => cells()) lists() => within::pairs(board, area, 1);
        "width" () Number => N(board.size().width as i64);
        "height" () Number => N(board.size().height as i64);

        "neighbours" (C(cell) => Cell) cells() => Thing::of_cells(board.neighbours(*cell));
        "surroundings" (C(cell) => Cell) cells() => surroundings(board, *cell);
        "leaps" (C(cell) => Cell, N(long) => Number, N(short) => Number) cells()
            => leaps(board, *cell, *long, *short)?;
        "pairs" (C(cell) => Cell) lists() => pairs_at(board, *cell);
        "edges" (C(cell) => Cell) Edge.list() => edges(board, [*cell].into_iter());
        "corners" (C(cell) => Cell) Corner.list() => corners(board, [*cell].into_iter());
        "row" (C(cell) => Cell) cells()
            => on_board(board, (0..board.size().width as i32).map(|at| cell.step(0, at - cell.column)));
        "column" (C(cell) => Cell) cells()
            => on_board(board, (0..board.size().height as i32).map(|at| cell.step(at - cell.row, 0)));
        "lines" (C(cell) => Cell) lists() => lines(board, Some(*cell));
        "rays" (C(cell) => Cell) lists()
            => Thing::list(directions(board.lattice()).map(|way| ray(board, *cell, way)));
        "row_number" (C(cell) => Cell) Number => N(i64::from(cell.row) + 1);
        "column_number" (C(cell) => Cell) Number => N(i64::from(cell.column) + 1);
        "inside" (C(cell) => Cell) Truth => Thing::Truth(board.has(*cell));
        "opposite" (C(cell) => Cell) Cell => C(flipped(board, *cell, true));
        "reflection" (C(cell) => Cell) Cell => C(flipped(board, *cell, false));
        "distance" (C(from) => Cell, C(to) => Cell) Number
            => N(board.lattice().distance(*from, *to) as i64);
        "span" (C(from) => Cell, C(to) => Cell) cells() => span(board, *from, *to)?;
        "cell" (N(row) => Number, N(column) => Number) Cell
            => C(offset(FIRST, *row - 1, *column - 1)?);
        "offset" (C(cell) => Cell, N(down) => Number, N(right) => Number) Cell
            => C(offset(*cell, *down, *right)?);

        "cells" (edge => Edge) cells() => on_board(board, edge.cells());
        "cells" (corner => Corner) cells() => on_board(board, corner.cells());
        "corners" (Thing::Edge(sides) => Edge) Corner.list() => corners_of_edge(board, *sides);
        "edges" (Thing::Corner(round) => Corner) Edge.list() => edges_at(board, round);
        "edge" (C(one) => Cell, C(other) => Cell) Edge => Thing::edge(*one, *other);

        "directions" () Direction.list() => Thing::list(directions(board.lattice()).map(D));
        "left" () Direction => D(super::Direction { axis: 0, is_onward: false });
        "right" () Direction => D(super::Direction { axis: 0, is_onward: true });
        "up" () Direction => direction(board, true, 1, false)?;
        "down" () Direction => direction(board, true, 1, true)?;
        "up_left" () Direction => direction(board, false, 1, false)?;
        "down_right" () Direction => direction(board, false, 1, true)?;
        "up_right" () Direction => direction(board, false, 2, false)?;
        "down_left" () Direction => direction(board, false, 2, true)?;
        "opposite" (D(way) => Direction) Direction
            => D(super::Direction { is_onward: !way.is_onward, ..*way });
        "step" (C(cell) => Cell, D(way) => Direction) Cell => C(step(board.lattice(), *cell, *way));
        "ray" (C(cell) => Cell, D(way) => Direction) cells() => ray(board, *cell, *way);

        "shape" (place => cells()) Shape => Thing::Shape(Arc::new(shape(board, place)?.canonical()));
        "to" (N(first) => Number, N(last) => Number) Number.list() => range(*first, *last)?;
        // No file can write this name.
        "unpacked list" (N(packed) => Number) Number.list()
            => Thing::list(number_list::unpacked(*packed).into_iter().map(N));
    }
});

const FIRST: Cell = Cell { row: 0, column: 0 };

fn short(number: i64) -> Result<i32, String> {
    match number.abs() <= LONGEST {
        true => Ok(number as i32),
        false => Err(format!("{number} is too far: the limit is 10,000")),
    }
}

fn range(first: i64, last: i64) -> Result<Thing, String> {
    if last - first >= LONGEST {
        return Err(format!("{first} to {last} is over the limit of 10,000 numbers"));
    }
    Ok(Thing::list((first..=last).map(Thing::Number)))
}

fn offset(cell: Cell, down: i64, right: i64) -> Result<Cell, String> {
    Ok(cell.step(short(down)?, short(right)?))
}

fn on_board(board: &Board, cells: impl IntoIterator<Item = Cell>) -> Thing {
    Thing::of_cells(cells.into_iter().filter(|&cell| board.has(cell)).sorted().dedup())
}

pub(super) fn lists(all: impl Iterator<Item = Vec<Cell>>) -> Result<Thing, String> {
    let (mut lists, mut cells) = (Vec::new(), 0);
    for list in all {
        cells += list.len();
        if cells > MOST_CELLS_LISTED {
            return Err("a list in this has more than 1,000,000 cells on this board".into());
        }
        lists.push(Thing::of_cells(list));
    }
    Ok(Thing::list(lists))
}

fn line(board: &Board, is_on_it: impl Fn(Cell) -> bool) -> Thing {
    Thing::of_cells(board.cells().filter(|&cell| is_on_it(cell)))
}

/// The cells by their numbers, in the order of those.
fn parts(board: &Board, number: impl Fn(Cell) -> i32) -> Vec<Vec<Cell>> {
    let cells = board.cells().sorted_by_key(|&cell| number(cell)).collect_vec();
    cells.chunk_by(|&one, &next| number(one) == number(next)).map(<[Cell]>::to_vec).collect()
}

fn split(board: &Board, number: impl Fn(Cell) -> i32) -> Thing {
    Thing::list(parts(board, number).into_iter().map(Thing::of_cells))
}

/// Whole lines, across any gaps: all of them, or those through a cell.
fn lines(board: &Board, through: Option<Cell>) -> Thing {
    let lattice = board.lattice();
    let mut lines = Vec::new();
    for axis in 0..lattice.axes() {
        let number = |cell| lattice.lines(cell)[axis];
        let parts = match through {
            Some(it) => vec![board.cells().filter(|&cell| number(cell) == number(it)).collect()],
            None => parts(board, number),
        };
        for mut cells in parts {
            // A strip of triangles that slants to the left goes against the reading order in a row.
            cells
                .sort_by_key(|cell| (cell.row, if axis == 2 { -cell.column } else { cell.column }));
            lines.push(Thing::of_cells(cells));
        }
    }
    Thing::list(lines)
}

pub(super) fn require_squares(board: &Board, what: &str) -> Result<(), String> {
    match board.lattice() {
        Lattice::Square => Ok(()),
        other => {
            Err(format!("there are {what} only on squares, and this board has {}s", other.noun()))
        }
    }
}

fn diagonals(board: &Board) -> Result<Thing, String> {
    require_squares(board, "`diagonals`")?;
    let falling = parts(board, |cell| cell.column - cell.row);
    lists(falling.into_iter().chain(parts(board, |cell| cell.column + cell.row)))
}

/// The first and the last row added up, and the same for the columns: twice the middle.
fn twice_the_middle(board: &Board) -> Cell {
    let (first, size) = Size::around(board.cells());
    first.step(first.row + size.height as i32 - 1, first.column + size.width as i32 - 1)
}

/// A cell on a centre line is in no quarter.
fn quarters(board: &Board) -> Thing {
    let middle = twice_the_middle(board);
    Thing::list(iproduct!([-1, 1], [-1, 1]).map(|quarter| {
        line(board, |Cell { row, column }| {
            ((2 * row - middle.row).signum(), (2 * column - middle.column).signum()) == quarter
        })
    }))
}

/// From left to right, and for a half turn from top to bottom too.
fn flipped(board: &Board, cell: Cell, is_half_turn: bool) -> Cell {
    let middle = twice_the_middle(board);
    // A half turn makes each triangle point the other way, and a mirror does not. If the positions
    // do not fit that, no triangle lies where this one lands.
    let shift = if is_half_turn { middle.row + middle.column + 1 } else { middle.column };
    if board.lattice() == Lattice::Triangle && shift % 2 != 0 {
        return NOWHERE;
    }
    let row = if is_half_turn { middle.row - cell.row } else { cell.row };
    Cell { row, column: middle.column - cell.column }
}

pub(super) fn window(board: &Board, first: Cell, size: Size) -> Option<Vec<Cell>> {
    let mut cells = Vec::new();
    for down in 0..size.height as i32 {
        for right in 0..size.width as i32 {
            cells.push(Some(first.step(down, right)).filter(|&cell| board.has(cell))?);
        }
    }
    Some(cells)
}

fn windows(board: &Board, width: i64, height: i64) -> Result<Thing, String> {
    require_squares(board, "`windows`")
        .map_err(|cause| cause + "; draw a `shape` and use its `copies`")?;
    let (width, height) = (short(width)?.max(0) as usize, short(height)?.max(0) as usize);
    let firsts = board.cells().filter(|_| width > 0 && height > 0);
    lists(firsts.filter_map(|first| window(board, first, Size { height, width })))
}

/// The board cut up from its top left. A block at the rim or at a gap may have fewer cells.
fn blocks(board: &Board, width: i64, height: i64) -> Result<Thing, String> {
    require_squares(board, "`blocks`")?;
    let (width, height) = (short(width)?, short(height)?);
    if width < 1 || height < 1 {
        return Ok(Thing::list([]));
    }
    let across = board.size().width as i32;
    Ok(split(board, |cell| cell.row / height * across + cell.column / width))
}

/// The rectangle that has these cells as opposite corners. It is empty if one is off the board.
fn span(board: &Board, from: Cell, to: Cell) -> Result<Thing, String> {
    require_squares(board, "spans")?;
    if !board.has(from) || !board.has(to) {
        return Ok(Thing::list([]));
    }
    let (first, size) = Size::around([from, to].into_iter());
    Ok(on_board(board, size.cells().map(|cell| cell.step(first.row, first.column))))
}

fn rectangles(board: &Board) -> Result<Thing, String> {
    require_squares(board, "`rectangles`")?;
    lists(board.cells().flat_map(|first| {
        let heights = (1..).take_while(move |&height| board.has(first.step(height as i32 - 1, 0)));
        heights.flat_map(move |height| {
            (1..).map_while(move |width| window(board, first, Size { height, width }))
        })
    }))
}

fn directions(lattice: Lattice) -> impl Iterator<Item = Direction> {
    iproduct!(0..lattice.axes(), [false, true])
        .map(|(axis, is_onward)| Direction { axis, is_onward })
}

fn direction(
    board: &Board,
    on_squares: bool,
    axis: usize,
    is_onward: bool,
) -> Result<Thing, String> {
    match (board.lattice().is_square(), on_squares) {
        (true, false) => {
            Err("on squares the directions are `left`, `right`, `up` and `down`".into())
        }
        (false, true) => Err("on this lattice the directions are `left`, `right`, `up_left`, \
                              `up_right`, `down_left` and `down_right`"
            .into()),
        _ => Ok(Thing::Direction(Direction { axis, is_onward })),
    }
}

fn step(lattice: Lattice, cell: Cell, Direction { axis, is_onward }: Direction) -> Cell {
    if is_onward { lattice.next(cell, axis) } else { lattice.previous(cell, axis) }
}

/// The cell and all that come after it, on the board or off it.
fn walk(lattice: Lattice, from: Cell, way: Direction) -> impl Iterator<Item = Cell> {
    std::iter::successors(Some(from), move |&cell| Some(step(lattice, cell, way)))
}

/// From the next cell on, as far as the first gap.
fn ray(board: &Board, from: Cell, way: Direction) -> Thing {
    Thing::of_cells(walk(board.lattice(), from, way).skip(1).take_while(|&cell| board.has(cell)))
}

/// So many cells in a line with no gap. Two triangles are on two lines, but are listed once.
fn stretches(board: &Board, length: i64) -> Result<Thing, String> {
    let (lattice, length) = (board.lattice(), short(length)?.max(0) as usize);
    let firsts: Vec<Cell> = board.cells().filter(|_| length > 0).collect();
    let stretches = iproduct!(firsts, 0..lattice.axes()).filter_map(|(first, axis)| {
        let cells = walk(lattice, first, Direction { axis, is_onward: true }).take(length);
        cells.map(|cell| board.has(cell).then_some(cell)).collect::<Option<Vec<Cell>>>()
    });
    lists(stretches.unique_by(|cells| cells.iter().copied().sorted().collect_vec()))
}

/// So many steps along one line and so many along another, with no shorter way there.
fn leaps(board: &Board, from: Cell, long: i64, short_leg: i64) -> Result<Thing, String> {
    let lattice = board.lattice();
    let legs = [short(long)?, short(short_leg)?].map(|leg| leg.unsigned_abs() as usize);
    let mut ends = Vec::new();
    for (first, second) in iproduct!(directions(lattice), directions(lattice).collect_vec()) {
        for [one, other] in [legs, [legs[1], legs[0]]] {
            let bend = walk(lattice, from, first).nth(one).unwrap_or(from);
            let end = walk(lattice, bend, second).nth(other).unwrap_or(from);
            if first.axis != second.axis && lattice.distance(from, end) == one + other {
                ends.push(end);
            }
        }
    }
    Ok(on_board(board, ends))
}

fn pairs_at(board: &Board, cell: Cell) -> Thing {
    let others = board.neighbours(cell).filter(|_| board.has(cell));
    Thing::list(others.map(|other| Thing::of_cells([cell.min(other), cell.max(other)])))
}

/// The corner as a thing, found from one of its cells.
fn corner_at(lattice: Lattice, cell: Cell, corner: Corner) -> Thing {
    if lattice.is_square() {
        let round = [(-1, -1), (-1, 0), (0, -1), (0, 0)];
        return Thing::Corner(round.map(|(y, x)| FIRST.step(corner.y + y, corner.x + x)).into());
    }
    let round = lattice.flood(cell, |other| lattice.corners(other).contains(&corner));
    Thing::Corner(round.into_iter().collect())
}

fn touches_board(board: &Board, place: &Thing) -> bool {
    match place {
        Thing::Edge(cells) => cells.iter().any(|&cell| board.has(cell)),
        other => other.cells().into_iter().any(|cell| board.has(cell)),
    }
}

fn surroundings(board: &Board, cell: Cell) -> Thing {
    let lattice = board.lattice();
    if lattice.is_square() {
        let block = iproduct!(-1..=1, -1..=1).map(|(down, right)| cell.step(down, right));
        return on_board(board, block.filter(|&other| other != cell));
    }
    let corners = lattice.corners(cell).into_iter().map(|corner| corner_at(lattice, cell, corner));
    on_board(board, corners.flat_map(|corner| corner.cells()).filter(|&other| other != cell))
}

fn corners(board: &Board, cells: impl Iterator<Item = Cell>) -> Thing {
    let lattice = board.lattice();
    let all = cells.flat_map(|cell| lattice.corners(cell).into_iter().map(move |at| (at, cell)));
    let all = all.sorted().dedup_by(|one, other| one.0 == other.0);
    let corners = all.map(|(corner, cell)| corner_at(lattice, cell, corner));
    Thing::list(corners.filter(|corner| touches_board(board, corner)))
}

/// In the reading order of their middles.
fn edges(board: &Board, cells: impl Iterator<Item = Cell>) -> Thing {
    let mut edges = Vec::new();
    for cell in cells {
        for side in board.lattice().sides_of(cell) {
            let [from, to] = side.ends;
            edges.push((from.y + to.y, from.x + to.x, Thing::edge(cell, side.neighbour)));
        }
    }
    let edges = edges.into_iter().sorted().dedup().map(|(_, _, edge)| edge);
    Thing::list(edges.filter(|edge| touches_board(board, edge)))
}

/// There are none if the two cells are not neighbours.
pub(super) fn ends_of(lattice: Lattice, [one, other]: [Cell; 2]) -> Vec<Thing> {
    let shared = lattice.sides_of(one).into_iter().filter(|side| side.neighbour == other);
    shared.flat_map(|side| side.ends).sorted().map(|end| corner_at(lattice, one, end)).collect()
}

fn corners_of_edge(board: &Board, sides: [Cell; 2]) -> Thing {
    Thing::list(ends_of(board.lattice(), sides).into_iter().filter(|end| touches_board(board, end)))
}

fn edges_at(board: &Board, round: &[Cell]) -> Thing {
    let mut edges = Vec::new();
    for &cell in round {
        let others = board.lattice().neighbours(cell).filter(|other| *other > cell);
        edges.extend(
            others.filter(|other| round.contains(other)).map(|other| Thing::edge(cell, other)),
        );
    }
    Thing::list(edges.into_iter().filter(|edge| touches_board(board, edge)))
}

/// Cells as a board of their own.
fn shape(board: &Board, place: &Thing) -> Result<Board, String> {
    let (lattice, cells) = (board.lattice(), place.cells());
    let size = Size::around(cells.iter().copied()).1;
    if size.height.max(size.width) > 500 {
        return Err("a shape spans at most 500 rows and columns".into());
    }
    if !cells.iter().all(|&cell| lattice.are_aligned(cell, cells[0])) {
        return Err("a hexagon of a shape is in the wrong column".into());
    }
    Ok(Board::of_cells(lattice, cells))
}

/// Each set of the board's cells that has the shape, once, in reading order.
pub(super) fn copies(board: &Board, place: &Thing, turning: Turning) -> Result<Thing, String> {
    copies_among(board, place, turning, board.cells(), |cell| board.has(cell))
}

fn copies_in(board: &Board, place: &Thing, area: &Thing) -> Result<Thing, String> {
    let cells = within::cells_on(board, area);
    let is_free = |cell| cells.binary_search(&cell).is_ok();
    copies_among(board, place, Turning::TurnedAndMirrored, cells.iter().copied(), is_free)
}

fn copies_among(
    board: &Board,
    place: &Thing,
    turning: Turning,
    firsts: impl Iterator<Item = Cell>,
    is_free: impl Fn(Cell) -> bool,
) -> Result<Thing, String> {
    let (lattice, shape) = (board.lattice(), shape(board, place)?);
    let turns = lattice.turns().iter().enumerate().filter(|(number, turn)| match turning {
        Turning::Fixed => *number == 0,
        Turning::Turned => !turn.is_mirror(),
        Turning::TurnedAndMirrored => true,
    });
    let images = turns.map(|(_, &turn)| shape.turned(turn).cells().collect_vec());
    let images: Vec<Vec<Cell>> =
        images.filter(|cells| !cells.is_empty()).sorted().dedup().collect();
    lists(iproduct!(firsts, &images).filter_map(|(first, cells)| {
        let (down, right) = (first.row - cells[0].row, first.column - cells[0].column);
        let moved = cells.iter().map(|cell| cell.step(down, right));
        let fitted = moved.map(|cell| is_free(cell).then_some(cell));
        lattice.allows_shift(down, right).then(|| fitted.collect::<Option<Vec<Cell>>>())?
    }))
}
