//! The checker for answers about layouts.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::best::{Among, check_best};
use super::encode::{encode, encode_under};
use super::faults::{faults, first_fault};
use super::judge::Judge;
use super::likeness::Likeness;
use super::repair::check_repair;
use super::rules::{CoverRule, LayoutRules, NumberedRules, SetRules};
use super::{Answer, Layout, Listing, NoMore, Problem};
use crate::grid::Cell;
use crate::problems::domino::{Goal, Puzzle, check_no_other, sorted};
use crate::proof::{Checker, Distinct, Refutation, Rejection, reject, require};
use crate::rules::{Evaluator, Lemma};
use crate::verdict::{Proved, Verdict};
use crate::words::{counted, listed};

pub(crate) fn verify(
    problem: &Problem,
    answer: &Answer,
    checker: &mut Checker,
) -> Result<Proved, Rejection> {
    let is_census = matches!(problem, Problem::Census(_));
    match (problem, answer) {
        (Problem::Check(rules), Answer::Balanced(balanced)) => {
            check_board(rules, *balanced, checker)
        }
        (Problem::Find(rules), Answer::Layouts(listing)) => {
            check_list(rules, listing, false, checker)
        }
        (Problem::Count(rules), Answer::Layouts(listing)) => {
            check_list(rules, listing, true, checker)
        }
        (Problem::Repair(rules), Answer::Repaired { layout, no_fewer, lemmas }) => {
            check_repair(rules, layout, no_fewer.as_ref(), lemmas, checker)
        }
        // No repair exists if the bare shape has no layout.
        (Problem::Repair(rules), Answer::Layouts(none)) if none.layouts.is_empty() => {
            check_list(&rules.keeping(&[]), none, false, checker)
        }
        (Problem::Design(design) | Problem::Census(design), Answer::Layouts(listing))
            if !is_census || listing.layouts.is_empty() =>
        {
            design.check_boards(listing, checker)
        }
        (
            Problem::Design(design) | Problem::Census(design),
            Answer::ByShape { shapes, layouts },
        ) => design.check_by_shape(shapes, layouts, is_census, checker),
        (Problem::FindBest { among, objective }, _) => {
            check_best(Among::Layouts(among), objective, answer, checker)
        }
        (Problem::DesignBest { among, objective }, _) => {
            check_best(Among::Designs(among), objective, answer, checker)
        }
        (Problem::Count(_), Answer::Tree(tree)) => {
            tree.agrees_with(super::counting::count(problem, &tree.plan, checker)?)
        }
        _ => reject!("the answer is to another kind of question"),
    }
}

fn check_board(
    rules: &LayoutRules,
    balanced: bool,
    checker: &Checker,
) -> Result<Proved, Rejection> {
    rules.within_limits().map_err(Rejection::Wrong)?;
    require!(rules.set.cover.is_none(), "a check says nothing about covers");
    let numbered = NumberedRules::with_rules(rules, &checker.limits)?;
    let mut fault = faults(&rules.board, &rules.set).first().map(|fault| fault.in_words());
    if fault.is_none() {
        let mut judge = Judge::new(&numbered, &checker.limits);
        let broken = judge.first_broken(&numbered.numbers_of(&rules.board))?;
        fault = broken.map(|rule| format!("Its dominoes fit, but it breaks the rule \"{rule}\"."));
    }
    let lattice = rules.board.lattice();
    let cells = counted(rules.board.cells().count(), lattice.cell_noun());
    let set = rules.set.in_words(lattice)?;
    let statement = |is| format!("This board of {cells} {is} balanced {set}.");
    match (fault, balanced) {
        (None, true) => {
            let tried = if rules.set.has_rules() { ", and every rule was tried" } else { "" };
            let reason = format!("Every symbol and domino was counted{tried}.");
            Ok(Proved::new(Verdict::Valid, statement("is"), reason))
        }
        (Some(fault), false) => Ok(Proved::new(Verdict::Invalid, statement("is not"), fault)),
        (None, false) => reject!("the board is balanced"),
        (Some(fault), true) => reject!("the board is not balanced: {fault}"),
    }
}

fn check_list(
    rules: &LayoutRules,
    listing: &Listing,
    counting: bool,
    checker: &mut Checker,
) -> Result<Proved, Rejection> {
    let CheckedListing { no_more, alike } = check_listing(rules, listing, counting, checker)?;
    let mut which = rules.in_words()?;
    // A count tells apart more layouts than a list does, so the statement says which are one.
    if no_more.is_some() && !listing.layouts.is_empty() {
        which += &format!(", {alike}");
    }
    Proved::of_list(listing.layouts.len(), ("balanced layout", &which), counting, no_more)
}

