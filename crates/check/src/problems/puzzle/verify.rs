//! The checker for answers about puzzles.

use std::collections::BTreeSet;

use super::{
    Answer, Bound, Demands, NoMore, Prepared, Problem, Solution, Task, Turns, WantedGrids, wording,
};
use crate::limits::Limits;
use crate::proof::{Checker, Distinct, Generator, Rejection, reject, require};
use crate::rules::{Evaluator, Instance, LARGEST_NUMBER, RuleError};
use crate::verdict::{Proved, Verdict};
use crate::words::counted;

const UP_TO_SYMMETRY: &str = "up to turning and mirroring";

pub(crate) fn verify(
    problem: &Problem,
    answer: &Answer,
    checker: &mut Checker,
) -> Result<Proved, Rejection> {
    if let (Task::Generate, Answer::Generated(all)) = (&problem.task, answer) {
        return WantedGrids(problem.rules.clone()).check_all(all, checker);
    }
    verify_prepared(&Prepared::new(problem, &checker.limits)?, answer, checker)
}

pub(crate) fn verify_prepared(
    prepared: &Prepared,
    answer: &Answer,
    checker: &mut Checker,
) -> Result<Proved, Rejection> {
    let (demands, task) = (prepared.demands(), &prepared.problem().task);
    let instance = &demands.instance;
    let wants_best = matches!(task, Task::Optimize(_) | Task::Repair);
    match (task, answer) {
        (Task::Add(adding), _) => return adding.verify(instance, answer, checker),
        (Task::Spare, Answer::Spare(spare)) => return spare.verify(instance, checker),
        (Task::Spare | Task::Generate, _) => reject!("the answer is to another kind of question"),
        _ => {}
    }
    match answer {
        Answer::Clash { clash, no_more } => {
            demands.only(clash)?.check_no_other(&BTreeSet::new(), no_more, checker)?;
            let noun = if *task == Task::Repair { "repair" } else { "solution" };
            let statement = format!("There is no {noun} of {}.", wording::puzzle(instance));
            let reason = wording::reason(no_more, &wording::clash(instance, clash));
            Ok(Proved::new(Verdict::None, statement, reason))
        }
        Answer::Solutions { solutions, no_more } if !wants_best => {
            check_solutions(demands, solutions, &checker.limits)?;
            check_list(prepared, solutions, no_more.as_ref(), checker)
        }
        Answer::Best { solution, bound } if wants_best => {
            check_solutions(demands, answer.solutions(), &checker.limits)?;
            check_best(instance, task, solution, bound.as_ref(), checker)
        }
        _ => reject!("the answer is to another kind of question"),
    }
}

/// The solution obeys the rules, and no other board does.
pub(super) fn check_unique(
    instance: &Instance,
    solution: &Solution,
    no_more: &NoMore,
    checker: &mut Checker,
) -> Result<(), Rejection> {
    let demands = Demands::of(instance, &Task::Check);
    check_solutions(&demands, std::slice::from_ref(solution), &checker.limits)?;
    demands.check_no_other(&[solution.clone()].into(), no_more, checker)
}

pub(super) fn check_solutions(
    demands: &Demands,
    solutions: &[Solution],
    limits: &Limits,
) -> Result<(), Rejection> {
    let instance = &demands.instance;
    let mut evaluator = Evaluator::new(instance, limits);
    for (solution, number) in solutions.iter().zip(1..) {
        limits.ensure_running()?;
        let name = format!("solution {number}");
        let board = solution.checked_board(instance).map_err(|cause| cause.within(&name))?;
        let mut pairs = demands.fixed.iter().zip(&board);
        require!(
            pairs.all(|(fixed, value)| fixed.is_none() || fixed == value),
            "{name} changes a given value"
        );
        if let Some(rule) = demands.broken_rule(&board, &mut evaluator)? {
            reject!("{name} breaks {}", instance.rules.in_words(&[rule]));
        }
    }
    Ok(())
}

