//! Reading boards as people keep them.

use gridproof_check::grid::{Lattice, Size};
use itertools::Itertools;

use super::collection::{Entry, entries};
use super::margins::{Frame, Table};
use super::passage::{Line, Passage, passages};
use super::placing::{Place, placed};
use super::plain::{between_words, read_plain};
use super::{Sheet, set_covering, table};
use crate::base::error::{Error, Result, bail};
use crate::base::words::is_unprintable;
use crate::io::limits::{Allowance, LONGEST_NAME, ensure_short, over};

/// A `Board` has these limits too, but only once every field has been stored.
pub(super) const LONGEST_SIDE: usize = 4000;
pub(super) const LARGEST_AREA: usize = 4_100_000;
/// In bytes. It holds the longest row of the longest names.
const LONGEST_LINE: usize = 1 << 20;

/// What a grid stands for, which decides what may be taken for granted.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Subject {
    Board,
    Level,
    Picture,
}

/// What is known of a grid before its lines are read.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub subject: Subject,
    /// The one that the file or a flag names.
    pub lattice: Option<Lattice>,
    pub may_have_notes: bool,
    /// Titles or notes have been left out above the grid or to its left.
    pub has_words: bool,
    /// As in [`Passage::blanks`].
    pub blanks: &'a [usize],
}

impl Context<'_> {
    pub fn is_square(&self) -> bool {
        self.lattice.unwrap_or_default().is_square()
    }
}

/// Reads boards for dominoes. Their symbols may be numbers, and a domino set is likely to fit.
/// The text must not contradict the lattice of `--lattice`.
pub fn read_boards_on(text: &str, flag: Option<Lattice>) -> Result<Vec<Sheet>> {
    read(text, Subject::Board, flag)
}

/// Reads trays or tilt levels. These are rectangles, whose gaps are part of the puzzle.
pub fn read_levels(text: &str) -> Result<Vec<Sheet>> {
    read(text, Subject::Level, None)
}

/// Reads grids of any kind, with a cell for each character or field.
pub fn read_sheets(text: &str) -> Result<Vec<Sheet>> {
    read(text, Subject::Picture, None)
}

fn read(text: &str, subject: Subject, flag: Option<Lattice>) -> Result<Vec<Sheet>> {
    if let Some((offset, bad)) =
        text.char_indices().find(|(_, mark)| is_unprintable(*mark) && !mark.is_whitespace())
    {
        let cause = format!("the invisible character {bad:?} cannot be part of a board");
        return Err(Error::new(cause).at_offset(text, offset));
    }
    if let Some(at) = text.lines().position(|line| line.len() > LONGEST_LINE) {
        return Err(over("the line", LONGEST_LINE >> 20, "MB").at_line(at + 1));
    }
    let (mut sheets, mut allowance) = (Vec::new(), Allowance::default());
    let mut lattice = flag;
    for passage in passages(text)? {
        // A lattice holds for the boards below it too, until the file names another.
        if let Some(named) = passage.lattice {
            named.ensure_agrees(flag)?;
            lattice = Some(named.lattice);
        }
        // Who writes comments has a place for notes, and so has every file that the studio saves.
        let may_have_notes = passage.comments.is_empty();
        let blanks = &passage.blanks;
        let context = Context { subject, lattice, may_have_notes, has_words: false, blanks };
        let entries = match subject {
            Subject::Board if context.is_square() => entries(&passage)?,
            _ => vec![Entry { rows: passage.rows.clone(), skipped: Vec::new() }],
        };
        for (entry, number) in entries.iter().zip(1..) {
            let at_start = |error: Error| error.at_line(entry.rows[0].number);
            let comments = if number == 1 { &passage.comments[..] } else { &[] };
            let sheet = read_entry(entry, &passage, comments, context).map_err(at_start)?;
            allowance.take(sheet.board.size()).map_err(at_start)?;
            sheets.push(sheet);
        }
    }
    if sheets.is_empty() {
        bail!("the file is empty: it has no cells");
    }
    Ok(sheets)
}

fn read_entry(
    entry: &Entry,
    passage: &Passage,
    comments: &[String],
    context: Context,
) -> Result<Sheet> {
    let mut readings = readings(&entry.rows, context)?;
    readings.iter_mut().for_each(|sheet| sheet.reading.extend(entry.skipped.iter().cloned()));
    // What looks like a size may be a short row after all, if a hand says so.
    if !entry.skipped.is_empty() && entry.rows.len() + entry.skipped.len() == passage.rows.len() {
        readings.extend(self::readings(&passage.rows, context).unwrap_or_default());
    }
    let (first, last) = (entry.rows[0].number, entry.rows[entry.rows.len() - 1].number);
    let blank = passage.blanks.get(passage.blanks.partition_point(|line| *line < first));
    for sheet in &mut readings {
        sheet.annotate(comments.to_vec())?;
        let is_explained = sheet.reading.iter().any(|how| how.starts_with("line"));
        sheet.remarks.extend(blank.filter(|line| **line < last && !is_explained).map(|line| {
            format!(
                "line {line} is blank and was skipped; write dots for a row with no cells, \
                 or start another board with a // line"
            )
        }));
    }
    let mut sheet = readings.remove(0);
    sheet.other_readings = readings;
    sheet.prefer(|sheet| set_covering(sheet.board.cells().count()).is_some());
    if sheet.board.cells().next().is_none() {
        bail!("the board has no cells");
    }
    Ok(sheet)
}

