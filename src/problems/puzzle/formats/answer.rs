//! A saved answer: the marks that the editor keeps, as values of a genre's unknowns.

use std::collections::BTreeMap;

use gridproof_check::grid::Cell;
use gridproof_check::rules::tree::{Kind, Type};
use gridproof_check::rules::{Evaluator, Instance, Thing};

use crate::base::error::{Error, Result};
use crate::base::watch::Limits;
use crate::problems::puzzle::grid::{Grid, NOTHING};

/// What a player has drawn. Each mark is 0 where it says "not here".
#[derive(Debug, Clone, Default)]
pub struct Marks {
    pub cells: BTreeMap<Cell, i64>,
    /// By the two cells that a line joins, or that it lies between.
    pub lines: BTreeMap<[Cell; 2], i64>,
}

impl Marks {
    /// The unknowns are told apart by their places, since their names are the genre's own affair.
    pub fn values(&self, instance: &Instance) -> Vec<Option<i64>> {
        let value = |place: &Thing| match (place, place.cells().as_slice()) {
            (Thing::Cell(cell), _) => self.cells.get(cell).copied(),
            (_, &[one, other]) => self.lines.get(&[one, other]).copied(),
            _ => None,
        };
        let variables = instance.variables.iter().enumerate();
        variables
            .map(|(at, it)| value(&it.place).filter(|it| instance.values_of(at).contains(it)))
            .collect()
    }
}

/// The values that the fields of `saved` give.
pub fn values_in(saved: &Grid, instance: &Instance) -> Result<Vec<Option<i64>>> {
    let mut values = vec![None; instance.variables.len()];
    for (name, fields) in &saved.layers {
        let fault = |cause: &str| Error::new(format!("the saved `{name}` {cause}"));
        let mut layers = instance.rules.layers.iter().zip(&instance.layers);
        let (declared, layer) = layers
            .find(|(it, _)| it.name == *name && matches!(it.kind, Kind::Unknown))
            .ok_or_else(|| fault("is no unknown of the genre"))?;
        let is_on_cells = declared.place_type == Type::Cell;
        let places = if is_on_cells { saved.size.area() } else { layer.places.len() };
        if fields.len() != places {
            return Err(fault(&format!("has {} fields, for {places} places", fields.len())));
        }
        for (number, variable) in layer.variables.clone().enumerate() {
            let field = match instance.variables[variable].place {
                Thing::Cell(cell) => saved.field(name, saved.size.index(cell)),
                _ => &fields[number],
            };
            if field != NOTHING {
                let value = layer.listed.iter().find(|&&value| declared.field(value) == field);
                let fault = || fault(&format!("has `{field}`, which is not among its values"));
                values[variable] = Some(*value.ok_or_else(fault)?);
            }
        }
    }
    Ok(values)
}

/// Players leave white cells and missing lines unmarked. So if the answer is a solution with
/// nothing more in it, this is that solution.
pub fn completed(values: &[Option<i64>], instance: &Instance) -> Option<Vec<Option<i64>>> {
    let whole = |(variable, value): (usize, &Option<i64>)| {
        let none = instance.values_of(variable).contains(&0).then_some(0);
        match (*value, instance.given[variable]) {
            (Some(value), Some(given)) if value != given => None,
            (value, given) => value.or(given).or(none).map(Some),
        }
    };
    let whole: Vec<_> = values.iter().enumerate().map(whole).collect::<Option<_>>()?;
    let unmet = Evaluator::new(instance, &Limits::none()).first_unmet(&whole).ok()?;
    unmet.is_none().then_some(whole)
}

/// Just the unknowns, with these values.
pub fn saved_grid(values: &[Option<i64>], instance: &Instance) -> Grid {
    let mut grid = Grid::of(instance, values);
    let others = instance.rules.layers.iter().filter(|it| !matches!(it.kind, Kind::Unknown));
    others.for_each(|layer| _ = grid.layers.remove(&layer.name));
    grid
}
