//! What a player has found, as steps: each decides some values from those of earlier steps.

use std::collections::{BTreeMap, BTreeSet};

use gridproof_check::model::Lit;
use gridproof_check::rules::tree::{Expression, Type};
use gridproof_check::rules::{Instance, Partial, Thing};
use itertools::Itertools;

use super::Grade;
use super::player::Player;
use super::trail::Reason;

#[derive(Debug, Clone)]
pub struct Step {
    /// Variables with their values.
    pub decided: Vec<(usize, i64)>,
    pub grade: Grade,
    /// The numbers of the cases that it takes.
    pub cases: BTreeSet<usize>,
    /// The variables whose values it starts from.
    pub known: BTreeSet<usize>,
    /// Those that are thought about on the way.
    pub passed: BTreeSet<usize>,
}

/// Whether a player writes this down. Nobody lists the places where a piece or a block is not.
pub fn is_written(instance: &Instance, (variable, value): (usize, i64)) -> bool {
    value != 0 || !is_on_blocks(instance, variable)
}

/// Whether the variable says that a piece or a block lies in its place.
pub fn is_on_blocks(instance: &Instance, variable: usize) -> bool {
    let layer = instance.variables[variable].layer;
    let declared = &instance.rules.layers[layer];
    let is_block = |place: &Thing| matches!(place, Thing::List(cells) if cells.len() != 2);
    let is_laid =
        declared.piece_name().is_some() || instance.layers[layer].places.iter().any(is_block);
    declared.value_type == Type::Truth && is_laid
}

/// The steps to the values that the player has found beyond the `known` ones. Of those that could
/// come next, the simplest does. What goes without saying becomes known.
pub fn steps_beyond(player: &Player, known: &mut Partial) -> Vec<Step> {
    let (mut board, mut waiting, mut unsaid) = (known.to_vec(), Vec::new(), BTreeMap::new());
    let found =
        known.iter().positions(Option::is_none).filter_map(|it| Some((it, player.value(it)?)));
    for (variable, (value, fact)) in found.sorted_by_key(|(_, it)| player.trail.source(it.1).0) {
        if is_written(player.instance, (variable, value)) {
            let step = explain(player, known, (variable, value), fact);
            let Some(rule) = goes_without_saying(player, &step, &unsaid) else {
                waiting.push(step);
                continue;
            };
            unsaid.insert(variable, rule);
        }
        board[variable] = Some(value);
    }
    unsaid.keys().for_each(|&variable| known[variable] = board[variable]);
    let board = &mut board[..];
    waiting.sort_by_key(|step| (step.grade, step.cases.len(), step.known.len()));
    let mut steps = Vec::new();
    let is_ready =
        |step: &Step, board: &[Option<i64>]| step.known.iter().all(|&it| board[it].is_some());
    while let Some(at) = waiting.iter().position(|step| is_ready(step, board)) {
        let mut step = waiting.remove(at);
        let (grade, cases) = (step.grade, step.cases.clone());
        let is_alike =
            |it: &mut Step| (it.grade, &it.cases) == (grade, &cases) && is_ready(it, board);
        for alike in waiting.extract_if(.., is_alike) {
            step.decided.extend(alike.decided);
            step.known.extend(alike.known);
            step.passed.extend(alike.passed);
        }
        step.decided.sort();
        step.decided.iter().for_each(|&(variable, value)| board[variable] = Some(value));
        steps.push(step);
    }
    steps
}

/// Goes back from the fact, as far as the cases and the values that were written down before it.
fn explain(player: &Player, given: &Partial, decided: (usize, i64), fact: Lit) -> Step {
    let Player { instance, trail, .. } = player;
    let (cases, known, passed) = Default::default();
    let mut step = Step { decided: vec![decided], grade: Grade::Easy, cases, known, passed };
    let was_written = |&variable: &usize| {
        let is_earlier = |(value, own): (i64, Lit)| {
            trail.source(own).0 < trail.source(fact).0 && is_written(instance, (variable, value))
        };
        given[variable].is_some() || player.value(variable).is_some_and(is_earlier)
    };
    let (mut waiting, mut seen) = (vec![fact], BTreeSet::new());
    while let Some(fact) = waiting.pop() {
        if !seen.insert(fact) {
            continue;
        }
        let subject = player.subjects[fact.variable()];
        if let Some(variable) = subject.filter(was_written) {
            step.known.insert(variable);
            continue;
        }
        step.passed.extend(subject);
        match trail.source(fact).1 {
            Reason::Case(number) => _ = step.cases.insert(number),
            Reason::Trial(number) => {
                let failed = &player.trials[number];
                step.grade = step.grade.max(failed.grade);
                step.passed.extend(&failed.passed);
                waiting.extend(&failed.causes);
            }
            reason => trail.add_causes(fact, reason, &mut waiting),
        }
    }
    step
}

/// The step's rule, if a player takes the step as given: that the cell of a number is not shaded,
/// or that no line runs into a clue or where no bridge can lie. `unsaid` has earlier such steps.
fn goes_without_saying(
    player: &Player,
    step: &Step,
    unsaid: &BTreeMap<usize, usize>,
) -> Option<usize> {
    let (instance, (variable, value)) = (player.instance, step.decided[0]);
    let case = &player.cases.all[*step.cases.iter().exactly_one().ok()?];
    if step.known.iter().any(|known| unsaid.get(known) != Some(&case.rule)) {
        return None;
    }
    let is_clue = |layer: usize| !instance.layers[layer].fixed.is_empty();
    let is_plain = match &instance.variables[variable].place {
        cell @ Thing::Cell(_) => {
            case.about.contains(cell)
                && instance.layers.iter().any(|it| it.fixed.contains_key(cell))
        }
        _ => {
            let reads_value =
                |part: &Expression| matches!(*part, Expression::Value(it, _) if is_clue(it));
            value == 0
                && matches!(case.about[..], [Thing::Cell(_)])
                && instance.rules.rules[case.rule]
                    .has(|part| matches!(part, Expression::HasClue(_)))
                && !instance.rules.rules[case.rule].has(reads_value)
        }
    };
    is_plain.then_some(case.rule)
}
