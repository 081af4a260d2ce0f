//! Boards saved or pasted from a spreadsheet.

use itertools::Itertools;
use unicode_segmentation::UnicodeSegmentation;

use super::read::Line;
use super::sheet::FORMULA_STARTS;
use crate::error::{Error, Result};

/// The character that divides fields, if the lines are a table: the one that most lines have.
pub fn divider_of(lines: &[Line]) -> Option<u8> {
    let has = |line: &Line, divider: u8| {
        line.text.split('"').step_by(2).any(|unquoted| unquoted.contains(char::from(divider)))
    };
    [b',', b';', b'\t']
        .map(|divider| (lines.iter().filter(|line| has(line, divider)).count(), divider))
        .into_iter()
        .filter(|(lines, _)| *lines > 0)
        .max_by_key(|(lines, _)| *lines)
        .map(|(_, divider)| divider)
}

pub fn fields_of(line: &Line, divider: u8) -> Result<Vec<String>> {
    let fail = |cause: String| Error::new(cause).at_line(line.number);
    if line.text.matches('"').count() % 2 == 1 {
        return Err(fail("a quotation mark is opened and not closed".into()));
    }
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(divider)
        .has_headers(false)
        .buffer_capacity(256)
        .from_reader(line.text.as_bytes());
    let record = reader.records().next().transpose().map_err(|error| fail(error.to_string()))?;
    Ok(record.iter().flatten().map(cleaned).collect())
}

/// A field without the padding and the text mark that spreadsheets and people add.
fn cleaned(field: &str) -> String {
    let field = field.trim();
    // The CSV reader leaves the quotes on when a space comes before them.
    let inner = field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let field = inner.filter(|inner| !inner.contains('"')).unwrap_or(field);
    let field = field.strip_prefix('\'').filter(|x| x.starts_with(FORMULA_STARTS)).unwrap_or(field);
    field.split_whitespace().join(" ")
}

pub fn is_name(field: &str) -> bool {
    field.graphemes(true).nth(1).is_some()
}

/// Removes the first row if it is a title: one field, with a name used nowhere else.
pub fn take_title(rows: &mut Vec<Vec<String>>) -> Option<String> {
    let is_empty = |row: &Vec<String>| row.iter().all(String::is_empty);
    let first = rows.iter().position(|row| !is_empty(row))?;
    let title = rows[first].iter().filter(|field| !field.is_empty()).exactly_one().ok()?.clone();
    let rest = &rows[first + 1..];
    if !is_name(&title) || rest.iter().flatten().contains(&title) {
        return None;
    }
    let board_starts = first + 1 + rest.iter().position(|row| !is_empty(row))?;
    rows.drain(..board_starts);
    Some(title)
}

/// The one column in use, if the "table" is really board text with tabs or commas around it.
pub fn only_column(rows: &[Vec<String>]) -> Option<usize> {
    let used = rows.iter().flat_map(|row| row.iter().positions(|field| !field.is_empty()));
    let column = used.dedup().exactly_one().ok()?;
    rows.iter().flatten().any(|field| is_name(field)).then_some(column)
}
