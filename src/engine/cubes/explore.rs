//! Taking a search as far as the finished jobs allow, and making jobs where it gets stuck.

use std::collections::BTreeSet;
use std::sync::Mutex;

use gridproof_check::model::{Lit, Model};
use gridproof_check::verdict::Verdict;
use rustc_hash::FxHashSet;

use super::folder::{Folder, ResultFault, Unfinished, open_result, sound_result};
use super::formats::{Rest, Ticket};
use super::parts;
use super::replay::{Policy, Replay, Solved, as_if_refuted, lock};
use crate::base::error::Result;
use crate::base::watch::{Stop, Watch};
use crate::engine::job::Job;
use crate::engine::solvers::cases::cubes;
use crate::engine::solvers::{Context, Reply, Session, Start};
use crate::output::report::Report;

/// Each waits in memory until the round's jobs are shared out. Any more wait for the next round.
const MOST_HARD: usize = 1000;

pub enum Explored {
    /// The checker has accepted an answer; or the search was stopped, or gave up.
    Ended(Box<Report>),
    /// These jobs have to be done. They are `new` if this run made them.
    Waiting { unfinished: Unfinished, new: bool },
    /// Every part is done, and the proofs can be put together.
    Ready,
}

struct Explorer {
    folder: Folder,
    again: BTreeSet<usize>,
    /// Ends this run.
    watch: Watch,
    notes: Mutex<Notes>,
}

#[derive(Default)]
struct Notes {
    unfinished: Unfinished,
    /// Jobs that stopped at a solution, though the search wants more.
    refused: Vec<usize>,
    hard: Vec<Hard>,
    /// The search was told of a proof that it was not given.
    is_owed: bool,
}

struct Hard {
    key: String,
    model: Model,
    mentions: Vec<u32>,
    /// The job that is to be cut again. The model then has its cube.
    parent: Option<Ticket>,
}

/// Brings the plan up to date in memory, with tickets for any new jobs. Those of the jobs in `again`
/// that are still needed are each cut into `pieces` smaller ones.
pub fn explore(
    folder: &mut Folder,
    (again, pieces): (BTreeSet<usize>, usize),
    job: &Job,
    threads: usize,
    watch: &Watch,
) -> Result<Explored> {
    if folder.plan.tree.is_some() {
        return Ok(parts::deal(folder, (again, pieces), watch));
    }
    let (own, notes) = (watch.part(None), Mutex::default());
    let explorer = Explorer { folder: folder.clone(), again, watch: own.clone(), notes };
    let replay = Replay::new(folder.plan.clone(), explorer);
    let report = replay.run(job, threads, &own)?;
    let Notes { mut unfinished, refused, mut hard, is_owed } =
        std::mem::take(&mut *lock(&replay.policy.notes));
    folder.plan = lock(&replay.plan).clone();
    let stopped = |stop| Ok(Explored::Ended(Box::new(Report::default().stopped(&stop))));
    if report.verdict() != Some(Verdict::Unknown) {
        return Ok(Explored::Ended(Box::new(report)));
    } else if let Err(stop) = watch.ensure_running() {
        return stopped(stop);
    } else if folder.plan.tree.is_some() {
        return Ok(parts::deal(folder, Default::default(), watch));
    } else if unfinished.is_empty() && hard.is_empty() {
        return Ok(if is_owed { Explored::Ready } else { Explored::Ended(Box::new(report)) });
    }
    refused.into_iter().try_for_each(|number| folder.set_aside(number))?;
    // What comes after a missing result may change with it, so no new round begins yet.
    hard.retain(|hard| unfinished.is_empty() || hard.parent.is_some());
    let (jobs, parts) = (folder.plan.jobs, hard.len());
    for (index, Hard { key, model, mentions, parent }) in hard.into_iter().enumerate() {
        let share = (jobs / parts + usize::from(index < jobs % parts)).max(1);
        let wanted = if parent.is_some() { pieces } else { share };
        let cubes = match model
            .to_cnf(&watch.limits())
            .and_then(|cnf| cubes(&cnf, &mentions, wanted, watch))
        {
            Ok(cubes) => cubes,
            Err(stop) => return stopped(stop),
        };
        parent.iter().for_each(|parent| _ = unfinished.remove(&parent.number));
        unfinished.extend(
            folder.issue(&key, parent.as_ref(), &cubes).map(|job| (job, ResultFault::Missing)),
        );
    }
    Ok(Explored::Waiting { unfinished, new: parts > 0 })
}

impl Policy for Explorer {
    fn resume(
        &self,
        key: &str,
        rest: &mut Rest,
        session: &mut Session,
        context: &Context,
    ) -> Solved {
        match rest {
            Rest::Refuted => self.owe(),
            Rest::Cut if self.folder.tickets_of(key).next().is_some() => {
                self.collect(key, session, context)
            }
            _ if lock(&self.notes).hard.iter().any(|hard| hard.key == key) => self.wait(context),
            _ => self.attempt(key, rest, session, context),
        }
    }
}

