//! The ways in which Sudoku's digits are typed: as one line, with box lines, or with letters.

use itertools::Itertools;

use super::blocks::{Block, Heading};
use super::fields::BLANKS;
use super::rows::{Line, SEPARATORS, Table, is_only_indented, separated, signs_of};
use crate::base::error::{Error, Result};
use crate::base::words::counted;
use crate::problems::puzzle::formats::link::Part;
use crate::problems::puzzle::genre::Genre;
use crate::problems::puzzle::grid::NOTHING;

const SMALLEST: usize = 4;
const LARGEST: usize = 25;

/// The side of a Sudoku with so many cells.
fn side_for(cells: usize) -> Option<usize> {
    (SMALLEST..=LARGEST).find(|side| side * side == cells)
}

fn is_bar(sign: char) -> bool {
    "|!│┃║".contains(sign)
}

/// The words of a line that are each a whole Sudoku, of more cells than a row can have.
fn wholes(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|it: char| it.is_whitespace() || ",;:\"".contains(it));
    words.filter(|word| word.len() > LARGEST && side_for(word.chars().count()).is_some())
}

pub fn has_whole(text: &str) -> bool {
    wholes(text)
        .any(|word| word.chars().all(|it| it.is_ascii_alphanumeric() || ".-_*".contains(it)))
}

fn fields_in(row: &Line) -> Result<Vec<String>> {
    let is_indented = is_only_indented(&[*row]) && row.text.trim().chars().count() > 2;
    let parts = |&sign: &char| row.text.contains(sign) && !(sign == '\t' && is_indented);
    if let Some(separator) = SEPARATORS.into_iter().find(parts) {
        let fields = separated(row, separator)?.into_iter();
        return Ok(fields.map(|it| it.trim_matches(['[', ']', '{', '}', ' ']).into()).collect());
    }
    let cells = row.text.trim().trim_matches(is_bar).split(is_bar).map(str::trim).collect_vec();
    if cells.len() >= SMALLEST && cells.iter().all(|cell| cell.chars().count() <= 2) {
        return Ok(cells.into_iter().map(String::from).collect());
    }
    let text = row.text.replace(is_bar, " ");
    let words = text.split_whitespace().map(String::from).collect_vec();
    // Fewer words than that are the digits of whole boxes, as in `53. .7. ...`.
    let has_numbers = words.len() > 9 && words.iter().all(|word| word.chars().count() <= 2);
    Ok(if has_numbers { words } else { signs_of(&text) })
}

/// One block for each Sudoku: its bands may stand apart, and the next may follow at once.
pub fn regrouped<'a>(blocks: Vec<Block<'a>>, genre: &'a Genre) -> Result<Vec<Block<'a>>> {
    let digit = genre.layer(Part::Digits.layers()[0]);
    let is_bare = |block: &Block| block.heading.is_none() && !block.starts_puzzle;
    let (mut all, mut blocks) = (Vec::new(), blocks.into_iter().peekable());
    while let Some(mut block) = blocks.next() {
        if block.heading.is_some_and(|it| it.layer.name != Part::Digits.layers()[0]) {
            all.push(block);
            continue;
        }
        let height = rows_in_each(&block.rows)?;
        while block.rows.len() < height
            && let Some(band) = blocks.next_if(is_bare)
        {
            block.rows.extend(band.rows);
        }
        let rows = std::mem::take(&mut block.rows);
        // With a row too many or too few, no puzzle of the block can be trusted.
        for rows in rows.chunks(if rows.len() % height == 0 { height } else { rows.len() }) {
            let mut one = Block { rows: rows.to_vec(), ..std::mem::take(&mut block) };
            let solution = if height == 1 { split_line(&mut one) } else { None };
            all.push(one);
            all.extend(solution.zip(digit).map(|(row, layer)| Block {
                heading: Some(Heading { layer, is_saved: true }),
                rows: vec![row],
                ..Block::default()
            }));
        }
    }
    Ok(all)
}

/// Leaves the puzzle in the block's row, and takes other words as its title. Returns a second
/// Sudoku in the line, which collections have as the solution.
fn split_line<'a>(block: &mut Block<'a>) -> Option<Line<'a>> {
    let Line { text, number } = block.rows[0];
    let mut found = wholes(text);
    let (puzzle, solution) = (found.next()?, found.next());
    let rest = text.replacen(puzzle, "", 1).replacen(solution.unwrap_or(puzzle), "", 1);
    let title = rest.trim_matches(|it: char| it.is_whitespace() || ",;:\"#".contains(it));
    block.title = (!title.is_empty()).then(|| title.into()).or(block.title.take());
    block.rows[0].text = puzzle;
    solution.map(|text| Line { text, number })
}

