//! One solution, as programs see it.

use std::fmt;
use std::sync::Arc;

use gridproof_check::grid::Cell;
use gridproof_check::rules::tree::{Declaration, Kind, Type};
use gridproof_check::rules::{ABSENT, HIDDEN, Instance, Partial};
use serde_json::{Map, Value, json};

use super::Solution;

/// A value for each unknown, and the places of the pieces.
#[derive(Clone)]
pub struct Solved {
    pub(super) instance: Arc<Instance>,
    pub(super) solution: Solution,
}

/// Where an unknown has a value, or where a piece could lie.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// Those that it is made of or lies between. One of an outer edge is off the board.
    pub cells: Vec<Cell>,
    /// A yes is 1 and a no is 0. A symbol is the number of its character.
    pub value: i64,
}

impl Solved {
    /// Every place of the unknown or piece of this name, with its value.
    pub fn places(&self, name: &str) -> Vec<Place> {
        let layers = self.instance.rules.layers.iter().zip(&self.instance.layers);
        let named = layers.filter(|(declared, _)| declared.name == name);
        let board = self.board();
        let place = |variable: usize| {
            let cells = self.instance.variables[variable].place.cells();
            Some(Place { cells, value: board[variable]? })
        };
        named.flat_map(|(_, layer)| layer.variables.clone()).filter_map(place).collect()
    }

    pub(super) fn board(&self) -> Vec<Option<i64>> {
        self.solution.board(&self.instance)
    }

    /// An object with a field for each unknown and piece.
    pub(super) fn json(&self) -> Value {
        layers_json(&self.instance, &self.board(), false)
    }
}

/// Like a solution, for a board with open places. Its lists have each no, and leave out what is open.
pub(super) fn partial_json(instance: &Instance, board: &Partial) -> Value {
    layers_json(instance, board, true)
}

fn layers_json(instance: &Instance, board: &Partial, lists_no: bool) -> Value {
    let mut fields = Map::new();
    for (number, declared) in instance.rules.layers.iter().enumerate() {
        if matches!(declared.kind, Kind::Unknown | Kind::Piece { .. }) {
            fields.insert(declared.name.clone(), layer_json(instance, number, board, lists_no));
        }
    }
    fields.into()
}

impl fmt::Debug for Solved {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.json())
    }
}

/// Rows for a layer on cells. Any other has a list of places.
fn layer_json(instance: &Instance, layer: usize, board: &Partial, lists_no: bool) -> Value {
    let (declared, variables) = (&instance.rules.layers[layer], &instance.layers[layer].variables);
    let value = |variable| value_json(instance, variable, board[variable]);
    let cells = |variable: usize| instance.variables[variable].place.cells();
    if declared.place_type != Type::Cell {
        let lists_zero = lists_no || declared.value_type != Type::Truth;
        let is_listed = |&at: &usize| board[at].is_some_and(|value| value != 0 || lists_zero);
        let listed = variables.clone().filter(is_listed);
        return listed.map(|at| json!({ "cells": cells(at), "value": value(at) })).collect();
    }
    let size = instance.board.size();
    let mut rows = vec![vec![Value::Null; size.width]; size.height];
    for variable in variables.clone() {
        for cell in cells(variable).into_iter().filter(|&cell| size.holds(cell)) {
            rows[cell.row as usize][cell.column as usize] = value(variable);
        }
    }
    rows.into()
}

pub(super) fn value_json(instance: &Instance, variable: usize, value: Option<i64>) -> Value {
    field_json(&instance.rules.layers[instance.variables[variable].layer], value)
}

pub(super) fn field_json(declared: &Declaration, value: Option<i64>) -> Value {
    match (value, &declared.value_type) {
        (Some(ABSENT), _) => Value::Null,
        (Some(HIDDEN), _) => json!("?"),
        (Some(value), Type::Truth) => json!(value == 1),
        (Some(value), Type::Symbol) => json!(char::from_u32(value as u32)),
        (Some(value), Type::List(_)) => json!(declared.field(value)),
        (value, _) => json!(value),
    }
}
