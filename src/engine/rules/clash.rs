//! Narrowing "no board obeys the rules" down to a few rules and given values that clash.

use gridproof_check::model::{Lit, Model};
use gridproof_check::rules::{Clauses, Instance, Lemma, Partial, expand};
use itertools::Itertools;

use super::lemmas::clause_of;
use crate::engine::solvers::{self, Context};

/// The numbers of as few rules, and as few `given` variables, as could be shown to clash. The
/// caller has to prove it, and may start from the lemmas about those rules.
///
/// The `model` allows every board, with nothing given and no rule. With all of both and the
/// `lemmas` it has no solution.
pub fn clashing<'a>(
    instance: &Instance,
    (mut model, has): (Model, &[Vec<Lit>]),
    given: &Partial,
    lemmas: impl IntoIterator<Item = &'a Lemma>,
    context: &Context,
) -> Option<(Vec<usize>, Vec<usize>)> {
    let (rules, limits) = (instance.all_rules(), context.briefly().limits());
    let blank = vec![None; given.len()];
    let expansion = expand(instance, rules.iter().copied(), &blank, &limits).ok()?;
    let mut clauses = Clauses::new(&expansion.circuit, has, &mut model, &limits);
    let demands = expansion.demands.iter().map(|demand| clauses.literal(demand.signal));
    let demands: Vec<Lit> = demands.try_collect().ok()?;

    // Each rule gets a switch, which its cases and its lemmas depend on.
    let mut switches = rules.iter().map(|_| model.variable()).collect_vec();
    for (demand, holds) in expansion.demands.iter().zip(demands) {
        model.clause([!switches[demand.rule], holds]);
    }
    for lemma in lemmas {
        model.clause(
            clause_of(lemma, instance, has).into_iter().chain([!*switches.get(lemma.rule)?]),
        );
    }
    let variables = given.iter().positions(Option::is_some).collect_vec();
    for &variable in &variables {
        let position =
            instance.values_of(variable).iter().position(|it| Some(*it) == given[variable]);
        let switch = model.variable();
        model.clause([!switch, position.map_or(Lit::FALSE, |position| has[variable][position])]);
        switches.push(switch);
    }
    let kept = solvers::narrow(&model, &switches, context);
    let (kept_rules, kept_given) = kept.split_at(kept.partition_point(|&at| at < rules.len()));
    Some((kept_rules.to_vec(), kept_given.iter().map(|at| variables[at - rules.len()]).collect()))
}
