//! What the JSON of every result says of its puzzle: the genre, the link and the grid.

use gridproof_check::rules::tree::Declaration;
use gridproof_check::rules::{Instance, Partial, Rules};
use serde_json::{Map, Value, json};

use super::formats::choice::file_names;
use super::formats::link;
use super::genre::{Genre, are_usual, link_name};
use super::grid::Grid;
use crate::base::error::{Result, bail};

/// The fields for `Report::with`. `values` are `instance.given`, or else those of a changed puzzle.
pub fn about(instance: &Instance, values: &Partial) -> Map<String, Value> {
    match grid_of(instance, values) {
        Ok(grid) => fields(link_name(&instance.rules), &instance.rules, &grid),
        Err(_) => Map::new(),
    }
}

/// The puzzle's grid, if a grid can say all of it.
pub fn grid_of(instance: &Instance, values: &Partial) -> Result<Grid> {
    let board = &instance.board;
    if !board.lattice().is_square() || board.cells().count() < board.size().area() {
        bail!("a link or a typed grid has a rectangle of squares, and this board is none");
    } else if instance.rules.layers.iter().any(|layer| layer.piece_name().is_some()) {
        bail!("a link or a typed grid cannot have pieces");
    }
    Ok(Grid::of(instance, values))
}

impl Genre {
    /// As [`about`], for a puzzle of this genre.
    pub fn about(&self, grid: &Grid) -> Map<String, Value> {
        let mut fields = fields(Some(&self.name), &self.rules, grid);
        if self.rules.layers.iter().any(Declaration::is_given) {
            fields.shift_remove("link");
        }
        fields
    }
}

fn fields(genre: Option<&str>, rules: &Rules, grid: &Grid) -> Map<String, Value> {
    let mut fields = Map::new();
    if let Some(genre) = genre {
        fields.insert("genre".into(), genre.into());
    }
    // Without these, the JSON would read back as a puzzle with the usual rules.
    if genre.is_some() && !are_usual(rules) {
        fields.insert("rule_files".into(), json!(file_names(rules)));
    }
    if let Ok(link) = link::write(rules, grid) {
        fields.insert("link".into(), link.into());
    }
    fields.insert("grid".into(), grid.json());
    fields
}
