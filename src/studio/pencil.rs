//! What the Pencil workbench needs to know of a puzzle, apart from any search.

use std::collections::BTreeMap;

use gridproof_check::grid::Cell;
use gridproof_check::rules::tree::{Kind, Type};
use gridproof_check::rules::{Evaluator, Instance, RuleError, Thing, Variable};

use crate::base::watch::Limits;

/// The cells of each region or other place, for the layers whose places are not just the cells.
pub fn places(instance: &Instance) -> BTreeMap<String, Vec<Vec<Cell>>> {
    let layers = instance.rules.layers.iter().zip(&instance.layers);
    layers
        .filter(|(declared, _)| declared.places.is_some() || matches!(declared.kind, Kind::Regions))
        .map(|(declared, it)| (declared.name.clone(), it.places.iter().map(Thing::cells).collect()))
        .collect()
}

/// Whether what is given is a solution. A player writes no 0 where a line is missing, marks no
/// white cell and copies no number that stands in a cell as a clue, so those may be left open.
pub fn is_solved(instance: &Instance, limits: &Limits) -> Result<bool, RuleError> {
    let meant = |(Variable { layer, place }, given): (&Variable, &Option<i64>)| {
        let (declared, values) = (&instance.rules.layers[*layer], &instance.layers[*layer].values);
        let unwritten = match (&declared.place_type, &declared.value_type) {
            (Type::Cell, Type::Number | Type::Symbol) => {
                instance.layers.iter().find_map(|clues| *clues.fixed.get(place)?)
            }
            _ => Some(0),
        };
        given.or(unwritten.filter(|value| values.contains(value)))
    };
    let board: Vec<_> = instance.variables.iter().zip(&instance.given).map(meant).collect();
    Ok(!board.contains(&None) && Evaluator::new(instance, limits).first_unmet(&board)?.is_none())
}

#[cfg(test)]
mod tests {
    use gridproof_check::rules::{Host, RuleFile, RuleFiles, Rules};
    use serde_json::json;

    use super::*;

    fn instance(text: &str) -> Instance {
        let files = RuleFiles(vec![RuleFile { name: "a.rules".into(), text: text.into() }]);
        let rules = Rules::read(&files, Host::Puzzle, None).unwrap();
        Instance::of_puzzle(rules.into(), &Limits::none()).unwrap()
    }

    #[test]
    fn only_places_other_than_cells_are_listed() {
        let text = "board 2x2\nunknown shaded\nunknown lit on every row\n";
        let rows = json!({ "lit": [[[1, 1], [1, 2]], [[2, 1], [2, 2]]] });
        assert_eq!(json!(places(&instance(text))), rows);
    }

    #[test]
    fn a_white_cell_may_be_left_open_but_not_a_number() {
        let rules = "board 2x1\nunknown shaded\nunknown digit from 0 to 1\n\
                     rule \"one\" every row has 1 shaded cell\n";
        let solved = |shaded: &str, digits: &str| {
            let text = format!("{rules}given shaded\n  {shaded}\ngiven digit\n  {digits}\n");
            is_solved(&instance(&text), &Limits::none()).unwrap()
        };
        assert!(solved("x.", "01"));
        assert!(!solved("x.", ".1") && !solved("..", "01") && !solved("xx", "01"));
    }

    #[test]
    fn a_clue_stands_for_the_number_in_its_cell_if_the_rules_agree() {
        let solved = |rule: &str| {
            let text = "board 2x1\nclue number\nunknown digit from 1 to 2\n\
                        given number\n  2.\ngiven digit\n  .1\n";
            is_solved(&instance(&format!("{text}rule \"a\" {rule}\n")), &Limits::none()).unwrap()
        };
        assert!(solved("the digits of the cells are all different"));
        assert!(!solved("the digits of the cells are all the same"));
    }
}
