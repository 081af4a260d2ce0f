//! The checker for answers about layouts.

use super::encode::encode;
use super::faults::{faults, first_fault};
use super::likeness::Likeness;
use super::repair::check_repair;
use super::rules::{CoverRule, LayoutRules, NumberedRules, SetRules};
use super::{Answer, Layout, Listing, NoMore, Problem};
use crate::grid::Cell;
use crate::problems::domino::{Goal, Puzzle, check_no_other, sorted};
use crate::proof::{Checker, Refutation, Rejection, check_distinct, reject, require};
use crate::verdict::{Proved, Verdict};
use crate::words::{counted, listed};

pub(crate) fn verify(
    problem: &Problem,
    answer: &Answer,
    checker: &mut Checker,
) -> Result<Proved, Rejection> {
    let is_census = matches!(problem, Problem::Census(_));
    match (problem, answer) {
        (Problem::Check(rules), Answer::Balanced(balanced)) => check_board(rules, *balanced),
        (Problem::Find(rules), Answer::Layouts(listing)) => {
            check_list(rules, listing, false, checker)
        }
        (Problem::Count(rules), Answer::Layouts(listing)) => {
            check_list(rules, listing, true, checker)
        }
        (Problem::Repair(rules), Answer::Repaired { layout, no_fewer }) => {
            check_repair(rules, layout, no_fewer.as_ref(), checker)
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
        _ => reject!("the answer is to another kind of question"),
    }
}

fn check_board(rules: &LayoutRules, balanced: bool) -> Result<Proved, Rejection> {
    rules.within_limits().map_err(Rejection::Wrong)?;
    require!(rules.set.cover.is_none(), "a check says nothing about covers");
    let faults = faults(&rules.board, &rules.set);
    let lattice = rules.board.lattice();
    let cells = counted(rules.board.cells().count(), lattice.cell_noun());
    let set = rules.set.in_words(lattice);
    let statement = |is| format!("This board of {cells} {is} balanced {set}.");
    match (faults.first(), balanced) {
        (None, true) => {
            Ok(Proved::new(Verdict::Valid, statement("is"), "Every symbol and domino was counted."))
        }
        (Some(first), false) => {
            Ok(Proved::new(Verdict::Invalid, statement("is not"), first.in_words()))
        }
        (None, false) => reject!("the board is balanced"),
        (Some(first), true) => reject!("the board is not balanced: {}", first.in_words()),
    }
}

fn check_list(
    rules: &LayoutRules,
    listing: &Listing,
    counting: bool,
    checker: &mut Checker,
) -> Result<Proved, Rejection> {
    let no_more = check_listing(rules, listing, counting, checker)?;
    // A count tells apart more layouts than a list does, so the statement says which are one.
    let alike = match no_more.is_some() && !listing.layouts.is_empty() {
        true if counting => ", up to the turns, mirrorings and renamings that keep the given cells",
        true => ", up to any turning, mirroring and renaming",
        false => "",
    };
    Proved::of_list(
        listing.layouts.len(),
        ("balanced layout", &(rules.in_words() + alike)),
        counting,
        no_more,
    )
}

/// Returns the reason why there are no more layouts, if the listing says so.
pub fn check_listing(
    rules: &LayoutRules,
    listing: &Listing,
    counting: bool,
    checker: &mut Checker,
) -> Result<Option<String>, Rejection> {
    rules.within_limits().map_err(Rejection::Wrong)?;
    let numbered = NumberedRules::new(rules);
    let likeness = Likeness::new(&numbered, counting);
    check_distinct("layout", &listing.layouts, checker, |layout, name, checker| {
        let changed = check_layout(rules, layout, checker).map_err(|cause| cause.within(name))?;
        require!(changed.is_empty(), "{name} changes the given cell {}", changed[0]);
        Ok(likeness.form(&numbered.numbers_of(&layout.board)))
    })?;

    let Some(no_more) = &listing.no_more else { return Ok(None) };
    let reason = match no_more {
        NoMore::Argument(argument) => {
            require!(argument.holds(&numbered), "the counting argument does not apply");
            argument.in_words(&numbered)
        }
        NoMore::Refuted(proof) => {
            check_no_other_layout(&numbered, &likeness, listing, proof, checker)?
        }
        NoMore::Clash { cells, proof } => check_clash(&rules.keeping(cells), proof, checker)?,
    };
    Ok(Some(reason))
}

/// The model allows some image of every layout. If it has no solution once the images of those
/// listed and of those set aside are excluded, there is no other. Returns that in words.
fn check_no_other_layout(
    numbered: &NumberedRules,
    likeness: &Likeness,
    listing: &Listing,
    proof: &Refutation,
    checker: &mut Checker,
) -> Result<String, Rejection> {
    let (mut model, variables) = encode(numbered, &checker.limits)?;
    let mut excluded: Vec<&Layout> = listing.layouts.iter().collect();
    for (layout, second_cover) in &listing.ambiguous {
        checker.limits.ensure_running()?;
        check_ambiguous(numbered.rules, layout, second_cover)
            .map_err(|rejection| rejection.within("a layout that is set aside"))?;
        excluded.push(layout);
    }
    for layout in excluded {
        checker.limits.ensure_running()?;
        let clauses = variables.excluding(&numbered.numbers_of(&layout.board), likeness);
        model.exclude_all(clauses, &checker.limits)?;
    }
    checker.refute(&model, proof)?;
    let other = if listing.layouts.is_empty() { "" } else { " other" };
    Ok(format!("A checked proof rules out every{other} way to fill the board."))
}

/// A layout that keeps all the given cells keeps the `fewer` too, so it is enough that those have
/// none. Returns that in words.
fn check_clash(
    fewer: &LayoutRules,
    proof: &Refutation,
    checker: &mut Checker,
) -> Result<String, Rejection> {
    let (model, _) = encode(&NumberedRules::new(fewer), &checker.limits)?;
    checker.refute(&model, proof)?;
    let kept = fewer.given_cells();
    if kept.is_empty() {
        return Ok("A checked proof shows that the shape has none, whatever is given.".into());
    }
    let (number, cells) = (counted(kept.len(), "given cell"), listed(&kept));
    Ok(format!(
        "A checked proof shows that {number} cannot be completed, whatever the others are: {cells}."
    ))
}

/// Checks that the layout meets the rules on the board's shape. Returns the given cells that it
/// changes.
pub(super) fn check_layout(
    rules: &LayoutRules,
    layout: &Layout,
    checker: &mut Checker,
) -> Result<Vec<Cell>, Rejection> {
    let changed = changed_cells(rules, layout)?;
    check_only_cover(&rules.set, layout, checker)?;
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

/// As [`check_layout`], leaving aside whether a cover is the only one.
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