pub(super) struct CheckedListing {
    /// The reason why there are no more layouts, if the listing says so.
    pub no_more: Option<String>,
    /// Which layouts count as one, in words.
    alike: String,
}

pub(super) fn check_listing(
    rules: &LayoutRules,
    listing: &Listing,
    counting: bool,
    checker: &mut Checker,
) -> Result<CheckedListing, Rejection> {
    rules.within_limits().map_err(Rejection::Wrong)?;
    let numbered = NumberedRules::with_rules(rules, &checker.limits)?;
    let mut judge = Judge::new(&numbered, &checker.limits);
    let mut layouts = Vec::new();
    for layout in &listing.layouts {
        checker.limits.ensure_running()?;
        let name = format!("layout {}", layouts.len() + 1);
        let changed = check_layout(&numbered, layout, &mut judge, checker)
            .map_err(|cause| cause.within(&name))?;
        require!(changed.is_empty(), "{name} changes the given cell {}", changed[0]);
        layouts.push(numbered.numbers_of(&layout.board));
    }
    let likeness = Likeness::new(&numbered, counting).confirmed(&layouts, &mut judge)?;
    let mut distinct = Distinct::new("layout");
    for layout in &layouts {
        checker.limits.ensure_running()?;
        distinct.add(likeness.form(layout))?;
    }

    let no_more = match &listing.no_more {
        None => None,
        Some(NoMore::Argument(argument)) => {
            require!(argument.holds(&numbered), "the counting argument does not apply");
            Some(argument.in_words(&numbered))
        }
        Some(NoMore::Refuted(proof)) => {
            Some(check_no_other_layout(&numbered, (&likeness, counting), listing, proof, checker)?)
        }
        Some(NoMore::Clash { cells, rules: in_force, proof }) => {
            Some(check_clash(&rules.keeping(cells), in_force, &listing.lemmas, proof, checker)?)
        }
        Some(NoMore::Broken { rule, cells }) => {
            Some(check_broken(&rules.keeping(cells), *rule, checker)?)
        }
        Some(NoMore::Tree(plan)) => {
            let (sums, _) = super::counting::count(&Problem::Count(rules.clone()), plan, checker)?;
            require!(sums.counts.iter().all(|&count| count == 0), "the search tree has a layout");
            Some("The checker went through every case itself.".into())
        }
    };
    Ok(CheckedListing { no_more, alike: likeness.in_words() })
}

/// The model allows some image of every layout. If it has no solution once the images of those
/// listed and of those set aside are excluded, there is no other. Returns that in words.
fn check_no_other_layout(
    numbered: &NumberedRules,
    (likeness, counting): (&Likeness, bool),
    listing: &Listing,
    proof: &Refutation,
    checker: &mut Checker,
) -> Result<String, Rejection> {
    let limits = &checker.limits;
    let (mut model, variables) = encode(numbered, limits)?;
    variables.add_lemmas(numbered, &numbered.all_rules(), &listing.lemmas, &mut model, limits)?;
    let numbers = |layout: &Layout| numbered.numbers_of(&layout.board);
    let mut forms = BTreeSet::new();
    for layout in &listing.layouts {
        limits.ensure_running()?;
        model.exclude_all(variables.excluding(&numbers(layout), likeness), limits)?;
        if !listing.alike.is_empty() {
            forms.insert(likeness.form(&numbers(layout)));
        }
    }
    let set_aside = |rejection: Rejection| rejection.within("a layout that is set aside");
    for layout in &listing.alike {
        limits.ensure_running()?;
        let changed = changed_cells(numbered.rules, layout).map_err(set_aside)?;
        let is_alike = changed.is_empty() && forms.contains(&likeness.form(&numbers(layout)));
        require!(is_alike, "a layout that is set aside is like none that is listed");
        model.exclude_all(variables.excluding(&numbers(layout), likeness), limits)?;
    }
    // A second cover turns with its board, whatever the designer's rules say of the turn.
    let unconfirmed = Likeness::new(numbered, counting);
    for (layout, second_cover) in &listing.ambiguous {
        limits.ensure_running()?;
        check_ambiguous(numbered.rules, layout, second_cover).map_err(set_aside)?;
        model.exclude_all(variables.excluding(&numbers(layout), &unconfirmed), limits)?;
    }
    checker.refute(&model, proof)?;
    let other = if listing.layouts.is_empty() { "" } else { " other" };
    Ok(format!("A checked proof rules out every{other} way to fill the board."))
}

