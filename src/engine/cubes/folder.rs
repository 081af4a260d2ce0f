//! The folder of a split: its plan, and a job file and later a result for each ticket.

use std::collections::BTreeMap;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use gridproof_check::model::Lit;
use gridproof_check::proof::tree::Part;

use super::formats::{Outcome, Plan, Reader, SplitFile, Ticket, packed};
use crate::base::error::{Error, Result};
use crate::base::watch::Watch;
use crate::io::files;

const PLAN: &str = "split.plan";

#[derive(Clone)]
pub struct Folder {
    pub path: PathBuf,
    pub plan: Plan,
    /// Those of one model are in the order of a walk through its tree of cases.
    pub(super) tickets: Vec<Ticket>,
}

/// Why a job has no result that can be used.
#[derive(Debug, Clone)]
pub enum ResultFault {
    Missing,
    Damaged(Error),
    /// The result is of another split, or of another job.
    Foreign,
}

/// By the job's number.
pub type Unfinished = BTreeMap<usize, ResultFault>;

pub fn result_beside(job: &Path) -> PathBuf {
    job.with_extension("done")
}

/// The reader goes on with the proof.
pub fn open_result(path: &Path, ticket: &Ticket) -> Result<(Outcome, Reader), ResultFault> {
    if !path.exists() {
        return Err(ResultFault::Missing);
    }
    let mut reader = SplitFile::Result.open(path).map_err(ResultFault::Damaged)?;
    if reader.line::<Ticket>().map_err(ResultFault::Damaged)? != *ticket {
        return Err(ResultFault::Foreign);
    }
    Ok((reader.line().map_err(ResultFault::Damaged)?, reader))
}

/// Reads a result to its end. The answer means nothing if the watch has stopped.
pub fn sound_result(path: &Path, ticket: &Ticket, watch: &Watch) -> Result<Outcome, ResultFault> {
    let (outcome, reader) = open_result(path, ticket)?;
    match reader.finish(watch).map_err(ResultFault::Damaged)? {
        0 if outcome.clauses.is_some() => Err(ResultFault::damaged(path, "its proof is missing")),
        _ if outcome.sums.is_some() != ticket.leaves.is_some() => Err(ResultFault::Foreign),
        _ => Ok(outcome),
    }
}

impl ResultFault {
    pub(super) fn damaged(path: &Path, cause: impl std::fmt::Display) -> ResultFault {
        let cause = format!("the file is damaged: {cause}");
        ResultFault::Damaged(Error::new(cause).in_file(&files::name_of(path)))
    }
}

impl Folder {
    /// Nothing is written yet.
    pub fn new(path: &Path, plan: Plan) -> Self {
        Folder { path: path.to_owned(), plan, tickets: Vec::new() }
    }

    pub fn has_split(path: &Path) -> bool {
        path.join(PLAN).exists()
    }

    pub fn open(path: &Path) -> Result<Self> {
        if !Folder::has_split(path) {
            let cause = format!("there is no {PLAN} here; give the folder that `split` made");
            return Err(Error::new(cause).in_file(&files::name_of(path)));
        }
        let mut reader = SplitFile::Plan.open(&path.join(PLAN))?;
        let (plan, tickets) = (reader.line()?, reader.line()?);
        reader.finish(&Watch::new())?;
        Ok(Folder { path: path.to_owned(), plan, tickets })
    }

    /// How many jobs have been made, in all rounds.
    pub fn jobs(&self) -> usize {
        self.tickets.iter().map(|ticket| ticket.number).max().unwrap_or(0)
    }

    /// The number has no leading zeros, so that the index of a job array can stand for it.
    pub fn job(&self, number: usize) -> PathBuf {
        self.path.join(format!("{number}.job"))
    }

    pub fn result(&self, number: usize) -> PathBuf {
        result_beside(&self.job(number))
    }

    pub(super) fn tickets_of<'a>(&'a self, model: &'a str) -> impl Iterator<Item = &'a Ticket> {
        self.tickets.iter().filter(move |ticket| ticket.model == model)
    }

    /// Makes a ticket for each cube, in the place of the `parent` if there is one, and returns
    /// their numbers.
    pub(super) fn issue(
        &mut self,
        model: &str,
        parent: Option<&Ticket>,
        cubes: &[Vec<Lit>],
    ) -> Range<usize> {
        let within = || parent.iter().flat_map(|parent| parent.cube.iter().copied());
        let whole = |cube: &Vec<Lit>| within().chain(cube.iter().map(|it| it.0)).collect();
        self.insert(model, parent, cubes.iter().map(|cube| (whole(cube), None)).collect())
    }

    /// The same for any jobs, each given by its cube and its leaves.
    pub(super) fn insert(
        &mut self,
        model: &str,
        parent: Option<&Ticket>,
        jobs: Vec<(Vec<i32>, Option<Part>)>,
    ) -> Range<usize> {
        let numbers = self.jobs() + 1..self.jobs() + 1 + jobs.len();
        let new = jobs.into_iter().zip(numbers.clone()).map(|((cube, leaves), number)| Ticket {
            split: self.plan.split.clone(),
            number,
            model: model.to_owned(),
            cube,
            leaves,
        });
        let end = self.tickets.len();
        let place = self.tickets.iter().position(|ticket| Some(ticket) == parent);
        self.tickets.splice(place.map_or(end..end, |at| at..at + 1), new);
        numbers
    }

    pub fn save_plan(&self) -> Result<()> {
        SplitFile::Plan.write(&self.path.join(PLAN), |out| {
            out.write_all(&packed(&self.plan)?)?;
            out.write_all(&packed(&self.tickets)?)
        })
    }

    /// Writes the job files that are `wanted`, unless they are there and sound. Removes those that
    /// are neither wanted nor done, so that running every job file does no needless work.
    pub fn lay_out(&self, wanted: &Unfinished, watch: &Watch) -> Result<()> {
        let last = self.jobs();
        for entry in fs::read_dir(&self.path).into_iter().flatten().flatten() {
            let name = entry.file_name();
            let number = name.to_str().and_then(|name| name.strip_suffix(".job")?.parse().ok());
            let is_needless = |number: &usize| {
                *number <= last && !wanted.contains_key(number) && !self.result(*number).exists()
            };
            // If it stays, it only wastes time.
            let _ = number.filter(is_needless).map(|number| fs::remove_file(self.job(number)));
        }
        let mut plan = None;
        let tickets = self.tickets.iter().filter(|ticket| wanted.contains_key(&ticket.number));
        for ticket in tickets.take_while(|_| watch.ensure_running().is_ok()) {
            let path = self.job(ticket.number);
            let is_sound = || {
                let mut reader = SplitFile::Job.open(&path).ok()?;
                let own: Ticket = reader.line().ok()?;
                reader.finish(watch).ok().filter(|&rest| own == *ticket && rest > 0)
            };
            if is_sound().is_none() {
                SplitFile::Job.write(&path, |out| {
                    out.write_all(&packed(ticket)?)?;
                    let bytes = plan.take().map_or_else(|| packed(&self.plan), Ok)?;
                    out.write_all(plan.insert(bytes))
                })?;
            }
        }
        Ok(())
    }

    /// For a result whose fault `work` cannot see. Under its old name the job would pass for done.
    pub(super) fn set_aside(&self, number: usize) -> Result<()> {
        let path = self.result(number);
        fs::rename(&path, path.with_extension("refused"))
            .map_err(|error| files::cannot("set it aside", &path, &error))
    }
}
