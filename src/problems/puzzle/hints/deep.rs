//! A step where no single trial tells more: a solver shows that a value is forced, and by what.

use std::collections::BTreeSet;

use gridproof_check::model::Lit;
use itertools::Itertools;

use super::Grade;
use super::player::{Failed, Player};
use super::steps::is_written;
use crate::base::watch::Stop;
use crate::engine::solvers::{Context, Trial};
use crate::problems::puzzle::search::cases::values_on;
use crate::problems::puzzle::search::switched::with_switches;

/// So many forced values are compared, for the one that takes least.
const MOST_COMPARED: usize = 12;

/// There is none if each open value of the `solution` is different in another solution.
pub fn deep_trial(
    player: &Player,
    solution: &[Option<i64>],
    context: &Context,
) -> Result<Option<Failed>, Stop> {
    let (instance, cases, board) = (player.instance, player.cases, player.board());
    let known = values_on(&board).map(|it| cases.literal(instance, it)).collect_vec();
    let is_open = |&it: &(usize, i64)| board[it.0].is_none() && is_written(instance, it);
    let mut open = values_on(solution).filter(is_open).collect_vec();
    with_switches(instance, cases, context, |solver| {
        let mut clashes = Vec::new();
        while let Some(value) = open.pop().filter(|_| clashes.len() < MOST_COMPARED) {
            let supposed = !cases.literal(instance, value);
            match solver.find(&[&known[..], &[supposed]].concat(), -1)? {
                Trial::Possible(other) => open.retain(|&(at, value)| other[at] == Some(value)),
                Trial::Clash(culprits) => clashes.push((supposed, culprits)),
                Trial::Undecided => {}
            }
        }
        let Some((supposed, mut culprits)) = clashes.into_iter().min_by_key(|it| it.1.len()) else {
            return Ok(None);
        };
        let switches: BTreeSet<Lit> = cases.all.iter().map(|case| case.switch).collect();
        culprits.retain(|&culprit| culprit != supposed);
        culprits.sort_by_key(|culprit| !switches.contains(culprit));
        let groups = culprits.iter().map(|&culprit| vec![culprit]).collect_vec();
        let causes =
            solver.narrow(&groups, &[supposed]).into_iter().map(|at| culprits[at]).collect_vec();
        let cases = causes.iter().filter(|cause| switches.contains(cause)).count();
        Ok(Some(Failed { supposed, grade: Grade::Expert, causes, cases, passed: Vec::new() }))
    })
}
