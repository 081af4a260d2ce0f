//! The `render` command: draws what files hold, without solving anything.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use itertools::Itertools;
use serde_json::json;

use crate::certificate::{Certificate, Verification};
use crate::draw::{Figure, Tally};
use crate::engine::Context;
use crate::error::{Error, Result, bail};
use crate::files::name_of;
use crate::grid::{NEW_SYMBOLS, Sheet, read_sheets};
use crate::inputs::Inputs;
use crate::job::{Job, Origin, Work};
use crate::kind::Kind;
use crate::report::Report;
use crate::verdict::Proved;
use crate::watch::Stop;
use crate::{domino, hoki, nonogram, slide, tilt};

#[derive(Debug, Clone, clap::Args)]
pub struct Render {
    /// Boards, puzzles, levels or certificates, or folders of them; - is standard input
    #[arg(value_name = "FILE", required = true)]
    board: Vec<PathBuf>,
    /// What the files hold [default: told from their contents]
    #[arg(long, value_enum, ignore_case = true)]
    kind: Option<Kind>,
    /// The title to print [default: the file's own]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Draw a nonogram's picture in its grid
    #[arg(long, alias = "solution")]
    solutions: bool,
}

impl Render {
    /// The jobs, and the kind of each file.
    pub fn jobs(&self, inputs: &Inputs) -> (Vec<Result<Job>>, Vec<Kind>) {
        let inputs = &mut inputs.clone();
        let files = Kind::of_files(&self.board, self.kind, false, inputs);
        let kinds = files.iter().flatten().map(|file| file.1).collect();
        let of_file = |(path, kind): (PathBuf, Kind)| {
            let jobs = self.jobs_of(&path, kind, inputs);
            let jobs = jobs.map_err(|error| error.in_file(&name_of(&path)))?;
            let has_several = jobs.len() > 1;
            Ok(jobs.into_iter().zip(1..).map(move |(mut job, number)| {
                (job.origin.file, job.origin.number) =
                    (Some(name_of(&path)), has_several.then_some(number));
                job.origin.title = self.title.clone().or(job.origin.title.take());
                job
            }))
        };
        (files.into_iter().map(|file| file.and_then(of_file)).flatten_ok().collect(), kinds)
    }

    fn jobs_of(&self, path: &Path, kind: Kind, inputs: &Inputs) -> Result<Vec<Job>> {
        let sheets = |read: fn(&str) -> Result<Vec<Sheet>>, draw: fn(&Sheet) -> Result<Report>| {
            let job = |sheet: Sheet| {
                let notes = notes_of(&sheet, kind);
                let mut report =
                    draw(&sheet)?.with(json!({"board": sheet.board, "comments": notes}));
                report.notes = notes;
                let Sheet { title, legend, remarks, .. } = sheet;
                Ok((report, Origin { title, legend, remarks, ..Origin::default() }))
            };
            inputs.parse(path, read)?.into_iter().map(job).collect::<Result<Vec<_>>>()
        };
        let drawn = match kind {
            Kind::Board => sheets(read_sheets, board)?,
            Kind::Domino => sheets(domino::drawn::read_puzzles, domino::drawn::drawn)?,
            Kind::Slide => sheets(slide::drawn::read_trays, slide::drawn::drawn)?,
            Kind::Tilt => sheets(read_sheets, tilt::play::drawn)?,
            Kind::Hoki => inputs.parse(path, hoki::aim::drawn)?,
            Kind::Nonogram => nonogram::drawn::drawn(path, self.solutions, inputs)?,
            Kind::Certificate => return Ok(vec![certified(inputs.certificate(path)?)]),
        };
        let job = |(mut report, origin): (Report, Origin)| {
            report
                .details
                .push("Nothing is checked here. -o writes it as .svg, .png or .pdf.".into());
            // A job runs once.
            let report = Mutex::new(report.with(json!({"kind": kind})));
            let take =
                move || report.lock().map(|mut x| std::mem::take(&mut *x)).unwrap_or_default();
            Job::from(Work::unproved(move |_, _| Ok(take())), origin)
        };
        Ok(drawn.into_iter().map(job).collect())
    }
}

/// The comments that are no part of the puzzle, such as a credit.
fn notes_of(sheet: &Sheet, kind: Kind) -> Vec<String> {
    let settings: &[&str] = match kind {
        Kind::Domino => &["hand"],
        Kind::Slide => &["goal", "metric", "rails"],
        _ => &[],
    };
    let key = |comment: &str| comment.split(':').next().unwrap_or_default().trim().to_lowercase();
    sheet.comments.iter().filter(|x| !settings.contains(&key(x).as_str())).cloned().collect()
}

fn board(sheet: &Sheet) -> Result<Report> {
    let (board, symbols) = (&sheet.board, sheet.board.symbols());
    crate::shape::Rules::of(board.cells().count(), 0).within_limits().map_err(Error::new)?;
    let tiles = symbols.len() * (symbols.len() + 1) / 2;
    let wanted = (board.pairs().count() + tiles / 2)
        .checked_div(tiles)
        .filter(|_| symbols.len() <= NEW_SYMBOLS.len());
    let tally = wanted.map(|wanted| Tally { symbols, wanted });
    Ok(Report::drawn(Figure { tally, ..Figure::of(board) }, json!({})))
}

/// A problem whose answer can be shown from a certificate alone.
pub trait Certified {
    type Answer;

    /// Needs an answer that the checker has accepted.
    fn shown(&self, answer: &Self::Answer, proved: &Proved, context: &Context) -> Report;
}

fn certified(certificate: Certificate) -> Job {
    let certificate = Mutex::new(certificate);
    Job::new(Work::unproved(move |_, context| {
        let mut certificate = certificate.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        match certificate.verify(&context.watch) {
            Verification::Accepted(proved) => Ok(certificate.claim().report(&proved, context)),
            Verification::Rejected(reason) => bail!("the certificate is rejected: {reason}"),
            Verification::Unfinished(reason) => {
                Ok(Report::default().stopped(&Stop::GaveUp(reason)))
            }
        }
    }))
}
