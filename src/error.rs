//! The error for bad input and failed file operations.

use std::fmt;

use crate::words::printable;

/// Something that the user has to put right. It names the file, the place and the cause.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    file: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
    cause: String,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Error { file: None, line: None, column: None, cause: cause.into() }
    }

    /// Names the file, unless an inner reader has already named another.
    pub(crate) fn in_file(mut self, file: &str) -> Self {
        self.file.get_or_insert_with(|| file.to_owned());
        self
    }

    pub(crate) fn at_line(mut self, line: usize) -> Self {
        self.line.get_or_insert(line);
        self
    }

    pub(crate) fn at(self, line: usize, column: usize) -> Self {
        Error { line: Some(line), column: Some(column), ..self }
    }

    /// Places the error at a byte offset into `text`.
    pub(crate) fn at_offset(self, text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let last_line = before.rsplit('\n').next().unwrap_or_default();
        self.at(before.matches('\n').count() + 1, last_line.chars().count() + 1)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place: Vec<String> = [
            self.file.as_deref().map(printable),
            self.line.map(|line| format!("line {line}")),
            self.column.map(|column| format!("column {column}")),
        ]
        .into_iter()
        .flatten()
        .collect();
        if !place.is_empty() {
            write!(out, "{}: ", place.join(", "))?;
        }
        out.write_str(&printable(&self.cause))
    }
}

impl std::error::Error for Error {}

/// Returns an [`Error`] with a formatted cause.
macro_rules! bail {
    ($($cause:tt)*) => {
        return Err($crate::error::Error::new(format!($($cause)*)))
    };
}
pub(crate) use bail;
