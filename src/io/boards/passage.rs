//! Dividing a text into the lines of each board, and its comments.

use gridproof_check::grid::Size;
use itertools::Itertools;

use super::lattice_line::Named;
use super::plain::has_word;
use super::sheet::FORMULA_STARTS;
use super::table::DIVIDERS;
use crate::base::error::{Error, Result};
use crate::io::limits::Allowance;

/// The most line breaks within one quoted field.
const MOST_BREAKS: usize = 20;

/// A line of the file; or several, if a quoted field runs over them.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

/// The lines of one board.
#[derive(Default)]
pub struct Passage<'a> {
    pub rows: Vec<Line<'a>>,
    pub comments: Vec<String>,
    /// The lattice that the passage itself names.
    pub lattice: Option<Named>,
    /// The blank lines that have rows on both sides: the first of each run.
    pub blanks: Vec<usize>,
}

impl Passage<'_> {
    fn name_lattice(&mut self, named: Option<Named>) -> Result<()> {
        match (self.lattice, named) {
            (Some(earlier), Some(named)) if earlier.lattice != named.lattice => {
                let Named { lattice, line } = earlier;
                let cause = format!("line {line} has already named the lattice {lattice}");
                Err(Error::new(cause).at_line(named.line))
            }
            _ => {
                self.lattice = self.lattice.or(named);
                Ok(())
            }
        }
    }
}

/// A blank line followed by a comment starts another passage, and so does a lattice's line.
pub fn passages(text: &str) -> Result<Vec<Passage<'_>>> {
    let (mut passages, mut allowance) = (Vec::new(), Allowance::default());
    let mut current = Passage::default();
    let mut blank = None;
    for line in lines_of(text) {
        let (named, comment) = (Named::in_line(line.text, line.number)?, comment_in(line.text));
        if named.is_some() || comment.is_some() {
            let is_after_blank = blank.take().is_some();
            let starts_another = match named {
                Some(_) if current.lattice.is_some() => !current.rows.is_empty(),
                // A title may stand above the lattice's line.
                Some(_) => !current.rows.iter().all(is_title),
                None => is_after_blank,
            };
            if starts_another {
                // Only their number is known yet.
                let no_squares = Size { height: 0, width: 0 };
                let first_line = current.rows[0].number;
                allowance.take(no_squares).map_err(|error| error.at_line(first_line))?;
                passages.push(std::mem::take(&mut current));
            }
            current.comments.extend(comment.filter(|_| named.is_none()));
            current.name_lattice(named)?;
        } else if line.text.trim().is_empty() && !line.text.contains('\t') {
            blank = blank.or((!current.rows.is_empty()).then_some(line.number));
        } else if !is_wrapping(line) {
            current.blanks.extend(blank.take());
            current.rows.push(line);
        }
    }
    match passages.last_mut() {
        Some(last) if current.rows.is_empty() => {
            last.comments.append(&mut current.comments);
            last.name_lattice(current.lattice)?;
        }
        _ => passages.extend((!current.rows.is_empty()).then_some(current)),
    }
    Ok(passages)
}

fn is_title(line: &Line) -> bool {
    let text = line.text.trim_matches(DIVIDERS);
    text.is_empty() || (has_word(text) && !text.replace(", ", " ").contains(DIVIDERS))
}

/// The words of a `//` line. A spreadsheet pads it with dividers, and may put it in quotes.
pub fn comment_in(line: &str) -> Option<String> {
    let content = line.trim().trim_end_matches([',', ';']);
    let mut comment = match content.strip_prefix("\"//") {
        Some(quoted) => {
            let inner = quoted.strip_suffix('"')?;
            let is_one_field = !inner.replace("\"\"", "").contains('"');
            is_one_field.then(|| inner.replace("\"\"", "\"").replace('\n', " "))?
        }
        None => content.strip_prefix("//")?.to_owned(),
    };
    // The writer marks as text what a spreadsheet would take for a formula.
    if comment.contains('\'') {
        for (divider, start) in [',', ';'].into_iter().cartesian_product(FORMULA_STARTS) {
            comment = comment.replace(&format!("{divider}'{start}"), &format!("{divider}{start}"));
        }
    }
    Some(comment.trim().to_owned())
}

fn lines_of(text: &str) -> impl Iterator<Item = Line<'_>> {
    let is_table = text.contains(DIVIDERS);
    let (mut rest, mut number) = (text, 1);
    std::iter::from_fn(move || {
        let first = rest.split_inclusive('\n').next()?;
        let length = is_table.then(|| quoted_length(first, rest)).flatten().unwrap_or(first.len());
        let record;
        (record, rest) = rest.split_at(length);
        let line = Line { number, text: record.trim_end_matches(['\n', '\r']) };
        number += record.matches('\n').count();
        Some(line)
    })
}

/// The length of the lines over which a quoted field runs, if `first` opens one that they close.
fn quoted_length(first: &str, text: &str) -> Option<usize> {
    let mut quotes = first.matches('"').count();
    let opens_field = |(at, _): (usize, &str)| {
        let before = first[..at].trim_end_matches(' ');
        before.is_empty() || before.ends_with(DIVIDERS)
    };
    let is_open = quotes % 2 == 1 && first.match_indices('"').any(opens_field);
    if !is_open || first.trim_start().starts_with("//") {
        return None;
    }
    let mut length = first.len();
    for line in text[length..].split_inclusive('\n').take(MOST_BREAKS) {
        length += line.len();
        quotes += line.matches('"').count();
        if quotes.is_multiple_of(2) {
            let after = line.rsplit('"').next()?.trim_matches([' ', '\n', '\r']);
            return (after.is_empty() || after.starts_with(DIVIDERS)).then_some(length);
        }
    }
    None
}

/// The line by which a spreadsheet names its divider, or a fence round text from a chat or wiki.
fn is_wrapping(line: Line) -> bool {
    let text = line.text.trim();
    (line.number == 1 && text.starts_with("sep=") && text.len() <= 5) || text.starts_with("```")
}
