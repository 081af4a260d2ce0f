//! The last run of a search, in which it gets real proofs, and the checker has its say.

use std::sync::Mutex;

use gridproof_check::model::Lit;
use gridproof_check::proof::Rejection;
use gridproof_check::verdict::Verdict;

use super::explore::Explored;
use super::folder::{Folder, ResultFault, Unfinished, open_result};
use super::formats::{Rest, Ticket};
use super::replay::{Policy, Replay, Solved, lock};
use crate::base::error::Result;
use crate::base::watch::{Stop, Watch};
use crate::engine::job::Job;
use crate::engine::solvers::cases::{Piece, Stitcher};
use crate::engine::solvers::{Context, Session};

struct Prover {
    folder: Folder,
    /// Check each job's proof by itself.
    is_wary: bool,
    refused: Mutex<Unfinished>,
}

/// For a folder that is [`Explored::Ready`]. Results that the checker refuses are set aside.
pub fn prove(folder: &Folder, job: &Job, threads: usize, watch: &Watch) -> Result<Explored> {
    let run = |is_wary| {
        let prover = Prover { folder: folder.clone(), is_wary, refused: Mutex::default() };
        let replay = Replay::new(folder.plan.clone(), prover);
        let report = replay.run(job, threads, watch);
        report.map(|report| (report, std::mem::take(&mut *lock(&replay.policy.refused))))
    };
    let (report, mut unfinished) = run(false)?;
    // The whole proof does not say which job is at fault, so only then is each one checked.
    if report.verdict() == Some(Verdict::Unknown)
        && unfinished.is_empty()
        && watch.ensure_running().is_ok()
    {
        unfinished = run(true)?.1;
    }
    if unfinished.is_empty() {
        return Ok(Explored::Ended(Box::new(report)));
    }
    let present = unfinished.iter().filter(|(_, fault)| !matches!(fault, ResultFault::Missing));
    present.into_iter().try_for_each(|(&number, _)| folder.set_aside(number))?;
    Ok(Explored::Waiting { unfinished, new: false })
}

impl Policy for Prover {
    fn resume(
        &self,
        key: &str,
        rest: &mut Rest,
        session: &mut Session,
        context: &Context,
    ) -> Solved {
        // The solutions of several jobs together may leave a clause that can never hold.
        let is_plain = session.model.exclusions().any(|clause| *clause == [Lit::FALSE]);
        if *rest != Rest::Cut || is_plain {
            return session.solve(context);
        }
        let mut stitcher = Stitcher::new(&session.model, self.is_wary, &context.watch)?;
        let mut refused = Unfinished::new();
        for ticket in self.folder.tickets_of(key) {
            context.watch.report(|| format!("joining the proof of job {}", ticket.number));
            if let Err(fault) = self.add(ticket, &mut stitcher, &context.watch)? {
                refused.insert(ticket.number, fault);
            }
        }
        lock(&self.refused).append(&mut refused);
        stitcher.finish().map(Some)
    }
}

impl Prover {
    fn add(
        &self,
        ticket: &Ticket,
        stitcher: &mut Stitcher,
        watch: &Watch,
    ) -> Result<Result<(), ResultFault>, Stop> {
        let path = self.folder.result(ticket.number);
        let (outcome, mut reader) = match open_result(&path, ticket) {
            Ok(opened) => opened,
            Err(fault) => return Ok(Err(fault)),
        };
        let literals = |numbers: &Vec<i32>| numbers.iter().copied().map(Lit).collect::<Vec<_>>();
        let clauses: Vec<_> = outcome.clauses.iter().flatten().map(literals).collect();
        let piece = Piece { cube: &literals(&ticket.cube), clauses: &clauses };
        match stitcher.add(&piece, &mut reader.source, watch) {
            Ok(()) => Ok(Ok(())),
            Err(Rejection::Stopped(stop)) => Err(stop),
            Err(Rejection::Wrong(why)) => {
                Ok(Err(ResultFault::damaged(&path, format_args!("its proof does not hold: {why}"))))
            }
        }
    }
}