/// How many of these rows make one Sudoku.
fn rows_in_each(rows: &[Line]) -> Result<usize> {
    if rows.iter().any(|row| has_whole(row.text)) {
        return Ok(1);
    }
    let table = rows_as_typed(rows)?;
    let width = table.0[0].0.len();
    let Some(side) = side_for(width).filter(|_| width <= LARGEST) else {
        return Ok(if width > LARGEST { 1 } else { width.max(1) });
    };
    // 16 fields are a row of a large Sudoku, or all of a small one.
    let is_small = |field: &str| is_blank(field) || field.parse().is_ok_and(|it: usize| it <= side);
    if !table.fields().all(is_small) || rows[0].text.trim().chars().count() > width {
        Ok(width)
    } else if rows.len() != width {
        Ok(1)
    } else if table.fields().all(is_blank) {
        Ok(width)
    } else {
        Err(Error::new(format!(
            "this may be one Sudoku of {width}x{width}, or {width} of {side}x{side}; put spaces \
             between the fields of the one, or an empty line between the many"
        ))
        .at_line(rows[0].number))
    }
}

fn rows_as_typed(rows: &[Line]) -> Result<Table> {
    let rows = rows.iter().map(|row| Ok((fields_in(row)?, row.number)));
    let mut table = Table(rows.collect::<Result<_>>()?).without_margins();
    // The rows of a list in a program end with commas.
    if table.0[0].0.last().is_some_and(String::is_empty) && table.fields().any(|it| it == "0") {
        table.0.iter_mut().for_each(|(row, _)| _ = row.pop_if(|last| last.is_empty()));
    }
    Ok(table)
}

pub fn table(rows: &[Line]) -> Result<Table> {
    let mut table = rows_as_typed(rows)?;
    let fault = |cause: String| Err(Error::new(cause).at_line(rows[0].number));
    if let [(fields, line)] = &table.0[..] {
        let Some(side) = side_for(fields.len()) else {
            let found = counted(fields.len(), "cell");
            return fault(format!(
                "this line has {found}, and a Sudoku has 16, 36, 81 or the like"
            ));
        };
        table = Table(fields.chunks(side).map(|row| (row.to_vec(), *line)).collect());
    }
    let size = table.size()?;
    if size.width != size.height || !(SMALLEST..=LARGEST).contains(&size.width) {
        let (rows, width) = (counted(size.height, "row"), size.width);
        return fault(format!(
            "this grid has {rows} of {width}, and a Sudoku is a square of {SMALLEST} to {LARGEST}"
        ));
    }
    let side = size.width;
    let height = (1..=side).filter(|it| side % it == 0 && it * it <= side).max().unwrap_or(1);
    let across = rows[0].text.trim().trim_matches(is_bar).split(is_bar).count();
    if rows.len() > 1 && ![1, side, height].contains(&across) {
        return fault(format!(
            "the bars part this row into {across} boxes, and the usual ones are {}x{height}; take \
             the bars out, and draw any other boxes under `box:`",
            side / height
        ));
    }
    Ok(table)
}

fn is_blank(field: &str) -> bool {
    BLANKS.contains(&field) || ["0", "*", "?"].contains(&field)
}

/// The digits from 1. Large grids are typed from 1 to G, from 0 to F, or from A to P.
pub fn digits(table: &Table, read_as: &mut Vec<String>) -> Result<Vec<String>> {
    let side = table.0.len();
    let is_empty = |it: &str| is_blank(it) || (side < 24 && it.eq_ignore_ascii_case("x"));
    let number = |field: &str| match field.chars().exactly_one() {
        Ok(sign) => sign.to_digit(36).map(|number| number as usize),
        Err(_) => field.strip_suffix(".0").unwrap_or(field).parse().ok(),
    };
    let given = table.fields().filter(|field| !is_empty(field));
    let is_letter = |field: &str| field.chars().all(char::is_alphabetic);
    let has_only_letters = given.clone().next().is_some() && given.clone().all(is_letter);
    let starts_at_zero = side > 9
        && (1..=side).contains(&table.fields().filter(|field| *field == "0").count())
        && table.fields().any(|field| field != "0" && is_empty(field))
        && given.clone().all(|field| number(field) < Some(side));
    let first = if starts_at_zero {
        read_as.push("its digits start at 0, and are each 1 more here".into());
        0
    } else if has_only_letters {
        read_as.push("A is 1, B is 2, and so on".into());
        10
    } else {
        read_as.extend((side > 9 && given.clone().any(is_letter)).then(|| "A is 10".into()));
        1
    };
    table.map(|field| match number(field) {
        _ if is_empty(field) && !(starts_at_zero && field == "0") => Ok(NOTHING.into()),
        Some(number) if (first..first + side).contains(&number) => {
            Ok((number - first + 1).to_string())
        }
        _ => Err(format!("is no digit of a {side}x{side} Sudoku; write . or 0 for an empty cell")),
    })
}
