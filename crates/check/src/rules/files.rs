//! The text of rules, as a certificate holds it, and mistakes in that text.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Rejection;
use crate::limits::Stop;

/// The version of the rule language.
pub(super) const VERSION: i64 = 1;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RuleFile {
    /// What `include` calls it. No file is ever opened by this name.
    pub name: String,
    pub text: String,
}

/// Rule files with all that they include, each after those that it includes.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct RuleFiles(pub Vec<RuleFile>);

impl RuleFiles {
    pub fn one(name: &str, text: &str) -> Self {
        RuleFiles(vec![RuleFile { name: name.into(), text: text.into() }])
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// A stretch of a file, in bytes.
#[derive(Clone)]
pub struct Span {
    pub file: Arc<RuleFile>,
    pub bytes: Range<usize>,
}

impl Span {
    /// Both count from 1.
    pub fn line_and_column(&self) -> (usize, usize) {
        let before = &self.file.text[..self.bytes.start];
        let line_start = before.rfind('\n').map_or(0, |end| end + 1);
        (before.matches('\n').count() + 1, before[line_start..].chars().count() + 1)
    }

    pub fn text(&self) -> &str {
        &self.file.text[self.bytes.clone()]
    }

    pub fn mistake(&self, cause: impl Into<String>) -> Mistake {
        Mistake { span: self.clone(), cause: cause.into(), advice: None }
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (line, column) = self.line_and_column();
        write!(out, "{}:{line}:{column}", self.file.name.escape_debug())
    }
}

#[derive(Debug, Clone)]
pub struct Mistake {
    pub span: Span,
    pub cause: String,
    pub advice: Option<String>,
}

impl Mistake {
    pub fn advising(self, advice: impl Into<String>) -> Self {
        Mistake { advice: Some(advice.into()), ..self }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:?}: {}", self.span, self.cause)?;
        self.advice.iter().try_for_each(|advice| write!(out, "; {advice}"))
    }
}

/// Why rules could not be applied to a board.
#[derive(Debug, Clone, thiserror::Error)]
pub enum RuleError {
    #[error("{0}")]
    Mistake(Mistake),
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl From<Mistake> for RuleError {
    fn from(mistake: Mistake) -> Self {
        RuleError::Mistake(mistake)
    }
}

impl From<Mistake> for Rejection {
    fn from(mistake: Mistake) -> Self {
        Rejection::Wrong(format!("the rules have a mistake: {mistake}"))
    }
}

impl From<RuleError> for Rejection {
    fn from(error: RuleError) -> Self {
        match error {
            RuleError::Mistake(mistake) => mistake.into(),
            RuleError::Stopped(stop) => stop.into(),
        }
    }
}

/// A search that meets a mistake on some board can only give up.
impl From<RuleError> for Stop {
    fn from(error: RuleError) -> Self {
        match error {
            RuleError::Mistake(mistake) => Stop::GaveUp(mistake.to_string()),
            RuleError::Stopped(stop) => stop,
        }
    }
}
