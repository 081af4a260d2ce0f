//! The model of the shapes in one frame.

use std::collections::{BTreeMap, BTreeSet};

use super::frame::Frame;
use super::tray::Tray;
use super::variables::SquareVariables;
use super::{OwnRules, ShapeRules};
use crate::grid::{Board, Cell, Hull, Size};
use crate::limits::{Limits, Stop};
use crate::model::{Lit, Model};
use crate::rules::RuleError;

const ENCODING_OF_SQUARES: &str = "shape/1";
const ENCODING_OF_HULLS: &str = "shape-hull/1";

/// Every shape in the frame is a solution. Solutions that fall apart or have holes need cuts.
pub fn encode(rules: &ShapeRules, frame: &Frame) -> Result<(Model, SquareVariables), Stop> {
    let mut model =
        Model::new(if rules.lattice.is_square() { ENCODING_OF_SQUARES } else { ENCODING_OF_HULLS });
    model.symmetry_breaking = Some(match frame.hull {
        None => format!("Only the shapes whose bounding box is {} are solutions.", frame.size),
        Some(_) => format!("Only the shapes with the {} are solutions.", frame.in_words()),
    });
    let mut variables = SquareVariables::new(rules.lattice, frame.size, rules.cells, true)?;
    let turns = frame.turns(rules);
    for cell in frame.cells() {
        // Cells that the symmetry ties together share one variable, which the first one makes.
        if variables.get(cell) == Lit::FALSE {
            let variable = model.variable();
            for image in frame.orbit(&turns, cell) {
                variables.set(image, variable);
            }
        }
        if let Some(wanted) = frame.demand_at(rules, cell) {
            model.clause([variables.get(cell).is(wanted)]);
        }
    }
    // A connected shape that touches all sides has a cell in every line, since on every lattice a
    // step to a neighbour skips no line.
    for line in lines(&variables).into_values() {
        model.clause(line.into_iter().map(|cell| variables.get(cell)));
    }
    require_numbers_and_fit(rules, &variables, &mut model);
    Ok((model, variables))
}

/// The cells of each line, by its axis and its number. For squares: the rows, then the columns.
fn lines(variables: &SquareVariables) -> BTreeMap<(usize, i32), Vec<Cell>> {
    let mut lines = BTreeMap::<_, Vec<Cell>>::new();
    for cell in variables.field() {
        let numbers = variables.lattice.lines(cell);
        for (axis, &number) in numbers[..variables.lattice.axes()].iter().enumerate() {
            lines.entry((axis, number)).or_default().push(cell);
        }
    }
    lines
}

/// Counts runs in place of pairs: they say the same (see [`ShapeRules::run_range`]) and are far fewer.
pub fn require_numbers_and_fit(rules: &ShapeRules, variables: &SquareVariables, model: &mut Model) {
    variables.require_neighbours(model, rules.no_tips);
    model.exactly(rules.cells, variables.literals.iter().copied());
    if rules.pairs.is_some() {
        let mut run_starts = Vec::new();
        for ((axis, _), line) in lines(variables) {
            for cell in line {
                // A run starts at each cell that has no cell before it.
                let before = variables.get(rules.lattice.previous(cell, axis));
                run_starts.push(model.and(variables.get(cell), !before));
            }
        }
        model.between(rules.run_range(), run_starts);
    }
    if let Some(tray) = Tray::of(rules) {
        tray.encode(variables, model);
    }
}

/// Shapes in every way of turning and mirroring them, to be ruled out frame by frame.
#[derive(Default)]
pub struct Images(BTreeMap<(Size, Option<Hull>), BTreeSet<Board>>);

impl Images {
    pub fn of<'a>(shapes: impl IntoIterator<Item = &'a Board>) -> Self {
        let mut images = Images::default();
        for image in shapes.into_iter().flat_map(Board::images) {
            let (hull, image) = if image.lattice().is_square() {
                (None, image)
            } else {
                let (hull, moved) = Hull::around(&image);
                (Some(hull), moved)
            };
            images.0.entry((image.size(), hull)).or_default().insert(image);
        }
        images
    }

    /// Leaves out the images that break a designer's rules, which are no solutions anyway.
    pub fn obeying(self, own: Option<&OwnRules>, limits: &Limits) -> Result<Self, RuleError> {
        let Some(own) = own else { return Ok(self) };
        let mut good = Images::default();
        for (frame, images) in self.0 {
            for image in images {
                limits.ensure_running()?;
                if own.fault(&image, limits)?.is_none() {
                    good.0.entry(frame).or_default().insert(image);
                }
            }
        }
        Ok(good)
    }

    /// A clause for each image that is a solution in the frame. Any other shape has as many cells,
    /// so it lacks one of the image's.
    pub fn clauses(
        &self,
        rules: &ShapeRules,
        frame: &Frame,
        variables: &SquareVariables,
    ) -> Vec<Vec<Lit>> {
        let mut clauses = Vec::new();
        let Some(images) = self.0.get(&(frame.size, frame.hull)) else { return clauses };
        for image in images {
            if frame.admits(rules, image) {
                clauses.push(image.cells().map(|cell| !variables.get(cell)).collect());
            }
        }
        clauses
    }
}
