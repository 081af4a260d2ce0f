//! Where a request's files come from: the disk, or text that came with the request.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::error::{Result, bail};
use crate::files;
use crate::grid::{Sheet, read_sheets};
use crate::job::{Job, Origin, Work};

#[derive(Debug, Clone, Default)]
pub struct Inputs {
    /// These are read in place of any file of the same name.
    pub supplied: BTreeMap<PathBuf, Vec<u8>>,
}

impl Inputs {
    pub fn bytes(&self, path: &Path) -> Result<Cow<'_, [u8]>> {
        match self.supplied.get(path) {
            Some(bytes) => Ok(bytes.into()),
            None => files::read_bytes(path).map(Cow::from),
        }
    }

    /// The path itself; or, for a folder, the files in and below it that have one of the suffixes.
    pub fn within(&self, path: &Path, suffixes: &[&str]) -> Result<Vec<PathBuf>> {
        if self.supplied.contains_key(path) {
            Ok(vec![path.to_owned()])
        } else {
            files::within(path, suffixes)
        }
    }

    /// Parses a text file, naming it in any error.
    pub fn parse<T>(&self, path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        let text = files::decode(&self.bytes(path)?);
        text.and_then(|text| parse(&text)).map_err(|error| error.in_file(&files::name_of(path)))
    }

    /// Reads a file that has one board.
    pub fn sheet(&self, path: &Path) -> Result<Sheet> {
        self.parse(path, |text| match <[Sheet; 1]>::try_from(read_sheets(text)?) {
            Ok([sheet]) => Ok(sheet),
            Err(sheets) => bail!("one board is wanted here, and the file has {}", sheets.len()),
        })
    }
}

/// The boards that a command works on, one after another.
#[derive(Debug, Clone, clap::Args)]
pub struct BoardFiles {
    /// Board files: text, CSV or pasted from a spreadsheet; - is standard input
    #[arg(value_name = "FILE", required = true)]
    board: Vec<PathBuf>,
}

impl BoardFiles {
    pub fn jobs(
        &self,
        inputs: &Inputs,
        work: impl Fn(&mut Sheet) -> Result<Work>,
    ) -> Vec<Result<Job>> {
        self.jobs_read_by(inputs, read_sheets, work)
    }

    /// A job for each board, or an error in its place.
    pub fn jobs_read_by(
        &self,
        inputs: &Inputs,
        read: fn(&str) -> Result<Vec<Sheet>>,
        work: impl Fn(&mut Sheet) -> Result<Work>,
    ) -> Vec<Result<Job>> {
        let mut jobs = Vec::new();
        for path in &self.board {
            let sheets = inputs.parse(path, read).unwrap_or_else(|error| {
                jobs.push(Err(error));
                Vec::new()
            });
            let has_several = sheets.len() > 1;
            for (mut sheet, number) in sheets.into_iter().zip(1..) {
                let work = work(&mut sheet);
                let Sheet { title, legend, remarks, .. } = sheet;
                let (file, number) = (Some(files::name_of(path)), has_several.then_some(number));
                let origin = Origin { file, number, title, legend, remarks };
                jobs.push(
                    work.map_err(|error| origin.blame(error)).map(|work| Job::from(work, origin)),
                );
            }
        }
        jobs
    }
}
