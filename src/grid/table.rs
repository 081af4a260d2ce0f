//! Boards saved or pasted from a spreadsheet.

use std::borrow::Cow;
use std::collections::HashSet;
use std::io::{Cursor, SeekFrom};

use itertools::Itertools;
use unicode_segmentation::UnicodeSegmentation;

use super::read::Line;
use super::sheet::FORMULA_STARTS;
use crate::error::{Error, Result, bail};
use crate::files::limits::{LONGEST_TITLE, ensure_short};

pub type Row<'a> = Vec<Cow<'a, str>>;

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

/// Splits lines into fields. Each line stands alone, so a stray quote spoils no other.
pub struct Splitter<'a> {
    divider: u8,
    /// Building one takes as long as reading a small board, so only quotes call for it.
    reader: Option<csv::Reader<Cursor<&'a str>>>,
}

impl<'a> Splitter<'a> {
    pub fn new(divider: u8) -> Self {
        Splitter { divider, reader: None }
    }

    pub fn fields(&mut self, line: &'a str) -> Result<Row<'a>> {
        match line.matches('"').count() {
            0 => return Ok(line.split(char::from(self.divider)).map(cleaned).collect()),
            quotes if quotes % 2 == 1 => bail!("a quotation mark is opened and not closed"),
            _ => {}
        }
        let reader = self.reader.get_or_insert_with(|| {
            let mut builder = csv::ReaderBuilder::new();
            builder.delimiter(self.divider).has_headers(false).flexible(true);
            builder.from_reader(Cursor::new(line))
        });
        *reader.get_mut() = Cursor::new(line);
        let mut record = csv::StringRecord::new();
        reader
            .seek_raw(SeekFrom::Start(0), csv::Position::new())
            .and_then(|()| reader.read_record(&mut record))
            .map_err(|error| Error::new(error.to_string()))?;
        Ok(record.iter().map(|field| cleaned(field).into_owned().into()).collect())
    }
}

/// A field without the padding and the text mark that spreadsheets and people add.
fn cleaned(field: &str) -> Cow<'_, str> {
    let field = field.trim();
    // The CSV reader leaves the quotes on when a space comes before them.
    let inner = field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let field = inner.filter(|inner| !inner.contains('"')).unwrap_or(field);
    let field = field.strip_prefix('\'').filter(|x| x.starts_with(FORMULA_STARTS)).unwrap_or(field);
    match field.contains(char::is_whitespace) {
        true => field.split_whitespace().join(" ").into(),
        false => field.into(),
    }
}

pub fn is_name(field: &str) -> bool {
    field.len() > 1 && field.graphemes(true).nth(1).is_some()
}

pub fn is_empty(row: &Row) -> bool {
    row.iter().all(|field| field.is_empty())
}

/// Removes the first row if it is a title: one field, with a name used nowhere else.
pub fn take_title(rows: &mut Vec<Row>) -> Result<Option<String>> {
    let mut used = rows.iter().positions(|row| !is_empty(row));
    let Some((first, board_starts)) = used.next_tuple() else { return Ok(None) };
    match rows[first].iter().filter(|field| !field.is_empty()).exactly_one() {
        Ok(title) if is_name(title) && !rows[board_starts..].iter().flatten().contains(title) => {
            ensure_short("the title", title, LONGEST_TITLE)?;
            let title = title.to_string();
            rows.drain(..board_starts);
            Ok(Some(title))
        }
        _ => Ok(None),
    }
}

/// The first and the last row, if one looks like a heading or a total: several fields, which are
/// all names that no other row has.
pub fn doubtful_rows(rows: &[Row]) -> Vec<usize> {
    let is_doubtful = |&at: &usize| {
        let names: HashSet<&Cow<str>> = rows[at].iter().filter(|x| !x.is_empty()).collect();
        let mut others = rows[..at].iter().chain(&rows[at + 1..]).flatten();
        names.len() > 1 && names.iter().all(|x| is_name(x)) && !others.any(|x| names.contains(x))
    };
    let mut used = rows.iter().positions(|row| !is_empty(row));
    let ends = used.next().zip(used.next_back()).map(<[usize; 2]>::from);
    ends.into_iter().flatten().filter(is_doubtful).collect()
}

/// The one column in use, if the "table" is really board text with tabs or commas around it.
pub fn only_column(rows: &[Row]) -> Option<usize> {
    let used = rows.iter().flat_map(|row| row.iter().positions(|field| !field.is_empty()));
    let column = used.dedup().exactly_one().ok()?;
    rows.iter().flatten().any(|field| is_name(field)).then_some(column)
}
