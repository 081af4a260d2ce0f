//! Finding the next deductions, the simplest first.

use gridproof_check::rules::{Instance, Partial};

use super::deep::deep_trial;
use super::player::{Player, Round};
use super::steps::{Step, is_written, steps_beyond};
use super::{Deduction, Grade};
use crate::base::watch::Stop;
use crate::engine::solvers::{Context, failure};
use crate::problems::puzzle::search::cases::{Cases, values_on};

/// The next deduction, or `all`. The `solution` only saves asking about values that it lacks.
pub fn deduce(
    instance: &Instance,
    solution: &[Option<i64>],
    all: bool,
    context: &Context,
) -> Result<Vec<Deduction>, Stop> {
    let cases = Cases::of(instance, &context.limits())?;
    let (mut known, mut deductions) = (instance.given.clone(), Vec::new());
    loop {
        // Starting afresh finds the simplest reasons for the board as it now is.
        let mut steps = next_steps(instance, &cases, (&mut known, solution), context)?.into_iter();
        let Some(first) = steps.next() else { return Ok(deductions) };
        for step in [first].into_iter().chain(steps.take_while(|it| all && it.grade == Grade::Easy))
        {
            step.decided.iter().for_each(|&(variable, value)| known[variable] = Some(value));
            deductions.push(Deduction::of(step, instance, &cases));
        }
        if !all {
            return Ok(deductions);
        }
    }
}

/// There are none if nothing more is forced.
fn next_steps(
    instance: &Instance,
    cases: &Cases,
    (known, solution): (&mut Partial, &Partial),
    context: &Context,
) -> Result<Vec<Step>, Stop> {
    let (limits, lost) = (&context.limits(), || failure("a hint contradicts a solution"));
    let mut player = Player::new(instance, cases, known, limits)?.ok_or_else(lost)?;
    loop {
        let steps = steps_beyond(&player, known);
        let mut open =
            values_on(solution).filter(|&(variable, _)| player.value(variable).is_none());
        if !steps.is_empty() || !open.any(|value| is_written(instance, value)) {
            return Ok(steps);
        }
        match player.round(limits)? {
            Round::Learned(_) => {}
            Round::NoSolution => return Err(lost()),
            Round::Stuck => match deep_trial(&player, solution, context)? {
                Some(failed) => player.rule_out(failed).map_err(|_| lost())?,
                None => return Ok(steps),
            },
        }
    }
}
