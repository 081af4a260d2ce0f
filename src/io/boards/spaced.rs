//! Boards typed as numbers or names with spaces between them.

use gridproof_check::grid::{Cell, Lattice};
use itertools::Itertools;

use super::passage::Line;
use crate::base::error::{Error, Result};

/// In bytes. Longer lines and more of them are no board of numbers below 100.
const LONGEST_ROW: usize = 2000;
const MOST_ROWS: usize = 500;

/// The fields of each row, if spaces divide numbers. Where a space could as well be a gap between
/// cells of one digit, the text is refused.
pub fn spaced_numbers<'a>(
    lines: &[Line<'a>],
    lattice: Lattice,
) -> Result<Option<Vec<Vec<&'a str>>>> {
    if lines.len() > MOST_ROWS || lines.iter().any(|line| line.text.len() > LONGEST_ROW) {
        return Ok(None);
    }
    let rows = lines.iter().map(|line| line.text.split_whitespace().map(plain).collect_vec());
    let rows = rows.collect_vec();
    let fields = || lines.iter().flat_map(|line| line.text.split_whitespace());
    let is_number =
        |field: &str| field.len() <= 2 && field.bytes().all(|byte| byte.is_ascii_digit());
    let numbers =
        fields().filter_map(|field| field.parse::<usize>().ok()).sorted().dedup().collect_vec();
    let widest = rows.iter().map(Vec::len).max().unwrap_or(0);
    let (Some(lowest), Some(highest)) = (numbers.first(), numbers.last()) else { return Ok(None) };
    if widest < 2 || !fields().all(|field| is_number(field) || field == "." || field == "#") {
        return Ok(None);
    }
    let usual =
        rows.iter().map(Vec::len).counts().into_iter().max_by_key(|(width, rows)| (*rows, *width));
    let usual = usual.map_or(0, |(width, _)| width);
    let odd_row = rows.iter().position(|row| row.len() != usual);
    // With dots for the gaps, those at the end of a row may be left out.
    let is_dotted =
        fields().contains(&".") && !lines.iter().any(|line| line.text.starts_with("  "));
    // The numbers of a set run on, while digits that stand together give 12, 45 and 60.
    let is_run = highest - lowest < 2 * numbers.len();
    if (odd_row.is_none() || is_dotted) && is_run && (widest > 2 || *highest < 10) {
        return Ok(Some(rows));
    } else if is_one_piece(lines, lattice) {
        return Ok(None);
    }
    let (row, cause) = match odd_row {
        Some(row) => {
            (row, format!("this row has {} numbers, and most have {usual}", rows[row].len()))
        }
        None => (0, "the spaces may divide numbers, or be gaps between cells of one digit".into()),
    };
    let advice = "write . where there is no cell, or put commas between the cells";
    Err(Error::new(format!("{cause}; {advice}")).at_line(lines[row].number))
}

/// The fields of each row, if the rows have equally many, and these are words that recur.
pub fn spaced_names<'a>(lines: &[Line<'a>]) -> Option<Vec<Vec<&'a str>>> {
    if lines.len() > MOST_ROWS || lines.iter().any(|line| line.text.len() > LONGEST_ROW) {
        return None;
    }
    let rows = lines.iter().map(|line| line.text.split_whitespace().collect_vec()).collect_vec();
    let width = rows.iter().map(Vec::len).all_equal_value().ok()?;
    let names = rows.iter().flatten().filter(|field| ![".", "#"].contains(field)).collect_vec();
    let is_word = |name: &&&str| {
        name.chars().all(char::is_alphabetic)
            && name.contains(char::is_lowercase)
            && name.chars().unique().nth(2).is_some()
    };
    let do_recur = 2 * names.iter().unique().count() <= names.len();
    (width > 1 && !names.is_empty() && names.iter().all(is_word) && do_recur).then_some(rows)
}

/// A number without the zero that pads it.
fn plain(field: &str) -> &str {
    field.strip_prefix('0').filter(|digit| !digit.is_empty()).unwrap_or(field)
}

/// Whether the cells hang together, if each character is one.
fn is_one_piece(lines: &[Line], lattice: Lattice) -> bool {
    let rows = lines.iter().map(|line| line.text.chars().collect_vec()).collect_vec();
    let is_cell = |cell: Cell| {
        let mark = rows.get(cell.row as usize).and_then(|row| row.get(cell.column as usize));
        mark.is_some_and(|mark| !mark.is_whitespace() && *mark != '.')
    };
    let squares = rows
        .iter()
        .enumerate()
        .flat_map(|(row, marks)| (0..marks.len()).map(move |column| Cell::new(row, column)));
    let cells = squares.filter(|&cell| is_cell(cell)).collect_vec();
    cells.first().is_some_and(|&first| lattice.flood(first, is_cell).len() == cells.len())
}
