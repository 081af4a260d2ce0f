//! From typed lines to their fields.

use gridproof_check::grid::Size;
use gridproof_check::rules::tree::{Declaration, Type};
use itertools::Itertools;

use super::blocks::Block;
use crate::base::error::{Error, Result};
use crate::base::words::counted;

#[derive(Debug, Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a str,
    pub number: usize,
}

impl Line<'_> {
    pub fn is_of_table(&self) -> bool {
        self.text.trim().contains(SEPARATORS)
    }

    /// Its fields as far as the line alone tells them.
    pub fn rough_fields(&self) -> Vec<&str> {
        match self.is_of_table() {
            true => self.text.split(SEPARATORS).map(str::trim).collect(),
            false => self.text.split_whitespace().collect(),
        }
    }

    /// Whether it reads as words, such as `Puzzle 3` or `an easy one`, and not as fields.
    pub fn is_wording(&self) -> bool {
        let words = self.text.split(|it: char| !it.is_alphabetic()).filter(|it| !it.is_empty());
        let has_space = self.text.trim().contains(' ');
        let is_word = |word: &str| {
            let rest = word.chars().skip(1).collect_vec();
            let is_varied = word.chars().unique().count() > 2;
            let is_name = word.starts_with(char::is_uppercase);
            let is_small = rest.iter().all(|it| !it.is_uppercase());
            (is_varied && is_small && (is_name || has_space)) || word == "No"
        };
        words.into_iter().any(is_word)
    }

    /// Whether it has nothing but the separators of a table.
    pub fn is_empty_row(&self) -> bool {
        self.text.contains(SEPARATORS)
            && self
                .text
                .chars()
                .all(|it| it.is_whitespace() || SEPARATORS.contains(&it) || it == '"')
    }
}

/// The first of these that a block has parts its fields.
pub const SEPARATORS: [char; 3] = ['\t', ';', ','];

/// The fields of each row, with the number of its line.
#[derive(Clone)]
pub struct Table(pub Vec<(Vec<String>, usize)>);

impl Table {
    pub fn of(block: &Block, layer: &Declaration) -> Result<Self> {
        let has = |sign: char| block.rows.iter().any(|row| row.text.contains(sign));
        let has_spaces = block.rows.iter().any(|row| row.text.trim().contains(char::is_whitespace));
        // A list such as `1,1,3` has commas of its own.
        let has_lists = matches!(layer.value_type, Type::List(_)) && has_spaces && !has('"');
        let is_indent = |it: char| it == '\t' && is_only_indented(&block.rows);
        let parts = |&it: &char| has(it) && !is_indent(it) && !(it == ',' && has_lists);
        let separator = SEPARATORS.into_iter().find(parts);
        let fields = |row: &Line| match separator {
            Some(separator) => separated(row, separator),
            None if has_spaces || layer.is_on_board => {
                Ok(row.text.split_whitespace().map(String::from).collect())
            }
            None => Ok(signs_of(row.text)),
        };
        let rows = block.rows.iter().map(|row| Ok((fields(row)?, row.number)));
        Ok(Table(rows.collect::<Result<_>>()?).without_margins())
    }

    /// Where empty cells are marked, a column with nothing at all in it is a spreadsheet's margin.
    pub fn without_margins(mut self) -> Self {
        if self.fields().any(|field| field == ".") {
            let is_blank = |field: &&String| field.is_empty();
            let left = self.0.iter().map(|(row, _)| row.iter().take_while(is_blank).count()).min();
            let right = self
                .0
                .iter()
                .map(|(row, _)| row.len() - row.iter().rev().take_while(is_blank).count());
            let right = right.max().unwrap_or(0);
            for (row, _) in &mut self.0 {
                row.truncate(right);
                row.drain(..left.unwrap_or(0).min(row.len()));
            }
        }
        self
    }

    /// Where empty cells are left blank, nothing tells a margin from a part of the board.
    pub fn ensure_no_blank_side(&self) -> Result<()> {
        let is_blank = |row: &&(Vec<String>, usize)| row.0.iter().all(String::is_empty);
        let is_blank_column = |side: fn(&[String]) -> Option<&String>| {
            self.0.iter().all(|(row, _)| side(row).is_some_and(String::is_empty))
        };
        let (what, row) = match self.0.first().into_iter().chain(self.0.last()).find(is_blank) {
            Some(row) => ("this empty row", row),
            None if is_blank_column(<[_]>::first) => ("the empty first column", &self.0[0]),
            None if is_blank_column(<[_]>::last) => ("the empty last column", &self.0[0]),
            None => return Ok(()),
        };
        let cause =
            format!("{what} may be a margin or a part of the board; write . in each empty cell");
        Err(Error::new(cause).at_line(row.1))
    }

    pub fn fields(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.iter().flat_map(|(row, _)| row).map(String::as_str)
    }

    /// Reads each field. An error gets the field's place.
    pub fn map<T>(&self, read: impl Fn(&str) -> Result<T, String>) -> Result<Vec<T>> {
        let mut all = Vec::new();
        for (row, line) in &self.0 {
            for (field, number) in row.iter().zip(1..) {
                let fault = |cause| format!("`{field}`, in field {number} of the row, {cause}");
                all.push(read(field).map_err(|cause| Error::new(fault(cause)).at_line(*line))?);
            }
        }
        Ok(all)
    }

    pub fn size(&self) -> Result<Size> {
        let width = self.0.first().map_or(0, |(row, _)| row.len());
        match self.0.iter().find(|(row, _)| row.len() != width) {
            None => Ok(Size { height: self.0.len(), width }),
            Some((row, line)) => Err(Error::new(format!(
                "this row has {}, and the first has {width}; write . for an empty cell, put spaces \
                 between the fields of all rows or of none, and start a title with //",
                counted(row.len(), "field")
            ))
            .at_line(*line)),
        }
    }
}

/// Whether tabs stand only before and after the rows.
pub fn is_only_indented(rows: &[Line]) -> bool {
    rows.iter().all(|row| !row.text.trim().contains('\t'))
        && rows.iter().map(|row| row.text.len() - row.text.trim_start().len()).all_equal()
}

/// Each character is a field. A word processor makes one character of three dots.
pub fn signs_of(text: &str) -> Vec<String> {
    text.replace('…', "...").chars().filter(|it| !it.is_whitespace()).map(String::from).collect()
}

pub fn separated(row: &Line, separator: char) -> Result<Vec<String>> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).delimiter(separator as u8).trim(csv::Trim::All);
    let record = builder.from_reader(row.text.as_bytes()).into_records().next().transpose();
    let record = record.map_err(|error| Error::new(error.to_string()).at_line(row.number))?;
    Ok(record.iter().flatten().map(String::from).collect())
}
