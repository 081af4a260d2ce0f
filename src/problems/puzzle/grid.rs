//! What one puzzle of a genre gives, apart from its rules.

use std::collections::BTreeMap;
use std::fmt::Write;

use gridproof_check::grid::Size;
use gridproof_check::rules::tree::{Kind, Type};
use gridproof_check::rules::{self, Instance, Partial, Thing};
use itertools::Itertools;
use serde_json::{Value, json};

/// The field of a place where nothing is given.
pub const NOTHING: &str = ".";
/// The field of a clue that does not tell its value.
pub const HIDDEN: &str = "?";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Grid {
    pub size: Size,
    /// By the name of a clue, of regions or of an unknown: a field for each of its places, as in a
    /// `given` picture. Cells come in reading order.
    pub layers: BTreeMap<String, Vec<String>>,
}

impl Grid {
    pub fn blank(size: Size) -> Self {
        Grid { size, layers: BTreeMap::new() }
    }

    /// The clues and regions of an instance, with these values of its variables. For the puzzle as
    /// it is stated, they are `instance.given`. A clue that is a variable with no value is left out.
    pub fn of(instance: &Instance, values: &Partial) -> Self {
        let mut grid = Grid::blank(instance.board.size());
        for (layer, declared) in instance.rules.layers.iter().enumerate() {
            let fields = match declared.kind {
                Kind::Regions if declared.is_given() => region_fields(instance, layer),
                Kind::Clue | Kind::Unknown => value_fields(instance, layer, values),
                _ => continue,
            };
            grid.put(&declared.name, fields);
        }
        grid
    }

    /// Sets a layer. One that gives nothing is left out, so that equal puzzles have equal grids.
    pub fn put(&mut self, name: &str, fields: Vec<String>) {
        match fields.iter().all(|field| field == NOTHING) {
            true => self.layers.remove(name),
            false => self.layers.insert(name.into(), fields),
        };
    }

    /// The field of a layer at the place with this number.
    pub fn field(&self, name: &str, place: usize) -> &str {
        self.layers.get(name).and_then(|fields| fields.get(place)).map_or(NOTHING, String::as_str)
    }

    pub fn json(&self) -> Value {
        json!({ "width": self.size.width, "height": self.size.height, "layers": self.layers })
    }

    /// The statements of the rule language that say the same.
    pub fn statements(&self) -> String {
        let mut text = format!("board {}x{}\n", self.size.width, self.size.height);
        for (name, fields) in &self.layers {
            let _ = write!(text, "\ngiven {name}\n");
            self.rows_of(fields).for_each(|row| _ = writeln!(text, "  {row}"));
        }
        text
    }

    /// The fields in rows as wide as the board, and in straight columns.
    pub fn rows_of(&self, fields: &[String]) -> impl Iterator<Item = String> {
        let widest = fields.iter().map(|field| field.chars().count()).max().unwrap_or(0);
        let row = move |row: &[String]| row.iter().map(|it| format!("{it:>widest$}")).join(" ");
        fields.chunks(self.size.width).map(row)
    }
}

/// The regions are numbered from 1.
fn region_fields(instance: &Instance, layer: usize) -> Vec<String> {
    let size = instance.board.size();
    let mut fields = vec![NOTHING.to_owned(); size.area()];
    for (region, number) in instance.layers[layer].places.iter().zip(1..) {
        region.cells().into_iter().for_each(|cell| fields[size.index(cell)] = format!("{number}"));
    }
    fields
}

fn value_fields(instance: &Instance, number: usize, values: &Partial) -> Vec<String> {
    let (declared, layer) = (&instance.rules.layers[number], &instance.layers[number]);
    let field = |place: &Thing| {
        let place = place.as_place();
        let value = instance.variable_at(number, &place).and_then(|variable| values[variable]);
        match value.map(Some).or_else(|| layer.fixed.get(&place).copied()) {
            None | Some(Some(rules::ABSENT)) => NOTHING.into(),
            Some(None | Some(rules::HIDDEN)) => HIDDEN.into(),
            Some(Some(value)) => declared.field(value),
        }
    };
    if declared.place_type != Type::Cell {
        return layer.places.iter().map(field).collect();
    }
    instance.board.size().cells().map(|cell| field(&Thing::Cell(cell))).collect()
}