/// The boards that the lines may be, the likeliest first. There is at least one.
fn readings(lines: &[Line], context: Context) -> Result<Vec<Sheet>> {
    let [above, lines, below] = between_words(lines)?;
    let context = Context { has_words: context.has_words || !above.is_empty(), ..context };
    let mut readings = match table::divider_of(lines) {
        Some(divider) => read_table(lines, divider, context)?,
        None => vec![read_plain(lines, context)?],
    };
    for sheet in &mut readings {
        for (words, is_above) in [(above, true), (below, false)] {
            for line in words {
                let text = line.text.trim().trim_start_matches("# ");
                // Such as `goal: 3,5` and `rails` are settings that lack their slashes.
                let is_setting = text.contains(':') || text.chars().all(char::is_lowercase);
                sheet.keep_words(text, is_above && !is_setting);
            }
            sheet.reading.extend(words_skipped(words));
        }
    }
    Ok(readings)
}

fn words_skipped(lines: &[Line]) -> Option<String> {
    Some(match (lines.first()?.number, lines.last()?.number) {
        (first, last) if first == last => format!("line {first} is a title or note"),
        (first, last) => format!("lines {first} to {last} are titles or notes"),
    })
}

fn ensure_fits(size: Size) -> Result<()> {
    if size.width > LONGEST_SIDE {
        Err(over("the row", LONGEST_SIDE, "squares"))
    } else if size.height > LONGEST_SIDE {
        Err(over("the board", LONGEST_SIDE, "rows"))
    } else if size.area() > LARGEST_AREA {
        Err(over("the board", LARGEST_AREA, "squares"))
    } else {
        Ok(())
    }
}

