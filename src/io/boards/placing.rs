//! Putting the fields of a file on a lattice, where one row or column too many changes the board.

use gridproof_check::grid::{Board, Cell, GAP, Lattice};

use super::Sheet;
use super::passage::Line;
use super::read::Context;
use crate::base::error::{Error, Result};
use crate::base::words::counted;

pub const HEXAGONS: &str =
    "hexagons stand in every second column, and each row is shifted by one from the row above";
/// Fewer cells that touch at corners are as likely a small board of squares.
const FEWEST_STAGGERED: usize = 4;
/// No command takes a board of so many cells, and finding its pieces would take long.
const MOST_FLOODED: usize = 10_000;

/// Where a board's fields stand in the file.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    /// One for each row.
    pub lines: &'a [Line<'a>],
    /// The file's column of the board's first, from 0.
    pub first_column: usize,
    /// The file's columns to one of the board's.
    pub step: usize,
    /// The empty rows that were left out between a title and the board.
    pub spacers: usize,
    /// The empty columns that were left out between notes and the board.
    pub indent: usize,
}

impl<'a> Place<'a> {
    pub fn of(lines: &'a [Line<'a>]) -> Self {
        Place { lines, first_column: 0, step: 1, spacers: 0, indent: 0 }
    }

    fn blame(&self, cell: Cell, cause: String) -> Error {
        let column = self.first_column + self.step * cell.column as usize + 1;
        Error::new(cause).at(self.lines[cell.row as usize].number, column)
    }
}

/// The sheet, which was made of these fields, on the lattice of its file.
pub fn placed(
    mut sheet: Sheet,
    fields: &[Vec<&str>],
    place: Place,
    context: Context,
) -> Result<Sheet> {
    let cells = || sheet.board.cells();
    match context.lattice {
        None if is_staggered(cells()) => {
            ensure_not_staggered(cells(), place.lines)?;
            sheet.remarks.push(
                "the cells touch only at their corners, and are read as squares; if they are \
                 hexagons, add the line `// lattice: hex`"
                    .into(),
            );
        }
        Some(Lattice::Hex) => ensure_aligned(&sheet.board, place, context)?,
        Some(Lattice::Triangle) => {
            let remark = ensure_upright(&sheet.board, fields, place, context)?;
            sheet.remarks.extend(remark);
        }
        _ => {}
    }
    sheet.board = sheet.board.on(context.lattice.unwrap_or_default()).map_err(Error::new)?;
    Ok(sheet)
}

/// The cells that can be hexagons of one board, and the fewer that cannot be on it with them.
/// Where there are as many of each, the first cell is taken to be right.
pub fn by_column(cells: impl Iterator<Item = Cell>) -> (Vec<Cell>, Vec<Cell>) {
    let mut first = None;
    let (with, against): (Vec<Cell>, Vec<Cell>) =
        cells.partition(|&cell| Lattice::Hex.are_aligned(*first.get_or_insert(cell), cell));
    if with.len() < against.len() { (against, with) } else { (with, against) }
}

/// Whether the cells, in reading order, stand as hexagons do, but for a few slips. No shape of
/// squares does: a fifth of its cells at least are of each colour.
pub fn is_staggered(cells: impl Iterator<Item = Cell>) -> bool {
    let (most, slips) = by_column(cells);
    let touches_below = |cell: &Cell| {
        let mut below = Lattice::Hex.neighbours(*cell).filter(|other| other.row > cell.row);
        below.any(|other| most.binary_search(&other).is_ok())
    };
    7 * slips.len() <= most.len() && most.iter().any(touches_below)
}

/// For a staggered board whose file names no lattice.
pub fn ensure_not_staggered(cells: impl Iterator<Item = Cell>, lines: &[Line]) -> Result<()> {
    if cells.count() < FEWEST_STAGGERED {
        return Ok(());
    }
    let cause = "the rows are staggered as hexagons are, but no lattice is named; start the file \
        with `// lattice: hex`, or with `// lattice: square` if the cells are squares";
    Err(Error::new(cause).at_line(lines[0].number))
}

