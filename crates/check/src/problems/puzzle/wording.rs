//! The parts of the sentences that say what is proved of a puzzle.

use super::{Clash, NoMore};
use crate::grid::Cell;
use crate::rules::Instance;
use crate::words::{counted, listed};

const MOST_PLACES_NAMED: usize = 6;

/// Such as `the puzzle "Queens" on 64 cells, under the rule "no two attack"`.
pub fn puzzle(instance: &Instance) -> String {
    let title = instance.rules.title.as_ref().map_or(String::new(), |it| format!(" \"{it}\""));
    let cells = counted(instance.board.cells().count(), instance.board.lattice().cell_noun());
    let clues: usize = instance.layers.iter().map(|layer| layer.fixed.len()).sum();
    let given = match clues + instance.given.iter().flatten().count() {
        0 => String::new(),
        given => format!(" with {}", counted(given, "given value")),
    };
    let rules = instance.rules.in_words(&instance.all_rules());
    format!("the puzzle{title} on {cells}{given}, under {rules}")
}

/// `what` is ruled out, such as "any other solution".
pub fn reason(evidence: &NoMore, what: &str) -> String {
    match evidence {
        NoMore::Refuted { .. } => format!("A checked proof rules out {what}."),
        NoMore::Tilings { .. } => format!(
            "The checker ruled out {what} by trying every way to lay the pieces itself, so `verify` \
             takes as long as counting them."
        ),
    }
}

/// Such as `any board that obeys the rule "rows" and has the given values at (1,1) and (1,5)`.
pub fn clash(instance: &Instance, clash: &Clash) -> String {
    let place = |&variable: &usize| place_of(&instance.variables[variable].place.cells());
    let given = match clash.given.len() {
        0 => String::new(),
        1 => format!(" and has the given value at {}", place(&clash.given[0])),
        2..=MOST_PLACES_NAMED => {
            format!(" and has the given values at {}", listed(clash.given.iter().map(place)))
        }
        all if all == instance.given.iter().flatten().count() => " and has the given values".into(),
        some => format!(" and has a certain {some} of the given values"),
    };
    let whole = clash.rules.iter().filter(|&&rule| clash.cases.iter().all(|case| case.0 != rule));
    let whole: Vec<usize> = whole.copied().collect();
    let mut obeyed = Vec::new();
    for cases in clash.cases.chunk_by(|one, next| one.0 == next.0) {
        let places = match cases.len() {
            ..=MOST_PLACES_NAMED => listed(cases.iter().map(|(_, cells)| place_of(cells))),
            some => format!("a certain {some} places"),
        };
        obeyed.push(format!("{} at {places}", instance.rules.in_words(&[cases[0].0])));
    }
    if obeyed.is_empty() || !whole.is_empty() {
        obeyed.push(instance.rules.in_words(&whole));
    }
    format!("any board that obeys {}{given}", obeyed.join(", and "))
}

fn place_of(cells: &[Cell]) -> String {
    match cells {
        [first, .., last] => format!("{first}-{last}"),
        cells => listed(cells),
    }
}