/// The fields of each line, for as long as they make a board within the limits.
pub(super) fn rows_of<'a, Field>(
    lines: &[Line<'a>],
    mut fields_of: impl FnMut(&'a str) -> Result<Vec<Field>>,
) -> Result<Vec<Vec<Field>>> {
    let mut size = Size { height: 0, width: 0 };
    let mut row = |text| {
        let fields = fields_of(text)?;
        size = Size { height: size.height + 1, width: size.width.max(fields.len()) };
        ensure_fits(size).map(|()| fields)
    };
    lines.iter().map(|line| row(line.text).map_err(|error| error.at_line(line.number))).collect()
}

/// The board of these fields.
pub(super) fn sheet_of(mut rows: Vec<Vec<&str>>, place: Place, context: Context) -> Result<Sheet> {
    let (lines, subject) = (place.lines, context.subject);
    for (line, row) in lines.iter().zip(&rows) {
        let short = row.iter().try_for_each(|name| ensure_short("the name", name, LONGEST_NAME));
        short.map_err(|error| error.at_line(line.number))?;
    }
    if subject == Subject::Board {
        narrow_digits(&mut rows);
    } else if subject == Subject::Level && !strip_padding(&mut rows) {
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        if let Some((line, row)) = lines.iter().zip(&rows).find(|(_, row)| row.len() < width) {
            let cause = format!(
                "this row has {} of the {width} cells of the longest; write . for each empty cell",
                row.len()
            );
            return Err(Error::new(cause).at_line(line.number));
        }
    }
    let sheet = Sheet::of_fields(&rows)?;
    match subject == Subject::Board || !context.is_square() {
        true => placed(sheet, &rows, place, context),
        false => Ok(sheet),
    }
}

/// East Asian keyboards type wide digits. Beside the same narrow digit, one is no other symbol.
fn narrow_digits(rows: &mut [Vec<&str>]) {
    if rows.iter().flatten().all(|field| field.is_ascii()) {
        return;
    }
    let [wides, narrows] =
        ["０１２３４５６７８９", "0123456789"].map(|digits| digits.split_inclusive(|_| true));
    for (wide, narrow) in wides.zip(narrows) {
        if rows.iter().flatten().contains(&narrow) {
            rows.iter_mut()
                .flatten()
                .filter(|field| **field == wide)
                .for_each(|field| *field = narrow);
        }
    }
}

/// Where the empty cells of a level are written out, an indent or a spare divider is none.
/// Returns whether the level is such a rectangle.
fn strip_padding(rows: &mut Vec<Vec<&str>>) -> bool {
    let is_used = |field: &&str| !field.is_empty();
    let span =
        |row: &Vec<&str>| Some((row.iter().position(is_used)?, row.iter().rposition(is_used)?));
    let top = rows.iter().take_while(|row| span(row).is_none()).count();
    let Ok(Some((left, right))) = rows[top..].iter().map(span).all_equal_value() else {
        return false;
    };
    let is_empty_cell = |field: &&str| [".", "o"].contains(field);
    let is_written_out = rows[top..].iter().all(|row| row[left..=right].iter().all(is_used))
        && rows.iter().any(|row| {
            row.iter().any(is_empty_cell) && !row[left..=right].iter().all(is_empty_cell)
        });
    if is_written_out {
        *rows = rows[top..].iter().map(|row| row[left..=right].to_vec()).collect();
    }
    is_written_out
}

fn read_table(lines: &[Line], divider: u8, context: Context) -> Result<Vec<Sheet>> {
    let mut splitter = table::Splitter::new(divider);
    // A spreadsheet may save thousands of empty rows below the board.
    let last = lines
        .iter()
        .rposition(|line| !splitter.fields(line.text).is_ok_and(|row| table::is_empty(&row)));
    let lines = &lines[..last.map_or(0, |last| last + 1)];
    let rows = rows_of(lines, |text| splitter.fields(text))?;
    if let Some(column) = table::only_column(&rows) {
        let inner = lines.iter().zip(&rows).map(|(line, row)| match divider {
            // Trimming the field would lose the spaces that stand for gaps.
            b'\t' => Line { text: line.text.trim_matches('\t'), ..*line },
            _ if !context.is_square() => Line {
                text: line.text.trim_matches(char::from(divider)).trim_matches('"'),
                ..*line
            },
            _ => Line { text: row.get(column).map_or("", AsRef::as_ref), ..*line },
        });
        // An empty row shifts hexagons, and turns triangles over.
        let is_kept = |line: &Line| !line.text.trim().is_empty() || !context.is_square();
        let inner = inner.filter(is_kept).collect_vec();
        return match table::divider_of(&inner) {
            Some(_) => Ok(vec![read_plain(&inner, context)?]),
            None => readings(&inner, context),
        };
    }
    let table = Table::new(&rows, context.lattice.unwrap_or_default());
    let read = |frame: &Frame| {
        let framed = rows[frame.rows.clone()].iter().map(|row| {
            row.iter()
                .take(frame.columns.end)
                .skip(frame.columns.start)
                .map(AsRef::as_ref)
                .collect()
        });
        if let Some(row) = table.note_among_rows(frame).filter(|_| !context.is_square()) {
            let cause = "this line has a note and no cell, and as a row it would move the cells \
                below it; start it with //, or write a dot in it where the board is";
            return Err(Error::new(cause).at_line(lines[row].number));
        }
        let above = rows[..frame.rows.start].iter().rev();
        let place = Place {
            first_column: frame.columns.start,
            spacers: above.take_while(|row| table::is_empty(row)).count(),
            indent: table.empty_columns_before(frame),
            ..Place::of(&lines[frame.rows.clone()])
        };
        let has_words = context.has_words || frame.rows.start + frame.columns.start > 0;
        let mut sheet = sheet_of(framed.collect(), place, Context { has_words, ..context })?;
        sheet.reading.push(format!("{} divide the cells", table::name_of(divider)));
        keep_margins(&mut sheet, &table, frame, lines);
        Ok::<Sheet, Error>(sheet)
    };
    let frames = table.frames(context.may_have_notes);
    let others = frames[1..].iter().filter(|_| context.subject == Subject::Board);
    Ok([read(&frames[0])?].into_iter().chain(others.filter_map(|frame| read(frame).ok())).collect())
}

/// Keeps the words round the frame as the title and notes, and says where they are.
fn keep_margins(sheet: &mut Sheet, table: &Table, frame: &Frame, lines: &[Line]) {
    let whole = table.whole();
    for (rows, is_above) in [(0..frame.rows.start, true), (frame.rows.end..lines.len(), false)] {
        let mut used = Vec::new();
        for (row, fields) in
            &table.fields(&Frame { rows, ..whole.clone() }).chunk_by(|field| field.0)
        {
            let fields = fields.map(|(_, _, field)| field).collect_vec();
            if fields.iter().any(|field| table::is_word(field)) || fields.len() == 1 {
                sheet.keep_words(&fields.join(" "), is_above && fields.len() == 1);
            }
            used.push(lines[row]);
        }
        sheet.reading.extend(words_skipped(&used));
    }
    for columns in [0..frame.columns.start, frame.columns.end..whole.columns.end] {
        let notes = table.fields(&Frame { rows: frame.rows.clone(), columns }).collect_vec();
        let used = notes.iter().map(|(_, column, _)| column + 1).sorted().dedup();
        sheet.reading.extend(used.map(|column| format!("column {column} holds notes")));
        let words = notes.iter().filter(|(_, _, note)| table::is_word(note));
        words.for_each(|(_, _, note)| sheet.keep_words(note, false));
    }
    sheet.doubts.extend(table.doubts(frame).into_iter().map(|(row, column, field)| {
        format!(
            "`{field}` at line {}, column {} was read as a cell, and may be a note or a heading",
            lines[row].number,
            column + 1
        )
    }));
}

#[cfg(test)]
mod lattice_tests;
#[cfg(test)]
mod tests;
