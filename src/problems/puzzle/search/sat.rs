//! Listing solutions with a solver.

use std::collections::BTreeSet;

use gridproof_check::rules::Lemma;
use itertools::Itertools;

use super::Found;
use crate::base::watch::Stop;
use crate::engine::rules::Lemmas;
use crate::engine::solvers::stop_for;
use crate::engine::solvers::{self, Context, Reply, Start};
use crate::problems::puzzle::{Demands, Encoded, NoMore, Solution};

/// Adds to what is `found` until that is full, or else gives the proof that there is no more.
/// It starts from the `known` lemmas, and adds to them.
pub fn list(
    demands: &Demands,
    known: &mut BTreeSet<Lemma>,
    found: &mut Found,
    context: &Context,
) -> Result<Option<NoMore>, Stop> {
    list_in(demands.encode(&context.limits())?, demands, known, found, context)
}

/// The same with the model of the demands.
pub fn list_in(
    Encoded { mut model, has, connections, loose_rules }: Encoded,
    demands: &Demands,
    known: &mut BTreeSet<Lemma>,
    found: &mut Found,
    context: &Context,
) -> Result<Option<NoMore>, Stop> {
    let (instance, limits) = (&demands.instance, &context.limits());
    let earlier = known.iter().cloned().collect_vec();
    instance.add_lemmas(&demands.rules, &earlier, &has, &mut model, limits).map_err(stop_for)?;
    let excluding = |found: &Found, solution: &Solution| {
        found.alike(solution).iter().map(|it| demands.other_than(it, &has)).collect_vec()
    };
    model
        .exclude_all(found.collector.results.iter().flat_map(|it| excluding(found, it)), limits)?;

    // A repair starts from the given values, which it is free to change.
    let kept = demands.literals_of(&instance.given, &has).into_iter();
    let kept = kept.filter(|&(at, _)| demands.fixed[at].is_none()).map(|it| it.1).collect_vec();
    let start = if kept.is_empty() { Start::Anywhere } else { Start::Near(&kept) };
    let (mut lemmas, mut stop) = (Lemmas::new(instance, &loose_rules, &has, limits), None);
    let proof = solvers::solve_connected(model, &connections, start, context, |assignment| {
        let board = lemmas.board_of(assignment);
        match lemmas.against(&board) {
            Ok(clauses) if clauses.is_empty() => {}
            Ok(clauses) => return Reply::Exclude(clauses),
            Err(cause) => {
                stop = Some(cause);
                return Reply::Enough;
            }
        }
        let solution = Solution::of(&board);
        let clauses = excluding(found, &solution);
        found.add(solution);
        if found.collector.is_full() { Reply::Enough } else { Reply::Exclude(clauses) }
    });
    known.append(&mut lemmas.found);
    stop.map_or(Ok(()), Err)?;
    Ok(proof?.map(|(proof, cuts)| NoMore::Refuted {
        cuts,
        lemmas: known.iter().cloned().collect(),
        proof,
    }))
}
