//! Answering the questions about a puzzle.

use gridproof_check::certificate::Accepted;
use gridproof_check::rules::RuleError;

use super::answers::Solutions;
use super::questions::{Check, Count, Find, Optimize, Rules};
use super::{Answer, Prepared, Problem, Task, drawing, export, search};
use crate::base::error::{Result, bail};
use crate::base::watch::{Limits, Stop};
use crate::engine::question::{Checked, Exported, Exporting, Outcome, Provable, Question, settle};
use crate::engine::rules::{idle_rules, survey};
use crate::engine::solvers::{Attempt, Context};

/// What is kept of a count that was stopped. It is checked after the time is up.
const MOST_KEPT_OF_COUNT: usize = 100;

macro_rules! question {
    ($name:ident, $task:expr) => {
        impl Question for $name {
            type Answer = Checked<Solutions>;
            const IS_PROVING: bool = true;

            fn answer(&self, count: usize, context: &Context) -> Result<Outcome<Self::Answer>> {
                answer(&problem(&self.rules, $task(self)), count, context)
            }

            fn export(&self, wanted: &Exporting) -> Result<Exported> {
                export::model(&problem(&self.rules, $task(self)), wanted)
            }
        }
    };
}

question!(Find, |_| Task::Find);
question!(Check, |_| Task::Check);
question!(Optimize, |it: &Optimize| Task::Optimize(it.objective.clone()));
question!(Count, |it: &Count| if it.up_to_symmetry {
    Task::CountUpToSymmetry
} else {
    Task::Count
});

fn problem(rules: &Rules, task: Task) -> Problem {
    Problem { rules: rules.0.clone(), task }
}

fn answer(
    problem: &Problem,
    count: usize,
    context: &Context,
) -> Result<Outcome<Checked<Solutions>>> {
    if count > 1 && matches!(problem.task, Task::Optimize(_)) {
        bail!("--minimize and --maximize give one best solution, so --count cannot go with them");
    }
    let prepared = match Prepared::new(problem, &context.limits()) {
        Ok(prepared) => prepared,
        Err(RuleError::Mistake(mistake)) => return Err(mistake.into()),
        Err(RuleError::Stopped(stop)) => return Ok(Outcome::nothing(stop)),
    };
    let (demands, instance) = (prepared.demands(), &prepared.demands().instance);
    drawing::check_marks(&instance.rules)?;
    let warnings = idle_rules(instance, &context.limits())?;
    let Attempt { answer, stop } =
        search::search_in(|limits| prepared.encode(limits), demands, &problem.task, count, context);
    if let Some(Stop::GaveUp(_)) = stop {
        // The cause may be a rule that passes a limit or does not suit the board.
        survey(instance, &context.limits())?;
    }
    let read = |accepted: &Accepted<Prepared>| {
        Solutions::of(instance.clone(), &accepted.plain(), warnings, context)
    };
    Ok(settle_best(&prepared, Attempt { answer, stop }, context, read))
}

/// As [`settle`], but it keeps the bound of a search for the best that was stopped.
pub(super) fn settle_best<P: Provable<Answer = Answer>, T>(
    problem: &P,
    Attempt { answer, stop }: Attempt<Answer>,
    context: &Context,
    read: impl FnOnce(&Accepted<P>) -> T,
) -> Outcome<Checked<T>> {
    if let (Answer::Best { bound: Some(_), .. }, Some(stop)) = (&answer, stop.clone()) {
        // The search has left time to check the bound that it reached.
        let outcome = settle(problem, Attempt { answer, stop: None }, context, read);
        return Outcome { stop: Some(stop), ..outcome };
    }
    settle(problem, Attempt { answer, stop }, context, read)
}

impl Provable for Problem {
    fn without_proofs(&self, answer: Answer) -> Option<(Self, Answer)> {
        match (answer, &self.task) {
            (Answer::Clash { .. }, _) => None,
            (
                Answer::Added(_) | Answer::NoneToAdd(_) | Answer::Generated(_) | Answer::Spare(_),
                _,
            ) => None,
            (Answer::Best { solution, .. }, _) => {
                Some((self.clone(), Answer::Best { solution, bound: None }))
            }
            (Answer::Solutions { mut solutions, .. }, Task::Count | Task::CountUpToSymmetry) => {
                solutions.truncate(MOST_KEPT_OF_COUNT);
                let problem = Problem { task: Task::Check, ..self.clone() };
                Some((problem, Answer::Solutions { solutions, no_more: None }))
            }
            (Answer::Solutions { solutions, .. }, _) => {
                Some((self.clone(), Answer::Solutions { solutions, no_more: None }))
            }
        }
    }
}

impl Provable for Prepared {
    fn without_proofs(&self, answer: Answer) -> Option<(Self, Answer)> {
        let (problem, answer) = self.problem().without_proofs(answer)?;
        Some((Prepared::new(&problem, &Limits::none()).ok()?, answer))
    }
}
