//! Choosing the cases: try a variable both ways, and take the one that narrows both cases most.
//!
//! That is the lookahead of march (Heule and van Maaren, 2006). Alone it knows nothing of where the
//! difficulty lies, so each score is weighted by how often the variable was in the clauses that a
//! solver learned in a short trial.
//!
//! Either half alone gives about a fifth more work in all, and the learned clauses alone make the
//! longest job nearly twice as long.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridproof_check::model::{Cnf, Lit};
use itertools::Itertools;

use super::propagate::Propagator;
use crate::base::watch::{Stop, Watch};

/// To choose one variable, so many are compared, or as many as a look at so many clauses allows.
const MOST_COMPARED: usize = 300;
const EFFORT: usize = 20_000_000;

/// Up to `wanted` cubes that cover every case, in the order of a walk through their tree.
/// `mentions` says by variable how many learned clauses had it.
pub fn cubes(
    cnf: &Cnf,
    mentions: &[u32],
    wanted: usize,
    watch: &Watch,
) -> Result<Vec<Vec<Lit>>, Stop> {
    let Some(mut state) = Propagator::new(cnf) else { return Ok(vec![Vec::new()]) };
    let weight = |variable: usize| u64::from(mentions.get(variable).copied().unwrap_or(0)) + 1;
    let candidates = (1..=cnf.variables()).map(|variable| (Lit(variable as i32), weight(variable)));
    let candidates = candidates.sorted_by_key(|&(_, weight)| Reverse(weight)).collect_vec();
    let root = state.settled();
    // The case with the least decided is likely to be the hardest, so it is cut next.
    let mut open = BinaryHeap::from([(Reverse(0), Vec::new())]);
    let mut cubes = Vec::new();
    while open.len() + cubes.len() < wanted
        && let Some((_, cube)) = open.pop()
    {
        watch.report(|| format!("choosing cases: {} of {wanted}", open.len() + cubes.len()));
        state.undo(root);
        cube.iter().for_each(|&literal| _ = state.assume(literal));
        let Some(chosen) = choose(&mut state, &candidates, watch)? else {
            cubes.push(cube);
            continue;
        };
        let before = state.settled();
        for literal in [chosen, !chosen] {
            state.assume(literal);
            let decided = (state.settled() - root) * (cube.len() + 1);
            open.push((Reverse(decided), [&cube[..], &[literal]].concat()));
            state.undo(before);
        }
    }
    cubes.extend(open.into_iter().map(|(_, cube)| cube));
    cubes.sort();
    Ok(cubes)
}

/// A variable that fails one way at once is passed over: it would make a job with no work in it.
fn choose(
    state: &mut Propagator,
    candidates: &[(Lit, u64)],
    watch: &Watch,
) -> Result<Option<Lit>, Stop> {
    let (before, limit, mut scores) = (state.settled(), state.work + EFFORT, Vec::new());
    for &(candidate, weight) in candidates {
        if scores.len() == MOST_COMPARED || (state.work > limit && !scores.is_empty()) {
            break;
        } else if !state.is_open(candidate) {
            continue;
        }
        watch.ensure_running()?;
        // Shortened clauses count as well as settled variables. Without them the jobs take about a
        // quarter longer.
        let gains = [candidate, !candidate].map(|literal| {
            let gain = state.assume(literal).map(|pairs| pairs + state.settled() - before);
            state.undo(before);
            gain
        });
        if let [Some(one), Some(other)] = gains {
            scores.push((one as u128 * other as u128 * u128::from(weight), candidate));
        }
    }
    Ok(scores.into_iter().min_by_key(|&(score, _)| Reverse(score)).map(|(_, literal)| literal))
}
