//! A designer's own rules, as the commands and the library take them.

use std::path::{Path, PathBuf};

use gridproof_check::rules::{Objective, RuleFiles};

use crate::base::error::{Error, Result};
use crate::io::inputs::Inputs;
use crate::io::rules;

/// Rule files, with all that they include. The default has none.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Rules(pub(crate) RuleFiles);

impl Rules {
    /// Reads what `--rule` would: each name is a file, or a built-in rule such as `spread`.
    pub fn open(names: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, Error> {
        let names: Vec<PathBuf> = names.into_iter().map(|name| name.as_ref().into()).collect();
        rules::read(&names, &Inputs::default()).map(Rules)
    }

    /// Reads the text of one file, which can include only the built-in ones.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let name = PathBuf::from("the rules");
        let supplied = [(name.clone(), text.as_bytes().to_vec())].into();
        rules::read(&[name], &Inputs { supplied, is_sealed: true }).map(Rules)
    }
}

#[derive(Debug, Clone, Default, clap::Args)]
pub struct RuleFlags {
    /// A rule file of your own, or a built-in one such as doubles-apart; may be repeated
    #[arg(id = rules::FLAG, long = "rule", alias = "rules", value_name = "NAME|FILE")]
    pub names: Vec<PathBuf>,
}

impl RuleFlags {
    pub fn read(&self, inputs: &Inputs) -> Result<Rules> {
        rules::read(&self.names, inputs).map(Rules)
    }
}

#[derive(Debug, Clone, Default, clap::Args)]
pub struct ObjectiveFlags {
    /// Make this number as small as it can be, such as "count of outer cells"
    #[arg(long, value_name = "MEASURE", allow_hyphen_values = true, conflicts_with = "maximize")]
    pub minimize: Option<String>,
    /// Make this number as large as it can be
    #[arg(long, value_name = "MEASURE", allow_hyphen_values = true)]
    pub maximize: Option<String>,
}

impl ObjectiveFlags {
    pub fn objective(&self) -> Option<Objective> {
        let least = self.minimize.clone().map(Objective::Minimize);
        least.or(self.maximize.clone().map(Objective::Maximize))
    }
}
