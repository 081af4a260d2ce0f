//! The error for bad input and failed file operations.

use std::fmt;

use itertools::Itertools;

use crate::base::words::printable;

/// Messages quote the input, where one word may be megabytes long. These are in characters.
const LONGEST_QUOTE: usize = 60;
const LONGEST_CAUSE: usize = 1000;
const LONGEST_PATH: usize = 1000;

/// Something that the user has to put right. It names the file, the place and the cause.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    file: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
    /// How many characters from there are meant.
    length: usize,
    cause: String,
    /// Further lines that show the place.
    excerpt: Option<Box<str>>,
}

/// Where an error is, for an editor that marks it.
#[derive(serde::Serialize)]
pub(crate) struct Place {
    file: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
    length: usize,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        // Every second part is between backticks, unless the input has some of its own.
        let limits = [LONGEST_CAUSE, LONGEST_QUOTE].into_iter().cycle();
        let cause = cause.into();
        let mut parts = cause.splitn(20, '`').zip(limits).map(|(part, most)| shortened(part, most));
        let cause = shortened(&printable(&parts.join("`")), LONGEST_CAUSE);
        Error { file: None, line: None, column: None, length: 0, cause, excerpt: None }
    }

    /// Names the file, unless an inner reader has already named another.
    pub(crate) fn in_file(mut self, file: &str) -> Self {
        self.file.get_or_insert_with(|| {
            shortened(&printable(&shortened(file, LONGEST_PATH)), LONGEST_PATH)
        });
        self
    }

    pub(crate) fn is_placed(&self) -> bool {
        self.file.is_some() || self.line.is_some()
    }

    /// Adds a further clause to the cause.
    pub(crate) fn adding(self, clause: &str) -> Self {
        Error { cause: format!("{}; {}", self.cause, Error::new(clause).cause), ..self }
    }

    pub(crate) fn showing(self, excerpt: &str) -> Self {
        Error { excerpt: Some(excerpt.lines().map(printable).join("\n").into()), ..self }
    }

    pub(crate) fn at_line(mut self, line: usize) -> Self {
        self.line.get_or_insert(line);
        self
    }

    pub(crate) fn at(self, line: usize, column: usize) -> Self {
        Error { line: Some(line), column: Some(column), ..self }
    }

    /// Says which text at its place is meant.
    pub(crate) fn marking(self, text: &str) -> Self {
        Error { length: text.chars().count(), ..self }
    }

    /// The place and the cause.
    pub(crate) fn into_parts(self) -> (Place, String) {
        let Error { file, line, column, length, cause, .. } = self;
        (Place { file, line, column, length }, cause)
    }

    /// Places the error at a byte offset into `text`.
    pub(crate) fn at_offset(self, text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let last_line = before.rsplit('\n').next().unwrap_or_default();
        self.at(before.matches('\n').count() + 1, last_line.chars().count() + 1)
    }
}

/// The text, or else its two ends.
fn shortened(text: &str, most: usize) -> String {
    let mut starts = text.char_indices().map(|(at, _)| at);
    match (starts.clone().nth(most), starts.nth(most / 2), starts.nth_back(most / 4)) {
        (Some(_), Some(head), Some(tail)) => format!("{} ... {}", &text[..head], &text[tail..]),
        _ => text.to_owned(),
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place: Vec<String> = [
            self.file.clone(),
            self.line.map(|line| format!("line {line}")),
            self.column.map(|column| format!("column {column}")),
        ]
        .into_iter()
        .flatten()
        .collect();
        if !place.is_empty() {
            write!(out, "{}: ", place.join(", "))?;
        }
        out.write_str(&self.cause)?;
        self.excerpt.iter().try_for_each(|excerpt| write!(out, "\n{excerpt}"))
    }
}

impl std::error::Error for Error {}

/// Returns an [`Error`] with a formatted cause.
macro_rules! bail {
    ($($cause:tt)*) => {
        return Err($crate::base::error::Error::new(format!($($cause)*)))
    };
}
pub(crate) use bail;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_quote_is_cut_and_the_cause_is_kept() {
        let message = Error::new(format!("`{}z` is not a size", "é".repeat(9999))).to_string();
        assert_eq!(message, format!("`{} ... {}z` is not a size", "é".repeat(30), "é".repeat(15)));
        let message = Error::new(format!("`{}` is not a size", "`\u{7}".repeat(9999))).to_string();
        assert!(message.len() <= LONGEST_CAUSE && message.ends_with("is not a size"), "{message}");
    }
}
