//! Places, values and clues in a player's words.

use gridproof_check::grid::Cell;
use gridproof_check::rules::tree::{Declaration, Kind, Type};
use gridproof_check::rules::{Instance, Thing};
use itertools::Itertools;

use crate::base::words::listed;
use crate::problems::puzzle::answers::some_of;
use crate::problems::puzzle::grid::HIDDEN;

/// Such as "(3,4)", "(3,4)-(3,5)" or "the top edge of (1,2)".
pub fn place(instance: &Instance, place: &Thing) -> String {
    let (cells, board) = (place.cells(), &instance.board);
    match (place, cells.as_slice()) {
        (&Thing::Edge([one, other]), _) if board.lattice().is_square() => {
            let sides = if one.row == other.row { ["right", "left"] } else { ["bottom", "top"] };
            let (side, cell) = if board.has(one) { (sides[0], one) } else { (sides[1], other) };
            format!("the {side} edge of {cell}")
        }
        (Thing::Edge(_), _) => format!("the edge between {}", listed(&cells)),
        (Thing::Corner(_), _) => format!("the corner between {}", listed(&cells)),
        (_, [first, _, .., last]) => format!("the block from {first} to {last}"),
        _ => cells.iter().join("-"),
    }
}

/// The name of a region, a row or a column.
pub fn area(instance: &Instance, place: &Thing) -> Option<String> {
    let (place, cells) = (place.as_place(), place.cells());
    let first = *cells.iter().min().filter(|_| matches!(place, Thing::List(_)))?;
    let mut layers = instance.rules.layers.iter().zip(&instance.layers);
    let regions = layers.find(|(declared, layer)| {
        matches!(declared.kind, Kind::Regions)
            && layer.places.iter().any(|it| it.as_place() == place)
    });
    let is_all = |is_in: &dyn Fn(&Cell) -> bool| {
        Thing::of_cells(instance.board.cells().filter(is_in)) == place
    };
    match regions {
        Some((declared, _)) => Some(format!("the {} at {first}", declared.name)),
        None if is_all(&|cell| cell.row == first.row) => Some(format!("row {}", first.row + 1)),
        None => {
            is_all(&|it| it.column == first.column).then(|| format!("column {}", first.column + 1))
        }
    }
}

/// Such as "the 5 at (2,4)" or "the pearl W at (1,1)", if the place has a clue.
pub fn clue(instance: &Instance, at: &Thing) -> Option<String> {
    let mut layers = instance.rules.layers.iter().zip(&instance.layers);
    let (declared, value) =
        layers.find_map(|(declared, it)| Some((declared, it.fixed.get(at)?)))?;
    let shown = match (*value, &declared.value_type) {
        (None, _) => HIDDEN.into(),
        (Some(value), Type::Number | Type::List(_)) => declared.field(value),
        (Some(value), _) => format!("{} {}", declared.name, declared.field(value)),
    };
    Some(format!("the {shown} at {}", place(instance, at)))
}

/// Such as "(1,2) and (2,1) are shaded, and (2,2) is not shaded".
pub fn values(instance: &Instance, values: &[(usize, i64)]) -> String {
    let key = |&&(variable, value): &&(usize, i64)| (instance.variables[variable].layer, -value);
    let alike = values.iter().sorted_by_key(key).chunk_by(key);
    let parts = alike.into_iter().map(|((layer, negated), values)| {
        let places = values.map(|&(it, _)| &instance.variables[it].place).collect_vec();
        let declared = &instance.rules.layers[layer];
        if let Some(name) = declared.piece_name().filter(|_| negated != 0) {
            let lies =
                places.iter().map(|it| format!("a piece {name} lies on {}", listed(it.cells())));
            return lies.format(", and ").to_string();
        }
        let said = predicate(declared, -negated, places.len() > 1);
        format!("{} {said}", some_of(places.iter().map(|it| place(instance, it))))
    });
    parts.collect_vec().join(", and ")
}

fn predicate(declared: &Declaration, value: i64, is_plural: bool) -> String {
    let (name, [is, has]) =
        (&declared.name, if is_plural { ["are", "have"] } else { ["is", "has"] });
    // What is drawn as a thing in its place is named by a noun, such as "star", or a participle.
    let is_thing = declared.mark.as_ref().is_some_and(|it| !["shade", "colour"].contains(&&*it.0));
    let is_noun = is_thing && !["ed", "wn", "ken"].iter().any(|ending| name.ends_with(ending));
    match (&declared.value_type, is_noun, value) {
        (Type::Truth, true, 0) => format!("{has} no {name}"),
        (Type::Truth, true, _) => format!("{has} a {name}"),
        (Type::Truth, false, 0) => format!("{is} not {name}"),
        (Type::Truth, false, _) => format!("{is} {name}"),
        _ => format!("{has} {name} {}", declared.field(value)),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}
