//! Narrowing "no layout" down to a few given cells and rules that clash.

use gridproof_check::grid::Cell;
use gridproof_check::model::Lit;
use gridproof_check::rules::Lemma;
use itertools::Itertools;

use super::solve::Gaps;
use crate::engine::rules::clashing;
use crate::engine::solvers::{self, Context, Reply, Start};
use crate::problems::layout::encode::{
    encode, encode_balance, encode_repair, encode_under, order_spare_symbols,
};
use crate::problems::layout::rules::{LayoutRules, NumberedRules};
use crate::problems::layout::{Argument, Listing, NoMore};

/// Gives a listing with no layout evidence that names fewer cells.
pub fn narrow(rules: &LayoutRules, listing: &mut Listing, context: &Context) {
    let given = rules.given_cells();
    if (given.is_empty() && !rules.set.has_rules()) || !listing.layouts.is_empty() {
        return;
    }
    context.watch.report(|| "looking for the given cells that clash".into());
    match listing.no_more.clone() {
        Some(NoMore::Argument(Argument::Degrees { sum, .. })) if !given.is_empty() => {
            let given = Some(fewer_by_degrees(rules, given, &context.briefly()));
            listing.no_more = Some(NoMore::Argument(Argument::Degrees { sum, given }));
        }
        // A clash cannot set aside the layouts that have a second cover.
        Some(NoMore::Refuted(_)) if !listing.ambiguous.is_empty() => {}
        Some(NoMore::Refuted(_)) if rules.set.has_rules() => {
            if let Some(fewer) = fewer_under_rules(rules, &listing.lemmas, context) {
                *listing = fewer;
            }
        }
        Some(NoMore::Refuted(proof)) => {
            let all = NoMore::Clash { cells: given, rules: Vec::new(), proof };
            listing.no_more = Some(fewer_by_solver(rules, context).unwrap_or(all));
        }
        _ => {}
    }
}

/// Drops all the cells, or else whole symbols and then single cells, while the argument holds.
fn fewer_by_degrees(rules: &LayoutRules, mut kept: Vec<Cell>, context: &Context) -> Vec<Cell> {
    let numbered = NumberedRules::new(rules);
    let by_symbol = kept.iter().copied().into_group_map_by(|&cell| rules.board.get(cell));
    let mut groups = vec![kept.clone()];
    groups.extend(by_symbol.into_iter().sorted().map(|(_, cells)| cells));
    groups.extend(kept.iter().map(|&cell| vec![cell]));
    for group in groups {
        if context.watch.ensure_running().is_err() {
            break;
        }
        let fewer = kept.iter().copied().filter(|cell| !group.contains(cell)).collect_vec();
        let argument = Argument::Degrees { sum: numbered.degree_sum(), given: Some(fewer.clone()) };
        if fewer.len() < kept.len() && argument.holds(&numbered) {
            kept = fewer;
        }
    }
    kept
}

fn fewer_by_solver(rules: &LayoutRules, context: &Context) -> Option<NoMore> {
    // A symbol that is not in the set is a clash by itself.
    let cells = match rules.board.given().find(|&(_, symbol)| !rules.set.symbols.contains(symbol)) {
        Some((stray, _)) => vec![stray],
        None => clashing_cells(rules, context)?,
    };
    if cells.len() == rules.board.given().count() {
        return None;
    }
    let (model, _) = encode(&NumberedRules::new(&rules.keeping(&cells)), &context.limits()).ok()?;
    let solved = solvers::solve_once(model, Start::Anywhere, &context.briefly(), |_| ());
    Some(NoMore::Clash { cells, rules: Vec::new(), proof: solved.ok()?.err()? })
}

fn clashing_cells(rules: &LayoutRules, context: &Context) -> Option<Vec<Cell>> {
    let numbered = NumberedRules::new(rules);
    let NumberedRules { graph, given, .. } = &numbered;
    // A repair that may change every cell is a model in which none is given.
    let (model, variables) = encode_repair(&numbered, given.len(), &context.limits()).ok()?;
    let given_neighbours = |cell: &usize| {
        graph.neighbours[*cell].iter().filter(|&&other| given[other].is_some()).count()
    };
    // Cells among other given cells are likeliest to matter, so they are tried last.
    let in_order = given.iter().positions(Option::is_some).sorted_by_key(given_neighbours);
    let demand = |cell: usize| Some((graph.cells[cell], *variables.has[cell].get(given[cell]?)?));
    let (cells, demands): (Vec<Cell>, Vec<Lit>) = in_order.map(demand).collect::<Option<_>>()?;
    let kept = solvers::narrow(&model, &demands, context);
    Some(kept.into_iter().map(|at| cells[at]).sorted().collect())
}

/// Proves that fewer of the designer's rules and of the given cells clash, if it finds such.
fn fewer_under_rules(rules: &LayoutRules, lemmas: &[Lemma], context: &Context) -> Option<Listing> {
    let limits = context.limits();
    let numbered = NumberedRules::with_rules(rules, &limits).ok()?;
    let blank = vec![None; numbered.given.len()];
    let (mut model, variables) = encode_balance(&numbered, &blank, &limits).ok()?;
    // Symbols that are spare with all the given cells are spare with fewer.
    order_spare_symbols(&numbered, &variables, &mut model, &limits).ok()?;
    let instance = numbered.instance.as_ref()?;
    let given = instance.values_on(&rules.board);
    let (in_force, kept) = match numbered.given.iter().position(|it| *it == Some(rules.set.size()))
    {
        Some(stray) => (Vec::new(), vec![stray]),
        None => clashing(instance, (model, &variables.has), &given, lemmas, context)?,
    };
    if in_force == numbered.all_rules() && kept.len() == rules.board.given().count() {
        return None;
    }
    let cells = kept.into_iter().map(|cell| numbered.graph.cells[cell]).collect_vec();

    let fewer = rules.keeping(&cells);
    let numbered = NumberedRules::with_rules(&fewer, &limits).ok()?;
    let (mut model, variables) = encode_under(&numbered, &in_force, &limits).ok()?;
    let mut lemmas = lemmas.iter().filter(|it| in_force.contains(&it.rule)).cloned().collect_vec();
    variables.add_lemmas(&numbered, &in_force, &lemmas, &mut model, &limits).ok()?;
    let context = context.briefly();
    let mut gaps = Gaps::new(&numbered, &in_force, &variables, &context.limits());
    let solved = solvers::solve(model, Start::Anywhere, &context, |solution| {
        let clauses = gaps.against(solution).ok().filter(|clauses| !clauses.is_empty());
        clauses.map_or(Reply::Enough, Reply::Exclude)
    });
    let proof = solved.ok()??;
    lemmas.extend(gaps.into_lemmas());
    let no_more = Some(NoMore::Clash { cells, rules: in_force, proof });
    Some(Listing { no_more, lemmas, ..Listing::default() })
}