impl Explorer {
    fn owe(&self) -> Solved {
        lock(&self.notes).is_owed = true;
        as_if_refuted()
    }

    /// Independent parts go on, so that their jobs are in the same round. Anything else depends on
    /// how this model turns out.
    fn wait(&self, context: &Context) -> Solved {
        if context.is_part && lock(&self.notes).hard.len() < MOST_HARD {
            return as_if_refuted();
        }
        self.watch.cancel();
        Err(Stop::Cancelled)
    }

    fn trial(&self, session: &mut Session, context: &Context) -> Solved {
        session.mentions = Some(Vec::new());
        session.solve(&context.limited(self.folder.plan.trial()))
    }

    /// The trial only shows which variables matter within the job's cube.
    fn look_into(&self, ticket: &Ticket, mut model: Model, context: &Context) -> Result<(), Stop> {
        for literal in ticket.literals(&model, &context.watch)? {
            model.exclude([literal]);
        }
        let mut reply = |_: &_| Reply::Enough;
        let mut session = Session::new(model, Start::Anywhere, &mut reply);
        let _ = self.trial(&mut session, context);
        let (key, mentions) = (ticket.model.clone(), session.mentions.unwrap_or_default());
        let hard = Hard { key, model: session.model, mentions, parent: Some(ticket.clone()) };
        lock(&self.notes).hard.push(hard);
        context.watch.ensure_running()
    }

    fn attempt(
        &self,
        key: &str,
        rest: &mut Rest,
        session: &mut Session,
        context: &Context,
    ) -> Solved {
        match self.trial(session, context) {
            Err(Stop::TimeLimit) => context.watch.ensure_running()?,
            solved => {
                *rest = if matches!(solved, Ok(Some(_))) { Rest::Refuted } else { Rest::Untried };
                return solved;
            }
        }
        *rest = Rest::Cut;
        let (model, mentions) =
            (session.model.clone(), session.mentions.take().unwrap_or_default());
        lock(&self.notes).hard.push(Hard { key: key.to_owned(), model, mentions, parent: None });
        self.wait(context)
    }

    /// Shows the search the solutions that the model's jobs have found.
    fn collect(&self, key: &str, session: &mut Session, context: &Context) -> Solved {
        let (mut unfinished, mut done) = (Unfinished::new(), Vec::new());
        for ticket in self.folder.tickets_of(key) {
            self.watch.report(|| format!("reading the result of job {}", ticket.number));
            match sound_result(&self.folder.result(ticket.number), ticket, &context.watch) {
                Ok(outcome) if outcome.finds.is_empty() && outcome.clauses.is_some() => {}
                Ok(outcome) => done.push((outcome.clauses.is_some(), ticket)),
                Err(fault) => _ = unfinished.insert(ticket.number, fault),
            }
            context.watch.ensure_running()?;
        }
        // A job that found enough by itself comes first, so the search sees just what it saw there.
        done.sort_by_key(|(is_exhausted, _)| *is_exhausted);
        let plain = |clause: &Vec<Lit>| clause.iter().map(|literal| literal.0).collect();
        let mut known: FxHashSet<Vec<i32>> = session.model.exclusions().map(plain).collect();
        let record = self.folder.plan.models.get(key);
        let shown: FxHashSet<_> = record.iter().flat_map(|record| &record.solutions).collect();
        let mut refused = Vec::new();
        for (is_exhausted, ticket) in done {
            let path = self.folder.result(ticket.number);
            let finds = open_result(&path, ticket).map(|(outcome, _)| outcome.finds);
            for find in
                finds.map_err(|fault| unfinished.insert(ticket.number, fault)).unwrap_or_default()
            {
                context.watch.ensure_running()?;
                // Two jobs may find turned copies of one solution, which give the same clauses.
                let adds = find.clauses.is_empty()
                    || !find.clauses.iter().all(|clause| known.contains(clause));
                if adds && !shown.contains(&find.solution) {
                    let Some(new) = session.replay(&find.solution) else { return Ok(None) };
                    known.extend(new.iter().map(plain));
                }
            }
            if !is_exhausted {
                unfinished.insert(
                    ticket.number,
                    ResultFault::damaged(&path, "it stops short of a proof"),
                );
                refused.push(ticket.number);
            }
        }
        if unfinished.is_empty() {
            return self.owe();
        }
        for ticket in self.folder.tickets_of(key) {
            if self.again.contains(&ticket.number) && unfinished.contains_key(&ticket.number) {
                self.look_into(ticket, session.model.clone(), context)?;
            }
        }
        let mut notes = lock(&self.notes);
        notes.unfinished.append(&mut unfinished);
        notes.refused.append(&mut refused);
        drop(notes);
        self.wait(context)
    }
}
