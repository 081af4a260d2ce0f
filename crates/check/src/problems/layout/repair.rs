//! The checker for repairs: that one is a layout, and that no fewer changes will do.

use super::encode::encode_repair;
use super::faults::{Fault, faults};
use super::judge::Judge;
use super::rules::{LayoutRules, NumberedRules, SetRules};
use super::verify::check_layout;
use super::{Layout, NoFewer};
use crate::grid::Board;
use crate::proof::{Checker, Rejection, require};
use crate::rules::Lemma;
use crate::verdict::{Proved, Verdict};
use crate::words::counted;

pub(super) fn check_repair(
    rules: &LayoutRules,
    layout: &Layout,
    no_fewer: Option<&NoFewer>,
    lemmas: &[Lemma],
    checker: &mut Checker,
) -> Result<Proved, Rejection> {
    rules.within_limits().map_err(Rejection::Wrong)?;
    let numbered = NumberedRules::with_rules(rules, &checker.limits)?;
    let mut judge = Judge::new(&numbered, &checker.limits);
    let changed = check_layout(&numbered, layout, &mut judge, checker)
        .map_err(|rejection| rejection.within("the repaired board"))?
        .len();
    let lattice = rules.board.lattice();
    let doing =
        if rules.board.is_full() { "Changing" } else { "Filling the blank cells and changing" };
    let (cells, set) = (counted(changed, lattice.cell_noun()), rules.set.in_words(lattice)?);
    let statement = format!("{doing} {cells} makes this board balanced {set}");
    let reason = match no_fewer {
        None => return Ok(Proved::new(Verdict::Found, statement + ".", "Fewer changes may do.")),
        Some(_) if changed == 0 => "No symbol needs to change.".to_owned(),
        Some(NoFewer::Counting { least }) => {
            let (needed, reason) = least_changes(&rules.board, &rules.set);
            require!(needed == *least && needed == changed, "counting allows fewer changes");
            reason
        }
        // The model asks for a cover but not for a unique one, so it allows every repair at least.
        Some(NoFewer::Refuted(proof)) => {
            let fewer = changed - 1;
            let (mut model, variables) = encode_repair(&numbered, fewer, &checker.limits)?;
            let all = numbered.all_rules();
            variables.add_lemmas(&numbered, &all, lemmas, &mut model, &checker.limits)?;
            checker.refute(&model, proof)?;
            format!("A checked proof rules out {} or fewer.", counted(fewer, "change"))
        }
    };
    Ok(Proved::new(Verdict::Optimal(changed), statement + ", and no fewer will do.", reason))
}

/// The fewest cells that a repair must change by counting alone, and the argument for it.
///
/// A change takes one cell from one symbol, and spoils at most one place for each side of the cell.
/// That holds on every lattice.
pub fn least_changes(board: &Board, set: &SetRules) -> (usize, String) {
    let (mut spare_cells, mut spare_places) = (0, 0);
    for fault in faults(board, set) {
        match fault {
            Fault::Stray { cells, .. } => spare_cells += cells.len(),
            Fault::Symbol { wanted, cells, .. } => {
                spare_cells += cells.len().saturating_sub(wanted)
            }
            Fault::Domino { wanted, places, .. } => {
                spare_places += places.len().saturating_sub(wanted)
            }
            _ => {}
        }
    }
    let (sides, cell) = (board.lattice().sides(), board.lattice().cell_noun());
    let for_places = spare_places.div_ceil(sides);
    if spare_cells >= for_places {
        let spare = counted(spare_cells, "cell");
        (spare_cells, format!("Symbols fill {spare} beyond their shares."))
    } else {
        let spare = counted(spare_places, "place");
        (for_places, format!("Dominoes have {spare} too many, and a {cell} is in {sides} at most."))
    }
}
