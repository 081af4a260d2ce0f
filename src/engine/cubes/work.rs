//! Doing one job.

use std::io::{self, Seek};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use tempfile::SpooledTempFile;

use super::folder::{Folder, result_beside, sound_result};
use super::formats::{Outcome, Plan, Rest, SplitFile, Ticket, pack, packed};
use super::parts;
use super::replay::{Policy, Replay, Solved, as_if_refuted, lock};
use crate::base::error::{Error, Result};
use crate::base::watch::{Stop, Watch};
use crate::engine::job::Job;
use crate::engine::solvers::{Context, Session};
use crate::io::files;

pub struct JobFile {
    path: PathBuf,
    ticket: Ticket,
    pub plan: Plan,
}

/// How a job ended. None of it has been checked.
pub struct Worked {
    /// The search needs no more solutions of this model, so its other jobs are needless.
    pub is_enough: bool,
    pub was_done: bool,
}

type Done = (Outcome, Option<SpooledTempFile>);

struct Worker {
    ticket: Ticket,
    /// Ends this run.
    watch: Watch,
    has_arrived: AtomicBool,
    done: Mutex<Option<Result<Done, Stop>>>,
}

impl JobFile {
    pub fn open(path: &Path) -> Result<Self> {
        let mut reader = SplitFile::Job.open(path)?;
        let (ticket, plan) = (reader.line()?, reader.line()?);
        reader.finish(&Watch::new())?;
        if result_beside(path) == path {
            let cause = "a job's name cannot end in .done, which is the name of its result";
            return Err(Error::new(cause).in_file(&files::name_of(path)));
        }
        Ok(JobFile { path: path.to_owned(), ticket, plan })
    }

    /// The job's number, if it is one of the folder's.
    pub fn number_in(&self, folder: &Folder) -> Option<usize> {
        folder.tickets.contains(&self.ticket).then_some(self.ticket.number)
    }

    pub fn result(&self) -> PathBuf {
        result_beside(&self.path)
    }

    /// Writes the result, unless a sound one is there. A job that is stopped writes nothing.
    pub fn work(&self, job: &Job, watch: &Watch) -> Result<Result<Worked, Stop>> {
        if let Ok(outcome) = sound_result(&self.result(), &self.ticket, watch) {
            return Ok(Ok(Worked { is_enough: outcome.is_enough(), was_done: true }));
        }
        files::ensure_writable(&self.result())?;
        let done = match (&self.plan.tree, self.ticket.leaves) {
            (Some(claim), Some(leaves)) => Some(parts::count(claim, leaves, watch).map(|sums| {
                (Outcome { finds: Vec::new(), clauses: None, sums: Some(sums) }, None)
            })),
            _ => self.follow_search(job, watch)?,
        };
        // A search that is stopped says that it has had enough, which must not be written down.
        let (outcome, proof) = match (watch.ensure_running(), done) {
            (Err(stop), _) | (_, Some(Err(stop))) => return Ok(Err(stop)),
            (_, Some(Ok(done))) => done,
            (_, None) => {
                let cause = format!(
                    "the search does not lead to this job; use the gridproof that made it, {}",
                    self.plan.release
                );
                return Err(Error::new(cause).in_file(&files::name_of(&self.path)));
            }
        };
        watch.report(|| "saving the result".into());
        let written = SplitFile::Result.write(&self.result(), |out| {
            out.write_all(&packed(&self.ticket)?)?;
            out.write_all(&packed(&outcome)?)?;
            proof.map_or(io::Result::Ok(()), |mut x| x.rewind().and_then(|()| pack(x, out, watch)))
        });
        match (written, watch.ensure_running()) {
            (Ok(()), _) => Ok(Ok(Worked { is_enough: outcome.is_enough(), was_done: false })),
            (Err(_), Err(stop)) => Ok(Err(stop)),
            (Err(error), Ok(())) => Err(error),
        }
    }

    /// Gives nothing if the search never comes to the job's model.
    fn follow_search(&self, job: &Job, watch: &Watch) -> Result<Option<Result<Done, Stop>>> {
        let worker = Worker {
            ticket: self.ticket.clone(),
            watch: watch.part(None),
            has_arrived: AtomicBool::new(false),
            done: Mutex::default(),
        };
        let replay = Replay::new(self.plan.clone(), worker);
        replay.run(job, 1, &replay.policy.watch)?;
        Ok(lock(&replay.policy.done).take())
    }
}

impl Policy for Worker {
    fn resume(
        &self,
        key: &str,
        rest: &mut Rest,
        session: &mut Session,
        context: &Context,
    ) -> Solved {
        if self.has_arrived.load(Ordering::Relaxed) {
            // The search is looking into one of the job's solutions.
            return session.solve(context);
        } else if key == self.ticket.model {
            self.has_arrived.store(true, Ordering::Relaxed);
            let done = self.conquer(session, context);
            *lock(&self.done) = Some(done);
        } else if *rest != Rest::Untried {
            return as_if_refuted();
        }
        self.watch.cancel();
        Err(Stop::Cancelled)
    }
}

impl Worker {
    /// The cube goes in as clauses, since a solver can simplify by those and not by assumptions.
    fn conquer(&self, session: &mut Session, context: &Context) -> Result<Done, Stop> {
        for literal in self.ticket.literals(&session.model, &context.watch)? {
            session.model.exclude([literal]);
        }
        self.watch.report(|| format!("working on job {}", self.ticket.number));
        let proof = session.solve(context)?;
        let clauses = session
            .model
            .exclusions()
            .map(|clause| clause.iter().map(|literal| literal.0).collect());
        let clauses = proof.is_some().then(|| clauses.collect());
        Ok((
            Outcome { finds: session.finds.take().unwrap_or_default(), clauses, sums: None },
            proof,
        ))
    }
}