/// The first blank line that has rows of the board on both sides.
fn blank_among(lines: &[Line], context: Context) -> Option<usize> {
    let (first, last) = (lines.first()?.number, lines.last()?.number);
    let blank = context.blanks.get(context.blanks.partition_point(|line| *line < first));
    blank.copied().filter(|line| *line < last)
}

fn ensure_aligned(board: &Board, place: Place, context: Context) -> Result<()> {
    let (most, slips) = by_column(board.cells());
    let Some(&slip) = slips.first() else { return Ok(()) };
    let which = match slips.len() {
        1 => "this hexagon is".into(),
        _ if slips.iter().all(|cell| cell.row == slip.row)
            && most.iter().all(|cell| cell.row != slip.row) =>
        {
            "this row of hexagons starts".into()
        }
        count => format!("this hexagon and {} more are", count - 1),
    };
    let error = place.blame(slip, format!("{which} in the wrong column; {HEXAGONS}"));
    Err(match blank_among(place.lines, context) {
        Some(line) => error.adding(&format!("line {line} is blank, and does not count as a row")),
        None => error,
    })
}

/// Refuses triangles if it is in doubt which point up. Gives a remark if it is only surprising.
fn ensure_upright(
    board: &Board,
    fields: &[Vec<&str>],
    place: Place,
    context: Context,
) -> Result<Option<String>> {
    const RULE: &str = "the triangle in the first row and column points up";
    if let Some(line) = blank_among(place.lines, context) {
        return Err(Error::new(
            "if this blank line is a row, the triangles below it point the other way; delete it, \
             or write a dot in it, or start another board with a // line",
        )
        .at_line(line));
    }
    let Some(first) = board.cells().next() else { return Ok(None) };
    let starts = fields.iter().map(|row| row.iter().position(|field| !field.is_empty()));
    let empty_rows = place.spacers + starts.clone().take_while(Option::is_none).count();
    let empty_columns = place.indent + starts.flatten().min().unwrap_or(0);
    let margin = [(empty_rows, "empty row", "above"), (empty_columns, "empty column", "before")]
        .into_iter()
        .find(|(count, _, _)| count % 2 == 1);
    let pieces = |shift| {
        let cells = board.cells().map(|cell| cell.step(0, shift));
        Board::of_cells(Lattice::Triangle, cells).pieces().len()
    };
    let as_read = if board.cells().nth(MOST_FLOODED).is_none() { pieces(0) } else { 1 };
    let is_whole_if_turned = as_read > 1 && pieces(1) == 1;
    // Who writes dots for gaps, or a title, may well leave a margin that is no part of the board.
    let has_dots = fields.iter().flatten().any(|field| field.chars().eq([GAP]));
    let is_wary = has_dots || context.has_words || is_whole_if_turned;
    let cause = match margin {
        Some((count, line, side)) if is_wary => format!(
            "{RULE}, so it matters whether the board includes the {} {side} it; take that margin \
             out, or fill it with dots",
            counted(count, line)
        ),
        _ if is_whole_if_turned && context.has_words => format!(
            "{RULE}, not counting titles and notes, and so the board is in {as_read} pieces; put \
             a dot before each row to turn the triangles over, or start each title with //"
        ),
        _ => {
            return Ok(is_whole_if_turned.then(|| {
                format!(
                    "{RULE}, and so the board is in {as_read} pieces; a dot before each row would \
                     turn the triangles over and make it one"
                )
            }));
        }
    };
    Err(place.blame(first, cause))
}

/// Refuses triangles whose indents were dropped with the spaces between their fields.
pub fn ensure_flush(lines: &[Line]) -> Result<()> {
    // One space may pad a number.
    match lines.iter().find(|line| line.text.starts_with("  ")) {
        Some(line) => Err(Error::new(
            "the indent leaves it in doubt which triangles point up; write . where there is no \
             cell, or put commas between the cells",
        )
        .at_line(line.number)),
        None => Ok(()),
    }
}