/// A layout that keeps all the given cells keeps the `fewer` too, and one that obeys all the rules
/// obeys those `in_force`. So it is enough that those have none. Returns that in words.
fn check_clash(
    fewer: &LayoutRules,
    in_force: &[usize],
    lemmas: &[Lemma],
    proof: &Refutation,
    checker: &mut Checker,
) -> Result<String, Rejection> {
    let numbered = NumberedRules::with_rules(fewer, &checker.limits)?;
    let known = numbered.all_rules().into_iter().filter(|rule| in_force.contains(rule));
    require!(known.collect_vec() == in_force, "the clash must name rules that exist, in order");
    let (mut model, variables) = encode_under(&numbered, in_force, &checker.limits)?;
    variables.add_lemmas(&numbered, in_force, lemmas, &mut model, &checker.limits)?;
    checker.refute(&model, proof)?;

    let under = match &numbered.instance {
        None => String::new(),
        Some(_) if in_force.is_empty() => " even without your rules".into(),
        Some(instance) => format!(" under {}", instance.rules.in_words(in_force)),
    };
    let kept = fewer.given_cells();
    if kept.is_empty() {
        return Ok(format!(
            "A checked proof shows that the shape has none{under}, whatever is given."
        ));
    }
    let (number, cells) = (counted(kept.len(), "given cell"), listed(&kept));
    Ok(format!(
        "A checked proof shows that {number} cannot be completed{under}, whatever the others are: \
         {cells}."
    ))
}

/// The evaluator calls a rule false on a partly filled board only if it is so however the rest is
/// filled. Returns that in words.
fn check_broken(fewer: &LayoutRules, rule: usize, checker: &Checker) -> Result<String, Rejection> {
    let numbered = NumberedRules::with_rules(fewer, &checker.limits)?;
    let Some(instance) = numbered.instance.as_ref().filter(|it| rule < it.rules.rules.len()) else {
        reject!("the rule that is said to be broken does not exist");
    };
    let holds = Evaluator::new(instance, &checker.limits).holds(rule, &numbered.given_values())?;
    let (rule, kept) = (instance.rules.in_words(&[rule]), fewer.given_cells());
    require!(holds == Some(false), "the given cells do not break {rule}");
    if kept.is_empty() {
        return Ok(format!("However the shape is filled, it breaks {rule}."));
    }
    let (number, cells) = (counted(kept.len(), "given cell"), listed(&kept));
    Ok(format!("Every board that keeps {number} breaks {rule}: {cells}."))
}

/// Checks that the layout meets the rules on the board's shape. Returns the given cells that it
/// changes.
pub(super) fn check_layout(
    numbered: &NumberedRules,
    layout: &Layout,
    judge: &mut Judge,
    checker: &mut Checker,
) -> Result<Vec<Cell>, Rejection> {
    let changed = changed_cells(numbered.rules, layout)?;
    if let Some(rule) = judge.first_broken(&numbered.numbers_of(&layout.board))? {
        reject!("it breaks the rule \"{rule}\"");
    }
    check_only_cover(&numbered.rules.set, layout, checker)?;
    Ok(changed)
}

/// Needs a layout that is without fault.
pub fn check_only_cover(
    set: &SetRules,
    layout: &Layout,
    checker: &mut Checker,
) -> Result<(), Rejection> {
    if set.cover != Some(CoverRule::Unique) {
        return Ok(());
    }
    let Some(proof) = &layout.no_other else {
        reject!("it has no proof that its cover is the only one")
    };
    let puzzle = Puzzle::with_full_set(layout.board.clone());
    check_no_other(
        &puzzle,
        Goal::whole_hand(&puzzle),
        std::slice::from_ref(&layout.cover),
        proof,
        checker,
    )
}

fn check_ambiguous(
    rules: &LayoutRules,
    layout: &Layout,
    other: &[[Cell; 2]],
) -> Result<(), Rejection> {
    require!(
        rules.set.cover == Some(CoverRule::Unique),
        "a second cover is no fault under these rules"
    );
    for layout in [layout, &Layout::new(layout.board.clone(), other.to_vec())] {
        require!(changed_cells(rules, layout)?.is_empty(), "it changes a given cell");
    }
    require!(sorted(&layout.cover) != sorted(other), "its two covers are the same");
    Ok(())
}

/// As [`check_layout`], leaving aside the designer's rules and whether a cover is the only one.
fn changed_cells(rules: &LayoutRules, layout: &Layout) -> Result<Vec<Cell>, Rejection> {
    require!(layout.board.lattice() == rules.board.lattice(), "it is on another lattice");
    require!(layout.board.shape() == rules.board.shape(), "it is on another shape");
    if let Some(fault) = first_fault(layout, &rules.set) {
        reject!("it breaks the rules: {fault}");
    }
    let mut changed = Vec::new();
    for (cell, symbol) in rules.board.given() {
        if layout.board.get(cell) != symbol {
            changed.push(cell);
        }
    }
    Ok(changed)
}
