//! `nonogram make`.

use std::path::PathBuf;

use super::puzzles::origin_of;
use crate::base::error::Result;
use crate::engine::job::{Job, Work};
use crate::io::files::{name_of, suffix_of};
use crate::io::inputs::Inputs;
use crate::io::limits::{LONGEST_NAME, LONGEST_TITLE, ensure_short};
use crate::problems::nonogram::questions::{Check, Make, PictureOptions};

#[derive(Debug, Clone, clap::Args)]
pub struct Making {
    /// The picture; - is standard input
    #[arg(value_name = "FILE")]
    picture: PathBuf,
    #[command(flatten)]
    options: PictureOptions,
    /// The puzzle's title
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// The author, for the puzzle's credits
    #[arg(long, value_name = "NAME")]
    by: Option<String>,
}

impl Making {
    pub fn job(&self, inputs: &Inputs) -> Result<Job> {
        let (path, author) = (&self.picture, self.by.as_deref().unwrap_or_default());
        ensure_short("the name", author, LONGEST_NAME).map_err(|error| error.in_file("--by"))?;
        let title = self.title.as_deref().unwrap_or_default();
        ensure_short("the title", title, LONGEST_TITLE)
            .map_err(|error| error.in_file("--title"))?;
        let make = Make {
            picture: inputs.bytes(path)?.into_owned(),
            suffix: suffix_of(path),
            options: self.options.clone(),
            author: self.by.clone(),
            title: self.title.clone(),
        };
        // The puzzle is made here, since its origin says how the picture was read.
        let nonogram = make.nonogram().map_err(|error| error.in_file(&name_of(path)))?;
        let origin = origin_of(path, None, &nonogram);
        Ok(Job::from(Work::asking(Check::new(nonogram)), origin))
    }
}