/// Each of the solutions obeys the rules.
fn check_list(
    prepared: &Prepared,
    solutions: &[Solution],
    no_more: Option<&NoMore>,
    checker: &mut Checker,
) -> Result<Proved, Rejection> {
    let (demands, task) = (prepared.demands(), &prepared.problem().task);
    let (instance, limits) = (&demands.instance, &checker.limits.clone());
    require!(!solutions.is_empty(), "the answer has no solution and no proof of none");
    let turns = if *task == Task::Find { Some(Turns::of(instance, limits)?) } else { None };
    let (mut distinct, mut known) = (Distinct::new("solution"), BTreeSet::new());
    for solution in solutions {
        limits.ensure_running()?;
        let alike =
            turns.as_ref().map_or_else(|| [solution.clone()].into(), |it| it.images(solution));
        distinct.add(alike.first().cloned())?;
        known.extend(alike);
    }
    if let Some(evidence) = no_more {
        demands.check_no_other_in(|| prepared.take_encoded(limits), &known, evidence, checker)?;
    }
    let (number, is_complete) = (solutions.len(), no_more.is_some());
    let reason = no_more.map(|evidence| wording::reason(evidence, "any other solution"));
    let which = format!("of {}", wording::puzzle(instance));
    let is_count = matches!(task, Task::Count | Task::CountUpToSymmetry);
    let mut proved = Proved::of_list(number, ("solution", &which), is_count, reason.clone())?;
    match task {
        Task::Check => proved.verdict = proved.verdict.of_puzzle(number, is_complete),
        Task::Find if is_complete && known.len() > number => {
            let which = format!("{which}, {UP_TO_SYMMETRY}");
            proved = Proved::of_list(number, ("solution", &which), false, reason)?;
        }
        Task::CountUpToSymmetry => {
            let turns = Turns::of(instance, limits)?.keeping(&known, limits)?;
            let classes: BTreeSet<Solution> = known.iter().map(|it| turns.form(it)).collect();
            let which = format!("{which}, {}", symmetry_in_words(&turns, number));
            proved = Proved::of_list(classes.len(), ("solution", &which), true, reason)?;
        }
        _ => {}
    }
    Ok(proved)
}

fn symmetry_in_words(turns: &Turns, solutions: usize) -> String {
    match turns.number() {
        1 => "and no turn or mirror of the board takes the set of solutions onto itself".into(),
        turns => format!(
            "{UP_TO_SYMMETRY}: there {} {solutions} in all, and {turns} symmetries of the board take \
             that set onto itself",
            if solutions == 1 { "is" } else { "are" }
        ),
    }
}

/// The measure of a solution, or the changes of a repair.
pub fn value_of(solution: &Solution, evaluator: &mut Evaluator) -> Result<Option<i64>, RuleError> {
    let instance = evaluator.instance();
    if instance.rules.measure.is_none() {
        return Ok(Some(solution.changes(instance).len() as i64));
    }
    let range = evaluator.measure(&solution.board(instance))?;
    Ok(range.filter(|(least, most)| least == most).map(|(value, _)| value))
}

/// A value that nothing can beat, as far as that is plain from what is given.
pub fn plain_bound(task: &Task, evaluator: &mut Evaluator) -> Result<Option<i64>, RuleError> {
    let Task::Optimize(objective) = task else { return Ok(Some(0)) };
    let range = evaluator.measure(&evaluator.instance().given)?;
    Ok(range.map(|(least, most)| if objective.is_least() { least } else { most }))
}

/// The solution obeys the rules.
fn check_best(
    instance: &Instance,
    task: &Task,
    solution: &Solution,
    bound: Option<&Bound>,
    checker: &mut Checker,
) -> Result<Proved, Rejection> {
    let mut evaluator = Evaluator::new(instance, &checker.limits);
    let Some(value) = value_of(solution, &mut evaluator)? else {
        reject!("the measure has no value on the solution");
    };
    let is_greatest = matches!(task, Task::Optimize(objective) if !objective.is_least());
    let better_than = |limit: i64| match task {
        Task::Repair => format!("any repair with fewer changes than {limit}"),
        _ => format!("any value {} than {limit}", if is_greatest { "greater" } else { "less" }),
    };
    let (limit, reason) = match bound {
        Some(&Bound { value: limit, ref no_better }) => {
            require!(
                (-LARGEST_NUMBER..=LARGEST_NUMBER).contains(&limit),
                "the bound is beyond the numbers that rules can have"
            );
            let better_ones = Demands::beating(instance, task, limit);
            better_ones.check_no_other(&BTreeSet::new(), no_better, checker)?;
            (Some(limit), wording::reason(no_better, &better_than(limit)))
        }
        None => match plain_bound(task, &mut evaluator)? {
            Some(limit) if *task != Task::Repair => {
                (Some(limit), format!("The range of the measure rules out {}.", better_than(limit)))
            }
            Some(0) if value == 0 => (Some(0), "It keeps every given value.".into()),
            limit => (limit, "There may be a better one.".into()),
        },
    };
    let (puzzle, is_best) = (wording::puzzle(instance), limit == Some(value));
    let best = if is_greatest { "greatest" } else { "least" };
    let statement = match (task, is_best) {
        (Task::Optimize(objective), true) => {
            format!(
                "The {best} value of {} is {value}, among the solutions of {puzzle}.",
                objective.in_words()
            )
        }
        (Task::Optimize(objective), false) => {
            format!("The value of {} is {value} in a solution of {puzzle}.", objective.in_words())
        }
        (_, true) if value == 0 => format!("No change is needed for a solution of {puzzle}."),
        (_, _) => format!(
            "Changing {}{} allows a solution of {puzzle}.",
            counted(value as usize, "given value"),
            if is_best { ", and no fewer," } else { "" }
        ),
    };
    let verdict = if is_best { Verdict::optimal(value) } else { Verdict::Found };
    Ok(Proved::new(verdict, statement, format!("It was checked against the rules. {reason}")))
}
