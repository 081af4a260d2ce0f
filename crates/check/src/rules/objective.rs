//! A measure that is to be made as small or as large as it can be.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Host, Mistake, RuleFile, RuleFiles, Rules};
use crate::words::is_unprintable;

/// The measure is a number in the rule language.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Objective {
    Minimize(String),
    Maximize(String),
}

impl Objective {
    pub fn is_least(&self) -> bool {
        matches!(self, Objective::Minimize(_))
    }

    pub fn measure(&self) -> &str {
        let (Objective::Minimize(measure) | Objective::Maximize(measure)) = self;
        measure
    }

    /// The rules, with this as their measure.
    pub fn read(&self, files: &RuleFiles, host: Host) -> Result<Rules, Mistake> {
        let name = if self.is_least() { "--minimize" } else { "--maximize" };
        let text = self.measure().trim().lines().join("\n ");
        Rules::read(files, host, Some(&RuleFile { name: name.into(), text }))
    }

    /// Such as "the measure `count of cells`". A comment in it cannot add words to a statement.
    pub fn in_words(&self) -> String {
        let lines = self.measure().lines().filter_map(|line| line.split("//").next());
        let words = lines.flat_map(str::split_whitespace).join(" ");
        format!("the measure `{}`", words.replace(is_unprintable, " "))
    }
}
