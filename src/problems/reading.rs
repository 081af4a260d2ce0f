//! From the files that a command names to its jobs.

use std::path::{Path, PathBuf};

use gridproof_check::grid::{Board, Lattice};
use itertools::Itertools;
use serde::Serialize;

use crate::base::error::Result;
use crate::engine::job::{Job, Work};
use crate::io::boards::Sheet;
use crate::io::flags;
use crate::io::inputs::Inputs;
use crate::io::kind::FileKind;
use crate::io::origin::{Origin, origin_of};
use crate::output::report::Report;

/// The jobs for each file in these places, or an error in the place of a bad one.
pub fn jobs_for_files(
    inputs: &Inputs,
    places: &[PathBuf],
    suffixes: &[&str],
    jobs_of: impl Fn(&Path) -> Result<Vec<Result<Job>>>,
) -> Vec<Result<Job>> {
    let paths = places.iter().map(|place| inputs.within(place, suffixes)).flatten_ok();
    let of_path = |path: Result<PathBuf>| {
        path.and_then(|path| jobs_of(&path)).unwrap_or_else(|error| vec![Err(error)])
    };
    let mut jobs = paths.flat_map(of_path).collect_vec();
    remark_on_folders(inputs, places, suffixes, &mut jobs);
    jobs
}

/// Has the first job make the remarks on what the folders have besides.
pub fn remark_on_folders(
    inputs: &Inputs,
    places: &[PathBuf],
    suffixes: &[&str],
    jobs: &mut [Result<Job>],
) {
    if let Some(first) = jobs.iter_mut().flatten().next() {
        first.origin.remarks.extend(inputs.remarks_on_folders(places, suffixes));
    }
}

/// The boards that a command works on, one after another.
#[derive(Debug, Clone, clap::Args)]
pub struct BoardFiles {
    /// Board files (text, CSV or pasted from a spreadsheet) or folders of them; - is standard input
    #[arg(value_name = "FILE", required = true)]
    board: Vec<PathBuf>,
}

impl BoardFiles {
    pub fn of(path: &Path) -> Self {
        BoardFiles { board: vec![path.to_owned()] }
    }

    /// A job for each board, or an error in its place. `work` adds to the sheet how it read it.
    pub fn jobs(
        &self,
        inputs: &Inputs,
        kind: &FileKind,
        work: impl Fn(&mut Sheet) -> Result<Work>,
    ) -> Vec<Result<Job>> {
        self.jobs_on(None, inputs, kind, work)
    }

    fn jobs_on(
        &self,
        flag: Option<Lattice>,
        inputs: &Inputs,
        kind: &FileKind,
        work: impl Fn(&mut Sheet) -> Result<Work>,
    ) -> Vec<Result<Job>> {
        jobs_for_files(inputs, &self.board, kind.read, |path| {
            let sheets = inputs.parse(path, |text| kind.sheets_on(text, flag))?;
            let has_several = sheets.len() > 1;
            let job = |(mut sheet, number): (Sheet, usize)| {
                let work = work(&mut sheet).map_err(|error| kind.explain(&sheet, error));
                let origin = Origin {
                    number: has_several.then_some(number),
                    ..origin_of(path, sheet, kind)
                };
                work.map_err(|error| origin.blame(error)).map(|work| Job::from(work, origin))
            };
            Ok(sheets.into_iter().zip(1..).map(job).collect())
        })
    }
}

/// The boards of a command that works on every lattice.
#[derive(Debug, Clone, clap::Args)]
pub struct LatticeFiles {
    #[command(flatten)]
    files: BoardFiles,
    /// The shape of the cells [default: a `// lattice:` line in the file, or square]
    #[arg(long, value_parser = flags::lattice(), ignore_case = true)]
    lattice: Option<Lattice>,
}

impl LatticeFiles {
    /// As [`BoardFiles::jobs`].
    pub fn jobs(
        &self,
        inputs: &Inputs,
        kind: &FileKind,
        work: impl Fn(&mut Sheet) -> Result<Work>,
    ) -> Vec<Result<Job>> {
        self.files.jobs_on(self.lattice, inputs, kind, work)
    }
}

/// Draws each grid in a file, for `render`.
pub fn drawn_sheets(
    path: &Path,
    flag: Option<Lattice>,
    inputs: &Inputs,
    kind: &FileKind,
    draw: fn(&mut Sheet) -> Result<Report>,
) -> Result<Vec<(Report, Origin)>> {
    #[derive(Serialize)]
    struct Grid<'a> {
        board: &'a Board,
        comments: Vec<String>,
    }
    let drawn = |mut sheet: Sheet| {
        let report = draw(&mut sheet).map_err(|error| kind.explain(&sheet, error))?;
        let report = report.with(Grid { board: &sheet.board, comments: kind.notes_of(&sheet) });
        Ok((report, origin_of(path, sheet, kind)))
    };
    inputs.parse(path, |text| kind.sheets_on(text, flag))?.into_iter().map(drawn).collect()
}
