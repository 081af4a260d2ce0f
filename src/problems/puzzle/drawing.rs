//! A puzzle as a picture.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use gridproof_check::grid::Cell;
use gridproof_check::rules::tree::Type;
use gridproof_check::rules::{Instance, Partial};

use super::{Problem, Task, command};
use crate::base::watch::Limits;
use crate::io::inputs::Inputs;
use crate::output::draw::{Figure, Illustration, Picture};
use crate::output::report::Report;
use crate::problems::registry::{DrawFlags, Drawings};

/// The board with these values, which are a solution or else what is given.
pub fn picture(
    instance: &Arc<Instance>,
    values: &Partial,
    marks: &BTreeSet<Cell>,
) -> impl Picture + use<> {
    let mut board = instance.board.clone();
    for (variable, value) in instance.variables.iter().zip(values) {
        let layer = &instance.rules.layers[variable.layer];
        let symbol = value.and_then(|value| match layer.value_type {
            Type::Truth => (value == 1).then(|| layer.piece_name().unwrap_or('x')),
            Type::Symbol => char::from_u32(value as u32),
            _ => char::from_digit(value as u32, 36),
        });
        for cell in variable.place.cells() {
            if let Some(symbol) = symbol.filter(|_| instance.board.has(cell)) {
                board.set(cell, symbol);
            }
        }
    }
    Illustration(Figure { marks: marks.clone(), ..Figure::of(&board) })
}

/// What a file gives, for `render`.
pub fn drawn(path: &Path, _: DrawFlags, inputs: &Inputs) -> Drawings {
    let (rules, origin) = command::read(path, &[], inputs)?;
    let instance = Problem { rules: rules.0, task: Task::Find }.instance(&Limits::none())?;
    let instance = Arc::new(instance);
    Ok(vec![(Report::drawn(picture(&instance, &instance.given, &BTreeSet::new()), ()), origin)])
}
