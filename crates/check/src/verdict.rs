//! What a result amounts to.

use std::fmt;

use crate::rejection::Rejection;
use crate::require;
use crate::words::counted;

/// The short form of a result.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// A board that meets the rules exists.
    Found,
    /// The given board meets the rules.
    Valid,
    /// The puzzle has exactly one solution.
    Unique,
    /// The outcome of the game is known.
    Solved,
    /// Exactly this many exist.
    Counted(usize),
    /// This value is the best possible.
    Optimal(usize),
    /// The same, where a measure's best value is below zero.
    OptimalBelowZero(i64),
    /// Nothing meets the rules.
    None,
    /// The given board breaks the rules.
    Invalid,
    /// The puzzle has more than one solution.
    Multiple,
    /// A limit was reached, and nothing is claimed.
    Unknown,
    /// There are about so many. No checker gives this.
    Estimated,
}

impl Verdict {
    /// The word that JSON output uses.
    pub fn name(self) -> &'static str {
        match self {
            Verdict::Found => "found",
            Verdict::Valid => "valid",
            Verdict::Unique => "unique",
            Verdict::Solved => "solved",
            Verdict::Multiple => "multiple",
            Verdict::Counted(_) => "counted",
            Verdict::Optimal(_) | Verdict::OptimalBelowZero(_) => "optimal",
            Verdict::None => "none",
            Verdict::Invalid => "invalid",
            Verdict::Unknown => "unknown",
            Verdict::Estimated => "estimated",
        }
    }

    #[doc(hidden)]
    pub fn optimal(value: i64) -> Verdict {
        usize::try_from(value).map_or(Verdict::OptimalBelowZero(value), Verdict::Optimal)
    }

    /// For a puzzle with so many known solutions, in the place of a plain `found`.
    pub(crate) fn of_puzzle(self, solutions: usize, are_all: bool) -> Verdict {
        match solutions {
            1 if are_all => Verdict::Unique,
            2.. => Verdict::Multiple,
            _ => self,
        }
    }

    /// The exit code of the command: 0 for good news, 1 for proved bad news, 3 for no news.
    pub fn exit_code(self) -> u8 {
        match self {
            Verdict::Found | Verdict::Valid | Verdict::Unique | Verdict::Solved => 0,
            Verdict::Counted(_) | Verdict::Optimal(_) | Verdict::OptimalBelowZero(_) => 0,
            Verdict::Estimated => 0,
            Verdict::None | Verdict::Invalid | Verdict::Multiple => 1,
            Verdict::Unknown => 3,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

/// What the checker has accepted. Only a checker makes one.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proved {
    /// The result in short.
    pub verdict: Verdict,
    /// The result in a sentence that stands alone.
    pub statement: String,
    /// Why it holds, in a sentence or two.
    pub reason: String,
    is_whole_list: bool,
}

impl Proved {
    pub(crate) fn new(verdict: Verdict, statement: String, reason: impl Into<String>) -> Self {
        Proved { verdict, statement, reason: reason.into(), is_whole_list: false }
    }

    /// Whether it is proved that there are no further results. A count may show only some of them.
    pub fn is_whole_list(&self) -> bool {
        self.is_whole_list
    }

    /// The result for `number` checked, different things, such as "shape" `which` is "of 8 cells".
    /// `no_more` is the checked reason why the list is complete.
    pub(crate) fn of_list(
        number: usize,
        (noun, which): (&str, &str),
        counting: bool,
        no_more: Option<String>,
    ) -> Result<Self, Rejection> {
        let things = counted(number, noun);
        let (are, checked) = match number {
            1 => ("is", "It was checked against the rules."),
            _ => ("are", "Each was checked against the rules, and no two are alike."),
        };
        let Some(reason) = no_more else {
            require!(!counting, "a count needs a proof that there are no more");
            require!(number > 0, "the answer has no {noun} and no proof of none");
            let statement = format!("There {are} at least {things} {which}.");
            return Ok(Proved::new(Verdict::Found, statement, checked));
        };
        if number == 0 {
            return Ok(Proved::new(Verdict::None, format!("There is no {noun} {which}."), reason));
        }
        let verdict = if counting { Verdict::Counted(number) } else { Verdict::Found };
        let statement = format!("There {are} exactly {things} {which}.");
        Ok(Proved {
            verdict,
            statement,
            reason: format!("{checked} {reason}"),
            is_whole_list: true,
        })
    }
}
