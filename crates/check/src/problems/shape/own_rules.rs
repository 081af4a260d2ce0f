//! A designer's own rules for a shape. They speak of the shape as a trimmed board of its own.

use std::sync::Arc;

use super::variables::SquareVariables;
use crate::grid::{BLANK, Board, Lattice};
use crate::limits::Limits;
use crate::model::{Lit, Model};
use crate::proof::{Rejection, require};
use crate::rules::{Evaluator, Instance, Mistake, RuleError, Rules};

const ENCODING: &str = "shape-rules/1";

#[derive(Debug, Clone)]
pub struct OwnRules(Arc<Rules>);

/// The rules on the cells that have a variable.
pub struct OnFrame {
    pub instance: Instance,
    /// For each cell, the literals for "the shape lacks it" and "the shape has it".
    pub has: Vec<Vec<Lit>>,
}

/// Parsed rules cannot be compared, so they equal only their own copies.
impl PartialEq for OwnRules {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl OwnRules {
    pub fn new(rules: Rules) -> Result<Self, Mistake> {
        if let Some(layer) = rules.layers.first() {
            let cause = "rules for a shape that is still to be found cannot have clues or regions";
            return Err(layer.span.mistake(cause).advising("a template says where cells may be"));
        }
        Ok(OwnRules(Arc::new(rules)))
    }

    pub fn rules(&self) -> &Rules {
        &self.0
    }

    /// With a last rule: that the measure is less, or else more, than this.
    pub fn beating(&self, value: i64, is_less: bool) -> Self {
        OwnRules(Arc::new(self.0.beating(value, is_less)))
    }

    /// The rules on one shape, which leaves nothing unknown.
    pub fn on(&self, shape: &Board, limits: &Limits) -> Result<Instance, RuleError> {
        Instance::on(self.0.clone(), &shape.trimmed(), &[], limits)
    }

    /// The first rule that the shape breaks, turned as it is.
    pub fn fault(&self, shape: &Board, limits: &Limits) -> Result<Option<String>, RuleError> {
        let broken = Evaluator::new(&self.on(shape, limits)?, limits).first_unmet(&[])?;
        Ok(broken.map(|rule| format!("it does not obey {}", self.0.in_words(&[rule]))))
    }

    pub fn measure(&self, shape: &Board, limits: &Limits) -> Result<Option<i64>, RuleError> {
        let range = Evaluator::new(&self.on(shape, limits)?, limits).measure(&[])?;
        Ok(range.filter(|(least, most)| least == most).map(|(value, _)| value))
    }

    /// The rules for any shape on the cells of a frame, with a variable for each in reading order.
    pub fn on_frame(
        &self,
        frame: &Board,
        is_bounding_box: bool,
        limits: &Limits,
    ) -> Result<Instance, RuleError> {
        let rules = self.0.on_frame(frame.lattice(), is_bounding_box);
        Instance::on(Arc::new(rules), frame, &[], limits)
    }

    pub fn on_variables(
        &self,
        variables: &SquareVariables,
        limits: &Limits,
    ) -> Result<OnFrame, RuleError> {
        let (mut frame, mut has) = (Board::empty(variables.lattice, variables.size), Vec::new());
        for cell in variables.size.cells().filter(|&cell| variables.get(cell) != Lit::FALSE) {
            frame.set(cell, BLANK);
            has.push(vec![!variables.get(cell), variables.get(cell)]);
        }
        // Only squares that touch all sides of their field are sure to fill its rectangle.
        let is_bounding_box = variables.spanning && variables.lattice == Lattice::Square;
        Ok(OnFrame { instance: self.on_frame(&frame, is_bounding_box, limits)?, has })
    }

    /// Adds clauses that every shape meets which obeys the rules.
    pub fn encode(
        &self,
        variables: &SquareVariables,
        model: &mut Model,
        limits: &Limits,
    ) -> Result<OnFrame, RuleError> {
        let OnFrame { instance, has } = self.on_variables(variables, limits)?;
        model.encoding = ENCODING;
        instance.add_rules(&instance.all_rules(), &vec![None; has.len()], &has, model, limits)?;
        Ok(OnFrame { instance, has })
    }

    /// The clause that rules out one shape, once the evaluator has found it wrong. Any other shape
    /// has as many cells, so it lacks one of these.
    pub fn set_aside(
        &self,
        shape: &Board,
        variables: &SquareVariables,
        limits: &Limits,
    ) -> Result<Vec<Lit>, Rejection> {
        require!(
            shape.lattice() == variables.lattice
                && shape.cells().count() == variables.cells
                && shape.cells().all(|cell| variables.get(cell) != Lit::FALSE),
            "a shape that is set aside does not have the right number of cells in the frame"
        );
        require!(self.fault(shape, limits)?.is_some(), "a shape that is set aside obeys the rules");
        Ok(shape.cells().map(|cell| !variables.get(cell)).collect())
    }
}
